import { appendFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import type { Role, Task } from "../base/task.js";
import { shortHash } from "../base/text.js";
import { DAY, formatDuration, MINUTE, SECOND } from "../base/units.js";
import { makePrivateDirectory } from "../base/files.js";
import type { AttemptHooks, AttemptResult, Job, OpenJob } from "./attempts/job.js";
import type { Run } from "./context.js";
import type { Overlaps } from "./attempts/overlaps.js";
import { addUsage } from "./report.js";
import type { Slots } from "./slots.js";
import type { TaskState } from "./state.js";

/** One task's turn in a live run. */
export interface Turn {
  run: Run;
  task: Task;
  /** The task's state, which `run.update` keeps current. */
  now: TaskState;
  /** Aborts when the run stops or this task is cancelled. */
  signal: AbortSignal;
  slots: Slots;
  overlaps: Overlaps;
}

const PHASE = { task: "running", resolve: "resolving", fix: "fixing" } as const;

/** Waits double from 2 s to 10 minutes, which comes to about five hours: a subscription's usage window. */
const BACK_OFFS = 38;

/** Runs a job and returns its result. The job stays in the journal until the caller has drawn the consequence. */
export async function execute(
  { run, task, now, signal, overlaps }: Turn,
  job: Job,
  resumed?: AttemptHooks["resumed"],
): Promise<AttemptResult> {
  const { id } = task;
  const hooks: AttemptHooks = {
    signal,
    resumed,
    log: run.logFor(task),
    onActivity: (text) => run.project.context.onEvent?.({ type: "activity", id, text }),
    onEdits: (paths) => overlaps.report(id, paths),
    onEnded: (outcome) => run.update(id, { outcome, usage: addUsage(now.usage, outcome.usage) }),
  };
  try {
    const { commit, ...outcome } = await run.executor.attempt(job, hooks);
    if (!now.outcome) hooks.onEnded(outcome);
    run.update(id, { left: commit });
    return { ...outcome, commit };
  } finally {
    overlaps.report(id, []);
  }
}

/** Whether the attempt ended for a reason that is not the task's own, so that it does not count. */
export const wasCutShort = ({ ended }: AttemptResult): boolean =>
  ["aborted", "rate-limited", "credentials", "missing"].includes(ended);

/** Gets a slot and runs one attempt, waiting out rate limits. Throws if the task or the run is stopped. */
export async function attempt(
  turn: Turn,
  role: Role,
  origin: () => string,
  work: Job["work"],
): Promise<AttemptResult & { from: string }> {
  const { run, task, now, signal } = turn;
  const { plan } = run.state;
  const { timeout: timeoutMs, keepFailed = false, maxRetries } = run.settings;
  await turn.slots.take(task.id);
  for (let backOffs = 0; ; backOffs++) {
    throwIfAborted(signal);
    const from = origin();
    const id = `${plan.id}-${shortHash(task.id)}-${now.jobs + 1}`;
    const keepIfFailed = keepFailed && role === "task" && now.attempts >= maxRetries;
    const job = {
      id,
      taskId: task.id,
      title: task.title,
      role,
      branch: now.branch ?? "",
      base: plan.base,
      taskList: plan.taskList,
      from,
      timeoutMs,
      keepIfFailed,
    };
    const log = run.logFor(task);
    makePrivateDirectory(dirname(log));
    appendFileSync(log, `[${role}, from ${from.slice(0, 7)}, at ${new Date().toISOString()}]\n`, { mode: 0o600 });
    const attempts = now.attempts + Number(role === "task");
    run.update(task.id, {
      status: PHASE[role],
      job,
      outcome: null,
      jobs: now.jobs + 1,
      attempts,
      log,
      reason: "",
      startedAt: now.startedAt ?? Date.now(),
    });

    const result = await execute(turn, { ...job, work });
    if (!wasCutShort(result)) return { ...result, from };
    if (result.ended === "rate-limited" && backOffs >= BACK_OFFS) return { ...result, ended: "failed", from };
    uncount(turn, job, result);
    if (result.ended === "credentials" || result.ended === "missing") {
      const code = result.ended === "missing" ? "agent-missing" : "agent-credentials";
      run.stop(new CoppiceError(code, result.message, result.hint ?? "Correct that, then: coppice run --resume"));
    }
    throwIfAborted(signal);
    const pause = Math.max(Math.min(result.retryAfterMs ?? 0, DAY), Math.min(2 * SECOND * 2 ** backOffs, 10 * MINUTE));
    run.update(task.id, {
      status: "backing-off",
      reason: `Trying again in ${formatDuration(pause)}: ${result.message}`,
    });
    await sleep(pause, undefined, { signal });
  }
}

/** Closes a job that was cut short. Its partial work stays on the branch until the task starts again. */
export function uncount({ run, task, now }: Turn, job: OpenJob, { commit }: AttemptResult): void {
  const partial =
    job.role === "task" ? { attempts: now.attempts - 1, commit: commit === job.from ? null : commit } : {};
  run.update(task.id, { job: null, outcome: null, ...partial });
}
