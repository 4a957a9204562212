import { isAncestor, type Refs } from "../../git/refs.js";
import { baseNamed, startPointOf } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { Positions } from "../../tasks/graph.js";
import type { ListedTask } from "../../tasks/read.js";
import { freeBranchName } from "../../worktree/ensure.js";
import type { RunChange } from "../state/journal.js";
import type { RunState } from "../state/state.js";
import { finishedWork, openJob } from "../state/task-state.js";

/** Whether the integration branch has work that the base lacks and the run still needs. */
function mustKeepTip(state: RunState, again: readonly ListedTask[]): boolean {
  const { mode, start, tasks } = state.plan;
  if (mode !== "merge") {
    const positions = new Positions(tasks);
    const isLinked = (task: ListedTask): boolean => positions.follows(task) || positions.leads(task);
    return state.tip !== start && (!state.finished || again.some(isLinked));
  }
  const isMerging = [...state.tasks.values()].some(
    (task) => task.stage.status === "ready" || finishedWork(task) || openJob(task),
  );
  return !state.finished && (isMerging || state.added.length > 0);
}

/** The change that lets a stopped or finished run go on with these tasks, from the base as it is now if it can. */
export async function reopening(
  project: Project,
  state: RunState,
  again: readonly ListedTask[],
  { refs, name }: { refs: Refs; name: string },
): Promise<RunChange> {
  const { plan } = state;
  // What a finished run has left under the name of its integration branch is the user's.
  const reopened = state.finished
    ? { finished: false, added: [], branch: await freeBranchName(project, refs, plan.branch) }
    : {};
  if (mustKeepTip(state, again)) return reopened;
  const { commit } = await startPointOf(project, refs, name, plan.mode === "merge");
  const baseAt = baseNamed(project, refs, plan.base).local;
  // Tasks that are not tried now may yet need the work that the others have shared on the integration branch.
  const sharesWork =
    plan.mode !== "merge" && state.tip !== plan.start && !(await isAncestor(project, state.tip, commit));
  return { ...reopened, baseAt, start: commit, ...(sharesWork ? {} : { tip: commit }) };
}
