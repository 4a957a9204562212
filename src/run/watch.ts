import { createReadStream } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { type Project, withProject } from "../repo/project.js";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { nearest } from "../base/text.js";
import { SECOND } from "../base/units.js";
import { writeDocument } from "../state/stored.js";
import { statOf } from "../base/files.js";
import { isLocked } from "../base/lock.js";
import { endMarked, markedProcesses } from "../system/processes.js";
import { type RunReport, runReport } from "./report.js";
import { cancelFile, isUnderWay, RunState, runPaths, type TaskState } from "./state.js";

export interface WatchOptions extends CommonOptions {
  /** A run's id. Default: the latest live run, else the latest. */
  run?: string | undefined;
}

const isLive = (project: Project, { plan }: RunState): Promise<boolean> => isLocked(runPaths(project, plan.id).lock);

/** The run that is meant. With a `task`, one that has it. */
export async function findRun(project: Project, id: string | undefined, task?: string): Promise<RunState | undefined> {
  const runs = [...RunState.all(project)].filter(({ plan }) => id === undefined || plan.id === id);
  if (id !== undefined && runs.length === 0)
    throw new CoppiceError("no-run", `There is no run ${id}.`, "See the latest: coppice status");
  const fitting = runs.filter(({ tasks }) => task === undefined || tasks.has(task));
  for (const state of fitting) if (await isLive(project, state)) return state;
  if (task === undefined || fitting.length > 0) return fitting[0];
  const guess = nearest(task, runs[0]?.tasks.keys() ?? []);
  throw new CoppiceError(
    "no-run",
    `No run has a task "${task}".${guess ? ` Did you mean "${guess}"?` : ""}`,
    "See the tasks: coppice status",
  );
}

export async function reportOf(project: Project, state: RunState): Promise<RunReport> {
  return runReport(state, state.finished ? "finished" : (await isLive(project, state)) ? "running" : "unfinished");
}

export interface LogsOptions extends WatchOptions {
  /** Default: every task. */
  task?: string | undefined;
  /** Go on until the task, or the run, has ended. */
  follow?: boolean | undefined;
  /** Gets the output piece by piece. The next piece waits for a promise that it returns. */
  onText(task: string, text: string): void | Promise<void>;
}

/** Streams the logs of a run's tasks. */
export function logs(options: LogsOptions): Promise<void> {
  return withProject(options, async (project) => {
    let state = await findRun(project, options.run, options.task);
    if (!state) throw new CoppiceError("no-run", "There has been no run here.", "Start one: coppice run <tasks>");
    const readers = new Map<string, { offset: number; decoder: StringDecoder }>();
    while (state) {
      const tasks: TaskState[] = [...state.tasks.values()].filter(
        ({ id }) => options.task === undefined || id === options.task,
      );
      const more: boolean | undefined =
        options.follow && tasks.some(({ status }) => isUnderWay(status)) && (await isLive(project, state));
      for (const { id, log } of tasks) {
        const reader = readers.get(id) ?? { offset: 0, decoder: new StringDecoder() };
        readers.set(id, reader);
        if (!log || (statOf(log)?.size ?? 0) <= reader.offset) continue;
        for await (const chunk of createReadStream(log, { start: reader.offset, signal: options.signal })) {
          reader.offset += chunk.length;
          await options.onText(id, reader.decoder.write(chunk));
        }
      }
      if (more) await sleep(200, undefined, { signal: options.signal });
      state = more ? RunState.load(project, state.plan.id) : undefined;
    }
  });
}

export interface CancelResult {
  /** Null if nothing was running. */
  run: string | null;
  /** The tasks that were stopped. */
  cancelled: string[];
}

/** The agents of a run that was killed work on until somebody ends them. */
async function endOrphans({ context }: Project, state: RunState, task: string | undefined): Promise<CancelResult> {
  const cancelled: string[] = [];
  for (const { id, job } of state.tasks.values()) {
    if (!job || (task ?? id) !== id || (await markedProcesses(job.id, context)).length === 0) continue;
    await endMarked(job.id, context);
    cancelled.push(id);
  }
  return { run: cancelled.length > 0 ? state.plan.id : null, cancelled };
}

/** Cancels one task of a live run, or stops the run so that it can be resumed. It returns when that has happened. */
export function cancel(options: WatchOptions & { task?: string | undefined } = {}): Promise<CancelResult> {
  return withProject(options, async (project) => {
    const { task } = options;
    const state = await findRun(project, options.run, task);
    if (!state) return { run: null, cancelled: [] };
    if (!(await isLive(project, state))) return endOrphans(project, state, task);
    const { id } = state.plan;
    const underWay = (now: RunState | undefined): string[] =>
      [...(now?.tasks.values() ?? [])]
        .filter((other) => isUnderWay(other.status) && (task ?? other.id) === other.id)
        .map((other) => other.id);
    const cancelled = underWay(state);
    if (task !== undefined && cancelled.length === 0) return { run: id, cancelled };
    writeDocument(cancelFile(project, id, task), {});
    const pending = async (): Promise<boolean> =>
      (await isLive(project, state)) && (task === undefined || underWay(RunState.load(project, id)).length > 0);
    for (const deadline = Date.now() + 15 * SECOND; Date.now() < deadline && (await pending()); )
      await sleep(100, undefined, { signal: options.signal });
    return { run: id, cancelled };
  });
}
