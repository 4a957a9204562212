import { basename, dirname, join } from "node:path";
import { exists, isEmptied, listDirectory, readText, realPath, statOf } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { commonDirOf, isWindowsPath, linkedMetadata } from "../../git/links.js";
import type { Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { holdingPaths } from "../store/saved.js";

/** Whether a registered worktree's checkout is there. */
export type Presence =
  | "present"
  /** The directory is missing, and nothing suggests that it will be back. */
  | "gone"
  /** Registered by Windows beside WSL. */
  | "foreign"
  /** Its parent is missing too, as on a disk that is not mounted. */
  | "unreachable"
  /** The directory has no `.git` file, or an empty one. */
  | "unlinked"
  /** The directory's `.git` belongs to something else. */
  | "replaced";

/** How a verify worktree's name begins. It lies outside the managed directories, so its name says whose it is. */
export const VERIFY_PREFIX = "coppice-verify-";

export const isManaged = (project: Project, path: string): boolean =>
  basename(path).startsWith(VERIFY_PREFIX) || project.managedDirs.some((directory) => isWithin(path, directory));

/** A checkout found by looking, with the metadata directory that its `.git` file names. */
export interface FoundCheckout {
  path: string;
  gitDir: string;
}

/** The linked checkouts below a directory. Branch names with slashes put them a few levels down. */
function checkoutsUnder(directory: string, depth = 4): FoundCheckout[] {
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

/** The checkouts in the managed directories and beside the repository, and in a bare layout those inside its root. */
export function nearbyCheckouts(project: Project): FoundCheckout[] {
  return [
    ...project.managedDirs.flatMap((directory) => checkoutsUnder(directory)),
    ...checkoutsUnder(dirname(project.root), 1),
    ...(project.bare ? checkoutsUnder(project.root, 2) : []),
  ];
}

const hasLostLink = (path: string): boolean => !exists(join(path, ".git")) || isEmptied(join(path, ".git"));

/** After the whole repository has moved, a checkout still names its metadata by the old path. */
function belongsTo(checkout: FoundCheckout, worktree: Worktree): boolean {
  if (checkout.gitDir === realPath(worktree.gitDir)) return true;
  const sameName =
    basename(checkout.gitDir) === basename(worktree.gitDir) && basename(checkout.path) === basename(worktree.path);
  return sameName && !exists(commonDirOf(checkout.gitDir));
}

export interface Whereabouts {
  path: string;
  presence: Presence;
  movedFrom: string | undefined;
}

/** Finds each worktree. The managed directories are searched once, and only if some worktree is missing. */
export function locator(project: Project): (worktree: Worktree) => Whereabouts {
  let managed: FoundCheckout[] | undefined;
  return (worktree) => {
    const { path } = worktree;
    const here = (presence: Presence): Whereabouts => ({ path, presence, movedFrom: undefined });
    if (worktree.main) return here("present");
    if (worktree.movedFrom) return { path, presence: "present", movedFrom: worktree.movedFrom };
    if (isWindowsPath(path)) return here("foreign");
    const gitDir = linkedMetadata(path);
    if (gitDir === realPath(worktree.gitDir)) return here("present");

    managed ??= project.managedDirs.flatMap((directory) => checkoutsUnder(directory));
    const nearby = isManaged(project, path) ? [] : checkoutsUnder(dirname(path), 1);
    const beside = checkoutsUnder(dirname(project.root), 1).filter((other) => other.gitDir === worktree.gitDir);
    const found = [...managed, ...nearby, ...beside].find((checkout) => belongsTo(checkout, worktree));
    if (found) return { path: found.path, presence: "present", movedFrom: path };
    if (exists(path)) return here(hasLostLink(path) ? "unlinked" : "replaced");
    // A managed directory away from the repository may itself be on a disk that is not mounted.
    const isMounted = (directory: string): boolean => isWithin(directory, project.root) || exists(dirname(directory));
    const isGone =
      exists(dirname(path)) ||
      project.managedDirs.some((directory) => isWithin(path, directory) && isMounted(directory));
    return here(isGone ? "gone" : "unreachable");
  };
}

/** Where the removal with this id holds the worktree's checkout, if it does. */
export function heldCheckout(project: Project, id: string, { path, gitDir }: Worktree): string | undefined {
  return holdingPaths(project.stateDir, id, path).find((holding) => {
    const link = statOf(join(holding, ".git"))?.isFile() ? readText(join(holding, ".git")) : undefined;
    // Only the last name is compared, because a relative link points elsewhere once the checkout is renamed.
    return link !== undefined && basename(link.trimEnd()) === basename(gitDir);
  });
}
