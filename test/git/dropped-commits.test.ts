import { expect, test } from "vitest";
import { newestDroppedCommit } from "../../src/git/dropped-commits.js";
import { openRepository } from "../../src/git/repository.js";
import { gitIn, Sandbox } from "../support/sandbox.js";

const droppedIn = async (path) => newestDroppedCommit(await openRepository(path, {}), "origin", "main");

/** The local main has two commits, which came in one pull. `rewind` takes both off the remote. */
function pulled() {
  const box = new Sandbox();
  const before = box.git("rev-parse", "main");
  const commits = ["secret.txt", "later.txt"].map((name) => box.teammate("main", name, "text\n"));
  box.git("pull", "-q");
  const rewind = () => {
    gitIn(box.origin, "update-ref", "refs/heads/main", before);
    box.git("fetch", "-q", "--all");
  };
  return { box, commits, rewind };
}

test("the newest dropped commit that is still here is found, even if the remote was never seen at it", async () => {
  const { box, commits, rewind } = pulled();
  expect(await droppedIn(box.root)).toBeUndefined();
  rewind();
  expect(await droppedIn(box.root)).toBe(commits[1]);
  box.git("reset", "-q", "--hard", "HEAD~1");
  expect(await droppedIn(box.root)).toBe(commits[0]);
});

test("a drop is seen when the first commit was rewritten too", async () => {
  const { box, commits } = pulled();
  const root = box.git("commit-tree", "-m", "Start afresh", "main~2^{tree}");
  box.git("push", "-q", "--force", "origin", `${root}:refs/heads/main`);
  expect(await droppedIn(box.root)).toBe(commits[1]);
});

test.each([
  ["pushes go to another URL", ["remote", "set-url", "--push", "origin"]],
  ["another remote has the commits", ["remote", "add", "upstream"]],
])("nothing counts as dropped if %s", async (_, command) => {
  const { box, rewind } = pulled();
  gitIn(box.dir, "clone", "-q", "--bare", box.origin, "other.git");
  box.git(...command, `${box.dir}/other.git`);
  rewind();
  expect(await droppedIn(box.root)).toBeUndefined();
});

test("nothing counts as dropped across the cut of a shallow clone", async () => {
  const box = new Sandbox();
  const clone = `${box.dir}/shallow`;
  gitIn(box.dir, "clone", "-q", "--depth", "1", `file://${box.origin}`, clone);
  box.teammate("main", "one.txt", "one\n");
  gitIn(clone, "pull", "-q");
  for (const name of ["two.txt", "three.txt"]) box.teammate("main", name, "text\n");
  gitIn(clone, "fetch", "-q", "--depth", "1");
  expect(await droppedIn(clone)).toBeUndefined();
});
