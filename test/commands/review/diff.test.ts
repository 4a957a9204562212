import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff, markSeen } from "../../../src/index.js";
import { updateRecord } from "../../../src/repo/worktree-record.js";
import { gitIn, read, Sandbox, write } from "../../support/sandbox.js";

function worked() {
  const box = new Sandbox();
  const path = box.worked("a");
  const look = (options = {}) => diff({ cwd: box.root, worktree: "a", ...options });
  const see = (snapshot) => markSeen({ cwd: box.root, worktree: "a", snapshot });
  return { box, path, look, see, gitDir: join(box.root, ".git/worktrees/a") };
}

const changes = ({ files }) =>
  files.flatMap(({ path, hunks }) =>
    hunks
      .flatMap(({ lines }) => lines)
      .filter(({ kind }) => kind !== "context")
      .map(({ kind, text }) => `${path} ${kind === "added" ? "+" : "-"}${text}`),
  );

test("shows commits, edits and untracked files with line numbers, and changes nothing of git's", async () => {
  const { box, path, look, gitDir } = worked();
  box.commit("later.txt", "the base's own\n");
  write(join(path, "lines.txt"), read(join(path, "lines.txt")).replace("10\n", "ten\n"));
  write(join(path, "new/deep/file.txt"), "fresh\r\nlast");
  write(join(path, ".env"), "ignored\n");
  write(join(path, "local.json"), "included\n");
  updateRecord(gitDir, { included: ["local.json"] });
  write(join(gitDir, "index.lock"), "");
  const state = () => [fs.readFileSync(join(gitDir, "index")), box.git("count-objects"), box.git("for-each-ref")];
  const before = state();

  const result = await look();

  expect(result).toMatchObject({ base: "main", since: "base", added: 4, deleted: 1 });
  expect(result.files.map((file) => [file.path, file.status, file.uncommitted])).toEqual([
    ["a.txt", "added", false],
    ["lines.txt", "modified", true],
    ["new/deep/file.txt", "added", true],
  ]);
  expect(result.files[1].hunks[0].lines.slice(2, 5)).toEqual([
    { kind: "context", text: "9", oldLine: 9, newLine: 9 },
    { kind: "deleted", text: "10", oldLine: 10, newLine: null },
    { kind: "added", text: "ten", oldLine: null, newLine: 10 },
  ]);
  expect(result.files[2].hunks[0].lines).toMatchObject([
    { text: "fresh", ending: "crlf" },
    { text: "last", ending: "none" },
  ]);
  expect(state()).toEqual(before);
  expect((await look()).snapshot).toBe(result.snapshot);
});

test("names every kind of file, and gives each its own hunks", async () => {
  const { box, path, look } = worked();
  const odd = 'q "\\\t\n é.txt';
  fs.renameSync(join(path, "lines.txt"), join(path, "moved.txt"));
  fs.rmSync(join(path, ".gitignore"));
  fs.symlinkSync("moved.txt", join(path, ".gitignore"));
  write(join(path, "binary"), "a\0b");
  write(join(path, "empty"), "");
  write(join(path, "large"), "line\n".repeat(300_000));
  write(join(path, "huge"), "");
  fs.truncateSync(join(path, "huge"), 17 * 2 ** 20);
  write(join(path, odd), "diff --git a/x b/x\n");
  for (const name of ["nested", "sub"]) gitIn(path, "clone", "-q", box.origin, name);
  gitIn(path, "-c", "advice.addEmbeddedRepo=false", "add", "sub");

  const files = Object.fromEntries((await look()).files.map((file) => [file.path, file]));

  expect(files).toMatchObject({
    ".gitignore": { kind: "link", hunks: [{}, { lines: [{ text: "moved.txt" }] }] },
    "moved.txt": { status: "renamed", oldPath: "lines.txt", hunks: [] },
    binary: { omitted: "binary" },
    empty: { status: "added", omitted: null, hunks: [] },
    large: { omitted: "too-large", hunks: [] },
    huge: { omitted: "too-large" },
    nested: { omitted: "repository" },
    [odd]: { hunks: [{ lines: [{ text: "diff --git a/x b/x" }] }] },
    sub: { kind: "submodule", hunks: [{ lines: [{ text: `Subproject commit ${box.git("rev-parse", "main")}` }] }] },
  });
});

test("a file that git was told to forget is deleted, and its ignored content stays out", async () => {
  const { box, path, look } = worked();
  write(join(path, ".env"), "secret\n");
  gitIn(path, "add", "-f", ".env");
  gitIn(path, "commit", "-qm", "Add it by mistake");
  gitIn(path, "rm", "-q", "--cached", ".env");
  box.commit("later.txt", "later\n");
  expect(changes(await look())).toEqual(["a.txt +work on a"]);
});

test("leaves out the base's work while a merge of it is paused, after it, and on a detached HEAD", async () => {
  const { box, path, look } = worked();
  box.commit("later.txt", "the base's own\n");
  box.commit("a.txt", "clash\n");
  spawnSync("git", ["merge", "main"], { cwd: path });
  const paused = await look();
  expect([paused.paused, paused.files.map((file) => file.path)]).toEqual(["merge", ["a.txt"]]);

  box.commit("a.txt", "resolved\n", path);
  gitIn(path, "checkout", "-q", "--detach");
  expect(changes(await look())).toEqual(["a.txt -clash", "a.txt +resolved"]);
});

test("what changed after a snapshot was shown stays unseen, through a rebase and a gc", async () => {
  const { box, path, look, see } = worked();
  write(join(path, "new.txt"), "one\n");
  const first = await look({ sinceSeen: true });
  expect(first.since).toBe("base");
  write(join(path, "new.txt"), "one\ntwo\n");
  await see(first.snapshot);
  expect(changes(await look({ sinceSeen: true }))).toEqual(["new.txt +two"]);

  box.commit("later.txt", "the base's own\n");
  gitIn(path, "rebase", "-q", "main");
  box.commit("a.txt", "reworked\n", path);
  gitIn(path, "reset", "-q", "--soft", "main");
  fs.rmSync(join(box.root, ".git/worktrees/a/ORIG_HEAD"), { force: true });
  box.git("reflog", "expire", "--expire=now", "--all");
  box.git("gc", "-q", "--prune=now");
  const later = await look({ sinceSeen: true });
  expect(changes(later)).toEqual(["a.txt -work on a", "a.txt +reworked", "new.txt +two"]);

  await see(later.snapshot);
  expect(await look({ sinceSeen: true })).toMatchObject({ since: "seen", files: [] });
});

test("shows everything, and says why, when what was seen is lost", async () => {
  const { path, look, see, gitDir } = worked();
  write(join(path, "new.txt"), "one\n");
  await see((await look()).snapshot);
  const directory = join(gitDir, "coppice-review");
  for (const name of fs.readdirSync(directory)) if (name.endsWith(".pack")) write(join(directory, name), "");
  write(join(path, "new.txt"), "two\n");

  expect(await look({ sinceSeen: true })).toMatchObject({ since: "base", seenUnknown: expect.any(String), added: 2 });
  await expect(see("--all")).rejects.toThrow("is not a snapshot");
  await expect(see("0".repeat(40))).rejects.toThrow("too old");
});
