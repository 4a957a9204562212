import { join } from "node:path";
import { expect, test } from "vitest";
import { readRefFiles } from "../../src/git/ref-files.js";
import { Sandbox, write } from "../support/sandbox.js";

test.each(["sha1", "sha256"])("the refs read from files are those that git lists (%s)", (format) => {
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
