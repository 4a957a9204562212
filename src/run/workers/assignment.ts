import type { Job as QueuedJob } from "bullmq";
import type { Project } from "../../repo/project.js";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import type { AttemptResult, Executor } from "../attempts/job.js";
import { STOPPED, salvage } from "../attempts/local.js";
import { endMarked } from "../../system/processes.js";
import type { Board } from "./job-queue.js";
import { FORMAT, Holder, type News, type Obstacle, type Receipt, SILENCE, type Ticket } from "./protocol.js";
import { Relay } from "./progress-sender.js";
import { runRef, type Transport } from "./transport.js";
import { beginTry, endTry, type Fate, type Try } from "../../remote/tries.js";
import { every, unless } from "./waiting.js";

/** What a worker's assignments share. */
export interface Workshop {
  name: string;
  project: Project;
  board: Board;
  transport: Transport;
  executor: Executor;
  /** Aborts when the worker is leaving, and waits for the server no longer. */
  impatience: AbortSignal;
}

/** Why work is cut short: the run asked for it; the job is another's by now; or this worker must go. */
export type Stop = "cancelled" | "lost" | "leaving";

/** One job on one worker: fetch, attempt, push, and hand in the result. */
export class Assignment {
  readonly ticket: Ticket;
  /** Its agent or its command has run. */
  began = false;
  readonly #shop: Workshop;
  readonly #queued: QueuedJob;
  readonly #token: string;
  readonly #stop = new AbortController();
  #fate: Fate = "superseded";

  constructor(shop: Workshop, queued: QueuedJob, ticket: Ticket) {
    this.ticket = ticket;
    this.#shop = shop;
    this.#queued = queued;
    this.#token = queued.token ?? "";
    if (ticket.cancelled) this.stop("cancelled");
  }

  stop(why: Stop): void {
    this.#stop.abort(why);
  }

  /** Reads the stored flag, which counts even if the message about it was lost. */
  async obeyCancel(): Promise<void> {
    if ((await this.#shop.board.queue.getJob(this.ticket.id))?.data?.cancelled) this.stop("cancelled");
  }

  /** Returns `settled` if the job is completed or is another's. Otherwise it is to go back in the queue. */
  async carryOut(): Promise<"settled" | "left" | Obstacle> {
    const { project, name, impatience } = this.#shop;
    const { signal } = this.#stop;
    // A killed worker's agent lives on, perhaps in another clone on this machine.
    const earlier = Holder.safeParse(this.#queued.progress).data;
    if (earlier) await endMarked(earlier.tryId, project.context);
    const obstacle = await this.#fetch();
    if (obstacle && !signal.aborted) return (await this.#holdsLock()) ? obstacle : "settled";

    const own = await beginTry(project, this.ticket);
    try {
      await unless(impatience, this.#queued.updateProgress({ tryId: own.job.id }));
      const result = signal.aborted ? { ...STOPPED, commit: this.ticket.from } : await this.#attempt(own);
      const { ended, message, hint = "Correct that on the worker." } = result;
      if (ended === "credentials" || ended === "missing")
        return { kind: ended, message: `On the worker ${name}: ${message}`, hint };
      if (ended === "aborted" && signal.reason === "leaving") return "left";
      if (signal.reason !== "lost") await this.#deliver(own, result);
      const ending = this.#fate === "delivered" ? ended : "the job is no longer this worker's";
      progress(project.context, `${this.ticket.taskId}: ${ending}`);
      return "settled";
    } finally {
      await endTry(project, own, this.#fate).catch((error: unknown) => warn(project.context, messageOf(error)));
    }
  }

  #succeeds(command: Promise<unknown>): Promise<boolean> {
    return unless(this.#shop.impatience, command).then(
      (reply) => reply !== 0,
      () => false,
    );
  }

  #holdsLock(): Promise<boolean> {
    return this.#succeeds(this.#queued.extendLock(this.#token, SILENCE));
  }

  /** Only a commit that this clone's own remote offers for the job is ever worked on. */
  async #fetch(): Promise<Obstacle | undefined> {
    const { name, transport } = this.#shop;
    const { run, id, from } = this.ticket;
    const fetching = unless(this.#stop.signal, transport.receive(runRef(run, id), from));
    const cause = await fetching.then((found) => (found ? undefined : "the run's refs are not there."), messageOf);
    if (cause === undefined) return undefined;
    const message = `The worker ${name} cannot fetch the code from its ${transport.remote}: ${cause}`;
    return { kind: "machine", message, hint: "Check that it reaches the remote which the run pushes to." };
  }

  async #attempt({ job, log }: Try): Promise<AttemptResult> {
    const { project, board, executor, name, impatience } = this.#shop;
    const { signal } = this.#stop;
    const relay = new Relay(log, async (news: News) => {
      if (signal.reason === "lost") return;
      await unless(impatience, this.#queued.log(JSON.stringify(news)));
      board.nudge(this.ticket.run, this.ticket.id);
    });
    progress(project.context, `${job.taskId}: started${job.role === "task" ? "" : ` to ${job.role}`}`);
    relay.note({ output: Buffer.from(`[on the worker ${name}]\n`).toString("base64") });
    const over = new AbortController();
    const relaying = every(SECOND / 4, over.signal, () => relay.flush());
    try {
      return await executor.attempt(job, {
        signal,
        log,
        onActivity: (activity) => relay.note({ activity }),
        onEdits: (edits) => relay.note({ edits }),
        onEnded: () => {
          this.began = true;
        },
      });
    } catch (error) {
      this.#fate = "kept";
      await salvage(project, job).catch(() => {});
      throw error;
    } finally {
      over.abort();
      await relaying;
      await relay.flush().catch(() => {});
    }
  }

  async #deliver({ job }: Try, { commit, ...outcome }: AttemptResult): Promise<void> {
    const { board, transport, impatience } = this.#shop;
    const ref = runRef(this.ticket.run, job.id);
    const changed = commit !== job.from;
    if (!(await this.#holdsLock())) return;
    if (changed) {
      await unless(impatience, transport.send(ref, commit)).catch((error: unknown) => {
        if (!impatience.aborted) this.#fate = "kept";
        const message = `${messageOf(error)}. The work is on the branch ${job.branch} in the worker's clone.`;
        throw new CoppiceError("push-failed", message, `coppice start ${shellWord(job.branch)}`);
      });
    }
    // BullMQ takes a result only from the holder of the job's lock. Its answer decides what becomes of the work here.
    const receipt: Receipt = { version: FORMAT, tryId: job.id, commit, outcome };
    if (await this.#succeeds(this.#queued.moveToCompleted(receipt, this.#token, false))) {
      this.#fate = "delivered";
      board.nudge(this.ticket.run, this.ticket.id);
    } else if (changed && !(await this.#succeeds(board.queue.getJob(this.ticket.id).then((known) => known ?? 0)))) {
      // While the job is known, its run is still to finish, and deletes the ref then.
      await transport.delete([ref], impatience).catch(() => {});
    }
  }
}
