import { setTimeout as sleep } from "node:timers/promises";
import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { warn } from "../base/events.js";
import { SECOND } from "../base/units.js";
import { endMarked } from "../exec/processes.js";
import type { Project } from "../repo/project.js";
import { withProject } from "../repo/project.js";
import type { WatchOptions } from "../run/state/find-run.js";
import { findRun, isLive } from "../run/state/find-run.js";
import { RunState } from "../run/state/state.js";
import { isUnderWay, openJob } from "../run/state/task-state.js";
import { requestCancel } from "../run/steering/cancel-requests.js";

export interface CancelResult {
  /** Null if nothing was running. */
  run: string | null;
  /** The tasks that were stopped. */
  cancelled: string[];
}

/** The agents of a run that was killed work on until somebody ends them. */
async function endOrphans(project: Project, state: RunState, task: string | undefined): Promise<CancelResult> {
  const cancelled: string[] = [];
  for (const taskState of state.tasks.values()) {
    const { id } = taskState;
    const job = openJob(taskState);
    if (job && (task ?? id) === id && (await endMarked(project, job.id))) cancelled.push(id);
  }
  return { run: cancelled.length > 0 ? state.plan.id : null, cancelled };
}

/** Cancels one task of a live run, or stops the run so that it can be resumed. It waits up to 15 s for that. */
export function cancel(options: WatchOptions & { task?: string | undefined } = {}): Promise<CancelResult> {
  return withProject(options, async (project) => {
    const { task } = options;
    const state = await findRun(project, options.run, task);
    if (!state) return { run: null, cancelled: [] };
    if (!(await isLive(project, state.plan.id))) return endOrphans(project, state, task);
    const { id } = state.plan;
    const underWay = (now: RunState | undefined): string[] =>
      [...(now?.tasks.values() ?? [])]
        .filter((other) => isUnderWay(other) && (task ?? other.id) === other.id)
        .map((other) => other.id);
    const cancelled = underWay(state);
    if (task !== undefined && cancelled.length === 0) return { run: id, cancelled };
    requestCancel(project, id, task);
    const pending = async (): Promise<boolean> =>
      (await isLive(project, state.plan.id)) && (task === undefined || underWay(RunState.load(project, id)).length > 0);
    for (const deadline = Date.now() + 15 * SECOND; Date.now() < deadline && (await pending()); )
      await sleep(100, undefined, { signal: options.signal });
    if (await pending()) {
      const hint = `The request stands. To watch the run: ${coppiceCommand(["status"], { "--run": id })}`;
      if (task === undefined) throw new CoppiceError("run-active", `The run ${id} has not stopped yet.`, hint);
      // A task that is being verified together with others ends only when that verify does.
      warn(project.context, `${task} has not ended yet.`, hint);
    }
    return { run: id, cancelled };
  });
}
