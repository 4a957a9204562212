import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Intent, JournalEntry, Note, Undoable } from "../safety/journal/entries.js";
import { newId } from "../base/text.js";
import { listDirectory } from "../base/files.js";
import { savedEntries } from "./saved.js";
import { appendLines, readDocument, readLines, writeDocument } from "./stored.js";

/** The state directory, and the command that is writing to it. */
export interface Journal {
  stateDir: string;
  operation: string;
}

export const journalPath = ({ stateDir }: Journal): string => join(stateDir, "journal.jsonl");

const intentPath = ({ stateDir }: Journal, id: string): string => join(stateDir, "pending", `${id}.json`);

export function stamp({ operation }: Journal): Pick<Undoable, "id" | "operation" | "at"> {
  return { id: newId(), operation, at: Date.now() };
}

export function record(journal: Journal, entries: readonly JournalEntry[]): void {
  appendLines(journalPath(journal), entries);
}

export function note(journal: Journal, fields: Omit<Note, "id" | "operation" | "at">): void {
  record(journal, [{ ...stamp(journal), ...fields }]);
}

/** Oldest first. Saved files carry a copy of their entry, so a damaged journal does not hide them. */
export function readJournal(journal: Journal): { entries: JournalEntry[]; torn: number[] } {
  const { values, torn } = readLines<JournalEntry>(journalPath(journal));
  const byId = new Map(values.map((entry) => [entry.id, entry]));
  for (const entry of savedEntries(journal.stateDir)) if (!byId.has(entry.id)) byId.set(entry.id, entry);
  return { entries: [...byId.values()].sort((a, b) => a.at - b.at), torn };
}

export function writeIntent(journal: Journal, intent: Intent): void {
  writeDocument(intentPath(journal, intent.entry.id), intent);
}

export function clearIntent(journal: Journal, id: string): void {
  rmSync(intentPath(journal, id), { force: true });
}

export function readIntents({ stateDir }: Journal): Intent[] {
  return listDirectory(join(stateDir, "pending"))
    .filter((name) => name.endsWith(".json"))
    .sort()
    .flatMap((name) => readDocument<Intent>(join(stateDir, "pending", name)) ?? []);
}
