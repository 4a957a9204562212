import type { Fact } from "../base/fact.js";
import type { Landing } from "../proof/landing-type.js";
import type { Worktree } from "./worktree.js";

/** What coppice notes about a worktree, in that worktree's metadata directory. */
export interface WorktreeRecord {
  /** Included files are copied and setup has ended, well or not. A kill leaves no other sign. */
  ready?: boolean;
  /** Started with `--no-setup`, or trimmed since: the next plain start runs setup. */
  needsSetup?: boolean;
  /** The first of its ten ports. */
  port?: number;
  /** Set by `finish --keep`. */
  kept?: boolean;
  /** Made by coppice for a moment, to verify or install in. */
  scratch?: boolean;
  /** The files copied in from the main checkout, which are never committed. */
  included?: string[];
}

export type Presence =
  | "present"
  /** The directory is missing, and nothing suggests that it will be back. */
  | "gone"
  /** Registered by Windows beside WSL. */
  | "foreign"
  /** Its parent is missing too, as on a disk that is not mounted. */
  | "unreachable"
  /** The directory has no `.git` file. */
  | "unlinked"
  /** The directory's `.git` belongs to something else. */
  | "replaced";

/** Who holds git's lock. `half-made` is the lock of a creation that was killed. */
export type LockHolder = "none" | "stale" | "half-made" | "caller" | "process" | "person";

export interface User {
  pid: number;
  name: string;
}

/** What a checkout holds beyond its HEAD commit. Paths are relative to it. */
export interface Contents {
  head: string | undefined;
  /** Tracked paths that differ from HEAD, including edits that `git status` hides. */
  changed: string[];
  /** Blobs that only the index holds. */
  staged: string[];
  untracked: string[];
  /** Other repositories inside it, and submodules that hold work. */
  repositories: string[];
  /** Ignored build output. */
  rebuildable: string[];
  /** Ignored, and the same as in the main checkout. */
  copies: string[];
  /** Ignored, and found nowhere else. */
  unique: string[];
  uniqueBytes: number;
  hasSubmodules: boolean;
}

/** The facts about a worktree that need no subprocess. */
export interface Surface extends Worktree {
  place: "main" | "managed" | "outside";
  current: boolean;
  /** Where git thinks it is, if it was found at `path` instead. */
  movedFrom: string | undefined;
  presence: Fact<Presence>;
  lockHolder: Fact<LockHolder>;
  /** A live coppice command is making it or working in it. */
  leased: Fact<boolean>;
  users: Fact<User[]>;
  /** The git operation that stopped half-way, if any. */
  paused: Fact<string | undefined>;
  /** The branch that a paused rebase or bisect will return to. */
  busyBranch: string | undefined;
  /** Other worktrees and mount points inside it. */
  nested: Fact<string[]>;
  record: Fact<WorktreeRecord>;
  lastActivity: Fact<number>;
}

export interface WorktreeFacts extends Surface {
  /** Undefined on a branch that is unborn or broken. */
  head: string | undefined;
  /** The name of the base that its branch is measured against. */
  base: string | undefined;
  contents: Fact<Contents>;
  /** Detached on commits that no ref holds. */
  adrift: Fact<boolean>;
  landing: Fact<Landing>;
  /** Its landed commits were made here; a fresh worktree is an ancestor of the base too. */
  ownWorkLanded: boolean;
}

export interface BranchFacts {
  name: string;
  commit: string;
  base: string | undefined;
  landing: Fact<Landing>;
  /** Matches a pattern of long-lived branches, or is some branch's base. */
  longLived: boolean;
}

export interface SavedItem {
  id: string;
  at: number;
  bytes: number;
}

export interface StoreFacts {
  limit: number;
  /** Oldest first. */
  items: SavedItem[];
}

/** What stands where a new worktree could go. */
export interface SiteFacts {
  path: string;
  /** The registration that names this path, if any. */
  occupant: Surface | undefined;
  /** `movable` is a directory or file that belongs to no repository, is not in use, and fits in the saved store. */
  obstacle: "none" | "movable" | "fixed";
}

export interface StartFacts {
  branch: string;
  /** `broken` is a ref that is corrupt or points at nothing. */
  ref: "absent" | "sound" | "broken";
  /** The worktree that has the branch checked out. */
  holder: Surface | undefined;
  /** The holder lost its `.git` file, but still has tracked files. */
  holderHasFiles: boolean;
}
