// The ends of a branch that has no worktree, as after a sweep or `run --skip-merge`. None of them makes one.

import { BASE_KEY, branchSetting, writeBranchSettings } from "../../git/branch-settings.js";
import type { Project } from "../../repo/project.js";
import type { BranchOutcome } from "../../safety/outcome.js";
import { deleteBranches } from "../../safety/removal/branches.js";
import type { Finishing } from "./state.js";

/** What became of such a branch. It has the shape of a `RemovalOutcome` with no worktree. */
export interface BranchRemoval {
  worktree?: undefined;
  branch: BranchOutcome;
}

/** Deletes the branch, unless it is long-lived, has moved, or has been checked out meanwhile. Its commits are pinned. */
export async function deleteBranch(project: Project, { state, longLived }: Finishing): Promise<BranchRemoval> {
  const branch = { name: state.name, commit: state.head ?? "" };
  if (longLived) return { branch: { ...branch, action: "kept", detail: "a long-lived branch" } };
  const problem = (await deleteBranches(project, [{ ...branch, held: [] }])).get(branch.name);
  if (!problem) return { branch: { ...branch, action: "deleted", detail: "as asked" } };
  return { branch: { ...branch, action: "kept", detail: problem } };
}

/** No sweep deletes a branch that has not landed. With its base recorded, `list` keeps it in sight too. */
export async function keepBranch(project: Project, { state, longLived }: Finishing): Promise<void> {
  if (!longLived && !branchSetting(project, state.name, BASE_KEY))
    await writeBranchSettings(project, state.name, { [BASE_KEY]: state.base });
}
