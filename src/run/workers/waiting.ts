import { setTimeout as sleep } from "node:timers/promises";
import { interrupted } from "../../base/errors.js";

/**
 * Waits for `work`, but rejects `graceMs` after `signal` aborts. The work itself is not stopped. A command to a server
 * that is down would otherwise wait for ever.
 */
export function untilAborted<T>(signal: AbortSignal, work: Promise<T>, graceMs = 0): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const giveUp = (): void => {
      timer = setTimeout(() => reject(interrupted()), graceMs);
    };
    if (signal.aborted) giveUp();
    else signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    });
  });
}

/** Waits for `work`, but rejects after `ms`. */
export const withTimeout = <T>(ms: number, work: Promise<T>): Promise<T> => untilAborted(AbortSignal.abort(), work, ms);

/**
 * Calls `step` now and after each pause, until `signal` aborts. A step's error is ignored: the next one tries again.
 */
export async function repeatEvery(ms: number, signal: AbortSignal, step: () => Promise<unknown>): Promise<void> {
  do await step().catch(() => {});
  while (await sleep(ms, true, { signal }).catch(() => false));
}

/** A sleep that `wake` ends early. A `wake` between two sleeps ends the next at once, so that none is missed. */
export class WakeableSleep {
  #woken = new AbortController();

  readonly wake = (): void => this.#woken.abort();

  async wait(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.#woken.signal }).catch(() => {});
    this.#woken = new AbortController();
  }
}
