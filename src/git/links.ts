// A linked checkout and its metadata directory name each other: the checkout in its `.git` file, and the metadata in
// its `gitdir` file. Both names are absolute, so moving or copying a repository leaves both pointing at the old place.

import { basename, dirname, join, relative, resolve } from "node:path";
import { listDirectory, readText, realPath, realPathIfReadable, statOf } from "../base/files.js";
import { ancestorsOf } from "../base/paths.js";

/** Whether git for Windows registered this path. Inside WSL it cannot be reached, although the worktree may exist. */
export function isWindowsPath(path: string): boolean {
  return /^([A-Za-z]:[\\/]|\\\\|\/\/)/.test(path);
}

/** Leaves out plain files, such as the `.DS_Store` of a Finder that has shown the directory. */
export function metadataDirectories(repository: { gitDir: string }): string[] {
  const parent = join(repository.gitDir, "worktrees");
  return listDirectory(parent)
    .sort()
    .map((name) => join(parent, name))
    .filter((path) => !statOf(path)?.isFile());
}

/** The path in the `.git` file of `directory`, as it is written there. */
function readLink(directory: string): string | undefined {
  const file = join(directory, ".git");
  return statOf(file)?.isFile() ? /^gitdir: (.+?)\r?\n?$/s.exec(readText(file) ?? "")?.[1] : undefined;
}

/** The metadata directory that the `.git` file in `directory` names. */
export function linkedMetadata(directory: string): string | undefined {
  const target = readLink(directory);
  return target && realPath(resolve(directory, target));
}

/** The checkout that a metadata directory names. */
export function registeredPath(gitDir: string): string | undefined {
  const link = readText(join(gitDir, "gitdir"))?.replace(/\r?\n$|\0+$/, "");
  if (!link) return undefined;
  const named = link.replace(/[\\/]\.git$/, "");
  return isWindowsPath(named) ? named : realPathIfReadable(resolve(gitDir, named));
}

/** Whether `directory` and the metadata that it names point at each other, whichever repository that is in. */
export function isLinkedBothWays(directory: string): boolean {
  const gitDir = linkedMetadata(directory);
  return gitDir !== undefined && registeredPath(gitDir) === directory;
}

/** The repository that a linked worktree's metadata directory lies in. */
export const commonDirOf = (gitDir: string): string => dirname(dirname(gitDir));

/** Whether the checkout at `path` is the one that `gitDir` registered at `registered`, before the repository moved. */
function isRelocated(gitDir: string, registered: string, path: string): boolean {
  const old = linkedMetadata(path);
  // A repair was killed after it had written the first of the two names.
  if (old === gitDir) return true;
  if (!old || basename(old) !== basename(gitDir) || basename(dirname(old)) !== "worktrees") return false;
  // A checkout that another repository still claims belongs to that one, of which this one is a copy.
  if (isLinkedBothWays(path)) return false;
  return path === registered || relative(old, registered) === relative(gitDir, path);
}

/**
 * Where a registered checkout is, if its repository has been moved or copied since. It has either come along, and lies
 * where it did relative to the repository, or stayed behind. Undefined if its link is sound, or it is not found.
 */
export function relocatedPath(gitDir: string, registered: string): string | undefined {
  const fits = (path: string): boolean => {
    try {
      return isRelocated(gitDir, registered, path);
    } catch {
      // A place that cannot be read only means that nothing is found there.
      return false;
    }
  };
  if (isWindowsPath(registered) || isSound(gitDir, registered)) return undefined;
  const endings = ancestorsOf(registered).map((above) => relative(above, registered));
  const along = ancestorsOf(dirname(gitDir)).flatMap((above) => endings.map((ending) => join(above, ending)));
  return along.find(fits);
}

/** A checkout that cannot be read counts as sound here, so that no other is taken for it. */
function isSound(gitDir: string, path: string): boolean {
  try {
    // Git mostly writes this very path, and then no symbolic link needs to be resolved.
    return readLink(path) === gitDir || linkedMetadata(path) === realPath(gitDir);
  } catch {
    return true;
  }
}
