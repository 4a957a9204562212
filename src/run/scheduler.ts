import { CoppiceError, toCoppiceError } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { formatDollars } from "../base/units.js";
import { FileTurns } from "../tasks/file-turns.js";
import { Positions, TaskGraph } from "../tasks/graph.js";
import { Overlaps } from "./attempts/overlaps.js";
import type { Run } from "./context.js";
import { HeldTasks } from "./holds/held-tasks.js";
import type { MergeQueue } from "./queue/merge-queue.js";
import { resumeCommand } from "./report/next-commands.js";
import { totalUsage } from "./report/report.js";
import { Slots } from "./slots.js";
import {
  blockedStage,
  CANCELLED,
  hasEnded,
  hasSucceeded,
  isUnderWay,
  latestCommit,
  type TaskState,
} from "./state/task-state.js";
import { countCancelRequests, isCancelRequested } from "./steering/cancel-requests.js";
import { Steering } from "./steering/steering.js";
import { driveTask } from "./task.js";
import { isMerged, isTakenByUser, tidyBranch } from "./task-branch.js";

/** How often the scheduler looks for a `cancel` from another terminal, and for workers that came or went. */
const POLL_MS = 200;

/** The task has finished work or an open job, so it needs no fresh start. */
const isMidway = ({ stage }: TaskState): boolean => "work" in stage || "job" in stage;

/** Starts each task when it may and a slot is free, until all have ended or the run stops. */
export class Scheduler {
  /** Why some tasks were not started, if a limit was reached. */
  limit: string | undefined;
  readonly #run: Run;
  readonly #queue: MergeQueue;
  readonly #steering: Steering;
  #graph = new TaskGraph([]);
  #positions = new Positions([]);
  #turns = new FileTurns();
  readonly #slots: Slots;
  readonly #overlaps: Overlaps;
  #held: HeldTasks;
  readonly #active = new Map<string, AbortController>();
  /** The tasks that came with finished work or an open job, until they are started. */
  #midway = new Set<string>();
  #started = 0;
  #cancelRequests = 0;
  #wake: () => void = () => {};

  constructor(run: Run, queue: MergeQueue, limit: string | undefined) {
    this.limit = limit;
    this.#run = run;
    this.#queue = queue;
    this.#steering = new Steering(run, (id) => this.#active.has(id));
    this.#slots = new Slots(
      () => (run.signal.aborted ? Number.POSITIVE_INFINITY : this.#capacity()),
      () => this.#wake(),
    );
    this.#overlaps = new Overlaps(run.project.context);
    this.#held = new HeldTasks(run);
  }

  async runToEnd(): Promise<void> {
    const run = this.#run;
    run.holds.reopenExcused();
    const ended = run.state.plan.tasks.filter(({ id }) => !isUnderWay(run.state.task(id)));
    for (const task of ended) {
      // A kill may have come between a task's ending and the deletion of its branch.
      const taskState = run.state.task(task.id);
      const { stage } = taskState;
      if (hasEnded(stage) && isMerged(stage) && !(await isTakenByUser(run.project, taskState)))
        await tidyBranch(run, taskState, stage);
    }
    this.#arrange();
    // A run that has stood still looks at once for what was added meanwhile, which other tasks may have to wait for.
    if (run.state.hasAttempts) await this.#steer(true);
    const stopAll = (): void => {
      for (const controller of this.#active.values()) controller.abort();
      this.#wake();
    };
    run.signal.addEventListener("abort", stopAll);
    const poll = setInterval(() => this.#wake(), POLL_MS);
    do {
      while (this.#step()) {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        await this.#steer(false);
      }
    } while (await this.#steer(true));
    clearInterval(poll);
    run.signal.removeEventListener("abort", stopAll);
    run.holds.reopenExcused();
  }

  /** Works out from the run's state which tasks may start. It is done again when tasks have joined or come back. */
  #arrange(): void {
    const { state, leftAlone } = this.#run;
    const tasks = state.plan.tasks.filter(({ id }) => !leftAlone?.has(id));
    this.#graph = new TaskGraph(tasks);
    this.#positions = new Positions(state.plan.tasks);
    this.#turns = new FileTurns();
    this.#held = new HeldTasks(this.#run);
    this.#midway = new Set(tasks.flatMap(({ id }) => (isMidway(state.task(id)) && !this.#active.has(id) ? id : [])));
    this.#cancelRequests = 0;
    for (const task of tasks.filter(({ id }) => this.#active.has(id))) {
      this.#graph.take(task.id);
      this.#turns.hold(task);
    }
    // Those that have succeeded go first, so that no failure blocks anything through them.
    const ended = tasks.filter(({ id }) => !isUnderWay(state.task(id)));
    const succeeded = ended.filter(({ id, allowEmpty }) => hasSucceeded(state.task(id).stage.status, allowEmpty));
    for (const task of [...succeeded, ...ended]) this.#settle(task);
  }

  /** Takes in retries and new tasks, and returns whether there were any. */
  async #steer(atOnce: boolean): Promise<boolean> {
    try {
      return await this.#steering.takeIn(atOnce, () => this.#arrange());
    } catch (error) {
      this.#run.stop(toCoppiceError(error));
      return false;
    }
  }

  /** The task whose turn it is. Those whose files a running task may change are set aside until that has ended. */
  #nextInTurn(): Task | undefined {
    for (;;) {
      const task = this.#held.first("now") ?? this.#turns.next() ?? this.#graph.ready(1)[0];
      if (!task || !this.#turns.defer(task)) return task;
      this.#graph.take(task.id);
      this.#held.forget(task);
    }
  }

  #capacity(): number {
    return Math.min(this.#run.executor.capacity(), this.#run.settings.maxParallel ?? Number.POSITIVE_INFINITY);
  }

  /** Fills the free slots, and returns whether there is more to wait for. */
  #step(): boolean {
    const run = this.#run;
    const next = (): Task | undefined => (run.signal.aborted ? undefined : this.#nextInTurn());
    const isPaused = (): boolean => !run.signal.aborted && !this.limit && this.#held.first("later") !== undefined;
    try {
      this.#obeyCancels();
      this.#startMidwayTasks();
      // A run that has reached a limit starts nothing more, so it must not wait for a worker to bring a slot.
      if (this.#active.size === 0 && (next() || isPaused())) this.limit ??= this.#limitReached();
      for (let task = next(); (this.#slots.free() > 0 || this.limit) && task; task = next()) this.#start(task);
    } catch (error) {
      run.stop(toCoppiceError(error));
    }
    return this.#active.size > 0 || next() !== undefined || isPaused();
  }

  /** Merging finished work and collecting an open job need no slot, and a run whose workers have left has none. */
  #startMidwayTasks(): void {
    const { state, signal } = this.#run;
    for (const id of this.#midway) if (!isUnderWay(state.task(id))) this.#midway.delete(id);
    if (this.#midway.size === 0 || signal.aborted) return;
    for (const task of this.#graph.ready()) if (this.#midway.has(task.id)) this.#start(task);
  }

  #limitReached(): string | undefined {
    if (this.#queue.redBase) return this.#queue.redBase.message;
    const { maxCost, maxTasks } = this.#run.settings;
    if (maxTasks !== undefined && this.#started >= maxTasks) return `The limit of ${maxTasks} on tasks was reached.`;
    const spent = maxCost === undefined ? 0 : (totalUsage(this.#run.state).costUsd ?? 0);
    return maxCost !== undefined && spent >= maxCost
      ? `The run has cost ${formatDollars(spent)}, and --max-cost is ${maxCost}.`
      : undefined;
  }

  #start(task: Task): void {
    const run = this.#run;
    const { id } = task;
    const taskState = run.state.task(id);
    this.#graph.take(id);
    this.#turns.release(id);
    this.#midway.delete(id);
    // A limit holds back only fresh starts: work that is done or under way still lands.
    if (!isMidway(taskState)) {
      if (this.#held.holdBack(task)) return;
      this.limit ??= this.#limitReached();
      if (this.limit) return;
      this.#started++;
    }
    const controller = new AbortController();
    this.#active.set(id, controller);
    void this.#slots.take(id);
    this.#turns.hold(task);
    const position = {
      follows: this.#positions.follows(task),
      leads: this.#positions.leads(task),
      keepsSlot: !this.#queue.verifies || this.#capacity() === 1,
    };
    driveTask({
      run,
      task,
      taskState,
      signal: controller.signal,
      slots: this.#slots,
      overlaps: this.#overlaps,
      queue: this.#queue,
      ...position,
    })
      .then(() => hasEnded(taskState.stage) && this.#settle(task))
      .catch((error: unknown) => run.stop(toCoppiceError(error)))
      .finally(() => {
        this.#slots.release(id);
        this.#turns.release(id);
        this.#active.delete(id);
        this.#wake();
      });
  }

  /** Tells the graph that a task has ended, and blocks those that needed it to land. */
  #settle({ id, allowEmpty }: Task): void {
    const run = this.#run;
    if (run.leftAlone?.has(id)) return;
    this.#turns.release(id);
    const { status } = run.state.task(id).stage;
    const ok = hasSucceeded(status, allowEmpty);
    const blocked = this.#graph.settle(id, ok).filter(({ task }) => isUnderWay(run.state.task(task.id)));
    if (blocked.length === 0) return;
    run.commit({
      tasks: blocked.map(({ task, blockedBy }) => ({
        id: task.id,
        stage: blockedStage(run.state.task(task.id), blockedBy),
      })),
    });
  }

  #obeyCancels(): void {
    const run = this.#run;
    const { project, state } = run;
    const { plan } = state;
    const requests = countCancelRequests(project, plan.id);
    if (requests === this.#cancelRequests) return;
    this.#cancelRequests = requests;
    if (isCancelRequested(project, plan.id))
      run.stop(new CoppiceError("cancelled", "The run was cancelled.", resumeCommand(plan)));
    for (const task of plan.tasks) {
      if (!isUnderWay(state.task(task.id)) || !isCancelRequested(project, plan.id, task.id)) continue;
      const controller = this.#active.get(task.id);
      if (controller) controller.abort();
      else {
        const commit = latestCommit(state.task(task.id));
        run.update(task.id, { stage: { status: "cancelled", commit, reason: CANCELLED } });
        this.#settle(task);
      }
    }
  }
}
