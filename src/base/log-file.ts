import { closeSync, fstatSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateDirectory } from "./files.js";

export const LOG_LIMIT: number = 32 * 2 ** 20;
const TAIL = 16 * 2 ** 10;

/** Appends to a log up to its limit, and after that keeps only the end, where failures are. */
export class LogFile {
  readonly #fd: number;
  #room: number;
  #tail: Buffer = Buffer.alloc(0);
  #dropped = 0;

  constructor(path: string) {
    makePrivateDirectory(dirname(path));
    this.#fd = openSync(path, "a", 0o600);
    this.#room = Math.max(0, LOG_LIMIT - fstatSync(this.#fd).size);
  }

  write(chunk: Buffer): void {
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(-TAIL)]).subarray(-TAIL);
    const kept = chunk.subarray(0, this.#room);
    this.#room -= kept.length;
    this.#dropped += chunk.length - kept.length;
    if (kept.length > 0) this.#append(kept);
  }

  /** Returns the last 16 KiB written. */
  close(): string {
    if (this.#dropped > 0) {
      this.#append(Buffer.from(`\n[the log is full: ${this.#dropped} bytes left out; the output ended with]\n`));
      this.#append(this.#tail);
    }
    closeSync(this.#fd);
    return this.#tail.toString();
  }

  #append(bytes: Buffer): void {
    try {
      writeSync(this.#fd, bytes);
    } catch {
      // A full disk must not take down the process that watches the job.
      this.#room = 0;
    }
  }
}
