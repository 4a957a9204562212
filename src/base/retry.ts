import { setTimeout as sleep } from "node:timers/promises";

const PAUSES = [100, 500, 1000];

/** Tries again after 100, 500 and 1000 ms while `isTransient` holds. */
export async function retry<T>(
  work: () => Promise<T>,
  isTransient: (error: unknown) => boolean,
  onRetry?: (error: unknown, pauseMs: number) => void,
): Promise<T> {
  for (const pause of PAUSES) {
    try {
      return await work();
    } catch (error) {
      if (!isTransient(error)) throw error;
      onRetry?.(error, pause);
      await sleep(pause);
    }
  }
  return work();
}
