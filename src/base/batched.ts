import { setImmediate as immediate } from "node:timers/promises";
import { limiter } from "./concurrency.js";
import { retry } from "./retry.js";

interface Batch<T, R> {
  items: T[];
  done: Promise<R>;
}

/** Items that arrive while `work` is busy share its next call. If that fails, each is tried alone, with retries. */
export function batched<T, R>(
  work: (items: T[]) => Promise<R>,
  isTransient: (error: unknown) => boolean,
): (item: T) => Promise<R> {
  const inTurn = limiter(1);
  let next: Batch<T, R> | undefined;
  const gather = (items: T[]): Batch<T, R> => ({
    items,
    done: immediate().then(() =>
      inTurn(() => {
        next = undefined;
        return work(items);
      }),
    ),
  });
  return (item) => {
    next ??= gather([]);
    next.items.push(item);
    return next.done.catch(() => retry(() => work([item]), isTransient));
  };
}
