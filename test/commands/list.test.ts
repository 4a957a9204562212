import { spawn } from "node:child_process";
import { readdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { gitIn, REFTABLE, read, Sandbox, write } from "../support/sandbox.js";

async function listed(box, ...flags) {
  const { worktrees } = (await box.coppice("list", "--json", ...flags)).json();
  return Object.fromEntries(worktrees.map((worktree) => [worktree.name, worktree]));
}

/** Each worktree that has conflicts, with whom. */
async function radar(box) {
  const all = Object.values(await listed(box));
  expect(all.flatMap(({ conflictsUnknown }) => conflictsUnknown ?? [])).toEqual([]);
  return Object.fromEntries(
    all.flatMap(({ name, conflictsWith }) => (conflictsWith[0] ? [[name, conflictsWith]] : [])),
  );
}

function editLine(checkout, number, text) {
  const file = join(checkout, "lines.txt");
  write(file, read(file).replace(new RegExp(`^${number}(?=\r?$)`, "m"), text));
  return checkout;
}

const commitAll = (checkout) => gitIn(checkout, "commit", "-qam", "Edit");

test("tells each worktree's state, owner, users and fate", async () => {
  const box = new Sandbox();
  box.worked("landed");
  write(join(box.worked("busy"), "draft.txt"), "draft");
  box.worktree("worktree-x");
  box.worktree("outside", join(box.dir, ".cursor/worktrees/repo/x"));
  rmSync(box.worktree("gone"), { recursive: true });
  box.squash("landed");
  await box.coppice("start", "own");
  const sleeper = spawn("sleep", ["60"], { cwd: join(box.worktreesDir, "busy") });
  onTestFinished(() => void sleeper.kill());
  expect(await listed(box, "--size")).toMatchObject({
    main: { main: true, current: true, users: [], ahead: 0, behind: 0 },
    landed: { landed: true, sweep: { action: "remove", deletesBranch: true } },
    busy: { ahead: 1, behind: 1, untracked: 1, landed: false, users: [{ name: "sleep" }], diff: { added: 1 } },
    "worktree-x": { owner: "claude", landed: false, sweep: { reason: "recent" } },
    outside: { owner: "cursor", sweep: { action: "skip" } },
    gone: { changed: null, sweep: { action: "prune" } },
    own: { owner: "coppice", bytes: expect.any(Number) },
  });
});

test("a renamed file counts only the lines that changed, before its commit and after", async () => {
  const box = new Sandbox();
  const [first, second] = [box.worktree("first"), box.worktree("second")];
  gitIn(editLine(first, 3, "three"), "mv", "lines.txt", "1\t2\tmoved.txt");
  expect((await listed(box)).first.uncommitted).toMatchObject({ added: 1, deleted: 1 });
  commitAll(first);
  commitAll(editLine(editLine(second, 3, "drei"), 4, "vier"));
  expect(await listed(box)).toMatchObject({
    first: { diff: { files: 2, added: 1, deleted: 1 }, conflictsWith: ["second"] },
    second: { diff: { files: 1, added: 2, deleted: 2 } },
  });
});

test("ahead and behind agree with git, through merges and unrelated histories", async () => {
  const box = new Sandbox();
  for (const name of ["a", "b", "c"]) {
    box.worked(name);
    box.commit(`main-${name}.txt`, "text");
  }
  gitIn(join(box.worktreesDir, "a"), "merge", "-q", "--no-edit", "main~1", "b");
  box.git("merge", "-q", "--no-edit", "b");
  box.git(
    "worktree",
    "add",
    "-q",
    "-b",
    "lone",
    join(box.dir, "lone"),
    box.git("commit-tree", "-m", "Root", "HEAD^{tree}"),
  );
  const all = await listed(box);
  for (const name of ["a", "b", "c", "lone"])
    expect(`${all[name].ahead}\t${all[name].behind}`).toBe(
      box.git("rev-list", "--left-right", "--count", `${name}...main`),
    );
});

test("a damaged worktree hides no other", async () => {
  const box = new Sandbox();
  for (const name of ["sound", "index", "ref"]) box.worked(name);
  write(join(box.root, ".git/worktrees/index/index"), "garbage");
  box.breakBranch("ref");
  expect(await listed(box)).toMatchObject({ sound: { ahead: 1 }, index: { changed: null }, ref: { ahead: null } });
});

test("escape codes in a subject or a file's name never reach the terminal", async () => {
  const box = new Sandbox();
  for (const name of ["a", "b\u009b2J"]) {
    write(join(box.worktree(name), "x\u001b[2J\n"), name);
    gitIn(join(box.worktreesDir, name), "commit", "-q", "--allow-empty", "-m", "\u001b]0;title\u0007");
  }
  const { stdout } = await box.coppice("list");
  expect(stdout).toContain("conflict in x[2J");
  for (const output of [stdout, (await box.coppice("finish", "a")).all]) expect(output).not.toMatch(/[^\P{Cc}\n]/u);
});

test("list and start warn in one line when much can be swept", async () => {
  const box = new Sandbox();
  for (let n = 0; n < 10; n++) {
    const files = ["HEAD", "index", REFTABLE ? "reftable/tables.list" : "logs/HEAD"].map((file) =>
      join(box.root, `.git/worktrees/w${n}`, file),
    );
    for (const path of [box.worktree(`w${n}`), ...files]) utimesSync(path, 1e9, 1e9);
  }
  for (const args of [["list"], ["start", "new"]])
    expect((await box.coppice(...args)).stderr.match(/^warning: .*coppice sweep/gm)).toHaveLength(1);
});

describe("the radar", () => {
  test("sees committed, uncommitted and untracked work, and writes nothing but its cache", async () => {
    const box = new Sandbox();
    commitAll(editLine(box.worktree("committed"), 1, "one"));
    editLine(box.worktree("uncommitted"), 1, "uno");
    editLine(box.worktree("apart"), 20, "twenty");
    for (const name of ["new1", "new2"]) write(join(box.worktree(name), 'deep/er/"naïve".txt'), name);
    for (const name of ["ignored1", "ignored2"]) write(join(box.worktree(name), ".env"), name);
    const gitFiles = () =>
      readdirSync(join(box.root, ".git"), { recursive: true })
        .filter((file) => !/^coppice(\/cache.*)?$/.test(file))
        .map((file) => (/index$/.test(file) ? statSync(join(box.root, ".git", file)).mtimeMs : file));
    const before = gitFiles();
    expect(await radar(box)).toEqual({
      committed: ["uncommitted"],
      uncommitted: ["committed"],
      new1: ["new2"],
      new2: ["new1"],
    });
    expect((await listed(box)).new1.conflicts).toMatchObject([{ files: ['deep/er/"naïve".txt'] }]);
    expect(gitFiles()).toEqual(before);
  });

  test("blames the base, not a later worktree that merely carries its commits", async () => {
    const box = new Sandbox();
    editLine(box.worktree("old"), 1, "one");
    commitAll(editLine(box.root, 1, "uno"));
    for (const path of [box.worktree("new"), join(box.worktreesDir, "old")]) write(join(path, "same.txt"), "same");
    expect(await radar(box)).toEqual({ old: ["main"] });
  });

  test("follows renames, and sees deletions, links and a file in a directory's place", async () => {
    const box = new Sandbox();
    editLine(box.worktree("edit"), 1, "one");
    const moved = box.worktree("moved");
    renameSync(join(moved, "lines.txt"), join(moved, "moved.txt"));
    write(join(box.worktree("file"), "thing"), "text");
    write(join(box.worktree("folder"), "thing/inner"), "text");
    for (const name of ["link1", "link2"]) symlinkSync(name, join(box.worktree(name), "link"));
    const pairs = { file: ["folder"], folder: ["file"], link1: ["link2"], link2: ["link1"] };
    expect(await radar(box)).toEqual(pairs);
    rmSync(join(moved, "moved.txt"));
    expect(await radar(box)).toEqual({ ...pairs, edit: ["moved"], moved: ["edit"] });
  });

  test("raises no false alarm over line endings, union merges or landed work", async () => {
    const box = new Sandbox();
    box.commit("NEWS", "first\n");
    box.commit(".gitattributes", "lines.txt text eol=crlf\nNEWS merge=union\n");
    commitAll(editLine(box.worktree("landed"), 10, "ten"));
    box.squash("landed");
    for (const [name, line] of [
      ["a", 1],
      ["b", 20],
    ])
      write(join(editLine(box.worktree(name), line, name), "NEWS"), `first\n${name}\n`);
    box.commit("lines.txt", read(join(box.root, "lines.txt")).replace("ten", "TEN"));
    expect(await radar(box)).toEqual({});
  });
});
