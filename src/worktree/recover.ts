import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { branchRef, resolveCommit } from "../git/refs.js";
import type { Project } from "../repo/project.js";
import { inspectSite } from "./inspect.js";
import { CoppiceError } from "../base/errors.js";
import type { Surface } from "../model/facts.js";
import type { Recovery } from "../safety/policy.js";
import { usedBytes } from "../safety/store/room.js";
import { planSite } from "./plan.js";
import { leaseLock } from "../state/locks.js";
import { readStore } from "../state/saved.js";
import { type Lock, tryLock } from "../base/lock.js";
import { makeParent } from "./checkout.js";
import { recovered } from "../apply/recovered.js";
import { pruneRegistration } from "../safety/removal/remove.js";
import { releaseBranch, relink, setAside } from "../safety/repair/branch.js";

const tipOf = async (project: Project, { branch }: Surface): Promise<string | undefined> =>
  branch && resolveCommit(project, branchRef(branch));

/** Applies one recovery. Needs the repository's lock. */
export async function recover(project: Project, recovery: Recovery): Promise<void> {
  if (recovery.step === "set-aside") {
    const id = await setAside(project, dirname(recovery.path), [basename(recovery.path)]);
    return recovered(
      project,
      `${recovery.path} was in the way, and is no worktree. It was saved: coppice restore ${id}`,
    );
  }
  const { worktree } = recovery;
  switch (recovery.step) {
    case "relink":
      return relink(project, worktree);
    case "unlock":
      rmSync(join(worktree.gitDir, "locked"), { force: true });
      return recovered(project, `Dropped the stale lock on ${worktree.path}: ${worktree.lock}`);
    case "release":
      return releaseBranch(project, worktree, (await tipOf(project, worktree)) ?? worktree.detachedAt ?? "");
    case "prune":
      await pruneRegistration(project, worktree, await tipOf(project, worktree));
      return recovered(project, `Cleared the registration of ${worktree.path}, whose checkout is gone.`);
  }
}

/**
 * Frees `wanted`, or else the first numbered path beside it that can be freed, and leases it. Files in the way are
 * set aside only with `displace`. Needs the repository's lock.
 */
export async function claimSite(
  project: Project,
  wanted: string,
  displace = true,
): Promise<{ path: string; lease: Lock }> {
  makeParent(wanted);
  const room = (): number =>
    project.config.savedLimit - usedBytes(readStore(project.stateDir, project.config.savedLimit));
  for (let number = 1; number <= 1000; number++) {
    const path = number === 1 ? wanted : `${wanted}-${number}`;
    const recoveries = planSite(await inspectSite(project, path, room));
    if (!displace && recoveries?.some(({ step }) => step === "set-aside")) continue;
    const lease = recoveries && (await tryLock(leaseLock(project, path)));
    if (!lease) continue;
    try {
      for (const recovery of recoveries) await recover(project, recovery);
      return { path, lease };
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
