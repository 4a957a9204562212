import { withProject } from "../inspect/project.js";
import { CoppiceError } from "../model/errors.js";
import type { RunOptions } from "../run/options.js";
import type { RunReport } from "../run/report.js";
import { type RunResult, runTasks } from "../run/run.js";
import { findRun, reportOf, type WatchOptions } from "../run/watch.js";

/** Runs a task list in parallel worktrees, and lands the results on the base. Once it has begun, even an abort gives a result. */
export function run(options: RunOptions = {}): Promise<RunResult> {
  return runTasks(options, () => {
    throw new CoppiceError("usage", "This build cannot hand tasks to a queue.", "Run it without --queue.");
  });
}

/** With no run yet, `id` is null and there are no tasks. */
export type StatusResult = Omit<RunReport, "state" | "base"> & {
  state: RunReport["state"] | "none";
  base: string | null;
};

/** Where the latest run stands. */
export function status(options: WatchOptions = {}): Promise<StatusResult> {
  return withProject(options, async (project) => {
    const state = await findRun(project, options.run);
    return state
      ? reportOf(project, state)
      : { id: null, state: "none", ok: true, base: null, branch: null, tasks: [], usage: {} };
  });
}
