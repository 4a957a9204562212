import { join } from "node:path";
import type { StoreFacts } from "../model/facts.js";
import type { Undoable } from "../safety/journal/entries.js";
import { listDirectory } from "../base/files.js";
import { readDocument } from "./stored.js";

const savedStore = (stateDir: string): string => join(stateDir, "saved");

/** The parts of one entry in the saved store. */
export function savedPaths(
  stateDir: string,
  id: string,
): Record<"root" | "entry" | "files" | "metadata" | "checkout", string> {
  const root = join(savedStore(stateDir), id);
  const part = (name: string): string => join(root, name);
  return {
    root,
    entry: part("entry.json"),
    files: part("files"),
    metadata: part("metadata"),
    checkout: part("checkout"),
  };
}

/** Oldest first. A directory with no readable entry is left out, and so is never evicted. */
export function savedEntries(stateDir: string): Undoable[] {
  return listDirectory(savedStore(stateDir))
    .flatMap((id) => readDocument<Undoable>(savedPaths(stateDir, id).entry) ?? [])
    .sort((a, b) => a.at - b.at);
}

export function readStore(stateDir: string, limit: number): StoreFacts {
  return { limit, items: savedEntries(stateDir).map(({ id, at, bytes }) => ({ id, at, bytes })) };
}
