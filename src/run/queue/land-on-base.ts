import { progress } from "../../base/events.js";
import { slug } from "../../base/text.js";
import { branchRef, isAncestor, readRefs, updateRefs } from "../../git/refs.js";
import { advanceBase } from "../../land/land.js";
import { type Base, baseNamed } from "../../repo/bases.js";
import type { Run } from "../context.js";
import type { RunState } from "../state/state.js";
import type { Stage, TaskChange } from "../state/task-state.js";
import { claimFreshBranch, dropBranch } from "../task-branch.js";
import { followRemote } from "./follow-remote.js";
import { leaveIfTaken, moveIntegrationBranch } from "./integration-branch.js";

/** How often the base may move away under a run before the run leaves its work ready. */
export const MOST_BASE_MOVES = 20;

/** Whether the integration branch has commits of tasks that have not landed. */
export const holdsReadyWork = ({ state }: Pick<Run, "state">): boolean =>
  state.withStatus("ready").some(({ stage }) => stage.ownCommit);

/** The changes that mark every `ready` task as landed. */
export const landedTasks = (state: RunState): TaskChange[] =>
  state.withStatus("ready").map(({ id, stage }) => ({ id, stage: { status: "landed", commit: stage.commit } }));

/** Moves the base to the integration branch. If the base has moved on, it returns where that is now. */
export async function landOnBase(run: Run, signal: AbortSignal | undefined): Promise<string | undefined> {
  const { project, state } = run;
  await followRemote(run, signal);
  let movedTo: string | undefined;
  async function verifiedTip({ local }: Base): Promise<string | undefined> {
    if (!local) return state.tip;
    // A kill may have come just after the move, or the user has merged the branch by hand.
    if (await isAncestor(project, state.tip, local)) return undefined;
    if ((await isAncestor(project, local, state.tip)) && !(await wasRewound(run, local))) return state.tip;
    movedTo = local;
    return undefined;
  }
  await advanceBase(project, state.plan.base, verifiedTip, {
    signal,
    work: { source: state.branch, head: state.tip, byRun: true },
  });
  if (movedTo) return movedTo;
  const { name, label } = baseNamed(project, await readRefs(project), state.plan.base);
  if (name !== label) progress(project.context, `The work for ${label} has landed on the local ${name}.`);
  run.commit({ baseAt: state.tip, added: [], ticked: false, tasks: landedTasks(state) });
  return undefined;
}

/** Whether the user took commits off the base meanwhile, which a fast-forward would bring back. */
async function wasRewound({ project, state }: Run, local: string): Promise<boolean> {
  return state.baseAt !== undefined && !(await isAncestor(project, state.baseAt, local));
}

/** Where the base is now, if the run lands on it and the integration branch no longer builds on it. */
export async function movedBase(run: Run): Promise<string | undefined> {
  const { project, state } = run;
  if (state.plan.mode !== "merge") return undefined;
  const { local } = baseNamed(project, await readRefs(project), state.plan.base);
  if (!local || local === state.baseAt) return undefined;
  return (await isAncestor(project, local, state.tip)) && !(await wasRewound(run, local)) ? undefined : local;
}

/** Puts a task's commit on a new branch, so that git keeps it. Returns the stage that sends it to the merge queue. */
export async function queueAsPick(run: Run, id: string, commit: string): Promise<Stage> {
  const { project } = run;
  const { branch, claim } = await claimFreshBranch(project, project.config.branchPrefix + slug(id));
  try {
    run.update(id, { branch: { name: branch, deleted: false, placedAt: commit } });
    await updateRefs(project, [{ ref: branchRef(branch), to: commit, from: null }], "requeued");
  } finally {
    claim.release();
  }
  return { status: "queued", work: { commit, onto: `${commit}^`, pick: true, fixed: false } };
}

/**
 * Starts the integration branch again at `onto`, and sends its tasks back through the merge queue, where they are
 * verified again and a conflict goes to the agent.
 */
export async function requeue(run: Run, onto: string): Promise<void> {
  const { project, state } = run;
  progress(project.context, `${state.plan.base} has moved, so the work goes on top of it.`);
  const picked = state.withStatus("ready").filter(({ stage }) => stage.ownCommit);
  const tasks: TaskChange[] = [];
  for (const { id, stage } of picked) tasks.push({ id, stage: await queueAsPick(run, id, stage.commit) });
  run.commit({ tip: onto, baseAt: onto, tasks });
  await leaveIfTaken(run);
  await dropBranch(project, state.branch);
  await moveIntegrationBranch(run, "requeued");
}
