import { warn } from "../../base/events.js";
import { type Lock, tryLock } from "../../base/lock.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { clashingBranch } from "../../git/branch-name.js";
import { type BranchSettings, branchSettings, writeBranchSettings } from "../../git/branch-settings.js";
import type { Refs } from "../../git/refs.js";
import { branchesIn, branchRef, isAncestor, readRefs, updateRefs } from "../../git/refs.js";
import type { Worktree } from "../../git/worktrees.js";
import { listWorktrees } from "../../git/worktrees.js";
import { isClaimed } from "../../repo/branches.js";
import { holderOf } from "../../repo/find-worktree.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";
import { readWorktreeStatuses } from "../../safety/facts/status.js";
import type { Undoable } from "../../safety/journal/entries.js";
import type { UndoableChange } from "../../safety/journal/history.js";
import { pendingResets } from "../../safety/journal/intents.js";
import { appendNote } from "../../safety/journal/journal.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import { busyCheckout } from "../../safety/undo/busy.js";
import { isCleanFor, rewindCheckout } from "../../safety/undo/checkout.js";
import type { RestorePlan } from "../../safety/undo/plan.js";
import { planRestore } from "../../safety/undo/plan.js";
import { register } from "../../worktree/checkout.js";
import { directoryFor, freeBranchName } from "../../worktree/ensure.js";
import { planStart } from "../../worktree/plan.js";
import { claimPath, recover } from "../../worktree/recover.js";

/** The worktree that an entry comes back into. The caller releases its lease. */
export interface LeasedCheckout extends WorktreeLocation {
  state: "empty" | "half-made" | "complete";
  lease: Lock;
}

/** Where an entry comes back to. */
export interface Destination {
  branch: string | undefined;
  /** Undefined for a branch that had no worktree. */
  checkout?: LeasedCheckout | undefined;
}

type Finder = (all: readonly Worktree[]) => Worktree | undefined;

/** The worktree that `find` picks, after the recoveries that a start would make, if it is still usable then. */
async function usableWorktree(project: Project, find: Finder): Promise<WorktreeStatus | undefined> {
  const all = await listWorktrees(project);
  const found = find(all);
  const [holder] = found ? await readWorktreeStatuses(project, all, [found], { ignoreCaller: true }) : [];
  if (!holder || holder.main) return holder;
  const { recoveries, reuse } = planStart({
    branch: holder.branch ?? "HEAD",
    ref: "sound",
    holder,
    holderHasFiles: true,
  });
  for (const recovery of recoveries) await recover(project, recovery);
  return reuse;
}

/** The worktree that an interrupted restore of this change had chosen. */
async function begunWorktree(project: Project, { begun }: UndoableChange): Promise<WorktreeStatus | undefined> {
  return begun?.path ? usableWorktree(project, (all) => all.find(({ path }) => path === begun.path)) : undefined;
}

function existingCheckout(holder: WorktreeStatus, branch: string | undefined, lease: Lock): LeasedCheckout {
  const state = holder.lockHolder === "half-made" ? "half-made" : "complete";
  return { path: holder.path, gitDir: holder.gitDir, branch, state, lease };
}

function noteRestoring(project: Project, entry: Undoable, branch: string | undefined, path?: string): void {
  const message = path ? `Restoring into ${path}.` : `Restoring ${branch}.`;
  appendNote(project, { kind: "restoring", of: entry.id, branch, path, message });
}

/** The branch that an entry comes back on, as it is now. */
interface BranchNow {
  branch: string;
  refs: Refs;
  holder: WorktreeStatus | undefined;
  /** Its worktree is known to have no edit that would be overwritten, or it has no worktree. */
  clean: boolean;
}

async function planFor(
  project: Project,
  entry: Undoable,
  head: string,
  { branch, refs, holder, clean }: BranchNow,
): Promise<RestorePlan> {
  const tip = refs.get(branchRef(branch));
  const isTaken = holder?.leased || (holder?.main && entry.path) || pendingResets(project).has(branch);
  const clashes = !tip && clashingBranch(branch, branchesIn(refs), false);
  return planRestore(entry, {
    tip,
    containsHead: tip !== undefined && (await isAncestor(project, head, tip)),
    clean,
    idle: !holder || (Array.isArray(holder.users) && holder.users.length === 0),
    unavailable: Boolean(isTaken || clashes) || (await isClaimed(project, branch)),
  });
}

/**
 * A reset, or work in progress, comes back into its branch's present worktree only if that is clean. Finding that out
 * and rewinding the files run the project's filters, so the repository's lock is held only to take the lease.
 */
async function reuseCleanWorktree(project: Project, change: UndoableChange): Promise<Destination | undefined> {
  const { entry } = change;
  const { head } = entry;
  const branch = change.begun?.branch ?? entry.branch;
  if (!branch || !head || (entry.kind !== "reset" && !entry.inProgress)) return undefined;
  const leased = await withRepositoryLock(project, async () => {
    if (await begunWorktree(project, change)) return undefined;
    const holder = await usableWorktree(project, (all) => holderOf(all, branch));
    const lease = holder && !holder.main ? await tryLock(leaseLock(project, holder.path)) : undefined;
    return holder && lease && { holder, lease };
  });
  if (!leased) return undefined;
  const { holder, lease } = leased;
  let destination: Destination | undefined;
  try {
    const refs = await readRefs(project);
    const tip = refs.get(branchRef(branch));
    if (!tip || !(await isCleanFor(project, entry, holder, tip))) return undefined;
    const plan = await planFor(project, entry, head, { branch, refs, holder, clean: true });
    if (plan === "beside") return undefined;
    if (plan === "rewind") {
      noteRestoring(project, entry, branch);
      await rewindCheckout(project, holder, head);
    }
    noteRestoring(project, entry, branch, holder.path);
    destination = { branch, checkout: existingCheckout(holder, branch, lease) };
    return destination;
  } finally {
    if (!destination) lease.release();
  }
}

/** A sync's entry holds only the keys that it changed, so the rest come from the branch as it is now. */
function settingsOf(project: Project, entry: Undoable, branch: string): BranchSettings {
  const present = branchSettings(project, branch);
  return entry.cause === "sync" ? { ...present, ...entry.branchSettings } : (entry.branchSettings ?? present);
}

/** Gets the branch back, under a new name if the old one has newer work. Returns the name. It writes no checkout. */
async function restoreBranch(project: Project, entry: Undoable, branch: string, head: string): Promise<string> {
  const refs = await readRefs(project);
  const tip = refs.get(branchRef(branch));
  const holder = await usableWorktree(project, (all) => holderOf(all, branch));
  // Where it matters whether the holder is clean, `reuseCleanWorktree` has already turned it down.
  const plan = await planFor(project, entry, head, { branch, refs, holder, clean: !holder });
  const name = plan === "beside" ? await freeBranchName(project, refs, `${branch}-restored`) : branch;
  if (plan === "beside")
    warn(project.context, `${branch} has newer work or is in use, so the old one comes back as ${name}.`);
  noteRestoring(project, entry, name);
  if (plan === "rewind") await updateRefs(project, [{ ref: branchRef(branch), to: head, from: tip }], "restored");
  else if (plan === "beside" || !tip) {
    await writeBranchSettings(project, name, settingsOf(project, entry, branch));
    await updateRefs(project, [{ ref: branchRef(name), to: head, from: null }], "restored");
  }
  return name;
}

/** Brings back the entry's branch, and finds or registers its worktree. Needs the repository's lock. */
async function restoreBranchAndRegister(project: Project, change: UndoableChange): Promise<Destination> {
  const { entry, begun } = change;
  const { head, detachedAt } = entry;
  let holder = await begunWorktree(project, change);
  let branch = holder ? begun?.branch : undefined;
  if (!holder && entry.branch && head) {
    const name = await restoreBranch(project, entry, begun?.branch ?? entry.branch, head);
    holder = await usableWorktree(project, (all) => holderOf(all, name));
    branch = name;
  }
  const on = branch ? { branch } : detachedAt && { commit: detachedAt };
  if (!entry.path || !on) return { branch };

  const wanted = branch && branch !== entry.branch ? directoryFor(project, branch) : entry.path;
  const { path, lease } = holder
    ? { path: holder.path, lease: await tryLock(leaseLock(project, holder.path)) }
    : await claimPath(project, wanted, false);
  if (!lease) throw busyCheckout(path, entry.id);
  try {
    noteRestoring(project, entry, branch, path);
    if (holder) return { branch, checkout: existingCheckout(holder, branch, lease) };
    return { branch, checkout: { ...(await register(project, path, on)), state: "empty", lease } };
  } catch (error) {
    lease.release();
    throw error;
  }
}

/** Puts the entry's branch back, and leases the worktree that its files are to go into. */
export async function prepareDestination(project: Project, change: UndoableChange): Promise<Destination> {
  const reused = await reuseCleanWorktree(project, change);
  return reused ?? withRepositoryLock(project, () => restoreBranchAndRegister(project, change));
}
