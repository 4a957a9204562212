import { progress, warn } from "../../base/events.js";
import { git, splitRecords } from "../../git/git.js";
import { branchRef, branchTip, isAncestor, resolveCommit, updateRefs } from "../../git/refs.js";
import { checkedOutBranches } from "../../repo/branches.js";
import type { Run } from "../context.js";
import { claimFreshBranch, type StoredRun } from "../task-branch.js";

type BranchOwner = Pick<Run, "project" | "state" | "locks">;

/** Whether the user has moved the integration branch to a commit that the run does not know. */
export async function wasMovedByUser({ project, state }: StoredRun): Promise<boolean> {
  const found = await branchTip(project, state.branch);
  return found !== undefined && !state.tips.has(found);
}

/**
 * Leaves the integration branch to a user who has moved it or has it checked out, and takes another name. Moving a
 * branch under a checkout would make its files look like edits that undo the run's work.
 */
export async function leaveIfTaken(run: BranchOwner): Promise<void> {
  const { project, state, locks } = run;
  const taken = state.branch;
  const wasMoved = await wasMovedByUser(run);
  if (!wasMoved && !(await checkedOutBranches(project)).has(taken)) return;
  const { branch, claim } = await claimFreshBranch(project, state.plan.branch);
  locks.push(claim);
  state.commit({ branch });
  if (wasMoved)
    warn(project.context, `${taken} has been changed, so the run goes on as ${branch}, without those changes.`);
  else progress(project.context, `${taken} is checked out, so the run goes on as ${branch}.`);
}

/** Puts the integration branch at the journalled tip. Every move of that branch goes through here. */
export async function moveIntegrationBranch(run: BranchOwner, reason: string): Promise<void> {
  const { project, state } = run;
  await leaveIfTaken(run);
  const from = (await branchTip(project, state.branch)) ?? null;
  if (from !== state.tip) await updateRefs(project, [{ ref: branchRef(state.branch), to: state.tip, from }], reason);
}

/** Puts the integration branch where the journal says. Commits that the user added while the run stood still join it. */
export async function restoreIntegrationBranch(run: BranchOwner): Promise<void> {
  const { project, state } = run;
  const found = await resolveCommit(project, branchRef(state.branch));
  if (found && !state.tips.has(found) && (await isAncestor(project, state.tip, found))) {
    const added = splitRecords(
      await git(project, ["rev-list", "--reverse", "--no-merges", `${state.tip}..${found}`]),
      "\n",
    );
    state.commit({ tip: found, added: [...state.added, ...added] });
  }
  await moveIntegrationBranch(run, "run");
}
