import { join } from "node:path";
import { readBytes } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { changedPaths } from "../../git/merge.js";
import { pausedOperation } from "../../git/paused.js";
import { readUnpackedRef } from "../../git/ref-files.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { readContents } from "../../safety/facts/contents.js";
import { readWorktreeStatuses } from "../../safety/facts/status.js";
import type { OpenJob } from "./job.js";
import { addedMarkers } from "./markers.js";

/** The flaw of a merge or rebase that was left half-done. Ask before committing the work, which would conclude a merge. */
export function pausedFlaw({ gitDir }: WorktreeLocation): string | undefined {
  const paused = pausedOperation(gitDir);
  return paused && `It left a ${paused} half-done.`;
}

/**
 * Whether git may have written markers here: a merge, rebase or stash leaves ORIG_HEAD, and a conflict that was staged
 * leaves the index's resolve-undo extension. Without either, lines like markers are text that the task meant.
 */
export function mayHaveConflicted({ gitDir }: WorktreeLocation): boolean {
  return (
    readUnpackedRef(gitDir, "ORIG_HEAD") !== undefined || (readBytes(join(gitDir, "index"))?.includes("REUC") ?? false)
  );
}

/** Why the committed work of an attempt that ended well must not land. */
export async function flawIn(
  project: Project,
  location: WorktreeLocation,
  job: Pick<OpenJob, "role" | "from">,
  commit: string,
  submodules: readonly string[],
): Promise<string | undefined> {
  if (commit === job.from) return undefined;
  if (job.role === "task" && mayHaveConflicted(location) && (await addedMarkers(project, job.from, commit)) > 0)
    return "It left conflict markers.";
  const changed = submodules.length > 0 ? await changedPaths(project, job.from, commit) : [];
  const moved = submodules.filter((path) => changed.includes(path));
  if (moved.length === 0) return undefined;
  const all = await listWorktrees(project);
  const here = all.filter(({ gitDir }) => gitDir === location.gitDir);
  const [status] = await readWorktreeStatuses(project, all, here, { leaseHeld: true });
  const repositories = status ? (await readContents(project, status)).repositories : moved;
  const unpushed = moved.filter((path) => repositories.includes(path));
  return unpushed.length > 0 ? `It left work in the repository ${someOf(unpushed)} that no remote has.` : undefined;
}
