import { DelayedError, type Job as QueuedJob, UnrecoverableError, Worker } from "bullmq";
import { type CoppiceError, toCoppiceError } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { newId, plural } from "../../base/text.js";
import { MINUTE, SECOND } from "../../base/units.js";
import { Assignment, type Workshop } from "./assignment.js";
import { PREFIX } from "./job-queue.js";
import { describeFlaw, type Obstacle, obstacleTo, otherRelease, type Presence, SILENCE, Ticket } from "./protocol.js";
import { unless, within } from "./waiting.js";

/** With these, a killed worker's job is back in the queue within eleven seconds. */
const TIMING = {
  lockDuration: SILENCE,
  lockRenewTime: 2 * SECOND,
  stalledInterval: 1.5 * SECOND,
  maxStalledCount: 5,
  drainDelay: 1,
  runRetryDelay: SECOND / 2,
};

/** Takes jobs from the queue while it lives. */
export class Service {
  readonly #id = newId();
  readonly #shop: Workshop;
  readonly #self: Presence;
  readonly #worker: Worker;
  readonly #assignments = new Map<Assignment, Promise<unknown>>();
  readonly #said = new Set<string>();
  #failuresInARow = 0;
  taken = 0;

  constructor(shop: Workshop, self: Presence) {
    const { queue, redis } = shop.board;
    this.#shop = shop;
    this.#self = self;
    const options = { connection: redis, prefix: PREFIX, concurrency: self.slots, ...TIMING };
    this.#worker = new Worker(queue.name, (queued) => this.#process(queued), options);
    // An outage is reported by the connection, and a lost lock by the assignment.
    this.#worker.on("error", () => {});
    this.#worker.on("failed", (queued) => shop.board.nudge(String(queued?.data?.run), queued?.id ?? ""));
    this.#worker.on("lockRenewalFailed", (ids) => {
      for (const assignment of this.#having(ids)) assignment.stop("lost");
    });
    shop.board.listen("cancel", (id) => {
      for (const assignment of this.#having([id])) assignment.obeyCancel().catch(() => {});
    });
  }

  #having(ids: readonly string[]): Assignment[] {
    return [...this.#assignments.keys()].filter(({ ticket }) => ids.includes(ticket.id));
  }

  async beat(): Promise<void> {
    const assignments = [...this.#assignments.keys()];
    const tasks = assignments.map(({ ticket }) => ticket.taskId);
    await this.#shop.board.announce(this.#id, { ...this.#self, tasks });
    await Promise.all(assignments.map((assignment) => assignment.obeyCancel()));
  }

  /** Leaves the job to other workers. The pause lets this one get at the jobs behind it. */
  async #handBack(queued: QueuedJob, obstacle?: Obstacle): Promise<never> {
    if (obstacle && !this.#said.has(obstacle.message)) {
      this.#said.add(obstacle.message);
      warn(this.#shop.project.context, obstacle.message, obstacle.hint);
    }
    const due = Date.now() + (obstacle ? SECOND / 4 : 0);
    await unless(this.#shop.impatience, queued.moveToDelayed(due, queued.token)).catch(() => {});
    throw new DelayedError();
  }

  #refuse(message: string, hint?: string): never {
    warn(this.#shop.project.context, message, hint);
    throw new UnrecoverableError(`On the worker ${this.#self.name}: ${message}`);
  }

  /** It never returns: `DelayedError` tells BullMQ that the job has been moved on already. */
  async #process(queued: QueuedJob): Promise<never> {
    const self = this.#self;
    const release: unknown = queued.data?.release;
    if (typeof release === "string" && release !== self.release)
      return this.#handBack(queued, otherRelease(self, release));
    const { data: ticket, error } = Ticket.safeParse(queued.data);
    if (error) return this.#refuse(`The job ${queued.id} is malformed (${describeFlaw(error)}).`);
    if (ticket.id !== queued.id) return this.#refuse(`The job ${queued.id} is malformed (id: expected the job's own).`);
    const obstacle = obstacleTo(self, ticket);
    if (obstacle || self.draining) return this.#handBack(queued, obstacle);

    for (const earlier of this.#having([ticket.id])) earlier.stop("lost");
    const assignment = new Assignment(this.#shop, queued, ticket);
    const work = this.#see(assignment, queued);
    this.#assignments.set(assignment, work);
    this.taken++;
    return work.finally(() => this.#assignments.delete(assignment));
  }

  async #see(assignment: Assignment, queued: QueuedJob): Promise<never> {
    const { sender } = assignment.ticket;
    const ending = await assignment
      .carryOut()
      .catch((error: unknown) => this.#judge(assignment, toCoppiceError(error)));
    if (ending === "left") return this.#handBack(queued);
    if (ending !== "settled") return this.#handBack(queued, this.#standAside(sender, ending));
    this.#failuresInARow = 0;
    throw new DelayedError();
  }

  /** A worker that is itself at fault must not fail one task after another. */
  #judge({ ticket, began }: Assignment, { code, message, hint }: CoppiceError): "left" | Obstacle {
    if (this.#shop.impatience.aborted) return "left";
    const obstacle: Obstacle = { kind: "machine", message: `On the worker ${this.#self.name}: ${message}`, hint };
    if (!began && code !== "internal") return obstacle;
    if (++this.#failuresInARow > 1) this.#standAside(ticket.sender, obstacle);
    return this.#refuse(message, hint);
  }

  /** Leaves that coordinator's jobs to others for a minute. */
  #standAside(sender: string, obstacle: Obstacle): Obstacle {
    const { setbacks } = this.#self;
    setbacks[sender] = obstacle;
    setTimeout(() => setbacks[sender] === obstacle && delete setbacks[sender], MINUTE).unref();
    return obstacle;
  }

  /** Takes no more jobs, and resolves when those it has are over. */
  async drain(): Promise<void> {
    this.#self.draining = true;
    await this.#worker.pause(true);
    const { size } = this.#assignments;
    if (size > 0) progress(this.#shop.project.context, `Taking no more tasks. Waiting for ${plural(size, "task")}.`);
    await Promise.allSettled(this.#assignments.values());
  }

  stopWork(): void {
    for (const assignment of this.#assignments.keys()) assignment.stop("leaving");
  }

  async close(): Promise<void> {
    const { board } = this.#shop;
    const leave = async (): Promise<void> => {
      // The round trip also lets BullMQ record the end of the last job.
      await within(SECOND, board.leave(this.#id)).catch(() => {});
      await this.#worker.close(true);
      await board.tidy();
    };
    await within(2 * SECOND, leave()).catch(() => {});
    board.close();
  }
}
