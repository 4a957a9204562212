// An entry names absolute paths, and the repository may have been moved, renamed or copied since it was written.

import { basename, dirname, join, relative, resolve } from "node:path";
import { exists } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import type { Project } from "../../repo/project.js";

/** For an entry that does not record the repository's root: what precedes a directory that lies in every root. */
function inferredRoot({ root, gitDir, managedDirs }: Project, path: string): string | undefined {
  const inside = [...managedDirs, gitDir].filter((directory) => isWithin(dirname(directory), root));
  const starts = inside.map((directory) => `${path}/`.indexOf(`/${relative(root, directory)}/`)).filter((at) => at > 0);
  return starts.length > 0 ? path.slice(0, Math.min(...starts)) : undefined;
}

/** Where `path` is now, if it was written down while the repository's root was `recordedRoot`. */
export function presentPath(project: Project, path: string, recordedRoot: string | undefined): string {
  const isOurs = (other: string): boolean =>
    [...project.managedDirs, project.gitDir].some((directory) => isWithin(other, directory));
  if (recordedRoot === project.root || isOurs(path)) return path;
  const root = recordedRoot ?? inferredRoot(project, path);
  if (root) {
    const moved = resolve(project.root, relative(root, path));
    if (isWithin(path, root) || isOurs(moved)) return moved;
  }
  // A place outside the repository did not move with it. If that place is gone, it is not made again.
  const stayed = exists(dirname(path)) || isWithin(path, project.root);
  return stayed ? path : join(project.worktreesDir, basename(path));
}
