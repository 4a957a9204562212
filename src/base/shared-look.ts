import { setImmediate as immediate } from "node:timers/promises";

/**
 * Lets callers that ask in the same turn of the event loop share one look, which is made with the first one's argument.
 * Nobody joins a look that has begun, so each caller sees all that had happened when it asked.
 */
export function sharedLook<A, R>(look: (argument: A) => R | Promise<R>): (argument: A) => Promise<R> {
  let next: Promise<R> | undefined;
  return (argument) => {
    next ??= immediate().then(() => {
      next = undefined;
      return look(argument);
    });
    return next;
  };
}
