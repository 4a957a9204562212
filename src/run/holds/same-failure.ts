// An agent that is broken in a way that coppice does not know fails every task with the same last line. Three such tasks
// in a row are taken for that, and each attempt that ended with the line is excused: it uses up no retry, and fails no
// task. A task is excused for one line only until the next resume, so tasks that really do fail alike fail then.

import type { Outcome } from "../attempts/job.js";
import type { RunState } from "../state/state.js";
import type { Stage, TaskChange, TaskState } from "../state/task-state.js";
import { finishedWork, isOfReview, latestCommit } from "../state/task-state.js";

export const SAME_FAILURES = 3;

/** The parts of an error that differ from one request to the next: ids and times. */
const INCIDENTAL = /\b(?:req|msg|err)_\w+|\b[\da-f]{8}[\da-f-]{4,}\b|\d\d:\d\d:\d\d(?:[.,]\d+)?/gi;

/** What failures that are alike have in common. Undefined unless the agent itself failed, and said something. */
const likenessOf = (outcome: Outcome | undefined): string | undefined =>
  outcome?.ended === "failed" ? outcome.lastLine?.replace(INCIDENTAL, "#") : undefined;

/** Follows how one agent's attempts end, during one call of `run`. */
export class FailureStreak {
  readonly #state: RunState;
  readonly #startedAt: number;
  #likeness: string | undefined;
  #tasks = new Set<string>();
  /** The lines that have been found to be the agent's fault. */
  readonly #suspect = new Set<string>();

  constructor(state: RunState, startedAt: number) {
    this.#state = state;
    this.#startedAt = startedAt;
  }

  /** Takes in how an attempt ended, and returns whether that is to be put down to the agent. */
  blamesAgent(id: string, outcome: Outcome): boolean {
    const likeness = likenessOf(outcome);
    if (likeness !== this.#likeness) this.#tasks = new Set();
    this.#likeness = likeness;
    if (likeness === undefined || this.#wasExcused(this.#state.task(id), likeness)) return false;
    if (this.#tasks.add(id).size >= SAME_FAILURES) this.#suspect.add(likeness);
    return this.#suspect.has(likeness);
  }

  #wasExcused({ attempts }: TaskState, likeness: string): boolean {
    return attempts.some(
      ({ counts, startedAt, outcome }) => !counts && startedAt < this.#startedAt && likenessOf(outcome) === likeness,
    );
  }

  /** The changes that excuse every attempt which ended like this one. */
  excuses(outcome: Outcome): TaskChange[] {
    const likeness = likenessOf(outcome) ?? "";
    return [...this.#state.tasks.values()].flatMap((task) => {
      const excused = this.#wasExcused(task, likeness) ? [] : attemptsEndingIn(task, likeness);
      return excused.length > 0 ? [{ id: task.id, excused }] : [];
    });
  }
}

/** A resolve or a fix that failed may have cost the task its work. The fresh start that made it is then listed too. */
function attemptsEndingIn(task: TaskState, likeness: string): number[] {
  const { attempts } = task;
  const startBefore = (index: number): number =>
    attempts.findLastIndex(({ role }, other) => role === "task" && other <= index);
  const withLiveWork = finishedWork(task) ? startBefore(attempts.length) : undefined;
  return attempts.flatMap(({ role, counts, outcome }, index) => {
    if (!counts || likenessOf(outcome) !== likeness) return [];
    const start = startBefore(index);
    return start < 0 || start === index || start === withLiveWork || isOfReview({ role }) ? [index] : [start, index];
  });
}

/**
 * The changes that reopen each task which an excused attempt had failed, and the tasks that it blocked. Any that another
 * failure blocks too are blocked again when the run goes on.
 */
export function reopeningsOfExcused(state: RunState): TaskChange[] {
  const failed = state.withStatus("failed", "conflict").filter(({ attempts, stage }) => {
    const { counts, outcome } = attempts.at(-1) ?? {};
    return counts === false && outcome?.lastLine !== undefined && stage.reason.includes(outcome.message);
  });
  const ids = new Set<string | undefined>(failed.map(({ id }) => id));
  const blocked = state.withStatus("blocked").filter(({ stage }) => ids.has(stage.blockedBy));
  return [
    ...failed.map((task) => ({ id: task.id, stage: stageBeforeFailure(task) })),
    ...blocked.map((task) => ({ id: task.id, stage: startingAfresh(task) })),
  ];
}

const startingAfresh = (task: TaskState): Stage => ({ status: "waiting", partial: latestCommit(task) });

/** A task that failed in its review goes on with the work that it had. */
function stageBeforeFailure(task: TaskState): Stage {
  const last = task.attempts.at(-1);
  return task.lastWork && last && isOfReview(last) ? { status: "queued", work: task.lastWork } : startingAfresh(task);
}
