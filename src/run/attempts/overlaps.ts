import type { Context } from "../../base/events.js";

/** Warns, once for each pair, when two running tasks edit the same file. */
export class Overlaps {
  readonly #context: Context;
  readonly #edits = new Map<string, ReadonlySet<string>>();
  readonly #warned = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Replaces what is known of one task's edits. */
  report(id: string, paths: readonly string[]): void {
    this.#edits.delete(id);
    for (const [other, theirs] of this.#edits) {
      const path = paths.find((candidate) => theirs.has(candidate));
      const ids = [other, id].sort();
      if (path === undefined || this.#warned.has(ids.join("\0"))) continue;
      this.#warned.add(ids.join("\0"));
      this.#context.onEvent?.({ type: "overlap", ids, path });
    }
    if (paths.length > 0) this.#edits.set(id, new Set(paths));
  }
}
