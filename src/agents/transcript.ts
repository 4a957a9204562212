import { sumUsage, type Usage } from "../base/task.js";
import type { Adapter, AgentFailure, OutputUpdate } from "./adapter.js";
import { parseEvent } from "./events.js";
import { lastLines, lineReader, oneLine } from "./lines.js";

type Stream = "stdout" | "stderr";

const STEPS_KEPT = 20;

/** What an agent's output adds up to so far, in constant memory. */
export class Transcript {
  usage: Usage = {};
  /** The failure at which the agent gave up. An answer from the model clears it, and `retrying` too. */
  failure: AgentFailure | undefined;
  /** The failure after which the agent is trying again. */
  retrying: AgentFailure | undefined;
  resetsAt: number | undefined;
  /** The model's last few steps. */
  readonly steps: string[] = [];
  /** What it is doing now. */
  activity = "";
  /** The agent is retrying in vain: it has no credentials, or met a rate limit before the model's first answer. */
  shouldStop = false;
  readonly #readers: Partial<Record<Stream, (chunk: Buffer) => void>> = {};

  constructor({ read, readText, retryNotice }: Partial<Adapter> = {}) {
    if (read) this.#readers.stdout = lineReader("{", (line) => this.#add(read(parseEvent(line))));
    if (readText) this.#readers.stdout = lineReader(" ", (line) => this.#add(readText(line)));
    if (retryNotice) this.#readers.stderr = lineReader(" ", (line) => this.#add({ retrying: retryNotice(line) }));
  }

  read(chunk: Buffer, stream: Stream): void {
    this.#readers[stream]?.(chunk);
    if (!this.#readers.stdout) this.activity = lastLines(chunk.subarray(-1000).toString(), 1)[0] ?? this.activity;
  }

  /** Reads a last event that lacks its newline. */
  close(): void {
    this.#readers.stdout?.(Buffer.from("\n"));
  }

  #add(update: OutputUpdate | undefined): void {
    if (!update || this.shouldStop) return;
    const { activity, addedUsage: spent, totalUsage: total, failure, retrying, resetsAt } = update;
    if (resetsAt) this.resetsAt = resetsAt;
    if (total) this.usage = total;
    if (spent) this.usage = sumUsage([this.usage, spent]);
    if (activity) {
      this.activity = oneLine(activity, 500);
      if (this.steps.push(this.activity) > STEPS_KEPT) this.steps.shift();
      this.failure = this.retrying = undefined;
    }
    // A closing summary often repeats a failure without its cause.
    if (failure && !(failure.kind === "failed" && this.failure)) this.failure = failure;
    if (retrying) {
      this.retrying = retrying;
      this.activity = `retrying: ${retrying.message}`;
      // Once the model has answered, the agent's own retries keep a conversation that a new attempt would pay for again.
      const nothingToLose = this.steps.length === 0 && !retrying.overloaded;
      this.shouldStop = retrying.kind === "credentials" || (retrying.kind === "rate-limited" && nothingToLose);
    }
  }
}
