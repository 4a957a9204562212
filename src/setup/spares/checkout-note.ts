// What is noted when git has checked a worktree out, and before anyone has used it. The note and a copy of the index
// lie in the worktree's metadata directory, and move to the spare with the files. A worktree without them leaves no
// spare checkout.

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { timeBoundary } from "../../base/changed-files.js";
import { readBytes } from "../../base/files.js";
import { type Format, writeStored } from "../../repo/stored.js";
import { readIfUsable } from "./cache-file.js";
import { checkoutNoteFile, notedIndexFile } from "./store.js";

export interface CheckoutNote {
  commit: string;
  /** A hash of all that decided the files' bytes and modes, apart from the commit. */
  conditions: string;
  /** `warm` asked for a spare, however few files it has. */
  requested: boolean;
  /** By the file system's clock. Whatever changed later may be a user's work. */
  writtenAt: number;
  indexHash: string;
}

export const CHECKOUT_NOTE_FORMAT: Format<CheckoutNote> = {
  version: 1,
  schema: z.object({
    commit: z.string(),
    conditions: z.string().check(z.regex(/^\w+$/)),
    requested: z.boolean(),
    writtenAt: z.number(),
    indexHash: z.string(),
  }),
};

const hashOf = (index: Buffer): string => createHash("sha1").update(index).digest("hex");

export async function writeCheckoutNote(
  gitDir: string,
  note: Omit<CheckoutNote, "writtenAt" | "indexHash">,
  index: Buffer,
): Promise<void> {
  writeFileSync(notedIndexFile(gitDir), index, { mode: 0o600 });
  const writtenAt = await timeBoundary(gitDir);
  writeStored(CHECKOUT_NOTE_FORMAT, checkoutNoteFile(gitDir), { ...note, writtenAt, indexHash: hashOf(index) });
}

/** Undefined unless both the note and its index are there and whole. */
export function readCheckoutNote(directory: string): { note: CheckoutNote; index: Buffer } | undefined {
  const note = readIfUsable(CHECKOUT_NOTE_FORMAT, checkoutNoteFile(directory));
  const index = note && readBytes(notedIndexFile(directory));
  return note && index && hashOf(index) === note.indexHash ? { note, index } : undefined;
}
