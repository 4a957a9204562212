import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finish } from "../../src/index.js";
import { occupy } from "../support/library.js";
import { gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

/** Runs the command at the end of a hint, as a user would who stands in `cwd`. Returns its exit code. */
function paste(box, hint, cwd = box.root) {
  const [, command] = /(?:^|: )((?:coppice|git) .*)/.exec(hint);
  return spawnSync("sh", ["-c", command], { cwd, env: { ...box.env, GIT_EDITOR: "echo Rest >" } }).status;
}

const hintOf = async (box, ...args) => (await box.coppice("finish", ...args, "--json")).json().error.hint;

test("the hint for uncommitted work commits it, and lands it with the same flags", async () => {
  const box = new Sandbox();
  write(join(box.worked("a"), "rest.txt"), "rest");
  expect(paste(box, await hintOf(box, "a", "--merge", "--push", "-m", "It's $all here"))).toBe(0);
  expect(gitIn(box.origin, "log", "-1", "--format=%s", "--name-only", "main")).toBe(
    "It's $all here\n\na.txt\nrest.txt",
  );
});

test("the hint for a worktree that stays removes it once it is free", async () => {
  const box = new Sandbox();
  const user = occupy(box.worked("a"));
  const hint = await hintOf(box, "a", "--merge", "--no-fetch");
  await new Promise((ended) => user.once("exit", ended).kill());
  expect([hint.endsWith("--no-fetch"), paste(box, hint), box.worktreeCount()]).toEqual([true, 0, 1]);
});

test("the hints for an empty message and a missing confirmation work as they are", async () => {
  const box = new Sandbox();
  for (const name of ["a", "b"]) box.worked(name);
  expect(paste(box, await hintOf(box, "a", "--merge", "--push", "-m", " "))).toBe(0);
  expect(paste(box, await hintOf(box, "b", "--discard"))).toBe(0);
  expect([box.branches(), gitIn(box.origin, "show", "main:a.txt")]).toEqual([["main"], "work on a"]);
});

test("the hint to catch up rebases the base, even when it is pasted in a worktree", async () => {
  const box = new Sandbox();
  const [elsewhere] = ["other", "a"].map((name) => box.worked(name));
  const before = gitIn(elsewhere, "rev-parse", "HEAD");
  box.commit("ours.txt", "ours");
  const theirs = box.teammate("main", "theirs.txt", "theirs");
  const { stderr } = await box.coppice("finish", "a", "--merge");
  write(join(box.root, "ours.txt"), "an uncommitted tick");
  expect(paste(box, /To catch up.*/.exec(stderr)[0], elsewhere)).toBe(0);
  expect(read(join(box.root, "ours.txt"))).toBe("an uncommitted tick");
  expect([box.git("merge-base", "main", theirs), gitIn(elsewhere, "rev-parse", "HEAD")]).toEqual([theirs, before]);
});

test("the hint to rebase keeps the pull request's flags, and those that went unused are named", async () => {
  const box = new Sandbox();
  box.worked("a");
  const theirs = box.teammate("main", "theirs.txt", "theirs");
  const { stderr } = await box.coppice("finish", "a", "--pr", "--draft", "--title", "A b");
  const [hint] = /To rebase first.*/.exec(stderr);
  expect(hint).toContain("--draft --title 'A b' --rebase");
  expect(stderr).toMatch(/--draft has no effect.*\n.*--title has no effect/);
  expect([paste(box, hint), gitIn(box.origin, "rev-parse", "a^")]).toEqual([0, theirs]);
});

test("the library warns of an option that belongs to another outcome", async () => {
  const box = new Sandbox();
  box.worked("a");
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
  await finish({ cwd: box.root, worktree: "a", outcome: "keep", push: true, draft: false, onEvent });
  expect(warnings).toEqual(["--push has no effect: it goes with --merge, not with --keep."]);
});

test("a refused push names the same finish again, and a rejected one reads as a sentence", async () => {
  const box = new Sandbox();
  box.worked("a");
  const hook = script(join(box.root, ".git/hooks/pre-push"), "exit 1");
  expect(await hintOf(box, "a", "--pr", "--draft")).toBe("Correct that, then: coppice finish a --pr --draft");
  rmSync(hook);
  box.teammate("a", "theirs.txt", "theirs");
  expect((await box.coppice("finish", "a", "--pr")).stderr).toContain("failed: a was rejected (non-fast-forward).");
  expect(await hintOf(box, "a", "--pr")).toContain(": coppice sync a --push && coppice finish a --pr");
});

test("the hint for a missing outcome works, and lands only if the flags are those of a merge", async () => {
  const box = new Sandbox();
  box.worked("a");
  expect([paste(box, await hintOf(box, "a")), box.worktreeCount()]).toEqual([0, 2]);
  expect(paste(box, await hintOf(box, "a", "--push", "-m", "hi"))).toBe(0);
  expect(gitIn(box.origin, "log", "-1", "--format=%s", "main")).toBe("hi");
});

test("the hint for a conflict gives a branch with no worktree one to resolve it in", async () => {
  const box = new Sandbox();
  box.git("worktree", "remove", box.worked("a"));
  box.commit("a.txt", "ours");
  expect((await box.coppice("remove", "a")).stderr).toContain(": coppice start a");
  expect(paste(box, await hintOf(box, "a", "--merge"))).toBe(1);
  expect(gitIn(join(box.worktreesDir, "a"), "status", "--porcelain")).toBe("AA a.txt");
});

test("a landing is reported even if the worktree that verify ran in cannot be removed", async () => {
  const box = new Sandbox();
  box.worked("a");
  const verify = `echo '{' > "$T/repo/conductor.json"`;
  const { json, stderr } = await box.coppice("finish", "a", "--merge", "--verify", verify, "--json");
  expect(json().commit).toBe(box.git("rev-parse", "main"));
  expect(stderr).toContain("Could not remove the worktree that verify ran in");
});
