import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../../src/base/units.js";
import { Grove, headOf, wipe } from "../../support/library.js";
import { gitIn, read, write } from "../../support/sandbox.js";

const pinsOf = (g: Grove): string[] =>
  g.git("for-each-ref", "--format=%(objectname)", "refs/coppice/pins").split("\n").filter(Boolean).sort();

function waitDays(days: number): void {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** A worktree whose one commit the base has by fast-forward. Returns that commit. */
function merged(g: Grove, branch: string): string {
  const tip = headOf(g.worked(branch));
  g.git("merge", "-q", "--ff-only", branch);
  g.git("push", "-q");
  return tip;
}

test("the tip of every deleted or reset branch is pinned, though the base has it", async () => {
  const g = new Grove();
  const tips = ["removed", "pruned", "loose", "reset", "reset-loose"].map((branch) => merged(g, branch));
  g.commit("later.txt", "later");
  wipe(join(g.worktreesDir, "pruned"));
  for (const branch of ["loose", "reset-loose"]) g.git("worktree", "remove", join(g.worktreesDir, branch));
  for (const branch of ["reset", "reset-loose"]) await g.start(branch, { reset: true });
  await g.sweep({ mergedBranches: true });
  expect(pinsOf(g)).toEqual(expect.arrayContaining(tips));

  g.git("reset", "-q", "--hard", `${tips[0]}~`);
  g.git("push", "-qf");
  g.collectGarbage();
  await g.restore("removed");
  expect(g.git("rev-parse", "removed")).toBe(tips[0]);
});

test("a pin expires after 30 days only if it backs up nothing but landed work", async () => {
  const g = new Grove();
  const landed = merged(g, "landed");
  const squashed = headOf(g.worked("squashed"));
  g.squash("squashed");
  const withFile = merged(g, "with-file");
  write(join(g.worktreesDir, "with-file/notes.db"), "notes");
  const discarded = headOf(g.worked("discarded"));
  await g.discard(join(g.worktreesDir, "discarded"));
  await g.sweep();

  waitDays(29);
  await g.sweep();
  expect(pinsOf(g)).toEqual([landed, squashed, withFile, discarded].sort());
  waitDays(2);
  await g.sweep({ dryRun: true });
  expect(pinsOf(g)).toHaveLength(4);
  await g.sweep();
  expect(pinsOf(g)).toEqual([withFile, discarded].sort());
  await expect(g.restore("squashed")).rejects.toMatchObject({ code: "nothing-to-restore" });
});

test("a pin outlasts a force push, even while the local base still has its work", async () => {
  const g = new Grove();
  const tip = merged(g, "a");
  await g.sweep();
  gitIn(g.origin, "update-ref", "refs/heads/main", `${tip}~`);
  g.git("fetch", "-q");
  waitDays(31);
  await g.sweep();
  expect(pinsOf(g)).toEqual([tip]);

  g.git("push", "-q");
  waitDays(2);
  await g.sweep();
  expect(pinsOf(g)).toEqual([]);
});

test("a pin is measured against its own branch's base", async () => {
  const g = new Grove();
  g.git("branch", "next");
  const { path } = await g.start("a", { base: "next" });
  const tip = g.commit("a.txt", "a", path);
  g.git("branch", "-f", "next", "a");
  await g.sweep();
  expect(pinsOf(g)).toEqual([tip]);
  waitDays(31);
  await g.sweep();
  expect(pinsOf(g)).toEqual([]);
});

test("old extras expire, and the entry's own files stay", async () => {
  const g = new Grove();
  write(join(g.root, ".env"), "shared");
  write(join((await g.start("a")).path, "notes.db"), "notes");
  await g.sweep();
  expect((await g.log()).store.bytes).toBe("shared".length + "notes".length);
  waitDays(31);
  await g.sweep();
  expect((await g.log()).store.bytes).toBe("notes".length);
});

test("age alone takes neither output that nothing builds, nor the index of a worktree that was moved away", async () => {
  const g = new Grove();
  g.commit("package.json", "{}");
  g.commit(".gitignore", "dist/\n");
  g.git("push", "-q");
  const notes = write(join(g.worktree("a"), "dist/notes.md"), "by hand");
  write(join(g.worktree("moved"), "lines.txt"), "edited");
  g.sh("mkdir -p ../far/away; mv .claude/worktrees/moved ../far/away");
  await g.sweep();
  waitDays(31);
  await g.sweep();
  await g.restore("a");
  expect(read(notes)).toBe("by hand");
  const moved = join(g.dir, "far/away/moved");
  await g.coppice("doctor", "--fix", moved);
  expect(gitIn(moved, "status", "--porcelain")).toBe(" M lines.txt");
});
