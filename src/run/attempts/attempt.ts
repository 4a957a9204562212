import { appendFileSync } from "node:fs";
import { dirname } from "node:path";
import { ENDED_BY_LIMIT } from "../../agents/ending.js";
import { oneLine } from "../../agents/lines.js";
import { CoppiceError, throwIfAborted } from "../../base/errors.js";
import { makePrivateDirectory } from "../../base/files.js";
import type { Role, Task } from "../../base/task.js";
import { shortHash } from "../../base/text.js";
import { formatDuration } from "../../base/units.js";
import { judgeResult } from "../checks/judge.js";
import type { Run } from "../context.js";
import { AgentHalted } from "../holds/holds.js";
import { warnOfUncountedAttempt } from "../holds/uncounted-cost.js";
import { backOff, LONGEST_WAIT, MOST_WAITS, waitUntil } from "../holds/waits.js";
import { writeNote } from "../logs/notes.js";
import { resumeCommand } from "../report/next-commands.js";
import type { Slots } from "../slots.js";
import type { Stage, TaskState } from "../state/task-state.js";
import { attemptsSinceRetry, finishedWork, latestCommit, stageWithoutJob } from "../state/task-state.js";
import type { AttemptHooks, AttemptResult, Job, OpenJob, Outcome } from "./job.js";
import { hasFailed, wasCutShort } from "./job.js";
import type { Overlaps } from "./overlaps.js";

/** What a live run gives the code that works on one task. */
export interface TaskContext {
  run: Run;
  task: Task;
  /** The task's state, which each journalled change updates in place. */
  taskState: TaskState;
  /** The task's branch, which this run has claimed. */
  branch: string;
  /** Aborts when the run stops or this task is cancelled. */
  signal: AbortSignal;
  slots: Slots;
  overlaps: Overlaps;
}

/** Runs a job and journals its result. The job stays open until the caller has moved the task to its next stage. */
export async function runJob(
  { run, task, taskState, signal, overlaps }: TaskContext,
  job: Job,
  resumed?: AttemptHooks["resumed"],
): Promise<AttemptResult> {
  const { id } = task;
  // Only a failure's output is ever needed again, for the retry's prompt. The log has the rest.
  const onEnded = (outcome: Outcome): void =>
    run.update(id, { lastAttempt: { outcome: hasFailed(outcome) ? outcome : { ...outcome, tail: "" } } });
  const hooks: AttemptHooks = {
    signal,
    resumed,
    log: run.logFor(task),
    onActivity: (text) => run.project.context.onEvent?.({ type: "activity", id, text }),
    onWarning: (message, hint) => run.warn(id, message, hint),
    onEdits: (paths) => overlaps.report(id, paths),
    onEnded,
  };
  if (resumed) writeNote(hooks.log, "recovered: The run was resumed, and collects what this attempt has done.");
  try {
    const { commit, ...outcome } = await run.executor.attempt(job, hooks);
    if (!taskState.attempts.at(-1)?.outcome) onEnded(outcome);
    for (const warning of outcome.warnings ?? []) run.warn(id, warning);
    run.update(id, { lastAttempt: { result: commit } });
    return await judgeResult(run, task, job, withLimitSettled({ ...outcome, commit }, job.from));
  } finally {
    overlaps.report(id, []);
  }
}

/** What a task with finished work is said to be doing during each kind of attempt. */
const PHASES = { resolve: "resolving", fix: "fixing", review: "verifying", revise: "fixing" } as const;

function stageDuring(job: OpenJob, task: TaskState): Stage {
  const work = finishedWork(task);
  if (work && job.role !== "task") return { status: PHASES[job.role], job, work };
  return { status: "running", job, partial: latestCommit(task) };
}

/** Journals the beginning of an attempt, and returns its job. */
function beginAttempt({ run, task, taskState, branch }: TaskContext, role: Role, from: string): OpenJob {
  const { plan } = run.state;
  const { timeout, keepFailed = false, maxRetries } = run.settings;
  const job: OpenJob = {
    id: `${plan.id}-${shortHash(task.id)}-${taskState.attempts.length + 1}`,
    taskId: task.id,
    title: task.title,
    role,
    branch,
    base: plan.base,
    taskList: plan.taskList,
    from,
    agent: task.agent,
    model: task.model,
    verify: task.verify,
    timeoutMs: task.timeoutMs ?? timeout,
    preCommit: run.project.config.preCommit && role !== "review",
    confine: run.project.config.confine.enabled || undefined,
    keepIfFailed: keepFailed && role === "task" && attemptsSinceRetry(taskState) >= maxRetries,
  };
  const log = run.logFor(task);
  makePrivateDirectory(dirname(log));
  appendFileSync(log, `[${role}, from ${from.slice(0, 7)}, at ${new Date().toISOString()}]\n`, { mode: 0o600 });
  const told = role === "task" && task.run === undefined && taskState.retries.at(-1)?.prompt;
  if (told) writeNote(log, `the user adds: ${oneLine(told, 500)}`);
  run.update(task.id, { stage: stageDuring(job, taskState), newAttempt: { role, from, startedAt: Date.now() }, log });
  return job;
}

function showBackingOff({ run, task, taskState }: TaskContext, reason: string): void {
  const { stage } = taskState;
  if (stage.status !== "backing-off" || stage.reason !== reason)
    run.update(task.id, { stage: { ...stageWithoutJob(taskState), status: "backing-off", reason } });
}

/** Returns when the task has a slot and its agent may work. It throws if the agent is halted. */
async function takeTurn(context: TaskContext, needsAgent: boolean): Promise<void> {
  const { run, task, taskState, signal, slots } = context;
  for (;;) {
    await slots.take(task.id);
    throwIfAborted(signal);
    if (!needsAgent) return;
    const admission = run.holds.admit(task);
    if (admission === "admitted") return;
    if (admission === "halted") {
      run.update(task.id, { stage: stageWithoutJob(taskState) });
      throw new AgentHalted();
    }
    showBackingOff(context, admission.message);
    if (!run.isSerial) slots.release(task.id);
    await run.holds.wait(task, signal);
  }
}

/**
 * Gets a slot and runs one attempt, waiting out rate limits and pauses. `startCommit` is asked only when the attempt
 * begins, since other tasks may merge during the wait. It throws if the task, its agent or the run is stopped.
 */
export async function attempt(
  context: TaskContext,
  role: Role,
  startCommit: () => string,
  work: Job["work"],
): Promise<AttemptResult & { from: string }> {
  const { run, task, signal } = context;
  const needsAgent = "prompt" in work;
  for (let backOffs = 0; ; ) {
    await takeTurn(context, needsAgent);
    const [from, startedAt] = [startCommit(), Date.now()];
    let result: AttemptResult;
    try {
      result = await runJob(context, { ...beginAttempt(context, role, from), work });
    } finally {
      run.holds.leave(task);
    }
    if (needsAgent) warnOfUncountedAttempt(run, task, result);
    const isHeld = needsAgent && run.holds.judge(task, result, startedAt);
    if (!isHeld && !wasCutShort(result)) return { ...result, from };
    closeUncounted(context, result);
    if (isHeld) continue;
    if (result.ended === "credentials" || result.ended === "missing") {
      const code = result.ended === "missing" ? "agent-missing" : "agent-credentials";
      const hint = result.hint ?? `Correct that, then: ${resumeCommand(run.state.plan)}`;
      run.stop(new CoppiceError(code, result.message, hint));
    }
    throwIfAborted(signal);
    if (result.ended === "rate-limited" && backOffs >= MOST_WAITS) {
      run.holds.halt(task, result);
      continue;
    }
    const pause = Math.max(Math.min(result.retryAfterMs ?? 0, LONGEST_WAIT), backOff(backOffs++));
    const until = Date.now() + pause;
    showBackingOff(context, `Trying again in ${formatDuration(pause)}: ${result.message}`);
    await waitUntil(() => Date.now() >= until, signal);
  }
}

/** An agent command that exits with 0 on the words of a limit has met it only if it changed nothing. */
function withLimitSettled({ limit, ...result }: AttemptResult, from: string): AttemptResult {
  if (!limit || hasFailed(result)) return result;
  if (result.ended !== "done") return { ...result, limit };
  return result.commit === from ? { ...result, limit, ended: ENDED_BY_LIMIT[limit] } : result;
}

/** Closes the job of an attempt that was cut short. Its partial work stays on the branch until the task starts again. */
export function closeUncounted({ run, task, taskState }: TaskContext, { commit }: AttemptResult): void {
  run.updateQuietly(task.id, { stage: stageWithoutJob(taskState, commit), lastAttempt: { counts: false } });
}
