import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isSeenOpen } from "../../base/processes.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { filteredPaths } from "../../git/filters.js";
import { type GitOptions, type GitPlace, git, splitRecords } from "../../git/git.js";
import { directoryOf } from "../../git/index-file.js";
import { type IndexedFile, IndexStats } from "../../git/index-stats.js";
import { isTrue } from "../../git/repository.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { readCheckoutNote } from "../../setup/spares/checkout-note.js";
import { trashInBackground } from "../../setup/spares/discard.js";
import { checkoutKey, claimSpareDirectory, notedIndexFile, spareFilesDir } from "../../setup/spares/store.js";
import type { Conditions } from "./conditions.js";
import { moveUntouched } from "./move.js";
import { needsNewTimes, newTime } from "./times.js";
import { type TrackedDirectory, trackedDirectories } from "./tree.js";
import { findUntouched } from "./untouched.js";

/** Points git at a spare's index. A file system monitor would vouch for files that it saw in another place. */
export const withSpareIndex = (file: string): GitOptions => ({
  env: { GIT_INDEX_FILE: file },
  config: ["core.fsmonitor=false"],
});

/** The paths that git must write itself: those that differ in HEAD, and those of a filter, whose output can vary. */
async function pathsForGit(
  place: GitPlace,
  index: string,
  { differs, hasFilters }: { differs: boolean; hasFilters: boolean },
): Promise<{ differing: string[]; filtered: string[] }> {
  const options = withSpareIndex(index);
  const [diff, filtered] = await Promise.all([
    differs ? git(place, ["diff-index", "--cached", "--name-only", "--no-renames", "-z", "HEAD", "--"], options) : "",
    hasFilters ? filteredPaths(place, options) : [],
  ]);
  return { differing: splitRecords(diff, "\0"), filtered };
}

/** A test for the files that are not among the paths, and to which no `.gitattributes` among them applies. */
function allBut(paths: readonly string[]): (file: IndexedFile) => boolean {
  const named = new Set(paths);
  const converted = paths.filter((path) => /(^|\/)\.gitattributes$/i.test(path)).map(directoryOf);
  return ({ path }) => !named.has(path) && !converted.some((directory) => path.startsWith(directory));
}

/** Where case is ignored, such directories are one on the disk, and its name depends on which git made first. */
function differOnlyInCase(directories: readonly TrackedDirectory[]): boolean {
  return new Set(directories.map(({ path }) => path.toLowerCase())).size < directories.length;
}

/** What a spare has given a worktree. */
export interface Taken {
  /** An index of the spare's commit, which is true of the files that have arrived. */
  draft: string;
  /** Only what differs in HEAD is missing, so git need not look for the other files. */
  lacksOnlyChanges: boolean;
}

/**
 * Moves into an empty worktree what a spare has of HEAD's files. Returns undefined if there is no spare. However it
 * ends, the worktree holds nothing but some of HEAD's files, as it would after a checkout that was killed.
 */
export async function takeSpareCheckout(
  project: Project,
  worktree: WorktreeLocation,
  head: string,
  { hash, hasFilters }: Conditions,
): Promise<Taken | undefined> {
  const directory = claimSpareDirectory(project, checkoutKey(hash));
  if (!directory) return undefined;
  try {
    const noted = readCheckoutNote(directory);
    if (noted?.note.conditions !== hash) return undefined;
    // What is open follows a rename, so a program left from the earlier worktree would write into the new one.
    if (isSeenOpen(spareFilesDir(directory))) return undefined;
    const { commit, writtenAt } = noted.note;
    const index = new IndexStats(noted.index, project.settings.get("extensions.objectformat"));
    const files = index.files();
    const directories = trackedDirectories(files);
    if (isTrue(project.settings.get("core.ignorecase")) && differOnlyInCase(directories)) return undefined;
    const place = placeOf(project, worktree);
    const spare = { top: spareFilesDir(directory), indexFile: notedIndexFile(directory), index, writtenAt };
    const forGit = pathsForGit(place, spare.indexFile, { differs: commit !== head, hasFilters });
    const wanted = async (): Promise<(file: IndexedFile) => boolean> => {
      const { differing, filtered } = await forGit;
      return allBut([...differing, ...filtered]);
    };
    const [{ differing }, untouched] = await Promise.all([forGit, findUntouched(place, spare, directories, wanted)]);
    const time = needsNewTimes(project, files) ? newTime() : undefined;
    const moved = await moveUntouched(spare, untouched, worktree.path, time);
    if (moved === 0) return undefined;
    const draft = join(worktree.gitDir, "coppice-spare.index");
    writeFileSync(draft, index.toBytes());
    // Two names that are not UTF-8 can read the same here, so such a name vouches for no file.
    const changed = new Set(differing.filter((path) => !path.includes("\uFFFD")));
    return { draft, lacksOnlyChanges: moved + files.filter(({ path }) => changed.has(path)).length === index.count };
  } finally {
    trashInBackground(project, [directory]);
  }
}
