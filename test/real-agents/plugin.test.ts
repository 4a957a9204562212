import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { installAgent } from "../../scripts/install-agents.mjs";
import { agentRule, mcpEntry } from "../../src/index.js";
import { mockModel } from "../support/mock-model.js";
import { realAgentEnv, realAgents } from "../support/mock-model-agents.js";
import { eventually, gitIn, installed, read, Sandbox, write } from "../support/sandbox.js";

const PACKAGE = resolve(import.meta.dirname, "../..");
const { shell } = realAgents.claude;

beforeAll(() => void installAgent("claude"));

/** The real claude in a new home, with plugins installed as the manual says. */
async function claudeWith(plugins, replies = []) {
  const box = new Sandbox();
  const { url, requests } = await mockModel(replies);
  const env = { ...box.env, ...realAgentEnv("claude", url, box.env.PATH) };
  const claudeIn = (cwd, ...args) => {
    const running = promisify(execFile)("claude", args, { cwd, env });
    running.child.stdin.end();
    return running;
  };
  const claude = (...args) => claudeIn(box.root, ...args);
  if (plugins.length > 0) await claude("plugin", "marketplace", "add", PACKAGE);
  for (const name of plugins) await claude("plugin", "install", `${name}@coppice`);
  return { box, env, requests, claude, claudeIn, ask: (...args) => claude("-p", ...args, "--allowedTools", "Bash") };
}

test("the marketplace and both plugins are valid", async () => {
  const { claude } = await claudeWith([]);
  for (const path of [".", "plugin", "plugin/worktrees"])
    expect((await claude("plugin", "validate", "--strict", join(PACKAGE, path))).stdout).toMatch(/passed/);
});

test("the rule arrives, a forced deletion is denied with its whole chain, and other commands run", async () => {
  const replies = [shell("touch before && git branch -D a"), shell("touch after")];
  const { box, requests, ask } = await claudeWith(["coppice"], replies);
  box.git("branch", "a");
  await ask("Tidy up");
  expect(requests[0].text).toContain(agentRule.trim());
  expect(requests.at(-1).results[0]).toContain("coppice denied `git branch -D a`");
  expect(box.branches()).toContain("a");
  expect(["before", "after"].filter((name) => existsSync(join(box.root, name)))).toEqual(["after"]);
});

test("each command reaches the model", async () => {
  const { requests, ask } = await claudeWith(["coppice"]);
  for (const verb of ["start", "finish", "sweep"]) {
    await ask(`/worktree-${verb} some-words`);
    expect(requests.at(-1).text).toContain(
      read(join(PACKAGE, `plugin/commands/worktree-${verb}.md`))
        .trim()
        .split("\n")
        .at(-1),
    );
  }
});

test("without the plugin, claude -p -w leaves its worktree behind", async () => {
  const { box, ask } = await claudeWith([]);
  await ask("Look around", "-w", "idle");
  expect(box.worktreeCount()).toBe(2);
});

test("a worktree left by claude -p -w is swept, unless it holds work", async () => {
  const replies = ({ text, results }) =>
    text.includes("Write a file") && results.length === 0 ? shell("echo work >work.txt") : undefined;
  const { box, ask } = await claudeWith(["coppice"], replies);
  await ask("Write a file", "-w", "busy");
  await ask("Look around", "-w", "idle");
  await eventually(() => !box.branches().includes("worktree-idle"));
  expect(existsSync(join(box.worktreesDir, "idle"))).toBe(false);
  expect(read(join(box.worktreesDir, "busy/work.txt"))).toBe("work\n");
});

test("with the opt-in hooks, coppice makes and sets up Claude's worktree", async () => {
  const { box, requests, ask } = await claudeWith(["coppice", "coppice-worktrees"], [shell("cat set-up.db; pwd")]);
  write(join(box.root, ".coppice.toml"), 'setup = "echo Ready >set-up.db"\n');
  await ask("Look around", "-w", "mine");
  expect(requests.at(-1).results[0]).toContain(`Ready\n${box.worktreesDir}/`);
  await eventually(() => box.worktreeCount() === 1);
});

describe.each([
  ["without", []],
  ["with", ["coppice-worktrees"]],
])("%s the opt-in hooks, claude -w starts at", (_with, plugins) => {
  const [SHARED, LOCAL] = [".claude/settings.json", ".claude/settings.local.json"];
  const LINKED = ".claude/worktrees/linked";

  test.each([
    ["feature", ".", { [`~/${SHARED}`]: "head" }],
    ["main", ".", { [`~/${SHARED}`]: "head", [SHARED]: "fresh" }],
    ["feature", ".", { [SHARED]: "head", [LOCAL]: "misspelt" }],
    ["main", "sub", { [SHARED]: "head" }],
    ["feature", "sub", { [LOCAL]: "head", [`sub/${LOCAL}`]: "fresh" }],
    ["linked", LINKED, { [`${LINKED}/${SHARED}`]: "head" }],
  ])("%s, from %s with %j", async (expected, from, settings) => {
    const { box, env, claudeIn, requests } = await claudeWith(plugins, [shell("git rev-parse HEAD")]);
    box.git("checkout", "-qb", "feature");
    box.commit("sub/feature.txt", "feature\n");
    box.worked("linked");
    for (const [name, baseRef] of Object.entries(settings)) {
      const file = resolve(box.root, name.replace("~", env.HOME));
      // The user's own file says which plugins are on.
      write(file, JSON.stringify({ ...(existsSync(file) && JSON.parse(read(file))), worktree: { baseRef } }));
    }
    await claudeIn(join(box.root, from), "-p", "Look", "-w", "mine", "--allowedTools", "Bash");
    expect(requests.at(-1).results).toEqual([box.git("rev-parse", expected)]);
  });

  test("the pull request that it is given", async () => {
    const { box, ask, requests } = await claudeWith(plugins, [shell("git rev-parse HEAD")]);
    const head = box.teammate("theirs", "theirs.txt", "theirs\n");
    gitIn(box.origin, "update-ref", "refs/pull/7/head", head);
    await ask("Review", "-w", "#7");
    expect(requests.at(-1).results).toEqual([head]);
  });
});

describe.each([
  ["the shell", shell("coppice finish worktree-mine --merge")],
  ["MCP", { tool: "mcp__coppice__finish", input: { worktree: "worktree-mine", outcome: "merge" } }],
])("a session with an MCP server finishes its own worktree through %s, and goes on", (_through, finish) => {
  const work = shell("echo work >work.txt && git add work.txt && git commit -qm Work");
  const exit = { tool: "ExitWorktree", input: { action: "keep" } };
  const afterwards = [shell("cat work.txt"), shell("git branch -D other"), { tool: "mcp__coppice__list", input: {} }];
  const mcpConfig = ["--mcp-config", mcpEntry("claude").text];
  const flags = ["-p", "Work", ...mcpConfig, "--allowedTools", "Bash,ExitWorktree,mcp__coppice"];

  /** The work has landed and its worktree is gone, and the shell, the guard and the server all still answer. */
  function expectFinished(box, requests) {
    const [content, denial, list] = requests.at(-1).results.slice(-afterwards.length);
    expect([box.git("show", "main:work.txt"), box.branches()]).toEqual(["work", ["main"]]);
    expect(content).toMatch(/^work\b/);
    expect(denial).toContain("coppice denied");
    expect(JSON.parse(list).worktrees).toMatchObject([{ path: box.root }]);
  }

  test.each([
    ["Claude", ["coppice"]],
    ["coppice", ["coppice", "coppice-worktrees"]],
  ])("when %s made it for claude -w", async (_maker, plugins) => {
    const { box, claude, requests } = await claudeWith(plugins, [work, exit, finish, ...afterwards]);
    await claude(...flags, "-w", "mine");
    expectFinished(box, requests);
  });

  test("when the session began in it", async () => {
    const replies = [];
    const { box, claudeIn, requests } = await claudeWith(["coppice"], replies);
    // Claude spends the first command on noticing that its directory is gone.
    const leave = shell(`cd ${box.root}`);
    replies.push(work, exit, finish, leave, leave, ...afterwards);
    await claudeIn(box.worktree("worktree-mine"), ...flags);
    expectFinished(box, requests);
  });
});

describe.skipIf(!installed("tmux"))("leaving claude -w in a terminal, with the opt-in hooks", () => {
  /** Answers Claude's question about the worktree, and returns what is on the screen once it has gone. */
  async function leave(choice, work?) {
    const { box, env } = await claudeWith(["coppice", "coppice-worktrees"]);
    const welcomed = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
      projects: { [box.root]: { hasTrustDialogAccepted: true } },
    };
    write(join(env.HOME, ".claude.json"), JSON.stringify(welcomed));
    const tmux = (...args) =>
      execFileSync("tmux", ["-S", join(box.dir, "tmux"), ...args], { cwd: box.root, env, encoding: "utf8" });
    const shows = async (text) => {
      await eventually(() => tmux("capture-pane", "-p").includes(text));
      // Claude drops keys that come just as a screen appears.
      await sleep(700);
    };
    tmux("new-session", "-d", "-x", "200", "sh", "-c", "claude -w mine; echo Gone; sleep 100");
    onTestFinished(() => void tmux("kill-server"));
    await shows("❯");
    const path = join(box.worktreesDir, "worktree-mine");
    if (work) write(join(path, "work.txt"), work);
    tmux("send-keys", "/exit");
    await shows("/exit");
    tmux("send-keys", "Enter");
    await shows("Keep worktree");
    if (choice === "Remove") tmux("send-keys", "Down");
    await shows(`❯ ${choice === "Remove" ? 2 : 1}. ${choice}`);
    tmux("send-keys", "Enter");
    await shows("Gone");
    return { path, screen: tmux("capture-pane", "-p") };
  }

  test("a clean worktree is removed", async () => {
    const { path, screen } = await leave("Remove");
    expect([existsSync(path), screen]).toEqual([false, expect.stringContaining("Worktree removed")]);
  });

  test("one with work is preserved, and Claude does not claim otherwise", async () => {
    const { path, screen } = await leave("Remove", "work\n");
    expect(read(join(path, "work.txt"))).toBe("work\n");
    expect(screen).not.toContain("Worktree removed");
  });

  test("the sweep at the end leaves one that the user chose to keep", async () => {
    const { path } = await leave("Keep");
    await sleep(3000);
    expect(existsSync(path)).toBe(true);
  });
});
