// Keeps why a run stopped, for `status` to show after its process has gone.

import type { Hold } from "../../base/hold.js";
import type { Run } from "../context.js";
import type { Conclusion } from "../execute.js";

/** Journals why the run is ending early, if it is. `resume` is the command that goes on with it. */
export function journalStop({ state, holds }: Run, { error, limit }: Conclusion, resume: string): void {
  const stops: Hold[] = state.finished ? [] : holds.halts;
  const stop = { kind: "stopped", since: Date.now() } as const;
  if (error && !stops.some(({ message }) => message === error.message))
    stops.unshift({ ...stop, cause: error.code, message: error.message, hint: error.hint });
  if (limit && !state.finished) stops.push({ ...stop, cause: "run-limit", message: limit, hint: resume });
  if (stops.length === 0 && state.holds.length === 0) return;
  try {
    state.commit({ holds: stops });
  } catch (failure) {
    // Whatever stopped the run, such as a full disk, may keep this from being written too, and is what must be reported.
    if (!error) throw failure;
  }
}
