import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doctor, restore, start, sweep } from "../../src/index.js";
import { gitIn, REFTABLE, read, Sandbox, script, write } from "../support/sandbox.js";

const codes = ({ problems }) => problems.map(({ code, state }) => `${code}:${state}`).sort();

function staged(box, branch) {
  const path = box.worked(branch);
  write(join(path, "staged.txt"), "staged\n");
  gitIn(path, "add", "staged.txt");
  return path;
}

test("a sound repository is healthy, and the report shows what coppice holds", async () => {
  const box = new Sandbox();
  write(join(box.worktree("a"), ".env"), "12345");
  await sweep({ cwd: box.root, minAge: 0 });
  await start({ cwd: box.root, branch: "b" });
  const { code, stdout } = await box.coppice("doctor");
  expect(code).toBe(0);
  expect(stdout).toContain("Saved store: 5 B of 2.0 GiB in 1 entry");
  expect(stdout).toContain("All is well.");
});

test("it explains without changing anything, then repairs without losing anything", async () => {
  const box = new Sandbox();
  fs.renameSync(staged(box, "moved"), join(box.worktreesDir, "renamed"));
  fs.rmSync(join(staged(box, "unlinked"), ".git"));
  fs.rmSync(box.worked("gone"), { recursive: true });
  box.git("worktree", "lock", "--reason", `claude session x (pid ${process.pid} start 1)`, box.worktree("stale"));
  write(join(box.worktree("corrupt"), "lines.txt"), "edited\n");
  write(join(box.root, ".git/worktrees/corrupt/index"), "garbage");
  const tip = box.git("rev-parse", "moved");
  box.git("branch", "torn", tip);
  if (REFTABLE) box.breakBranch("torn");
  else write(join(box.root, ".git/refs/heads/torn"), "garbage\n");
  write(join(box.root, ".git/coppice/journal.jsonl"), '{"id":"cut');
  fs.utimesSync(write(join(box.root, ".git/config.lock"), ""), 1, 1);

  const expected = [
    "broken-ref",
    "corrupt-index",
    "git-lock",
    "gone",
    "moved",
    "stale-lock",
    "torn-journal",
    "unlinked",
  ];
  const before = box.git("worktree", "list", "--porcelain");
  expect(codes(await doctor({ cwd: box.root }))).toEqual(expected.map((code) => `${code}:fixable`));
  expect(box.git("worktree", "list", "--porcelain")).toBe(before);

  expect(codes(await doctor({ cwd: box.root, fix: true }))).toEqual(expected.map((code) => `${code}:fixed`));
  expect(codes(await doctor({ cwd: box.root }))).toEqual([]);
  for (const name of ["renamed", "unlinked"]) {
    expect(gitIn(join(box.worktreesDir, name), "status", "--porcelain")).toBe("A  staged.txt");
  }
  expect(read(join(box.worktreesDir, "corrupt/lines.txt"))).toBe("edited\n");
  expect(box.git("rev-parse", "torn")).toBe(tip);
  expect(box.branches()).toContain("gone");
});

test.each(["inside it", "by its path"])(
  "a worktree that was moved out of sight and swept is reattached from %s",
  async (how) => {
    const box = new Sandbox();
    const far = join(box.dir, "far/away/a");
    fs.mkdirSync(join(box.dir, "far/away"), { recursive: true });
    fs.renameSync(staged(box, "a"), far);
    await sweep({ cwd: box.root, minAge: 0 });
    expect(box.worktreeCount()).toBe(1);
    box.git("gc", "-q", "--prune=now");

    const result = await doctor({
      fix: true,
      ...(how === "inside it" ? { cwd: far } : { cwd: box.root, paths: [far] }),
    });
    expect(codes(result)).toEqual(["orphan:fixed"]);
    expect(gitIn(far, "status", "--porcelain", "--branch")).toBe("## a\nA  staged.txt");
    expect(gitIn(far, "show", ":staged.txt")).toBe("staged");
  },
);

test("a reattached worktree does not take a branch that has another by now", async () => {
  const box = new Sandbox();
  const far = join(box.dir, "far/a");
  fs.mkdirSync(join(box.dir, "far"));
  fs.renameSync(staged(box, "a"), far);
  const { path } = await start({ cwd: box.root, branch: "a" });
  box.commit("newer.txt", "newer\n", path);
  await doctor({ cwd: box.root, fix: true, paths: [far] });
  expect(gitIn(far, "status", "--porcelain", "--branch")).toBe("## HEAD (no branch)\nA  staged.txt");
  expect(gitIn(path, "status", "--porcelain", "--branch")).toBe("## a");
});

test("it completes a half-made worktree", async () => {
  const box = new Sandbox();
  const path = join(box.worktreesDir, "a");
  box.git("worktree", "add", "-q", "--no-checkout", "--lock", "--reason", "initializing", "-b", "a", path);
  expect(codes(await doctor({ cwd: box.root, fix: true }))).toEqual(["half-made:fixed"]);
  expect(gitIn(path, "status", "--porcelain")).toBe("");
});

test("what it cannot safely repair is left to the user", async () => {
  const box = new Sandbox();
  box.worktree("away", join(box.dir, "disk/away"));
  fs.renameSync(join(box.dir, "disk"), join(box.dir, "unmounted"));
  write(join(box.worktreesDir, "stray/notes.txt"), "notes");
  const recent = (Date.now() - 60_000) / 1000;
  fs.utimesSync(write(join(box.root, ".git/index.lock"), ""), recent, recent);
  box.git("config", "filter.vault.smudge", "no-such-vault-program %f");
  box.git("config", "filter.vault.required", "true");

  const result = await doctor({ cwd: box.root, fix: true });
  expect(codes(result)).toEqual(["git-lock:manual", "missing-program:manual", "stray:manual", "unreachable:manual"]);
  expect(result.healthy).toBe(false);
  expect(box.worktreeCount()).toBe(2);
  expect(read(join(box.worktreesDir, "stray/notes.txt"))).toBe("notes");
});

test("a path that is no worktree of this repository gets a warning", async () => {
  const box = new Sandbox();
  const foreign = new Sandbox().worktree("theirs");
  const { code, stderr } = await box.coppice("doctor", "nowhere", foreign, box.worktree("ours"));
  expect(code).toBe(0);
  expect(stderr.match(/The path .*/g)).toEqual([
    "The path nowhere has no effect: it is in no linked worktree.",
    `The path ${foreign} has no effect: it is a worktree of another repository.`,
  ]);
});

test("a corrupt index is rebuilt although the saved store is full, and a bare restore passes over it", async () => {
  const box = new Sandbox();
  box.configure('saved_limit = "5B"');
  write(join(box.worktree("a"), ".env"), "12345");
  await sweep({ cwd: box.root, minAge: 0 });
  box.worktree("corrupt");
  write(join(box.root, ".git/worktrees/corrupt/index"), "garbage");
  expect(codes(await doctor({ cwd: box.root, fix: true }))).toEqual(["corrupt-index:fixed"]);
  expect((await restore({ cwd: box.root })).restored).toMatchObject([{ branch: "a", files: [".env"] }]);
});

test("a branch that a reattach makes again remembers its base", async () => {
  const box = new Sandbox();
  box.git("branch", "next");
  const { path } = await start({ cwd: box.root, branch: "a", base: "next" });
  const far = join(box.dir, "far/a");
  fs.mkdirSync(join(box.dir, "far"));
  fs.renameSync(path, far);
  await sweep({ cwd: box.root, minAge: 0 });
  expect(box.branches()).not.toContain("a");
  await doctor({ cwd: box.root, fix: true, paths: [far] });
  expect((await start({ cwd: box.root, branch: "a" })).base).toBe("next");
});

test("a filter is no problem if it is optional, or a script of the checkout", async () => {
  const box = new Sandbox();
  box.git("config", "filter.optional.smudge", "no-such-vault-program %f");
  box.git("config", "filter.optional.required", "false");
  script(join(box.root, "tools/smudge"), "cat");
  box.git("config", "filter.own.smudge", "tools/smudge %f");
  box.git("config", "filter.own.required", "true");
  expect(codes(await doctor({ cwd: box.root }))).toEqual([]);
});
