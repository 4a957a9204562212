import { execFile } from "node:child_process";
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { mcpEntry } from "../../src/index.js";
import { mockGitHub } from "../support/mock-github.js";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { gitIn, installed, read, Sandbox, script, write } from "../support/sandbox.js";

/** Runs a real agent in a new home. Its model gives these replies. */
async function agentIn(box, name, replies) {
  const { url, requests } = await mockModel(replies);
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
  const agent = await agentIn(box, name, [{ tool: start, input: { branch: "from-mcp" } }]);
  await register(agent, box);
  await agent.run(...args);
  const path = join(box.worktreesDir, "from-mcp");
  expect(agent.requests.at(-1).results[0]).toContain(path);
  expect(existsSync(join(path, "lines.txt"))).toBe(true);
});

test.skipIf(!installed("gh"))("codex passes on what a push and a pull request need", async () => {
  const box = new Sandbox();
  const github = await mockGitHub();
  box.worked("a");
  // Git starts this in place of ssh. It serves the sandbox's remote, but only to a caller that has the agent's socket.
  const ssh = script(
    join(box.dir, "ssh"),
    `test "$SSH_AUTH_SOCK" = ${box.dir}/agent || exit 255
for request; do :; done
exec \${request%% *} ${box.origin}`,
  );
  box.git("remote", "set-url", "origin", "git@forge.invalid:acme/shop.git");
  Object.assign(box.env, github.env, { GIT_SSH_COMMAND: ssh, SSH_AUTH_SOCK: join(box.dir, "agent") });
  // If that variable is not passed on, git must fail, and not fall back on the real ssh.
  box.git("config", "core.sshCommand", "false");

  const finish = { namespace: "mcp__coppice", tool: "finish", input: { worktree: "a", outcome: "pr" } };
  const { run, requests, home } = await agentIn(box, "codex", [finish]);
  // Whichever variables arrive, gh finds the mock and no other host.
  write(join(home, ".config/gh/config.yml"), read(join(github.env.GH_CONFIG_DIR, "config.yml")));
  const { file, text } = mcpEntry("codex");
  // Otherwise its first turn does not wait for the server, and nobody is there to approve the call.
  appendFileSync(file.replace("~", home), `${text}\nrequired = true\ndefault_tools_approval_mode = "approve"\n`);
  await run("exec", "-m", realAgents.codex.model, "Finish");
  expect(requests.at(-1).results[0]).toContain("/acme/shop/pull/1");
  expect(github.created).toMatchObject([{ branch: "a", base: "main" }]);
  expect(gitIn(box.origin, "rev-parse", "a")).toBe(box.git("rev-parse", "a"));
});
