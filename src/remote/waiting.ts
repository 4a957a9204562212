import { setTimeout as sleep } from "node:timers/promises";
import { interrupted } from "../model/errors.js";

/** Stops waiting when `signal` aborts. A command to a server that is away would wait for ever. */
export function unless<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(interrupted());
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}

export const within = <T>(ms: number, work: Promise<T>): Promise<T> => unless(AbortSignal.timeout(ms), work);

/** Aborts a while after `signal` has. */
export function after(signal: AbortSignal, ms: number): AbortSignal {
  const later = new AbortController();
  const start = (): void => void setTimeout(() => later.abort(), ms).unref();
  if (signal.aborted) start();
  else signal.addEventListener("abort", start, { once: true });
  return later.signal;
}

/** Calls `step` now and after each pause, until `signal` aborts. A step that fails is made up for by the next. */
export async function every(ms: number, signal: AbortSignal, step: () => Promise<unknown>): Promise<void> {
  do await step().catch(() => {});
  while (await sleep(ms, true, { signal }).catch(() => false));
}

/** A pause that can be cut short, even before it has begun. */
export class Bell {
  #rung = new AbortController();

  readonly ring = (): void => this.#rung.abort();

  async wait(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.#rung.signal }).catch(() => {});
    this.#rung = new AbortController();
  }
}
