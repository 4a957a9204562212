import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { agentRule } from "../../src/index.js";
import { BIN, eventually, gitIn, read, Sandbox, write } from "../support/sandbox.js";

const EVENTS = ["pre-tool-use", "session-start", "session-end", "worktree-create", "worktree-remove"];
const FORCED = { tool_name: "Bash", tool_input: { command: "git branch -D a" } };

const hook = (box, event, input, options = {}) =>
  box.spawn(["hook", event], { input: typeof input === "string" ? input : JSON.stringify(input), ...options }).done;

test.each([...EVENTS, "unheard-of"])("%s ignores bad input", async (event) => {
  const box = new Sandbox();
  const before = box.snapshot();
  const huge = JSON.stringify({ ...FORCED, name: "a", padding: "x".repeat(5e6) });
  const outside = { cwd: box.dir, name: "a", worktree_path: "a", tool_input: { command: 7 } };
  for (const input of ["", '{"cwd":', "[]", huge, outside])
    expect(await hook(box, event, input)).toMatchObject({ code: 0, stdout: "" });
  expect(box.snapshot()).toBe(before);
});

test.each([
  ["pre-tool-use", "", 0],
  ["session-start", "{", 0],
  ["pre-tool-use", `\ufeff${JSON.stringify(FORCED)}\r\n`, 2],
])("%s does not wait for stdin to close (%#)", async (event, input, code) => {
  const child = spawn(process.execPath, [BIN, "hook", event], { cwd: new Sandbox().root });
  child.stdin.write(input);
  expect((await once(child, "exit"))[0]).toBe(code);
});

test("the guard denies the shell tool alone, however it is started", async () => {
  const box = new Sandbox();
  const denial = await box.spawn(["-C", box.root, "hook", "pre-tool-use"], { input: JSON.stringify(FORCED) }).done;
  expect(denial).toMatchObject({ code: 2, stderr: expect.stringContaining("`git branch -D a`") });
  expect(denial.json().hookSpecificOutput.permissionDecision).toBe("deny");
  expect(await hook(box, "pre-tool-use", { ...FORCED, tool_name: "mcp__notes__add" })).toMatchObject({ code: 0 });
});

test("beside a broken config the agent still gets its rule and its worktree", async () => {
  const box = new Sandbox();
  write(join(box.root, ".coppice.toml"), "dir = ");
  expect((await hook(box, "session-start", {})).json().hookSpecificOutput.additionalContext).toBe(agentRule);
  const { code, stdout } = await hook(box, "worktree-create", { name: "a" });
  expect([code, gitIn(stdout.trim(), "branch", "--show-current")]).toEqual([0, "worktree-a"]);
  expect((await hook(box, "worktree-remove", { worktree_path: stdout.trim() })).code).toBe(0);
  box.git("branch", "worktree-b");
  const existing = await hook(box, "worktree-create", { name: "b" });
  expect(existing.code).toBe(0);
  expect(gitIn(existing.stdout.trim(), "branch", "--show-current")).toBe("worktree-b");
});

test("Claude's worktrees are made with their included files, and removed only without work", async () => {
  const box = new Sandbox();
  write(join(box.root, ".env"), "KEY=1\n");
  const path = (await hook(box, "worktree-create", { cwd: box.root, name: "a" })).stdout.trim();
  expect(read(join(path, ".env"))).toBe("KEY=1\n");
  write(join(path, "work.txt"), "work\n");
  expect(await hook(box, "worktree-remove", { worktree_path: path })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("work.txt"),
  });
  box.commit("work.txt", "work\n", path);
  await hook(box, "worktree-remove", { cwd: path, worktree_path: path });
  expect([existsSync(path), box.branches()]).toEqual([false, ["main", "worktree-a"]]);
});

test("the session's own worktree is swept once the agent has gone, and others only if they have landed", async () => {
  const box = new Sandbox();
  const [own, landed, unlanded, fresh] = [box.worktree("own"), box.worked("b"), box.worked("c"), box.worktree("d")];
  box.squash("b");
  const agent = spawn("sleep", ["100"], { cwd: own });
  onTestFinished(() => void agent.kill());
  box.git("worktree", "lock", "--reason", `claude session own (pid ${agent.pid})`, own);

  expect((await hook(box, "session-end", { cwd: own }, { cwd: own })).code).toBe(0);
  await eventually(() => !existsSync(landed));
  expect(existsSync(own)).toBe(true);
  agent.kill();
  await eventually(() => !box.branches().includes("own"));
  expect([own, unlanded, fresh].map(existsSync)).toEqual([false, true, true]);
});

test("the plugin's hooks are harmless without coppice, and pass a denial on with it", () => {
  const box = new Sandbox();
  const { hooks } = JSON.parse(read(resolve(import.meta.dirname, "../../plugin/hooks/hooks.json")));
  const fire = (event, env) =>
    spawnSync("/bin/sh", ["-c", hooks[event][0].hooks[0].command], {
      env,
      input: JSON.stringify(FORCED),
      encoding: "utf8",
    });
  for (const event of Object.keys(hooks))
    expect(fire(event, { PATH: "/nowhere" })).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(fire("PreToolUse", box.env).stdout).hookSpecificOutput.permissionDecision).toBe("deny");
});

test("the plugins have the package's version, which is how Claude Code sees an update", () => {
  const version = (path) => JSON.parse(read(resolve(import.meta.dirname, "../..", path))).version;
  for (const plugin of ["plugin", "plugin/worktrees"])
    expect(version(`${plugin}/.claude-plugin/plugin.json`)).toBe(version("package.json"));
});
