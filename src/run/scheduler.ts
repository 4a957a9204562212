import { CoppiceError, toCoppiceError } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { exists, listDirectory } from "../base/files.js";
import { TaskGraph } from "../tasks/graph.js";
import type { Run } from "./context.js";
import type { MergeQueue } from "./merge-queue.js";
import { Overlaps } from "./attempts/overlaps.js";
import { totalUsage } from "./report.js";
import { Slots } from "./slots.js";
import { cancelFile, isUnderWay, runPaths } from "./state.js";
import { driveTask } from "./task.js";
import { isTakenOver, tidyBranch } from "./task-branch.js";

/** How often it looks for a `cancel` from another terminal, and for workers that came or went. */
const POLL_MS = 200;

/** Starts each task when it may and a slot is free, until all have ended or the run stops. */
export class Scheduler {
  /** Why some tasks were not started, if a limit was reached. */
  limit: string | undefined;
  readonly #run: Run;
  readonly #queue: MergeQueue;
  readonly #graph: TaskGraph;
  readonly #slots: Slots;
  readonly #overlaps: Overlaps;
  readonly #active = new Map<string, AbortController>();
  readonly #dependencies: ReadonlySet<string>;
  readonly #groups: readonly number[];
  #started = 0;
  #requests = 0;
  #wake: () => void = () => {};

  constructor(run: Run, queue: MergeQueue, limit: string | undefined) {
    this.limit = limit;
    const { tasks } = run.state.plan;
    this.#run = run;
    this.#queue = queue;
    this.#graph = new TaskGraph(tasks);
    this.#slots = new Slots(
      () => (run.signal.aborted ? Number.POSITIVE_INFINITY : this.#capacity()),
      () => this.#wake(),
    );
    this.#overlaps = new Overlaps(run.project.context);
    const open = tasks.filter(({ completed }) => !completed);
    this.#dependencies = new Set(open.flatMap(({ dependsOn }) => dependsOn));
    this.#groups = [...new Set(open.flatMap(({ group }) => group ?? []))];
  }

  async runToEnd(): Promise<void> {
    const run = this.#run;
    const ended = run.state.plan.tasks.filter(({ id }) => !isUnderWay(run.state.task(id).status));
    for (const task of ended) {
      // A kill may have come between a task's end and the deletion of its branch.
      const now = run.state.task(task.id);
      if ((now.status === "ready" || now.status === "empty") && !(await isTakenOver(run.project, now)))
        await tidyBranch(run, now, now.status);
      this.#settle(task);
    }
    const stopAll = (): void => {
      for (const controller of this.#active.values()) controller.abort();
      this.#wake();
    };
    run.signal.addEventListener("abort", stopAll);
    const poll = setInterval(() => this.#wake(), POLL_MS);
    while (this.#step()) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    clearInterval(poll);
    run.signal.removeEventListener("abort", stopAll);
  }

  #capacity(): number {
    return Math.min(this.#run.executor.capacity(), this.#run.settings.maxParallel ?? Number.POSITIVE_INFINITY);
  }

  /** Fills the free slots, and returns whether there is more to wait for. */
  #step(): boolean {
    const run = this.#run;
    const next = (): Task | undefined => (run.signal.aborted ? undefined : this.#graph.ready(1)[0]);
    try {
      this.#obeyCancels();
      for (let task = next(); this.#slots.free() > 0 && task; task = next()) this.#start(task);
    } catch (error) {
      run.stop(toCoppiceError(error));
    }
    return this.#active.size > 0 || next() !== undefined;
  }

  #limitReached(): string | undefined {
    const { maxCost, maxTasks } = this.#run.settings;
    if (maxTasks !== undefined && this.#started >= maxTasks) return `The limit of ${maxTasks} on tasks was reached.`;
    const spent = maxCost === undefined ? 0 : (totalUsage(this.#run.state).costUsd ?? 0);
    return maxCost !== undefined && spent >= maxCost
      ? `The run has cost $${spent.toFixed(2)}, and --max-cost is ${maxCost}.`
      : undefined;
  }

  #start(task: Task): void {
    const run = this.#run;
    const { id, group, dependsOn } = task;
    const now = run.state.task(id);
    this.#graph.take(id);
    if (!now.work && !now.job) {
      this.limit ??= this.#limitReached();
      if (this.limit) return;
      this.#started++;
    }
    const controller = new AbortController();
    this.#active.set(id, controller);
    void this.#slots.take(id);
    const inTurn = (order: (other: number, own: number) => boolean): boolean =>
      group !== undefined && (group === 0 || this.#groups.some((other) => order(other, group)));
    const place = {
      follows: dependsOn.length > 0 || inTurn((other, own) => other < own),
      leads: this.#dependencies.has(id) || inTurn((other, own) => other > own),
      keepsSlot: !run.settings.verify || this.#capacity() === 1,
    };
    driveTask({
      run,
      task,
      now,
      signal: controller.signal,
      slots: this.#slots,
      overlaps: this.#overlaps,
      queue: this.#queue,
      ...place,
    })
      .then((status) => status && this.#settle(task))
      .catch((error: unknown) => run.stop(toCoppiceError(error)))
      .finally(() => {
        this.#slots.release(id);
        this.#active.delete(id);
        this.#wake();
      });
  }

  #settle({ id, allowEmpty }: Task): void {
    const run = this.#run;
    const { status } = run.state.task(id);
    const ok = ["landed", "ready", "unmerged", "skipped"].includes(status) || (status === "empty" && allowEmpty);
    const blocked = this.#graph.settle(id, ok).filter(({ task }) => isUnderWay(run.state.task(task.id).status));
    if (blocked.length === 0) return;
    run.commit({
      tasks: blocked.map(({ task, blockedBy }) => ({
        id: task.id,
        status: "blocked",
        reason: `${blockedBy} did not land.`,
      })),
    });
  }

  #obeyCancels(): void {
    const run = this.#run;
    const { project, state } = run;
    const { plan } = state;
    const requests = listDirectory(runPaths(project, plan.id).cancel).length;
    if (requests === this.#requests) return;
    this.#requests = requests;
    if (exists(cancelFile(project, plan.id)))
      run.stop(new CoppiceError("cancelled", "The run was cancelled.", "coppice run --resume"));
    for (const task of plan.tasks) {
      if (!isUnderWay(state.task(task.id).status) || !exists(cancelFile(project, plan.id, task.id))) continue;
      const controller = this.#active.get(task.id);
      if (controller) controller.abort();
      else {
        run.update(task.id, { status: "cancelled", reason: "It was cancelled." });
        this.#settle(task);
      }
    }
  }
}
