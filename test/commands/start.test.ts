import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Grove, headOf, modeOf, statusOf, there } from "../support/library.js";
import { gitIn, read, script, write } from "../support/sandbox.js";

test("a second start gives the same worktree, and changes nothing", async () => {
  const g = new Grove();
  const first = await g.start("feature");
  expect(first).toMatchObject({ path: join(g.worktreesDir, "feature"), action: "created", from: "origin/main" });
  write(join(first.path, "draft.txt"), "draft");
  const before = g.snapshot();
  expect(await g.start("feature", { cwd: first.path })).toMatchObject({ path: first.path, action: "reused" });
  expect(g.snapshot()).toBe(before);
  expect(statusOf(first.path)).toBe("?? draft.txt");
  expect(statusOf(g.root)).toBe("");
});

test("it fetches the base and no other branch, never pulls, and sets no upstream", async () => {
  const g = new Grove();
  const before = headOf(g.root);
  const theirs = g.teammate("main", "new.txt", "new");
  g.teammate("main-old", "old.txt", "old");
  expect((await g.start("feature", { fetch: true })).commit).toBe(theirs);
  expect(headOf(g.root)).toBe(before);
  expect(g.git("branch", "-r")).not.toContain("main-old");
  expect(g.git("config", "--get-regexp", "^branch\\.feature\\.")).toBe("branch.feature.coppicebase main");
});

test("a local base with commits of its own is used, with a warning if it is also behind", async () => {
  const g = new Grove();
  const own = g.commit("own.txt", "own");
  expect((await g.start("one", { fetch: true })).commit).toBe(own);
  expect(g.said("warning")).toBe("");
  g.teammate("main", "new.txt", "new");
  expect((await g.start("two", { fetch: true })).commit).toBe(own);
  expect(g.said("warning")).toContain("1 commit behind origin/main");
});

test("a failed fetch is a warning", async () => {
  const g = new Grove();
  fs.renameSync(g.origin, `${g.origin}.away`);
  expect((await g.start("feature", { fetch: true })).action).toBe("created");
  expect(g.said("warning")).toContain("Could not fetch");
});

test("a local branch is attached as it is, and one that only the remote has is tracked", async () => {
  const g = new Grove();
  const tip = headOf(g.worked("mine"));
  g.git("worktree", "remove", join(g.worktreesDir, "mine"));
  expect(await g.start("mine")).toMatchObject({ action: "attached", commit: tip });
  for (const name of ["theirs", "x"]) {
    const commit = g.teammate(name, `${name}.txt`, name);
    const { path } = await g.start(name, { fetch: true });
    expect(headOf(path)).toBe(commit);
    expect(gitIn(path, "rev-parse", "--abbrev-ref", "@{u}")).toBe(`origin/${name}`);
  }
});

test("worktrees never nest, and names that flatten alike get directories of their own", async () => {
  const g = new Grove();
  const outer = await g.start("a/b");
  const inner = await g.start("a-b", { cwd: outer.path });
  expect([outer.path, inner.path]).toEqual([join(g.worktreesDir, "a-b"), join(g.worktreesDir, "a-b-2")]);
});

test("any prompt gives a branch of its own, and is never run", async () => {
  const g = new Grove();
  const branches = [];
  for (const prompt of ["Fix login", "Fix login", "修复登录", `$(touch ${g.dir}/ran) ..@{.lock`, "!!!"])
    branches.push((await g.start(undefined, { prompt })).branch);
  expect(branches.slice(0, 3)).toEqual(["coppice/fix-login", "coppice/fix-login-2", "coppice/修复登录"]);
  expect(g.worktreeCount()).toBe(6);
  expect(there(join(g.dir, "ran"))).toBe(false);
  expect((await g.start("main", { unique: true })).branch).toBe("main-2");
});

test("included files are copied with their modes, then setup runs once", async () => {
  const g = new Grove();
  g.settings(`include = [".env", "absent.db"]\nsetup = "cat .env >> ${g.dir}/setups"`);
  write(join(g.root, ".worktreeinclude"), "scratch/*.pem\nplain.txt\n");
  write(join(g.root, ".env"), "KEY=1\n", 0o600);
  for (const file of ["scratch/key.pem", "scratch/other", "plain.txt"]) write(join(g.root, file), file);
  const { path } = await g.start("a");
  await g.start("a");
  expect(read(join(g.dir, "setups"))).toBe("KEY=1\n");
  expect(modeOf(join(path, ".env"))).toBe(0o600);
  expect(["scratch/key.pem", "scratch/other", "plain.txt"].map((file) => there(join(path, file)))).toEqual([
    true,
    false,
    false,
  ]);
  expect(g.said("warning")).toContain("absent.db");
});

test("a failed setup is a warning with a log, and a skipped one runs at the next start", async () => {
  const g = new Grove();
  g.settings('setup = "echo no good; exit 3"');
  expect((await g.start("a", { setup: false })).setup).toBeNull();
  const { setup } = await g.start("a");
  expect(setup.status).toBe("failed");
  expect(read(setup.log)).toContain("no good");
});

test("bad input is named, and changes nothing", async () => {
  const g = new Grove();
  g.git("branch", "release/1");
  const before = g.snapshot();
  const refusals = [
    ["release", {}, "branch-clash", "release/1"],
    ["release/1/fix", {}, "branch-clash", "release/1"],
    ["two words", {}, "bad-branch-name", "two words"],
    ["--force", {}, "bad-branch-name", "--force"],
    ["x".repeat(300), {}, "bad-branch-name", "xxx"],
    ["a", { base: "mian" }, "unknown-base", 'Did you mean "main"'],
    ["main", {}, "branch-in-use", "main checkout"],
    [undefined, {}, "usage", "needs a branch"],
    ["a", { cwd: g.dir }, "not-a-repository", g.dir],
    ["a", { cwd: join(g.dir, "nowhere") }, "not-a-repository", "nowhere"],
  ];
  for (const [branch, options, code, text] of refusals)
    await expect(g.start(branch, options)).rejects.toMatchObject({ code, message: expect.stringContaining(text) });
  expect(g.snapshot()).toBe(before);
  gitIn(g.dir, "init", "-q", "empty");
  await expect(g.start("a", { cwd: join(g.dir, "empty") })).rejects.toMatchObject({ code: "no-commits" });
});

/** Runs the command at the end of a hint, as a user who pastes it would. */
const paste = (g, hint) => g.sh(hint.slice(hint.indexOf("coppice start")));

test.each([
  ["a branch that the main checkout has", "main", "main-2"],
  ["a name that clashes", "release", "release-2"],
  ["a bad name", "two words", "two-words"],
])("the hint for %s keeps the other options", async (_, branch, started) => {
  const g = new Grove();
  g.git("branch", "release/1");
  g.commit("newer.txt", "newer");
  g.settings('setup = "touch $T/setup"\nverify = "touch $T/tested"');
  script(join(g.dir, "bin/claude"), 'printf "%s\\n" "$PWD" "$@" > "$T/agent"');
  fs.renameSync(g.origin, `${g.origin}.away`);
  const agent = ["--prompt", "It's $HOME", "--agent", "claude", "--model", "small"];
  const { stderr } = await g.coppice("start", branch, "release/1", ...agent, "--no-setup", "--no-fetch", "--baseline");
  expect(paste(g, `${stderr.trim()} 2>&1`)).not.toMatch(/Could not fetch|no effect/);
  const path = join(g.worktreesDir, started);
  expect(read(join(g.dir, "agent")).split("\n")).toEqual(expect.arrayContaining([path, "small", "It's $HOME"]));
  expect(headOf(path)).toBe(g.git("rev-parse", "release/1"));
  expect([there(join(g.dir, "setup")), there(join(g.dir, "tested"))]).toEqual([false, true]);
});

test("the hint for a pull request with new commits keeps the other options", async () => {
  const g = new Grove();
  const publish = (file) => gitIn(g.origin, "update-ref", "refs/pull/7/head", g.teammate("theirs", file, file));
  publish("one.txt");
  const { path } = await g.start("review", { pr: 7, fetch: true });
  publish("two.txt");
  await g.start("review", { pr: 7, fetch: true, baseline: true });
  const { hint } = g.events.find(({ message }) => message?.includes("lacks the latest commits"));
  expect(JSON.parse(paste(g, `${hint} --json`))).toMatchObject({
    path,
    action: "reset",
    baseline: { status: "skipped" },
  });
  expect(there(join(path, "two.txt"))).toBe(true);
});

test("an option without effect gets a warning, and one with effect gets none", async () => {
  const g = new Grove();
  gitIn(g.origin, "update-ref", "refs/pull/7/head", headOf(g.root));
  g.git("branch", "old");
  g.git("tag", "v1");
  g.commit("newer.txt", "newer");
  g.git("tag", "v2");
  const cases = [
    ["tagged", { base: "v1" }, /^$/],
    ["tagged", { base: "v1" }, /^$/],
    ["tagged", { base: "v2" }, /^The base v2 has no effect/],
    ["a", { base: "old", setup: false }, /^$/],
    ["a", { base: "old" }, /^$/],
    ["a", { base: "main" }, /^The base main has no effect/],
    ["b", { prompt: "Fix it" }, /^--prompt has no effect/],
    [undefined, { prompt: "Fix it" }, /^$/],
    ["d", { pr: 7 }, /^--no-fetch has no effect/],
    ["a", { unique: true, reset: true }, /^--reset has no effect with --unique/],
    [undefined, { prompt: "Fix it", reset: true }, /^--reset has no effect without a branch name/],
  ];
  for (const [branch, options, warning] of cases) {
    g.events.length = 0;
    await g.start(branch, options);
    expect(g.said("warning"), JSON.stringify(options)).toMatch(warning);
  }
});

test("the hint for a base without effect moves the branch there", async () => {
  const g = new Grove();
  g.git("branch", "old");
  g.commit("newer.txt", "newer");
  const { path } = await g.start("a");
  await g.start("a", { base: "old" });
  paste(g, g.events.find(({ type }) => type === "warning").hint);
  expect(headOf(path)).toBe(g.git("rev-parse", "old"));
});

test("a remote's branch, named with its remote, is not hidden by a new branch from the base", async () => {
  const g = new Grove();
  const theirs = g.teammate("theirs", "new.txt", "new");
  await expect(g.start("origin/theirs", { fetch: true })).rejects.toMatchObject({
    code: "branch-clash",
    hint: expect.stringContaining("coppice start theirs"),
  });
  await expect(g.start("origin/main")).rejects.toMatchObject({
    hint: expect.stringContaining("coppice start fix-login --base origin/main"),
  });
  expect(g.git("branch", "--list", "origin/*")).toBe("");
  expect((await g.start("theirs", { fetch: true })).commit).toBe(theirs);
  expect((await g.start("origin/story", { fetch: true })).branch).toBe("origin/story");
});
