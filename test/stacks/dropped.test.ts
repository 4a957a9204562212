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
  const path = await box.start("work");
  box.commit("work.txt", "work\n", path);
  gitIn(box.origin, "update-ref", "refs/heads/main", before);
  return { box, path };
}

const written = (box) => box.files("origin/main").filter((name) => /secret|work/.test(name));

describe.each([
  ["finish", ["finish", "work", "--merge", "--push"]],
  ["sync", ["sync", "work"]],
])("%s refuses a branch that holds a dropped commit", (_, command) => {
  test("and the hint leaves it out", async () => {
    const { box } = await startedOnDropped();
    const before = box.tips("main", "work");
    const { code, all } = await box.coppice(...command);
    expect([code, box.tips("main", "work")]).toEqual([1, before]);
    execSync(/without them: (.*)/.exec(all)[1], { env: box.env, stdio: "pipe" });
    await box.ok("finish", "work", "--merge", "--push");
    expect(written(box)).toEqual(["work.txt"]);
  });

  test("and the hint's other way keeps it", async () => {
    const { box, path } = await startedOnDropped();
    const { all } = await box.coppice(...command);
    const env = { ...box.env, GIT_COMMITTER_NAME: "Keeper" };
    execSync(/run (git .*) in its worktree/.exec(all)[1], { cwd: path, env, stdio: "pipe" });
    await box.ok("finish", "work", "--merge", "--push");
    expect(written(box)).toEqual(["secret.txt", "work.txt"]);
  });
});

test("a commit that was only reworded on the remote is no obstacle", async () => {
  const { box } = await startedOnDropped();
  const reworded = box.git("commit-tree", "-p", "main", "-m", "Better words", "work~1^{tree}");
  box.git("push", "-q", box.origin, `${reworded}:refs/heads/main`);
  await box.ok("finish", "work", "--merge", "--push");
  expect(box.git("log", "--format=%s", "-2", "origin/main")).toBe("Write work.txt\nBetter words");
});

test("start warns when the local base has a dropped commit, and its hint takes that off", async () => {
  const { box } = await startedOnDropped();
  box.git("merge", "-q", "--ff-only", "origin/main");
  const { stderr } = await box.ok("start", "later");
  execSync(/To catch up.*: (git -C .*)/.exec(stderr)[1], { env: box.env, stdio: "pipe" });
  expect(box.files("main")).not.toContain("secret.txt");
});
