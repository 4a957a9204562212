import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { someOf } from "../../base/text.js";
import { readRefs } from "../../git/refs.js";
import { isPushed, retargetChildren } from "../../land/retarget.js";
import type { Project } from "../../repo/project.js";
import type { RemovalOutcome } from "../../safety/outcome.js";
import { deleteRemoteBranch } from "../../safety/removal/remote-branch.js";
import { removeWithSessions } from "../../sessions/remove.js";
import { ancestorsOf } from "../../stacks/parents.js";
import { type BranchRemoval, deleteBranch } from "./branch-only.js";
import type { FinishChoices } from "./options.js";
import { finishCommand } from "./options.js";
import type { Finishing } from "./state.js";

function requireConfirmation({ state }: Finishing, options: FinishChoices): void {
  const { confirm, confirmRemote } = options;
  const { name } = state;
  const wrong = [confirm, confirmRemote].find((typed) => typed !== undefined && typed !== state.name);
  if (confirm !== undefined && wrong === undefined) return;
  const confirmed = { ...options, confirm: name, confirmRemote: confirmRemote === undefined ? undefined : name };
  throw new CoppiceError(
    "confirmation-needed",
    wrong === undefined
      ? `Discarding ${state.name} needs its name as confirmation. Nothing was changed.`
      : `"${wrong}" is not "${state.name}". Nothing was changed.`,
    `To discard it: ${finishCommand(name, confirmed)}`,
  );
}

/** A forge closes the pull requests that target a deleted branch, so they first move to its nearest pushed ancestor. */
async function rescueChildRequests(
  project: Project,
  { state, stacks }: Finishing,
  options: FinishChoices,
): Promise<void> {
  const { name, children } = state;
  const refs = await readRefs(project);
  const pushedAncestor = ancestorsOf(stacks, name).find((ancestor) => isPushed(project, refs, ancestor));
  const to = pushedAncestor ?? stacks.get(name)?.bottom ?? state.base;
  const { failed } = await retargetChildren(project, { from: name, to, children });
  if (failed.length === 0) return;
  throw new CoppiceError(
    "forge-failed",
    `Deleting ${state.remoteBranch} could close the pull request of ${someOf(failed)}. Nothing was discarded.`,
    `To leave it on the remote: ${finishCommand(name, { ...options, confirmRemote: undefined })}`,
  );
}

/** Removes the worktree and its branch, saving and pinning all that they held. */
export async function discardWorktree(
  project: Project,
  finishing: Finishing,
  options: FinishChoices,
): Promise<(RemovalOutcome | BranchRemoval) & { remoteDeleted: boolean }> {
  requireConfirmation(finishing, options);
  const { facts, state, pushedAt } = finishing;
  const how = { work: "save", branches: "any", expected: facts?.branch && facts.head } as const;
  let remoteDeleted = false;
  if (options.confirmRemote !== undefined && !pushedAt)
    warn(project.context, `--confirm-remote has no effect: ${state.name} is not on the remote.`);
  // The remote goes first, since a failure there can be retried only while the worktree exists.
  if (options.confirmRemote !== undefined && pushedAt && state.remote) {
    const planned = facts && (await removeWithSessions(project, facts, { ...how, dryRun: true }));
    if (planned?.worktree.action === "preserved") return { ...planned, remoteDeleted };
    if (planned ? planned.branch?.action === "deleted" : !finishing.longLived) {
      await rescueChildRequests(project, finishing, options);
      remoteDeleted = await deleteRemoteBranch(project, state.remote, state.name, pushedAt);
    }
  }
  return {
    ...(await (facts ? removeWithSessions(project, facts, how) : deleteBranch(project, finishing))),
    remoteDeleted,
  };
}
