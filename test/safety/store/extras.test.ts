import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SMALL } from "../../../src/safety/facts/ignored.js";
import { Grove, there } from "../../support/library.js";
import { read, write } from "../../support/sandbox.js";

const BUILDS = '{"scripts":{"build":"vite build"}}';

function project(manifest = "package.json", content = BUILDS): Grove {
  const g = new Grove();
  g.commit(".gitignore", "dist/\nbuild/\ncoverage/\ntarget/\n*.db\n.env\n");
  g.commit(manifest, content);
  return g;
}

const writeBig = (path: string): void => truncateSync(write(path, ""), SMALL + 1);

test("small build output is saved and restored, whether or not anything builds it", async () => {
  const g = project();
  const path = g.worktree("a");
  const files = ["build/config.js", "coverage/notes.md", "dist/index.js"];
  for (const file of files) write(join(path, file), file);
  const names = ["build", "coverage", "dist"];
  expect((await g.sweep({ dryRun: true })).worktrees[1].saved.sort()).toEqual(names);
  expect((await g.sweep()).worktrees[1].saved.sort()).toEqual(names);
  expect((await g.log()).entries[0].files.sort()).toEqual(names);
  expect((await g.restore()).restored[0].files.sort()).toEqual(names);
  expect(files.map((file) => read(join(path, file)))).toEqual(files);
  expect((await g.log()).store.bytes).toBe(0);
});

test.each([
  ["package.json", BUILDS, "dist/big.js", true],
  ["package.json", "{}", "dist/big.js", false],
  ["package.json", "{ not JSON", "dist/big.js", false],
  ["package.json", BUILDS, "build/big.psd", false],
  ["package.json", '\ufeff{"scripts":{"x":"babel src -d build"}}', "build/big.js", true],
  ["package.json", BUILDS, "coverage/lcov.info", true],
  ["package.json", BUILDS, "coverage/map.tiff", false],
  ["pyproject.toml", "", "dist/big-1.0.tar.gz", true],
  ["pyproject.toml", "", "build/samples.csv", false],
  ["CMakeLists.txt", "", "build/debug/CMakeCache.txt", true],
  ["CMakeLists.txt", "", "build/firmware.bin", false],
  ["Cargo.toml", "", "target/debug/big", true],
  ["README.md", "", "target/debug/big", false],
])("big output goes unsaved only where it is built: %s %s %s", async (manifest, content, file, built) => {
  const g = project(manifest, content);
  writeBig(join(g.worktree("a"), file));
  expect((await g.sweep()).worktrees[1]).toMatchObject({ action: "removed", saved: built ? [] : [file.split("/")[0]] });
});

test("a repository in build output is work, unless a tool fetched it", async () => {
  const g = project();
  g.commit("CMakeLists.txt", "");
  for (const [name, script] of Object.entries({
    small: "git init -q dist/site",
    unbuilt: "git init -q coverage/deep/site",
    big: "git init -q dist/deep/site",
    fetched: "git init -q build/_deps/fmt-src; touch build/CMakeCache.txt",
  }))
    g.sh(script, g.worktree(name));
  for (const file of ["a.js", "z.js"]) writeBig(join(g.worktreesDir, "big/dist", file));
  const held = "holds-repository";
  expect(await g.fates({ trim: true })).toEqual({ small: held, unbuilt: held, big: held, fetched: "removed" });
  expect(["small/dist/site", "big/dist/deep/site"].map((path) => there(join(g.worktreesDir, path)))).toEqual([
    true,
    true,
  ]);
});

test("saved output is evicted first, and takes no other file with it", async () => {
  const g = project();
  g.settings('saved_limit = "1500B"');
  const a = g.worktree("a");
  write(join(a, "dist/index.js"), "x".repeat(1000));
  write(join(a, "notes.db"), "notes");
  await g.sweep();
  write(join(g.worktree("b"), "data.db"), "b".repeat(1000));
  expect(await g.fates({ dryRun: true })).toEqual({ b: "removed" });
  expect(await g.fates()).toEqual({ b: "removed" });
  expect((await g.log()).store.bytes).toBe(1005);
  expect((await g.restore("a")).restored).toMatchObject([{ files: ["notes.db"], left: [] }]);
  expect(g.said("warning")).toContain("build output saved with");
});

test("output that is a repository is not evicted early", async () => {
  const g = project();
  g.settings('saved_limit = "100KB"');
  const a = g.worktree("a");
  g.sh("git init -q --template= dist", a);
  write(join(a, "dist/page.html"), "x".repeat(60_000));
  await g.discard(a);
  write(join(g.worktree("b"), "data.db"), "b".repeat(60_000));
  expect(await g.fates()).toEqual({ b: "no-room" });
});

test("in a full store, small output is given up only if the project builds it", async () => {
  const g = project();
  g.settings('saved_limit = "10B"');
  write(join(g.worktree("built"), "dist/index.js"), "more than ten bytes");
  const byHand = write(join(g.worktree("by-hand"), "build/config.js"), "more than ten bytes");
  expect(await g.fates()).toEqual({ built: "removed", "by-hand": "no-room" });
  expect(there(byHand)).toBe(true);
});

test("a trim saves the small output that it takes, and leaves what nothing builds", async () => {
  const g = project();
  const path = g.worktree("a");
  for (const file of ["draft.txt", "dist/index.js", "build/config.js"]) write(join(path, file), file);
  expect((await g.sweep({ trim: true })).worktrees[1].trimmed).toEqual(["dist"]);
  expect([there(join(path, "dist")), there(join(path, "build"))]).toEqual([false, true]);
  await g.restore();
  expect(read(join(path, "dist/index.js"))).toBe("dist/index.js");
});

test("output and copies in an untracked directory go with it, and come back", async () => {
  const g = project();
  write(join(g.root, "new/.env"), "new/.env");
  const path = g.worktree("a");
  const files = ["new/package.json", "new/dist/index.js", "new/.env"];
  for (const file of files) write(join(path, file), file);
  expect((await g.discard(path)).saved).toEqual(["new"]);
  await g.restore();
  expect(files.map((file) => read(join(path, file)))).toEqual(files);
});

test("newer output is not overwritten by the saved one", async () => {
  const g = project();
  const built = write(join(g.worked("a"), "dist/index.js"), "old");
  await g.sweep();
  await g.start("a", { setup: false });
  write(built, "new");
  const { left } = (await g.restore("a")).restored[0];
  expect([read(built), left.map(read)]).toEqual(["new", ["old"]]);
});

test("a discard of unbuilt output is refused if that does not fit beside the other files", async () => {
  const g = project();
  g.settings('saved_limit = "15B"');
  const path = g.worktree("a");
  for (const file of ["draft.txt", "build/config.js"]) write(join(path, file), "ten bytes.");
  expect((await g.discard(path)).reason).toBe("no-room");
});
