import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../../src/repo/project.js";
import { damagedWorkerFiles } from "../../../src/run/workers/damage.js";
import { decodeStatus, encodeStatus } from "../../../src/run/workers/protocol.js";
import { beginTry, clearAbandonedTries } from "../../../src/run/workers/tries.js";
import { tryRecordFile } from "../../../src/run/workers/try-record.js";
import { readWorkerList, workerListFile, writeWorkerList } from "../../../src/run/workers/worker-list.js";
import { read, Sandbox, write } from "../../support/sandbox.js";

const WORKER = { name: "host:1", release: "1.0.0", agent: null, shell: true, slots: 2, tasks: ["a"], draining: false };

async function open(box) {
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event);
  return { project: await openProject({ cwd: box.root, onEvent }), warnings };
}

/** A try with a branch, whose worker has died. */
async function abandonTry(box, project, taskId) {
  const from = box.git("rev-parse", "main");
  const message = { taskId, title: taskId, role: "task", base: "main", from, work: { command: "true" } };
  const { job, claim } = await beginTry(project, message);
  box.git("branch", job.branch, from);
  claim.release();
  return { ...job, record: tryRecordFile(project, job.id) };
}

test.each([
  ["empty", () => ""],
  ["cut short", (text) => text.slice(0, 60)],
  ["without its starting commit", (text) => JSON.stringify({ ...JSON.parse(text), from: undefined })],
])("a try whose record is %s keeps its branch and worktree, with one warning", async (_, spoil) => {
  const box = new Sandbox();
  const { project, warnings } = await open(box);
  const lost = await abandonTry(box, project, "lost");
  await abandonTry(box, project, "sound");
  const worktree = join(box.worktreesDir, "lost");
  box.git("worktree", "add", "-q", worktree, lost.branch);
  write(join(worktree, "work.txt"), "unsaved\n");
  write(lost.record, spoil(read(lost.record)));

  const skipped = new Set();
  await clearAbandonedTries(project, skipped);
  await clearAbandonedTries(project, skipped);
  expect(box.branches()).toEqual([lost.branch, "main"]);
  expect(read(join(worktree, "work.txt"))).toBe("unsaved\n");
  expect(warnings).toMatchObject([{ message: expect.stringContaining(`${lost.record} is damaged`) }]);
  expect(damagedWorkerFiles(project)).toMatchObject([{ path: lost.record }]);

  execFileSync("sh", ["-c", warnings[0].hint.split(": ")[1]], { cwd: box.dir });
  expect(damagedWorkerFiles(project)).toEqual([]);
});

test("a try of a newer release is left alone, and holds up no other", async () => {
  const box = new Sandbox();
  const { project, warnings } = await open(box);
  const newer = await abandonTry(box, project, "newer");
  await abandonTry(box, project, "sound");
  write(newer.record, '{"version":99}');
  await clearAbandonedTries(project, new Set());
  expect([box.branches(), existsSync(newer.record)]).toEqual([[newer.branch, "main"], true]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining("newer coppice") }]);
});

test("a damaged list of workers is unknown, not empty", async () => {
  const { project, warnings } = await open(new Sandbox());
  expect(readWorkerList(project, "run1")).toEqual([]);
  writeWorkerList(project, "run1", [WORKER]);
  expect([readWorkerList(project, "run1"), damagedWorkerFiles(project)]).toEqual([[WORKER], []]);

  const file = write(workerListFile(project, "run1"), '{"version":1,"workers":[{"name":"host:1"}]}');
  expect(readWorkerList(project, "run1")).toBe(null);
  expect(warnings).toMatchObject([{ message: expect.stringContaining(`${file} is damaged`) }]);
  expect(damagedWorkerFiles(project)).toMatchObject([{ path: file }]);
});

test("a worker's status has the released fields on the queue", () => {
  const failures = { sender1: { kind: "machine", message: "No room.", hint: "Make some." } };
  const status = { ...WORKER, repository: "acme/shop", recentFailures: failures };
  const published = { version: 1, ...WORKER, repository: "acme/shop", setbacks: failures };
  expect(JSON.parse(encodeStatus(status))).toEqual(published);
  expect(decodeStatus(JSON.stringify(published))).toEqual(status);
});
