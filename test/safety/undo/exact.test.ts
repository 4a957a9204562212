// A restore gives back the files that the worktree had, in the place where the repository is now.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restore } from "../../../src/index.js";
import { Grove, statusOf, there, wipe } from "../../support/library.js";
import { read, write } from "../../support/sandbox.js";

/** Removes a worktree that has one file of the main checkout's ignored `.claude`, which also holds the worktrees. */
async function removedWithCopy(g: Grove): Promise<string> {
  g.commit(".gitignore", ".claude/\n");
  g.commit(".worktreeinclude", ".claude/settings.json\n");
  write(join(g.root, ".claude/settings.json"), "then");
  write(join(g.root, ".claude/private.md"), "never included");
  await g.start("other");
  const { path } = await g.start("a");
  await g.remove("a");
  return path;
}

/** Leaves the journal and the store as a release did that recorded no root and saved no extras. */
function asEarlierRelease(g: Grove, change: object = {}): void {
  const file = join(g.state, "journal.jsonl");
  const entries = read(file)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const lines = entries.map(({ root: _root, extras: _extras, extraBytes: _bytes, ...entry }) =>
    JSON.stringify(entry.kind === "remove" ? { ...entry, ...change } : entry),
  );
  write(file, `${lines.join("\n")}\n`);
  for (const { id } of entries) wipe(join(g.state, "saved", id, "extras"));
}

test("a copy comes back as the worktree had it, whatever the main checkout has by then", async () => {
  const g = new Grove();
  const path = await removedWithCopy(g);
  write(join(g.root, ".claude/settings.json"), "now");
  write(join(g.root, ".env"), "new, and included by default");
  await g.restore();
  expect([fs.readdirSync(join(path, ".claude")), there(join(path, ".env"))]).toEqual([["settings.json"], false]);
  expect([read(join(path, ".claude/settings.json")), statusOf(path)]).toEqual(["then", ""]);
});

test("a copy that was not saved is made again by itself, with a warning if it has changed", async () => {
  const g = new Grove();
  g.settings('saved_limit = "1B"');
  const path = await removedWithCopy(g);
  write(join(g.root, ".claude/settings.json"), "now");
  await g.restore();
  expect([fs.readdirSync(join(path, ".claude")), read(join(path, ".claude/settings.json"))]).toEqual([
    ["settings.json"],
    "now",
  ]);
  expect(g.said("warning")).toContain("has changed since the removal");
});

test.each([
  [true, ["settings.json"]],
  [false, ["private.md", "settings.json"]],
])(
  "an earlier release's entry for a directory brings back no checkout and no newer file (includes: %s)",
  async (includes, names) => {
    const g = new Grove();
    const path = await removedWithCopy(g);
    asEarlierRelease(g, { copies: [".claude"] });
    if (!includes) wipe(join(g.root, ".worktreeinclude"));
    write(join(g.root, ".claude/newer.md"), "newer");
    await g.restore();
    expect(fs.readdirSync(join(path, ".claude")).sort()).toEqual(names);
  },
);

test.each([
  ["this release", "remove"],
  ["this release", "reset"],
  ["an earlier release", "remove"],
  ["an earlier release", "reset"],
])("restore follows a repository that has moved: a change by %s, %s", async (release, change) => {
  const g = new Grove();
  write(join((await g.start("a")).path, "draft.txt"), "draft");
  await (change === "reset" ? g.start("a", { reset: true }) : g.discard(join(g.worktreesDir, "a")));
  if (release !== "this release") asEarlierRelease(g);
  const moved = join(g.dir, "moved");
  fs.renameSync(g.root, moved);
  const path = join(moved, ".claude/worktrees/a");
  expect((await restore({ cwd: moved, target: ".claude/worktrees/a" })).restored).toMatchObject([{ path, left: [] }]);
  expect([read(join(path, "draft.txt")), there(g.root)]).toEqual(["draft", false]);
});

test("a copy of a repository restores into itself, and a worktree outside it stays outside", async () => {
  const g = new Grove();
  const outside = g.worktree("outside", join(g.dir, "outside"));
  g.worktree("inside", join(g.root, "scratch/inside"));
  await g.sweep({ all: true });
  const copy = join(g.dir, "deeper/copy");
  fs.cpSync(g.root, copy, { recursive: true });
  const { restored } = await restore({ cwd: copy });
  expect(restored.map(({ path }) => path).sort()).toEqual([join(copy, "scratch/inside"), outside]);
});

test("a directory of worktrees beside the repository moves with it", async () => {
  const g = new Grove();
  g.configure('dir = "../trees"');
  await g.start("a");
  await g.remove("a");
  const moved = join(g.dir, "deeper/repo");
  fs.mkdirSync(join(g.dir, "deeper"));
  fs.renameSync(g.root, moved);
  expect((await restore({ cwd: moved })).restored).toMatchObject([{ path: join(g.dir, "deeper/trees/a") }]);
});

test.each(["saved", "copied again"])("a copy of a repository is one again when it is %s", async (how) => {
  const g = new Grove();
  if (how === "copied again") g.settings('saved_limit = "1B"');
  const path = g.worktree("a");
  g.sh("git init -q scratch; cd scratch; git commit -q --allow-empty -m Data; git gc -q");
  g.sh("cp -a scratch .claude/worktrees/a");
  expect((await g.sweep()).worktrees[1]).toMatchObject({ action: "removed" });
  await g.restore("a");
  expect(g.sh("git -C scratch log --format=%s", path).trim()).toBe("Data");
});
