import { join } from "node:path";
import type { ScriptSite } from "../../apply/environment.js";
import { listIndex, plainIndexDirectories, SUBMODULE_MODE } from "../../git/index-file.js";
import { changedPaths } from "../../git/merge.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import { readContents } from "../../safety/facts/contents.js";
import { pausedOperation } from "../../git/paused.js";
import type { Project } from "../../repo/project.js";
import { inspectSurfaces } from "../../safety/facts/status.js";
import { someOf } from "../../base/text.js";
import { exists, readBytes } from "../../base/files.js";
import type { OpenJob } from "./job.js";
import { addedMarkers } from "./markers.js";

/** The paths that the index records as other repositories. */
export async function submodulesOf(project: Project, site: ScriptSite): Promise<string[]> {
  if (plainIndexDirectories(site.gitDir, project.settings.get("extensions.objectformat"), false)) return [];
  const index = await listIndex(placeOf(project, site));
  return index.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path);
}

/** Ask before the work is committed, which would conclude a merge. */
export function halfDone({ gitDir }: ScriptSite): string | undefined {
  const paused = pausedOperation(gitDir);
  return paused && `It left a ${paused} half-done.`;
}

/**
 * Whether git may have written markers here: a merge, rebase or stash leaves ORIG_HEAD, and a conflict that was staged
 * leaves the index's resolve-undo extension. Without either, lines like markers are text that the task meant.
 */
function mayHaveConflicted({ gitDir }: ScriptSite): boolean {
  return exists(join(gitDir, "ORIG_HEAD")) || (readBytes(join(gitDir, "index"))?.includes("REUC") ?? false);
}

/** Why the committed work of an attempt that ended well must not land. */
export async function flawIn(
  project: Project,
  site: ScriptSite,
  job: OpenJob,
  commit: string,
  submodules: readonly string[],
): Promise<string | undefined> {
  if (commit === job.from) return undefined;
  if (job.role === "task" && mayHaveConflicted(site) && (await addedMarkers(project, job.from, commit)) > 0)
    return "It left conflict markers.";
  const changed = submodules.length > 0 ? await changedPaths(project, job.from, commit) : [];
  const moved = submodules.filter((path) => changed.includes(path));
  if (moved.length === 0) return undefined;
  const all = await listWorktrees(project);
  const here = all.filter(({ gitDir }) => gitDir === site.gitDir);
  const [surface] = await inspectSurfaces(project, all, here, { leaseHeld: true });
  const repositories = surface ? (await readContents(project, surface)).repositories : moved;
  const stranded = moved.filter((path) => repositories.includes(path));
  return stranded.length > 0 ? `It left work in the repository ${someOf(stranded)} that no remote has.` : undefined;
}
