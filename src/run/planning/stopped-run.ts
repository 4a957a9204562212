// Finds the run that `--resume` or `--abandon` means, and skips what was ticked while it stood still.

import { relative, resolve } from "node:path";
import { CoppiceError, toCoppiceError } from "../../base/errors.js";
import { exists, realPath } from "../../base/files.js";
import { type Lock, tryLock } from "../../base/lock.js";
import type { Project } from "../../repo/project.js";
import { type ListedTask, readTasks } from "../../tasks/read.js";
import type { RunOptions } from "../options.js";
import { fileArguments, newRunCommand } from "../report/next-commands.js";
import { noticeShortJournal } from "../state/damage.js";
import { noSuchRun } from "../state/find-run.js";
import { formatOfPlan, type RunPlan } from "../state/plan.js";
import { RunState, runPaths } from "../state/state.js";
import type { TaskChange, TaskState } from "../state/task-state.js";
import { isUnderWay, latestCommit, openJob } from "../state/task-state.js";

function noRunToGoOnWith(project: Project, options: RunOptions, which: string | undefined): CoppiceError {
  if (which === undefined || !exists(resolve(project.cwd, which))) {
    const files = [...RunState.all(project)].flatMap(({ plan: { source } }) =>
      source.kind === "file" ? relative(project.cwd, source.path) : [],
    );
    return noSuchRun(project, which, files);
  }
  const message = `There has been no run of ${which}, so there is nothing to ${options.abandon ? "give up" : "resume"}.`;
  const list = fileArguments(which, options.format);
  const hint = options.abandon ? "See the latest run: coppice status" : `To start one: ${newRunCommand(list, options)}`;
  return new CoppiceError("no-run", message, hint);
}

/**
 * Locks the latest unfinished run, or the one that the options name by its id or its task file. If there is none, it
 * returns the latest that has finished.
 */
export async function lockStoppedRun(project: Project, options: RunOptions, locks: Lock[]): Promise<RunState> {
  const which = [options.abandon, options.resume].find((given) => typeof given === "string") ?? options.tasks;
  const isMeant = ({ id, source }: RunPlan): boolean =>
    which === undefined ||
    which === id ||
    (source.kind === "file" && realPath(source.path) === realPath(resolve(project.cwd, which)));
  let live: string | undefined;
  let latest: RunState | undefined;
  for (const found of RunState.all(project)) {
    const { plan, finished } = found;
    if (!isMeant(plan)) continue;
    latest ??= found;
    const lock = finished ? undefined : await tryLock(runPaths(project, plan.id).lock);
    if (!finished && !lock) live ??= plan.id;
    if (!lock) continue;
    locks.push(lock);
    // It may have gone on, or finished, between the first reading and the lock.
    const state = RunState.load(project, plan.id);
    if (!state) continue;
    await noticeShortJournal(project, state);
    return state;
  }
  if (live)
    throw new CoppiceError("run-active", `The run ${live} is still going.`, `Watch it: coppice status --run ${live}`);
  if (latest) return latest;
  throw noRunToGoOnWith(project, options, which);
}

/** The tasks that are ticked in the run's file now. A file that is gone has none; one that cannot be read throws. */
async function readTicked(plan: RunPlan): Promise<ListedTask[]> {
  const { source } = plan;
  if (source.kind !== "file") return [];
  try {
    const tasks = exists(source.path) ? await readTasks(source.path, formatOfPlan(plan)) : [];
    return tasks.filter(({ completed }) => completed);
  } catch (thrown) {
    const { message, hint } = toCoppiceError(thrown);
    const why = "The run cannot go on without knowing which tasks have been ticked meanwhile";
    throw new CoppiceError("bad-task-file", `${why}: ${message}`, hint);
  }
}

/** Skips the tasks that were ticked while the run stood still, by the user or by another run. */
export async function skipTicked(state: RunState): Promise<void> {
  const maySkip = (task: TaskState): boolean => isUnderWay(task) && !openJob(task);
  if (![...state.tasks.values()].some(maySkip)) return;
  const ticked = await readTicked(state.plan);
  const tasks = ticked.flatMap(({ id, title }): TaskChange[] => {
    const task = state.tasks.get(id);
    if (task?.title !== title || !maySkip(task)) return [];
    return [{ id, stage: { status: "skipped", commit: latestCommit(task) } }];
  });
  if (tasks.length > 0) state.commit({ tasks });
}
