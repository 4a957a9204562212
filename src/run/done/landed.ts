// A task is done if a commit of the base says that it has landed (`land/task-trailers.ts`), whatever its box says. Only
// the user's untick outweighs that (`unticks.ts`). The tick follows the landing, here or at the next run.

import { editCommand } from "../../base/command-line.js";
import { progress, warn } from "../../base/events.js";
import { someOf } from "../../base/text.js";
import { readRefs } from "../../git/refs.js";
import { readTaskLandings } from "../../land/task-trailers.js";
import { baseNamed, tipsOf } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { type KnownList, recordedTicks, recordTicks, type Ticked } from "../../safety/ticks/record.js";
import type { ListedTask } from "../../tasks/identity.js";
import { tickTasks } from "../../tasks/tick.js";
import type { RunPlan } from "../state/plan.js";
import { applyChange, isUnderWay, openJob, type TaskChange } from "../state/task-state.js";
import type { StoredRun } from "../task-branch.js";
import { keyOf, listOf } from "./key.js";
import { type LandedTask, withoutUnticked } from "./unticks.js";

async function landedAmong(
  project: Project,
  list: KnownList,
  tasks: readonly ListedTask[],
  revisions: readonly string[],
): Promise<LandedTask[]> {
  if (tasks.length === 0) return [];
  const byKey = new Map(tasks.map((task) => [keyOf(list, task), task]));
  const landings = await readTaskLandings(project, revisions, (key) => byKey.has(key));
  return [...byKey].flatMap(([key, task]) => {
    const landing = landings.get(key);
    return landing ? { ...landing, task } : [];
  });
}

function sayWhySkipped(project: Project, { path }: KnownList, base: string, landed: readonly LandedTask[]): void {
  if (landed.length === 0) return;
  const names = someOf(landed.map(({ task, commit }) => `${task.id} (${commit.slice(0, 7)})`));
  const again = `To run one again, untick it once this run has ticked it, or change its text: ${editCommand(path)}`;
  progress(project.context, `Skipping what has already landed on ${base}: ${names}. ${again}`);
}

/** Marks as completed the open tasks that have landed on a base with these tips, and returns them. It writes nothing. */
export async function markLanded(
  project: Project,
  plan: Pick<RunPlan, "source" | "format" | "taskList" | "tasks" | "base">,
  tips: readonly string[],
): Promise<LandedTask[]> {
  const list = listOf(plan);
  if (!list) return [];
  const open = plan.tasks.filter(({ completed }) => !completed);
  const found = await landedAmong(project, list, open, tips);
  const landed = await withoutUnticked(project, list, found, tips);
  for (const { task } of landed) task.completed = true;
  sayWhySkipped(project, list, plan.base, landed);
  const again = found.flatMap(({ task }) => (task.completed ? [] : task.id));
  if (again.length > 0) progress(project.context, `Unticked since landing, so to be run again: ${someOf(again)}.`);
  return landed;
}

/** Ticks tasks that have landed, and records that. Returns whether each has its tick. */
export async function tickAndRecord(
  project: Project,
  plan: RunPlan,
  landed: readonly ({ task: ListedTask } & Ticked)[],
): Promise<boolean> {
  const list = listOf(plan);
  if (!list) return true;
  const tasks = landed.map(({ task }) => task);
  const { missing, problem = "They are no longer in it." } = await tickTasks(list.path, tasks, list.format);
  const unticked = new Set(missing);
  const ticks = landed.flatMap(({ task, run, rewrittenAt }) =>
    unticked.has(task.id) ? [] : [[keyOf(list, task), { run, rewrittenAt }]],
  );
  recordTicks(project, list, Object.fromEntries(ticks));
  if (missing.length > 0)
    warn(
      project.context,
      `Could not tick ${someOf(missing)} in ${list.path}. ${problem}`,
      `They have landed, and run again only if their id or text has changed. To tick them: ${editCommand(list.path)}`,
    );
  return missing.length === 0;
}

/** Ticks the tasks that the run has landed. None is ticked twice, so an untick made meanwhile stands. */
export async function tickLanded({ project, state }: StoredRun): Promise<void> {
  const { plan } = state;
  const list = listOf(plan);
  const landed = plan.tasks.filter(({ id }) => state.task(id).stage.status === "landed");
  if (!list || landed.length === 0) return;
  const recorded = recordedTicks(project, list);
  const due = landed.flatMap((task) => (recorded[keyOf(list, task)]?.run === plan.id ? [] : { task, run: plan.id }));
  state.commit({ ticked: await tickAndRecord(project, plan, due) });
}

export async function tipsOfBase(project: Project, { base }: RunPlan): Promise<string[]> {
  return tipsOf(baseNamed(project, await readRefs(project), base));
}

/** Those of the run's tasks that have landed by other means since it began, as by `finish`. */
async function landedMeanwhile(
  { project, state: { plan } }: StoredRun,
  tasks: readonly ListedTask[],
): Promise<LandedTask[]> {
  const list = listOf(plan);
  if (!list || tasks.length === 0) return [];
  const recorded = recordedTicks(project, list);
  const found = await landedAmong(project, list, tasks, [...(await tipsOfBase(project, plan)), `^${plan.start}`]);
  // A landing that has had its tick goes by its box, which the user may have emptied since.
  return found.filter(({ key, run }) => recorded[key]?.run !== run || recorded[key].undone);
}

const asSkipped = (landed: readonly LandedTask[]): TaskChange[] =>
  landed.map(({ task, commit }) => ({ id: task.id, stage: { status: "skipped", commit } }));

/** For a report: a task that the run gave up, and that has been landed by hand since, is done. It writes nothing. */
export async function showLandedByHand(run: StoredRun): Promise<void> {
  const { state } = run;
  const givenUp = new Set(state.withStatus("failed", "conflict", "cancelled", "blocked").map(({ id }) => id));
  const tasks = state.plan.tasks.filter(({ id }) => givenUp.has(id));
  // A base that has since been deleted must not keep the run from being shown.
  const landed = await landedMeanwhile(run, tasks).catch(() => []);
  for (const change of asSkipped(landed)) applyChange(state.task(change.id), change);
}

/** Before a resume. */
export async function skipLanded(run: StoredRun): Promise<void> {
  const { project, state } = run;
  const { plan } = state;
  const open = plan.tasks.filter(({ id }) => isUnderWay(state.task(id)) && !openJob(state.task(id)));
  const list = listOf(plan);
  if (!list || open.length === 0) return;
  const landed = await landedMeanwhile(run, open);
  sayWhySkipped(project, list, plan.base, landed);
  await tickAndRecord(project, plan, landed);
  if (landed.length > 0) state.commit({ tasks: asSkipped(landed) });
}
