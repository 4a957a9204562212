import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, read, Sandbox, script, write } from "../support/sandbox.js";

/** A program that notes its directory and its arguments. */
function recorder(box, name) {
  script(join(box.dir, "bin", name), 'printf "%s\\n" "$PWD" "$@" > "$T/called"');
  return () => read(join(box.dir, "called")).trimEnd().split("\n");
}

describe("exec", () => {
  test("passes words, input and the exit code through", async () => {
    const box = new Sandbox();
    const path = box.worktree("a");
    const line = 'cat; echo "$PWD $COPPICE_BRANCH $COPPICE_BASE $0 $1"; exit 7';
    const result = await box.spawn(["exec", "a", "--", "sh", "-c", line, "--json", "$(x)"], { input: "in " }).done;
    expect(result).toMatchObject({ code: 7, stdout: `in ${path} a main --json $(x)\n` });
    expect(await box.coppice("exec", "a", "--", "no such")).toMatchObject({
      code: 127,
      stderr: expect.stringContaining("sh -c"),
    });
    expect((await box.coppice("exec", "a", "--")).code).toBe(2);
  });

  test("takes its own flags before the program, and leaves the program its own", async () => {
    const box = new Sandbox();
    box.worktree("a");
    const traced = await box.coppice("exec", "a", "-v", "--", "echo", "--json");
    expect(traced).toMatchObject({ code: 0, stdout: "--json\n", stderr: expect.stringContaining("$ git") });
    expect(await box.coppice("exec", "a", "echo", "-v", "--")).toMatchObject({ stdout: "-v --\n", stderr: "" });
    const mistyped = await box.coppice("exec", "a", "--json", "--verbos", "--", "true");
    expect([mistyped.code, JSON.parse(mistyped.stdout).error.message]).toEqual([
      2,
      "unknown option '--verbos' (Did you mean --verbose?)",
    ]);
  });

  test.each(["SIGINT", "SIGTERM"])("holds the worktree wherever the child goes, and forwards %s", async (signal) => {
    const box = new Sandbox();
    box.worktree("a");
    const line = `cd /; trap 'exit 9' ${signal.slice(3)}; echo up; while :; do sleep 0.1; done`;
    const { child, output, done } = box.spawn(["exec", "a", "--", "sh", "-c", line]);
    await eventually(() => output.stdout.includes("up"));
    expect((await box.coppice("remove", "a")).stdout).toContain("in use");
    expect((await box.coppice("start", "a")).code).toBe(0);
    child.kill(signal);
    expect((await done).code).toBe(9);
  });
});

test("switch prints the path, and explains a name that leads nowhere", async () => {
  const box = new Sandbox();
  const path = box.worktree("feature");
  box.git("branch", "bare");
  expect((await box.coppice("switch", "feature")).stdout).toBe(`${path}\n`);
  for (const [args, text] of [
    [["featur"], '"feature"'],
    [["bare"], "coppice start bare"],
    [[], "no terminal"],
  ])
    expect(await box.coppice("switch", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(text) });
});

test("open hands the path to the editor as one word", async () => {
  const box = new Sandbox();
  const path = box.worktree("a", join(box.dir, "it's $(touch ran)"));
  const called = recorder(box, "code");
  await box.coppice("open", "a", "--with", "vscode");
  expect(called()).toEqual([path, path]);
  await box.spawn(["open"], { cwd: path, env: { VISUAL: "code --new-window" } }).done;
  expect(called()).toEqual([path, "--new-window", path]);
  expect((await box.coppice("open", "a", "--with", "no-such-editor")).code).toBe(1);
});

test("init writes a config that loads, and never overwrites one", async () => {
  const box = new Sandbox();
  box.commit("package.json", '{"scripts": {"test": "true"}}');
  box.commit("api/package.json", "{}");
  write(join(box.root, "api/.env"), "KEY=1");
  expect((await box.coppice("init")).code).toBe(0);
  const file = join(box.root, ".coppice.toml");
  expect(read(file).match(/^\w.*/gm)).toEqual([
    "version = 1",
    'base = "main"',
    'include = ["api/.env"]',
    'verify = "npm test"',
  ]);
  write(file, read(file).replace(/^# (?=\w+ = )/gm, ""));
  const edited = read(file);
  expect((await box.coppice("init", "--json")).json().action).toBe("unchanged");
  expect(read(file)).toBe(edited);
});

test("init tells agents about coppice", async () => {
  const box = new Sandbox();
  expect((await box.coppice("init", "--agents-md", "--mcp", "cursor")).json().mcpServers.coppice.args).toEqual(["mcp"]);
  expect(read(join(box.root, "AGENTS.md"))).toContain("coppice start");
  expect(existsSync(join(box.root, ".coppice.toml"))).toBe(false);
});

describe("start", () => {
  test.each([
    ['verify = "true"', "passed"],
    ['verify = "echo broken; false"', "failed"],
    ['verify = "true"\nsetup = "false"', "skipped"],
  ])("--baseline with %j is %s, and exits with 0", async (config, status) => {
    const box = new Sandbox();
    box.configure(config);
    const result = await box.coppice("start", "a", "--baseline", "--json");
    expect([result.code, result.json().baseline.status]).toEqual([0, status]);
    if (status === "failed") expect(read(result.json().baseline.log)).toContain("broken");
  });

  test("--agent opens the agent there on the prompt, and an unknown one makes nothing", async () => {
    const box = new Sandbox();
    const called = recorder(box, "claude");
    expect([(await box.coppice("start", "a", "--agent", "clod")).code, box.worktreeCount()]).toEqual([2, 1]);
    const { stdout } = await box.coppice("start", "--prompt", "Fix $(it)", "--agent", "claude", "--model", "big");
    expect(called()).toEqual(expect.arrayContaining([stdout.trim(), "big", "Fix $(it)"]));
    await box.coppice("start", "b", "--agent", "claude");
    expect(read(join(box.dir, "called"))).toBe(`${join(box.worktreesDir, "b")}\n`);
  });
});

test("completion knows commands, flags, choices, worktrees and branches", async () => {
  const box = new Sandbox();
  box.worktree("here");
  box.git("branch", "loose");
  const offered = async (...words) =>
    (await box.spawn(["__complete", "--", "-C", box.root, ...words], { cwd: box.dir }).done).stdout.match(
      /^[^\t\n]+/gm,
    );
  expect(await offered("")).toEqual(expect.arrayContaining(["start", "finish", "sweep"]));
  expect(await offered("finish", "--")).toContain("--confirm-remote");
  expect(await offered("shell-init", "")).toEqual(["bash", "zsh", "fish"]);
  expect(await offered("remove", "-n", "main", "")).toEqual(["main", "here"]);
  expect(await offered("finish", "--base", "")).toEqual(["here", "loose", "main"]);
  expect(await offered("exec", "here", "--", "")).toBeNull();
});

test("a usage error with a suggestion is one line", async () => {
  const { stdout } = await new Sandbox().coppice("swep", "--json");
  expect(JSON.parse(stdout).error.message).toMatch(/^unknown command 'swep' .*sweep.*$/);
});
