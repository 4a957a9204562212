import { deleteBranches } from "../apply/branches.js";
import { BASE_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { branchRef, readReflog, readRefs, resolveCommit, updateRefs } from "../git/refs.js";
import { checkedOutBranches } from "../inspect/branches.js";
import type { Project } from "../inspect/project.js";
import { freeBranchName } from "../lifecycle/ensure.js";
import { warn } from "../model/events.js";
import { claimLock } from "../state/locks.js";
import { type Lock, tryLock } from "../system/lock.js";
import type { Run } from "./context.js";

/** Takes a branch name that nothing has, and holds it against other runs, starts and sweeps. */
export async function claimFreshBranch(project: Project, wanted: string): Promise<{ branch: string; claim: Lock }> {
  for (;;) {
    const branch = await freeBranchName(project, await readRefs(project), wanted);
    const claim = await tryLock(claimLock(project, branch));
    if (claim) return { branch, claim };
  }
}

/** Deletes a branch of the run. Its tip is pinned unless `held` has it. Returns whether it is gone. */
export async function dropBranch(project: Project, name: string, held: readonly string[]): Promise<boolean> {
  const commit = await resolveCommit(project, branchRef(name));
  if (!commit) return true;
  // Whatever else it once held was pinned when that attempt's worktree went, or must not be, for an included file's sake.
  const earlier = (await readReflog(project, branchRef(name)))
    .map((entry) => entry.commit)
    .filter((other) => other !== commit);
  const why = (await deleteBranches(project, [{ name, commit, held: [...held, ...earlier] }], true)).get(name);
  if (why) warn(project.context, `Kept the branch ${name}: ${why}.`, "coppice sweep --merged-branches");
  return why === undefined;
}

/** Leaves a task's branch for the user: at `commit`, and knowing its base. */
export async function keepBranch({ project, state }: Run, name: string, commit: string): Promise<void> {
  if (!(await checkedOutBranches(project)).has(name))
    await updateRefs(project, [{ ref: branchRef(name), to: commit }], "kept");
  await writeBranchSettings(project, name, { [BASE_KEY]: state.plan.base }).catch(() => {});
}
