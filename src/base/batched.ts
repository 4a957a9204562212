import { setImmediate as immediate } from "node:timers/promises";
import pLimit from "p-limit";
import { retry } from "./retry.js";

interface Batch<T, R> {
  items: T[];
  done: Promise<R>;
}

/**
 * Turns a function of many items into a function of one. Items that arrive while `work` is busy share its next call. If
 * that call fails, each item is tried alone, so that one bad item cannot fail the others.
 */
export function batched<T, R>(
  work: (items: T[]) => Promise<R>,
  isTransient: (error: unknown) => boolean,
): (item: T) => Promise<R> {
  const inTurn = pLimit(1);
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
