import { execSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gitIn, write } from "../support/sandbox.js";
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

/** Runs the command that `pattern` finds in a hint. */
const follow = (box, pattern, text) => execSync(pattern.exec(text)[1], { env: box.env, stdio: "pipe" });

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
    follow(box, /without them: (.*)/, all);
    await box.ok("finish", "work", "--merge", "--push");
    expect(written(box)).toEqual(["work.txt"]);
  });

  test("and the hint's other way keeps it", async () => {
    const box = await startedOnDropped();
    moveOn(box);
    const { all } = await box.coppice(...command);
    follow(box, /use `(.*)`/, all);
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
  follow(box, /To catch up.*: (git -C .*)/, stderr);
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
  follow(box, /without them: (.*)/, all);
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

test.each(["main", "work"])("the hint leaves out both commits that two forced pushes left on %s", async (branch) => {
  const box = new StackBox();
  const before = box.git("rev-parse", "main");
  const path = await box.start("work");
  box.commit("work.txt", "work\n", path);
  for (const file of ["secret-1.txt", "secret-2.txt"]) {
    const mate = join(box.dir, `${file}.clone`);
    gitIn(box.dir, "clone", "-q", box.origin, mate);
    box.commit(file, "secret\n", mate);
    gitIn(mate, "push", "-q");
    gitIn(branch === "main" ? box.root : path, "pull", "-q", "--no-rebase", "--no-edit", "origin", "main");
    gitIn(box.origin, "update-ref", "refs/heads/main", before);
  }
  follow(box, /without them: (.*)/, (await box.coppice("finish", "work", "--merge", "--push")).all);
  await box.ok("finish", "work", "--merge", "--push");
  expect(written(box)).toEqual(["work.txt"]);
});

test("the hint after an unreachable remote notices what that dropped meanwhile", async () => {
  const box = await startedOnDropped();
  box.git("merge", "-q", "--ff-only", "origin/main");
  renameSync(box.origin, `${box.origin}.away`);
  const { all } = await box.coppice("finish", "work", "--merge", "--push");
  renameSync(`${box.origin}.away`, box.origin);
  const again = await box.coppice(.../Correct that, then: coppice (.*)/.exec(all)[1].split(" "));
  follow(box, /without them: (.*)/, again.all);
  expect(written(box)).toEqual(["work.txt"]);
});

test("finish --commit refuses before it names a commit after the dropped one", async () => {
  const box = await startedOnDropped();
  const before = box.tips("work");
  write(join(await box.start("work"), "work.txt"), "more work\n");
  const { code, all } = await box.coppice("finish", "work", "--merge", "--push", "--commit");
  expect([code, box.tips("work")]).toEqual([1, before]);
  follow(box, /without them: (.*)/, all);
  await box.ok("finish", "work", "--merge", "--push", "--commit");
  expect(box.git("show", "origin/main:work.txt")).toBe("more work");
  expect(box.git("log", "-p", "origin/main")).not.toContain("secret");
});

describe("sync --push", () => {
  test("publishes no dropped commit, whether the local base has it or only the branch", async () => {
    const box = await startedOnDropped();
    box.git("merge", "-q", "--ff-only", "origin/main");
    for (const hint of [/To catch up.*: (git -C .*)/, /without them: (.*)/]) {
      const { code, all } = await box.coppice("sync", "work", "--push");
      expect([code, gitIn(box.origin, "branch", "--list", "work")]).toEqual([1, ""]);
      follow(box, hint, all);
    }
    await box.ok("sync", "work", "--push");
    expect(box.files("origin/work")).toEqual([...box.files("origin/main"), "work.txt"]);
  });

  test("neither objects to nor erases a dropped commit that the remote's branch has already", async () => {
    const box = new StackBox();
    const before = box.git("rev-parse", "main");
    gitIn(box.dir, "clone", "-q", "-c", "user.email=other@example.invalid", box.origin, "teammate");
    box.teammate("main", "secret.txt", "secret\n");
    box.git("fetch", "-q");
    box.commit("work.txt", "work\n", await box.start("work"));
    await box.ok("sync", "work", "--push");
    gitIn(box.origin, "update-ref", "refs/heads/main", before);
    box.commit("more.txt", "more\n", await box.start("work"));
    await box.ok("sync", "work", "--push");
    moveOn(box);
    follow(box, /without them: (.*)/, (await box.coppice("sync", "work", "--push")).all);
    const { code, all } = await box.coppice("sync", "work", "--push");
    expect([code, box.files("origin/work")]).toEqual([1, expect.arrayContaining(["secret.txt", "more.txt"])]);
    follow(box, /erase it here too: (.*)/, all);
    expect(box.files("origin/work")).not.toContain("secret.txt");
  });
});

test("a cherry-pick does not make the original the branch's own", async () => {
  const box = new StackBox();
  const before = box.git("rev-parse", "main");
  const path = await box.start("work");
  box.commit("work.txt", "work\n", path);
  const secret = box.teammate("main", "secret.txt", "secret\n");
  box.git("fetch", "-q");
  gitIn(path, "cherry-pick", secret);
  await box.ok("sync", "work");
  gitIn(box.origin, "update-ref", "refs/heads/main", before);
  const { code } = await box.coppice("finish", "work", "--merge", "--push");
  expect([code, written(box)]).toEqual([1, []]);
});
