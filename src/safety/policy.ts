/** How far a removal may go. */
export interface Policy {
  /**
   * Which worktrees are covered. `named` is one worktree wherever it is, and `own` even if the command runs inside it.
   */
  scope: "managed" | "all" | "named" | "own";
  now: number;
  /** A worktree that was active more recently than this, in milliseconds, stays. */
  minAge: number;
  /** A worktree whose branch has not landed stays. */
  conservative: boolean;
  /**
   * Which branches go with their worktrees. `any` is for one that the user discards, or that the caller has just
   * landed.
   */
  branches: "keep" | "landed" | "any";
  /**
   * What happens to uncommitted work: it keeps the worktree, it is saved, or it is deleted, as in a scratch worktree.
   */
  work: "preserve" | "save" | "drop";
}

export type Reason =
  | "main-checkout"
  | "current"
  | "outside"
  | "already-gone"
  | "locked"
  | "in-use"
  | "unreachable"
  | "unreadable"
  | "paused"
  | "detached"
  | "uncommitted"
  | "holds-repository"
  | "kept"
  | "not-landed"
  | "recent"
  | "no-room"
  | "teardown-failed"
  | "changed"
  | "failed"
  | "gone"
  | "clean";

export interface Verdict {
  action: "remove" | "prune" | "preserve" | "skip";
  reason: Reason;
  /** The reason in words. */
  detail: string;
  /** What the user can do about it. */
  hint?: string | undefined;
}

export interface BranchVerdict {
  action: "delete" | "keep";
  detail: string;
  /** The commit of the base that contains the branch. */
  proof?: string | undefined;
}
