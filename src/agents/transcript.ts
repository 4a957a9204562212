import type { Usage } from "../base/task.js";
import type { Adapter, Fault, Reading } from "./adapter.js";
import { parseEvent, sum } from "./events.js";
import { lastLines, lineReader, oneLine } from "./lines.js";

type Stream = "stdout" | "stderr";

const STEPS_KEPT = 20;

/** What an agent's output adds up to so far, in constant memory. */
export class Transcript {
  usage: Usage = {};
  /** What it gave up on, and what it is trying again. An answer from the model clears both. */
  fault: Fault | undefined;
  retrying: Fault | undefined;
  resetsAt: number | undefined;
  /** The model's last few steps. */
  readonly steps: string[] = [];
  /** What it is doing now. */
  activity = "";
  /** There is no point in letting the agent go on. */
  hopeless = false;
  readonly #readers: Partial<Record<Stream, (chunk: Buffer) => void>> = {};

  constructor({ read, readText, retryNotice }: Partial<Adapter> = {}) {
    if (read) this.#readers.stdout = lineReader("{", (line) => this.#add(read(parseEvent(line))));
    if (readText) this.#readers.stdout = lineReader(" ", (line) => this.#add(readText(line)));
    if (retryNotice) this.#readers.stderr = lineReader(" ", (line) => this.#add({ retrying: retryNotice(line) }));
  }

  hear(chunk: Buffer, stream: Stream): void {
    this.#readers[stream]?.(chunk);
    if (!this.#readers.stdout) this.activity = lastLines(chunk.subarray(-1000).toString(), 1)[0] ?? this.activity;
  }

  /** Reads a last event that lacks its newline. */
  close(): void {
    this.#readers.stdout?.(Buffer.from("\n"));
  }

  #add(reading: Reading | undefined): void {
    if (!reading || this.hopeless) return;
    const { activity, spent, total, fault, retrying, resetsAt } = reading;
    if (resetsAt) this.resetsAt = resetsAt;
    if (total) this.usage = total;
    if (spent) {
      this.usage = {
        inputTokens: sum(this.usage.inputTokens, spent.inputTokens),
        outputTokens: sum(this.usage.outputTokens, spent.outputTokens),
        costUsd: sum(this.usage.costUsd, spent.costUsd),
      };
    }
    if (activity) {
      this.activity = oneLine(activity, 500);
      if (this.steps.push(this.activity) > STEPS_KEPT) this.steps.shift();
      this.fault = this.retrying = undefined;
    }
    // A closing summary often repeats a failure without its cause.
    if (fault && !(fault.kind === "failed" && this.fault)) this.fault = fault;
    if (retrying) {
      this.retrying = retrying;
      this.activity = `retrying: ${retrying.message}`;
      // Once the model has answered, the agent's own retries keep a conversation that a new attempt would pay for again.
      const nothingToLose = this.steps.length === 0 && !retrying.overloaded;
      this.hopeless = retrying.kind === "credentials" || (retrying.kind === "rate-limited" && nothingToLose);
    }
  }
}
