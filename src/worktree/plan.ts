// The rules that turn what inspect.ts found into recoveries, which recover.ts applies. They change nothing themselves.

import { CoppiceError } from "../base/errors.js";
import { isUnknown } from "../base/fact.js";
import type { WorktreeStatus } from "../safety/facts/status.js";
import type { PathFacts, StartFacts } from "./inspect.js";

/** One repair that a start makes before it can use or make a worktree. */
export type Recovery =
  { step: "relink" | "prune" | "release" | "unlock"; worktree: WorktreeStatus } | { step: "set-aside"; path: string };

/** Its `git worktree lock` is a person's or a live process's, or may be. */
const hasBindingLock = ({ lockHolder }: WorktreeStatus): boolean =>
  lockHolder === "person" || lockHolder === "process" || isUnknown(lockHolder);

/** How to get a branch's worktree: the recoveries, and the existing worktree to reuse after them, if any. */
export function planStart({ branch, holder, holderHasFiles }: StartFacts): {
  recoveries: Recovery[];
  reuse?: WorktreeStatus;
} {
  const recoveries: Recovery[] = [];
  if (!holder) return { recoveries };
  const { presence } = holder;
  const refuse = (where: string): CoppiceError =>
    new CoppiceError("branch-in-use", `${branch} is checked out in ${where}.`, "See what is off: coppice doctor");
  if (holder.main) throw refuse(`the main checkout, ${holder.path}`);
  if (isUnknown(presence)) throw refuse(`${holder.path}, which cannot be read (${presence.unknown})`);
  if (presence === "foreign") throw refuse(`${holder.path}, which belongs to another operating system`);
  if (presence === "present" || (presence === "unlinked" && holderHasFiles)) {
    if (holder.movedFrom || presence === "unlinked") recoveries.push({ step: "relink", worktree: holder });
    if (holder.lockHolder === "stale") recoveries.push({ step: "unlock", worktree: holder });
    return { recoveries, reuse: holder };
  }
  // A checkout on a disk that is not mounted may come back, so it keeps its registration and only gives up the branch.
  const mayReturn = presence === "unreachable" || hasBindingLock(holder);
  // Git counts the branch of a paused rebase or bisect as checked out, wherever HEAD points.
  if (mayReturn && holder.busyBranch)
    throw refuse(`${holder.path}, which is out of reach and has a rebase or bisect paused`);
  return { recoveries: [{ step: mayReturn ? "release" : "prune", worktree: holder }] };
}

/** The recoveries that free a path for a new worktree, or undefined if it must be left alone. */
export function planPath({ path, occupant, obstacle }: PathFacts): Recovery[] | undefined {
  if (obstacle === "fixed") return undefined;
  const clear: Recovery[] = obstacle === "movable" ? [{ step: "set-aside", path }] : [];
  if (!occupant) return clear;
  if (occupant.movedFrom) return [{ step: "relink", worktree: occupant }, ...clear];
  const neverCheckedOut =
    occupant.lockHolder === "half-made" && !occupant.branch && !/[^0]/.test(occupant.detachedAt ?? "");
  return neverCheckedOut || (occupant.presence === "gone" && !hasBindingLock(occupant))
    ? [{ step: "prune", worktree: occupant }, ...clear]
    : undefined;
}
