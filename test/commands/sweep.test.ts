import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { sweepEverywhere } from "../../src/commands/sweep/everywhere.js";
import { updateRecord } from "../../src/repo/worktree-record.js";
import { Grove, occupy, there, wipe } from "../support/library.js";
import { eventually, read, write } from "../support/sandbox.js";

test("branches that landed by merge, rebase or squash go, and the others stay", async () => {
  const g = new Grove();
  for (const name of ["merged", "picked", "squashed", "open", "extended", "reverted"]) g.worked(name);
  g.git("merge", "-q", "--no-ff", "-m", "Merge", "merged");
  g.git("cherry-pick", "picked");
  for (const name of ["squashed", "extended", "reverted"]) g.squash(name);
  g.git("revert", "--no-edit", "HEAD");
  g.commit("late.txt", "late", join(g.worktreesDir, "extended"));
  write(join(g.worktreesDir, "merged/node_modules/big.js"), "x".repeat(500_000));
  const before = g.snapshot();

  const planned = await g.sweep({ dryRun: true });
  expect(g.snapshot()).toBe(before);
  expect(there(g.state)).toBe(false);
  const done = await g.sweep();
  expect(done.counts).toEqual({ removed: 6, preserved: 0, skipped: 1, branchesDeleted: 3 });
  expect([planned.counts, planned.branches]).toEqual([done.counts, done.branches]);
  expect(g.branches()).toEqual(["extended", "main", "open", "reverted"]);
  expect(done.branches.find(({ name }) => name === "open").hint).toBe("coppice start open");
  expect(done.freedBytes).toBeGreaterThan(500_000);
  expect([...fs.readdirSync(g.worktreesDir), ...fs.readdirSync(join(g.state, "trash"))]).toEqual([]);
});

test("flags narrow and widen a sweep", async () => {
  const g = new Grove();
  g.settings('protect = ["staging"]');
  g.worked("open");
  g.worktree("landed", join(g.root, ".worktrees/landed"));
  g.worktree("outside", join(g.dir, "outside"));
  for (const name of ["loose", "develop", "release/1.0", "staging"]) g.git("branch", name);
  const narrow = await g.fates({ conservative: true, keepBranches: true });
  expect(narrow).toEqual({ open: "not-landed", landed: "removed", outside: "outside" });
  expect(g.branches()).toContain("landed");
  await g.sweep({ all: true, mergedBranches: true });
  expect(g.worktreeCount()).toBe(1);
  expect(g.branches()).toEqual(["develop", "main", "open", "release/1.0", "staging"]);
});

test("a recent worktree stays, unless its own commits have landed or it is named", async () => {
  const g = new Grove();
  const fresh = g.worktree("fresh");
  for (const name of ["squashed", "forwarded"]) g.worked(name);
  g.git("merge", "-q", "--ff-only", "forwarded");
  g.squash("squashed");
  expect(await g.fates({ minAge: undefined })).toEqual({ fresh: "recent", squashed: "removed", forwarded: "removed" });
  expect(await g.fates({ cwd: fresh })).toEqual({ fresh: "current" });
  for (const worktree of [g.root, g.dir]) await expect(g.sweep({ worktree })).rejects.toMatchObject({ exitCode: 2 });
  expect(await g.fates({ minAge: undefined, worktree: fresh })).toEqual({ fresh: "removed" });
});

test("a worktree that was kept stays until it lands", async () => {
  const g = new Grove();
  g.worked("a");
  updateRecord(join(g.root, ".git/worktrees/a"), { kept: true });
  expect(await g.fates()).toEqual({ a: "kept" });
  g.squash("a");
  expect(await g.fates()).toEqual({ a: "removed" });
});

test("a directory that is gone is pruned, and its branch decided", async () => {
  const g = new Grove();
  for (const name of ["landed", "open"]) wipe(g.worked(name));
  g.squash("landed");
  expect(await g.fates()).toEqual({ landed: "pruned", open: "pruned" });
  expect(g.branches()).toEqual(["main", "open"]);
});

test("a branch is measured against the base that it was started from", async () => {
  const g = new Grove();
  g.git("branch", "epic");
  g.commit("part.txt", "part", (await g.start("part", { base: "epic" })).path);
  g.git("branch", "-f", "epic", "part");
  await g.sweep({ mergedBranches: true });
  expect(g.branches()).toEqual(["epic", "main"]);
});

test("trimming takes build output from idle worktrees only, and the next start sets up again", async () => {
  const g = new Grove();
  g.settings('setup = "mkdir -p node_modules"');
  const [idle, busy, cloned] = [await g.start("idle"), await g.start("busy"), await g.start("cloned")].map(
    ({ path }) => path,
  );
  for (const path of [idle, busy, cloned]) g.sh("echo draft > draft.txt; echo mine > .env", path);
  g.sh("git init -q node_modules", cloned);
  occupy(busy);
  const built = () => [idle, busy, cloned].map((path) => there(join(path, "node_modules")));
  await g.sweep({ trim: true, dryRun: true });
  await g.sweep({ trim: true, minAge: undefined });
  expect(built()).toEqual([true, true, true]);
  await g.sweep({ trim: true });
  expect(built()).toEqual([false, true, true]);
  expect(read(join(idle, "draft.txt")) + read(join(idle, ".env"))).toBe("draft\nmine\n");
  await g.start("idle");
  expect(built()).toEqual([true, true, true]);
});

test("a sweep everywhere goes on past a repository that is broken or gone", async ({ onTestFinished }) => {
  const [sound, broken, gone] = [new Grove(), new Grove(), new Grove()];
  vi.stubEnv("XDG_STATE_HOME", join(sound.dir, "state"));
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const g of [sound, broken, gone]) await g.start("a");
  broken.settings("nonsense");
  wipe(gone.root);
  const { counts, failures } = await sweepEverywhere({ cwd: sound.dir, minAge: 0 });
  expect(counts.removed).toBe(1);
  expect(failures).toMatchObject([{ root: broken.root, code: "bad-config" }]);
});

test("remove takes a path, a branch or a directory name, wherever and however recent", async () => {
  const g = new Grove();
  const outside = g.worktree("one", join(g.dir, "outside"));
  g.worktree("team/two", join(g.worktreesDir, "second"));
  g.worktree("three", join(g.worktreesDir, "third"));
  write(join(g.worktree("dirty"), "note.txt"), "note");
  const { worktrees, unmatched } = await g.remove(outside, "team/two", "third", "dirty", "nothing");
  expect(worktrees.map(({ action }) => action)).toEqual(["removed", "removed", "removed", "preserved"]);
  expect(unmatched).toEqual(["nothing"]);
  await expect(g.remove("main")).rejects.toMatchObject({ code: "not-a-worktree" });
  await eventually(() => fs.readdirSync(join(g.state, "trash")).length === 0);
});

test("the number of git calls does not grow with the number of branches", async () => {
  async function callsFor(count) {
    const g = new Grove();
    const commit = (ref, file, from) =>
      `commit refs/heads/${ref}\ncommitter T <t@example.invalid> 1 +0000\ndata ${ref.length}\n${ref}\n${from}M 644 inline ${file}\ndata ${file.length}\n${file}\n`;
    const root = `from ${g.git("rev-parse", "main")}\n`;
    const each = Array.from({ length: count }, (_, n) => [
      commit(`open-${n}`, `open-${n}.txt`, root),
      commit(`landed-${n}`, `landed-${n}.txt`, root),
      commit("main", `landed-${n}.txt`, n === 0 ? root : ""),
    ]);
    write(join(g.dir, "stream"), each.flat().join(""));
    g.sh("git fast-import --quiet < $T/stream");
    expect((await g.sweep({ mergedBranches: true })).counts.branchesDeleted).toBe(count);
    return g.events.filter(({ command }) => command?.[0] === "git").length;
  }
  expect(await callsFor(100)).toBe(await callsFor(3));
});

test("a dry run costs one subprocess for each plain worktree", async () => {
  const g = new Grove();
  const calls = async () => {
    g.events.length = 0;
    await g.sweep({ dryRun: true });
    return g.events.filter(({ type }) => type === "subprocess").length;
  };
  g.worktree("first");
  const forOne = await calls();
  for (const name of ["a", "b", "c"]) write(join(g.worktree(name), "node_modules/x/index.js"), "");
  expect(await calls()).toBe(forOne + 3);
});
