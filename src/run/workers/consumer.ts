import { DelayedError, type Job as QueuedJob, UnrecoverableError, Worker } from "bullmq";
import { type CoppiceError, toCoppiceError } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { newId, plural } from "../../base/text.js";
import { MINUTE, SECOND } from "../../base/units.js";
import { Assignment, type WorkerContext } from "./assignment.js";
import { PREFIX } from "./job-queue.js";
import {
  describeSchemaError,
  JobMessage,
  type Obstacle,
  obstacleTo,
  releaseMismatch,
  SILENCE_LIMIT,
  senderAndAgent,
  type WorkerStatus,
} from "./protocol.js";
import { untilAborted, withTimeout } from "./waiting.js";

/** With these, a killed worker's job is back in the queue within eleven seconds. */
const TIMING = {
  lockDuration: SILENCE_LIMIT,
  lockRenewTime: 2 * SECOND,
  stalledInterval: 1.5 * SECOND,
  maxStalledCount: 5,
  drainDelay: 1,
  runRetryDelay: SECOND / 2,
};

/** Takes jobs from the queue, runs those that this worker can do, and hands the others back. */
export class JobConsumer {
  readonly #id = newId();
  readonly #shared: WorkerContext;
  readonly #status: WorkerStatus;
  readonly #worker: Worker;
  readonly #assignments = new Map<Assignment, Promise<unknown>>();
  readonly #warned = new Set<string>();
  #failuresInARow = 0;
  jobsTaken = 0;

  constructor(shared: WorkerContext, status: WorkerStatus) {
    const { queue, redis } = shared.jobQueue;
    this.#shared = shared;
    this.#status = status;
    const options = { connection: redis, prefix: PREFIX, concurrency: status.slots, ...TIMING };
    this.#worker = new Worker(queue.name, (queued) => this.#process(queued), options);
    // An outage is reported by the connection, and a lost lock by the assignment.
    this.#worker.on("error", () => {});
    this.#worker.on("failed", (queued) => shared.jobQueue.notify(String(queued?.data?.run), queued?.id ?? ""));
    this.#worker.on("lockRenewalFailed", (ids) => {
      for (const assignment of this.#assignmentsOf(ids)) assignment.stop("lost");
    });
    shared.jobQueue.listen("cancel", (id) => {
      for (const assignment of this.#assignmentsOf([id])) assignment.stopIfCancelled().catch(() => {});
    });
  }

  #assignmentsOf(ids: readonly string[]): Assignment[] {
    return [...this.#assignments.keys()].filter(({ jobMessage }) => ids.includes(jobMessage.id));
  }

  /** Publishes the status, and looks for cancellations whose notice was lost. */
  async heartbeat(): Promise<void> {
    const assignments = [...this.#assignments.keys()];
    const tasks = assignments.map(({ jobMessage }) => jobMessage.taskId);
    await this.#shared.jobQueue.publishStatus(this.#id, { ...this.#status, tasks });
    await Promise.all(assignments.map((assignment) => assignment.stopIfCancelled()));
  }

  /** Puts the job back for other workers. A short delay lets this worker reach the jobs behind it in the queue. */
  async #handBack(queued: QueuedJob, obstacle?: Obstacle): Promise<never> {
    if (obstacle && !this.#warned.has(obstacle.message)) {
      this.#warned.add(obstacle.message);
      const { project, allowShellHint } = this.#shared;
      warn(project.context, obstacle.message, obstacle.kind === "shell" ? allowShellHint : obstacle.hint);
    }
    const due = Date.now() + (obstacle ? SECOND / 4 : 0);
    await untilAborted(this.#shared.stopWaiting, queued.moveToDelayed(due, queued.token)).catch(() => {});
    throw new DelayedError();
  }

  /** Fails the job for good: no other worker gets it. */
  #fail(message: string, hint?: string): never {
    warn(this.#shared.project.context, message, hint);
    throw new UnrecoverableError(`On the worker ${this.#status.name}: ${message}`);
  }

  /**
   * BullMQ calls this for each job. It always throws: `DelayedError` tells BullMQ that the job has already been
   * completed or handed back.
   */
  async #process(queued: QueuedJob): Promise<never> {
    const status = this.#status;
    const release: unknown = queued.data?.release;
    if (typeof release === "string" && release !== status.release)
      return this.#handBack(queued, releaseMismatch(status, release));
    const { data: jobMessage, error } = JobMessage.safeParse(queued.data);
    if (error) return this.#fail(`The job ${queued.id} is malformed (${describeSchemaError(error)}).`);
    if (jobMessage.id !== queued.id)
      return this.#fail(`The job ${queued.id} is malformed (id: expected the job's own).`);
    const obstacle = obstacleTo(status, jobMessage);
    if (obstacle || status.draining) return this.#handBack(queued, obstacle);

    // After an outage, this worker can be given a job that it is still working on under a lock that has expired.
    for (const earlier of this.#assignmentsOf([jobMessage.id])) earlier.stop("lost");
    const assignment = new Assignment(this.#shared, queued, jobMessage);
    const work = this.#runAssignment(assignment, queued);
    this.#assignments.set(assignment, work);
    this.jobsTaken++;
    return work.finally(() => this.#assignments.delete(assignment));
  }

  async #runAssignment(assignment: Assignment, queued: QueuedJob): Promise<never> {
    const { jobMessage } = assignment;
    const ending = await assignment
      .run()
      .catch((error: unknown) => this.#handleFailure(assignment, toCoppiceError(error)));
    if (ending === "hand-back") return this.#handBack(queued);
    if (ending !== "settled") {
      // One agent's trouble is no reason to leave the jobs of another.
      const key = ending.kind === "machine" ? jobMessage.sender : senderAndAgent(jobMessage);
      return this.#handBack(queued, this.#pause(key, ending));
    }
    this.#failuresInARow = 0;
    throw new DelayedError();
  }

  /**
   * Decides what an error means for the job. Before its work has run, the fault is probably this machine's, so the job
   * goes to another worker. Afterwards the job fails. After two such failures in a row the worker pauses, so that one
   * broken machine does not fail every task.
   */
  #handleFailure({ jobMessage, workRan }: Assignment, { code, message, hint }: CoppiceError): "hand-back" | Obstacle {
    if (this.#shared.stopWaiting.aborted) return "hand-back";
    const obstacle: Obstacle = { kind: "machine", message: `On the worker ${this.#status.name}: ${message}`, hint };
    if (!workRan && code !== "internal") return obstacle;
    if (++this.#failuresInARow > 1) this.#pause(jobMessage.sender, obstacle);
    return this.#fail(message, hint);
  }

  /** Leaves the jobs with this sender or `senderAndAgent` to others for a minute. */
  #pause(key: string, obstacle: Obstacle): Obstacle {
    const { recentFailures } = this.#status;
    recentFailures[key] = obstacle;
    setTimeout(() => recentFailures[key] === obstacle && delete recentFailures[key], MINUTE).unref();
    return obstacle;
  }

  /** Takes no more jobs, and resolves when those under way have ended. */
  async drain(): Promise<void> {
    this.#status.draining = true;
    await this.#worker.pause(true);
    const { size } = this.#assignments;
    if (size > 0) progress(this.#shared.project.context, `Taking no more tasks. Waiting for ${plural(size, "task")}.`);
    await Promise.allSettled(this.#assignments.values());
  }

  stopWork(): void {
    for (const assignment of this.#assignments.keys()) assignment.stop("leaving");
  }

  async close(): Promise<void> {
    const { jobQueue } = this.#shared;
    const leave = async (): Promise<void> => {
      // Waiting for the server's answer also gives BullMQ time to record the end of the last job.
      await withTimeout(SECOND, jobQueue.removeWorker(this.#id)).catch(() => {});
      await this.#worker.close(true);
      await jobQueue.deleteKeysIfEmpty();
    };
    await withTimeout(2 * SECOND, leave()).catch(() => {});
    jobQueue.close();
  }
}
