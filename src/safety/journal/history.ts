import { warn } from "../../base/events.js";
import { isUndoable, type JournalEntry, type Note, type Undoable } from "./entries.js";
import { plural } from "../../base/text.js";
import { readJournal } from "../../state/journal.js";
import { savedPaths } from "../../state/saved.js";
import { exists } from "../../base/files.js";
import type { Project } from "../../repo/project.js";

export interface Change {
  entry: Undoable;
  state: "restorable" | "restored" | "dropped";
  /** Its saved files are still in the store. */
  hasFiles: boolean;
  /** Where a restore of it was begun and not finished. */
  begun: Note | undefined;
}

export interface History {
  entries: JournalEntry[];
  /** The undoable entries, by id, oldest first. */
  changes: Map<string, Change>;
  torn: number[];
}

export function warnOfTornLines({ context }: Project, { torn }: History): void {
  if (torn.length > 0)
    warn(context, `Passed over ${plural(torn.length, "torn line")} of the journal.`, "coppice doctor --fix");
}

export function readHistory(project: Project): History {
  const { entries, torn } = readJournal(project);
  const changes = new Map<string, Change>();
  const deletions = new Map<string, Change>();
  for (const entry of entries.filter(isUndoable)) {
    const hasFiles = entry.files.length > 0 && exists(savedPaths(project.stateDir, entry.id).files);
    const change: Change = { entry, state: "restorable", hasFiles, begun: undefined };
    changes.set(entry.id, change);
    if (entry.kind !== "delete-branch") continue;
    // A deletion is journalled first, so a kill can leave an entry that the repeated command then writes again.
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
  return { entries, changes, torn };
}
