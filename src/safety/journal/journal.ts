// The journal records each change that coppice makes, for `log` to print and `restore` to undo.
//
// A change of several steps must survive a kill between any two of them:
// 1. It writes an intent (intents.ts) before it moves anything, so that a later command knows what was under way.
// 2. It saves and pins all that `restore` will need. Nothing is destroyed yet, so a kill here is taken back.
// 3. It marks the intent as decided. A kill after that is finished instead, so every later step can be repeated.
// 4. It destroys what it came to destroy, appends its entry to the journal, and clears the intent.
//
// A lock tells a killed change from a live one, since the kernel frees a dead process's locks. Most changes hold the
// repository's lock throughout, so whoever takes that lock next recovers them (recovery.ts). A reset runs a checkout,
// which may be slow, so it holds only its worktree's lease, and is recovered only by whoever gets that lease.
//
// Steps 1, 3 and 4 each wait for the disk, so a power cut leaves the same states as a kill. All that `restore` depends
// on is appended to a copy of the journal too, from which `doctor` brings back whatever the journal has lost.
//
// A damaged line, intent or saved entry is unknown. It stays, with all that it may describe, and `doctor` names it.

import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { writeAtomically } from "../../base/files.js";
import { newId, plural } from "../../base/text.js";
import { appendStoredLines, type Format, readStoredLines } from "../../repo/stored.js";
import { savedEntries } from "../store/saved.js";
import { isUndoable, type JournalEntry, NOTE_SCHEMA, type Note, type Stamp, UNDOABLE_SCHEMA } from "./entries.js";

/** The state directory, and the command that is writing to it. A project will do. */
export interface Journal {
  stateDir: string;
  operation: string;
}

const JOURNAL_FORMAT: Format<JournalEntry> = {
  version: 1,
  schema: z.union([NOTE_SCHEMA, UNDOABLE_SCHEMA]),
};

export const journalPath = ({ stateDir }: Journal): string => join(stateDir, "journal.jsonl");

const copyPath = ({ stateDir }: Journal): string => join(stateDir, "copies", "journal.jsonl");

export function newStamp({ operation }: Journal): Stamp {
  return { id: newId(), operation, at: Date.now() };
}

export function appendEntries(journal: Journal, entries: readonly JournalEntry[]): void {
  // A note that concerns no entry and cannot be undone is only for reading, so it is not worth a wait for the disk.
  const needed = entries.filter((entry) => isUndoable(entry) || entry.of !== undefined || entry.landed);
  appendStoredLines(JOURNAL_FORMAT, journalPath(journal), entries, { flush: needed.length > 0 });
  if (needed.length > 0) appendStoredLines(JOURNAL_FORMAT, copyPath(journal), needed);
}

/** The entries that only the copy still has. It is written last and read first, so a live append never shows here. */
export function lostEntries(journal: Journal): JournalEntry[] {
  const copied = readStoredLines(JOURNAL_FORMAT, copyPath(journal)).values;
  const present = new Set(readStoredLines(JOURNAL_FORMAT, journalPath(journal)).values.map(({ id }) => id));
  return copied.filter(({ id }) => !present.has(id));
}

export function appendNote(journal: Journal, fields: Omit<Note, keyof Stamp>): void {
  appendEntries(journal, [{ ...newStamp(journal), ...fields }]);
}

/** Oldest first. Saved files carry a copy of their entry, so a damaged journal does not hide them. */
export function readJournal(journal: Journal): { entries: JournalEntry[]; damagedLines: number[] } {
  const { values, damaged } = readStoredLines(JOURNAL_FORMAT, journalPath(journal));
  const byId = new Map(values.map((entry) => [entry.id, entry]));
  for (const entry of savedEntries(journal.stateDir)) if (!byId.has(entry.id)) byId.set(entry.id, entry);
  return { entries: [...byId.values()].sort((a, b) => a.at - b.at), damagedLines: damaged };
}

/**
 * Moves the damaged lines to a file beside the journal, where a person can still read them. Needs the repository's
 * lock. Appends take no lock, so the file is never replaced: each damaged line is overwritten with blank lines.
 */
export function setDamagedLinesAside(journal: Journal): void {
  const file = journalPath(journal);
  // This ends a torn last line. Whatever lacks its end after that is an append under way, and is left alone.
  appendEntries(journal, []);
  // In Latin-1 each character is one byte, so lengths are offsets in the file.
  const lines = readFileSync(file, "latin1").split("\n").slice(0, -1);
  const damaged = new Set(readStoredLines(JOURNAL_FORMAT, file).damaged);
  const torn = lines.filter((_, index) => damaged.has(index + 1));
  if (torn.length === 0) return;
  const aside = `${file}.torn-${journal.operation}`;
  writeAtomically(aside, Buffer.from(torn.join("\n"), "latin1"));
  appendNote(journal, {
    kind: "recover",
    message: `Moved ${plural(torn.length, "torn line")} of the journal to ${aside}.`,
  });
  const fd = openSync(file, "r+");
  try {
    let offset = 0;
    for (const [index, { length }] of lines.entries()) {
      if (damaged.has(index + 1)) writeSync(fd, "\n".repeat(length), offset);
      offset += length + 1;
    }
  } finally {
    closeSync(fd);
  }
}
