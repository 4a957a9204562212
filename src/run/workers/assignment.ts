import type { Job as QueuedJob } from "bullmq";
import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { SECOND } from "../../base/units.js";
import { endMarked } from "../../exec/processes.js";
import type { Project } from "../../repo/project.js";
import type { AttemptResult, Executor } from "../attempts/job.js";
import { STOPPED, salvage } from "../attempts/local.js";
import type { JobQueue } from "./job-queue.js";
import { ProgressSender } from "./progress-sender.js";
import {
  CurrentTry,
  type JobMessage,
  type JobProgress,
  type JobResult,
  type Obstacle,
  PROTOCOL_VERSION,
  SILENCE_LIMIT,
} from "./protocol.js";
import { runRef, type Transport } from "./transport.js";
import { beginTry, endTry, type Try, type TryEnding } from "./tries.js";
import { repeatEvery, untilAborted } from "./waiting.js";

/** What a worker's assignments share. */
export interface WorkerContext {
  name: string;
  project: Project;
  jobQueue: JobQueue;
  transport: Transport;
  executor: Executor;
  /** Aborts when a worker that is shutting down gives up waiting for the server. */
  stopWaiting: AbortSignal;
  /** How to restart this worker so that it takes shell tasks. */
  allowShellHint: string;
}

/** Why work is stopped: the run cancelled it, this worker lost the job's lock, or this worker is shutting down. */
export type StopReason = "cancelled" | "lost" | "leaving";

/** One job on one worker: fetch, attempt, push, and hand in the result. */
export class Assignment {
  readonly jobMessage: JobMessage;
  /** Whether the job's agent or shell command has run. */
  workRan = false;
  readonly #shared: WorkerContext;
  readonly #queued: QueuedJob;
  readonly #token: string;
  readonly #stop = new AbortController();
  #ending: TryEnding = "superseded";

  constructor(shared: WorkerContext, queued: QueuedJob, jobMessage: JobMessage) {
    this.jobMessage = jobMessage;
    this.#shared = shared;
    this.#queued = queued;
    this.#token = queued.token ?? "";
    if (jobMessage.cancelled) this.stop("cancelled");
  }

  stop(why: StopReason): void {
    this.#stop.abort(why);
  }

  /** Stops the work if the job in the queue is marked as cancelled. */
  async stopIfCancelled(): Promise<void> {
    if ((await this.#shared.jobQueue.queue.getJob(this.jobMessage.id))?.data?.cancelled) this.stop("cancelled");
  }

  /** Returns `settled` if the job is completed, or another worker has it. Otherwise it must go back in the queue. */
  async run(): Promise<"settled" | "hand-back" | Obstacle> {
    const { project, name, stopWaiting } = this.#shared;
    const { signal } = this.#stop;
    // If a killed worker had this job, its agent may still be running on this machine, perhaps in another clone.
    const earlier = CurrentTry.safeParse(this.#queued.progress).data;
    if (earlier) await endMarked(project, earlier.tryId);
    const obstacle = await this.#fetch();
    if (obstacle && !signal.aborted) return (await this.#holdsLock()) ? obstacle : "settled";

    const ownTry = await beginTry(project, this.jobMessage);
    try {
      await untilAborted(stopWaiting, this.#queued.updateProgress({ tryId: ownTry.job.id }));
      const result = signal.aborted ? { ...STOPPED, commit: this.jobMessage.from } : await this.#attempt(ownTry);
      const { ended, limit, message, hint = "Correct that on the worker." } = result;
      if (ended === "credentials" || ended === "missing")
        return { kind: ended, limit, message: `On the worker ${name}: ${message}`, hint };
      if (ended === "aborted" && signal.reason === "leaving") return "hand-back";
      if (signal.reason !== "lost") await this.#deliver(ownTry, result);
      const summary = this.#ending === "delivered" ? ended : "the job is no longer this worker's";
      progress(project.context, `${this.jobMessage.taskId}: ${summary}`);
      return "settled";
    } finally {
      await endTry(project, ownTry, this.#ending).catch((error: unknown) =>
        warn(project.context, `${ownTry.job.taskId}: ${messageOf(error)}`),
      );
    }
  }

  /** Whether a command to the server is answered in time, with neither an error nor 0. */
  #succeeds(command: Promise<unknown>): Promise<boolean> {
    return untilAborted(this.#shared.stopWaiting, command).then(
      (reply) => reply !== 0,
      () => false,
    );
  }

  #holdsLock(): Promise<boolean> {
    return this.#succeeds(this.#queued.extendLock(this.#token, SILENCE_LIMIT));
  }

  /**
   * Fetches the starting commit from this clone's own remote. A commit that only the queue names is never worked on.
   */
  async #fetch(): Promise<Obstacle | undefined> {
    const { name, transport } = this.#shared;
    const { run, id, from } = this.jobMessage;
    const fetching = untilAborted(this.#stop.signal, transport.receive(runRef(run, id), from));
    const cause = await fetching.then((found) => (found ? undefined : "the run's refs are not there."), messageOf);
    if (cause === undefined) return undefined;
    const message = `The worker ${name} cannot fetch the code from its ${transport.remote}: ${cause}`;
    return { kind: "machine", message, hint: "Check that it reaches the remote which the run pushes to." };
  }

  async #attempt({ job, log }: Try): Promise<AttemptResult> {
    const { project, jobQueue, executor, name, stopWaiting } = this.#shared;
    const { signal } = this.#stop;
    const sender = new ProgressSender(log, async (update: JobProgress) => {
      if (signal.reason === "lost") return;
      await untilAborted(stopWaiting, this.#queued.log(JSON.stringify(update)));
      jobQueue.notify(this.jobMessage.run, this.jobMessage.id);
    });
    progress(project.context, `${job.taskId}: started${job.role === "task" ? "" : ` to ${job.role}`}`);
    sender.add({ output: Buffer.from(`[on the worker ${name}]\n`).toString("base64") });
    const attemptOver = new AbortController();
    const sending = repeatEvery(SECOND / 4, attemptOver.signal, () => sender.flush());
    try {
      return await executor.attempt(job, {
        signal,
        log,
        onActivity: (activity) => sender.add({ activity }),
        onWarning: (warning, hint) => {
          warn(project.context, `${job.taskId}: ${warning}`, hint);
          sender.warn(warning);
        },
        onEdits: (edits) => sender.add({ edits }),
        onEnded: () => {
          this.workRan = true;
        },
      });
    } catch (error) {
      this.#ending = "kept";
      await salvage(project, job).catch(() => {});
      throw error;
    } finally {
      attemptOver.abort();
      await sending;
      await sender.flush().catch(() => {});
    }
  }

  /** Pushes the result and completes the job, unless another worker has the job by now. */
  async #deliver({ job }: Try, { commit, ...outcome }: AttemptResult): Promise<void> {
    const { jobQueue, transport, stopWaiting } = this.#shared;
    const ref = runRef(this.jobMessage.run, job.id);
    const changed = commit !== job.from;
    if (!(await this.#holdsLock())) return;
    if (changed) {
      await untilAborted(stopWaiting, transport.send(ref, commit)).catch((error: unknown) => {
        if (!stopWaiting.aborted) this.#ending = "kept";
        const message = `${messageOf(error)}. The work is on the branch ${job.branch} in the worker's clone.`;
        throw new CoppiceError("push-failed", message, coppiceCommand(["start", job.branch]));
      });
    }
    // A warning may name a saved file or a checkout, and those are on this machine.
    outcome.warnings &&= outcome.warnings.map((warning) => `On the worker ${this.#shared.name}: ${warning}`);
    // BullMQ accepts a result only from the holder of the job's lock. Unless it does, the work is set aside here.
    const result: JobResult = { version: PROTOCOL_VERSION, tryId: job.id, commit, outcome };
    if (await this.#succeeds(this.#queued.moveToCompleted(result, this.#token, false))) {
      this.#ending = "delivered";
      jobQueue.notify(this.jobMessage.run, this.jobMessage.id);
    } else if (
      changed &&
      !(await this.#succeeds(jobQueue.queue.getJob(this.jobMessage.id).then((known) => known ?? 0)))
    ) {
      // A run deletes its refs when it finishes. This job is gone from the queue, so that may have happened already.
      await transport.delete([ref], stopWaiting).catch(() => {});
    }
  }
}
