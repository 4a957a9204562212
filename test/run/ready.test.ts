import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../support/runs.js";
import { gitIn, read, write } from "../support/sandbox.js";

/** A run whose work could not land for an edit of the user's, which is gone now. */
async function readyRun(...flags) {
  const box = new RunSandbox().tasks({ a: 'echo theirs >> lines.txt; echo ran >> "$T/count"' });
  write(join(box.root, "lines.txt"), "mine\n");
  const { branch } = await box.run(...flags);
  box.git("checkout", "lines.txt");
  const open = async () => (await box.coppice("start", branch)).stdout.trim();
  return { box, branch, open, resume: () => box.coppice("run", "--resume") };
}

test("running the list again lands the work that was ready, without repeating it", async () => {
  const { box } = await readyRun();
  box.commit("base.txt", "moved");
  expect(statuses(await box.run())).toEqual({ a: "landed" });
  expect([read(box.at("count")), box.subjects(), box.ticked(), box.leftovers()]).toEqual([
    "ran\n",
    ["Write base.txt", "a"],
    ["a"],
    [],
  ]);
});

test("a resume can name its run by the task file", async () => {
  const { box } = await readyRun();
  const other = write(box.at("other.yaml"), "tasks: [{ title: b, run: touch b }, { title: c, run: touch c }]");
  await box.coppice("run", other, "--max-tasks", "1");
  expect(statuses(await box.run("--resume"))).toEqual({ a: "landed" });
  expect(statuses((await box.coppice("run", "--json", "--resume", "../other.yaml")).json())).toEqual({
    b: "landed",
    c: "landed",
  });
});

test("work that the user has merged by hand is ticked, and not done again", async () => {
  const { box, branch } = await readyRun();
  box.git("merge", "-q", branch);
  expect((await box.run()).code).toBe(0);
  expect([read(box.at("count")), box.ticked(), box.leftovers()]).toEqual(["ran\n", ["a"], []]);
});

test("commits added to the integration branch follow the tasks onto a base that has moved", async () => {
  const { box, open, resume } = await readyRun();
  const path = await open();
  const added = box.commit("added.txt", "added", path);
  box.commit("base.txt", "moved");
  expect((await resume()).code).toBe(0);
  expect(box.subjects()).toEqual(["Write base.txt", "a", "Write added.txt"]);
  expect([gitIn(path, "rev-parse", "HEAD"), gitIn(path, "status", "--porcelain")]).toEqual([added, ""]);
});

test("an added commit keeps its message where commits are set to have another encoding", async () => {
  const { box, open, resume } = await readyRun();
  box.commit("größe.txt", "added", await open());
  box.commit("base.txt", "moved");
  box.git("config", "i18n.commitEncoding", "latin1");
  expect((await resume()).code).toBe(0);
  expect(box.git("log", "-1", "--encoding=UTF-8", "--format=%s", "main")).toBe("Write größe.txt");
});

test("an added commit that conflicts with the base stays on a named branch", async () => {
  const { box, branch, open, resume } = await readyRun();
  box.commit("both.txt", "added", await open());
  await box.coppice("remove", branch);
  box.commit("both.txt", "moved");
  expect((await resume()).stderr).toContain(`${branch}-yours`);
  expect([box.subjects(), box.git("show", `${branch}-yours:both.txt`)]).toEqual([["Write both.txt", "a"], "added"]);
});

test("an added commit that fails verify keeps the base where it is", async () => {
  const { box, open, resume } = await readyRun("--verify", "test ! -e broken");
  box.commit("broken", "", await open());
  expect([(await resume()).code, box.subjects()]).toEqual([1, []]);
});

test("an integration branch that the user has rewritten is left as it is", async () => {
  const { box, branch, open, resume } = await readyRun();
  gitIn(await open(), "commit", "-q", "--amend", "-m", "Reworded");
  await box.coppice("remove", branch);
  expect((await resume()).code).toBe(0);
  expect([box.subjects(), box.subjects(`origin/main..${branch}`)]).toEqual([["a"], ["Reworded"]]);
});

test("work that was taken over survives a resume whose verify fails", async () => {
  const { box } = await readyRun();
  write(join(box.root, "lines.txt"), "mine\n");
  const second = await box.run();
  expect(statuses(second)).toEqual({ a: "ready" });
  const failed = await box.run("--resume", "--verify", "false");
  expect([failed.state, box.branches()]).toEqual(["unfinished", [second.branch, "main"]]);
  box.git("checkout", "lines.txt");
  expect(statuses(await box.run("--resume", "--verify", "true"))).toEqual({ a: "landed" });
  expect(read(box.at("count"))).toBe("ran\n");
});

test.each([
  ["a later task merges", ""],
  ["the base moves on", 'git -C "$COPPICE_ROOT" commit -q --allow-empty -m Moved'],
])("an integration branch that the user checks out during the run stays put when %s", async (_, meanwhile) => {
  const box = new RunSandbox();
  const look = `git worktree add -q "$T/look" $(git branch --list 'coppice/run-*' --format='%(refname:short)')`;
  box.tasks({ a: "touch a", b: { depends_on: ["a"], allow_empty: true, run: `${look}; ${meanwhile || "touch b"}` } });
  const { code, stderr } = await box.run();
  expect([code, box.subjects()]).toEqual([0, meanwhile ? ["Moved", "a"] : ["a", "b"]]);
  expect(stderr).toContain("is checked out, so the run goes on as");
  expect(gitIn(box.at("look"), "log", "--format=%s", "origin/main..")).toBe("a");
  expect(gitIn(box.at("look"), "status", "--porcelain")).toBe("");
});

test.each(["touch b", "true"])(
  "a commit made on the integration branch during the run stays on it: %s",
  async (then) => {
    const box = new RunSandbox();
    const name = `$(git branch --list 'coppice/run-*' --format='%(refname)')`;
    const commit = `git update-ref ${name} $(git commit-tree -p HEAD -m Mine 'HEAD^{tree}')`;
    box.tasks({ a: "touch a", b: { depends_on: ["a"], allow_empty: true, run: `${commit}; ${then}` } });
    const { code, id, stderr } = await box.run();
    expect([code, box.subjects(`main..coppice/run-${id}`)]).toEqual([0, ["Mine"]]);
    expect(stderr).toContain(`warning: coppice/run-${id} has`);
  },
);
