// The real agents start their stdio servers and their background commands in ways that coppice must tell apart.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { Sandbox, write } from "../support/sandbox.js";

test("of what claude runs in its worktree, only the background command is a user", async () => {
  const box = new Sandbox();
  const cwd = box.worktree("a");
  const { url, requests } = await mockModel([
    { tool: "Bash", input: { command: 'echo $$ >"$T/pid"; exec sleep 60', run_in_background: true } },
    realAgents.claude.shell(
      'until [ -s "$T/pid" ]; do sleep 0.1; done; coppice remove a | cat; kill "$(cat "$T/pid")"',
    ),
    { tool: "mcp__coppice__remove", input: { worktrees: ["a"] } },
  ]);
  const server = { command: "sh", args: ["-c", "coppice mcp; true"] };
  const config = write(join(box.dir, "mcp.json"), JSON.stringify({ mcpServers: { coppice: server, other: server } }));
  const env = { ...box.env, ...realAgentEnv("claude", url, box.env.PATH), PWD: cwd };
  const args = ["-p", "Tidy up", "--mcp-config", config, "--allowedTools", "Bash", "mcp__coppice"];
  const running = promisify(execFile)("claude", args, { cwd, env });
  running.child.stdin.end();
  await running;
  expect(requests.at(-1).results[1]).toMatch(/in use by sleep \(\d+\)$/m);
  expect(box.worktreeCount()).toBe(1);
});
