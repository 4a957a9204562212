import type { CommonOptions } from "../base/events.js";
import { NameError } from "../base/name-error.js";
import { didYouMean, nearest } from "../base/suggest.js";
import { someOf } from "../base/text.js";
import { undoableLandings } from "../land/take-back.js";
import { withProject } from "../repo/project.js";
import { isUndoable, type JournalEntry, type Undoable } from "../safety/journal/entries.js";
import {
  firstToUndo,
  readHistory,
  type UndoableChange,
  undoableByDefault,
  undoneTogether,
  warnOfTornLines,
} from "../safety/journal/history.js";
import { outputOf, savedOutput } from "../safety/store/extras.js";
import { usedBytes } from "../safety/store/room.js";
import { readStore } from "../safety/store/saved.js";
import { foldRuns, isRunNote, type LogRun, runsByOperation } from "./log-runs.js";

export interface LogEntry {
  id: string;
  /** An ISO 8601 time. */
  at: string;
  kind: JournalEntry["kind"];
  message: string;
  branch: string | null;
  path: string | null;
  restorable: boolean;
  /** The saved files that the store still holds. */
  files: string[];
  bytes: number;
  /** The commits that are pinned for it. */
  pins: string[];
  /** The id of the run that made it. */
  run?: string | undefined;
}

export interface LogOptions extends CommonOptions {
  limit?: number | undefined;
  /** Only the entries of the run with this id. */
  run?: string | undefined;
  /** Give each run in `runs`, in place of its routine entries. It then counts as one for `limit` and `total`. */
  foldRuns?: boolean | undefined;
}

export interface LogResult {
  /** Newest first. */
  entries: LogEntry[];
  /** With `foldRuns`. Newest first. */
  runs?: LogRun[] | undefined;
  total: number;
  /** The id of the entry that `restore` takes when it is given none. */
  nextToRestore: string | null;
  /** The ids of all that it then takes back: that entry, and the others of the same command. */
  allNextToRestore: string[];
  /** How many lines of the journal cannot be read. Each may have been an entry. */
  damagedLines: number;
  store: { bytes: number; limit: number };
}

function describe(entry: Undoable): string {
  const { path, branch, head = "" } = entry;
  if (entry.cause === "sync") return `Synced ${branch} from ${head.slice(0, 7)} to ${entry.resetTo?.slice(0, 7)}.`;
  if (entry.cause === "landing") return `Pinned ${head.slice(0, 7)}, to undo its landing.`;
  if (entry.carry) return `Carried the uncommitted work of ${path} to ${branch}.`;
  const deleted = entry.branchDeleted ? `, and deleted ${branch} (${head.slice(0, 7)})` : "";
  const messages: Record<Undoable["kind"], string> = {
    remove: `Removed ${path}${deleted}.`,
    prune: `Dropped the registration of ${path}${deleted}.`,
    reset: `Reset ${branch} from ${head.slice(0, 7)} to ${entry.resetTo?.slice(0, 7)}.`,
    "delete-branch": `Deleted ${branch} (${head.slice(0, 7)}).`,
    "delete-remote": `Deleted ${branch} (${head.slice(0, 7)}) from ${entry.remote}.`,
    "set-aside": `Set aside ${someOf([...entry.files, ...outputOf(entry)])} from ${path}.`,
  };
  return messages[entry.kind];
}

function toLogEntry(stateDir: string, entry: JournalEntry, change: UndoableChange | undefined): LogEntry {
  const kept = change?.hasFiles ? change.entry : undefined;
  const output = change ? savedOutput(stateDir, change.entry) : [];
  return {
    id: entry.id,
    at: new Date(entry.at).toISOString(),
    kind: entry.kind,
    message: isUndoable(entry) ? describe(entry) : entry.message,
    branch: entry.branch ?? null,
    path: entry.path ?? null,
    restorable: change?.state === "restorable" || kept !== undefined || output.length > 0,
    files: [...(kept?.files ?? []), ...output],
    bytes: (kept?.bytes ?? 0) + (output.length > 0 ? (change?.entry.extraBytes ?? 0) : 0),
    pins: change && change.state !== "dropped" ? change.entry.pins : [],
  };
}

function unknownRun(typed: string, runs: Iterable<string>): NameError {
  const better = nearest(typed, runs);
  const message = `The journal has no run ${typed}.${didYouMean(better)}`;
  return new NameError("no-run", message, "See all that it has: coppice log", { of: "run", typed, better });
}

/** What coppice changed, and what can be restored. */
export function log(options: LogOptions = {}): Promise<LogResult> {
  return withProject(options, async (project) => {
    const history = readHistory(project);
    warnOfTornLines(project, history);
    const { entries, changes } = history;
    const store = readStore(project.stateDir, project.config.savedLimit);
    const landings = new Set((await undoableLandings(project, entries)).map(({ note }) => note.id));
    const runOf = runsByOperation(entries);
    const described = (entry: JournalEntry): LogEntry => ({
      ...toLogEntry(project.stateDir, entry, changes.get(entry.id)),
      ...(landings.has(entry.id) && { restorable: true }),
      run: runOf.get(entry.operation),
    });
    const { run } = options;
    const runs = new Set(runOf.values());
    if (run !== undefined && !runs.has(run)) throw unknownRun(run, runs);
    const wanted = entries
      .filter(({ kind, operation }) => kind !== "restoring" && (run === undefined || runOf.get(operation) === run))
      .reverse();
    const all = options.foldRuns
      ? foldRuns(wanted, ({ id }) => landings.has(id) || changes.get(id)?.state === "restorable")
      : wanted.filter((entry) => !isRunNote(entry));
    const shown = all.slice(0, options.limit);
    return {
      entries: shown.flatMap((item) => ("kind" in item ? described(item) : [])),
      runs: options.foldRuns ? shown.flatMap((item) => ("kind" in item ? [] : item)) : undefined,
      total: all.length,
      nextToRestore: firstToUndo(undoableByDefault(history))?.entry.id ?? null,
      allNextToRestore: undoneTogether(undoableByDefault(history)).map(({ entry }) => entry.id),
      damagedLines: history.damagedLines.length,
      store: { bytes: usedBytes(store), limit: store.limit },
    };
  });
}
