import { join } from "node:path";
import { coppiceCommand } from "../base/command-line.js";
import { warn } from "../base/events.js";
import { isLocked } from "../base/lock.js";
import { newId, shortHash } from "../base/text.js";
import { markConfined } from "../exec/confine/state.js";
import { leftForTeardown } from "../exec/left-by-setup.js";
import { endMarked } from "../exec/processes.js";
import type { WorktreeLocation } from "../exec/target.js";
import { isTrusted } from "../exec/trust.js";
import { git } from "../git/git.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import { leaseLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { assumedRecord, updateRecord } from "../repo/worktree-record.js";
import { VERIFY_PREFIX } from "../safety/facts/presence.js";
import { withRepositoryLock } from "../safety/journal/recovery.js";
import type { RemovalOutcome } from "../safety/outcome.js";
import { confinedBranches, requireConfinement } from "./begin-confinement.js";
import { checkOut, register } from "./checkout.js";
import { directoryOutside } from "./outside.js";
import { claimPath } from "./recover.js";
import { type RemoveWorktreeOptions, removeWorktree } from "./remove.js";
import { withTeardownDeadline } from "./teardown-deadline.js";

/** A detached worktree of coppice's own, to verify, install or resolve a conflict in. `setUpWorktree` makes it ready. */
export interface ScratchWorktree extends WorktreeLocation {
  /** The mark for code that runs in it, by which a later command ends what a kill left running. */
  mark: string;
  /** Switches to another commit, and deletes all that was written here. */
  moveTo(commit: string): Promise<void>;
  /** Removes it. Its dependencies may become a spare. */
  close(): Promise<void>;
}

type ScratchPurpose = "verify" | "warm" | "resolve";

const markOf = (path: string): string => `scratch-${shortHash(path)}`;

/** Inside the main checkout, Node would find that checkout's packages, and a verify could pass on them. */
function pathFor(project: Project, purpose: ScratchPurpose): string {
  if (purpose === "verify") return join(directoryOutside(project), VERIFY_PREFIX + newId());
  return join(project.worktreesDir, `_${purpose}-${newId()}`);
}

/** Ends all that runs in the worktree, and removes it. What setup started is left to teardown first, which expects it. */
async function removeScratch(
  project: Project,
  location: Pick<WorktreeLocation, "path" | "gitDir">,
  options: RemoveWorktreeOptions,
): Promise<RemovalOutcome> {
  const ownMark = markOf(location.path);
  const spared = await leftForTeardown(project, location.path);
  await endMarked(project, ownMark, spared);
  try {
    return await removeWorktree(project, location, { ...options, routine: true, ownMark });
  } finally {
    if (spared.length > 0) await endMarked(project, ownMark);
  }
}

/** Removes the scratch worktrees of commands that were killed. */
export async function clearAbandonedScratch(project: Project): Promise<void> {
  for (const worktree of await listWorktrees(project)) {
    if (worktree.main || !assumedRecord(worktree.gitDir).scratch || (await isLocked(leaseLock(project, worktree.path))))
      continue;
    await removeScratch(project, worktree, { ignoreCaller: false });
  }
}

/** `branch` is where the commit's code came from, which decides whether it is trusted and confined. The worktree is on no branch. */
export async function openScratch(
  project: Project,
  purpose: ScratchPurpose,
  commit: string,
  branch?: string,
): Promise<ScratchWorktree> {
  // This reads the project's scripts, so it comes first: a broken file must fail before there is anything to remove.
  const closing = withTeardownDeadline(project);
  await clearAbandonedScratch(project);
  const confined =
    project.config.confine.enabled || (branch !== undefined && (await confinedBranches(project)).has(branch));
  if (confined) await requireConfinement(project);
  const { location, lease } = await withRepositoryLock(project, async () => {
    const { path, lease, worktrees } = await claimPath(project, pathFor(project, purpose));
    const location = await register(project, path, { commit }, worktrees).catch((error: unknown) => {
      lease.release();
      throw error;
    });
    updateRecord(location.gitDir, { scratch: true, ...(!isTrusted(project, branch) && { untrusted: true }) });
    if (confined) markConfined(location.gitDir);
    return { location: { ...location, branch }, lease };
  });
  const mark = markOf(location.path);
  const close = async (): Promise<void> => {
    try {
      const { worktree } = await removeScratch(closing, location, {
        work: "drop",
        branches: "keep",
        leaseHeld: true,
      });
      if (worktree.action === "preserved")
        warn(
          project.context,
          `Left ${location.path} in place: ${worktree.detail}`,
          coppiceCommand(["remove", location.path]),
        );
    } finally {
      lease.release();
    }
  };
  const moveTo = async (next: string): Promise<void> => {
    const place = placeOf(project, location);
    await git(place, ["reset", "--quiet", "--hard", "--no-recurse-submodules", next, "--"]);
    await git(place, ["clean", "--quiet", "-ffdx"]);
    updateRecord(location.gitDir, { ready: false });
  };
  await checkOut(project, location, commit, purpose === "warm" ? "requested" : "none").catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { ...location, mark, moveTo, close };
}
