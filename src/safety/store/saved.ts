// The saved store has one directory for each journal entry that saved something. It holds `files/` as they lay in the
// checkout, `extras/` likewise (extras.ts), `metadata/` from git's directory for that worktree, and a copy of the entry.

import { dirname, join } from "node:path";
import { errnoOf } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { exists, listDirectory } from "../../base/files.js";
import type { DamagedFile, Format } from "../../repo/stored.js";
import { damagedAmong, readStored, writeStored } from "../../repo/stored.js";
import { sizeAndRepositories } from "../facts/measure.js";
import type { Undoable } from "../journal/entries.js";
import { UNDOABLE_SCHEMA } from "../journal/entries.js";
import { damagedIntents } from "../journal/intents.js";

export interface SavedItem {
  id: string;
  /** When it was saved. Undefined if its entry cannot be read: it still takes room, and is never evicted. */
  at: number | undefined;
  bytes: number;
  /** The part of `bytes` that its extras take. */
  extraBytes: number;
}

export interface StoreFacts {
  limit: number;
  /** Oldest first. */
  items: SavedItem[];
}

const SAVED_ENTRY_FORMAT: Format<Undoable> = { version: 1, schema: UNDOABLE_SCHEMA };

/** The parts of a worktree's metadata that decide how its files are checked out: sparse patterns and its own config. */
export const CHECKOUT_SETTINGS: readonly string[] = ["info", "config.worktree"];

/** The parts that hold what the user would miss: which conversation its agent was in, and unsent review comments. */
export const USERS_NOTES: readonly string[] = ["coppice-agents", "coppice-review"];

const savedStore = (stateDir: string): string => join(stateDir, "saved");

/** The parts of one entry in the saved store. */
export function savedPaths(
  stateDir: string,
  id: string,
): Record<"root" | "entry" | "files" | "extras" | "metadata" | "checkout", string> {
  const root = join(savedStore(stateDir), id);
  const part = (name: string): string => join(root, name);
  return {
    root,
    entry: part("entry.json"),
    files: part("files"),
    extras: part("extras"),
    metadata: part("metadata"),
    checkout: part("checkout"),
  };
}

/**
 * Where a removal may hold the checkout of `path`: in the store, or beside `path` if that is on another file system.
 */
export function holdingPaths(stateDir: string, id: string, path: string): [inStore: string, beside: string] {
  return [savedPaths(stateDir, id).checkout, join(dirname(path), `.coppice-holding-${id}`)];
}

/** Writes the entry beside what was saved for it, if anything was. Returns whether it did. */
export function writeSavedEntry(stateDir: string, entry: Undoable): boolean {
  const saved = savedPaths(stateDir, entry.id);
  if ([saved.files, saved.extras, saved.metadata].every((directory) => listDirectory(directory).length === 0))
    return false;
  // Metadata is never refused for want of room, but it counts against what comes after it.
  const metadata = listDirectory(saved.metadata).filter((name) => name !== "modules");
  const bytes = entry.bytes + sizeAndRepositories(saved.metadata, metadata, Number.POSITIVE_INFINITY).bytes;
  writeStored(SAVED_ENTRY_FORMAT, saved.entry, { ...entry, bytes });
  return true;
}

/** Undefined if the entry is damaged, or not written yet. */
function readableEntry(stateDir: string, id: string): Undoable | undefined {
  const entry = readStored(SAVED_ENTRY_FORMAT, savedPaths(stateDir, id).entry);
  return isUnknown(entry) ? undefined : entry;
}

/** The entries that can be read. `readStore` accounts for the others. */
export function savedEntries(stateDir: string): Undoable[] {
  return listDirectory(savedStore(stateDir)).flatMap((id) => readableEntry(stateDir, id) ?? []);
}

export function damagedSavedEntries(stateDir: string): (DamagedFile & { id: string })[] {
  return listDirectory(savedStore(stateDir)).flatMap((id) =>
    damagedAmong(SAVED_ENTRY_FORMAT, [savedPaths(stateDir, id).entry]).map((file) => ({ ...file, id })),
  );
}

/** The size of what is saved under an id, for when no entry states it. */
function measureSaved(stateDir: string, id: string, parts: readonly string[]): number {
  const { root } = savedPaths(stateDir, id);
  try {
    const present = listDirectory(root).filter((part) => parts.includes(part));
    return sizeAndRepositories(root, present, Number.POSITIVE_INFINITY).bytes;
  } catch (error) {
    // A live command moved these files away during the count.
    if (errnoOf(error) === "ENOENT") return 0;
    throw error;
  }
}

export function readStore(stateDir: string, limit: number): StoreFacts {
  const inDoubt = new Set(damagedIntents({ stateDir }).map(({ id }) => id));
  const items = listDirectory(savedStore(stateDir)).flatMap((id): SavedItem[] => {
    const entry = inDoubt.has(id) ? undefined : readableEntry(stateDir, id);
    if (entry) {
      const extraBytes = entry.extraBytes && exists(savedPaths(stateDir, id).extras) ? entry.extraBytes : 0;
      return [{ id, at: entry.at, bytes: entry.bytes + extraBytes, extraBytes }];
    }
    // A held checkout is on its way to the trash or back to its place, unless its intent is damaged.
    const bytes = measureSaved(stateDir, id, ["files", "extras", "metadata", ...(inDoubt.has(id) ? ["checkout"] : [])]);
    return bytes > 0 ? [{ id, at: undefined, bytes, extraBytes: 0 }] : [];
  });
  return { limit, items: items.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)) };
}
