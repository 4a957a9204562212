interface Stamp {
  id: string;
  /** Shared by the entries of one command. */
  operation: string;
  at: number;
}

/** A change that `restore` can undo. */
export interface Undoable extends Stamp {
  kind: "remove" | "prune" | "reset" | "delete-branch" | "delete-remote" | "set-aside";
  /** The remote that a branch was deleted from. */
  remote?: string | undefined;
  path?: string | undefined;
  /** The name that its metadata directory had. */
  metadata?: string | undefined;
  branch?: string | undefined;
  /** The branch's commit. */
  head?: string | undefined;
  /** The checkout's commit, if it was on no branch or in the middle of a rebase. */
  detachedAt?: string | undefined;
  /** Where a reset left the branch. */
  resetTo?: string | undefined;
  branchDeleted?: boolean | undefined;
  /** The deleted branch's section of git's config. */
  branchSettings?: Record<string, string> | undefined;
  /** The commits held under `refs/coppice/pins/<id>/`. */
  pins: string[];
  /** What went to the saved store, relative to `path`. */
  files: string[];
  bytes: number;
  /** Tracked files that had been deleted. */
  missing?: string[] | undefined;
  /** Unchanged copies of the main checkout's files, which were dropped. */
  copies?: string[] | undefined;
  /** The index and any paused operation are saved too, and only make sense on top of `head`. */
  inProgress?: boolean | undefined;
  /** Coppice clearing up after itself, with nothing at stake: a bare `restore` passes over it. */
  routine?: boolean | undefined;
}

export interface Note extends Stamp {
  kind: "start" | "recover" | "land" | "trim" | "evict" | "drop" | "restoring" | "restore";
  message: string;
  /** The entry that it concerns. */
  of?: string | undefined;
  path?: string | undefined;
  branch?: string | undefined;
}

export type JournalEntry = Undoable | Note;

export function isUndoable(entry: JournalEntry): entry is Undoable {
  return "pins" in entry;
}

/** A change that has begun. Whoever takes the repository's lock next finishes it, or takes it back. */
export interface Intent {
  entry: Undoable;
  /** Until `decided`, it is taken back. */
  decided: boolean;
  /** Where the checkout waits while it is checked and sorted. */
  holding?: string | undefined;
}
