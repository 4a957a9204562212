import { moveToTrash } from "../safety/trash.js";
import { branchRef, isAncestor, resolveCommit } from "../git/refs.js";
import type { Project } from "../repo/project.js";
import { progress, warn } from "../base/events.js";
import type { Task } from "../base/task.js";
import { plural } from "../base/text.js";
import { DAY } from "../base/units.js";
import { tryLock } from "../base/lock.js";
import type { Run } from "./context.js";
import { asPick } from "./queue/land-on-base.js";
import { salvage } from "./attempts/local.js";
import { isUnderWay, type RunChange, type RunPlan, RunState, runPaths, type TaskState } from "./state.js";
import { dropBranch, isTakenOver, tidyBranch } from "./task-branch.js";

/** Ends what a killed run left running, commits its partial work on the tasks' branches, and removes its worktrees. */
async function park(project: Project, state: RunState): Promise<void> {
  const parked = { project, state };
  for (const task of state.tasks.values()) {
    const { id, job } = task;
    if (job) {
      const { commit } = await salvage(project, job, task.outcome ?? undefined);
      const partial = job.role === "task" ? { commit: commit === job.from ? null : commit } : {};
      state.commit({ tasks: [{ id, job: null, outcome: null, left: commit, ...partial }] });
    }
    if ((isUnderWay(task.status) || task.status === "ready") && !(await isTakenOver(project, task)))
      await tidyBranch(parked, task, task.status === "ready" ? "ready" : "cancelled");
  }
}

/** A kill may have come just after the base moved, or the user has merged the branch by hand. */
async function noticeLanding(project: Project, state: RunState): Promise<void> {
  const ready = state.withStatus("ready");
  const base = ready.length > 0 && (await resolveCommit(project, branchRef(state.plan.base)));
  if (base && (await isAncestor(project, state.tip, base)))
    state.commit({ ticked: false, tasks: ready.map(({ id }) => ({ id, status: "landed" })) });
}

/** Ends a parked run for good. Its integration branch stays if it holds work that has not been `passedOn`. */
async function close(
  project: Project,
  state: RunState,
  reason: string,
  passedOn: readonly string[] = [],
): Promise<void> {
  const kept = state.withStatus("ready").filter(({ id }) => !passedOn.includes(id));
  const tasks = [...state.tasks.values()].flatMap((task): NonNullable<RunChange["tasks"]> => {
    const { id, status } = task;
    if (kept.includes(task)) return [{ id, status: "unmerged", reason, branch: state.branch, branchGone: false }];
    return isUnderWay(status) || status === "ready" ? [{ id, status: "cancelled", reason }] : [];
  });
  state.commit({ tasks, finished: true });
  const tip = await resolveCommit(project, branchRef(state.branch));
  if (!tip) return;
  if (kept.length === 0 && state.added.length === 0 && state.tips.has(tip))
    await dropBranch(project, state.branch, [tip]);
  else progress(project.context, `${state.branch} holds work that has not landed, and stays.`);
}

/** Gives up a run that is not live. The caller holds its lock. */
export async function giveUp(project: Project, state: RunState): Promise<void> {
  await park(project, state);
  await noticeLanding(project, state);
  await close(project, state, "The run was given up.");
}

const definition = ({ id, title, description, run }: Task): string => JSON.stringify([id, title, description, run]);

/** The tasks that the earlier run has finished and `run` would do again. */
function finishedIn(earlier: RunState, { state }: Run): TaskState[] {
  if (earlier.plan.base !== state.plan.base || state.plan.mode !== "merge") return [];
  const open = new Set(state.plan.tasks.filter(({ id }) => state.task(id).status === "waiting").map(definition));
  return earlier.plan.tasks
    .filter((task) => open.has(definition(task)))
    .map(({ id }) => earlier.task(id))
    .filter(({ status, merged }) => (status === "ready" && merged) || (status === "landed" && !earlier.ticked));
}

async function supersede(run: Run, earlier: RunState): Promise<void> {
  const project = run.stoppable;
  await park(project, earlier);
  await noticeLanding(project, earlier);
  const finished = finishedIn(earlier, run);
  progress(
    project.context,
    `Taking over from the run ${earlier.plan.id}, which has ${plural(finished.length, "task")} done.`,
  );
  const tasks: NonNullable<RunChange["tasks"]> = [];
  for (const { id, status, commit, attempts, log } of finished) {
    const stand = status === "ready" && commit ? await asPick(run, id, commit) : { status };
    tasks.push({ id, commit, attempts, log, ...stand });
  }
  run.commit({ tasks });
  const passedOn = finished.map(({ id }) => id);
  await close(project, earlier, `The run ${run.state.plan.id} took over.`, passedOn);
}

/** A run with a queue has workers and refs elsewhere, which only its own resume or abandonment can reach. */
function sharesTasks({ plan, settings }: RunState, { source, tasks }: RunPlan): boolean {
  const ids = new Set(tasks.map(({ id }) => id));
  const sameSource = JSON.stringify({ ...plan.source, format: 0 }) === JSON.stringify({ ...source, format: 0 });
  return sameSource && settings.queue === undefined && plan.tasks.some(({ id }) => ids.has(id));
}

/**
 * A new run takes over from the unfinished runs of its list, and points out any other. It also drops the records of
 * those that finished over 30 days ago.
 */
export async function reviewEarlierRuns(run: Run): Promise<void> {
  const { project, state } = run;
  for (const { plan, finished } of RunState.all(project)) {
    const { root, lock } = runPaths(project, plan.id);
    if (finished && Date.now() - plan.startedAt > 30 * DAY) moveToTrash(project, root);
    const held = !finished && plan.id < state.plan.id && (await tryLock(lock));
    if (!held) continue;
    try {
      const earlier = RunState.load(project, plan.id);
      if (earlier?.finished !== false) continue;
      if (sharesTasks(earlier, state.plan)) await supersede(run, earlier);
      else
        warn(
          project.context,
          `The earlier run ${plan.id} is unfinished. This one leaves it alone.`,
          `coppice run --resume ${plan.id}, or to give it up: coppice run --abandon ${plan.id}`,
        );
    } finally {
      held.release();
    }
  }
}
