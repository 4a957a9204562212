/** Counts the attempts under way. A task that is coming back for more goes before one that has not started. */
export class Slots {
  readonly #capacity: () => number;
  readonly #onFree: () => void;
  readonly #waiting: (() => void)[] = [];
  readonly #holders = new Set<string>();

  constructor(capacity: () => number, onFree: () => void) {
    this.#capacity = capacity;
    this.#onFree = onFree;
  }

  /** Serves those that wait, and returns how many slots are left for new tasks. */
  free(): number {
    while (this.#waiting.length > 0 && this.#holders.size < this.#capacity()) this.#waiting.shift()?.();
    return Math.max(0, this.#capacity() - this.#holders.size);
  }

  /** Takes a free slot at once. A task that holds one keeps it. */
  take(id: string): Promise<void> {
    if (this.#holders.has(id)) return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiting.push(() => {
        this.#holders.add(id);
        resolve();
      });
      this.free();
    });
  }

  release(id: string): void {
    if (this.#holders.delete(id)) this.#onFree();
  }
}
