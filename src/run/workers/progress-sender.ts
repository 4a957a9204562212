import { createReadStream } from "node:fs";
import { statOf } from "../../base/files.js";
import type { News } from "./protocol.js";

/** Passes on what a try has written and done since the last time. Its log file has a limit, and so has this. */
export class Relay {
  readonly #log: string;
  readonly #send: (news: News) => Promise<void>;
  #offset = 0;
  #latest: News | undefined;

  constructor(log: string, send: (news: News) => Promise<void>) {
    this.#log = log;
    this.#send = send;
  }

  note(news: News): void {
    this.#latest = { ...this.#latest, ...news };
  }

  async flush(): Promise<void> {
    if ((statOf(this.#log)?.size ?? 0) > this.#offset) {
      for await (const chunk of createReadStream(this.#log, { start: this.#offset })) {
        await this.#send({ output: chunk.toString("base64") });
        this.#offset += chunk.length;
      }
    }
    const latest = this.#latest;
    this.#latest = undefined;
    if (latest) await this.#send(latest);
  }
}
