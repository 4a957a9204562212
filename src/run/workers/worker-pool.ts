import { reportsNoCost } from "../../agents/choose.js";
import { warn } from "../../base/events.js";
import { shellWord, someOf } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import type { Project } from "../../repo/project.js";
import { limitsCost } from "../holds/uncounted-cost.js";
import { RunState } from "../state/state.js";
import type { Address } from "./address.js";
import {
  type JobMessage,
  type Obstacle,
  obstacleTo,
  releaseMismatch,
  senderAndAgent,
  type WorkerStatus,
} from "./protocol.js";
import { workerHint } from "./worker-command.js";
import { writeWorkerList } from "./worker-list.js";

/** How long a run goes without any worker before it says how to start one. */
const WARN_AFTER = 10 * SECOND;

/** How long a job waits for a worker that can take it. Workers that are started together arrive a little apart. */
const BLOCKED_LIMIT = 5 * SECOND;

export interface WorkerPoolOptions {
  run: string;
  repository: string;
  address: Address;
}

/** The workers as a coordinator knows them. */
export class WorkerPool {
  readonly #project: Project;
  readonly #options: WorkerPoolOptions;
  readonly #warned = new Set<string>();
  /** The agents that have been seen on workers. */
  readonly #agents = new Set<string>();
  /** For each kind of job, since when no worker has been able to take it. */
  readonly #blockedSince = new Map<string, number>();
  #workers: WorkerStatus[] = [];
  #lastSawWorker = Date.now();
  #storedList = "";
  /** Some worker that allows shell tasks has been seen. */
  sawShellWorker = false;

  constructor(project: Project, options: WorkerPoolOptions) {
    this.#project = project;
    this.#options = options;
  }

  capacity(): number {
    return this.#workers.reduce((sum, { slots, tasks, draining }) => sum + (draining ? tasks.length : slots), 0);
  }

  /** Takes in the latest statuses, of every repository's workers, and warns of what keeps them from this run's jobs. */
  update(allWorkers: readonly WorkerStatus[], sender: string): void {
    const { run, repository } = this.#options;
    this.#workers = allWorkers.filter((worker) => worker.repository === repository);
    this.sawShellWorker ||= this.#workers.some(({ shell }) => shell);
    if (this.#workers.length > 0) this.#lastSawWorker = Date.now();
    else if (Date.now() - this.#lastSawWorker > WARN_AFTER) this.#warnNoWorker(allWorkers);
    const obstaclesOf = (worker: WorkerStatus): Obstacle[] =>
      worker.release === COPPICE_VERSION
        ? Object.entries(worker.recentFailures).flatMap(([key, obstacle]) => (key.startsWith(sender) ? obstacle : []))
        : [releaseMismatch(worker, COPPICE_VERSION)];
    for (const obstacle of this.#workers.flatMap(obstaclesOf)) {
      if (this.#warned.has(obstacle.message)) continue;
      this.#warned.add(obstacle.message);
      warn(this.#project.context, obstacle.message, obstacle.hint);
    }
    this.#warnOfUncountedCost();
    const reports = this.#workers.map(({ repository: _, recentFailures: __, otherAgents: ___, ...report }) => report);
    const text = JSON.stringify(reports);
    if (text !== this.#storedList) writeWorkerList(this.#project, run, reports);
    this.#storedList = text;
  }

  #warnOfUncountedCost(): void {
    for (const { name, agent } of this.#workers) {
      if (agent === null || this.#agents.has(agent) || !reportsNoCost(agent)) continue;
      // A worker may be seen before a new run is stored.
      const state = RunState.load(this.#project, this.#options.run);
      if (!state) return;
      this.#agents.add(agent);
      if (limitsCost(this.#project, state.settings) && state.plan.tasks.some((task) => task.run === undefined))
        warn(
          this.#project.context,
          `--max-cost cannot count the tasks of the worker ${name}: ${agent} reports no cost.`,
        );
    }
  }

  #warnNoWorker(otherWorkers: readonly WorkerStatus[]): void {
    const { run, repository, address } = this.#options;
    const { context } = this.#project;
    // This warning is given once, unless a worker comes and goes again.
    this.#lastSawWorker = Number.POSITIVE_INFINITY;
    const state = RunState.load(this.#project, run);
    const allowShell = state?.plan.tasks.some((task) => task.run !== undefined && !task.completed);
    // The run's choice of agent only takes effect on a worker. Its `-j` is a limit for all workers together.
    const named = state?.plan.tasks.map((task) => !task.completed && task.agent) ?? [];
    const allowAgents = [...new Set([...named, state?.settings.review].flatMap((agent) => agent || []))];
    const options = { ...state?.settings, maxParallel: undefined, allowShell, allowAgents };
    const start = workerHint("Start one in a clone of it", address, options);
    warn(context, `No worker serves ${repository}, so the tasks wait.`, start);
    if (otherWorkers.length === 0) return;
    const others = someOf([...new Set(otherWorkers.map((worker) => worker.repository))]);
    const rename = `git config coppice.repository ${shellWord(repository)}`;
    const hint = `If that is this repository, run this in their clones and restart them: ${rename}`;
    warn(context, `There are workers for ${others}.`, hint);
  }

  /**
   * Why the job is stuck, if there are workers but for `BLOCKED_LIMIT` none has been able to take a job of its kind.
   */
  lastingObstacle(jobMessage: JobMessage): Obstacle | undefined {
    const kind = [senderAndAgent(jobMessage), ...Object.keys(jobMessage.work)].join();
    const obstacles = this.#workers.filter(({ draining }) => !draining).map((worker) => obstacleTo(worker, jobMessage));
    if (obstacles.length === 0 || obstacles.includes(undefined)) {
      this.#blockedSince.delete(kind);
      return undefined;
    }
    const since = this.#blockedSince.get(kind) ?? Date.now();
    this.#blockedSince.set(kind, since);
    return Date.now() - since > BLOCKED_LIMIT ? obstacles[0] : undefined;
  }
}
