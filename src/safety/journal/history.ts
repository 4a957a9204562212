import { warn } from "../../base/events.js";
import { exists } from "../../base/files.js";
import { plural } from "../../base/text.js";
import type { Project } from "../../repo/project.js";
import { savedPaths } from "../store/saved.js";
import { isUndoable, type JournalEntry, type Note, type Undoable } from "./entries.js";
import { readJournal } from "./journal.js";

/** An undoable entry, with what the later notes of the journal say about it. */
export interface UndoableChange {
  entry: Undoable;
  state: "restorable" | "restored" | "dropped";
  /** Its saved files are still in the store. */
  hasFiles: boolean;
  /** The latest note of a restore that was begun and not finished, which says where it was going. */
  begun: Note | undefined;
}

export interface History {
  entries: JournalEntry[];
  /** The undoable entries, by id, oldest first. */
  changes: Map<string, UndoableChange>;
  /** The numbers of the journal's lines that cannot be read. */
  damagedLines: number[];
}

export function warnOfTornLines({ context }: Project, { damagedLines }: History): void {
  if (damagedLines.length > 0)
    warn(
      context,
      `Passed over ${plural(damagedLines.length, "torn line")} of the journal.`,
      "To set that aside: coppice doctor --fix",
    );
}

/** Which of the changes, given newest first, a restore takes: one that was begun, else the latest that is not routine. */
export function firstToUndo(changes: readonly UndoableChange[]): UndoableChange | undefined {
  return changes.find(({ begun }) => begun) ?? changes.find(({ entry }) => !entry.routine) ?? changes[0];
}

/** What one restore takes back of these changes: the first to undo, with the others that its command made. */
export function undoneTogether(changes: readonly UndoableChange[]): UndoableChange[] {
  const first = firstToUndo(changes);
  if (!first) return [];
  if (first.entry.routine) return [first];
  return changes.filter(({ entry }) => entry.operation === first.entry.operation && !entry.routine);
}

/** The changes that a restore with no target chooses among, newest first. */
export function undoableByDefault({ changes }: History): UndoableChange[] {
  return [...changes.values()].reverse().filter(({ state, entry }) => state === "restorable" && !entry.routine);
}

export function readHistory(project: Project): History {
  const { entries, damagedLines } = readJournal(project);
  const changes = new Map<string, UndoableChange>();
  const deletions = new Map<string, UndoableChange>();
  for (const entry of entries.filter(isUndoable)) {
    const hasFiles = entry.files.length > 0 && exists(savedPaths(project.stateDir, entry.id).files);
    const change: UndoableChange = { entry, state: "restorable", hasFiles, begun: undefined };
    changes.set(entry.id, change);
    if (entry.kind !== "delete-branch") continue;
    // A deletion is journalled before it happens. After a kill the repeated command journals it again, and
    // only that counts.
    const earlier = deletions.get(`${entry.branch} ${entry.head}`);
    if (earlier) earlier.state = "restored";
    deletions.set(`${entry.branch} ${entry.head}`, change);
  }
  for (const entry of entries) {
    if (isUndoable(entry)) continue;
    const change = changes.get(entry.of ?? "");
    if (change && entry.kind === "restoring") change.begun = entry;
    if (change && entry.kind === "restore") Object.assign(change, { state: "restored", begun: undefined });
    if (change && entry.kind === "drop") change.state = "dropped";
  }
  return { entries, changes, damagedLines };
}
