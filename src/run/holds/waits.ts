import { setTimeout as sleep } from "node:timers/promises";
import { DAY, MINUTE, SECOND } from "../../base/units.js";

/** How often a limit is waited out in a row. These waits span about five hours, which is a subscription's usage window. */
export const MOST_WAITS = 38;

/** A limit that ends later than this is not waited out. */
export const LONGEST_WAIT: number = DAY;

/** The pause after this many earlier ones: it doubles from 2 s up to 10 minutes. */
export const backOff = (waits: number): number => Math.min(2 * SECOND * 2 ** waits, 10 * MINUTE);

/**
 * Waits until `isOver`. A timer stands still while a laptop sleeps, so a long wait must keep looking at the clock
 * instead. It throws if the signal aborts.
 */
export async function waitUntil(isOver: () => boolean, signal: AbortSignal): Promise<void> {
  while (!isOver()) await sleep(SECOND / 4, undefined, { signal });
}

/** In this machine's zone, such as `Tue, Mar 3, 15:00`. */
export const clockTime = (moment: number): string =>
  new Date(moment).toLocaleString("en-US", {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
