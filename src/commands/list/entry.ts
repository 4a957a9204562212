import { basename } from "node:path";
import { type Fact, isUnknown } from "../../base/fact.js";
import type { Checks, PullRequestStatus } from "../../forge/forge.js";
import type { Decision } from "../../safety/decision.js";
import { isRemoval } from "../../safety/decision.js";
import type { WorktreeFacts } from "../../safety/facts/inspect.js";
import type { WorktreeUser } from "../../safety/facts/users.js";
import { describeLanding } from "../../safety/gate.js";
import type { Verdict } from "../../safety/policy.js";
import type { ServiceStatus } from "../../sessions/services/status.js";
import type { AgentStatus } from "../../sessions/status.js";
import type { SetupProblem } from "../../setup/state.js";
import { ownerOf } from "./owner.js";

export interface Conflict {
  /** A branch, or a detached worktree's directory name. */
  with: string;
  /** The other worktree. Null for the base. */
  path: string | null;
  files: string[];
}

export interface ListedUser extends WorktreeUser {
  /** Present for the worktree's agent, and for what its session has started. */
  ofAgent?: true;
  /** Present for the processes of its services. */
  ofService?: true;
}

export interface LineCounts {
  files: number;
  added: number;
  deleted: number;
}

/** A branch's pull request, as the forge last told of it. */
export interface ListedPullRequest extends Omit<PullRequestStatus, "branch" | "fromFork" | "checks"> {
  /** Null if the branch is not at `head`, since they are then the checks of other code. */
  checks: Checks | null;
  /** When the forge was asked, in milliseconds since the epoch. */
  fetchedAt: number;
}

/** What is shown of worktrees and branches alike. Null stands for what does not apply or could not be established. */
export interface ListedWork {
  branch: string | null;
  head: string | null;
  subject: string | null;
  /** What it lands on, which is its parent while it has one. */
  base: string | null;
  /** The branch that it is stacked on, until that has landed. */
  parent: string | null;
  /** Its parent is gone, or its parents form a cycle. */
  stackProblem: { message: string; hint: string } | null;
  /** Its own commits, without the old ones of a parent or those that were squashed before work went on. */
  ahead: number | null;
  behind: number | null;
  /** Its committed work that has not landed. */
  diff: LineCounts | null;
  /** Milliseconds since the epoch. */
  lastActivity: number | null;
  /** The names in `conflicts`, the base included. */
  conflictsWith: string[];
  conflicts: Conflict[];
  /** Why the list of conflicts may be incomplete. */
  conflictsUnknown: string | null;
  pullRequest: ListedPullRequest | null;
}

/** Unlanded work that has no worktree. Its conflicts are those with its base. */
export interface ListedBranch extends ListedWork {
  branch: string;
  /** The command that takes it further. */
  hint: string;
}

export interface ListedWorktree extends ListedWork {
  path: string;
  /** The branch, or a detached worktree's directory name. */
  name: string;
  main: boolean;
  current: boolean;
  /** Its edits and untracked files, against its last commit. Null if it has none. */
  uncommitted: LineCounts | null;
  /** Counts of uncommitted paths. An untracked directory is one. */
  changed: number | null;
  untracked: number | null;
  paused: string | null;
  /** The tool that made it. */
  owner: string | null;
  /** The processes that work in it, without the caller's own shell. */
  users: ListedUser[];
  /** Of its agents, the one that matters most. */
  agent: AgentStatus | null;
  /** Those that `up` has started, and `down` has not stopped. */
  services: ServiceStatus[];
  port: number | null;
  /** Why its setup has to run again, which the next `start` does. */
  setupProblem: SetupProblem | null;
  /** It has commits of its own, and the base has their work. */
  landed: boolean | null;
  landing: string;
  /** What a plain sweep would do now. */
  sweep: Verdict & { deletesBranch: boolean };
  /** With `size`. The main checkout is not measured. */
  bytes: number | null;
}

export const isWorktree = (work: ListedWork): work is ListedWorktree => "path" in work;

export const known = <T>(fact: Fact<T> | undefined): T | undefined => (isUnknown(fact) ? undefined : fact);

export const nameOf = ({ branch, busyBranch, path }: WorktreeFacts): string => branch ?? busyBranch ?? basename(path);

export function toListEntry(
  { facts, verdict, branch }: Decision,
  work: Omit<ListedWork, "branch" | "lastActivity">,
): Omit<ListedWorktree, "uncommitted" | "agent" | "services" | "users" | "bytes" | "setupProblem"> {
  const [contents, landing] = [known(facts.contents), known(facts.landing)];
  return {
    path: facts.path,
    branch: facts.branch ?? facts.busyBranch ?? null,
    name: nameOf(facts),
    main: facts.place === "main",
    current: facts.current,
    ...work,
    changed: contents?.changed.length ?? null,
    untracked: contents?.untracked.length ?? null,
    paused: known(facts.paused) ?? null,
    lastActivity: isUnknown(facts.lastActivity) ? null : Math.round(facts.lastActivity),
    owner: ownerOf(facts) ?? null,
    port: known(facts.record)?.port ?? null,
    landed: landing ? facts.ownWorkLanded && !facts.isOnBase : null,
    landing: describeLanding(facts),
    sweep: { ...verdict, deletesBranch: isRemoval(verdict) && branch?.verdict.action === "delete" },
  };
}
