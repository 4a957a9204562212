import { rmSync } from "node:fs";
import type { Agent } from "../agents/choose.js";
import { requireIdentity } from "../git/commits.js";
import { requireRemote } from "../git/remote.js";
import { type Project, uninterruptible, withProject } from "../repo/project.js";
import { changing } from "../lifecycle/command.js";
import { CoppiceError, type ErrorCode, interrupted, messageOf } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { claimLock } from "../state/locks.js";
import { waitForLock } from "../base/lock.js";
import { waves } from "../tasks/graph.js";
import type { Executor } from "./attempts/job.js";
import { conduct } from "./conduct.js";
import { Run } from "./context.js";
import { giveUp } from "./give-up.js";
import { tickLanded } from "./queue/land-on-base.js";
import { localExecutor } from "./attempts/local.js";
import { agentFor, namesAgent, type RunOptions, type RunSettings, settingsOf } from "./options.js";
import { type Held, planRun, skipTicked, takeOver } from "./prepare.js";
import { type RunReport, runReport } from "./report.js";
import { isUnderWay, RunState, runPaths } from "./state.js";

export interface RunResult extends RunReport {
  /** In a dry run: the ids of the tasks to do, in the rounds they would take with slots for all. */
  waves?: string[][];
  /** What stopped the run early, or kept the base from moving. */
  error?: { code: ErrorCode; message: string; hint: string };
}

/** Connects to the workers behind `url`, for one run. */
export type Connect = (project: Project, url: string, run: { id: string; resumed: boolean }) => Promise<Executor>;

/** What is journalled of a queue's URL. */
function withoutPassword(url: string | undefined): string | undefined {
  if (url === undefined || !URL.canParse(url)) return undefined;
  return Object.assign(new URL(url), { password: "", search: "" }).href;
}

/** Everything that can be refused is refused here, before a task runs or anything is stored. */
async function equip(
  project: Project,
  state: RunState,
  settings: RunSettings,
  connect: Connect,
  resumed: boolean,
): Promise<[Executor, boolean]> {
  const { id, tasks, mode } = state.plan;
  await requireIdentity(project);
  if (mode === "pull-requests" || settings.push) requireRemote(project);
  const needsAgent = tasks.some((task) => task.run === undefined && isUnderWay(state.task(task.id).status));
  if (settings.queue !== undefined)
    return [await connect(project, settings.queue, { id, resumed }), tasks.some(({ run }) => run === undefined)];
  // Shell tasks run without the config's agent if that is not installed; only their conflicts would have needed it.
  const optional = !needsAgent && (settings.agent ?? settings.agentCommand) === undefined;
  let agent: Agent | undefined;
  try {
    if (namesAgent(project, settings) || tasks.some((task) => task.run === undefined && !task.completed))
      agent = agentFor(project, settings, settings.verify);
  } catch (error) {
    if (!optional) throw error;
  }
  const slots = settings.maxParallel ?? project.config.run.maxParallel;
  return [localExecutor(project, { agent, slots, warm: settings.warm, resumable: true }), agent !== undefined];
}

async function drive(
  project: Project,
  state: RunState,
  [executor, hasAgent]: [Executor, boolean],
  held: Held,
): Promise<RunResult> {
  const { signal, onEvent } = project.context;
  const run = new Run(uninterruptible(project), state, executor, hasAgent);
  const stop = (): void => run.stop(interrupted("coppice run --resume"));
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  held.push(
    { release: () => signal?.removeEventListener("abort", stop) },
    await waitForLock(claimLock(project, state.branch)),
  );
  onEvent?.({ type: "run", id: state.plan.id, tasks: runReport(state, "running").tasks });
  const { error, limit } = await conduct(run, signal).finally(() => held.push(...run.held));
  const report = runReport(state, state.finished ? "finished" : "unfinished", limit ?? error?.message);
  return error
    ? { ...report, ok: false, error: { code: error.code, message: error.message, hint: error.hint } }
    : report;
}

async function begin(project: Project, options: RunOptions, connect: Connect, held: Held): Promise<RunResult> {
  const settings = settingsOf(options);
  const { plan, baseAt } = await planRun(project, options, held);
  const preview = RunState.preview(project, plan);
  if (plan.tasks.every(({ completed }) => completed) && !settings.push)
    return { ...runReport(preview, "finished"), id: null };
  const equipment = await equip(project, preview, settings, connect, false);
  held.push(await waitForLock(runPaths(project, plan.id).lock));
  const state = RunState.create(project, plan, {
    baseAt,
    settings: { ...settings, queue: withoutPassword(settings.queue) },
  });
  return drive(project, state, equipment, held);
}

async function resume(
  project: Project,
  id: string | true,
  options: RunOptions,
  connect: Connect,
  held: Held,
): Promise<RunResult> {
  const state = await takeOver(project, id, held);
  if (state.finished) {
    progress(project.context, "The run has finished, so there is nothing to resume.");
    return runReport(state, "finished");
  }
  const settings = settingsOf(options, state.settings);
  await skipTicked(project, state);
  const equipment = await equip(project, state, settings, connect, true);
  state.commit({ settings: { ...settings, queue: withoutPassword(settings.queue) } });
  rmSync(runPaths(project, state.plan.id).cancel, { recursive: true, force: true });
  return drive(project, state, equipment, held);
}

async function abandon(
  project: Project,
  id: string | true,
  options: RunOptions,
  connect: Connect,
  held: Held,
): Promise<RunResult> {
  const state = await takeOver(project, id, held);
  if (state.finished) progress(project.context, "The run has finished, so there is nothing to give up.");
  else {
    const { queue } = settingsOf(options, state.settings);
    const clearQueue = async (url: string): Promise<void> =>
      (await connect(project, url, { id: state.plan.id, resumed: true })).close(true);
    if (queue !== undefined)
      await clearQueue(queue).catch((error: unknown) =>
        warn(project.context, `The queue was not cleared: ${messageOf(error)}`),
      );
    await giveUp(project, state);
    await tickLanded({ project, state });
  }
  return runReport(state, "finished");
}

async function preview(project: Project, options: RunOptions): Promise<RunResult> {
  const { plan } = await planRun(project, options);
  return {
    ...runReport(RunState.preview(project, plan), "planned"),
    waves: waves(plan.tasks).map((wave) => wave.map(({ id }) => id)),
  };
}

/** Runs a task list. It throws only before the run has begun: after that, even an abort gives a result. */
export async function runTasks(options: RunOptions, connect: Connect): Promise<RunResult> {
  if ([options.dryRun, options.resume, options.abandon].filter(Boolean).length > 1) {
    const message = "Give only one of --dry-run, --resume and --abandon.";
    throw new CoppiceError("usage", message, "See what is left to do: coppice status");
  }
  if (options.dryRun) return withProject(options, (project) => preview(project, options));
  return changing(options, async (project) => {
    const held: Held = [];
    try {
      const which = (given: string | true): string | true => (given === true ? (options.tasks ?? true) : given);
      if (options.abandon) return await abandon(project, which(options.abandon), options, connect, held);
      if (options.resume) return await resume(project, which(options.resume), options, connect, held);
      return await begin(project, options, connect, held);
    } finally {
      for (const lock of held) lock.release();
    }
  });
}
