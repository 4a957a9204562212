import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withProject } from "../../src/repo/project.js";
import { damagedRunFiles } from "../../src/run/state/damage.js";
import { RunSandbox, statuses } from "../support/runs.js";
import { eventually, read, write } from "../support/sandbox.js";

/** A killed run whose task `a` is on the integration branch, and whose task `b` was half done after a setup. */
async function killedRun() {
  const box = new RunSandbox().tasks({
    a: 'echo ran >> "$T/count"; echo a > a',
    b: {
      depends_on: ["a"],
      run: '[ -e "$T/began" ] || { echo half > half.txt; touch "$T/began"; exec sleep 90; }; echo b > b',
    },
  });
  box.configure('setup = "echo made > generated.txt"');
  const running = box.begin("--timeout", "1h");
  await eventually(() => existsSync(box.at("began")));
  running.child.kill("SIGKILL");
  await running.done;
  const [id] = readdirSync(join(box.root, ".git/coppice/runs"));
  const metadata = join(box.root, ".git/worktrees", readdirSync(join(box.root, ".git/worktrees"))[0]);
  const file = (name) => join(box.root, ".git/coppice/runs", id, name);
  return { box, id, metadata, journal: file("journal.jsonl"), plan: file("plan.json") };
}

const damaged = async (box) =>
  (await withProject({ cwd: box.root }, async (project) => damagedRunFiles(project))).map(({ path }) => path);

const spoilLine = (path, marker) => write(path, read(path).replace(new RegExp(`^.*${marker}.*$`, "m"), "garbage"));

const committed = (box, file) => box.git("log", "--branches", "--format=%h", "--", file) !== "";

test.each([
  ["settings", '"settings"'],
  ["a merge", '"tip"'],
])(
  "a journal that has lost its line on %s is not resumed, and a new run takes its finished work",
  async (_, marker) => {
    const { box, id, journal } = await killedRun();
    spoilLine(journal, marker);
    expect(await damaged(box)).toEqual([journal]);
    const status = await box.coppice("status", "--json");
    expect([status.json().id, status.json().ok]).toEqual([id, false]);
    expect(status.stderr).toContain(`${journal} is damaged`);
    const { error } = (await box.coppice("run", "--resume", "--json")).json();
    expect(error.hint).toContain("--timeout 1h");
    expect((await box.paste(error.hint)).code).toBe(0);
    expect([read(box.at("count")), box.subjects(), box.ticked()]).toEqual(["ran\n", ["a", "b"], ["a", "b"]]);
    expect([committed(box, "half.txt"), await damaged(box)]).toEqual([true, []]);
  },
);

test("a journal that is cut short before a merge is not resumed, and giving it up keeps that merge", async () => {
  const { box, id, journal } = await killedRun();
  const text = read(journal);
  await box.coppice("cancel");
  write(journal, text.slice(0, text.indexOf('"outcome"')));
  expect((await box.coppice("run", "--resume")).stderr).toContain("it ends before the last merge");
  expect((await box.coppice("run", "--abandon")).code).toBe(0);
  expect([box.git("show", `coppice/run-${id}:a`), read(box.at("count"))]).toEqual(["a", "ran\n"]);
});

test("a half-written line is harmless, also once a resume has written after it", async () => {
  const { box, journal } = await killedRun();
  write(journal, `${read(journal)}{"number":99,"tas`);
  expect((await box.coppice("run", "--resume")).code).toBe(0);
  expect(await damaged(box)).toEqual([]);
});

test.each([
  ["empty", (plan) => write(plan, "")],
  ["missing", (plan) => rmSync(plan)],
])("a run whose plan is %s still shows, blocks no other run, and can be given up", async (_, spoil) => {
  const { box, id, plan } = await killedRun();
  spoil(plan);
  expect(await damaged(box)).toEqual([plan]);
  expect(statuses((await box.coppice("status", "--json")).json())).toEqual({ a: "ready", b: "cancelled" });
  const other = await box.tasks({ c: "touch c" }).run();
  expect([other.code, other.stderr.includes(plan)]).toEqual([0, true]);
  const { error } = (await box.coppice("run", "--resume", id, "--json")).json();
  expect((await box.paste(error.hint)).code).toBe(0);
  expect([box.git("show", `coppice/run-${id}:a`), box.git("show", "coppice/b:half.txt")]).toEqual(["a", "half"]);
  expect([box.worktreeCount(), await damaged(box)]).toEqual([1, []]);
});

test.each(["coppice-job.json", "coppice-baseline.json"])(
  "with a damaged %s, partial work is saved and setup's files are not committed",
  async (name) => {
    const { box, metadata } = await killedRun();
    write(join(metadata, name), "{");
    expect(await damaged(box)).toEqual([join(metadata, name)]);
    const { code, stderr } = await box.coppice("run", "--abandon");
    expect([code, stderr.includes("It is saved, not committed."), box.worktreeCount()]).toEqual([0, true, 1]);
    expect(committed(box, "generated.txt")).toBe(false);
    const { path } = (await box.coppice("restore", "--json")).json().restored[0];
    expect(read(join(path, "half.txt"))).toBe("half\n");
  },
);

test("finished work lands despite a damaged tag, and stays in its worktree if setup's output is unknown", async () => {
  const spoil = (name) => `echo ran >> "$T/count"; touch $COPPICE_TASK_ID; : > "$(git rev-parse --git-dir)/${name}"`;
  const box = new RunSandbox().tasks({ a: spoil("coppice-job.json"), b: spoil("coppice-baseline.json") });
  box.configure('setup = "echo made > generated.txt"');
  const result = await box.run();
  expect([statuses(result), read(box.at("count"))]).toEqual([{ a: "landed", b: "failed" }, "ran\nran\n"]);
  const [, path] = /left uncommitted in (.*)\.$/.exec(result.task("b").reason);
  expect([existsSync(join(path, "b")), committed(box, "generated.txt")]).toEqual([true, false]);
});

test("the journal holds the output of a failed attempt once, and no other output", async () => {
  const box = new RunSandbox().tasks({ a: "echo fine; echo end; touch a", b: "echo broken; echo end; exit 1" });
  const { id } = await box.run("--max-retries", "2");
  const journal = read(join(box.root, ".git/coppice/runs", id, "journal.jsonl"));
  expect([journal.includes("fine"), journal.match(/broken/g).length]).toEqual([false, 3]);
});

test("a long journal is checked like a short one", async () => {
  const box = new RunSandbox().tasks({ a: "seq 5000; exit 1" });
  const { id } = await box.run("--max-retries", "7");
  const journal = join(box.root, ".git/coppice/runs", id, "journal.jsonl");
  expect([read(journal).length > 100_000, await damaged(box)]).toEqual([true, []]);
  write(journal, read(journal).replace('"status":"running"', '"status":"queued"'));
  expect(await damaged(box)).toEqual([journal]);
});
