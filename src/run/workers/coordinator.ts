// The coordinator is the executor of a run with `--queue`: it has workers make the attempts (worker.ts has their side).
// The queue carries only small messages. The code travels through the git remote, which every clone can already reach.
//
// For each attempt:
// 1. Push the starting commit to the remote, before the job is queued, so that any worker can fetch it.
// 2. Queue the job and follow it, passing on its output (follow.ts). A resumed run follows the job that is already
//    there, so that nothing runs twice.
// 3. Fetch the commit that the accepted result names, and put the task's branch on it. Several workers may have tried
//    the job, but the queue accepts only one result.
// 4. Report the outcome, which the run journals, and only then delete the job and its refs. After a kill at any point,
//    either the queue or the journal has the result.

import { ReplyError } from "ioredis";
import { batched } from "../../base/batched.js";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { newId } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import { branchRef, branchTip, type RefUpdate, updateRefs } from "../../git/refs.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import { resetBranch } from "../../safety/reset/reset.js";
import { directoryFor } from "../../worktree/ensure.js";
import type { AttemptHooks, AttemptResult, Executor, Job, Outcome } from "../attempts/job.js";
import { STOPPED, salvage, vacate } from "../attempts/local.js";
import { resumeCommand } from "../report/next-commands.js";
import type { Address } from "./address.js";
import { connectTo } from "./connection.js";
import { followJob, type JobEnding } from "./follow.js";
import { JobQueue } from "./job-queue.js";
import { JobMessage, type Obstacle, PROTOCOL_VERSION } from "./protocol.js";
import { RunRefs } from "./run-refs.js";
import { Transport } from "./transport.js";
import { repeatEvery, untilAborted, WakeableSleep, withTimeout } from "./waiting.js";
import { WorkerPool } from "./worker-pool.js";

/** Hands attempts to workers. */
class Coordinator implements Executor {
  readonly #project: Project;
  readonly #jobQueue: JobQueue;
  readonly #refs: RunRefs;
  readonly #pool: WorkerPool;
  readonly #run: string;
  readonly #sender = newId();
  readonly #pauses = new Map<string, WakeableSleep>();
  readonly #closing = new AbortController();
  /** Results arrive in batches, and one transaction then makes all of their branches. */
  readonly #makeTaskBranch = batched(
    (updates: RefUpdate[]) => updateRefs(this.#project, updates, "task"),
    () => false,
  );

  constructor(project: Project, jobQueue: JobQueue, transport: Transport, run: string, address: Address) {
    this.#project = uninterruptible(project);
    this.#jobQueue = jobQueue;
    this.#refs = new RunRefs(project, transport, run);
    this.#pool = new WorkerPool(project, { run, repository: transport.repository, address });
    this.#run = run;
    jobQueue.listen(run, (id) => this.#pauses.get(id)?.wake());
    void repeatEvery(SECOND / 2, this.#closing.signal, async () =>
      this.#pool.update(await jobQueue.liveWorkers(), this.#sender),
    );
  }

  capacity(): number {
    return this.#pool.capacity();
  }

  async attempt(job: Job, hooks: AttemptHooks): Promise<AttemptResult> {
    const pause = new WakeableSleep();
    this.#pauses.set(job.id, pause);
    try {
      const jobMessage = await (hooks.resumed
        ? this.#findQueuedMessage(job, hooks)
        : this.#prepareMessage(job, hooks.signal));
      if (!jobMessage) return await salvage(this.#project, job, hooks.resumed?.outcome);
      const ending = await followJob({ jobQueue: this.#jobQueue, pool: this.#pool, jobMessage, hooks, pause });
      return await this.#takeResult(job, hooks, ending);
    } catch (error) {
      if (!(error instanceof ReplyError)) throw error;
      const message = `The queue refused a command: ${messageOf(error)}`;
      throw new CoppiceError(
        "queue-failed",
        message,
        `Correct that on the server, then: ${resumeCommand({ id: this.#run })}`,
      );
    } finally {
      this.#pauses.delete(job.id);
    }
  }

  /** Pushes the job's starting commit, and returns the message to queue. Undefined if the attempt is stopped first. */
  async #prepareMessage(job: Job, signal: AbortSignal): Promise<JobMessage | undefined> {
    await untilAborted(signal, this.#refs.pushStart(job.id, job.from)).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (signal.aborted) return undefined;
    const { branch: _, keepIfFailed: __, ...fields } = job;
    return { version: PROTOCOL_VERSION, release: COPPICE_VERSION, run: this.#run, sender: this.#sender, ...fields };
  }

  /**
   * The message that a killed run queued for this job. Undefined if the run has its outcome, or the queue has lost it.
   */
  async #findQueuedMessage(job: Job, { resumed, signal }: AttemptHooks): Promise<JobMessage | undefined> {
    if (resumed?.outcome) return undefined;
    const queued = await untilAborted(signal, this.#jobQueue.queue.getJob(job.id), SECOND);
    const message = JobMessage.safeParse(queued?.data).data;
    if (!queued || !message || message.release === COPPICE_VERSION) return message;
    // coppice was upgraded since the job was queued, and workers take only jobs of their own version.
    const upgraded = { ...message, release: COPPICE_VERSION };
    await untilAborted(signal, queued.updateData(upgraded), SECOND);
    return upgraded;
  }

  async #takeResult(job: Job, hooks: AttemptHooks, { result, failure, obstacle }: JobEnding): Promise<AttemptResult> {
    const cleanUpJob = async (): Promise<void> => {
      this.#refs.deleteLater(job.id);
      await withTimeout(SECOND / 2, this.#jobQueue.remove(job.id)).catch(() => {});
    };
    if (!result) await cleanUpJob();
    if (failure) throw failure;
    const outcome = result?.outcome ?? (obstacle ? this.#outcomeOf(obstacle) : STOPPED);
    const commit = result?.commit ?? job.from;
    if (result && commit !== job.from) await this.#refs.fetchResult(result.tryId, commit);
    await this.#placeBranch(job, commit);
    // Once the outcome is journalled, a resume needs neither the job nor its refs.
    hooks.onEnded(outcome);
    if (result) await cleanUpJob();
    if (result && commit !== job.from) this.#refs.deleteLater(result.tryId);
    return { ...outcome, commit };
  }

  /** Puts the job's branch at `commit`. What an earlier attempt left there stays restorable. */
  async #placeBranch({ branch, role }: Job, commit: string): Promise<void> {
    const project = this.#project;
    const tip = await branchTip(project, branch);
    if (tip === commit) return;
    if (tip) await vacate(project, branch);
    const update = { ref: branchRef(branch), to: commit };
    if (role !== "task") return updateRefs(project, [update], role);
    if (!tip) return this.#makeTaskBranch(update);
    await withRepositoryLock(project, () =>
      resetBranch(project, directoryFor(project, branch), { branch, tip, to: commit }),
    );
  }

  /**
   * For a job that no worker can take. A shell task that no worker ever allowed fails alone. Any other obstacle stops
   * the run, which can be resumed once a worker is put right.
   */
  #outcomeOf({ kind, limit, message, hint }: Obstacle): Outcome {
    if (kind === "missing" || kind === "credentials") return { ended: kind, limit, message, hint, tail: "", usage: {} };
    if (kind === "shell" && !this.#pool.sawShellWorker) throw new CoppiceError("usage", `${message} ${hint}`, hint);
    const thenResume = `${hint.replace(/\.?$/, ".")} Then: ${resumeCommand({ id: this.#run })}`;
    throw new CoppiceError("queue-failed", `No worker can take the tasks. ${message}`, thenResume);
  }

  async close(finished: boolean): Promise<void> {
    const jobQueue = this.#jobQueue;
    this.#closing.abort();
    const clear = async (): Promise<void> => {
      if (finished) await jobQueue.removeRun(this.#run);
      await jobQueue.deleteKeysIfEmpty();
    };
    await withTimeout(finished ? 10 * SECOND : SECOND / 2, clear()).catch(() => {
      if (finished)
        warn(this.#project.context, `The queue does not answer, and may still hold keys with ${this.#run} in them.`);
    });
    jobQueue.close();
    await this.#refs.close(finished);
  }
}

/** Connects to the queue, and returns the executor for the run with this id. */
export async function coordinate(project: Project, address: Address, run: string): Promise<Executor> {
  const transport = await Transport.open(project);
  const jobQueue = new JobQueue(await connectTo(address, project.context), transport.repository);
  return new Coordinator(project, jobQueue, transport, run, address);
}
