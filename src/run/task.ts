import { setTimeout as sleep } from "node:timers/promises";
import { taskPrompt } from "../agents/prompt.js";
import { ensureWorktree } from "../worktree/ensure.js";
import { messageOf, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import type { TaskStatus } from "../base/task.js";
import { slug } from "../base/text.js";
import { claimLock } from "../state/locks.js";
import { type Lock, tryLock } from "../base/lock.js";
import type { AttemptResult, Job, OpenJob } from "./attempts/job.js";
import { attempt, execute, type Turn, uncount, wasCutShort } from "./attempts.js";
import type { Run } from "./context.js";
import { acceptMend, describeTrouble, mend } from "./mend.js";
import type { MergeQueue, MergeResult } from "./merge-queue.js";
import { openPullRequest } from "./publish.js";
import { claimFreshBranch, isTakenOver, isTroubled, keepBranch, keepsBranch, tidyBranch } from "./task-branch.js";

export interface TaskTurn extends Turn {
  queue: MergeQueue;
  /** It waits for other tasks, so it starts from their work even if nothing is to be merged. */
  follows: boolean;
  /** Other tasks wait for it. */
  leads: boolean;
  /** Slow verifies must not hold up new tasks, but a quick merge is worth waiting for: the next task then sees it. */
  keepsSlot: boolean;
}

/** A bound for a task that is overtaken every time it has resolved a conflict. */
const MOST_RESOLVES = 25;

interface Ending {
  status: TaskStatus;
  reason?: string;
}

function workOf({ run, task, now }: Turn): Job["work"] {
  return task.run === undefined
    ? { prompt: taskPrompt({ task, rules: run.settings.rules, lastFailure: now.lastFailure }) }
    : { command: task.run };
}

/** Gives the task another start if it has retries left. */
function retryOr({ run, task, now }: Turn, ending: Ending, detail: string): Ending | undefined {
  if (now.attempts > run.settings.maxRetries) return ending;
  const afresh = { job: null, outcome: null, work: null, pick: false, fixed: false };
  run.update(task.id, {
    ...afresh,
    status: "waiting",
    reason: ending.reason,
    lastFailure: `${ending.reason}\n${detail}`,
  });
  return undefined;
}

function acceptAttempt(turn: Turn, from: string, { ended, commit, message, tail }: AttemptResult): Ending | undefined {
  const { run, task } = turn;
  const changed = commit !== from;
  if (ended === "done" && changed) {
    run.update(task.id, { status: "queued", job: null, outcome: null, work: commit, commit, onto: from });
    return undefined;
  }
  run.update(task.id, { commit: changed ? commit : null, onto: from });
  return ended === "done"
    ? { status: "empty", reason: "It changed nothing." }
    : retryOr(turn, { status: "failed", reason: message }, tail);
}

/** Takes up the job that a killed run had under way. */
async function takeUp(turn: Turn, job: OpenJob): Promise<Ending | undefined> {
  const result = await execute(turn, { ...job, work: workOf(turn) }, { outcome: turn.now.outcome ?? undefined });
  if (wasCutShort(result)) uncount(turn, job, result);
  else if (job.role === "task") return acceptAttempt(turn, job.from, result);
  else await acceptMend(turn, job, result);
  return undefined;
}

async function start(turn: TaskTurn): Promise<Ending | undefined> {
  const { run, now, signal } = turn;
  if (now.lastFailure && run.settings.retryDelay) await sleep(run.settings.retryDelay, undefined, { signal });
  const origin = (): string => (run.state.plan.mode === "merge" || turn.follows ? run.state.tip : run.state.plan.start);
  const result = await attempt(turn, "task", origin, workOf(turn));
  return acceptAttempt(turn, result.from, result);
}

/** Where nothing is to land on the base, a task joins the integration branch only for the sake of those that follow it. */
async function merge({ run, task, now, queue, leads, signal }: TaskTurn): Promise<MergeResult> {
  if (run.state.plan.mode === "merge") return queue.submit(task, signal);
  const shared = leads && !now.merged ? await queue.submit(task, signal) : undefined;
  if (shared && shared.result !== "merged" && shared.result !== "empty") return shared;
  return queue.alone(task, now.onto ?? run.state.plan.start, !leads);
}

async function land(turn: TaskTurn): Promise<Ending | undefined> {
  const { run, task, now } = turn;
  for (let resolves = 0; ; resolves++) {
    if (!turn.keepsSlot || now.pick) turn.slots.release(task.id);
    const merged = await merge(turn);
    if (merged.result === "refused") return { status: "failed", reason: merged.message };
    // A task that is picked onto a base which already has its changes has landed all the same.
    if (merged.result === "empty")
      return now.pick ? { status: "ready" } : { status: "empty", reason: "Its changes were already there." };
    if (merged.result === "merged") {
      if (run.state.plan.mode === "merge") return { status: "ready" };
      run.update(task.id, { commit: merged.commit, left: now.commit ?? merged.commit });
      await keepBranch(run, now.branch ?? "", merged.commit);
      return run.state.plan.mode === "pull-requests" ? openPullRequest(run, task) : { status: "unmerged" };
    }
    const mendable = run.hasAgent && (merged.result === "conflict" ? resolves < MOST_RESOLVES : !now.fixed);
    const refusal = mendable ? await mend(turn, merged) : "";
    if (refusal === undefined) continue;
    const ending = {
      status: merged.result === "conflict" ? "conflict" : "failed",
      reason: `${describeTrouble(merged)} ${refusal}`.trim(),
    } as const;
    // A shell task would only do the same again.
    return task.run === undefined ? retryOr(turn, ending, merged.result === "broken" ? merged.output : "") : ending;
  }
}

/** Takes the task's branch back, if it has one that no other run has claimed. */
async function reclaim({ run, now }: Turn): Promise<Lock | undefined> {
  return now.branch && !now.branchGone ? tryLock(claimLock(run.project, now.branch)) : undefined;
}

async function claimAnother({ run, task }: Turn): Promise<Lock> {
  const { project } = run;
  const { branch, claim } = await claimFreshBranch(project, project.config.branchPrefix + slug(task.id));
  run.update(task.id, { branch, branchGone: false, job: null });
  return claim;
}

async function checkOutKept({ project, state }: Run, branch: string): Promise<void> {
  const origin = (): { commit: string; settings: Record<string, string> } => ({ commit: state.tip, settings: {} });
  (await ensureWorktree(project, { branch, naming: "owned", origin })).lease.release();
}

/** A branch that stays is put right before the ending is journalled, since a resume would not look at it again. */
async function conclude({ run, task, now }: Turn, ending: Ending | undefined): Promise<void> {
  const status = ending?.status ?? "cancelled";
  const complain = (error: unknown): void => warn(run.project.context, `${task.id}: ${messageOf(error)}`);
  const keeps = keepsBranch(now, status);
  if (keeps) await tidyBranch(run, now, status).catch(complain);
  if (ending && now.status !== status) {
    const commit = status === "empty" ? null : status === "ready" ? run.state.tip : now.commit;
    run.update(task.id, { reason: "", ...ending, commit, job: null, outcome: null, endedAt: Date.now() });
  }
  if (!keeps) await tidyBranch(run, now, status).catch(complain);
  else if (isTroubled(status) && run.settings.keepFailed) await checkOutKept(run, now.branch ?? "").catch(complain);
}

/** Takes a task from where it stands to an ending. Undefined if the run stopped first, and a resume must go on. */
export async function driveTask(turn: TaskTurn): Promise<TaskStatus | undefined> {
  const { run, task, now } = turn;
  const reclaimed = await reclaim(turn);
  const claims = [reclaimed ?? (await claimAnother(turn))];
  let ending: Ending | undefined;
  try {
    try {
      if (now.job) ending = await takeUp(turn, now.job);
      if (reclaimed && !ending && (await isTakenOver(run.project, now))) {
        progress(run.project.context, `${now.branch} is yours now, so ${task.id} goes on under another name.`);
        claims.push(await claimAnother(turn));
      }
      while (!ending) ending = await (now.work ? land(turn) : start(turn));
    } catch (thrown) {
      const error = toCoppiceError(thrown);
      if (error.code === "disk-full" || error.code === "queue-failed") run.stop(error);
      if (!run.signal.aborted)
        ending = turn.signal.aborted
          ? { status: "cancelled", reason: "It was cancelled." }
          : { status: "failed", reason: error.message };
    }
    turn.slots.release(task.id);
    // A job that is still open keeps its branch's name, by which a resume takes it up.
    if (ending || !now.job) await conclude(turn, ending);
    return ending?.status;
  } finally {
    for (const claim of claims) claim.release();
  }
}
