import { execSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { gitIn } from "../support/sandbox.js";
import { StackBox } from "../support/stacks.js";

/** `work` was started on a teammate's commit, which the local main never had and the remote has since dropped. */
async function startedOnDropped() {
  const box = new StackBox();
  const before = box.git("rev-parse", "main");
  box.teammate("main", "secret.txt", "secret\n");
  box.git("fetch", "-q");
  box.commit("work.txt", "work\n", await box.start("work"));
  gitIn(box.origin, "update-ref", "refs/heads/main", before);
  return box;
}

/** The remote's main gets a commit on top of the local one. */
function moveOn(box) {
  const commit = box.git("commit-tree", "-p", "main", "-m", "Move on", "main^{tree}");
  box.git("push", "-q", box.origin, `${commit}:refs/heads/main`);
}

const written = (box) => box.files("origin/main").filter((name) => /secret|work/.test(name));

describe.each([
  ["finish", ["finish", "work", "--merge", "--push"]],
  ["sync", ["sync", "work"]],
])("%s refuses a branch that holds a dropped commit", (_, command) => {
  test("and the hint leaves it out", async () => {
    const box = await startedOnDropped();
    moveOn(box);
    const before = box.tips("main", "work");
    const { code, all } = await box.coppice(...command);
    expect([code, box.tips("main", "work")]).toEqual([1, before]);
    execSync(/without them: (.*)/.exec(all)[1], { env: box.env, stdio: "pipe" });
    await box.ok("finish", "work", "--merge", "--push");
    expect(written(box)).toEqual(["work.txt"]);
  });

  test("and the hint's other way keeps it", async () => {
    const box = await startedOnDropped();
    moveOn(box);
    const { all } = await box.coppice(...command);
    execSync(/use `(.*)`/.exec(all)[1], { env: box.env, stdio: "pipe" });
    await box.ok("finish", "work", "--merge", "--push");
    expect(written(box)).toEqual(["secret.txt", "work.txt"]);
  });
});

test("a commit that was only reworded on the remote is no obstacle", async () => {
  const box = await startedOnDropped();
  const reworded = box.git("commit-tree", "-p", "main", "-m", "Better words", "work~1^{tree}");
  box.git("push", "-q", box.origin, `${reworded}:refs/heads/main`);
  await box.ok("finish", "work", "--merge", "--push");
  expect(box.git("log", "--format=%s", "-2", "origin/main")).toBe("Write work.txt\nBetter words");
});

test("start warns when the local base has a dropped commit, and its hint takes that off", async () => {
  const box = await startedOnDropped();
  box.git("merge", "-q", "--ff-only", "origin/main");
  const { stderr } = await box.ok("start", "later");
  execSync(/To catch up.*: (git -C .*)/.exec(stderr)[1], { env: box.env, stdio: "pipe" });
  expect(box.files("main")).not.toContain("secret.txt");
});

test("a branch's own commit lands, although it was pushed to the base by mistake and taken off again", async () => {
  const box = new StackBox();
  box.commit("work.txt", "work\n", await box.start("work"));
  box.git("push", "-q", "origin", "work:main");
  box.git("push", "-q", "--force", "origin", "main");
  // With the same message and in the same second, the squash would be the very commit that was dropped.
  await box.ok("finish", "work", "--merge", "--push", "--message", "Land the work");
  expect(written(box)).toEqual(["work.txt"]);
});

test("so does the copy of it that a sync made", async () => {
  const box = new StackBox();
  box.commit("work.txt", "work\n", await box.start("work"));
  const before = box.teammate("main", "other.txt", "other\n");
  await box.ok("sync", "work");
  box.git("push", "-q", "origin", "work:main");
  gitIn(box.origin, "update-ref", "refs/heads/main", before);
  await box.ok("finish", "work", "--merge", "--push", "--message", "Land the work");
  expect(written(box)).toEqual(["work.txt"]);
});

test("a branch's own dropped commit does not hide another's below it", async () => {
  const box = await startedOnDropped();
  box.git("push", "-q", "origin", "work:main");
  box.git("push", "-q", "--force", "origin", "main");
  const { code, all } = await box.coppice("finish", "work", "--merge", "--push");
  expect([code, written(box)]).toEqual([1, []]);
  execSync(/without them: (.*)/.exec(all)[1], { env: box.env, stdio: "pipe" });
  await box.ok("finish", "work", "--merge", "--push", "--message", "Land the work");
  expect(written(box)).toEqual(["work.txt"]);
});

test("the hint spares a branch's own dropped commit below another's", async () => {
  const box = new StackBox();
  const path = await box.start("work");
  box.commit("work.txt", "work\n", path);
  box.git("push", "-q", "origin", "work:main");
  box.teammate("main", "secret.txt", "secret\n");
  gitIn(path, "pull", "-q", "origin", "main");
  box.git("push", "-q", "--force", "origin", "main");
  const { code, all } = await box.coppice("finish", "work", "--merge", "--push");
  expect([code, written(box)]).toEqual([1, []]);
  const env = { ...box.env, GIT_SEQUENCE_EDITOR: "sed -i.old /secret/d" };
  execSync(/choose what stays: (.*)/.exec(all)[1], { env, stdio: "pipe" });
  await box.ok("finish", "work", "--merge", "--push", "--message", "Land the work");
  expect(written(box)).toEqual(["work.txt"]);
});
