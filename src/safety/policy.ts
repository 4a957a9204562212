import type { Surface } from "../model/facts.js";

/** How far a removal may go. */
export interface Policy {
  /** `named` takes a worktree wherever it is, and `own` even if the command runs inside it. */
  scope: "managed" | "all" | "named" | "own";
  now: number;
  minAge: number;
  conservative: boolean;
  /** `any` is for a branch that the user asked to go, or whose landing the caller has just seen to. */
  branches: "keep" | "landed" | "any";
  /** What happens to uncommitted work: it keeps the worktree, it is saved, or it is only coppice's own litter. */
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

/** One recovery on the way to a worktree. */
export type Recovery =
  { step: "relink" | "prune" | "release" | "unlock"; worktree: Surface } | { step: "set-aside"; path: string };
