/** Counts the attempts under way. A task that needs a retry or a repair gets a slot before one that has not started. */
export class Slots {
  readonly #capacity: () => number;
  readonly #onFree: () => void;
  /** In the order of asking, with the calls to `take` that each task has pending. */
  readonly #waiting = new Map<string, (() => void)[]>();
  readonly #holders = new Set<string>();

  constructor(capacity: () => number, onFree: () => void) {
    this.#capacity = capacity;
    this.#onFree = onFree;
  }

  /** Gives free slots to the tasks that wait for one, and returns how many slots are left for new tasks. */
  free(): number {
    for (const [id, pending] of this.#waiting) {
      if (this.#holders.size >= this.#capacity()) break;
      this.#waiting.delete(id);
      this.#holders.add(id);
      for (const resolve of pending) resolve();
    }
    return Math.max(0, this.#capacity() - this.#holders.size);
  }

  /** Resolves when the task holds a slot. If one is free, it is taken before this call returns. */
  take(id: string): Promise<void> {
    if (this.#holders.has(id)) return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiting.set(id, [...(this.#waiting.get(id) ?? []), resolve]);
      this.free();
    });
  }

  /** Gives up the task's slot, or its place in the line for one. */
  release(id: string): void {
    this.#waiting.delete(id);
    if (this.#holders.delete(id)) this.#onFree();
  }
}
