import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { shortHash } from "../../base/text.js";
import { decode, FORMAT, News, Presence, SILENCE, type Ticket } from "./protocol.js";

export const PREFIX = "coppice";

/** A hash of every worker on the server. It expires soon after the last has fallen silent. */
const WORKERS = `${PREFIX}:workers`;

/** What BullMQ keeps for a queue that has no jobs. */
const BOOKKEEPING = ["meta", "events", "id", "marker", "stalled", "stalled-check"];

/** One repository's part of the server: its BullMQ queue, its workers, and messages that save waiting for a poll. */
export class Board {
  readonly redis: Redis;
  readonly queue: Queue;

  constructor(redis: Redis, repository: string) {
    this.redis = redis;
    this.queue = new Queue(shortHash(repository), { connection: redis, prefix: PREFIX, skipMetasUpdate: true });
    this.queue.on("error", () => {});
  }

  /** Tells listeners to look at a job. A message may be lost, so they also look by themselves. */
  nudge(topic: string, id: string): void {
    this.redis.publish(this.queue.toKey(topic), id).catch(() => {});
  }

  listen(topic: string, onNudge: (id: string) => void): void {
    const listener = this.redis.duplicate().on("message", (_channel, id: string) => onNudge(id));
    listener.subscribe(this.queue.toKey(topic)).catch(() => {});
  }

  /** BullMQ ignores a second job with the same id. */
  async post(ticket: Ticket): Promise<void> {
    await this.queue.add(ticket.role, ticket, { jobId: ticket.id });
  }

  /** Takes the rows off the job's log, so that the server does not fill up and a resumed run repeats none. */
  async takeNews(id: string): Promise<News[]> {
    const rows = (await this.redis.lpop(this.queue.toKey(`${id}:logs`), 64)) ?? [];
    return rows.map((row) => decode(News, row) ?? {});
  }

  async cancel(id: string): Promise<void> {
    const job = await this.queue.getJob(id);
    await job?.updateData({ ...job.data, cancelled: true });
    this.nudge("cancel", id);
  }

  /** After this, the try that has the job cannot complete it. */
  async revoke(id: string): Promise<void> {
    await this.redis.del(this.queue.toKey(`${id}:lock`));
  }

  /** Removes a job in any state. */
  async remove(id: string): Promise<void> {
    do await this.revoke(id);
    while ((await this.queue.remove(id)) === 0);
  }

  async removeRun(run: string): Promise<void> {
    const ids = await this.queue.getRanges(["active", "waiting", "delayed", "completed", "failed"], 0, -1);
    await Promise.all(ids.filter((id) => id.startsWith(`${run}-`)).map((id) => this.remove(id)));
  }

  /** BullMQ makes these keys again when it needs them. Its own `obliterate` would pause other runs. */
  async tidy(): Promise<void> {
    const counts = Object.values(await this.queue.getJobCounts());
    if (counts.every((count) => count === 0)) await this.redis.del(BOOKKEEPING.map((key) => this.queue.toKey(key)));
  }

  /** By the server's clock, since those of the machines may differ. */
  async #now(): Promise<number> {
    const [seconds = 0, microseconds = 0] = (await this.redis.time()).map(Number);
    return seconds * 1000 + microseconds / 1000;
  }

  async announce(id: string, presence: Presence): Promise<void> {
    const entry = `${Math.round(await this.#now())} ${JSON.stringify({ version: FORMAT, ...presence })}`;
    await this.redis.multi().hset(WORKERS, id, entry).pexpire(WORKERS, SILENCE).exec();
  }

  async leave(id: string): Promise<void> {
    await this.redis.hdel(WORKERS, id);
    await this.workers();
  }

  /** The live workers of every repository. Those that have fallen silent are struck off. */
  async workers(): Promise<Presence[]> {
    const [now, entries] = await Promise.all([this.#now(), this.redis.hgetall(WORKERS)]);
    const live: Presence[] = [];
    for (const [id, entry] of Object.entries(entries)) {
      const presence = decode(Presence, entry.slice(entry.indexOf(" ")));
      if (presence && now - Number.parseInt(entry, 10) < SILENCE) live.push(presence);
      else await this.redis.hdel(WORKERS, id);
    }
    return live.sort((a, b) => a.name.localeCompare(b.name));
  }

  close(): void {
    this.redis.disconnect();
  }
}
