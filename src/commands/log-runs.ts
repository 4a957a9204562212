// A run journals three entries for each task, which would bury all else. So `log` can show it as one entry.

import { isUndoable, type JournalEntry, type Note } from "../safety/journal/entries.js";

export interface LogRun {
  /** The run's id, as `status --run` takes it. */
  id: string;
  /** When it last changed something, as an ISO 8601 time. */
  at: string;
  message: string;
  /** How many entries it stands for, and how many of those can be restored. */
  steps: number;
  restorable: number;
}

export const isRunNote = (entry: JournalEntry): entry is Note & { run: string } =>
  !isUndoable(entry) && entry.run !== undefined;

/** The id of the run that made each operation's entries. A run that was resumed has several operations. */
export const runsByOperation = (entries: readonly JournalEntry[]): Map<string, string> =>
  new Map(entries.filter(isRunNote).map(({ operation, run }) => [operation, run]));

/** The starts and the clearing up of a run's own worktrees and branches, where nothing had to be saved. */
const isRoutine = (entry: JournalEntry): boolean =>
  isUndoable(entry) ? entry.routine === true && entry.kind !== "set-aside" : entry.kind === "start";

/** The removal of a checkout that coppice made for a moment, as for verify, and that left nothing behind. */
const isScratchRemoval = (entry: JournalEntry): boolean =>
  entry.kind === "remove" && isRoutine(entry) && entry.branch === undefined && entry.pins.length === 0;

/**
 * Takes the journal newest first, and returns it so, with each run in place of its routine entries. Of a run's landings
 * the last stays, and any other that can be undone. Other commands' scratch checkouts are left out.
 */
export function foldRuns(
  entries: readonly JournalEntry[],
  isRestorable: (entry: JournalEntry) => boolean,
): (JournalEntry | LogRun)[] {
  const runOf = runsByOperation(entries);
  const runs = new Map<string, LogRun>();
  const haveLanded = new Set<string>();
  const folded: (JournalEntry | LogRun)[] = [];
  for (const entry of entries) {
    const id = runOf.get(entry.operation);
    if (id === undefined) {
      if (!isScratchRemoval(entry)) folded.push(entry);
      continue;
    }
    const run = runs.get(id) ?? { id, at: new Date(entry.at).toISOString(), message: "", steps: 0, restorable: 0 };
    if (!runs.has(id)) folded.push(run);
    runs.set(id, run);
    if (isRunNote(entry)) run.message ||= entry.message;
    else if (isRoutine(entry) || (entry.kind === "land" && haveLanded.has(id) && !isRestorable(entry))) {
      run.steps++;
      if (isRestorable(entry)) run.restorable++;
    } else folded.push(entry);
    if (entry.kind === "land") haveLanded.add(id);
  }
  return folded;
}
