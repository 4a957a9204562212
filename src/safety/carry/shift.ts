// Takes a checkout from one state of uncommitted work to another. Both halves of a carry are this, and so are both
// halves of its undoing. It can be repeated after a kill, and leaves alone each path that has something newer.
//
// 1. Write the new files outside the checkout, so that a filter which is slow or fails finds nothing half done.
// 2. Set the index.
// 3. Rename each old file away, and look at it again: one that was saved since the comparison goes straight back.
//    Then put the new one in its place, unless a file has been made there meanwhile.

import { chmodSync, constants, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { exists, listDirectory, makePrivateDirectory, removeEmptyDirectories, statOf } from "../../base/files.js";
import { parentsOf } from "../../base/paths.js";
import { newId } from "../../base/text.js";
import { type GitPlace, git, nulTerminated } from "../../git/git.js";
import { withTemporaryIndex } from "../../git/index-file.js";
import { stageChanges } from "../../git/uncommitted.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { retryOnGitLock } from "../journal/report.js";
import { moveBetween, moveIfFree } from "../store/move.js";
import { existsWithin } from "../store/save.js";
import { savedPaths } from "../store/saved.js";
import { type Comparison, stampOf } from "./compare.js";

/**
 * Files to copy in place of git's version of them, which lacks their permissions, their own line endings and whatever a
 * filter strips. A copy is used only if its original still has the stamp that is given here.
 */
export interface Originals {
  directory: string;
  stamps: ReadonlyMap<string, string | undefined>;
}

export interface ShiftOptions {
  /** The carry's entry. */
  id: string;
  /** Keep the old files in the saved store. Otherwise they are deleted. */
  save?: boolean;
  originals?: Originals;
}

/** Returns whether the file was copied whole. */
function copyOriginal({ directory, stamps }: Originals, path: string, drafts: string): boolean {
  const original = join(directory, path);
  if (!stamps.has(path) || !statOf(original)?.isFile()) return false;
  mkdirSync(dirname(join(drafts, path)), { recursive: true });
  for (const parent of parentsOf(path))
    chmodSync(join(drafts, parent), (statOf(join(directory, parent))?.mode ?? 0) | 0o700);
  copyFileSync(original, join(drafts, path), constants.COPYFILE_FICLONE);
  return stampOf(original) === stamps.get(path);
}

async function writeFromCommit(place: GitPlace, commit: string, paths: string[], drafts: string): Promise<void> {
  if (paths.length === 0) return;
  await withTemporaryIndex(async (temporary) => {
    const options = { ...temporary, config: [...(temporary.config ?? []), "core.sparseCheckout=false"] };
    await git(place, ["read-tree", "--no-recurse-submodules", commit], options);
    const args = ["checkout-index", "--force", `--prefix=${drafts}/`, "-z", "--stdin"];
    await git(place, args, { ...options, input: nulTerminated(paths) });
  });
}

/** The directories at and below a path, the deepest first. */
function directoriesAt(path: string): string[] {
  if (!statOf(path)?.isDirectory()) return [];
  return [...listDirectory(path).flatMap((name) => directoriesAt(join(path, name))), path];
}

/** Step 3. Returns the paths that were written to meanwhile, and so stay as they are. */
async function swapFiles(project: Project, comparison: Comparison, drafts: string, aside: string): Promise<string[]> {
  const { files, unchanged, arrived } = comparison;
  const top = comparison.checkout.path;
  const newer = new Set<string>();
  async function takeOut(path: string): Promise<void> {
    if (!unchanged.has(path) || !exists(join(top, path))) return;
    await moveBetween(project, top, aside, path);
    if (stampOf(join(aside, path)) === unchanged.get(path)) return;
    newer.add(path);
    await moveIfFree(project, aside, top, path);
  }
  // Deletions come first, since a file and a directory may have traded places.
  const deleted = files.filter(({ after }) => !after).map(({ path }) => path);
  for (const path of deleted) await takeOut(path);
  for (const { path } of files.filter(({ after }) => after)) {
    await takeOut(path);
    const isBelowFile = parentsOf(path).some((parent) => statOf(join(top, parent))?.isDirectory() === false);
    if (!isBelowFile) removeEmptyDirectories(directoriesAt(join(top, path)));
    const placed = !isBelowFile && (await moveIfFree(project, drafts, top, path));
    if (!placed && !arrived.has(path)) newer.add(path);
  }
  // As with git, the directory that the user stands in stays.
  const parents = [...new Set(deleted.flatMap(parentsOf))].filter((parent) => existsWithin(top, parent));
  const deepestFirst = parents.map((parent) => join(top, parent)).sort((a, b) => b.length - a.length);
  removeEmptyDirectories(deepestFirst.filter((directory) => directory !== project.cwd));
  return [...newer];
}

/** Returns the paths that it left alone, because they have something newer. */
export async function shift(project: Project, comparison: Comparison, options: ShiftOptions): Promise<string[]> {
  const { checkout, from, to, files, staged } = comparison;
  const place = placeOf(project, checkout);
  const saved = savedPaths(project.stateDir, options.id);
  const temporary = join(saved.root, "temporary");
  // A git that outlived a killed command may still be writing into that command's directory.
  const drafts = join(temporary, newId());
  const aside = options.save ? saved.files : `${drafts}-old`;
  for (const directory of [drafts, aside]) makePrivateDirectory(directory);
  try {
    const { originals } = options;
    const wanted = files.filter(({ after }) => after).map(({ path }) => path);
    const fromGit = wanted.filter((path) => !(originals && copyOriginal(originals, path, drafts)));
    await writeFromCommit(place, to.files, fromGit, drafts);

    const touched = new Set([...files, ...staged].map(({ path }) => path));
    const unintended = from.intended.filter((path) => touched.has(path)).map((path) => ({ path, after: undefined }));
    await retryOnGitLock(project, () => stageChanges(place, [...unintended, ...staged], to.head.length));
    const newer = await swapFiles(project, comparison, drafts, aside);
    const input = nulTerminated(to.intended.filter((path) => touched.has(path) && existsWithin(checkout.path, path)));
    const intend = ["add", "--intent-to-add", "--force", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul"];
    if (input) await retryOnGitLock(project, () => git(place, intend, { input, env: { GIT_LITERAL_PATHSPECS: "1" } }));
    // This only spares later commands the reading of these files, so it may fail.
    await git(place, ["update-index", "-q", "--refresh"], { expect: "any" });
    return [...comparison.newer, ...newer];
  } finally {
    rmSync(temporary, { recursive: true, force: true });
    removeEmptyDirectories([saved.files, saved.root]);
  }
}
