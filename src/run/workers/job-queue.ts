import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { shortHash } from "../../base/text.js";
import {
  decode,
  decodeStatus,
  encodeStatus,
  type JobMessage,
  JobProgress,
  SILENCE_LIMIT,
  type WorkerStatus,
} from "./protocol.js";

export const PREFIX = "coppice";

/** A Redis hash with the status of every worker on the server. It expires soon after the last one stops updating it. */
const WORKERS_KEY = `${PREFIX}:workers`;

/** What BullMQ keeps for a queue that has no jobs. */
const BOOKKEEPING = ["meta", "events", "id", "marker", "stalled", "stalled-check"];

/** One repository's part of the server: its BullMQ queue, its workers' statuses, and notices that a job has changed. */
export class JobQueue {
  readonly redis: Redis;
  readonly queue: Queue;

  constructor(redis: Redis, repository: string) {
    this.redis = redis;
    this.queue = new Queue(shortHash(repository), { connection: redis, prefix: PREFIX, skipMetasUpdate: true });
    this.queue.on("error", () => {});
  }

  /** Tells listeners that a job has changed. A notice only saves waiting: it may be lost, so they also poll. */
  notify(topic: string, id: string): void {
    this.redis.publish(this.queue.toKey(topic), id).catch(() => {});
  }

  listen(topic: string, onNotice: (id: string) => void): void {
    const listener = this.redis.duplicate().on("message", (_channel, id: string) => onNotice(id));
    listener.subscribe(this.queue.toKey(topic)).catch(() => {});
  }

  /** Queues a job. Repeating it is harmless, since BullMQ ignores a second job with the same id. */
  async add(jobMessage: JobMessage): Promise<void> {
    await this.queue.add(jobMessage.role, jobMessage, { jobId: jobMessage.id });
  }

  /** Takes the rows off the job's log, so that the server does not fill up and a resumed run repeats none. */
  async takeProgress(id: string): Promise<JobProgress[]> {
    const rows = (await this.redis.lpop(this.queue.toKey(`${id}:logs`), 64)) ?? [];
    return rows.map((row) => decode(JobProgress, row) ?? {});
  }

  /** Asks the worker that has the job to stop it. The flag is stored, in case the notice is lost. */
  async cancel(id: string): Promise<void> {
    const job = await this.queue.getJob(id);
    await job?.updateData({ ...job.data, cancelled: true });
    this.notify("cancel", id);
  }

  /** After this, the worker that has the job cannot complete it. */
  async revokeLock(id: string): Promise<void> {
    await this.redis.del(this.queue.toKey(`${id}:lock`));
  }

  /** Removes a job in any state. */
  async remove(id: string): Promise<void> {
    // BullMQ refuses to remove a locked job, and a worker may take the lock again in between.
    do await this.revokeLock(id);
    while ((await this.queue.remove(id)) === 0);
  }

  async removeRun(run: string): Promise<void> {
    const ids = await this.queue.getRanges(["active", "waiting", "delayed", "completed", "failed"], 0, -1);
    await Promise.all(ids.filter((id) => id.startsWith(`${run}-`)).map((id) => this.remove(id)));
  }

  /**
   * Deletes BullMQ's keys if no job is left. It makes them again when needed; its `obliterate` would pause other runs.
   */
  async deleteKeysIfEmpty(): Promise<void> {
    const counts = Object.values(await this.queue.getJobCounts());
    if (counts.every((count) => count === 0)) await this.redis.del(BOOKKEEPING.map((key) => this.queue.toKey(key)));
  }

  /** The time by the server's clock, since the machines' clocks may differ. */
  async #now(): Promise<number> {
    const [seconds = 0, microseconds = 0] = (await this.redis.time()).map(Number);
    return seconds * 1000 + microseconds / 1000;
  }

  async publishStatus(id: string, status: WorkerStatus): Promise<void> {
    const entry = `${Math.round(await this.#now())} ${encodeStatus(status)}`;
    await this.redis.multi().hset(WORKERS_KEY, id, entry).pexpire(WORKERS_KEY, SILENCE_LIMIT).exec();
  }

  async removeWorker(id: string): Promise<void> {
    await this.redis.hdel(WORKERS_KEY, id);
    // Reading the list drops killed workers from it, so that the last one to leave leaves no key.
    await this.liveWorkers();
  }

  /** The live workers of every repository. It deletes the status of any that has been silent for too long. */
  async liveWorkers(): Promise<WorkerStatus[]> {
    const [now, entries] = await Promise.all([this.#now(), this.redis.hgetall(WORKERS_KEY)]);
    const live: WorkerStatus[] = [];
    for (const [id, entry] of Object.entries(entries)) {
      const status = decodeStatus(entry.slice(entry.indexOf(" ")));
      if (status && now - Number.parseInt(entry, 10) < SILENCE_LIMIT) live.push(status);
      else await this.redis.hdel(WORKERS_KEY, id);
    }
    return live.sort((a, b) => a.name.localeCompare(b.name));
  }

  close(): void {
    this.redis.disconnect();
  }
}
