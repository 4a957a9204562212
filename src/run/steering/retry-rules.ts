// What a retry changes in a run, or why it is refused. The same rules hold for a live run and a stopped one.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { printable } from "../../base/text.js";
import { blockedBy, findCycle } from "../../tasks/graph.js";
import { type ListedTask, wordingOf } from "../../tasks/identity.js";
import type { Run } from "../context.js";
import { rerunCommand, resumeCommand, retryCommand, runCommand } from "../report/next-commands.js";
import type { RunChange } from "../state/journal.js";
import type { RunState } from "../state/state.js";
import type { Retry, TaskChange, TaskState } from "../state/task-state.js";
import {
  blockedStage,
  countedAttempts,
  finishedWork,
  hasEnded,
  hasSucceeded,
  isUnderWay,
  lastWordsOf,
  latestCommit,
  openJob,
} from "../state/task-state.js";
import { addedTasks, idsInRun, type ListNow } from "./list-now.js";
import type { RetryRequest } from "./retry-requests.js";

export interface RetryPlan {
  change: RunChange;
  /** The task, and those that it blocked and that wait for nothing else, as they are to be run. */
  tasks: ListedTask[];
}

export const refusal = (message: string, hint: string): CoppiceError =>
  new CoppiceError("not-retried", printable(message), hint);

/** Why there is nothing to try again, if that is so. */
export function whyNeedless({ id, stage }: TaskState, live: boolean): string | undefined {
  if (stage.status === "landed") return `${id} has landed.`;
  if (stage.status === "skipped") return `${id} is done already.`;
  if (stage.status === "ready" || stage.status === "unmerged") return `${id} is done, and has not landed yet.`;
  return live && !hasEnded(stage) && stage.status !== "waiting" ? `${id} is under way.` : undefined;
}

/** A killed run may have yet to collect that work. */
const hasFinishedWork = (task: TaskState): boolean =>
  finishedWork(task) !== undefined || (openJob(task) !== undefined && task.attempts.at(-1)?.outcome?.ended === "done");

function requireRetriable(state: RunState, task: TaskState, { prompt }: RetryRequest, live: boolean): void {
  const { id, stage, branch } = task;
  const { plan, settings } = state;
  const why = whyNeedless(task, live);
  if (why && !hasEnded(stage)) {
    const cancel = coppiceCommand(["cancel", id], { "--run": plan.id });
    throw refusal(why, `To end it and start again: ${cancel} && ${retryCommand(plan, id, prompt)}`);
  }
  if (why && stage.status === "unmerged" && branch)
    throw refusal(why, `To go on with its work: ${coppiceCommand(["start", branch.name])}`);
  if (why)
    throw refusal(
      why,
      `To build on it with a new task: ${runCommand([], { "--task": prompt ?? task.title, "--base": plan.given.base }, settings)}`,
    );
  if (prompt !== undefined && hasFinishedWork(task))
    throw refusal(`${id} has finished its work, which has not merged yet.`, `To merge it: ${resumeCommand(plan)}`);
}

/** The task as its file now has it, under the run's ids. Undefined if it now waits for an open task that the run lacks. */
function editedAs(now: ListNow | undefined): (task: ListedTask) => ListedTask | undefined {
  if (!now) return (task) => task;
  const ids = idsInRun(now);
  const outside = new Set(addedTasks(now).map(({ id }) => id));
  return (task) => {
    const listed = now.became.get(task.id);
    if (!listed) return task;
    if (listed.dependsOn.some((id) => outside.has(id))) return undefined;
    return {
      ...listed,
      id: task.id,
      group: task.group,
      dependsOn: listed.dependsOn.flatMap((id) => ids.get(id) ?? []),
    };
  };
}

function retryOf(task: TaskState, { id, prompt }: RetryRequest): Retry {
  return {
    request: id,
    afterAttempts: countedAttempts(task) - task.reruns,
    prompt,
    lastWords: task.stage.status === "empty" ? lastWordsOf(task).summary : undefined,
  };
}

/** `liveRun` is given if the run is live. */
export function planRetry(
  state: RunState,
  now: ListNow | undefined,
  request: RetryRequest,
  liveRun?: Pick<Run, "leftAlone">,
): RetryPlan {
  const { plan } = state;
  const live = liveRun !== undefined;
  const target = state.task(request.task);
  const { id } = target;
  requireRetriable(state, target, request, live);
  const asNewRun = `To run it as the file has it: ${rerunCommand(state, { only: [now?.became.get(id)?.id ?? id] })}`;
  const isTicked = (other: string): boolean => now?.became.get(other)?.completed ?? false;
  if (isTicked(id))
    throw refusal(`${id} has been done meanwhile.`, `To do what is left of the list: ${rerunCommand(state)}`);

  // A run that was given up has left its `unmerged` work off the base, where the tasks that need it would not find it.
  const isDone = (task: ListedTask): boolean => {
    const { status } = state.task(task.id).stage;
    return task.id !== id && hasSucceeded(status, task.allowEmpty) && !(status === "unmerged" && plan.mode === "merge");
  };
  const maySkip = (task: TaskState): boolean => !isUnderWay(task) || (!live && !openJob(task));
  const ticked = plan.tasks.filter((task) => !isDone(task) && isTicked(task.id) && maySkip(state.task(task.id)));
  const done = [...plan.tasks.filter(isDone), ...ticked].map((task) => task.id);
  const followers = blockedBy(plan.tasks, done, [id]).flatMap(({ task }) =>
    state.task(task.id).stage.status === "blocked" ? task.id : [],
  );
  const wanted = new Set([id, ...followers]);
  const edited = editedAs(now);
  const asEdited = plan.tasks.filter((task) => wanted.has(task.id)).flatMap((task) => edited(task) ?? []);
  const again = new Map(asEdited.map((task) => [task.id, task]));
  const tasks = plan.tasks.map((task) => again.get(task.id) ?? task);
  if (!again.has(id) || findCycle(tasks))
    throw refusal(`What ${id} waits for has changed in its file, and does not fit this run.`, asNewRun);

  const isRewritten = plan.tasks.some((task) => task.id === id && wordingOf(task) !== wordingOf(again.get(id) ?? task));
  if (isRewritten && hasFinishedWork(target))
    throw refusal(`${id} has been edited since it finished its work, which has not merged yet.`, asNewRun);

  const isComing = (other: string): boolean => live && isUnderWay(state.task(other)) && !liveRun.leftAlone?.has(other);
  const willLand = new Set([...done, ...again.keys()]);
  const willNot = tasks.flatMap((task) => (willLand.has(task.id) || isComing(task.id) ? [] : task.id));
  const stillBlocked = blockedBy(tasks, done, willNot).filter(({ task }) => again.has(task.id));
  const obstacle = stillBlocked.find(({ task }) => task.id === id)?.blockedBy;
  if (obstacle !== undefined)
    throw refusal(
      `${id} waits for ${obstacle}, which has not landed.`,
      `Begin with that: ${retryCommand(plan, obstacle)}`,
    );
  for (const { task } of stillBlocked) again.delete(task.id);

  const commitOf = (other: string): string | null => latestCommit(state.task(other));
  const changes: TaskChange[] = [
    ...ticked.map((task): TaskChange => ({ id: task.id, stage: { status: "skipped", commit: commitOf(task.id) } })),
    ...stillBlocked.map(({ task, blockedBy: by }) => ({ id: task.id, stage: blockedStage(state.task(task.id), by) })),
    { id, newRetry: retryOf(target, request) },
    ...[...again.keys()].flatMap((other): TaskChange[] =>
      isUnderWay(state.task(other)) ? [] : [{ id: other, stage: { status: "waiting", partial: commitOf(other) } }],
    ),
  ];
  return { change: { defined: [...again.values()], tasks: changes }, tasks: [...again.values()] };
}
