import { availableParallelism } from "node:os";
import pLimit from "p-limit";

/** Maps with enough subprocesses in flight to keep every core busy. A failure is thrown once nothing is running. */
export async function mapParallel<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(availableParallelism() + 2);
  const results = items.map((item) => limit(() => work(item)));
  await Promise.allSettled(results);
  return Promise.all(results);
}

/** With fewer items than this, a second process costs more than it saves. */
const WORTH_HALVING = 600;

/** Splits a long list between two calls that run at once. Smaller parts would separate neighbours, whose objects git shares. */
export async function inHalves<T, R>(items: readonly T[], work: (part: readonly T[]) => Promise<R[]>): Promise<R[]> {
  if (items.length < WORTH_HALVING) return work(items);
  const half = items.length >> 1;
  return (await mapParallel([items.slice(0, half), items.slice(half)], work)).flat();
}
