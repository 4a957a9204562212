// `--land-each`: the base moves whenever the merge queue has verified something. Nothing here ends a run by throwing.
// Work that cannot land now stays `ready`, for the next try or for the landing at the end of the run.

import { throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import type { Run } from "../context.js";
import { tickLanded } from "../done/landed.js";
import { publishBase } from "../publish.js";
import { landOnBase } from "./land-on-base.js";

/** Commits that the user added to the integration branch are verified at the end, so nothing lands before then. */
export const landsEach = ({ settings, state }: Run): boolean =>
  Boolean(settings.landEach) && state.plan.mode === "merge" && state.added.length === 0;

export class EarlyLandings {
  readonly #run: Run;
  /** The steps whose last try failed. The same obstacle usually meets each task, and is worth one warning. */
  readonly #failing = new Set<string>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Lands, ticks and pushes the tasks that are ready. If the base has moved on, it returns where that is now. */
  async land(): Promise<string | undefined> {
    const run = this.#run;
    const movedTo = await this.#try("land", () => landOnBase(run, run.signal));
    if (run.state.baseAt !== run.state.tip || movedTo) return movedTo;
    await this.#try("tick", () => tickLanded(run));
    if (run.settings.push) await this.#try("push", () => publishBase(run, run.signal, { interactive: false }));
    return undefined;
  }

  async #try<T>(step: string, action: () => Promise<T>): Promise<T | undefined> {
    try {
      const result = await action();
      this.#failing.delete(step);
      return result;
    } catch (error) {
      throwIfAborted(this.#run.signal);
      const { message, hint } = toCoppiceError(error);
      const text = `${message.replace(/\.?$/, ".")} The run goes on, and tries again.`;
      if (!this.#failing.has(step)) warn(this.#run.project.context, text, hint);
      this.#failing.add(step);
      return undefined;
    }
  }
}
