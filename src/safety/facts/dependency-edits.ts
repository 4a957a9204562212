// A package manager can make an installed package again, but not an edit to it. In a worktree that coppice has set up,
// an edit is a file of a package that has changed since that setup ended, unless a later install brought the package.

import type { Stats } from "node:fs";
import { dirname, join } from "node:path";
import { findChanges } from "../../base/changed-files.js";
import type { Context } from "../../base/events.js";
import { listDirectory, statOf } from "../../base/files.js";
import { linkedMetadata } from "../../git/links.js";
import { assumedRecord, type WorktreeRecord } from "../../repo/worktree-record.js";

/** The files at the top of `node_modules` that package managers write in every install. bun has none. */
export const MANAGER_STATE_FILES = [
  ".package-lock.json",
  ".modules.yaml",
  ".pnpm-workspace-state.json",
  ".pnpm-workspace-state-v1.json",
  ".yarn-integrity",
  ".yarn-state.yml",
];

const IN_DEPENDENCIES = /(^|\/)(node_modules|\.venv)(\/|$)/;
const NODE_PACKAGE = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const PYTHON_PACKAGE = /^.*\/lib\/[^/]+\/site-packages\/[^/]+/;
/** What tools write among the packages while they run. */
const CACHE = /(^|\/)(node_modules\/\.(?!pnpm\/|bun\/|store\/)|\.cache\/|__pycache__\/|\.DS_Store$)/;

/** A change of owner or the clearing of a store moves the change time of every file. A person edits fewer than this. */
const MOST_EDITS_WITH_OLD_TIMES = 100;

/** The directory of the installed package that a path lies in. */
export function packageOf(path: string): string | undefined {
  const directory = (NODE_PACKAGE.exec(path) ?? PYTHON_PACKAGE.exec(path))?.[0];
  return directory && !CACHE.test(path) && !/node_modules\/\.[^/]*$/.test(directory) ? directory : undefined;
}

/** Before the record had a field for it, the end of an install showed only in the time of the install's manifest. */
function lastSetup(gitDir: string): NonNullable<WorktreeRecord["dependencies"]> {
  return assumedRecord(gitDir).dependencies ?? { installedAt: statOf(join(gitDir, "coppice-deps.json"))?.mtimeMs };
}

/** False for a worktree that coppice has not set up: nothing shows what its packages were like before. */
export function mayHaveEdits(gitDir: string): boolean {
  const { installedAt, edits = [] } = lastSetup(gitDir);
  return installedAt !== undefined || edits.length > 0;
}

/**
 * Whether a file of a package may differ from what setup installed. Undefined for any other path, and in a worktree
 * that coppice has not set up.
 */
export function mayBeEdited(checkout: string, path: string): boolean | undefined {
  const gitDir = packageOf(path) && linkedMetadata(checkout);
  const { installedAt, edits = [] } = gitDir ? lastSetup(gitDir) : {};
  if (installedAt === undefined) return undefined;
  const stat = statOf(join(checkout, path));
  if (!stat) return false;
  return stat.isDirectory() || edits.includes(path) || (stat.nlink > 1 ? stat.mtimeMs : stat.ctimeMs) > installedAt;
}

/** When a package manager last ran in any of the directories. Infinite if that cannot be told. */
function lastNodeInstallAt(checkout: string, directories: readonly string[]): number {
  const times = directories
    .flatMap((directory) => MANAGER_STATE_FILES.map((name) => join(checkout, directory, name)))
    .flatMap((file) => statOf(file)?.mtimeMs ?? []);
  return times.length > 0 ? Math.max(...times) : Number.POSITIVE_INFINITY;
}

/**
 * The edited files of packages at or below the `ignored` paths. `checkout` is where the worktree's files are now.
 * Throws if a package cannot be read, since it may hold edits.
 */
export async function findDependencyEdits(
  { checkout, gitDir }: { checkout: string; gitDir: string },
  ignored: readonly string[],
  context: Context,
): Promise<string[]> {
  const { installedAt, edits = [], editsAt = 0 } = lastSetup(gitDir);
  const statAt = (path: string): Stats | undefined => statOf(join(checkout, path));
  const bornAt = (path: string): number => statAt(packageOf(path) ?? path)?.birthtimeMs ?? 0;
  const known = edits.filter((path) => statAt(path) && Math.floor(bornAt(path)) <= editsAt);
  if (installedAt === undefined) return known;

  const isInVirtualenv = (path: string): boolean => [dirname(path), path].some((part) => statAt(`${part}/pyvenv.cfg`));
  const paths = ignored
    .map((path) => path.replace(/\/$/, ""))
    .filter((path) => IN_DEPENDENCIES.test(path) || isInVirtualenv(path));
  const directories = paths.filter((path) => statAt(path)?.isDirectory());
  const starts = paths
    .flatMap((path) =>
      directories.includes(path) ? listDirectory(join(checkout, path)).map((name) => `${path}/${name}`) : path,
    )
    .filter((path) => !CACHE.test(`${path}/`));
  const search = { top: checkout, starts, since: installedAt, tempDir: gitDir, allowLinks: true };
  const changes = await findChanges(search, context);
  if (changes.unreadable) throw new Error(`its dependencies could not be searched for edits (${changes.unreadable})`);
  const nodeInstallAt = lastNodeInstallAt(checkout, directories);
  const lastInstallAt = (path: string): number => (NODE_PACKAGE.test(path) ? nodeInstallAt : Number.POSITIVE_INFINITY);
  const written: string[] = [];
  const withOldTimes: string[] = [];
  for (const path of changes.paths) {
    const stat = packageOf(path) ? statAt(path) : undefined;
    // A link that stands for a whole package is the package manager's.
    if (!stat || stat.isDirectory() || (stat.isSymbolicLink() && packageOf(path) === path)) continue;
    const isLater = bornAt(path) > installedAt;
    const since = isLater ? Math.max(installedAt, lastInstallAt(path)) : installedAt;
    if (stat.mtimeMs > since || stat.birthtimeMs > since) written.push(path);
    else if (!isLater) withOldTimes.push(path);
  }
  return [...new Set([...known, ...written, ...(withOldTimes.length < MOST_EDITS_WITH_OLD_TIMES ? withOldTimes : [])])];
}
