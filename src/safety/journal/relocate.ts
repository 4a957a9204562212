import { basename, dirname, join, relative, resolve } from "node:path";
import { exists } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import type { Project } from "../../repo/project.js";
import type { Intent } from "./entries.js";

/** What a path of the repository that was at `oldGitDir` is called now that it has been moved or copied. */
function relocatePath(project: Project, path: string, oldGitDir: string): string {
  const movedAlong = resolve(project.gitDir, relative(oldGitDir, path));
  if (isWithin(movedAlong, project.root) || isWithin(path, oldGitDir)) return movedAlong;
  // The original still exists, so this is a copy. It must keep out of a place that it would share with the original.
  if (exists(oldGitDir)) return join(project.root, ".worktrees", basename(path));
  return exists(dirname(path)) ? path : movedAlong;
}

/** An intent with the paths that hold now, for a repository that was moved or copied after its command was killed. */
export function relocateIntent(project: Project, { entry, decided, holding }: Intent, oldGitDir: string): Intent {
  const relocate = (path: string | undefined): string | undefined => path && relocatePath(project, path, oldGitDir);
  return { entry: { ...entry, path: relocate(entry.path), root: project.root }, decided, holding: relocate(holding) };
}
