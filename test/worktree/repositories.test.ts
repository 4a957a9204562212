import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Grove, headOf, statusOf, there } from "../support/library.js";
import { gitIn, installed, read, write } from "../support/sandbox.js";

/** Starts, commits, lands by a push, sweeps and restores, in the repository at `cwd`. */
async function roundTrip(g, cwd, { remote = "origin", base = "main" } = {}) {
  g.options.cwd = cwd;
  const config = () => gitIn(cwd, "config", "--local", "-l").replace(/\nbranch\.a\..*/g, "");
  const before = config();
  const { path, from } = await g.start("a", { fetch: true });
  expect([from, statusOf(path), there(join(path, "lines.txt"))]).toEqual([`${remote}/${base}`, "", true]);
  const tip = g.commit("a.txt", "a", path);
  write(join(path, ".env"), "mine");
  gitIn(path, "push", "-q", remote, `HEAD:${base}`);
  gitIn(cwd, "update-ref", `refs/remotes/${remote}/${base}`, tip);
  expect((await g.sweep()).counts).toMatchObject({ removed: 1, preserved: 0, branchesDeleted: 1 });
  await g.restore();
  expect([headOf(path), read(join(path, ".env")), config(), g.said("warning")]).toEqual([tip, "mine", before, ""]);
}

test.each([
  ["a bare clone", "git clone -q --bare origin.git it"],
  [
    "a bare clone behind a .git file",
    "git clone -q --bare origin.git it/.bare; echo gitdir: .bare > it/.git; git -C it worktree add -q main",
  ],
  ["a worktree of a bare clone", "git clone -q --bare origin.git bare.git; git -C bare.git worktree add -q ../it main"],
  ["a separate git directory", "git clone -q --separate-git-dir meta origin.git it"],
  ["a submodule", "git init -q outer; git -C outer submodule -q add $T/origin.git it; ln -s outer/it it"],
  ["a shallow clone", "git clone -q --depth 1 file://$T/origin.git it"],
  [
    "a partial clone",
    "git -C origin.git config uploadpack.allowFilter true; git clone -q --filter=blob:none file://$T/origin.git it",
  ],
  ["a path with a space, a newline and accents", "git clone -q origin.git 'né 日本\nx'; ln -s né* it"],
  ["worktrees behind a link", "git clone -q origin.git it; mkdir far it/.claude; ln -s $T/far it/.claude/worktrees"],
])("%s", async (_, make) => {
  const g = new Grove();
  g.commit("second.txt", "second");
  g.git("push", "-q");
  g.sh(make, g.dir);
  await roundTrip(g, join(g.dir, "it"));
});

test("SHA-256", async () => {
  const g = new Grove("--object-format=sha256");
  await roundTrip(g, g.root);
  g.sh("git update-index --assume-unchanged lines.txt; echo x > lines.txt", join(g.worktreesDir, "a"));
  expect(await g.fates()).toEqual({ a: "uncommitted" });
});

test("a remote and a default branch with other names, beside a stale main", async () => {
  const g = new Grove();
  g.teammate("trunk", "trunk.txt", "trunk");
  gitIn(g.origin, "symbolic-ref", "HEAD", "refs/heads/trunk");
  g.sh("git remote set-head origin -d; git remote rename origin upstream");
  await roundTrip(g, g.root, { remote: "upstream", base: "trunk" });
});

test("a sparse checkout passes on the patterns of the worktree that start runs in", async () => {
  const g = new Grove();
  for (const file of ["in/x", "out/x"]) g.commit(file, "x");
  const cwd = g.worktree("sparse");
  gitIn(cwd, "sparse-checkout", "set", "in");
  const [narrow, full] = [await g.start("narrow", { cwd }), await g.start("full")];
  expect([narrow, full].map(({ path }) => [there(join(path, "in/x")), there(join(path, "out/x"))])).toEqual([
    [true, false],
    [true, true],
  ]);
  write(join(cwd, "out/x"), "edited outside the cone");
  expect(await g.fates()).toEqual({ narrow: "removed", full: "removed", sparse: "uncommitted" });
});

test("submodules are checked out, and do not keep the worktree", async () => {
  const g = new Grove();
  g.addSubmodule();
  expect(read(join((await g.start("a")).path, "lib/lib.txt"))).toBe("library\n");
  expect(await g.fates()).toEqual({ a: "removed" });
  expect(statusOf(g.root) + read(join(g.root, "lib/lib.txt"))).toBe("library\n");
});

test.runIf(installed("git-lfs"))("LFS files are checked out, and do not keep the worktree", async () => {
  const g = new Grove();
  g.sh("git lfs install --local; git lfs track '*.bin'; echo large > big.bin; git add -A; git commit -qm Large");
  expect(read(join((await g.start("a")).path, "big.bin"))).toBe("large\n");
  expect(await g.fates()).toEqual({ a: "removed" });
});

test("an inherited git environment and a foreign locale change nothing", async () => {
  const g = new Grove();
  gitIn(g.dir, "init", "-q", "other");
  const other = join(g.dir, "other");
  const env = {
    GIT_DIR: `${other}/.git`,
    GIT_WORK_TREE: other,
    GIT_INDEX_FILE: `${other}/index`,
    LC_ALL: "de_DE.UTF-8",
    LANGUAGE: "de",
  };
  const { stdout } = await g.spawn(["start", "né"], { env }).done;
  write(join(stdout.trim(), "draft.txt"), "draft");
  expect((await g.spawn(["sweep", "--min-age", "0"], { env }).done).stdout).toContain("untracked files: draft.txt");
  expect(fs.readdirSync(other)).toEqual([".git"]);
});

test("a fetch that hangs is given up", async () => {
  const g = new Grove();
  g.git("config", "remote.origin.uploadpack", "sleep 600 #");
  expect((await g.start("a", { fetch: true })).action).toBe("created");
  expect(g.said("warning")).toContain("silent for 10 s");
});
