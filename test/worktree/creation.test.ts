import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tryLock } from "../../src/base/lock.js";
import { claimLock } from "../../src/repo/locks.js";
import { Grove, headOf, occupy, statusOf, there, wipe } from "../support/library.js";
import { eventually, gitIn, REFTABLE, read, script, write } from "../support/sandbox.js";

const damage = {
  "its directory is deleted": 'rm -rf "$PWD"',
  "its directory is emptied": "rm -rf .git .gitignore *",
  "all the worktrees are deleted": "rm -rf $T/repo/.claude",
  "its .git file is deleted": "rm .git",
  "its metadata is deleted": "rm -rf $T/repo/.git/worktrees/a",
  "it is moved": 'mv "$PWD" ../moved',
  "it is locked, then deleted": 'git worktree lock .; rm -rf "$PWD"',
  "its ref is garbage": "echo garbage > $T/repo/.git/refs/heads/a",
  "its ref is empty": ": > $T/repo/.git/refs/heads/a",
  "its ref points at nothing": "git rev-parse HEAD | tr 0-9a-f 1-9a-f0 > $T/bad; mv $T/bad $T/repo/.git/refs/heads/a",
  "its ref is deleted from under it": "git update-ref -d refs/heads/a",
  "its ref file and its worktree are gone": 'git worktree remove "$PWD"; rm $T/repo/.git/refs/heads/a',
  "git, in German, was killed while checking it out":
    "cd $T/repo/.git/worktrees/a; echo Initialisiere > locked; mv index index.lock; rm $OLDPWD/a.txt",
  "it is half-made, with an empty index": "git read-tree --empty; rm a.txt; git worktree lock --reason initializing .",
  "its registration is half-written": "cd $T/repo/.git/worktrees/a; : > commondir; touch -t 202001010000 .",
};

// Reftables have no file for each ref that could be damaged.
const possibleDamage = Object.entries(damage).filter(([, how]) => !(REFTABLE && how.includes(".git/refs/heads/")));

test.each(possibleDamage)("a start recovers the branch's work when %s", async (_, breakIt) => {
  const g = new Grove();
  const tip = headOf(g.worked("a"));
  g.sh(breakIt, join(g.worktreesDir, "a"));
  const { path } = await g.start("a", { fetch: true });
  expect([headOf(path), gitIn(path, "status", "--porcelain", "-b")]).toEqual([tip, "## a"]);
  const journalled = (await g.log()).entries.filter(({ kind }) => kind === "recover").map(({ message }) => message);
  expect(journalled).not.toEqual([]);
  expect(journalled.sort()).toEqual(g.said("recovery").split("\n").sort());
  expect(await g.start("a")).toMatchObject({ path, action: "reused" });
});

test("one broken ref stops neither another start nor a sweep", async () => {
  const g = new Grove();
  g.worked("landed");
  g.squash("landed");
  if (REFTABLE) g.breakBranch("hollow");
  else {
    write(join(g.root, ".git/refs/heads/garbage"), "garbage\n");
    write(join(g.root, ".git/refs/heads/hollow"), `${"1".repeat(40)}\n`);
  }
  await g.start("a", { fetch: true });
  expect((await g.sweep({ mergedBranches: true })).counts).toMatchObject({ removed: 2, branchesDeleted: 2 });
  expect((await g.start("hollow")).commit).toBe(headOf(g.root));
  expect((await g.restore()).restored.map(({ branch }) => branch).sort()).toEqual(["a", "landed"]);
});

test("a worktree is found where it is, even after the whole repository has moved", async () => {
  const g = new Grove();
  const elsewhere = g.worktree("far", join(g.dir, "elsewhere"));
  expect((await g.start("far")).path).toBe(elsewhere);
  write(join(g.worktree("a"), "draft.txt"), "draft");
  const cwd = join(g.dir, "renamed");
  fs.renameSync(g.root, cwd);
  expect(statusOf((await g.start("a", { cwd })).path)).toBe("?? draft.txt");
  const far = await g.start("far", { cwd });
  expect([far.path, statusOf(far.path)]).toEqual([elsewhere, ""]);
});

test("leftovers in the way are saved, and a repository or a directory in use is left alone", async () => {
  const g = new Grove();
  for (const file of ["left/over.txt", "file", "used/x"]) write(join(g.worktreesDir, file), file);
  gitIn(g.worktreesDir, "init", "-q", "cloned");
  occupy(join(g.worktreesDir, "used"));
  const names = [];
  for (const name of ["file", "cloned", "used", "left"]) names.push((await g.start(name)).path.split("/").at(-1));
  expect(names).toEqual(["file", "cloned-2", "used-2", "left"]);
  await g.restore();
  expect(g.sh("cat left-restored-*/over.txt", g.worktreesDir)).toBe("left/over.txt");
});

test("a file edited in a half-made worktree is saved before the checkout is completed", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  g.sh(
    "git worktree lock --reason initializing .; rm $(git rev-parse --git-path index); echo mine | tee lines.txt new.txt",
    path,
  );
  expect(await g.fates()).toEqual({ a: "uncommitted" });
  await g.start("a");
  expect(statusOf(path)).toBe("?? new.txt");
  expect(g.sh("cat saved/*/files/lines.txt", g.state)).toBe("mine\n");
});

test("a name that a live task owns is left to it", async () => {
  const g = new Grove();
  const claim = await tryLock(claimLock(await g.project(), "a"));
  expect((await g.start("a")).branch).toBe("a-2");
  claim.release();
  expect((await g.start("a")).branch).toBe("a");
});

test("a lock is waited for three times; then the error lists what was tried, and nothing is left", async () => {
  const g = new Grove();
  const lock = write(join(g.root, REFTABLE ? ".git/reftable/tables.list.lock" : ".git/refs/heads/a.lock"), "");
  const before = g.snapshot() + g.git("config", "--local", "-l");
  await expect(g.start("a")).rejects.toMatchObject({
    message: expect.stringMatching(/Tried: .*100 ms.*500 ms.*1000 ms/),
    hint: expect.stringContaining(`rm ${lock}`),
  });
  expect(g.snapshot() + g.git("config", "--local", "-l")).toBe(before);
  expect((await g.start("a", { onEvent: ({ type }) => type === "recovery" && wipe(lock) })).action).toBe("created");
});

test("a lock on git's config is waited for too", async () => {
  const g = new Grove();
  const lock = write(join(g.root, ".git/config.lock"), "");
  await g.start("a", { onEvent: ({ type }) => type === "recovery" && wipe(lock) });
  expect(g.git("config", "branch.a.coppicebase")).toBe("main");
});

test("a parent directory that cannot be made is a clear error", async () => {
  const g = new Grove();
  write(join(g.root, ".claude"), "a file");
  await expect(g.start("a")).rejects.toThrow(`Cannot make the directory ${g.worktreesDir}`);
  expect(g.branches()).toEqual(["main"]);
});

test.each(["", "echo error: sealed >&2;"])("a filter that fails gets the way to its command: %s", async (says) => {
  const g = new Grove();
  g.commit(".gitattributes", "lines.txt filter=vault\n");
  g.sh(`git config filter.vault.smudge '${says}cat; exit 3'; git config filter.vault.required true`);
  const { code, hint } = await g.start("new").catch((error) => error);
  expect([code, g.sh(hint.replace(/.*?: /, ""))]).toEqual(["start-failed", expect.stringContaining("cat; exit 3")]);
});

test("a missing filter program is named, and only what this start made is taken back", async () => {
  const g = new Grove();
  g.commit(".gitattributes", "lines.txt filter=vault\n");
  g.git("branch", "old");
  g.sh("git config filter.vault.smudge 'no-such-vault open'; git config filter.vault.required true");
  for (const name of ["new", "old"]) await expect(g.start(name)).rejects.toThrow("needs no-such-vault");
  expect([g.branches(), g.worktreeCount(), fs.readdirSync(g.worktreesDir)]).toEqual([["main", "old"], 1, []]);
  expect((await g.log()).entries).toEqual([]);
});

test("a failing post-checkout hook is a warning", async () => {
  const g = new Grove();
  script(join(g.root, ".git/hooks/post-checkout"), 'echo "$3" > hook.db; exit 1');
  expect(read(join((await g.start("a")).path, "hook.db"))).toBe("1\n");
  expect(g.said("warning")).toContain("post-checkout");
});

test.each([
  ["start", []],
  ["reset", ["--reset"]],
])("a %s killed together with its git leaves an index lock, which the next one clears", async (how, flags) => {
  const g = new Grove();
  if (how === "reset") write(join(g.worked("a"), "draft.txt"), "draft");
  g.commit("slow.txt", "slow");
  g.commit(".gitattributes", "slow.txt filter=slow\n");
  g.git("config", "filter.slow.smudge", "[ -e $T/git ] || { echo $PPID > $T/pid; mv $T/pid $T/git; sleep 600; }; cat");
  const { child, done } = g.spawn(["start", "a", ...flags]);
  await eventually(() => there(join(g.dir, "git")));
  child.kill("SIGKILL");
  await done;
  process.kill(-Number(read(join(g.dir, "git"))), "SIGKILL");
  expect(there(join(g.root, ".git/worktrees/a/index.lock"))).toBe(true);
  expect((await g.coppice("start", "a", ...flags)).code).toBe(0);
  const path = join(g.worktreesDir, "a");
  expect([statusOf(path), read(join(path, "slow.txt"))]).toEqual(["", "slow"]);
  await g.restore();
  expect(statusOf(path)).toBe(how === "reset" ? "?? draft.txt" : "");
});

test("a branch that is being rebased on a disk that is not mounted is refused, with a way on", async () => {
  const box = new Grove();
  const path = box.worktree("a", join(box.dir, "disk/a"));
  box.commit("a.txt", "work", path);
  expect(() => gitIn(path, "rebase", "--exec", "false", "main")).toThrow();
  fs.renameSync(join(box.dir, "disk"), join(box.dir, "unmounted"));
  const { error } = (await box.coppice("start", "a", "--json")).json();
  expect(error).toMatchObject({ code: "branch-in-use", hint: expect.stringContaining("coppice start a --unique") });
  expect(error.message).toContain("paused");
});

test.each([
  ["a file", "rm -r dir; echo mine > dir", "dir"],
  ["a directory", "rm lines.txt; mkdir lines.txt; echo mine > lines.txt/new", "lines.txt/new"],
])("%s in the way of a half-made checkout is saved", async (_, obstruct, saved) => {
  const g = new Grove();
  g.commit("dir/deep/file.txt", "tracked");
  const path = g.worktree("a");
  g.sh(`git worktree lock --reason initializing .; rm $(git rev-parse --git-path index); ${obstruct}`, path);
  await g.start("a");
  expect([statusOf(path), g.sh(`cat saved/*/files/${saved}`, g.state)]).toEqual(["", "mine\n"]);
});

test.each(["switch --orphan new", "switch --orphan new; touch x; git add x", "checkout --orphan new"])(
  "neither doctor nor start gives the old history to the branch of `git %s`",
  async (command) => {
    const g = new Grove();
    g.sh(`git ${command}`, g.worked("a"));
    expect((await g.coppice("doctor", "--fix")).all).not.toContain("missing or corrupt");
    await g.start("new");
    expect(g.branches()).toEqual(["a", "main"]);
  },
);

test("a broken Cursor file, which holds only setup, stops no removal", async () => {
  const g = new Grove();
  g.worktree("a");
  g.sh("mkdir .cursor; echo '{' > .cursor/worktrees.json");
  expect([(await g.coppice("remove", "a")).code, g.worktreeCount()]).toEqual([0, 1]);
});
