// The steps of a run:
//
// 1. Plan (planning/): read the tasks, settle the base, and skip what has landed on it (done/). Whatever can be refused
//    is refused now. From here on each change is journalled before it takes effect (state/), so that a resume can
//    follow a kill.
// 2. Make the integration branch and verify the base, so that no task is blamed for the base's failure (execute.ts).
//    Then take over from any unfinished run of the same list, so that its finished tasks are not done twice (give-up.ts).
// 3. Start each task when those that it waits for are done, a slot is free (scheduler.ts) and its agent can work
//    (holds/). Each of its attempts gets a fresh worktree, here or on a worker (task.ts, attempts/, workers/), and leaves
//    a commit of what may land (checks/). Meanwhile tasks can be added, cancelled or tried again (steering/).
// 4. Have each finished task reviewed if the run asks for that, merge it onto the integration branch as one commit, and
//    verify the result. A conflict or a failed verify goes back to the agent, unless a package manager can settle it or
//    the base is to blame (queue/).
// 5. Move the base by fast-forward, so that it only ever gets a tree that passed: once, or with `--land-each` after
//    each merge. If it has moved meanwhile, it is verified, and step 4 is repeated on top of it (queue/land-on-base.ts).
// 6. Tick the landed tasks (done/), push if asked to (publish.ts), and report each task with the command to go on with
//    (report/).
//
// A resume reads the plan and the journal, and enters at step 2. So does the retry of a run that is not live (retry.ts).

import type { Agent } from "../agents/choose.js";
import { CoppiceError, type ErrorCode, interrupted, messageOf } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { type Lock, waitForLock } from "../base/lock.js";
import { tally } from "../base/task.js";
import { notify } from "../exec/notify.js";
import { requireIdentity } from "../git/commits.js";
import { requireRemote } from "../git/remote.js";
import { claimLock } from "../repo/locks.js";
import { type Project, uninterruptible, withProject } from "../repo/project.js";
import { withRecovery } from "../safety/with-recovery.js";
import { shownMessage } from "../sessions/change.js";
import { waves } from "../tasks/graph.js";
import { withConfinement } from "../worktree/begin-confinement.js";
import type { Executor } from "./attempts/job.js";
import { localExecutor } from "./attempts/local.js";
import { Run } from "./context.js";
import { skipLanded, tickAndRecord, tickLanded } from "./done/landed.js";
import { executeRun } from "./execute.js";
import { clearQueue, giveUp, giveUpEarlierRuns } from "./give-up.js";
import { journalStop } from "./holds/stops.js";
import { agentChooser, requireAgents } from "./job-agents.js";
import { namesAgent, type RunOptions, type RunSettings, resumedSettings, settingsOf } from "./options.js";
import { lockTaskList, planRun } from "./planning/prepare.js";
import { withRalphyConfig } from "./planning/ralphy-config.js";
import { lockStoppedRun, skipTicked } from "./planning/stopped-run.js";
import { warnOfUnusedAtAbandon, warnOfUnusedAtResume, warnOfUnusedAtStart } from "./planning/unused-options.js";
import { noteRun } from "./report/history-note.js";
import { resumeCommand, withoutPassword } from "./report/next-commands.js";
import { type RunReport, runReport } from "./report/report.js";
import { refuseIfDamaged, warnOfDamage } from "./state/damage.js";
import { RunState, runPaths } from "./state/state.js";
import { isUnderWay } from "./state/task-state.js";
import { clearCancelRequests } from "./steering/cancel-requests.js";

export interface RunResult extends RunReport {
  /** In a dry run: the ids of the tasks to do, in the rounds they would take with slots for all. */
  waves?: string[][];
  /** What stopped the run early, or kept the base from moving. */
  error?: { code: ErrorCode; message: string; hint: string };
}

/** Connects to the workers behind `url`, for one run. */
export type Connect = (project: Project, url: string, runId: string) => Promise<Executor>;

/** One call to `runTasks` or `retryTask`. */
export interface Call {
  project: Project;
  options: RunOptions;
  connect: Connect;
  /** Released when the call ends. */
  locks: Lock[];
}

/** Chooses where the attempts run. It throws if the run lacks an identity, a remote, an agent or its queue. */
export async function chooseExecutor(
  { project, connect }: Call,
  state: RunState,
  settings: RunSettings,
): Promise<Pick<Run, "executor" | "hasAgent">> {
  const { id, tasks, mode } = state.plan;
  await requireIdentity(project);
  if (mode === "pull-requests" || (mode === "merge" && settings.push)) requireRemote(project);
  const agentTasks = tasks.filter((task) => task.run === undefined);
  if (settings.queue !== undefined) {
    const executor = await connect(project, settings.queue, id);
    return { executor, hasAgent: agentTasks.length > 0 };
  }
  const open = tasks.filter((task) => isUnderWay(state.task(task.id)));
  requireAgents(project, settings, open);
  const agentOf = agentChooser(project, settings, settings.verify);
  let agent: Agent | undefined;
  try {
    if (namesAgent(project, settings) || agentTasks.some(({ completed }) => !completed)) agent = agentOf({});
  } catch (error) {
    // Shell tasks run without the config's agent if that is not installed; only their conflicts would have needed it.
    if ((settings.agent ?? settings.agentCommand) !== undefined) throw error;
  }
  const slots = settings.maxParallel ?? project.config.run.maxParallel;
  const executor = localExecutor(project, { agentOf, slots, warm: settings.warm, resumable: true });
  return { executor, hasAgent: agent !== undefined };
}

/** Steps 2 to 6. The tasks that are `leftAlone` are not started. */
export async function runToEnd(
  { project, locks }: Call,
  state: RunState,
  { executor, hasAgent }: Pick<Run, "executor" | "hasAgent">,
  leftAlone?: Set<string>,
): Promise<RunResult> {
  const { signal, onEvent } = project.context;
  const run = new Run(uninterruptible(project), state, executor, hasAgent, locks);
  run.leftAlone = leftAlone;
  const stop = (): void => run.stop(interrupted(resumeCommand(state.plan)));
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  try {
    locks.push(await waitForLock(claimLock(project, state.branch)));
    noteRun(project, state.plan);
    onEvent?.({ type: "run", id: state.plan.id, tasks: runReport(project, state, "running").tasks });
    const { error, limit } = await executeRun(run, signal);
    journalStop(run, { error, limit }, resumeCommand(state.plan));
    const stopped =
      error?.code === "verify-failed" && !state.hasBegun ? "It was not started." : (limit ?? error?.message);
    const report = runReport(project, state, state.finished ? "finished" : "unfinished", stopped);
    noteRun(project, state.plan, report);
    const message = shownMessage(`${tally(report.tasks)}. ${stopped ?? ""}`) ?? "";
    notify(project, { event: "run", branch: report.base ?? "", message });
    return error
      ? { ...report, ok: false, error: { code: error.code, message: error.message, hint: error.hint } }
      : report;
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

async function begin(call: Call): Promise<RunResult> {
  const { project, options, locks } = call;
  const settings = settingsOf(options);
  const { plan, baseAt, landed } = await planRun(project, options, locks);
  const preview = RunState.preview(project, plan);
  warnOfUnusedAtStart(project, options, preview);
  await tickAndRecord(project, plan, landed);
  if (plan.tasks.every(({ completed }) => completed) && !settings.push) {
    if (landed.length > 0) await giveUpEarlierRuns(project, plan);
    return { ...runReport(project, preview, "finished"), id: null };
  }
  const confining = { ...call, project: await withConfinement(project, settings.confine) };
  const chosen = await chooseExecutor(confining, preview, settings);
  locks.push(await waitForLock(runPaths(project, plan.id).lock));
  return runToEnd(confining, RunState.create(project, plan, baseAt), chosen);
}

async function resume(call: Call): Promise<RunResult> {
  const { project, options, locks } = call;
  const state = await lockStoppedRun(project, options, locks);
  warnOfUnusedAtResume(project, options, state);
  if (state.finished) {
    warnOfDamage(project, state);
    progress(project.context, "The run has finished, so there is nothing to resume.");
    return runReport(project, state, "finished");
  }
  refuseIfDamaged(state);
  const settings = resumedSettings(project, options, state.settings);
  await lockTaskList(project, state.plan, locks);
  await skipLanded({ project, state });
  await skipTicked(state);
  const confining = { ...call, project: await withConfinement(project, settings.confine) };
  const chosen = await chooseExecutor(confining, state, settings);
  state.commit({ holds: [], settings: { ...settings, queue: withoutPassword(settings.queue) } });
  clearCancelRequests(project, state.plan.id);
  return runToEnd(confining, state, chosen);
}

async function abandon({ project, options, connect, locks }: Call): Promise<RunResult> {
  const state = await lockStoppedRun(project, options, locks);
  warnOfUnusedAtAbandon(project, options);
  if (state.finished) {
    if (state.damage.length > 0 && !state.damageAccepted) state.commit({ damageAccepted: true });
    progress(project.context, "The run has finished, so there is nothing to give up.");
    return runReport(project, state, "finished");
  }
  const { queue } = settingsOf(options, state.settings);
  try {
    if (queue !== undefined) await clearQueue(project, state, await connect(project, queue, state.plan.id));
  } catch (error) {
    warn(project.context, `The queue was not cleared: ${messageOf(error)}`);
  }
  await giveUp(project, state);
  await tickLanded({ project, state });
  const report = runReport(project, state, "finished");
  noteRun(project, state.plan, report);
  return report;
}

async function dryRun(project: Project, options: RunOptions): Promise<RunResult> {
  const { plan } = await planRun(project, options);
  const state = RunState.preview(project, plan);
  warnOfUnusedAtStart(project, options, state);
  return { ...runReport(project, state, "planned"), waves: waves(plan.tasks).map((wave) => wave.map(({ id }) => id)) };
}

/** Runs a task list. It throws only before the run has begun: after that, even an abort gives a result. */
export async function runTasks(options: RunOptions, connect: Connect): Promise<RunResult> {
  if ([options.dryRun, options.resume, options.abandon].filter(Boolean).length > 1) {
    const message = "Give only one of --dry-run, --resume and --abandon.";
    throw new CoppiceError("usage", message, "See what is left to do: coppice status");
  }
  // An empty value, as from an unset shell variable, would otherwise start a new run of the default list.
  const empty = (["resume", "abandon", "issues", "github"] as const).find((key) => options[key] === "");
  if (options.task?.trim() === "")
    throw new CoppiceError("usage", "--task was given an empty value.", "See the usage: coppice run --help");
  if (empty) {
    const hint = "Give it a value, or none for the default. See the usage: coppice run --help";
    throw new CoppiceError("usage", `--${empty} was given an empty value.`, hint);
  }
  if (options.dryRun)
    return withProject(options, async (project) => dryRun(await withRalphyConfig(project, options.verify), options));
  return withRecovery(options, async (opened) => {
    const project = options.abandon ? opened : await withRalphyConfig(opened, options.verify);
    const call: Call = { project, options, connect, locks: [] };
    try {
      if (options.abandon) return await abandon(call);
      if (options.resume) return await resume(call);
      return await begin(call);
    } finally {
      for (const lock of call.locks) lock.release();
    }
  });
}
