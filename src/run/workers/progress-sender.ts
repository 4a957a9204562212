import { createReadStream } from "node:fs";
import { statOf } from "../../base/files.js";
import type { JobProgress } from "./protocol.js";

/**
 * Sends the coordinator a try's new output and latest activity. The output is read from the try's log file, so that
 * file's size limit also bounds what goes through the queue.
 */
export class ProgressSender {
  readonly #log: string;
  readonly #send: (update: JobProgress) => Promise<void>;
  readonly #warnings: string[] = [];
  #offset = 0;
  #pending: JobProgress | undefined;

  constructor(log: string, send: (update: JobProgress) => Promise<void>) {
    this.#log = log;
    this.#send = send;
  }

  /** Holds an update for the next flush. It replaces an unsent one of the same kind. */
  add(update: JobProgress): void {
    this.#pending = { ...this.#pending, ...update };
  }

  /** Holds a warning for the next flush. None replaces another. */
  warn(warning: string): void {
    this.#warnings.push(warning);
  }

  async flush(): Promise<void> {
    if ((statOf(this.#log)?.size ?? 0) > this.#offset) {
      for await (const chunk of createReadStream(this.#log, { start: this.#offset })) {
        await this.#send({ output: chunk.toString("base64") });
        this.#offset += chunk.length;
      }
    }
    for (const warning of this.#warnings.splice(0)) await this.#send({ warning });
    const pending = this.#pending;
    this.#pending = undefined;
    if (pending) await this.#send(pending);
  }
}
