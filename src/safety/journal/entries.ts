// What the journal, the intents and the saved store hold, and the schemas that check it.

import * as z from "zod/mini";
import type { Uncommitted } from "../../git/uncommitted.js";

const UNDOABLE_KINDS = ["remove", "prune", "reset", "delete-branch", "delete-remote", "set-aside"] as const;
const NOTE_KINDS = ["start", "recover", "land", "trim", "evict", "drop", "restoring", "restore"] as const;

/** What every entry has. */
export interface Stamp {
  id: string;
  /** Shared by the entries of one command. */
  operation: string;
  at: number;
}

/** A change that `restore` can undo. */
export interface Undoable extends Stamp {
  kind: (typeof UNDOABLE_KINDS)[number];
  /** The remote that a branch was deleted from. */
  remote?: string | undefined;
  path?: string | undefined;
  /** Where the repository was, so that `path` can follow it when it moves. */
  root?: string | undefined;
  /** The name that the worktree's metadata directory had, under `.git/worktrees/`. */
  metadata?: string | undefined;
  branch?: string | undefined;
  /** The branch's commit. */
  head?: string | undefined;
  /** The checkout's commit, if it was on no branch or in the middle of a rebase. */
  detachedAt?: string | undefined;
  /** Where a reset left the branch. */
  resetTo?: string | undefined;
  /** The command behind it, where the kind alone does not say. */
  cause?: string | undefined;
  branchDeleted?: boolean | undefined;
  /** The deleted branch's section of git's config, or the keys of it that a sync changed. */
  branchSettings?: Record<string, string> | undefined;
  /** The commits held under `refs/coppice/pins/<id>/`. */
  pins: string[];
  /** What went to the saved store, relative to `path`. */
  files: string[];
  bytes: number;
  /** Tracked files that had been deleted. */
  missing?: string[] | undefined;
  /** What went to the saved store besides, to be evicted first: small build output, and small `copies`. */
  extras?: string[] | undefined;
  extraBytes?: number | undefined;
  /** Nothing is known to build one of the extras, so they go only for room, and never for their age. */
  hasUnbuiltExtras?: boolean | undefined;
  /** Unchanged copies of the main checkout's files. Entries of earlier releases may name directories here. */
  copies?: string[] | undefined;
  /** The index and any paused operation are saved too, and only make sense on top of `head`. */
  inProgress?: boolean | undefined;
  /** The worktree was confined, and so comes back confined. */
  confined?: boolean | undefined;
  /** The files were set aside by a carry to `branch`. This is the work as `path` had it, and as it arrived there. */
  carry?: { work: Uncommitted; arrived: Uncommitted } | undefined;
  /** Coppice only cleared up after itself, so a `restore` with no target passes over this entry. */
  routine?: boolean | undefined;
}

/** What it takes to undo a landing. */
export interface Landed {
  /** Where the base was, and where it went. */
  from: string;
  to: string;
  /** Where the base's remote branch was at the time. */
  remoteTip?: string | undefined;
  /** The commit whose work landed. */
  head: string;
  /** The branches that were stacked on that work. */
  children?: string[] | undefined;
  /** It was a run's, and not that of `finish`. */
  byRun?: boolean | undefined;
}

/** Something that happened, and for which nothing is saved or pinned. Of these, only a landing can be undone. */
export interface Note extends Stamp {
  kind: (typeof NOTE_KINDS)[number];
  message: string;
  /** The entry that it concerns. */
  of?: string | undefined;
  path?: string | undefined;
  branch?: string | undefined;
  /** Of a landing, whose `branch` is the base: the branch that the work came from, or a detached worktree's name. */
  source?: string | undefined;
  landed?: Landed | undefined;
  /** The note is no change: it says that the entries of its operation belong to this run. */
  run?: string | undefined;
}

export type JournalEntry = Undoable | Note;

export function isUndoable(entry: JournalEntry): entry is Undoable {
  return "pins" in entry;
}

/** A change that has begun. If its command is killed, a later one finishes it or takes it back. */
export interface Intent {
  entry: Undoable;
  /** All that `restore` needs is saved, so the change is to be finished. Until then it is to be taken back. */
  decided: boolean;
  /** Where a removal has renamed the checkout to, while it judges it again and saves its files. */
  holding?: string | undefined;
}

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const texts = z.array(z.string());
const UNCOMMITTED = z.object({ head: z.string(), index: z.string(), files: z.string(), intended: texts });

/** The id names a directory that may be deleted, so it must be a plain name. */
const STAMP = { id: z.string().check(z.regex(/^[\w-]+$/)), operation: z.string(), at: z.number() };

/** @internal */
export const UNDOABLE_SCHEMA: z.ZodMiniType<Undoable> = z.object({
  ...STAMP,
  kind: z.enum(UNDOABLE_KINDS),
  remote: text,
  path: text,
  root: text,
  metadata: text,
  branch: text,
  head: text,
  detachedAt: text,
  resetTo: text,
  cause: text,
  branchDeleted: flag,
  branchSettings: z.optional(z.record(z.string(), z.string())),
  pins: texts,
  files: texts,
  bytes: z.number(),
  missing: z.optional(texts),
  extras: z.optional(texts),
  extraBytes: z.optional(z.number()),
  hasUnbuiltExtras: flag,
  copies: z.optional(texts),
  inProgress: flag,
  confined: flag,
  carry: z.optional(z.object({ work: UNCOMMITTED, arrived: UNCOMMITTED })),
  routine: flag,
});

/** @internal */
export const NOTE_SCHEMA: z.ZodMiniType<Note> = z.object({
  ...STAMP,
  kind: z.enum(NOTE_KINDS),
  message: z.string(),
  of: text,
  path: text,
  branch: text,
  source: text,
  run: text,
  landed: z.optional(
    z.object({
      from: z.string(),
      to: z.string(),
      remoteTip: text,
      head: z.string(),
      children: z.optional(texts),
      byRun: flag,
    }),
  ),
});
