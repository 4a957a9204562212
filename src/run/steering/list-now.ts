// Compares a run's tasks with their file as it is now. An edit may have reworded a task or renumbered the default ids,
// while the run keeps the ids that it has given out.

import { exists } from "../../base/files.js";
import { addTo } from "../../base/maps.js";
import { type ListedTask, readTaskList } from "../../tasks/read.js";
import { markLanded, tickAndRecord, tipsOfBase } from "../done/landed.js";
import { formatOfPlan, type RunPlan } from "../state/plan.js";
import { hasSucceeded } from "../state/task-state.js";
import type { StoredRun } from "../task-branch.js";

export interface ListNow {
  /** As the file has them. */
  tasks: ListedTask[];
  /** The files that they were read from. */
  files: string[];
  /** What each of the run's tasks has become, by its id in the run. One that is gone has no entry. */
  became: Map<string, ListedTask>;
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

/** Whether one could be the other after a rewording, or cut short in a file that is half written. */
function resembles(a: ListedTask, b: ListedTask): boolean {
  const [before, after] = [wordsOf(a.title), wordsOf(b.title)];
  const shared = [...before].filter((word) => after.has(word)).length;
  return (
    shared * 2 >= Math.max(before.size, after.size) ||
    a.title.startsWith(b.title) ||
    b.title.startsWith(a.title) ||
    (a.description !== "" && a.description === b.description) ||
    (a.run !== undefined && a.run === b.run)
  );
}

/** Pairs the tasks that are not paired yet, in their order, where they have the same key and pass the test. */
function pairBy(
  own: readonly ListedTask[],
  { tasks, became }: ListNow,
  keyOf: (task: ListedTask, lastPaired: string | undefined) => string,
  test: (before: ListedTask, after: ListedTask) => boolean = () => true,
): void {
  const taken = new Set(became.values());
  const free = new Map<string, ListedTask[]>();
  let lastPaired: string | undefined;
  for (const task of tasks) {
    const key = keyOf(task, lastPaired);
    if (taken.has(task)) lastPaired = task.id;
    else addTo(free, key, task);
  }
  lastPaired = undefined;
  for (const task of own) {
    const paired = became.get(task.id);
    lastPaired = paired?.id ?? lastPaired;
    const candidates = paired ? [] : (free.get(keyOf(task, lastPaired)) ?? []);
    // Only the first few are tried, so that a list which was rewritten as a whole is not compared each with each.
    const at = candidates.slice(0, 10).findIndex((other) => test(task, other));
    for (const found of at < 0 ? [] : candidates.splice(at, 1)) became.set(task.id, found);
  }
}

/** Undefined if the run has no task file, or that is gone. It throws if the file cannot be read. */
export async function readListNow(plan: RunPlan): Promise<ListNow | undefined> {
  const { source, tasks: own } = plan;
  if (source.kind !== "file" || !exists(source.path)) return undefined;
  const { tasks, files = [], find } = await readTaskList(source.path, formatOfPlan(plan));
  const now: ListNow = { tasks, files, became: new Map() };
  for (const task of own) {
    const found = find?.(task);
    if (found) now.became.set(task.id, found);
  }
  // What is left has gained a twin, or has a new title or id where it stood.
  pairBy(own, now, ({ title, description, run }) => JSON.stringify([title, description, run]));
  pairBy(own, now, ({ title }) => title);
  const mayBeSame = (before: ListedTask, after: ListedTask): boolean =>
    !(before.origin?.explicitId && after.origin?.explicitId) && resembles(before, after);
  pairBy(own, now, (_, lastPaired) => lastPaired ?? "", mayBeSame);
  return now;
}

/**
 * Marks as completed, and ticks, those of the tasks that have landed without a tick, as by `finish` or in another clone.
 * They are the run's own, or new ones of the file.
 */
export async function noticeLanded(
  { project, state }: StoredRun,
  now: ListNow,
  tasks: readonly ListedTask[],
): Promise<void> {
  const { plan } = state;
  const isListed = new Set(now.tasks);
  const inFile = (task: ListedTask): ListedTask | undefined => (isListed.has(task) ? task : now.became.get(task.id));
  const copies = new Map(tasks.filter((task) => !inFile(task)?.completed).map((task) => [{ ...task }, inFile(task)]));
  const tips = await tipsOfBase(project, plan);
  const landed = await markLanded(project, { ...plan, tasks: [...copies.keys()] }, tips);
  for (const [{ completed }, listed] of copies) if (listed && completed) listed.completed = true;
  if (landed.length > 0) await tickAndRecord(project, plan, landed);
}

/** The file as a retry needs it, with all that is done by now marked as completed. */
export async function readListForRetry(run: StoredRun): Promise<ListNow | undefined> {
  const { state } = run;
  const now = await readListNow(state.plan);
  const undone = state.plan.tasks.filter(
    ({ id, allowEmpty }) => !hasSucceeded(state.task(id).stage.status, allowEmpty),
  );
  if (now) await noticeLanded(run, now, undone);
  return now;
}

/** The open tasks that the run does not have. */
export function addedTasks(now: ListNow): ListedTask[] {
  const known = new Set(now.became.values());
  return now.tasks.filter((task) => !task.completed && !known.has(task));
}

/** For each id in the file, that task's id in the run. */
export const idsInRun = ({ became }: ListNow): Map<string, string> =>
  new Map([...became].map(([id, task]) => [task.id, id]));
