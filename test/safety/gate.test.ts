import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tryLock } from "../../src/base/lock.js";
import { hasProc } from "../../src/base/process-sources.js";
import { leaseLock } from "../../src/repo/locks.js";
import { deleteBranches } from "../../src/safety/removal/branches.js";
import { Grove, headOf, occupy, statusOf, there, wipe } from "../support/library.js";
import { gitIn, read, write } from "../support/sandbox.js";

/** Makes one worktree for each script, runs the script in it, and sweeps. */
async function fatesAfter(g, scripts) {
  for (const [name, script] of Object.entries(scripts)) g.sh(script, g.worktree(name));
  return g.fates();
}

const each = (scripts, fate) => Object.fromEntries(Object.keys(scripts).map((name) => [name, fate]));

test("uncommitted work preserves, however it is hidden", async () => {
  const g = new Grove();
  g.git("config", "status.showUntrackedFiles", "no");
  const scripts = {
    edited: "echo x >> lines.txt",
    staged: "echo x > new; git add new; rm new",
    untracked: "mkdir deep; echo x > deep/new",
    assumed: "git update-index --assume-unchanged lines.txt; echo x >> lines.txt",
    skipped: "git update-index --skip-worktree lines.txt; echo x >> lines.txt",
    impostor: "mkdir sub; echo x > sub/node_modules",
  };
  expect(await fatesAfter(g, scripts)).toEqual(each(scripts, "uncommitted"));
});

test("a paused operation preserves, even with a clean status", async () => {
  const g = new Grove();
  g.commit("second.txt", "second");
  const scripts = {
    rebase: "git rebase -q --exec false HEAD~ || true",
    merge: "git merge -q --no-commit --no-ff $(git commit-tree -p HEAD -m side HEAD^{tree})",
    bisect: "git bisect start",
    pick: "git cherry-pick HEAD || true",
    revert: "git revert -n HEAD; git restore -s HEAD -SW .",
    am: "git format-patch -1 --stdout | git am || true",
    sequence: "git cherry-pick HEAD HEAD~ || git commit -q --allow-empty --no-edit",
  };
  expect(await fatesAfter(g, scripts)).toEqual(each(scripts, "paused"));
});

test("a detached worktree stays only on commits that no ref holds", async () => {
  const scripts = {
    unreferenced: "git checkout -q --detach; git commit -q --allow-empty -m x",
    held: "git checkout -q --detach",
  };
  expect(await fatesAfter(new Grove(), scripts)).toEqual({ unreferenced: "detached", held: "removed" });
});

test("a repository inside preserves, wherever it is", async () => {
  const g = new Grove();
  g.commit("src/code.txt", "code");
  g.commit(".gitignore", "scratch/\n.venv/\nnode_modules/\n");
  const scripts = {
    ignored: "git init -q scratch/deep/lib",
    bare: "git init -q --bare scratch/lib.git",
    editable: "git init -q .venv/src/package",
    tracked: "git init -q src",
    outer: "git worktree add -q --lock -b inner node_modules/deep/inner",
  };
  expect(await fatesAfter(g, scripts)).toEqual({ ...each(scripts, "holds-repository"), inner: "locked" });
});

test("a worktree that cannot be read is preserved", async () => {
  const g = new Grove();
  const scripts = {
    corrupt: "echo garbage > $(git rev-parse --git-path index)",
    unlinked: "rm .git",
    replaced: "rm .git; git init -q",
  };
  expect(await fatesAfter(g, scripts)).toEqual(each(scripts, "unreadable"));
  expect(g.branches()).toHaveLength(4);
});

test("commits that only a worktree or its branch holds are pinned", async () => {
  const g = new Grove();
  const loose = (name) => `git commit -q --allow-empty -m ${name}; git rev-parse HEAD >> $T/commits`;
  await fatesAfter(g, {
    reflog: `git checkout -q --detach; ${loose("reflog")}; git checkout -q reflog`,
    own: "git commit-tree -m own HEAD^{tree} | tee -a $T/commits | xargs git update-ref refs/worktree/mine",
    vanished: `git checkout -q --detach; ${loose("vanished")}; rm -rf "$PWD"`,
    undone: `${loose("undone")}; git reset -q --hard HEAD~; git reflog expire --expire=all HEAD`,
  });
  const squashed = headOf(g.worked("squashed"));
  g.squash("squashed");
  g.git("worktree", "remove", join(g.worktreesDir, "squashed"));
  await g.sweep({ mergedBranches: true });
  expect([g.worktreeCount(), g.branches()]).toEqual([1, ["main"]]);
  g.collectGarbage();
  expect([...read(join(g.dir, "commits")).trim().split("\n"), squashed].map(g.holds)).toEqual(Array(5).fill(true));
});

test("build output and unchanged copies go, and other ignored files are saved", async () => {
  const g = new Grove();
  g.settings('rebuildable = ["scratch/cache"]');
  g.commit("package.json", "{}");
  g.commit(".gitignore", "node_modules/\ndist/\ntarget/\nscratch/*\n.env*\n");
  g.sh("echo same > .env; echo main > .env.local");
  const path = g.worktree("a");
  for (const file of [
    "node_modules/x",
    "dist/x",
    "target/x",
    "scratch/cache/x",
    "scratch/notes",
    "py/pyvenv.cfg",
    "py/lib/x",
    "py/mine",
  ])
    write(join(path, file), "x");
  g.sh("echo same > .env; echo mine > .env.local; echo '*' > py/.gitignore", path);
  const { worktrees } = await g.sweep();
  expect(worktrees[1].saved.sort()).toEqual([".env.local", "dist", "py/mine", "scratch/notes", "target"]);
});

test("a file that the main checkout only links to is no copy", async () => {
  const g = new Grove();
  fs.symlinkSync(write(join(g.worktree("a"), ".env"), "the only one"), join(g.root, ".env"));
  expect((await g.sweep({ dryRun: true })).worktrees[1].saved).toEqual([".env"]);
  expect((await g.sweep()).worktrees[1].saved).toEqual([".env"]);
});

test("links are removed, and never followed", async () => {
  const g = new Grove();
  const precious = write(join(g.dir, "shared/file"), "precious");
  const scripts = {
    top: "ln -s $T/shared node_modules",
    deep: "mkdir node_modules; ln -s $T/shared node_modules/x",
    saved: "ln -s $T/shared data.db",
  };
  expect(await fatesAfter(g, scripts)).toEqual(each(scripts, "removed"));
  await g.drop({ olderThan: 0 });
  expect(read(precious)).toBe("precious");
});

test("a submodule keeps a worktree only if it holds work", async () => {
  const g = new Grove();
  const lib = g.addSubmodule();
  // The commit that the project records is on a tag alone.
  g.sh("git tag v1; git commit -q --amend -m Rewritten", lib);
  const init = "git submodule -q update --init";
  const scripts = {
    edited: `${init}; echo x >> lib/lib.txt`,
    stashed: `${init}; echo x >> lib/lib.txt; git -C lib stash -q`,
    retired: `${init}; git -C lib commit -q --allow-empty -m x; git submodule -q update; git submodule -q deinit lib`,
    stray: "echo x > lib/stray",
  };
  const fates = await fatesAfter(g, { ...scripts, clean: init, empty: "true" });
  expect(fates).toEqual({ ...each(scripts, "holds-repository"), clean: "removed", empty: "removed" });
});

test("a process or a lease inside preserves", async () => {
  const g = new Grove();
  const inside = join(g.worktree("used"), "node_modules");
  fs.mkdirSync(inside);
  occupy(inside);
  g.worktree("use");
  const lease = await tryLock(leaseLock(await g.project(), g.worktree("leased")));
  expect(await g.fates()).toEqual({ used: "in-use", leased: "in-use", use: "removed" });
  expect((await g.remove("used")).worktrees[0].reason).toBe("in-use");
  lease.release();
});

// Only /proc has the start time in the form that Claude Code writes in its locks.
test.runIf(hasProc())("only the lock of a dead process is stale", async () => {
  const g = new Grove();
  const { pid } = occupy(g.dir);
  const started = read(`/proc/${pid}/stat`).split(" ")[21];
  const reasons = {
    live: `claude session a (pid ${pid} start ${started})`,
    recycled: `claude agent a (pid ${pid} start 1)`,
    dead: `pid ${spawnSync("true").pid}`,
    person: "on my other disk",
    silent: "",
  };
  for (const [name, reason] of Object.entries(reasons)) g.git("worktree", "lock", "--reason", reason, g.worktree(name));
  expect(await g.fates()).toEqual({
    live: "locked",
    person: "locked",
    silent: "locked",
    recycled: "removed",
    dead: "removed",
  });
});

test("a worktree that is moved, on an absent disk or Windows' own keeps its registration", async () => {
  const g = new Grove();
  g.sh("echo x > new; git add new; mv $PWD ../renamed", g.worktree("moved"));
  g.worktree("unplugged", join(g.dir, "disk/unplugged"));
  fs.renameSync(join(g.dir, "disk"), join(g.dir, "away"));
  wipe(g.worktree("windows"));
  write(join(g.root, ".git/worktrees/windows/gitdir"), "C:/src/windows/.git\n");
  expect(await g.fates({ all: true })).toEqual({
    renamed: "uncommitted",
    unplugged: "unreachable",
    windows: "unreachable",
  });
  expect(g.git("worktree", "list")).toContain("renamed");
  expect(statusOf(join(g.worktreesDir, "renamed"))).toBe("A  new");
});

test("a failed teardown preserves", async () => {
  const g = new Grove();
  g.settings('teardown = "test $COPPICE_BRANCH = fine"');
  expect(await fatesAfter(g, { fine: "true", failing: "true" })).toEqual({
    fine: "removed",
    failing: "teardown-failed",
  });
});

test("what changes after the decision is seen before anything is deleted", async () => {
  const g = new Grove();
  const late = `case $COPPICE_BRANCH in
    written) echo late > late.txt;;
    committed) git commit -q --allow-empty -m late;;
    switched) git checkout -q -b other;;
    locked) git worktree lock .;;
    ignored) echo late > late.db;; esac`;
  g.settings(`teardown = '''${late}'''`);
  for (const name of ["written", "committed", "switched", "locked", "ignored"]) g.worktree(name);
  expect(await g.fates()).toEqual({
    written: "uncommitted",
    committed: "changed",
    switched: "changed",
    locked: "locked",
    ignored: "removed",
  });
  expect(statusOf(join(g.worktreesDir, "written"))).toBe("?? late.txt");
  expect((await g.restore()).restored[0].files).toEqual(["late.db"]);
});

test("teardown does not run in a worktree that someone has moved into since the decision", async () => {
  const g = new Grove();
  g.settings(`teardown = "touch ${g.dir}/ran"`);
  const path = g.worktree("a");
  const onEvent = ({ command }) => command?.includes("status") && occupy(path);
  expect(await g.fates({ onEvent })).toEqual({ a: "in-use" });
  expect(there(join(g.dir, "ran"))).toBe(false);
});

test("a branch that moves at the last moment survives", async () => {
  const g = new Grove();
  g.worked("a");
  g.squash("a");
  const late = g.git("commit-tree", "-p", "a", "-m", "Late", "a^{tree}");
  const onEvent = ({ command }) => command?.includes("coppice: pinned") && g.git("update-ref", "refs/heads/a", late);
  expect((await g.sweep({ onEvent })).branches).toMatchObject([{ name: "a", action: "kept" }]);
  expect(
    (await deleteBranches(await g.project(), [{ name: "a", commit: g.git("rev-parse", "a~"), held: [] }])).size,
  ).toBe(1);
  expect(g.git("rev-parse", "a")).toBe(late);
});

test("a branch that another checkout is on or will return to survives", async () => {
  const g = new Grove();
  g.worktree("twice");
  g.git("worktree", "add", "-q", "--force", join(g.dir, "again"), "twice");
  g.sh("git bisect start; git checkout -q --detach", g.worktree("bisected"));
  await g.sweep({ mergedBranches: true });
  expect(g.branches()).toEqual(["bisected", "main", "twice"]);
});

test("a tag named like the base proves nothing", async () => {
  const g = new Grove();
  g.worked("a");
  for (const tag of ["main", "origin/main"]) g.git("tag", tag, "a");
  await g.sweep();
  expect(g.branches()).toContain("a");
});

test("a removal that cannot pin its commits is taken back whole", async () => {
  const g = new Grove();
  const path = g.worked("a");
  write(join(path, ".env"), "mine");
  g.squash("a");
  g.git("update-ref", "refs/coppice", "main");
  expect(await g.fates()).toEqual({ a: "failed" });
  expect([read(join(path, ".env")), gitIn(path, "branch", "--show-current")]).toEqual(["mine", "a"]);
  expect(fs.readdirSync(join(g.state, "pending"))).toEqual([]);
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is saved or refused, never dropped", async () => {
  const g = new Grove();
  const [inside, top] = [g.worktree("inside"), g.worktree("top")];
  g.sh("mkdir scratch; echo x > scratch/$(printf 'caf\\351')", inside);
  g.sh("echo x > $(printf 'caf\\351')", top);
  expect(await g.discard(top)).toMatchObject({ action: "preserved", detail: expect.stringContaining("not UTF-8") });
  expect(await g.fates()).toEqual({ inside: "removed", top: "uncommitted" });
  await g.restore();
  expect(g.sh("cat scratch/*", inside)).toBe("x\n");
});
