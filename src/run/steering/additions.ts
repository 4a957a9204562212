// Which of the tasks that are new in a run's file can join the run, and what that changes for the others.

import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../base/errors.js";
import { firstFree } from "../../base/text.js";
import { blockedBy, findCycle, Positions, withNeeds } from "../../tasks/graph.js";
import { type ListedTask, wordingOf } from "../../tasks/identity.js";
import type { Run } from "../context.js";
import { requireAgents } from "../job-agents.js";
import type { TaskState } from "../state/task-state.js";
import { addedTasks, idsInRun, type ListNow } from "./list-now.js";

export interface Additions {
  /** With their ids in the run. */
  joining: ListedTask[];
  /** The run's tasks whose place in the order has changed with them. */
  moved: ListedTask[];
  /** Why a task cannot join, by its id in the file. */
  refusals: Map<string, string>;
}

/** Where nothing lands, a task's work reaches the integration branch only if some task waited for it when it began. */
function findUnsharedNeed({ state }: Run, { tasks, became }: ListNow): (task: ListedTask) => string | undefined {
  if (state.plan.mode === "merge") return () => undefined;
  const positions = new Positions(state.plan.tasks);
  const unshared = state.plan.tasks.filter((task) => state.task(task.id).attempts.length > 0 && !positions.leads(task));
  const ids = new Set(unshared.map(({ id }) => became.get(id)?.id));
  return (task) => withNeeds(tasks, [task.id]).find(({ id }) => ids.has(id))?.id;
}

function refusalsOf(run: Run, now: ListNow, added: readonly ListedTask[]): Map<string, string> {
  const refusals = new Map<string, string>();
  const unsharedNeed = findUnsharedNeed(run, now);
  for (const task of added) {
    const need = unsharedNeed(task);
    if (need) refusals.set(task.id, `It needs ${need}, whose work is only on a branch of its own.`);
    // A task with an id of its own is ticked by that id, so it cannot be given another.
    if (task.origin?.explicitId && run.state.tasks.has(task.id))
      refusals.set(task.id, "Another task of the run has its id.");
    try {
      requireAgents(run.project, run.settings, [task]);
    } catch (error) {
      refusals.set(task.id, messageOf(error));
    }
  }
  const isAdded = new Set(added);
  for (const blocked of blockedBy(now.tasks, [], [...refusals.keys()]))
    if (isAdded.has(blocked.task as ListedTask) && !refusals.has(blocked.task.id))
      refusals.set(blocked.task.id, `It waits for ${blocked.blockedBy}, which cannot join.`);
  return refusals;
}

/** New tasks can renumber the groups, be what a task that has not begun now waits for, or be a task's twins. */
function inNewPlace(
  task: ListedTask,
  { stage, attempts }: TaskState,
  listed: ListedTask,
  newNeeds: readonly string[],
): ListedTask {
  const hasBegun = stage.status !== "waiting" || attempts.length > 0;
  const placed = { ...task, group: listed.group, dependsOn: [...task.dependsOn, ...(hasBegun ? [] : newNeeds)] };
  const { origin } = listed;
  // The origin is what a tick finds the task by, and holds only for the text and the id that it was noted with.
  if (!origin || wordingOf(listed) !== wordingOf(task) || (origin.explicitId && listed.id !== task.id)) return placed;
  return { ...placed, origin: { ...origin, passage: task.origin?.passage } };
}

export function additionsTo(run: Run, now: ListNow): Additions {
  const { state } = run;
  const ids = idsInRun(now);
  const added = addedTasks(now);
  const refusals = added.length > 0 ? refusalsOf(run, now, added) : new Map<string, string>();
  const accepted = added.filter(({ id }) => !refusals.has(id));
  if (accepted.length === 0) return { joining: [], moved: [], refusals };

  const newIds = new Set<string>();
  for (const { id } of accepted) {
    const free = firstFree(
      id,
      (name) => state.tasks.has(name) || newIds.has(name) || (name !== id && added.some((other) => other.id === name)),
    );
    ids.set(id, free);
    newIds.add(free);
  }
  const needsOf = ({ dependsOn }: ListedTask): string[] => dependsOn.flatMap((id) => ids.get(id) ?? []);
  const joining = accepted.map((task) => ({ ...task, id: ids.get(task.id) ?? task.id, dependsOn: needsOf(task) }));
  const reordered = state.plan.tasks.map((task) => {
    const listed = now.became.get(task.id);
    return listed
      ? inNewPlace(
          task,
          state.task(task.id),
          listed,
          needsOf(listed).filter((id) => newIds.has(id)),
        )
      : task;
  });
  if (findCycle([...reordered, ...joining])) {
    for (const { id } of accepted)
      refusals.set(id, "With the order that the run began with, tasks would wait for each other.");
    return { joining: [], moved: [], refusals };
  }
  const moved = reordered.filter(
    (task, index) => !isDeepStrictEqual(asStored(task), asStored(state.plan.tasks[index])),
  );
  return { joining, moved, refusals };
}

/** Without the keys that are undefined, which a task has only until it has been stored. */
const asStored = (task: ListedTask | undefined): unknown => JSON.parse(JSON.stringify(task));
