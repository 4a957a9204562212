import { deleteRemoteBranch } from "../safety/removal/remote-branch.js";
import type { Project } from "../repo/project.js";
import { CoppiceError } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { type Cleared, tearDown } from "./clearing.js";
import type { Finishing } from "../commands/finish/state.js";

export interface DiscardOptions {
  /** The branch's name, as the user typed it. */
  confirm?: string | undefined;
  /** The same again, to delete the remote branch too. */
  confirmRemote?: string | undefined;
}

function requireConfirmation({ state }: Finishing, { confirm, confirmRemote }: DiscardOptions): void {
  const name = shellWord(state.name);
  const wrong = [confirm, confirmRemote].find((typed) => typed !== undefined && typed !== state.name);
  if (confirm !== undefined && wrong === undefined) return;
  throw new CoppiceError(
    "confirmation-needed",
    wrong === undefined
      ? `Discarding ${state.name} needs its name as confirmation. Nothing was changed.`
      : `"${wrong}" is not "${state.name}". Nothing was changed.`,
    `coppice finish ${name} --discard --confirm ${name}${confirmRemote === undefined ? "" : ` --confirm-remote ${name}`}`,
  );
}

/** Removes the worktree and its branch, saving and pinning all that they held. */
export async function discard(
  project: Project,
  job: Finishing,
  options: DiscardOptions,
): Promise<Cleared & { remoteDeleted: boolean }> {
  requireConfirmation(job, options);
  const { facts, state, pushedAt } = job;
  const how = { work: "save", branches: "any", expected: facts.branch && facts.head } as const;
  let remoteDeleted = false;
  // The remote goes first, since a failure there can be retried only while the worktree exists.
  if (options.confirmRemote !== undefined && pushedAt && project.remote) {
    const planned = await tearDown(project, facts, { ...how, dryRun: true });
    if (planned.worktree.action === "preserved") return { ...planned, remoteDeleted };
    if (planned.branch?.action === "deleted")
      remoteDeleted = await deleteRemoteBranch(project, project.remote, state.name, pushedAt);
  }
  return { ...(await tearDown(project, facts, how)), remoteDeleted };
}
