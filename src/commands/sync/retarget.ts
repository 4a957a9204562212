import { type Retargeting, recordedTarget, retargetRequests } from "../../land/retarget.js";
import type { Syncing, SyncOutcome } from "./branch.js";
import type { SyncPlan } from "./plan.js";

/**
 * Moves the pull requests of the branches that have left their parent. Until a branch is pushed, that waits for the
 * remote to have the parent's landing: before that, the request would seem to hold the parent's work.
 */
export async function retargetSynced(
  { project, stacks, options }: Syncing,
  synced: readonly [SyncPlan, SyncOutcome][],
): Promise<void> {
  const moves = synced.flatMap(([{ branch, base, target, onto, problem }, { action, pushProblem }]): Retargeting[] => {
    const from = recordedTarget(project, branch) ?? stacks.get(branch)?.followed[0] ?? base.name;
    const followsLanding = options.onto === undefined && options.fetch !== false && onto === target.remote;
    const pushed = options.push && !pushProblem && (action === "rebased" || action === "current");
    const moved = from !== target.name && !problem && action !== "landed" && (pushed || followsLanding);
    return moved ? [{ branch, from, to: target.label }] : [];
  });
  await retargetRequests(project, moves);
}
