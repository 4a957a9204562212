import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DAY } from "../../src/base/units.js";
import { Grove, headOf, modeOf, occupy, statusOf, there, wipe } from "../support/library.js";
import { gitIn, read, write } from "../support/sandbox.js";

const MESS = `echo staged > both.txt; git add both.txt; echo edited > both.txt; git rm -q .gitignore; rm lines.txt
  echo draft > draft.txt; printf '#!/bin/sh' > run.sh; chmod 750 run.sh; ln -s draft.txt link`;
const picture = (g, path) =>
  g.sh(
    "git status --porcelain=v2 -b; git diff; git diff --cached; ls -l run.sh | cut -c1-10; readlink link; cat draft.txt",
    path,
  );

test("a sweep is undone whole: branches, checkouts, and files with their modes", async () => {
  const g = new Grove();
  write(join(g.root, ".env"), "shared");
  const [a, b] = [(await g.start("a")).path, g.worktree("b")];
  const tip = g.commit("a.txt", "a", a);
  g.squash("a");
  g.sh("mkdir -m 700 keys; echo SECRET > keys/own.db; chmod 400 keys/own.db; ln -s keys/own.db link.db", a);
  await g.sweep();
  expect(() => g.sh("git cat-file -e $(echo SECRET | git hash-object --stdin)")).toThrow();
  expect([g.state, join(g.state, "saved")].map(modeOf)).toEqual([0o700, 0o700]);
  g.collectGarbage();
  expect((await g.restore()).restored).toHaveLength(2);
  expect([headOf(a), statusOf(a), statusOf(b), g.git("config", "branch.a.coppicebase")]).toEqual([tip, "", "", "main"]);
  expect([modeOf(join(a, "keys")), modeOf(join(a, "keys/own.db"))]).toEqual([0o700, 0o400]);
  expect([fs.readlinkSync(join(a, "link.db")), read(join(a, "link.db")), read(join(a, ".env"))]).toEqual([
    "keys/own.db",
    "SECRET\n",
    "shared",
  ]);
  expect([(await g.restore()).restored, (await g.restore("a")).restored, (await g.log()).store.bytes]).toEqual([
    [],
    [],
    0,
  ]);
});

test.each(["discard", "reset"])(
  "a %s is undone with its index, edits and deletions, after garbage collection",
  async (how) => {
    const g = new Grove();
    const path = g.worked("a");
    g.sh(MESS, path);
    const before = picture(g, path);
    if (how === "discard") await g.discard(path);
    else expect([(await g.start("a", { reset: true })).commit, statusOf(path)]).toEqual([headOf(g.root), ""]);
    g.collectGarbage();
    await g.restore();
    expect(picture(g, path)).toBe(before);
  },
);

test.each([
  ["discard", "rebase"],
  ["reset", "rebase"],
  ["reset", "merge"],
])("after a %s, a paused %s comes back and can be continued", async (how, command) => {
  const g = new Grove();
  const path = g.conflicted("a", command);
  const before = g.sh("git status; cat a.txt", path);
  if (how === "discard") await g.discard(path);
  else {
    await g.start("a", { reset: true });
    expect(gitIn(path, "status")).toBe("On branch a\nnothing to commit, working tree clean");
  }
  g.collectGarbage();
  await g.restore("a");
  expect(g.sh("git status; cat a.txt", path)).toBe(before);
  g.sh(`echo both > a.txt; git add a.txt; GIT_EDITOR=true git ${command} --continue`, path);
  expect(g.git("show", "a:a.txt")).toBe("both");
});

test("a reset saves hidden edits and ignored files that the base would overwrite, and leaves other ignored files", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  g.sh(
    "git update-index --skip-worktree lines.txt; echo hidden > lines.txt; echo mine > taken.db; echo mine > .env",
    path,
  );
  g.sh("echo theirs > taken.db; git add -f taken.db; git commit -qm Take");
  await g.start("a", { reset: true });
  expect(g.sh("head -n 1 lines.txt; cat taken.db .env", path)).toBe("1\ntheirs\nmine\n");
  await g.restore();
  expect(g.sh("cat lines.txt taken.db .env", path)).toBe("hidden\nmine\nmine\n");
});

test("a reset is refused, with nothing changed, under another process or a foreign index lock", async () => {
  const g = new Grove();
  const [used, locked] = [g.worked("used"), g.worked("locked")];
  for (const path of [used, locked]) write(join(path, "draft.txt"), "draft");
  occupy(used);
  write(join(g.root, ".git/worktrees/locked/index.lock"), "");
  const before = g.snapshot();
  await expect(g.start("used", { reset: true })).rejects.toThrow("in use by sleep");
  await expect(g.start("locked", { reset: true })).rejects.toThrow("index.lock");
  expect([g.snapshot(), statusOf(used), statusOf(locked)]).toEqual([before, "?? draft.txt", "?? draft.txt"]);
});

test("the reset of a branch with no worktree, and the deletion of one, are undone", async () => {
  const g = new Grove();
  const tips = ["reset", "landed"].map((name) => headOf(g.worked(name)));
  g.squash("landed");
  await g.sweep({ keepBranches: true });
  await g.sweep({ mergedBranches: true });
  await g.start("reset", { reset: true });
  g.collectGarbage();
  await g.restore();
  await g.restore();
  expect(["reset", "landed"].map((name) => g.git("rev-parse", name))).toEqual(tips);
});

test("what was staged in a deleted directory comes back, but not over a newer file", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  g.sh("echo old | tee one two lines.txt; git add -A", path);
  wipe(path);
  await g.start("a");
  write(join(path, "two"), "new\n");
  g.collectGarbage();
  await g.restore();
  expect(g.sh("cat one lines.txt two; git show :two", path)).toBe("old\nold\nnew\nold\n");
});

test("a sparse checkout comes back sparse, and a submodule with its own commits", async () => {
  const g = new Grove();
  for (const file of ["in/x", "out/x"]) g.commit(file, "x");
  g.addSubmodule();
  const [sparse, nested] = [g.worktree("sparse"), g.worktree("nested")];
  gitIn(sparse, "sparse-checkout", "set", "in");
  gitIn(nested, "submodule", "-q", "update", "--init");
  const own = g.commit("own.txt", "own", join(nested, "lib"));
  expect(await g.fates()).toEqual({ sparse: "removed", nested: "uncommitted" });
  await g.discard(nested);
  for (const name of ["sparse", "nested"]) await g.restore(name);
  expect([there(join(sparse, "in/x")), there(join(sparse, "out")), statusOf(sparse)]).toEqual([true, false, ""]);
  expect([headOf(join(nested, "lib")), statusOf(nested)]).toEqual([own, " M lib"]);
});

test("a newer file, ignored or committed, is never overwritten, and the old one waits in the store", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  g.sh("echo old | tee .env notes.txt free.db", path);
  await g.discard(path);
  await g.start("a");
  write(join(path, ".env"), "new\n");
  g.commit("notes.txt", "new\n", path);
  const [{ left }] = (await g.restore("a")).restored;
  expect(g.sh("cat .env notes.txt free.db", path)).toBe("new\nnew\nold\n");
  expect(left.map(read)).toEqual(["old\n", "old\n"]);
  wipe(join(path, ".env"));
  await g.restore("a");
  expect(read(join(path, ".env"))).toBe("old\n");
});

test("newer commits and edits stay, and the old work comes back beside them", async () => {
  const g = new Grove();
  for (const name of ["committed", "edited"]) {
    const old = headOf(g.worked(name));
    const { path } = await g.start(name, { reset: true });
    g.sh(name === "edited" ? "echo new > lines.txt" : "echo new > lines.txt; git commit -qam New", path);
    const [{ branch }] = (await g.restore(name)).restored;
    expect([branch, g.git("rev-parse", branch), read(join(path, "lines.txt"))]).toEqual([
      `${name}-restored`,
      old,
      "new\n",
    ]);
  }
});

test("a rebase that comes back beside its branch no longer concerns that branch", async () => {
  const g = new Grove();
  const path = g.conflicted("a", "rebase");
  await g.start("a", { reset: true });
  const newer = g.commit("new.txt", "new", path);
  const [restored] = (await g.restore("a")).restored;
  gitIn(restored.path, "rebase", "--abort");
  expect([g.git("rev-parse", "a"), gitIn(restored.path, "branch", "--show-current")]).toEqual([newer, "a-restored"]);
});

test("a submodule's own commits stay saved when a newer checkout of it is in the way", async () => {
  const g = new Grove();
  g.addSubmodule();
  const { path } = await g.start("a");
  const own = g.commit("own.txt", "own", join(path, "lib"));
  wipe(path);
  await g.start("a");
  const [{ left }] = (await g.restore()).restored;
  expect(left.map((gitDir) => gitIn(g.dir, `--git-dir=${gitDir}`, "--work-tree=.", "rev-parse", "HEAD"))).toEqual([
    own,
  ]);
});

test("a directory that has taken the old path is left where it is", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  await g.sweep();
  write(join(path, "new.txt"), "new");
  expect((await g.restore(".claude/worktrees/a")).restored[0].path).toBe(`${path}-2`);
  expect(read(join(path, "new.txt"))).toBe("new");
});

test("the store is bounded: what does not fit preserves, until an entry is over 30 days old", async ({
  onTestFinished,
}) => {
  const g = new Grove();
  g.settings(`saved_limit = "1500B"\nteardown = "echo $COPPICE_BRANCH >> ${g.dir}/torn-down"`);
  for (const name of ["a", "b"]) write(join(g.worked(name), "data.db"), name.repeat(1000));
  expect(await g.fates({ dryRun: true })).toEqual({ a: "removed", b: "no-room" });
  expect(await g.fates()).toEqual({ a: "removed", b: "no-room" });
  expect((await g.remove("b")).worktrees[0].hint).toContain("saved_limit");
  expect([(await g.log()).store, read(join(g.dir, "torn-down"))]).toEqual([{ bytes: 1000, limit: 1500 }, "a\n"]);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * DAY, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  expect(await g.fates()).toEqual({ b: "removed" });
  expect(g.said("warning")).toContain("to make room");
  expect((await g.restore("a")).restored).toMatchObject([{ branch: "a", files: [] }]);
});

test("a discard whose work would not fit in the store is refused", async () => {
  const g = new Grove();
  g.settings('saved_limit = "10B"');
  const draft = write(join(g.worktree("a"), "draft.txt"), "more than ten bytes");
  expect((await g.discard(join(draft, ".."))).reason).toBe("no-room");
  await expect(g.start("a", { reset: true })).rejects.toThrow("would not fit");
  expect(read(draft)).toBe("more than ten bytes");
});

test("drop gives up files and pins, and a push never carries them", async () => {
  const g = new Grove();
  const tip = headOf(g.worked("a"));
  write(join(g.worktreesDir, "a/.env"), "secret");
  g.squash("a");
  const { id } = (await g.sweep()).worktrees[1];
  g.git("push", "-q", "--all");
  expect(gitIn(g.origin, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
  expect((await g.log()).entries).toMatchObject([{ id, restorable: true, files: [".env"], pins: [tip] }]);
  await expect(g.drop({ ids: ["nothing"] })).rejects.toMatchObject({ code: "usage" });
  await g.drop({ ids: [id] });
  expect([g.holds(tip), fs.readdirSync(join(g.state, "saved"))]).toEqual([false, []]);
  await expect(g.restore("a")).rejects.toMatchObject({ code: "nothing-to-restore" });
});

test("a torn journal line is reported, and hides neither saved files nor later entries", async () => {
  const g = new Grove();
  const env = write(join(g.worktree("a"), ".env"), "mine");
  await g.sweep();
  fs.truncateSync(join(g.state, "journal.jsonl"), 40);
  g.worktree("b");
  await g.sweep();
  for (const name of ["a", "b"]) await g.restore(name);
  expect([read(env), g.worktreeCount()]).toEqual(["mine", 3]);
  expect(g.said("warning")).toContain("1 torn line");
  fs.appendFileSync(join(g.state, "journal.jsonl"), '{"version":99}\n');
  await expect(g.log()).rejects.toMatchObject({ code: "newer-format" });
});
