// Tries one task of a run again, and then those that it blocked:
//
// 1. If the run is live, hand it the request, and wait until it has answered or ended (steering/retry-requests.ts).
// 2. Otherwise take the run's lock, and read the task file again, since the user may have put the task right there.
// 3. Journal the retry, and the base as it is now (steering/retry-rules.ts, steering/reopen.ts). From here on the run is
//    an unfinished one, so `run --resume` can follow a kill.
// 4. Go on as a resume does, but start no other task.

import { setTimeout as sleep } from "node:timers/promises";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { type Lock, tryLock } from "../base/lock.js";
import { newId, printable } from "../base/text.js";
import { fetchBase } from "../repo/fetch-base.js";
import type { Project } from "../repo/project.js";
import { settleLiftedTicks } from "../safety/ticks/settle.js";
import { withRecovery } from "../safety/with-recovery.js";
import { withConfinement } from "../worktree/begin-confinement.js";
import { requireAgents } from "./job-agents.js";
import { lockTaskList } from "./planning/prepare.js";
import { withRalphyConfig } from "./planning/ralphy-config.js";
import { retryCommand } from "./report/next-commands.js";
import { type Call, type Connect, chooseExecutor, type RunResult, runToEnd } from "./run.js";
import { noticeShortJournal, refuseIfDamaged } from "./state/damage.js";
import { findRun, noSuchRun, reportOf, type WatchOptions } from "./state/find-run.js";
import { RunState, runPaths } from "./state/state.js";
import { hasSucceeded, isUnderWay } from "./state/task-state.js";
import { clearCancelRequests } from "./steering/cancel-requests.js";
import { readListForRetry } from "./steering/list-now.js";
import { reopening } from "./steering/reopen.js";
import { deleteRequest, type RetryRequest, readRequest, writeRequest } from "./steering/retry-requests.js";
import { planRetry, refusal, whyNeedless } from "./steering/retry-rules.js";

export interface RetryOptions extends WatchOptions {
  /** The task's id. */
  task: string;
  /** What the agent is told beside the task: a hint, or the answer to its question. */
  prompt?: string | undefined;
}

/** The whole run, except that `ok` speaks only of the retry. */
export interface RetryResult extends RunResult {
  /** `handed-over` means that the live run has taken the request, and `nothing` that there was nothing to try again. */
  action: "ran" | "handed-over" | "nothing";
  /** The tasks that this call has run. */
  retried: string[];
}

function load(project: Project, id: string): RunState {
  const state = RunState.load(project, id);
  if (!state) throw noSuchRun(project, id);
  return state;
}

const hasTaken = (state: RunState, { id, task }: RetryRequest): boolean =>
  state.task(task).retries.some(({ request }) => request === id);

/** Returns the run's lock if the run has ended, and nothing if it lives and has taken the request. */
async function handOver(project: Project, run: string, request: RetryRequest): Promise<Lock | undefined> {
  writeRequest(project, run, request);
  for (let looks = 1; ; looks++) {
    await sleep(100);
    const lock = await tryLock(runPaths(project, run).lock);
    const pending = readRequest(project, run, request.id);
    if (lock || pending?.refusal) deleteRequest(project, run, request.id);
    if (lock) return lock;
    if (pending?.refusal) throw refusal(pending.refusal.message, pending.refusal.hint);
    if (!pending && hasTaken(load(project, run), request)) return undefined;
    if (looks === 30) progress(project.context, "The run is busy. Waiting for it to take the request, or to end.");
    if (project.context.signal?.aborted) deleteRequest(project, run, request.id);
    throwIfAborted(project.context.signal);
  }
}

/** Steps 2 to 4. The caller holds the run's lock. */
async function retryHere(call: Call, state: RunState, request: RetryRequest): Promise<RetryResult> {
  const { project, locks } = call;
  await noticeShortJournal(project, state);
  refuseIfDamaged(state);
  await lockTaskList(project, state.plan, locks);
  await settleLiftedTicks(project, { wait: true });
  const { given, base } = state.plan;
  const fetched = await fetchBase(project, { base: given.base ?? base, fetch: given.fetch });
  const { change, tasks } = planRetry(state, await readListForRetry({ project, state }), request);
  requireAgents(project, state.settings, tasks);
  const reopened = await reopening(project, state, tasks, fetched);
  const retried = tasks.map(({ id }) => id);
  const changed = new Set([...retried, ...(change.tasks ?? []).map(({ id }) => id)]);
  const others = [...state.tasks.values()].filter((task) => isUnderWay(task) && !changed.has(task.id));
  const confining = { ...call, project: await withConfinement(project, state.settings.confine) };
  const chosen = await chooseExecutor(confining, state, state.settings);
  clearCancelRequests(project, state.plan.id);
  state.commit({ ...change, ...reopened, holds: [] });
  const result = await runToEnd(confining, state, chosen, new Set(others.map(({ id }) => id)));
  const ok =
    !result.error && tasks.every(({ id, allowEmpty }) => hasSucceeded(state.task(id).stage.status, allowEmpty));
  return { ...result, ok, action: "ran", retried };
}

/** An old run knows nothing of what a later run of its list has made of the task. */
async function refuseIfSuperseded(project: Project, state: RunState, { task, prompt }: RetryOptions): Promise<void> {
  const { id, source } = state.plan;
  for (const { plan, tasks } of RunState.all(project)) {
    if (plan.id <= id || source.kind === "text") return;
    const isSame =
      JSON.stringify(plan.source) === JSON.stringify(source) && tasks.get(task)?.title === state.task(task).title;
    if (isSame)
      throw refusal(
        `The later run ${plan.id} has taken ${task} up.`,
        `Try it there: ${retryCommand(plan, task, prompt)}`,
      );
  }
}

async function retryIn(given: Project, options: RetryOptions, connect: Connect, locks: Lock[]): Promise<RetryResult> {
  const { task, prompt } = options;
  const found = await findRun(given, options.run, task);
  if (!found) throw noSuchRun(given, undefined);
  const { id, tasks } = found.plan;
  if (options.run !== undefined) await refuseIfSuperseded(given, found, options);
  if (prompt !== undefined && tasks.find((other) => other.id === task)?.run !== undefined)
    warn(
      given.context,
      printable(`--prompt has no effect on the shell task ${task}, unless an agent has to repair its work.`),
    );
  const without = async (action: RetryResult["action"]): Promise<RetryResult> => ({
    ...(await reportOf(given, load(given, id))),
    ok: true,
    action,
    retried: [],
  });
  const request: RetryRequest = { id: newId(), task, prompt };
  let lock = await tryLock(runPaths(given, id).lock);
  const needless = prompt === undefined && whyNeedless(found.task(task), !lock);
  if (needless) {
    lock?.release();
    progress(given.context, printable(`${needless} There is nothing to try again.`));
    return without("nothing");
  }
  lock ??= await handOver(given, id, request);
  if (!lock) return without("handed-over");
  const state = load(given, id);
  // The run may have taken the request just before it ended. If it has not done the task then, that is left to this call.
  const wasTaken = hasTaken(state, request);
  if (wasTaken && !isUnderWay(state.task(task))) {
    lock.release();
    return without("handed-over");
  }
  locks.push(lock);
  const project = await withRalphyConfig(given, state.settings.verify);
  return retryHere({ project, options: {}, connect, locks }, state, wasTaken ? { id: newId(), task } : request);
}

export function retryTask(options: RetryOptions, connect: Connect): Promise<RetryResult> {
  return withRecovery(options, async (project) => {
    if (options.prompt?.trim() === "")
      throw new CoppiceError(
        "usage",
        "--prompt was given an empty value.",
        `To try again without one: ${retryCommand({ id: options.run }, options.task)}`,
      );
    const locks: Lock[] = [];
    try {
      return await retryIn(project, options, connect, locks);
    } finally {
      for (const lock of locks) lock.release();
    }
  });
}
