import { toCoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { printable, someOf } from "../../base/text.js";
import type { Run } from "../context.js";
import { requireAgents } from "../job-agents.js";
import { hasEnded } from "../state/task-state.js";
import { clearCancelRequest } from "./cancel-requests.js";
import { readListForRetry } from "./list-now.js";
import { ListWatch } from "./list-watch.js";
import { deleteRequest, type RetryRequest, unansweredRequests, writeRequest } from "./retry-requests.js";
import { planRetry, type RetryPlan } from "./retry-rules.js";

/** Takes in what the user changes about a live run: retries, and tasks that are added to its file. */
export class Steering {
  readonly #run: Run;
  readonly #isActive: (id: string) => boolean;
  readonly #watch: ListWatch | undefined;

  /** `isActive` tells whether the scheduler is still driving a task. */
  constructor(run: Run, isActive: (id: string) => boolean) {
    const { source, given } = run.state.plan;
    this.#run = run;
    this.#isActive = isActive;
    // With --only, and in a retry, the user has said which tasks are wanted.
    const takesMore = source.kind === "file" && given.only === undefined && run.leftAlone === undefined;
    this.#watch = takesMore ? new ListWatch(run, source.path) : undefined;
  }

  /**
   * Returns whether it has changed the run's tasks, and calls `onChange` right after each change. With `atOnce`, it does
   * not wait for the time of its next look at the file.
   */
  async takeIn(atOnce: boolean, onChange: () => void): Promise<boolean> {
    const { project, state, signal } = this.#run;
    if (signal.aborted) return false;
    let changed = false;
    const note = (isChange: boolean | undefined): void => {
      if (!isChange) return;
      changed = true;
      onChange();
    };
    note(await (atOnce ? this.#watch?.catchUp() : this.#watch?.poll()));
    for (const request of unansweredRequests(project, state.plan.id)) note(await this.#answer(request));
    return changed;
  }

  /** Whether the task has just ended and is putting its branch in place, or is between two attempts. */
  #mustWaitFor(id: string): boolean {
    const { stage } = this.#run.state.task(id);
    return this.#isActive(id) && (hasEnded(stage) || stage.status === "waiting");
  }

  async #answer(request: RetryRequest): Promise<boolean> {
    const run = this.#run;
    const { project, state } = run;
    const { id } = state.plan;
    // A kill may have come between the journalling of a retry and the deletion of its request.
    if (state.tasks.get(request.task)?.retries.some((retry) => retry.request === request.id)) {
      deleteRequest(project, id, request.id);
      return false;
    }
    let retry: RetryPlan;
    try {
      if (this.#mustWaitFor(request.task)) return false;
      const now = await readListForRetry(run);
      if (run.signal.aborted || this.#mustWaitFor(request.task)) return false;
      retry = planRetry(state, now, request, run);
      requireAgents(project, run.settings, retry.tasks);
    } catch (error) {
      const { message, hint } = toCoppiceError(error);
      writeRequest(project, id, { ...request, refusal: { message, hint } });
      return false;
    }
    const ids = retry.tasks.map((task) => task.id);
    for (const task of ids) {
      clearCancelRequest(project, id, task);
      run.leftAlone?.delete(task);
    }
    run.commit(retry.change);
    deleteRequest(project, id, request.id);
    progress(project.context, printable(`Trying again: ${someOf(ids)}.`));
    return true;
  }
}
