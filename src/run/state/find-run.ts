import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { isLocked } from "../../base/lock.js";
import { NameError } from "../../base/name-error.js";
import { didYouMean, nearest } from "../../base/suggest.js";
import type { Project } from "../../repo/project.js";
import { type RunReport, runReport } from "../report/report.js";
import { warnOfDamage } from "./damage.js";
import { RunState, runIds, runPaths } from "./state.js";

export interface WatchOptions extends CommonOptions {
  /** A run's id. Default: the latest live run, else the latest. */
  run?: string | undefined;
}

export const isLive = (project: Project, id: string): Promise<boolean> => isLocked(runPaths(project, id).lock);

/** `otherNames` are what the user may have meant, beside the ids of the runs. */
export function noSuchRun(project: Project, id: string | undefined, otherNames: readonly string[] = []): CoppiceError {
  if (id === undefined)
    return new CoppiceError("no-run", "There has been no run here.", "See how to start one: coppice run --help");
  const better = nearest(id, [...runIds(project), ...otherNames]);
  const message = `There is no run ${id}.${didYouMean(better)}`;
  return new NameError("no-run", message, "See the latest: coppice status", { of: "run", typed: id, better });
}

/** The run with that id, else the latest live one, else the latest. With a `task`, only runs that have it count. */
export async function findRun(project: Project, id: string | undefined, task?: string): Promise<RunState | undefined> {
  const ids = runIds(project).filter((other) => id === undefined || other === id);
  const live: string[] = [];
  for (const other of ids) if (await isLive(project, other)) live.push(other);
  let latest: RunState | undefined;
  // Journals can be long, so none is read that is not needed.
  for (const other of new Set([...live, ...ids])) {
    const state = RunState.load(project, other);
    latest ??= state;
    if (!state || (task !== undefined && !state.tasks.has(task))) continue;
    warnOfDamage(project, state);
    return state;
  }
  if (id !== undefined && !latest) throw noSuchRun(project, id);
  if (task === undefined) return undefined;
  if (latest) warnOfDamage(project, latest);
  const better = nearest(task, latest?.tasks.keys() ?? []);
  const message = `${id === undefined ? "No run has a" : `The run ${id} has no`} task "${task}".${didYouMean(better)}`;
  const hint = `See the tasks: ${coppiceCommand(["status"], { "--run": id })}`;
  throw new NameError("no-run", message, hint, { of: "task", typed: task, better });
}

export async function reportOf(project: Project, state: RunState): Promise<RunReport> {
  if (state.finished) return runReport(project, state, "finished");
  return runReport(project, state, (await isLive(project, state.plan.id)) ? "running" : "unfinished");
}
