// Runs that the release left behind can be read, resumed and given up. scripts/record-release/runs.mjs made them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { read, script } from "../support/sandbox.js";
import { RECORDINGS, Rebuilt } from "./rebuild.js";

const ONE = { "one.txt": "one" };
const BOTH = { ...ONE, "two.txt": "two" };

/**
 * For each unfinished run, what a resume must do: the `steps` that it runs, which leave out all finished work, the
 * `attempts` of each task afterwards, and the files that have `landed`. Giving it up must keep the files in `kept`.
 */
const UNFINISHED = {
  waiting: {
    flags: ["--max-tasks", "3"],
    // The first task has landed already.
    steps: ["two", "three"],
    attempts: [1, 1, 1],
    landed: { ...BOTH, "three.txt": "three" },
    kept: ONE,
    afterResume: (box) => expect(box.git("ls-remote", "origin", "main")).toContain(box.git("rev-parse", "main")),
  },
  "in-setup": { steps: ["setup", "one"], attempts: [1], landed: ONE, kept: {} },
  "in-attempt": {
    steps: ["two", "three"],
    attempts: [1, 1, 1],
    landed: { ...BOTH, "three.txt": "three" },
    kept: BOTH,
  },
  "attempt-ended": { steps: ["two"], attempts: [1, 1], landed: BOTH, kept: ONE },
  "in-teardown": { steps: ["teardown"], attempts: [1], landed: ONE, kept: ONE },
  interrupted: { steps: ["two"], attempts: [1, 1], landed: BOTH, kept: BOTH },
  "behind-verify": { steps: [], verifies: true, attempts: [1, 1], landed: BOTH, kept: BOTH },
  // The journal has the merge and the integration branch does not.
  "merge-journalled": { steps: ["two"], attempts: [1, 1], landed: BOTH, kept: ONE },
  "not-ticked": { steps: [], attempts: [1, 1], landed: BOTH, kept: BOTH },
  "base-blocked": {
    beforeResume: (box) => box.git("checkout", "shared.txt"),
    steps: [],
    attempts: [1, 1],
    landed: { ...ONE, "shared.txt": "two", "yours.txt": "yours" },
    kept: { ...ONE, "shared.txt": "two", "yours.txt": "yours" },
  },
  "base-moved": {
    steps: [],
    attempts: [1, 1],
    landed: { ...ONE, "shared.txt": "two", "moved.txt": "moved" },
    kept: { ...ONE, "shared.txt": "two" },
  },
  "before-retry": { steps: ["task-one"], attempts: [2], landed: ONE, kept: ONE, afterResume: toldOfTheFailure },
  "in-retry": { steps: ["task-one"], attempts: [2], landed: ONE, kept: ONE, afterResume: toldOfTheFailure },
  "backing-off": {
    beforeResume(box) {
      const claude = join(box.dir, "bin/claude");
      script(claude, `echo "$@" >"$T/arguments"\n${read(claude)}`);
    },
    steps: ["task-one"],
    attempts: [1],
    landed: ONE,
    kept: {},
    afterResume(box, { usage }) {
      expect(usage).toMatchObject({ inputTokens: 200, outputTokens: 20, costUsd: 0.5 });
      expect(read(join(box.dir, "arguments"))).toMatch(/^(?=.*--model.small)(?=.*--extra)/);
      expect(read(join(box.dir, "prompt"))).toContain("Do not write or run tests.");
    },
  },
  // The release gave this shell task's conflict to an agent. Now its command runs again on top of the other work.
  "in-resolve": {
    steps: ["two"],
    attempts: [1, 2],
    landed: { "shared.txt": "two" },
    kept: { "shared.txt": "two" },
  },
  "in-fix": { steps: ["fix-one"], attempts: [1], landed: ONE, kept: ONE },
  "after-fix": { steps: [], attempts: [1], landed: ONE, kept: ONE },
};

function toldOfTheFailure(box) {
  expect(read(join(box.dir, "prompt"))).toContain("the first try went wrong");
}

/** The files of a commit that a task or a setup could have written, with their one line. */
function filesAt(box, commit) {
  const lines = box.git("grep", "-e", "", commit, "--", "*.txt", "*.db", ".env").split("\n");
  return Object.fromEntries(lines.map((line) => line.split(":").slice(1)));
}

/** A `next` command is advice, and free to improve. */
const withoutAdvice = (status) => ({ ...status, tasks: status.tasks.map(({ next: _next, ...task }) => task) });

async function expectSameReports(box) {
  for (const { status, logs } of box.reported.runs) {
    const now = await Promise.all(["status", "logs"].map((command) => box.json(command, "--run", status.id)));
    expect(now).toMatchObject([withoutAdvice(status), { logs }]);
    expect(now[0].tasks.map(({ reason }) => reason)).toEqual(status.tasks.map(({ reason }) => reason));
  }
}

test("every recorded run has a test", () => {
  const names = readdirSync(RECORDINGS).flatMap((file) => /^run-(.*)\.yaml$/.exec(file)?.[1] ?? []);
  expect(names.sort()).toEqual([...Object.keys(UNFINISHED), "every-ending", "other-endings", "skip-merge"].sort());
});

test.each(["every-ending", "other-endings"])("finished runs read as they did, and stay finished: %s", async (name) => {
  const box = new Rebuilt(`run-${name}`);
  await expectSameReports(box);
  // The release stores a worktree that --keep-failed checks out again as not yet set up.
  expect((await box.json("doctor")).problems.filter(({ code }) => code !== "half-made")).toEqual([]);
  const before = box.snapshot();
  const resumed = (await box.coppice("run", "--resume", "--json")).json();
  const { id, tasks } = withoutAdvice(box.reported.runs.at(-1).status);
  expect(resumed).toMatchObject({ id, state: "finished", tasks });
  expect([box.steps(), box.snapshot()]).toEqual([[], before]);
});

describe.each(Object.entries(UNFINISHED))("a run that stopped at %s", (name, expected) => {
  test("reads as it did, and a resume lands it without repeating finished work", async () => {
    const box = new Rebuilt(`run-${name}`);
    await expectSameReports(box);
    expected.beforeResume?.(box);
    const result = await box.json("run", "--resume", ...(expected.flags ?? []));
    const tasks = expected.attempts.map((attempts) => ({ status: "landed", attempts }));
    expect(result).toMatchObject({ id: box.reported.runs[0].status.id, state: "finished", ok: true, tasks });
    const isVerify = (step) => step.startsWith("verify-");
    expect(box.steps().filter((step) => !isVerify(step))).toEqual(expected.steps);
    expect(box.steps().some(isVerify)).toBe(expected.verifies ?? false);
    expect(filesAt(box, "main")).toEqual({ "shared.txt": "base", ...expected.landed });
    const titles = box.git("log", "--format=%s", "main").split("\n");
    for (const { title } of result.tasks) expect(titles.filter((other) => other === title)).toHaveLength(1);
    expect(read(join(box.root, "tasks.yaml")).match(/completed: true/g)).toHaveLength(tasks.length);
    expect(box.worktreeCount()).toBe(1);
    expected.afterResume?.(box, result);
  });

  test("can be given up, and its work stays on branches", async () => {
    const box = new Rebuilt(`run-${name}`);
    const base = box.git("rev-parse", "main");
    expect(await box.json("run", "--abandon")).toMatchObject({ id: box.reported.runs[0].status.id, state: "finished" });
    const onBranches = box.branches().flatMap((branch) => Object.entries(filesAt(box, branch)));
    expect(onBranches).toEqual(expect.arrayContaining(Object.entries(expected.kept)));
    expect(onBranches.filter(([file]) => ["generated.txt", "cache.db", ".env"].includes(file))).toEqual([]);
    expect([box.git("rev-parse", "main"), box.steps().filter((step) => step !== "teardown")]).toEqual([base, []]);
    expect((await box.json("doctor")).problems).toEqual([]);
  });
});

test("a run with --skip-merge resumes onto branches, and leaves the base alone", async () => {
  const box = new Rebuilt("run-skip-merge");
  await expectSameReports(box);
  const base = box.git("rev-parse", "main");
  const { tasks } = await box.json("run", "--resume");
  expect(tasks).toMatchObject(["one", "two"].map((id) => ({ id, status: "unmerged", branch: `coppice/${id}` })));
  expect(filesAt(box, "coppice/two")).toEqual({ "shared.txt": "base", ...BOTH });
  expect([box.git("rev-parse", "main"), box.steps(), box.worktreeCount()]).toEqual([base, ["two"], 1]);
});

test("a new run of the list takes over the finished tasks of a stopped one", async () => {
  const box = new Rebuilt("run-in-attempt");
  const { id, tasks } = await box.json("run", "tasks.yaml", "-j1");
  expect(id).not.toBe(box.reported.runs[0].status.id);
  expect(tasks.map(({ status }) => status)).toEqual(["landed", "landed", "landed"]);
  expect(box.steps()).toEqual(["two", "three"]);
});

test("a journal of the release that a resume has added to can be resumed again", async () => {
  const box = new Rebuilt("run-waiting");
  const { tasks } = (await box.coppice("run", "--resume", "--max-tasks", "1", "--json")).json();
  expect(tasks.map(({ status }) => status)).toEqual(["landed", "landed", "cancelled"]);
  const journal = read(join(box.root, ".git/coppice/runs", box.reported.runs[0].status.id, "journal.jsonl"));
  expect(new Set(journal.match(/"version":\d+/g))).toEqual(new Set(['"version":1', '"version":2']));
  const landed = { status: "landed", attempts: 1 };
  expect(await box.json("run", "--resume")).toMatchObject({ ok: true, tasks: [landed, landed, landed] });
  expect(box.steps()).toEqual(["two", "three"]);
});

test("the command that runs a list again has the flags that the release stored", async () => {
  const box = new Rebuilt("run-every-ending");
  const { tasks } = await box.json("status");
  expect(tasks.find(({ id }) => id === "blocked").next).toBe(
    `coppice run ${box.root}/tasks.yaml --verify 'test ! -e broken.txt' --keep-failed`,
  );
});
