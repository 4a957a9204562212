import { branchesIn, type Refs } from "../../git/refs.js";
import { checkedOutBranches, isClaimed } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import type { BranchFacts } from "../../safety/facts/inspect.js";
import { judgeBranch } from "../../safety/gate.js";
import type { BranchOutcome } from "../../safety/outcome.js";
import { branchOutcome } from "../../safety/outcome.js";
import type { Policy } from "../../safety/policy.js";
import { deleteBranches } from "../../safety/removal/branches.js";

/** The branches that no checkout is on and no live run owns. */
export async function branchesWithoutWorktree(project: Project, refs: Refs): Promise<string[]> {
  const busy = await checkedOutBranches(project);
  const withoutWorktree: string[] = [];
  for (const name of branchesIn(refs))
    if (!busy.has(name) && !(await isClaimed(project, name))) withoutWorktree.push(name);
  return withoutWorktree;
}

/** Deletes each of the branches that has landed. */
export async function sweepBranches(
  project: Project,
  branches: readonly BranchFacts[],
  policy: Policy,
  dryRun: boolean,
): Promise<BranchOutcome[]> {
  const outcomes = branches.map((branch) => branchOutcome(branch, judgeBranch(branch, policy)));
  if (dryRun) return outcomes;
  const toDelete = outcomes.filter(({ action }) => action === "deleted");
  const kept = await deleteBranches(
    project,
    toDelete.map(({ name, commit, proof }) => ({ name, commit, held: proof ? [proof] : [] })),
  );
  return outcomes.map((outcome) => {
    const detail = kept.get(outcome.name);
    return detail ? { ...outcome, action: "kept", detail } : outcome;
  });
}
