import { moveBase } from "../../apply/move-base.js";
import { branchRef, isAncestor, resolveCommit, updateRefs } from "../../git/refs.js";
import { progress, warn } from "../../base/events.js";
import { slug, someOf } from "../../base/text.js";
import { landingLock } from "../../state/locks.js";
import { withLock } from "../../base/lock.js";
import { tickTasks } from "../../tasks/tick.js";
import type { Run } from "../context.js";
import type { RunChange, TaskState } from "../state.js";
import { claimFreshBranch, dropBranch } from "../task-branch.js";

/** Moves the base to the integration branch. If the base has moved on, it returns where that is now. */
export function landOnBase(run: Run, signal: AbortSignal | undefined): Promise<string | undefined> {
  const { project, state } = run;
  const { base } = state.plan;
  return withLock(landingLock(project), signal, async () => {
    for (;;) {
      const local = await resolveCommit(project, branchRef(base));
      // A kill may have come just after the move, or the user has merged the branch by hand.
      if (local && (await isAncestor(project, state.tip, local))) break;
      if (local && (!(await isAncestor(project, local, state.tip)) || (await wasRewound(run, local)))) return local;
      if (await moveBase(project, base, local, state.tip)) break;
    }
    run.commit({
      baseAt: state.tip,
      added: [],
      ticked: false,
      tasks: state.withStatus("ready").map(({ id }) => ({ id, status: "landed", reason: "" })),
    });
    return undefined;
  });
}

/** Whether the user took commits off the base meanwhile, which a fast-forward would bring back. */
async function wasRewound({ project, state }: Run, local: string): Promise<boolean> {
  return state.baseAt !== undefined && !(await isAncestor(project, state.baseAt, local));
}

/** Gives a task's commit a branch, so that it is always held. Returns the change that sends it to the merge queue. */
export async function asPick(run: Run, id: string, commit: string): Promise<Partial<TaskState>> {
  const { project } = run;
  const { branch, claim } = await claimFreshBranch(project, project.config.branchPrefix + slug(id));
  try {
    run.update(id, { branch, branchGone: false, left: commit });
    await updateRefs(project, [{ ref: branchRef(branch), to: commit, from: null }], "requeued");
  } finally {
    claim.release();
  }
  return { status: "queued", work: commit, onto: `${commit}^`, pick: true, merged: false, fixed: false };
}

/**
 * Starts the integration branch again at `onto`, and sends its tasks back through the merge queue, where they are
 * verified again and a conflict goes to the agent.
 */
export async function requeue(run: Run, onto: string): Promise<void> {
  const { project, state } = run;
  progress(project.context, `${state.plan.base} has moved, so the work goes on top of it.`);
  const tasks: NonNullable<RunChange["tasks"]> = [];
  for (const { id, commit, merged } of state.withStatus("ready")) {
    // With no commit of its own, the base had its changes already.
    if (commit && merged) tasks.push({ id, ...(await asPick(run, id, commit)) });
  }
  run.commit({ tip: onto, baseAt: onto, tasks });
  await dropBranch(project, state.branch, [onto, ...tasks.flatMap(({ work }) => work ?? [])]);
  await updateRefs(project, [{ ref: branchRef(state.branch), to: onto }], "requeued");
}

/** Ticks the landed tasks in their file. */
export async function tickLanded({ project, state }: Pick<Run, "project" | "state">): Promise<void> {
  const { source, tasks } = state.plan;
  const landed = tasks.filter(({ id }) => state.task(id).status === "landed");
  if (source.kind !== "file" || landed.length === 0) return;
  const { missing, problem = "They are no longer in it." } = await tickTasks(source.path, landed, source.format);
  state.commit({ ticked: missing.length === 0 });
  if (missing.length > 0)
    warn(
      project.context,
      `Could not tick ${someOf(missing)} in ${source.path}. ${problem}`,
      "They have landed: tick them by hand.",
    );
}
