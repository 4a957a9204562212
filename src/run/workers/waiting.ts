import { setTimeout as sleep } from "node:timers/promises";
import { interrupted } from "../../base/errors.js";

/** Stops waiting `graceMs` after `signal` aborts. A command to a server that is away would wait for ever. */
export function unless<T>(signal: AbortSignal, work: Promise<T>, graceMs = 0): Promise<T> {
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

export const within = <T>(ms: number, work: Promise<T>): Promise<T> => unless(AbortSignal.abort(), work, ms);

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
