// Where a task of a run stands: its stage, its branch, and the attempts that it has had.
//
//   waiting -> running -> queued -> verifying -> ready -> landed
//
// A failed attempt leads back to `waiting` while retries are left. A conflict or a failed verify leads to `resolving` or
// `fixing`, and from there back to `queued`. If the base moves, `ready` leads back to `queued`. A rate limit leads to
// `backing-off`, and then to the same attempt again. Any stage before `ready` can lead to another ending.

import { latestRefused } from "../../agents/last-words.js";
import { type LastWords, type Role, sumUsage, type Usage } from "../../base/task.js";
import type { OpenJob, Outcome } from "../attempts/job.js";

/** A task's finished work, on its way through the merge queue. */
export interface Work {
  commit: string;
  /** The commit that the work was made on. */
  onto: string;
  /** `commit` comes from an integration branch that was given up, so it is picked without its history. */
  pick: boolean;
  /** The agent has had its one round to fix a failed verify. */
  fixed: boolean;
  /** With `--review`: the reviewer has approved it, or has these objections, which its agent has yet to meet. */
  approved?: boolean | undefined;
  objections?: string | undefined;
  /** With `--skip-merge` or `--pr`: its commit on the integration branch, made for the tasks that follow it. */
  merged?: string | undefined;
  /** With `--skip-merge` or `--pr`: the one commit for its own branch. */
  squashed?: string | undefined;
}

/** The task has no finished work. `partial` is the commit that its last attempt left, if that changed anything. */
export type WithoutWork = { partial: string | null } & (
  | { status: "waiting"; reason?: string | undefined }
  | { status: "running"; job: OpenJob }
  | { status: "backing-off"; reason: string }
);

export type WithWork = { work: Work } & (
  | { status: "queued" | "verifying" }
  | { status: "resolving" | "fixing" | "verifying"; job: OpenJob }
  | { status: "backing-off"; reason: string }
);

/** The run has nothing more to do for the task, except to move the base for one that is `ready`. */
export type Ending =
  // Without a commit of its own, the task's changes were on the base already, and `commit` is the tip that had them.
  | { status: "ready"; commit: string; ownCommit: boolean }
  | { status: "landed"; commit: string }
  | { status: "unmerged"; commit: string; reason?: string | undefined; pullRequest?: string | undefined }
  | { status: "empty"; commit: null; reason: string }
  // `blockedBy` is the task whose failure a blocked one follows from.
  | {
      status: "failed" | "conflict" | "blocked" | "cancelled";
      commit: string | null;
      reason: string;
      blockedBy?: string | undefined;
    }
  | { status: "skipped"; commit: string | null };

export type Stage = WithoutWork | WithWork | Ending;

/** Why a task's work was thrown away for a fresh start. */
export interface Rejection {
  reason: string;
  /** The output that shows why. It is left out if the attempt's outcome has it. */
  output?: string | undefined;
}

/** One execution of the task's command or agent. */
export interface Attempt {
  role: Role;
  /** The commit that it started from. */
  from: string;
  startedAt: number;
  /** How the command or the agent ended, and what that cost. */
  outcome?: Outcome | undefined;
  /** The commit that holds all that it left, once that is collected. */
  result?: string | undefined;
  /** False if it was cut short by something other than the task, such as a rate limit. It then uses up no retry. */
  counts: boolean;
  rejection?: Rejection | undefined;
}

/** One `coppice retry` of a task. */
export interface Retry {
  /** The id of the request, by which its sender knows that it was taken. */
  request: string;
  /** How many attempts had counted by then. `--max-retries` counts from here. */
  afterAttempts: number;
  prompt?: string | undefined;
  /** What the agent said when it changed nothing, which the prompt may be the answer to. */
  lastWords?: string | undefined;
}

export interface TaskBranch {
  name: string;
  /** The run has deleted it, so a branch of that name is somebody else's. */
  deleted: boolean;
  /** A commit at which the run has put the branch, other than an attempt's. */
  placedAt?: string | undefined;
}

export interface TaskState {
  readonly id: string;
  title: string;
  stage: Stage;
  /** Oldest first. */
  readonly attempts: Attempt[];
  readonly retries: Retry[];
  /** How many attempts counted in the run that this one took the task over from. */
  earlierAttempts: number;
  /** How often it was sent back to run its command again after a conflict, which uses up no retry. */
  reruns: number;
  branch: TaskBranch | undefined;
  log: string | undefined;
  /** When its first attempt began, or the first since the latest `coppice retry`. */
  startedAt?: number | undefined;
  /** When it last reached an ending. */
  endedAt: number | undefined;
  /** What a person should look at, even if it lands. Oldest first. */
  readonly warnings: string[];
  /** What its agent left in the run that this one took the task over from. */
  earlierWords?: LastWords | undefined;
  /** The finished work that it had last, which an ending does not keep. */
  lastWork?: Work | undefined;
}

/** One step of a task, as it is journalled. It holds only what is new, so the journal grows with the number of steps. */
export interface TaskChange
  extends Partial<Pick<TaskState, "stage" | "earlierAttempts" | "earlierWords" | "branch" | "log" | "endedAt">> {
  id: string;
  newWarning?: string;
  newRetry?: Retry;
  earlierWarnings?: string[];
  /** The indexes of attempts that turn out to have failed by the agent's fault, and so do not count. */
  excused?: number[];
  newRerun?: boolean;
  newAttempt?: Pick<Attempt, "role" | "from" | "startedAt">;
  /** What has become known of the latest attempt. */
  lastAttempt?: Partial<Pick<Attempt, "outcome" | "result" | "counts" | "rejection">>;
}

export function applyChange(task: TaskState, change: TaskChange): void {
  if (change.newAttempt) task.attempts.push({ ...change.newAttempt, counts: true });
  const last = task.attempts.at(-1);
  if (last) Object.assign(last, change.lastAttempt);
  for (const index of change.excused ?? [])
    Object.assign(task.attempts[index] ?? {}, { counts: false, rejection: undefined });
  if (change.newRetry) {
    task.retries.push(change.newRetry);
    task.startedAt = undefined;
    task.endedAt = undefined;
  }
  task.startedAt ??= change.newAttempt?.startedAt;
  task.warnings.push(...(change.earlierWarnings ?? []));
  task.earlierWords = change.earlierWords ?? task.earlierWords;
  if (change.newWarning) task.warnings.push(change.newWarning);
  if (change.newRerun) task.reruns++;
  task.stage = change.stage ?? task.stage;
  task.lastWork = finishedWork(task) ?? task.lastWork;
  task.branch = change.branch ?? task.branch;
  task.log = change.log ?? task.log;
  task.endedAt = change.endedAt ?? task.endedAt;
  task.earlierAttempts = change.earlierAttempts ?? task.earlierAttempts;
}

/** The reason of a task that the user has cancelled by itself, and not with its run. */
export const CANCELLED = "It was cancelled.";

export const hasEnded = (stage: Stage): stage is Ending => "commit" in stage;

export const isUnderWay = ({ stage }: TaskState): boolean => !hasEnded(stage);

/** The job of the attempt that has begun, and whose result the run has not acted on yet. */
export const openJob = ({ stage }: TaskState): OpenJob | undefined => ("job" in stage ? stage.job : undefined);

export const finishedWork = ({ stage }: TaskState): Work | undefined => ("work" in stage ? stage.work : undefined);

export const isOfReview = ({ role }: Pick<Attempt, "role">): boolean => role === "review" || role === "revise";

/** The newest commit with the task's work, finished or not. */
export function latestCommit({ stage }: TaskState): string | null {
  if (hasEnded(stage)) return stage.commit;
  return "work" in stage ? (stage.work.squashed ?? stage.work.merged ?? stage.work.commit) : stage.partial;
}

/** The stage to go on from when the open job brought no finished work. `result` is the commit that it left. */
export function stageWithoutJob(task: TaskState, result?: string): WithoutWork | WithWork {
  const work = finishedWork(task);
  if (work) return { status: "queued", work };
  const partial = result === undefined ? latestCommit(task) : result === openJob(task)?.from ? null : result;
  return { status: "waiting", partial };
}

/** How often the task has started afresh, which `--max-retries` limits. A resolve or a fix is no fresh start. */
export const countedAttempts = ({ attempts, earlierAttempts }: TaskState): number =>
  earlierAttempts + attempts.filter(({ role, counts }) => role === "task" && counts).length;

/** The fresh starts that `--max-retries` limits: those since the last `coppice retry`, without a shell task's reruns. */
export const attemptsSinceRetry = (task: TaskState): number =>
  countedAttempts(task) - task.reruns - (task.retries.at(-1)?.afterAttempts ?? 0);

export const blockedStage = (task: TaskState, blockedBy: string): Ending => ({
  status: "blocked",
  commit: latestCommit(task),
  reason: `${blockedBy} did not land.`,
  blockedBy,
});

/** The latest fresh start, and the resolves and fixes since. */
export const currentAttempts = ({ attempts }: TaskState): Attempt[] =>
  attempts.slice(
    Math.max(
      0,
      attempts.findLastIndex(({ role }) => role === "task"),
    ),
  );

/** What the next attempt's prompt says about the last failure. */
export function lastFailure({ attempts }: TaskState): string | undefined {
  const { rejection, outcome } = attempts.findLast((attempt) => attempt.rejection) ?? {};
  return rejection && [rejection.reason, rejection.output ?? outcome?.tail].join("\n");
}

/** What the task's own agent said last, and was refused, since the latest fresh start. A reviewer's words are not those. */
export function lastWordsOf(task: TaskState): LastWords {
  const attempts = currentAttempts(task).filter(({ role }) => role !== "review");
  const words: LastWords[] = attempts.flatMap(({ outcome }) => outcome ?? []);
  if (task.earlierWords && attempts[0]?.role !== "task") words.unshift(task.earlierWords);
  const refused = latestRefused(words.flatMap((one) => one.refused ?? []));
  return { summary: words.findLast((one) => one.summary)?.summary, refused: refused.length > 0 ? refused : undefined };
}

/** Undefined until an attempt has ended. Attempts that do not count have cost money all the same. */
export function usageOf({ attempts }: TaskState): Usage | undefined {
  const usages = attempts.flatMap(({ outcome }) => outcome?.usage ?? []);
  return usages.length > 0 ? sumUsage(usages) : undefined;
}

/** Whether a task with this status has done its job, so that those which depend on it may start. */
export const hasSucceeded = (status: Stage["status"], allowEmpty: boolean): boolean =>
  ["landed", "ready", "unmerged", "skipped"].includes(status) || (status === "empty" && allowEmpty);
