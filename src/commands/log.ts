import { PINS } from "../safety/store/pins.js";
import { spendReserveIfFull } from "../safety/disk-reserve.js";
import { exclusively } from "../apply/settle.js";
import { emptyTrash, moveToTrash } from "../safety/trash.js";
import { readRefs, updateRefs } from "../git/refs.js";
import { type Change, readHistory, warnOfTornLines } from "../safety/journal/history.js";
import { withProject } from "../repo/project.js";
import { CoppiceError } from "../base/errors.js";
import type { CommonOptions } from "../base/events.js";
import { isUndoable, type JournalEntry, type Undoable } from "../safety/journal/entries.js";
import { someOf } from "../base/text.js";
import { usedBytes } from "../safety/store/room.js";
import { note } from "../state/journal.js";
import { readStore, savedPaths } from "../state/saved.js";
import { changing } from "../lifecycle/command.js";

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
}

export interface LogResult {
  /** Newest first. */
  entries: LogEntry[];
  total: number;
  store: { bytes: number; limit: number };
}

function describe(entry: Undoable): string {
  const { path, branch, head = "" } = entry;
  const deleted = entry.branchDeleted ? `, and deleted ${branch} (${head.slice(0, 7)})` : "";
  const messages: Record<Undoable["kind"], string> = {
    remove: `Removed ${path}${deleted}.`,
    prune: `Dropped the registration of ${path}${deleted}.`,
    reset: `Reset ${branch} from ${head.slice(0, 7)} to ${entry.resetTo?.slice(0, 7)}.`,
    "delete-branch": `Deleted ${branch} (${head.slice(0, 7)}).`,
    "delete-remote": `Deleted ${branch} (${head.slice(0, 7)}) from ${entry.remote}.`,
    "set-aside": `Set aside ${someOf(entry.files)} from ${path}.`,
  };
  return messages[entry.kind];
}

function toLogEntry(entry: JournalEntry, change: Change | undefined): LogEntry {
  const kept = change?.hasFiles ? change.entry : undefined;
  return {
    id: entry.id,
    at: new Date(entry.at).toISOString(),
    kind: entry.kind,
    message: isUndoable(entry) ? describe(entry) : entry.message,
    branch: entry.branch ?? null,
    path: entry.path ?? null,
    restorable: change?.state === "restorable" || kept !== undefined,
    files: kept?.files ?? [],
    bytes: kept?.bytes ?? 0,
    pins: change && change.state !== "dropped" ? change.entry.pins : [],
  };
}

/** What coppice changed, and what can be restored. */
export function log(options: CommonOptions & { limit?: number | undefined } = {}): Promise<LogResult> {
  return withProject(options, async (project) => {
    const history = readHistory(project);
    warnOfTornLines(project, history);
    const { entries, changes } = history;
    const shown = entries.filter(({ kind }) => kind !== "restoring").reverse();
    const store = readStore(project.stateDir, project.config.savedLimit);
    return {
      entries: shown.slice(0, options.limit).map((entry) => toLogEntry(entry, changes.get(entry.id))),
      total: shown.length,
      store: { bytes: usedBytes(store), limit: store.limit },
    };
  });
}

export interface DropOptions extends CommonOptions {
  ids?: readonly string[] | undefined;
  /** Also every entry older than this many milliseconds. */
  olderThan?: number | undefined;
}

export interface DropResult {
  dropped: string[];
  freedBytes: number;
}

/** Gives up the saved files and the pinned commits of journal entries, for good. */
export function drop(options: DropOptions): Promise<DropResult> {
  const { ids = [], olderThan } = options;
  return changing(options, async (project) => {
    spendReserveIfFull(project);
    const dropped = await exclusively(project, async () => {
      const { changes } = readHistory(project);
      const unknown = ids.find((id) => !changes.has(id));
      if (unknown !== undefined || (ids.length === 0 && olderThan === undefined)) {
        throw new CoppiceError(
          "usage",
          unknown === undefined ? "drop needs an id or --older-than." : `No entry has the id "${unknown}".`,
          "See the ids: coppice log",
        );
      }
      const isOld = ({ entry, state }: Change): boolean =>
        olderThan !== undefined && state !== "dropped" && Date.now() - entry.at >= olderThan;
      const chosen = new Set([...ids, ...[...changes.values()].filter(isOld).map(({ entry }) => entry.id)]);
      const pins = [...(await readRefs(project, [PINS])).keys()].filter((ref) =>
        chosen.has(ref.split("/").at(-2) ?? ""),
      );
      await updateRefs(
        project,
        pins.map((ref) => ({ ref, to: null })),
        "dropped",
      );
      for (const id of chosen) {
        moveToTrash(project, savedPaths(project.stateDir, id).root);
        note(project, { kind: "drop", of: id, message: `Dropped the saved files and pins of ${id}.` });
      }
      return [...chosen];
    });
    return { dropped, freedBytes: await emptyTrash(project) };
  });
}
