import type { Usage } from "../model/run.js";
import type { Fault, Reading } from "./adapter.js";
import { sum } from "./events.js";

/** What an agent's events add up to so far. */
export class Transcript {
  usage: Usage = {};
  /** The latest failure, unless the model has answered since. */
  fault: Fault | undefined;
  activity: string | undefined;
  /** There is no point in letting the agent go on. */
  hopeless = false;
  #answered = false;

  add({ activity, spent, total, fault, retrying }: Reading): void {
    if (this.hopeless) return;
    if (spent) {
      this.usage = {
        inputTokens: sum(this.usage.inputTokens, spent.inputTokens),
        outputTokens: sum(this.usage.outputTokens, spent.outputTokens),
        costUsd: sum(this.usage.costUsd, spent.costUsd),
      };
    }
    if (total) this.usage = total;
    if (activity) {
      this.activity = activity;
      this.fault = undefined;
      this.#answered = true;
    }
    if (retrying) this.activity = `retrying: ${retrying.message}`;
    this.fault = fault ?? retrying ?? this.fault;
    // Once the model has answered, the agent's own retries keep a conversation that a new attempt would pay for again.
    this.hopeless = retrying?.kind === "credentials" || (retrying?.kind === "rate-limited" && !this.#answered);
  }
}
