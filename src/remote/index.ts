// BullMQ and ioredis are loaded only through the two dynamic imports here.
import { withProject } from "../repo/project.js";
import { changing } from "../lifecycle/command.js";
import type { CommonOptions } from "../base/events.js";
import type { AgentOptions, RunOptions } from "../run/options.js";
import type { RunReport } from "../run/report.js";
import { type RunResult, runTasks } from "../run/run.js";
import { findRun, reportOf, type WatchOptions } from "../run/watch.js";
import { PASSWORD_VARIABLE } from "../base/subprocess.js";
import { parseAddress } from "../run/workers/address.js";
import { readWorkerList, type WorkerReport } from "../run/workers/worker-list.js";

export type { WorkerReport };

/** Runs a task list in parallel worktrees, and lands the results on the base. Once it has begun, even an abort gives a result. */
export function run(options: RunOptions = {}): Promise<RunResult> {
  return runTasks(options, async (project, url, { id }) => {
    const address = parseAddress(url, process.env[PASSWORD_VARIABLE] || undefined);
    return (await import("./coordinator.js")).coordinate(project, address, id);
  });
}

export interface WorkerOptions extends CommonOptions, AgentOptions {
  /** The URL of a Valkey or Redis server. */
  queue: string;
  /** Default: the config's `run.max_parallel`. */
  maxParallel?: number | undefined;
  /** Take tasks that are shell commands. */
  allowShell?: boolean | undefined;
  warm?: boolean | undefined;
  /** When it aborts, the worker finishes what it has and returns. `signal` stops that work, and hands it back. */
  drain?: AbortSignal | undefined;
}

export interface WorkerResult {
  name: string;
  /** How many jobs it took. */
  jobs: number;
}

/** Runs tasks in this clone for coordinators elsewhere, until it is drained or aborted. */
export function worker(options: WorkerOptions): Promise<WorkerResult> {
  return changing(options, async (project) => {
    const address = parseAddress(options.queue, process.env[PASSWORD_VARIABLE] || undefined);
    return (await import("./worker.js")).serve(project, address, options);
  });
}

/** With no run yet, `id` is null and there are no tasks. */
export type StatusResult = Omit<RunReport, "state" | "base"> & {
  state: RunReport["state"] | "none";
  base: string | null;
  /** Null unless the run is live and uses a queue. */
  workers: WorkerReport[] | null;
};

/** Where the latest run stands. */
export function status(options: WatchOptions = {}): Promise<StatusResult> {
  return withProject(options, async (project) => {
    const state = await findRun(project, options.run);
    if (!state)
      return { id: null, state: "none", ok: true, base: null, branch: null, tasks: [], usage: {}, workers: null };
    const report = await reportOf(project, state);
    const hasWorkers = report.state === "running" && state.settings.queue !== undefined;
    return { ...report, workers: hasWorkers ? readWorkerList(project, state.plan.id) : null };
  });
}
