// Takes one task from where it stands to an ending:
//
// 1. Claim a branch for it, so that no other command takes or deletes that branch.
// 2. If a killed run left a job open, collect what the job left, so that finished work is not done twice.
// 3. Run attempts until one gives finished work, or no retry is left.
// 4. Have the work reviewed, if the run asks for that, and send it through the merge queue. A conflict or a failed
//    verify goes to the agent, and then to a retry. A shell task that conflicts runs again instead.
// 5. Journal the ending, and keep or delete the branch.

import { setTimeout as sleep } from "node:timers/promises";
import { taskPrompt } from "../agents/prompt.js";
import { messageOf, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { type Lock, tryLock } from "../base/lock.js";
import { slug } from "../base/text.js";
import { claimLock } from "../repo/locks.js";
import { assumedRecord } from "../repo/worktree-record.js";
import { setUpWorktree } from "../setup/setup.js";
import { ensureWorktree } from "../worktree/ensure.js";
import { attempt, closeUncounted, runJob, type TaskContext } from "./attempts/attempt.js";
import type { AttemptResult, Job, OpenJob } from "./attempts/job.js";
import { wasCutShort } from "./attempts/job.js";
import { rulesFor } from "./checks/judge.js";
import type { Run } from "./context.js";
import { takeBackStrayTick } from "./done/stray-ticks.js";
import { AgentHalted } from "./holds/holds.js";
import { excerptFor } from "./planning/plan-notes.js";
import { publishTask } from "./publish.js";
import type { MergeQueue, MergeResult } from "./queue/merge-queue.js";
import { acceptRepair, describeMergeFailure, repair } from "./queue/repair.js";
import { acceptReview, awaitsReview, review } from "./queue/review.js";
import { RedBaseError } from "./queue/verification.js";
import type { Ending, Work } from "./state/task-state.js";
import {
  attemptsSinceRetry,
  CANCELLED,
  finishedWork,
  hasEnded,
  isOfReview,
  lastFailure,
  latestCommit,
  openJob,
  stageWithoutJob,
} from "./state/task-state.js";
import {
  claimFreshBranch,
  hasFailedToLand,
  isTakenByUser,
  keepBranch,
  keepsBranch,
  tidyBranch,
} from "./task-branch.js";

export interface ScheduledTask extends TaskContext {
  queue: MergeQueue;
  /** It waits for other tasks, so it starts from their work even if nothing is to land on the base. */
  follows: boolean;
  /** Other tasks wait for it. */
  leads: boolean;
  /** It holds its slot until it has merged, so that the next task sees its work. A verify would make that wait too long. */
  keepsSlot: boolean;
}

/** Ends the loop for a task that meets a new conflict each time it has resolved one. */
const MOST_RESOLVES = 25;

/** The same for a shell task. Each of its conflicts means that other work has landed in its files meanwhile. */
const MOST_RERUNS = 10;

type Failure = Extract<Ending, { status: "failed" | "conflict" | "blocked" | "cancelled" }>;

function instructions({ run, task, taskState }: TaskContext): Job["work"] {
  return task.run === undefined
    ? {
        prompt: taskPrompt({
          task,
          plan: excerptFor(run.state.plan, task),
          rules: rulesFor(run, task),
          guidance: taskState.retries,
          lastFailure: lastFailure(taskState),
        }),
      }
    : { command: task.run };
}

/** Sends the task back to a fresh start if it has retries left, and otherwise returns the failure as its ending. */
function retryOr({ run, task, taskState }: TaskContext, failure: Failure, output: string): Ending | undefined {
  const { reason, commit } = failure;
  const isJournalled = output === taskState.attempts.at(-1)?.outcome?.tail;
  const lastAttempt = { rejection: isJournalled ? { reason } : { reason, output } };
  if (attemptsSinceRetry(taskState) > run.settings.maxRetries) {
    // A `coppice retry` may yet need it for its prompt.
    run.updateQuietly(task.id, { lastAttempt });
    return failure;
  }
  run.update(task.id, { stage: { status: "waiting", partial: commit, reason }, lastAttempt });
  return undefined;
}

/** Sends a shell task that conflicts back to run on top of the other work, unless it has met too many conflicts. */
function rerunOr({ run, task, taskState }: TaskContext, failure: Failure): Ending | undefined {
  if (taskState.reruns >= MOST_RERUNS) return failure;
  const reason = `${failure.reason} It runs again on top of the other work.`;
  run.update(task.id, { stage: { status: "waiting", partial: failure.commit, reason }, newRerun: true });
  return undefined;
}

function acceptAttempt(context: TaskContext, from: string, result: AttemptResult): Ending | undefined {
  const commit = result.commit === from ? null : result.commit;
  if (result.ended !== "done")
    return retryOr(context, { status: "failed", commit, reason: result.message }, result.tail);
  if (!commit) return { status: "empty", commit: null, reason: "It changed nothing." };
  const work = { commit, onto: from, pick: false, fixed: false };
  context.run.update(context.task.id, { stage: { status: "queued", work } });
  return undefined;
}

/** Collects the job that a killed run had open. */
async function resumeJob(context: TaskContext, job: OpenJob): Promise<Ending | undefined> {
  const { taskState } = context;
  const outcome = taskState.attempts.at(-1)?.outcome;
  const result = await runJob(context, { ...job, work: instructions(context) }, { outcome });
  const work = finishedWork(taskState);
  if (wasCutShort(result)) closeUncounted(context, result);
  else if (work && isOfReview(job)) return acceptReview(context, work, job, result);
  else if (work) await acceptRepair(context, work, job, result);
  else return acceptAttempt(context, job.from, result);
  return undefined;
}

async function startAfresh(context: ScheduledTask): Promise<Ending | undefined> {
  const { run, taskState, signal, follows } = context;
  const { state, settings } = run;
  if (settings.retryDelay && lastFailure(taskState)) await sleep(settings.retryDelay, undefined, { signal });
  const startCommit = (): string =>
    state.plan.mode === "merge" || follows || taskState.reruns > 0 ? state.tip : state.plan.start;
  const result = await attempt(context, "task", startCommit, instructions(context));
  return acceptAttempt(context, result.from, result);
}

/** Where nothing is to land on the base, a task joins the integration branch only for the sake of those that follow it. */
async function merge({ run, task, queue, leads, signal }: ScheduledTask, work: Work): Promise<MergeResult> {
  if (run.state.plan.mode === "merge") return queue.submit(task, work, signal);
  const shared = leads && !work.merged ? await queue.submit(task, work, signal) : undefined;
  if (shared && shared.result !== "merged" && shared.result !== "empty") return shared;
  return queue.squashAlone(task, work, { verify: !leads });
}

/** With `--skip-merge` or `--pr`: puts the task's branch at its one commit, and opens its pull request. */
async function leaveOnBranch({ run, task, taskState, branch }: TaskContext, commit: string): Promise<Ending> {
  const { stage } = taskState;
  // Until the branch has moved, a resume must know its present tip as the run's own.
  const placed = { name: branch, deleted: false, placedAt: latestCommit(taskState) ?? commit };
  if ("work" in stage)
    run.updateQuietly(task.id, { stage: { ...stage, work: { ...stage.work, squashed: commit } }, branch: placed });
  await keepBranch(run, branch, commit);
  const published = run.state.plan.mode === "pull-requests" ? await publishTask(run, task, branch) : {};
  return { status: "unmerged", commit, ...published };
}

async function land(context: ScheduledTask, first: Work): Promise<Ending | undefined> {
  const { run, task, taskState } = context;
  for (let work = first, resolves = 0; ; resolves++) {
    // What an agent has changed in a repair is reviewed like the rest.
    if (awaitsReview(run, work)) return review(context, work);
    if (!context.keepsSlot || work.pick) context.slots.release(task.id);
    const merged = await merge(context, work);
    switch (merged.result) {
      case "refused":
        return { status: "failed", commit: latestCommit(taskState), reason: merged.error.message };
      case "empty":
        // A task that is picked onto a base which already has its changes has landed all the same.
        return work.pick
          ? { status: "ready", commit: run.state.tip, ownCommit: false }
          : { status: "empty", commit: null, reason: "Its changes were already there." };
      case "merged":
        return run.state.plan.mode === "merge"
          ? { status: "ready", commit: merged.commit, ownCommit: true }
          : leaveOnBranch(context, merged.commit);
    }
    const isConflict = merged.result === "conflict";
    const repaired = !isConflict || resolves < MOST_RESOLVES ? await repair(context, work, merged) : undefined;
    if (repaired && "work" in repaired) {
      work = repaired.work;
      continue;
    }
    const failure: Failure = {
      status: isConflict ? "conflict" : "failed",
      commit: latestCommit(taskState),
      reason: [describeMergeFailure(merged), repaired?.refusal].join(" ").trim(),
    };
    if (task.run === undefined) return retryOr(context, failure, isConflict ? "" : merged.output);
    // A shell task that fails verify would only do the same again.
    return isConflict ? rerunOr(context, failure) : failure;
  }
}

type Unclaimed = Omit<ScheduledTask, "branch">;

/** Gives the task a new branch. A job that was open on the old one cannot be collected, and is closed. */
async function claimNewBranch({ run, task, taskState }: Unclaimed, claims: Lock[]): Promise<string> {
  const { project } = run;
  const { branch, claim } = await claimFreshBranch(project, project.config.branchPrefix + slug(task.id));
  claims.push(claim);
  const closed = openJob(taskState) ? { stage: stageWithoutJob(taskState) } : {};
  run.updateQuietly(task.id, { branch: { name: branch, deleted: false }, ...closed });
  return branch;
}

/** Takes the task's branch back, if it has one that no other run has claimed. */
async function reclaimBranch({ run, taskState: { branch } }: Unclaimed, claims: Lock[]): Promise<string | undefined> {
  const claim = branch && !branch.deleted && (await tryLock(claimLock(run.project, branch.name)));
  if (!claim) return undefined;
  claims.push(claim);
  return branch.name;
}

/** For `--keep-failed`. A new worktree gets its included files now, and its setup from the user's `coppice start`. */
async function checkOutFailed({ project, state, settings }: Run, branch: string): Promise<void> {
  const origin = (): { commit: string; settings: Record<string, string> } => ({ commit: state.tip, settings: {} });
  const worktree = await ensureWorktree(project, { branch, naming: "owned", origin, warm: settings.warm });
  try {
    if (assumedRecord(worktree.gitDir).ready === false)
      await setUpWorktree(project, { ...worktree, base: state.plan.base }, { setup: false });
  } finally {
    worktree.lease.release();
  }
}

/**
 * Journals the ending, if there is one, and keeps or deletes the branch. A branch that stays is put in place before the
 * ending is journalled, since a resume would not look at it again.
 */
async function conclude({ run, task, taskState, branch }: TaskContext, given: Ending | undefined): Promise<void> {
  const { stage } = taskState;
  // The merge queue journals `ready` itself, and no later error takes the work off the integration branch.
  const ending = hasEnded(stage) ? stage : given;
  const complain = (error: unknown): void => warn(run.project.context, `${task.id}: ${messageOf(error)}`);
  if (taskState.attempts.length > 0 && ending?.status !== "ready" && ending?.status !== "landed")
    await takeBackStrayTick(run, task).catch(complain);
  const keeps = keepsBranch(taskState, ending);
  if (keeps) await tidyBranch(run, taskState, ending).catch(complain);
  if (ending && ending !== stage) run.update(task.id, { stage: ending, endedAt: Date.now() });
  if (!keeps) await tidyBranch(run, taskState, ending).catch(complain);
  else if (hasFailedToLand(ending) && run.settings.keepFailed) await checkOutFailed(run, branch).catch(complain);
}

/** The ending that an error gives a task. Undefined if the run or its agent stops, so that a resume can go on with it. */
function endingAfter({ run, taskState, signal }: TaskContext, thrown: unknown): Ending | undefined {
  const error = toCoppiceError(thrown);
  if (error.code === "disk-full" || error.code === "queue-failed") run.stop(error);
  if (run.signal.aborted || error instanceof RedBaseError || thrown instanceof AgentHalted) return undefined;
  const commit = latestCommit(taskState);
  return signal.aborted
    ? { status: "cancelled", commit, reason: CANCELLED }
    : { status: "failed", commit, reason: error.message };
}

/** Takes a task to an ending, unless the run stops first. */
export async function driveTask(scheduled: Unclaimed): Promise<void> {
  const { run, task, taskState } = scheduled;
  const claims: Lock[] = [];
  try {
    const reclaimed = await reclaimBranch(scheduled, claims);
    const context = { ...scheduled, branch: reclaimed ?? (await claimNewBranch(scheduled, claims)) };
    let ending: Ending | undefined;
    try {
      const job = openJob(taskState);
      if (job) ending = await resumeJob(context, job);
      if (reclaimed && !ending && (await isTakenByUser(run.project, taskState))) {
        progress(run.project.context, `${reclaimed} is yours now, so ${task.id} goes on under another name.`);
        context.branch = await claimNewBranch(scheduled, claims);
      }
      while (!ending) {
        const work = finishedWork(taskState);
        ending = await (work ? land(context, work) : startAfresh(context));
      }
    } catch (error) {
      ending = endingAfter(context, error);
    }
    context.slots.release(task.id);
    // A job that is still open keeps its branch, by which a resume finds its work.
    if (ending || !openJob(taskState)) await conclude(context, ending);
  } finally {
    for (const claim of claims) claim.release();
  }
}
