import type { Role } from "../base/task.js";

/** Where a worktree's files and metadata are, and the branch that it is on. */
export interface WorktreeLocation {
  path: string;
  gitDir: string;
  branch: string | undefined;
}

/** The task that code runs for. */
export interface TaskLabel {
  id: string;
  title: string;
  role: Role;
}

/**
 * A worktree to run code in, and what that code belongs to. `branch` decides whether the code is trusted, so for a
 * detached worktree it is the branch that the code came from.
 */
export interface Target extends WorktreeLocation {
  /** The branch that its work is to land on. */
  base: string | undefined;
  task?: TaskLabel | undefined;
  /** A log that the caller keeps, such as a task's. By default each purpose has a log of its own. */
  log?: string | undefined;
  /** The mark by which `endMarked` finds the processes later. Default: the worktree's `startMark`. */
  mark?: string | undefined;
  /** The user has asked for this command, and not for confinement. It runs as theirs even in a confined worktree. */
  unconfined?: boolean | undefined;
}
