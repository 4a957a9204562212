import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { realPath } from "../../base/files.js";
import { ancestorsOf, isWithin } from "../../base/paths.js";
import { linkedMetadata } from "../../git/links.js";
import type { Project } from "../../repo/project.js";

function isCheckout(project: Project, directory: string): boolean {
  if (directory === project.root) return !project.bare;
  const gitDir = linkedMetadata(directory);
  return gitDir !== undefined && dirname(gitDir) === join(project.gitDir, "worktrees");
}

function placeIn(project: Project, path: string): string | undefined {
  const checkout = [path, ...ancestorsOf(path)].find((directory) => isCheckout(project, directory));
  // A checkout that holds the home directory, as one of dotfiles does, also holds every tool that the user installed.
  if (!checkout || isWithin(realPath(homedir()), checkout) || isWithin(path, project.gitDir)) return undefined;
  return relative(checkout, path) || ".";
}

/**
 * Where an absolute path lies within one of the repository's checkouts, such as `node_modules/.bin`. Undefined if it is
 * in none. A link counts both where it stands and where it leads.
 */
export function placeInCheckout(project: Project, path: string): string | undefined {
  if (!isAbsolute(path)) return undefined;
  try {
    return placeIn(project, resolve(path)) ?? placeIn(project, realPath(path));
  } catch {
    // What coppice may not read, the project's code cannot read either.
    return undefined;
  }
}
