import { PASSWORD_VARIABLE } from "../base/subprocess.js";
import { parseAddress } from "../run/workers/address.js";
import type { WorkerOptions } from "../run/workers/options.js";
import type { WorkerResult } from "../run/workers/worker.js";
import { withRecovery } from "../safety/with-recovery.js";
import { withConfinement } from "../worktree/begin-confinement.js";

/** Runs tasks in this clone for coordinators elsewhere, until it is drained or aborted. */
export function worker(options: WorkerOptions): Promise<WorkerResult> {
  return withRecovery(options, async (project) => {
    const address = parseAddress(options.queue, process.env[PASSWORD_VARIABLE] || undefined);
    return (await import("../run/workers/worker.js")).runWorker(
      await withConfinement(project, options.confine),
      address,
      options,
    );
  });
}
