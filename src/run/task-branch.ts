import { type DoomedBranch, deleteBranches } from "../safety/removal/branches.js";
import { BASE_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { isContention } from "../git/git.js";
import { branchRef, branchTip, readReflog, readRefs, updateRefs } from "../git/refs.js";
import { checkedOutBranches } from "../inspect/branches.js";
import type { Project } from "../repo/project.js";
import { freeBranchName } from "../worktree/ensure.js";
import { warn } from "../base/events.js";
import type { TaskStatus } from "../base/task.js";
import { claimLock } from "../state/locks.js";
import { batched } from "../base/batched.js";
import { type Lock, tryLock } from "../base/lock.js";
import type { RunState, TaskState } from "./state.js";

/** A run, live or not. */
interface Owner {
  project: Project;
  state: RunState;
}

/** Takes a branch name that nothing has, and holds it against other runs, starts and sweeps. */
export async function claimFreshBranch(project: Project, wanted: string): Promise<{ branch: string; claim: Lock }> {
  for (;;) {
    const branch = await freeBranchName(project, await readRefs(project), wanted);
    const claim = await tryLock(claimLock(project, branch));
    if (claim) return { branch, claim };
  }
}

const deleters = new WeakMap<Project, (branch: DoomedBranch) => Promise<Map<string, string>>>();

/** Tasks often end together, and one transaction then serves them all. Returns why the branch was kept, if it was. */
async function deleteWithOthers(project: Project, branch: DoomedBranch): Promise<string | undefined> {
  const deleter =
    deleters.get(project) ?? batched((all: DoomedBranch[]) => deleteBranches(project, all, true), isContention);
  deleters.set(project, deleter);
  return (await deleter(branch)).get(branch.name);
}

/** Deletes a branch of the run. Its tip is pinned unless `held` has it. Returns whether it is gone. */
export async function dropBranch(project: Project, name: string, held: readonly string[]): Promise<boolean> {
  const commit = await branchTip(project, name);
  if (!commit) return true;
  // Whatever else it once held was pinned when that attempt's worktree went, or must not be, for an included file's sake.
  const earlier = (await readReflog(project, branchRef(name)))
    .map((entry) => entry.commit)
    .filter((other) => other !== commit);
  const why = await deleteWithOthers(project, { name, commit, held: [...held, ...earlier] });
  if (why) warn(project.context, `Kept the branch ${name}: ${why}.`, "coppice sweep --merged-branches");
  return why === undefined;
}

/** Leaves a task's branch for the user: at `commit`, and knowing its base. */
export async function keepBranch({ project, state }: Owner, name: string, commit: string): Promise<void> {
  if (!(await checkedOutBranches(project)).has(name))
    await updateRefs(project, [{ ref: branchRef(name), to: commit }], "kept");
  await writeBranchSettings(project, name, { [BASE_KEY]: state.plan.base }).catch(() => {});
}

/** Whether the user has checked the task's branch out, or moved it, while the run stood still. */
export async function isTakenOver(project: Project, task: TaskState): Promise<boolean> {
  const { branch, branchGone, left, commit, work, onto } = task;
  if (!branch || branchGone) return false;
  if ((await checkedOutBranches(project)).has(branch)) return true;
  const tip = await branchTip(project, branch);
  return tip !== undefined && ![left, commit, work, onto].includes(tip);
}

export const isTroubled = (status: TaskStatus): boolean => status === "failed" || status === "conflict";

/** Whether a task that ends so leaves its branch for the user. */
export const keepsBranch = ({ commit }: TaskState, status: TaskStatus): boolean =>
  isTroubled(status) || (commit !== null && status !== "ready" && status !== "empty");

/** Keeps the task's branch if it holds work that has not landed, and deletes it otherwise. */
export async function tidyBranch(owner: Owner, task: TaskState, status: TaskStatus): Promise<void> {
  const { project, state } = owner;
  const { id, branch, branchGone, commit, work, left, onto = state.tip } = task;
  if (!branch || branchGone) return;
  if (keepsBranch(task, status)) return keepBranch(owner, branch, commit ?? onto);
  const spent = status === "ready" || status === "empty" ? [work, left] : [];
  if (await dropBranch(project, branch, [state.tip, onto, ...spent.flatMap((held) => held ?? [])]))
    state.commit({ tasks: [{ id, branchGone: true }] });
}
