// Finds what is provably untouched in a spare. Only that is moved out, so nothing has to be recognised as the earlier
// user's: what is not known to be git's own work never arrives.
//
// The proof is the inode's change time, which the kernel moves on every write, rename, link, and change of mode or
// attributes, and which no program can set back. `git status` proves less: it misses what a filter or a line ending
// hides, and an edit within the second of the checkout.

import { lstatSync, readdirSync, type Stats, utimesSync } from "node:fs";
import { statOf } from "../../base/files.js";
import { SECOND } from "../../base/units.js";
import { type GitPlace, git, splitRecords } from "../../git/git.js";
import type { IndexedFile, IndexStats } from "../../git/index-stats.js";
import { forEachYielding } from "../../setup/spares/inventory.js";
import type { TrackedDirectory } from "./tree.js";

export interface SpareFiles {
  top: string;
  indexFile: string;
  index: IndexStats;
  /** After git had written them, and before anyone else could. */
  writtenAt: number;
}

/** What may move. A directory in `whole` moves with all that it holds, and any other is made anew. */
export interface Untouched {
  files: Map<TrackedDirectory, IndexedFile[]>;
  whole: Set<TrackedDirectory>;
}

/** The files whose inode or times are not those in the index. Git looks on every core, but compares only whole seconds. */
async function changedSinceIndex(place: GitPlace, { top, indexFile }: SpareFiles): Promise<Set<string>> {
  // Git would read each file that is as young as the index.
  const later = new Date(Date.now() + 2 * SECOND);
  utimesSync(indexFile, later, later);
  const args = ["diff-files", "--name-only", "--no-renames", "--ignore-submodules", "-z"];
  const config = ["core.fsmonitor=false", "core.trustCtime=true", "core.checkStat=default"];
  const output = await git({ ...place, workTree: top }, args, { config, env: { GIT_INDEX_FILE: indexFile } });
  return new Set(splitRecords(output, "\0"));
}

/** The directories that are still there, parents first, and whether each has just the entries that git gave it. */
async function checkDirectories(
  top: string,
  directories: readonly TrackedDirectory[],
  isOld: (stat: Stats) => boolean,
): Promise<Map<TrackedDirectory, boolean>> {
  const found = new Map<TrackedDirectory, boolean>();
  await forEachYielding(directories, (directory) => {
    const { path, parent, files, directories: inner } = directory;
    // A link that has taken a directory's place must not be followed.
    const stat = !parent || found.has(parent) ? statOf(top + path) : undefined;
    if (!stat?.isDirectory()) return;
    const isAsMade = parent && isOld(stat) && readdirSync(top + path).length === files.length + inner.length;
    found.set(directory, Boolean(isAsMade));
  });
  return found;
}

/** `place` is any worktree of the repository. `wanted` tells the files that may move if they are untouched. */
export async function findUntouched(
  place: GitPlace,
  spare: SpareFiles,
  directories: readonly TrackedDirectory[],
  wanted: () => Promise<(file: IndexedFile) => boolean>,
): Promise<Untouched> {
  const { top, index, writtenAt } = spare;
  const device = lstatSync(top).dev;
  const isOld = (stat: Stats): boolean => stat.ctimeMs < writtenAt && stat.dev === device;
  const [changed, isWanted, present] = await Promise.all([
    changedSinceIndex(place, spare),
    wanted(),
    checkDirectories(top, directories, isOld),
  ]);
  const isUntouched = (file: IndexedFile): boolean => {
    const stat = statOf(`${top}/${file.path}`);
    return stat !== undefined && isOld(stat) && stat.nlink === 1 && index.describes(file, stat);
  };
  // Whole seconds are proof enough for a file that was written in an earlier second than anyone could touch it.
  const firstSecondOfUse = Math.floor(writtenAt / SECOND);
  const isProven = (file: IndexedFile): boolean =>
    isWanted(file) && !changed.has(file.path) && (index.changeSecondOf(file) < firstSecondOfUse || isUntouched(file));

  const whole = new Set<TrackedDirectory>();
  await forEachYielding([...present].reverse(), ([directory, isAsMade]) => {
    if (isAsMade && directory.directories.every((inner) => whole.has(inner)) && directory.files.every(isProven))
      whole.add(directory);
  });
  const files = new Map<TrackedDirectory, IndexedFile[]>();
  await forEachYielding(present.keys(), (directory) => {
    const all = directory.files;
    files.set(directory, whole.has(directory) ? all : all.filter((file) => isWanted(file) && isUntouched(file)));
  });
  return { files, whole };
}
