// Ends a run that is not live, for `--abandon` or because a new run of its list takes over:
//
// 1. Put the integration branch where the journal says, since a kill may have come before it moved.
// 2. End the processes of the open jobs, commit their work on the tasks' branches, and remove their worktrees.
// 3. Notice if the work is on the base already.
// 4. In a take-over, hand the finished tasks to the new run.
// 5. Journal the end. The integration branch stays if it holds work that is nowhere else.

import { join } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { type Lock, tryLock } from "../base/lock.js";
import type { Task } from "../base/task.js";
import { plural } from "../base/text.js";
import { DAY } from "../base/units.js";
import { snapshotCommit } from "../git/commits.js";
import { branchRef, isAncestor, readRefs, resolveCommit } from "../git/refs.js";
import { baseNamed } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { moveToTrash } from "../safety/trash.js";
import type { AttemptHooks, Executor, OpenJob } from "./attempts/job.js";
import { salvage } from "./attempts/local.js";
import type { Run } from "./context.js";
import { restoreIntegrationBranch } from "./queue/integration-branch.js";
import { landedTasks, queueAsPick } from "./queue/land-on-base.js";
import { awaitsReview } from "./queue/review.js";
import { abandonCommand, resumeCommand } from "./report/next-commands.js";
import { noticeShortJournal, warnOfDamage } from "./state/damage.js";
import type { RunPlan, TaskSource } from "./state/plan.js";
import { RunState, runPaths } from "./state/state.js";
import type { Stage, TaskChange, TaskState } from "./state/task-state.js";
import {
  countedAttempts,
  finishedWork,
  hasEnded,
  lastWordsOf,
  latestCommit,
  openJob,
  stageWithoutJob,
} from "./state/task-state.js";
import { dropBranch, isTakenByUser, tidyBranch } from "./task-branch.js";

/** Makes sure that a branch holds the `ready` tasks, before their own branches go. */
async function keepReadyWork(project: Project, state: RunState): Promise<void> {
  if (state.withStatus("ready").length === 0) return;
  const found = await resolveCommit(project, branchRef(state.branch));
  if (found && (await isAncestor(project, state.tip, found))) return;
  // A damaged journal may have lost a later tip, and the branch must then not be moved back.
  if (found && state.damage.length > 0 && !(await isAncestor(project, found, state.tip))) return;
  // The commit is gone if the user deleted the branch and git has collected it since.
  if (!(await resolveCommit(project, state.tip))) return;
  const locks: Lock[] = [];
  try {
    await restoreIntegrationBranch({ project, state, locks });
  } finally {
    for (const lock of locks) lock.release();
  }
}

async function closeJob(project: Project, state: RunState, task: TaskState, job: OpenJob): Promise<void> {
  try {
    const { ended, commit } = await salvage(project, job, task.attempts.at(-1)?.outcome);
    const isFinished = job.role === "task" && ended === "done" && commit !== job.from;
    const work = { commit, onto: job.from, pick: false, fixed: false };
    const stage: Stage = isFinished ? { status: "queued", work } : stageWithoutJob(task, commit);
    state.commit({ tasks: [{ id: task.id, stage, lastAttempt: { result: commit } }] });
  } catch (error) {
    // A worktree that has to stay as it is must not keep the run from ending.
    if (!(error instanceof CoppiceError && error.code === "preserved")) throw error;
    warn(project.context, error.message, error.hint);
  }
}

/** Steps 1 to 3. */
async function windDown(project: Project, state: RunState): Promise<void> {
  await keepReadyWork(project, state);
  for (const task of state.tasks.values()) {
    const job = openJob(task);
    if (job) await closeJob(project, state, task, job);
    const { stage } = task;
    const ending = hasEnded(stage) ? stage : undefined;
    // What a damaged journal says of a branch may be out of date, so every branch stays where it is.
    if (state.damage.length > 0 || (ending && ending.status !== "ready" && ending.status !== "landed")) continue;
    if (!(await isTakenByUser(project, task))) await tidyBranch({ project, state }, task, ending);
  }
  // A kill may have come just after the base moved, or the user has merged the branch by hand.
  const tasks = landedTasks(state);
  const base = tasks.length > 0 && baseNamed(project, await readRefs(project), state.plan.base).local;
  if (base && (await isAncestor(project, state.tip, base))) state.commit({ ticked: false, tasks });
}

/** Step 5. `handedOver` are the tasks that a new run has taken. */
async function close(
  project: Project,
  state: RunState,
  reason: string,
  handedOver: readonly string[] = [],
): Promise<void> {
  const tasks = [...state.tasks.values()].flatMap((task): TaskChange[] => {
    const { id, stage } = task;
    if (hasEnded(stage) && stage.status !== "ready") return [];
    if (stage.status !== "ready" || handedOver.includes(id))
      return [{ id, stage: { status: "cancelled", commit: latestCommit(task), reason } }];
    const branch = { name: state.branch, deleted: false };
    return [{ id, stage: { status: "unmerged", commit: stage.commit, reason }, branch }];
  });
  const isDamaged = state.damage.length > 0;
  state.commit({ tasks, finished: true, ...(isDamaged ? { damageAccepted: true } : {}) });
  const tip = await resolveCommit(project, branchRef(state.branch));
  if (!tip) return;
  const holdsWork = tasks.some(({ stage }) => stage?.status === "unmerged") || state.added.length > 0;
  if (isDamaged) progress(project.context, `${state.branch} may hold work that has not landed, and stays.`);
  else if (holdsWork || !state.tips.has(tip))
    progress(project.context, `${state.branch} holds work that has not landed, and stays.`);
  else await dropBranch(project, state.branch);
}

/** Stops a job that is on the queue, and fetches what its worker has made of it. */
async function collectFromQueue(project: Project, state: RunState, task: TaskState, workers: Executor): Promise<void> {
  const job = openJob(task);
  if (!job || task.attempts.at(-1)?.outcome) return;
  const hooks: AttemptHooks = {
    signal: AbortSignal.abort(),
    resumed: { outcome: undefined },
    log: task.log ?? join(runPaths(project, state.plan.id).logs, "_abandoned.log"),
    onActivity: () => {},
    onEdits: () => {},
    onEnded: (outcome) => state.commit({ tasks: [{ id: task.id, lastAttempt: { outcome } }] }),
  };
  // A job that is resumed and already stopped is never started, so it needs no prompt.
  await workers.attempt({ ...job, work: { prompt: "" } }, hooks).catch((error: unknown) => {
    // This code means that the job failed on its worker, which then has delivered nothing.
    if (!(error instanceof CoppiceError && error.code === "internal")) throw error;
  });
}

/**
 * Takes a run's jobs off the queue and its refs off the remote. A worker keeps no copy of work that it has delivered,
 * so that work is fetched first. If any cannot be fetched, this throws and the refs stay.
 */
export async function clearQueue(project: Project, state: RunState, workers: Executor): Promise<void> {
  const results = await Promise.allSettled(
    [...state.tasks.values()].map((task) => collectFromQueue(project, state, task, workers)),
  );
  const failure = results.find((result) => result.status === "rejected");
  await workers.close(!failure);
  if (failure) throw failure.reason;
}

/** Gives up a run that is not live. The caller holds its lock. */
export async function giveUp(project: Project, state: RunState): Promise<void> {
  await windDown(project, state);
  await close(project, state, "The run was given up.");
}

const definition = ({ id, title, description, run }: Task): string => JSON.stringify([id, title, description, run]);

/** The tasks of the earlier run that `run` would do again, just as they were. */
function commonTasks(earlier: RunState, { state }: Run): TaskState[] {
  if (earlier.plan.base !== state.plan.base || state.plan.mode !== "merge") return [];
  const waiting = state.plan.tasks.filter(({ id }) => state.task(id).stage.status === "waiting");
  const definitions = new Set(waiting.map(definition));
  return earlier.plan.tasks.filter((task) => definitions.has(definition(task))).map(({ id }) => earlier.task(id));
}

/** The stage in which the new run takes a task over. Undefined if the task is to be done again. */
async function inheritedStage(run: Run, earlier: RunState, task: TaskState): Promise<Stage | undefined> {
  const { id, stage, title } = task;
  if (stage.status === "landed" && !earlier.ticked) return stage;
  if (stage.status === "ready" && stage.ownCommit) return queueAsPick(run, id, stage.commit);
  // The line that a damaged journal has lost may be the one that said this work had merged.
  const work = earlier.damage.length > 0 && finishedWork(task);
  if (!work || !(await resolveCommit(run.project, work.commit))) return undefined;
  const commit = await snapshotCommit(run.project, `${work.commit}^{tree}`, [work.onto], `${title}\n`);
  const picked = await queueAsPick(run, id, commit);
  // Work that is picked counts as reviewed.
  return awaitsReview(run, work) ? { status: "queued", work: { ...work, commit } } : picked;
}

async function takeOver(run: Run, earlier: RunState): Promise<void> {
  const project = run.stoppable;
  await windDown(project, earlier);
  const tasks: TaskChange[] = [];
  for (const task of commonTasks(earlier, run)) {
    const stage = await inheritedStage(run, earlier, task);
    const told = { earlierWords: lastWordsOf(task), earlierWarnings: task.warnings, log: task.log };
    if (stage) tasks.push({ id: task.id, stage, earlierAttempts: countedAttempts(task), ...told });
  }
  const inherited = tasks.length > 0 ? `, with ${plural(tasks.length, "finished task")}` : "";
  progress(project.context, `Taking over from the unfinished run ${earlier.plan.id}${inherited}.`);
  run.commit({ tasks });
  const handedOver = tasks.map(({ id }) => id);
  await close(project, earlier, `The run ${run.state.plan.id} took over.`, handedOver);
}

function isSameSource(a: TaskSource, b: TaskSource): boolean {
  if (a.kind === "file" && b.kind === "file") return a.path === b.path;
  return a.kind === "github" && b.kind === "github" && a.repo === b.repo;
}

/** A run with a queue is never taken over: it has workers and refs elsewhere, which only its own resume can reach. */
function mayTakeOver(earlier: RunState, { source, tasks, given }: RunPlan): boolean {
  const { plan, settings } = earlier;
  const ids = new Set(tasks.map(({ id }) => id));
  // A run of a few tasks would leave the finished work of the others off the base.
  if (given.only && earlier.withStatus("ready").some(({ id }) => !ids.has(id))) return false;
  return isSameSource(plan.source, source) && settings.queue === undefined && plan.tasks.some(({ id }) => ids.has(id));
}

function warnOfUnfinished(project: Project, earlier: RunState): void {
  const message = `The earlier run ${earlier.plan.id} is unfinished. This one leaves it alone.`;
  const hint = `Give it up with \`${abandonCommand(earlier)}\`, or go on with it: ${resumeCommand(earlier.plan)}`;
  if (earlier.damage.length > 0) warnOfDamage(project, earlier);
  else warn(project.context, message, hint);
}

/**
 * Hands each unfinished run of the same list as `next` to `replace`, and points out any other. It also drops the records
 * of finished runs that are over 30 days old.
 */
async function replaceEarlierRuns(
  project: Project,
  next: RunPlan,
  replace: (earlier: RunState) => Promise<void>,
): Promise<void> {
  for (const { plan, finished } of RunState.all(project)) {
    const paths = runPaths(project, plan.id);
    if (finished && Date.now() - plan.startedAt > 30 * DAY) moveToTrash(project, paths.root);
    const lock = !finished && plan.id < next.id && (await tryLock(paths.lock));
    if (!lock) continue;
    try {
      // It may have finished between the first reading and the lock.
      const earlier = RunState.load(project, plan.id);
      if (earlier?.finished !== false) continue;
      await noticeShortJournal(project, earlier);
      if (mayTakeOver(earlier, next)) await replace(earlier);
      else warnOfUnfinished(project, earlier);
    } finally {
      lock.release();
    }
  }
}

/** A new run takes over from the unfinished runs of its list. */
export const takeOverEarlierRuns = (run: Run): Promise<void> =>
  replaceEarlierRuns(run.project, run.state.plan, (earlier) => takeOver(run, earlier));

/** For a list whose last tasks turn out to have landed, so that no new run begins to take over. */
export const giveUpEarlierRuns = (project: Project, plan: RunPlan): Promise<void> =>
  replaceEarlierRuns(project, plan, (earlier) => giveUp(project, earlier));
