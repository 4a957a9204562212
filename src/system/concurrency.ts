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
