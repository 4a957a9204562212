import { createReadStream } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { CoppiceError } from "../base/errors.js";
import { statOf } from "../base/files.js";
import { type Project, withProject } from "../repo/project.js";
import { ReadableLog } from "../run/logs/readable.js";
import type { WatchOptions } from "../run/state/find-run.js";
import { findRun, isLive, noSuchRun } from "../run/state/find-run.js";
import { RunState } from "../run/state/state.js";
import type { TaskState } from "../run/state/task-state.js";
import { hasEnded, isUnderWay } from "../run/state/task-state.js";

export interface LogsOptions extends WatchOptions {
  /** Default: every task. */
  task?: string | undefined;
  /** Go on until the task, or the run, has ended. */
  follow?: boolean | undefined;
  /** Give what was said and done, readably and without control characters, in place of the raw output. */
  transcript?: boolean | undefined;
  /** Gets the output piece by piece. The next piece waits for a promise that it returns. */
  onText(task: string, text: string): void | Promise<void>;
}

/** How far the log of one task has been read. */
interface Reader {
  log: string | undefined;
  offset: number;
  decoder: StringDecoder;
  readable: ReadableLog | undefined;
}

function newReader({ worktreesDir }: Project, state: RunState, task: TaskState, options: LogsOptions): Reader {
  const isShellTask = options.transcript && state.plan.tasks.some(({ id, run }) => id === task.id && run !== undefined);
  const readable = options.transcript ? new ReadableLog({ worktreesDir, isShellTask }) : undefined;
  return { log: task.log, offset: 0, decoder: new StringDecoder(), readable };
}

/** Passes on what is new in the task's log. `isLast` says that there will be no further look at it. */
async function readOn(
  reader: Reader,
  { id, log, stage }: TaskState,
  isLast: boolean,
  options: LogsOptions,
): Promise<void> {
  const { decoder, readable } = reader;
  const give = (text: string | undefined): void | Promise<void> => (text ? options.onText(id, text) : undefined);
  if (log && (statOf(log)?.size ?? 0) > reader.offset) {
    for await (const chunk of createReadStream(log, { start: reader.offset, signal: options.signal })) {
      reader.offset += chunk.length;
      const text = decoder.write(chunk);
      await give(readable ? readable.read(text) : text);
    }
  }
  if (isLast || hasEnded(stage)) await give(readable?.end(stage));
}

/** Throws if no run has the task. If the user may have meant a service's output instead, the hint asks for that. */
async function requireRun(project: Project, { run, task, follow }: LogsOptions): Promise<RunState> {
  try {
    const state = await findRun(project, run, task);
    if (state) return state;
    throw noSuchRun(project, undefined);
  } catch (error) {
    if (!(error instanceof CoppiceError && error.code === "no-run") || run !== undefined) throw error;
    const { serviceLogsHint } = await import("./services/names.js");
    const hint = await serviceLogsHint(project, task, follow);
    throw hint ? new CoppiceError(error.code, error.message, hint) : error;
  }
}

/** Streams the logs of a run's tasks. */
export function logs(options: LogsOptions): Promise<void> {
  return withProject(options, async (project) => {
    let state: RunState | undefined = await requireRun(project, options);
    const readers = new Map<string, Reader>();
    while (state) {
      const tasks: TaskState[] = [...state.tasks.values()].filter(
        ({ id }) => options.task === undefined || id === options.task,
      );
      const more: boolean | undefined =
        options.follow && tasks.some(isUnderWay) && (await isLive(project, state.plan.id));
      for (const task of tasks.filter(({ log }) => log || options.task !== undefined)) {
        // A task that was taken over from another run gets a new log with its next attempt.
        const known = readers.get(task.id);
        const reader = known && known.log === task.log ? known : newReader(project, state, task, options);
        readers.set(task.id, reader);
        await readOn(reader, task, !more, options);
      }
      if (more) await sleep(200, undefined, { signal: options.signal });
      state = more ? RunState.load(project, state.plan.id) : undefined;
    }
  });
}
