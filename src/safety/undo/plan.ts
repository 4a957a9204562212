import type { Undoable } from "../journal/entries.js";

/** The state of the branch that an entry is to come back on. */
export interface RestoreFacts {
  /** Where the entry's branch is now. */
  tip: string | undefined;
  /** The branch still has the entry's commit in its history. */
  containsHead: boolean;
  /** The branch has no worktree, or one in which no edit would be overwritten. */
  clean: boolean;
  /** Nobody else is in that worktree. */
  idle: boolean;
  /** A live command or the main checkout has the branch, or its name now clashes with another. */
  unavailable: boolean;
}

/**
 * - `branch`: on the branch as it is, or made again, in its worktree or a new one.
 * - `rewind`: first take the branch back from where a reset left it.
 * - `beside`: under a new name, because the branch has newer work.
 */
export type RestorePlan = "branch" | "rewind" | "beside";

export function planRestore(
  entry: Undoable,
  { tip, containsHead, clean, idle, unavailable }: RestoreFacts,
): RestorePlan {
  if (unavailable) return "beside";
  if (tip === undefined) return "branch";
  if (entry.kind === "reset" && tip === entry.resetTo && tip !== entry.head) return clean && idle ? "rewind" : "beside";
  if (entry.inProgress) return tip === entry.head && clean && idle ? "branch" : "beside";
  return containsHead ? "branch" : "beside";
}
