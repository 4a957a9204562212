import { basename, dirname } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { type Lock, tryLock } from "../base/lock.js";
import { branchRef, resolveCommit } from "../git/refs.js";
import { listWorktrees, type Worktree } from "../git/worktrees.js";
import { leaseLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import type { WorktreeStatus } from "../safety/facts/status.js";
import { reportRecovery } from "../safety/journal/report.js";
import { pruneRegistration } from "../safety/removal/prune.js";
import { releaseBranch } from "../safety/repair/branch.js";
import { relink } from "../safety/repair/link.js";
import { dropStaleWorktreeLock } from "../safety/repair/stale-locks.js";
import { usedBytes } from "../safety/store/room.js";
import { readStore } from "../safety/store/saved.js";
import { setAside } from "../safety/store/set-aside.js";
import { makeParent } from "./checkout.js";
import { inspectPath } from "./inspect.js";
import type { Recovery } from "./plan.js";
import { planPath } from "./plan.js";

const tipOf = async (project: Project, { branch }: WorktreeStatus): Promise<string | undefined> =>
  branch && resolveCommit(project, branchRef(branch));

/** Applies one recovery. Needs the repository's lock. */
export async function recover(project: Project, recovery: Recovery): Promise<void> {
  if (recovery.step === "set-aside") {
    const id = await setAside(project, dirname(recovery.path), [basename(recovery.path)]);
    return reportRecovery(
      project,
      `${recovery.path} was in the way, and is no worktree. It was saved: coppice restore ${id}`,
    );
  }
  const { worktree } = recovery;
  switch (recovery.step) {
    case "relink":
      return relink(project, worktree);
    case "unlock":
      return dropStaleWorktreeLock(project, worktree);
    case "release":
      return releaseBranch(project, worktree, (await tipOf(project, worktree)) ?? worktree.detachedAt ?? "");
    case "prune":
      await pruneRegistration(project, worktree, await tipOf(project, worktree));
      return reportRecovery(
        project,
        `Cleared the registration of ${worktree.path}, whose checkout is ${worktree.presence === "replaced" ? "no longer this repository's" : "gone"}.`,
      );
  }
}

/**
 * Frees `wanted`, or else the first numbered path beside it that can be freed, and leases it. Files in the way are
 * set aside only with `displace`. Needs the repository's lock. `known` are the worktrees, if the caller has listed them
 * under it. They are returned too, unless a recovery has changed them.
 */
export async function claimPath(
  project: Project,
  wanted: string,
  displace = true,
  known?: readonly Worktree[],
): Promise<{ path: string; lease: Lock; worktrees: readonly Worktree[] | undefined }> {
  makeParent(project, wanted);
  const all = known ?? (await listWorktrees(project));
  const room = (): number =>
    project.config.savedLimit - usedBytes(readStore(project.stateDir, project.config.savedLimit));
  for (let number = 1; number <= 1000; number++) {
    const path = number === 1 ? wanted : `${wanted}-${number}`;
    const recoveries = planPath(await inspectPath(project, all, path, room));
    if (!displace && recoveries?.some(({ step }) => step === "set-aside")) continue;
    const lease = recoveries && (await tryLock(leaseLock(project, path)));
    if (!lease) continue;
    try {
      for (const recovery of recoveries) await recover(project, recovery);
      return { path, lease, worktrees: recoveries.length === 0 ? all : undefined };
    } catch (error) {
      lease.release();
      throw error;
    }
  }
  throw new CoppiceError(
    "start-failed",
    `No directory named like ${wanted} is free.`,
    "See what is off: coppice doctor",
  );
}
