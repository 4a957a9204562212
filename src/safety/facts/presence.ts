import { basename, dirname, join } from "node:path";
import { isForeignPath, linkedMetadata } from "../../git/worktrees.js";
import type { Presence } from "../../model/facts.js";
import { isWithin } from "../../base/paths.js";
import type { Worktree } from "../../model/worktree.js";
import { exists, listDirectory, realPath, statOf } from "../../base/files.js";
import type { Project } from "../../repo/project.js";

export const isManaged = (project: Project, path: string): boolean =>
  project.managedDirs.some((directory) => isWithin(path, directory));

/** A checkout found by looking, with the metadata directory that its `.git` file names. */
export interface Sighting {
  path: string;
  gitDir: string;
}

/** The linked checkouts below a directory. Branch names with slashes put them a few levels down. */
export function checkoutsUnder(directory: string, depth = 4): Sighting[] {
  try {
    return listDirectory(directory).flatMap((name) => {
      const path = join(directory, name);
      if (name === "node_modules" || name.startsWith(".coppice-") || !statOf(path)?.isDirectory()) return [];
      const gitDir = linkedMetadata(path);
      if (gitDir) return [{ path, gitDir }];
      return depth > 1 && !exists(join(path, ".git")) ? checkoutsUnder(path, depth - 1) : [];
    });
  } catch {
    // A place that cannot be read only means that nothing is found there.
    return [];
  }
}

/** After the whole repository has moved, a checkout still names its metadata by the old path. */
function belongsTo(sighting: Sighting, worktree: Worktree): boolean {
  if (sighting.gitDir === realPath(worktree.gitDir)) return true;
  const sameName =
    basename(sighting.gitDir) === basename(worktree.gitDir) && basename(sighting.path) === basename(worktree.path);
  return sameName && !exists(dirname(dirname(sighting.gitDir)));
}

export interface Whereabouts {
  path: string;
  presence: Presence;
  movedFrom: string | undefined;
}

/** Finds each worktree. The managed directories are searched once, and only if some worktree is missing. */
export function locator(project: Project): (worktree: Worktree) => Whereabouts {
  let managed: Sighting[] | undefined;
  return (worktree) => {
    const { path } = worktree;
    const here = (presence: Presence): Whereabouts => ({ path, presence, movedFrom: undefined });
    if (worktree.main) return here("present");
    if (isForeignPath(path)) return here("foreign");
    const gitDir = linkedMetadata(path);
    if (gitDir === realPath(worktree.gitDir)) return here("present");

    managed ??= project.managedDirs.flatMap((directory) => checkoutsUnder(directory));
    const nearby = isManaged(project, path) ? [] : checkoutsUnder(dirname(path), 1);
    const beside = checkoutsUnder(dirname(project.root), 1).filter((other) => other.gitDir === worktree.gitDir);
    const found = [...managed, ...nearby, ...beside].find((sighting) => belongsTo(sighting, worktree));
    if (found) return { path: found.path, presence: "present", movedFrom: path };
    if (exists(path)) return here(exists(join(path, ".git")) ? "replaced" : "unlinked");
    // A managed directory away from the repository may itself be on a disk that is not mounted.
    const ours = (directory: string): boolean => isWithin(directory, project.root) || exists(dirname(directory));
    const settled =
      exists(dirname(path)) || project.managedDirs.some((directory) => isWithin(path, directory) && ours(directory));
    return here(settled ? "gone" : "unreachable");
  };
}
