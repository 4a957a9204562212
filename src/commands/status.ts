import { unpushedTip } from "../land/push.js";
import { type Project, withProject } from "../repo/project.js";
import { showLandedByHand } from "../run/done/landed.js";
import type { RunReport } from "../run/report/report.js";
import type { WatchOptions } from "../run/state/find-run.js";
import { findRun, reportOf } from "../run/state/find-run.js";
import type { RunState } from "../run/state/state.js";
import type { WorkerReport } from "../run/workers/worker-list.js";
import { readWorkerList } from "../run/workers/worker-list.js";

/** With no run yet, `id` is null and there are no tasks. */
export type StatusResult = Omit<RunReport, "state" | "base"> & {
  state: RunReport["state"] | "none";
  base: string | null;
  /** Null unless the run is live and uses a queue. */
  workers: WorkerReport[] | null;
};

/** Leaves the run's failed push out of the report if the base has been pushed since. The stored run does not change. */
async function forgetOutdatedPushFailure(project: Project, state: RunState): Promise<void> {
  const others = state.holds.filter(({ cause }) => cause !== "push-failed");
  if (others.length === state.holds.length) return;
  const isPushed = await unpushedTip(project, state.plan.base).then(
    (tip) => !tip,
    () => false,
  );
  if (isPushed) state.holds = others;
}

/** Where the latest run stands. */
export function status(options: WatchOptions = {}): Promise<StatusResult> {
  return withProject(options, async (project) => {
    const state = await findRun(project, options.run);
    const nothing = { id: null, base: null, branch: null, needsPerson: [], tasks: [], usage: {}, workers: null };
    if (!state) return { ...nothing, state: "none", ok: true };
    await showLandedByHand({ project, state });
    await forgetOutdatedPushFailure(project, state);
    const report = await reportOf(project, state);
    const hasWorkers = report.state === "running" && state.settings.queue !== undefined;
    return { ...report, workers: hasWorkers ? readWorkerList(project, state.plan.id) : null };
  });
}
