import { join } from "node:path";
import { expect, test } from "vitest";
import { readRefFiles } from "../../src/git/ref-files.js";
import { branchTip } from "../../src/git/refs.js";
import { Grove } from "../support/library.js";
import { REFTABLE, Sandbox, write } from "../support/sandbox.js";

// It damages the files of single refs, which reftables do not have.
test.skipIf(REFTABLE).each(["sha1", "sha256"])("the refs read from files are those that git lists (%s)", (format) => {
  const box = new Sandbox(`--object-format=${format}`);
  const gitDir = join(box.root, ".git");
  for (const name of ["packed", "moved", "shadowed", "deep/er/né-日本"]) box.git("branch", name);
  box.git("tag", "-am", "A tag", "v1");
  box.git("update-ref", "refs/headstrong/other", "HEAD");
  box.git("pack-refs", "--all");
  box.commit("a.txt", "a");
  box.git("branch", "-f", "moved");
  box.git("branch", "deep/loose");
  write(join(gitDir, "refs/heads/shadowed"), "garbage\n");
  write(join(gitDir, "refs/heads/empty"), "");
  write(join(gitDir, "refs/heads/main.lock"), box.git("rev-parse", "packed"));
  box.git("symbolic-ref", "refs/remotes/origin/dangling", "refs/remotes/origin/nothing");

  const prefixes = ["refs/heads", "refs/remotes/"];
  const listed = box.git("for-each-ref", "--format=%(refname) %(objectname)", ...prefixes).split("\n");
  expect([...readRefFiles(gitDir, prefixes)].map((entry) => entry.join(" "))).toEqual(listed);
  expect(listed).toHaveLength(7);
});

test("a branch's tip is found loose or packed, and that a branch is absent is known without git", async () => {
  const box = new Grove();
  for (const name of ["packed", "deep/er"]) box.git("branch", name);
  box.git("pack-refs", "--all");
  box.git("branch", "loose");
  const [project, head] = [await box.project(), box.git("rev-parse", "HEAD")];
  for (const name of ["packed", "deep/er", "loose"]) expect(await branchTip(project, name)).toBe(head);
  box.events.length = 0;
  for (const name of ["absent", "pack", "deep", "er"]) expect(await branchTip(project, name)).toBeUndefined();
  expect(box.events).toEqual([]);
});
