import { deleteBranches } from "../../safety/removal/branches.js";
import { branchesIn, type Refs } from "../../git/refs.js";
import { checkedOutBranches, isClaimed } from "../../inspect/branches.js";
import type { Project } from "../../repo/project.js";
import type { BranchFacts } from "../../model/facts.js";
import type { Policy } from "../../safety/policy.js";
import { judgeBranch } from "../../safety/gate.js";
import { type BranchOutcome, branchOutcome } from "../../lifecycle/clearing.js";

/** The branches that no checkout is on and no live run owns. */
export async function looseBranches(project: Project, refs: Refs): Promise<string[]> {
  const busy = await checkedOutBranches(project);
  const loose: string[] = [];
  for (const name of branchesIn(refs)) if (!busy.has(name) && !(await isClaimed(project, name))) loose.push(name);
  return loose;
}

/** Deletes those of them that have landed. */
export async function sweepBranches(
  project: Project,
  branches: readonly BranchFacts[],
  policy: Policy,
  dryRun: boolean,
): Promise<BranchOutcome[]> {
  const outcomes = branches.map((branch) => branchOutcome(branch, judgeBranch(branch, policy)));
  if (dryRun) return outcomes;
  const doomed = outcomes.filter(({ action }) => action === "deleted");
  const kept = await deleteBranches(
    project,
    doomed.map(({ name, commit, proof }) => ({ name, commit, held: proof ? [proof] : [] })),
  );
  return outcomes.map((outcome) => {
    const detail = kept.get(outcome.name);
    return detail ? { ...outcome, action: "kept", detail } : outcome;
  });
}
