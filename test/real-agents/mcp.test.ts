import { execFile } from "node:child_process";
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { mcpEntry } from "../../src/index.js";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { Sandbox, write } from "../support/sandbox.js";

/** Runs a real agent in a new home. With `start`, its model calls the tool of that name. */
async function agentIn(box, name, start?) {
  const { url, requests } = await mockModel(start ? [{ tool: start, input: { branch: "from-mcp" } }] : []);
  const env = { ...box.env, ...realAgentEnv(name, url, box.env.PATH), PWD: box.root };
  // As the user does when Gemini asks whether to trust the repository.
  env.GEMINI_CLI_TRUST_WORKSPACE = "true";
  const run = (...args) => {
    const running = promisify(execFile)(name, args, { cwd: box.root, env });
    running.child.stdin.end();
    return running;
  };
  return { run, requests, home: env.HOME };
}

const byCommand = (client) => mcpEntry(client).command.split(" ").slice(1);

test.each([
  {
    name: "claude",
    start: "mcp__coppice__start",
    register: ({ run }) => run(...byCommand("claude")),
    args: ["-p", "Start", "--allowedTools", "mcp__coppice"],
  },
  {
    name: "gemini",
    start: "mcp_coppice_start",
    register: ({ run }) => run(...byCommand("gemini")),
    args: ["-m", realAgents.gemini.model, "--allowed-tools", "mcp_coppice_start", "-p", "Start"],
  },
  {
    name: "opencode",
    start: "coppice_start",
    register: (_agent, box) => write(join(box.root, mcpEntry("opencode").file), mcpEntry("opencode").text),
    args: ["run", "-m", realAgents.opencode.model, "Start"],
  },
])("$name starts a worktree through the printed entry", async ({ name, start, register, args }) => {
  const box = new Sandbox();
  const agent = await agentIn(box, name, start);
  await register(agent, box);
  await agent.run(...args);
  const path = join(box.worktreesDir, "from-mcp");
  expect(agent.requests.at(-1).results[0]).toContain(path);
  expect(existsSync(join(path, "lines.txt"))).toBe(true);
});

test("codex offers the tools of the printed entry to its model", async () => {
  const { run, requests, home } = await agentIn(new Sandbox(), "codex");
  const { file, text } = mcpEntry("codex");
  // Otherwise its first turn does not wait for the server.
  appendFileSync(file.replace("~", home), `${text}\nrequired = true\n`);
  await run("exec", "-m", realAgents.codex.model, "Start");
  expect(requests[0].text).toContain("Get a worktree for one unit of parallel work");
});
