// Undoes a sync in place. A branch that has newer work, or is in use, comes back beside itself like any other entry.

import { tryLock } from "../../base/lock.js";
import { branchTip } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { isClaimed } from "../../repo/branches.js";
import { holderOf } from "../../repo/find-worktree.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { readWorktreeStatus } from "../../safety/facts/status.js";
import type { Undoable } from "../../safety/journal/entries.js";
import type { UndoableChange } from "../../safety/journal/history.js";
import { moveBranch } from "../../safety/reset/move.js";
import { busyCheckout } from "../../safety/undo/busy.js";
import { followSubmodules } from "../../setup/submodules.js";
import { presentReason } from "../sync/leave-alone.js";

/** An id of any branch's entry stands for its whole sync. A branch's name stands for that branch alone. */
export function withRestOfSync(
  target: string | undefined,
  open: readonly UndoableChange[],
  all: readonly UndoableChange[],
): UndoableChange[] {
  const named = all.find(({ entry }) => entry.id === target && entry.cause === "sync");
  return named ? open.filter(({ entry }) => entry.operation === named.entry.operation && entry.cause === "sync") : [];
}

/** Returns where the branch is checked out, or undefined if it cannot go back in place. */
export async function undoSync(project: Project, entry: Undoable): Promise<{ path: string | undefined } | undefined> {
  const { branch = "", head = "", resetTo, id } = entry;
  const tip = await branchTip(project, branch);
  if (!tip || (tip !== resetTo && tip !== head) || (await isClaimed(project, branch))) return undefined;
  const move = {
    branch,
    from: tip,
    to: head,
    settings: entry.branchSettings ?? {},
    reason: "coppice: restore",
    undoes: true,
  };
  const holder = holderOf(await listWorktrees(project), branch);
  if (!holder || tip === head) {
    await moveBranch(project, { ...move, checkout: undefined });
    return { path: holder?.path };
  }
  const worktree = await readWorktreeStatus(project, holder.gitDir, { ignoreCaller: true });
  if (worktree?.presence !== "present" || worktree.main || worktree.paused) return undefined;
  const lease = await tryLock(leaseLock(project, worktree.path));
  if (!lease) throw busyCheckout(worktree.path, id);
  try {
    if (await presentReason(project, worktree, { untracked: false })) return undefined;
    await moveBranch(project, { ...move, checkout: worktree });
    await followSubmodules(project, { ...worktree, base: undefined }, tip);
    return { path: worktree.path };
  } finally {
    lease.release();
  }
}
