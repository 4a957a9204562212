import { basename } from "node:path";
import { ownerOf } from "./owner.js";
import type { Sighting } from "../../inspect/radar.js";
import type { Standing } from "../../inspect/standing.js";
import { type Fact, isUnknown } from "../../base/fact.js";
import type { User, WorktreeFacts } from "../../model/facts.js";
import type { Verdict } from "../../safety/policy.js";
import { describeLanding } from "../../safety/gate.js";
import { type Decision, goes } from "../../lifecycle/clearing.js";

export interface Conflict {
  /** A branch, or a detached worktree's directory name. */
  with: string;
  /** The other worktree. Null for the base. */
  path: string | null;
  files: string[];
}

/** Null stands for what does not apply or could not be established. */
export interface ListedWorktree {
  path: string;
  branch: string | null;
  /** The branch, or a detached worktree's directory name. */
  name: string;
  main: boolean;
  current: boolean;
  head: string | null;
  subject: string | null;
  base: string | null;
  ahead: number | null;
  behind: number | null;
  /** Its committed work that has not landed. */
  diff: { files: number; added: number; deleted: number } | null;
  /** Counts of uncommitted paths. An untracked directory is one. */
  changed: number | null;
  untracked: number | null;
  paused: string | null;
  /** Milliseconds since the epoch. */
  lastActivity: number | null;
  /** The tool that made it. */
  owner: string | null;
  /** The processes that work in it, without the caller's own shell. */
  users: User[];
  port: number | null;
  /** It has commits of its own, and the base has their work. */
  landed: boolean | null;
  landing: string;
  /** What a plain sweep would do now. */
  sweep: Verdict & { deletesBranch: boolean };
  /** The names in `conflicts`, the base included. */
  conflictsWith: string[];
  conflicts: Conflict[];
  /** Why the list of conflicts may be incomplete. */
  conflictsUnknown: string | null;
  /** With `size`. The main checkout is not measured. */
  bytes: number | null;
}

export const known = <T>(fact: Fact<T> | undefined): T | undefined => (isUnknown(fact) ? undefined : fact);

export const nameOf = ({ branch, busyBranch, path }: WorktreeFacts): string => branch ?? busyBranch ?? basename(path);

export function describe(
  { facts, verdict, branch }: Decision,
  standing: Standing | undefined,
  sighting: Sighting | undefined,
): Omit<ListedWorktree, "subject" | "users" | "bytes" | `conflicts${string}`> {
  const [contents, landing] = [known(facts.contents), known(facts.landing)];
  const { paths = [], added = 0, deleted = 0 } = sighting?.difference ?? {};
  return {
    path: facts.path,
    branch: facts.branch ?? facts.busyBranch ?? null,
    name: nameOf(facts),
    main: facts.place === "main",
    current: facts.current,
    head: facts.head ?? null,
    base: facts.base ?? null,
    ahead: standing?.ahead ?? null,
    behind: standing?.behind ?? null,
    diff: paths.length > 0 ? { files: paths.length, added, deleted } : null,
    changed: contents?.changed.length ?? null,
    untracked: contents?.untracked.length ?? null,
    paused: known(facts.paused) ?? null,
    lastActivity: isUnknown(facts.lastActivity) ? null : Math.round(facts.lastActivity),
    owner: ownerOf(facts) ?? null,
    port: known(facts.record)?.port ?? null,
    landed: landing ? facts.ownWorkLanded && facts.branch !== facts.base : null,
    landing: describeLanding(facts),
    sweep: { ...verdict, deletesBranch: goes(verdict) && branch?.verdict.action === "delete" },
  };
}
