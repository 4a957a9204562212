import { availableParallelism } from "node:os";

export type Limiter = <T>(work: () => Promise<T>) => Promise<T>;

/** Runs at most `size` pieces of work at once, in order of arrival. */
export function limiter(size: number): Limiter {
  let free = size;
  const waiting: (() => void)[] = [];
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}

/** Maps with enough subprocesses in flight to keep every core busy. A failure is thrown once nothing is running. */
export async function mapParallel<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const limit = limiter(availableParallelism() + 2);
  const results = items.map((item) => limit(() => work(item)));
  await Promise.allSettled(results);
  return Promise.all(results);
}

/** Below this, a second process costs more than it saves. */
const WORTH_HALVING = 600;

/** Gives a long list to two calls at once. Halves, and no smaller parts, keep neighbours together and the calls few. */
export async function inHalves<T, R>(items: readonly T[], work: (part: readonly T[]) => Promise<R[]>): Promise<R[]> {
  if (items.length < WORTH_HALVING) return work(items);
  const half = items.length >> 1;
  return (await mapParallel([items.slice(0, half), items.slice(half)], work)).flat();
}
