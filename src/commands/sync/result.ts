import type { CommonOptions } from "../../base/events.js";
import type { SetupReport } from "../../setup/run-setup.js";
import type { Resolution, ResolveOptions } from "../resolve/options.js";

export interface SyncOptions extends CommonOptions, ResolveOptions {
  /** Paths, branches or directory names. Default: the worktree that the call runs in. */
  worktrees?: readonly string[] | undefined;
  /** Every worktree but the main checkout. */
  all?: boolean | undefined;
  /** Give the branches this base or parent from now on, and move their own commits there. */
  onto?: string | undefined;
  /** Push each branch afterwards. Only commits that were the user's are replaced. */
  push?: boolean | undefined;
  /** With `resolve`: must pass on what an agent has resolved. Default: the config's `verify`; empty runs none. */
  verify?: string | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
  /** Run an outdated setup again. Default: true. */
  setup?: boolean | undefined;
}

export interface SyncedBranch {
  /** Null for a detached worktree. */
  branch: string | null;
  /** Null for a branch that has no worktree. */
  path: string | null;
  /** Its parent or base. */
  onto: string | null;
  /**
   * `landed` has no commits of its own left, and now stands on its base. `skipped` was left alone for a reason that is
   * no failure. After `skipped`, `conflict` and `failed`, it is as it was.
   */
  action: "rebased" | "current" | "landed" | "skipped" | "conflict" | "failed";
  /** What happened or why not, in words. */
  detail: string;
  hint: string | null;
  /** Its commit before and after. */
  from: string | null;
  to: string | null;
  /** How many commits of its own were put on the new base. */
  commits: number;
  /** How many were left out, because they had landed or were its parent's. */
  dropped: number;
  /** The files that conflict. */
  files: string[];
  /** Set if an agent worked on its conflicts. */
  resolution: Resolution | null;
  /** Set if setup ran again. */
  setup: SetupReport | null;
  /** With `push`: this call has pushed it. False too if the remote had it already. */
  pushed: boolean;
  /** With `push`: why it could not be pushed. It has been synced all the same. */
  pushProblem: { message: string; hint: string } | null;
}

export interface SyncResult {
  root: string;
  /** Parents come before their children. */
  branches: SyncedBranch[];
  /** The id with which `restore` undoes the whole sync. Null if nothing moved. */
  undo: string | null;
}

export const hasFailed = ({
  action,
  pushProblem,
}: Pick<SyncedBranch, "action"> & Partial<Pick<SyncedBranch, "pushProblem">>): boolean =>
  action === "conflict" || action === "failed" || Boolean(pushProblem);
