import { batched } from "../base/batched.js";
import { warn } from "../base/events.js";
import { type Lock, tryLock } from "../base/lock.js";
import { BASE_KEY, CONFINED_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { isContention } from "../git/git.js";
import { branchRef, branchTip, readReflog, readRefs, updateRefs } from "../git/refs.js";
import { TASK_KEY } from "../land/task-trailers.js";
import { checkedOutBranches } from "../repo/branches.js";
import { claimLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { type BranchToDelete, deleteBranches } from "../safety/removal/branches.js";
import { freeBranchName } from "../worktree/ensure.js";
import { trailersOf } from "./done/key.js";
import type { RunState } from "./state/state.js";
import type { Ending, TaskState } from "./state/task-state.js";
import { currentAttempts, finishedWork, latestCommit } from "./state/task-state.js";

/** A run, live or not. */
export interface StoredRun {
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

const deleters = new WeakMap<Project, (branch: BranchToDelete) => Promise<Map<string, string>>>();

/** Tasks often end together, and one transaction then serves them all. Returns why the branch was kept, if it was. */
async function deleteWithOthers(project: Project, branch: BranchToDelete): Promise<string | undefined> {
  const deleter =
    deleters.get(project) ?? batched((all: BranchToDelete[]) => deleteBranches(project, all, true), isContention);
  deleters.set(project, deleter);
  return (await deleter(branch)).get(branch.name);
}

/** Deletes a branch of the run, and returns whether it is gone. Its tip is pinned. */
export async function dropBranch(project: Project, name: string): Promise<boolean> {
  const commit = await branchTip(project, name);
  if (!commit) return true;
  // Its earlier commits need no pin. Each got one when its attempt's worktree was removed, unless it holds an included
  // file, which must not be kept in git.
  const earlier = (await readReflog(project, branchRef(name)))
    .map((entry) => entry.commit)
    .filter((other) => other !== commit);
  const why = await deleteWithOthers(project, { name, commit, held: earlier });
  if (why) warn(project.context, `Kept the branch ${name}: ${why}.`, "coppice sweep --merged-branches");
  return why === undefined;
}

/** Leaves a task's branch to the user: at `commit`, and with its base recorded for `coppice finish`. */
export async function keepBranch({ project, state }: StoredRun, name: string, commit: string): Promise<void> {
  if (!(await checkedOutBranches(project)).has(name))
    await updateRefs(project, [{ ref: branchRef(name), to: commit }], "kept");
  await writeBranchSettings(project, name, {
    [BASE_KEY]: state.plan.base,
    ...(project.config.confine.enabled && { [CONFINED_KEY]: "true" }),
  }).catch(() => {});
}

/** The commits at which the run may have left the task's branch. */
function ownCommits(task: TaskState): string[] {
  const ofAttempts = currentAttempts(task).flatMap(({ from, result }) => [from, result]);
  const commits = [...ofAttempts, task.branch?.placedAt, finishedWork(task)?.commit, latestCommit(task)];
  return commits.flatMap((commit) => commit ?? []);
}

/** Whether the user has checked the task's branch out, or moved it, while the run stood still. */
export async function isTakenByUser(project: Project, task: TaskState): Promise<boolean> {
  const { branch } = task;
  if (!branch || branch.deleted) return false;
  if ((await checkedOutBranches(project)).has(branch.name)) return true;
  const tip = await branchTip(project, branch.name);
  // An attempt that was stopped before it had a worktree leaves the branch where the one before it did.
  const earlier = task.attempts.findLast(({ from, result }) => result !== undefined && result !== from)?.result;
  return tip !== undefined && tip !== earlier && !ownCommits(task).includes(tip);
}

export const hasFailedToLand = (ending: Ending | undefined): boolean =>
  ending?.status === "failed" || ending?.status === "conflict";

/** The ending leaves nothing on the task's own branch that is not also on the integration branch. */
export const isMerged = (ending: Ending | undefined): boolean =>
  ending?.status === "ready" || ending?.status === "landed" || ending?.status === "empty";

/** Whether the task's branch stays for the user. Without an `ending`, the run has stopped before the task had one. */
export const keepsBranch = (task: TaskState, ending: Ending | undefined): boolean =>
  hasFailedToLand(ending) || (!isMerged(ending) && (ending ? ending.commit : latestCommit(task)) !== null);

/** Keeps the task's branch if it holds work that has not landed, and deletes it otherwise. */
export async function tidyBranch(run: StoredRun, task: TaskState, ending: Ending | undefined): Promise<void> {
  const { project, state } = run;
  const { id, branch } = task;
  if (!branch || branch.deleted) return;
  const start = currentAttempts(task)[0]?.from ?? state.tip;
  if (keepsBranch(task, ending)) {
    await keepBranch(run, branch.name, (ending ? ending.commit : latestCommit(task)) ?? start);
    // The commit of an unmerged task has the trailer. Any other gets it from here, when `finish` lands the branch.
    const [trailer] =
      ending?.status === "unmerged"
        ? []
        : trailersOf(
            state.plan,
            state.plan.tasks.find((one) => one.id === id),
          );
    if (trailer) await writeBranchSettings(project, branch.name, { [TASK_KEY]: trailer }).catch(() => {});
    return;
  }
  if (await dropBranch(project, branch.name))
    state.commit({ tasks: [{ id, branch: { name: branch.name, deleted: true } }] });
}
