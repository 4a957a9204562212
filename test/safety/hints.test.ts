// Each hint that the gate gives does what it promises when it is pasted into a shell.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Grove, there } from "../support/library.js";
import { gitIn } from "../support/sandbox.js";

async function pasteHint(g, reason, more = {}) {
  const { hint } = (await g.sweep(more)).worktrees.find((worktree) => worktree.reason === reason);
  g.sh(hint.split(": ").at(-1));
}

test("the hint for detached commits puts them on a branch", async () => {
  const g = new Grove();
  const path = g.worktree("a", join(g.worktreesDir, "it's here"));
  gitIn(path, "switch", "-q", "--detach");
  const commit = g.commit("loose.txt", "loose", path);
  await pasteHint(g, "detached");
  expect(await g.fates()).toEqual({ "it's here": "removed" });
  expect(g.git("branch", "--contains", commit)).toContain("rescued-");
});

test("the hint for a locked worktree unlocks it", async () => {
  const g = new Grove();
  g.git("worktree", "lock", g.worktree("a"));
  await pasteHint(g, "locked");
  expect(await g.fates()).toEqual({ a: "removed" });
});

test("the hint for a recent worktree names it beyond doubt", async () => {
  const g = new Grove();
  const [path, namesake] = [g.worktreesDir, g.dir].map((parent) => join(parent, "same"));
  for (const place of [path, namesake]) g.git("worktree", "add", "-q", "--detach", place);
  await pasteHint(g, "recent", { minAge: undefined });
  expect([there(path), there(namesake)]).toEqual([false, true]);
});

test("the hint for a worktree outside the managed directories sweeps it", async () => {
  const g = new Grove();
  const path = g.worktree("a", join(g.dir, "outside"));
  await pasteHint(g, "outside");
  expect(there(path)).toBe(false);
});

test("the hint for a worktree on a lost disk drops its registration", async () => {
  const g = new Grove();
  g.worktree("a", join(g.dir, "disk/a"));
  fs.rmSync(join(g.dir, "disk"), { recursive: true });
  await pasteHint(g, "unreachable", { all: true });
  expect(g.worktreeCount()).toBe(1);
});
