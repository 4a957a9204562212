import { basename, dirname, join } from "node:path";
import { exists, isEmptied, listDirectory, statOf, writeAtomically } from "../../base/files.js";
import { isWithin, parentsOf } from "../../base/paths.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { copyReftableRefs } from "../../git/own-refs.js";
import { BUSY_BRANCH_FILES } from "../../git/paused.js";
import { branchRef } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import type { Contents } from "../facts/contents.js";
import { isCopyOf } from "../facts/copies.js";
import { mayBeEdited } from "../facts/dependency-edits.js";
import { submodulesWithOwnCommits } from "../facts/submodules.js";
import type { Undoable } from "../journal/entries.js";
import { rememberEdits } from "../store/dependency-edits.js";
import { moveBetween, movePath } from "../store/move.js";
import { existsWithin } from "../store/save.js";
import { CHECKOUT_SETTINGS, savedPaths, USERS_NOTES } from "../store/saved.js";
import { moveToTrash, trashPath } from "../trash.js";

/** The parts that belong to the new registration, or that git must write itself. */
const NOT_RESTORED = /^(gitdir|commondir|locked|HEAD|reftable|coppice.*|.*\.lock)$/;

const isRestored = (name: string): boolean => USERS_NOTES.includes(name) || !NOT_RESTORED.test(name);

/** The commit that the entry's checkout stood on. */
const commitOf = (entry: Undoable): string | undefined => entry.detachedAt ?? entry.head;

async function putBackMetadata(
  project: Project,
  entry: Undoable,
  gitDir: string,
  wanted: (name: string) => boolean,
): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  for (const name of listDirectory(metadata).filter((name) => isRestored(name) && wanted(name))) {
    // Git cannot read an index that a power cut emptied, so the one that the checkout made stays.
    if (name === "index" && isEmptied(join(metadata, name))) continue;
    // What the worktree has gathered by itself since is never replaced.
    if (["refs", "modules", "logs", ...USERS_NOTES].includes(name) && listDirectory(join(gitDir, name)).length > 0)
      continue;
    if (statOf(join(gitDir, name))?.isDirectory()) moveToTrash(project, join(gitDir, name));
    await movePath(project, join(metadata, name), join(gitDir, name));
  }
}

/**
 * Puts back the worktree's sparse patterns and its own config, which must be there before its files are checked out.
 */
export function putBackSettings(project: Project, entry: Undoable, gitDir: string): Promise<void> {
  return putBackMetadata(project, entry, gitDir, (name) => CHECKOUT_SETTINGS.includes(name));
}

/**
 * Points a saved rebase or bisect at the branch that it comes back on. Otherwise an abort would rewind the original
 * branch.
 */
function renameBusyBranch(metadata: string, branch: string): void {
  for (const file of BUSY_BRANCH_FILES.map((name) => join(metadata, name)).filter(exists))
    writeAtomically(file, `${file.endsWith("head-name") ? branchRef(branch) : branch}\n`, 0o666);
}

/** Puts back the worktree's own refs and notes, and its index and any paused operation unless `contents` shows newer ones. */
export async function putBackState(
  project: Project,
  entry: Undoable,
  { gitDir, branch }: WorktreeLocation,
  contents: Contents,
): Promise<void> {
  if (branch && branch !== entry.branch) renameBusyBranch(savedPaths(project.stateDir, entry.id).metadata, branch);
  const fits = entry.inProgress === true && contents.head === commitOf(entry);
  await copyReftableRefs(savedPaths(project.stateDir, entry.id).metadata, { gitDir, context: project.context }, fits);
  return putBackMetadata(project, entry, gitDir, (name) => {
    if (name === "index") return fits && contents.staged.length === 0;
    return name === "refs" || USERS_NOTES.includes(name) || (fits && !CHECKOUT_SETTINGS.includes(name));
  });
}

/**
 * Makes a test of whether a path holds work that must not be overwritten. With no `contents`, any file counts as such.
 */
export function newerWorkTest(entry: Undoable, directory: string, contents?: Contents): (path: string) => boolean {
  const touches = (path: string, others: readonly string[]): boolean =>
    others.some((other) => isWithin(path, other) || isWithin(other, path));
  const work = contents
    ? [
        ...contents.changed,
        ...contents.untracked,
        ...contents.unique,
        ...contents.smallOutput,
        ...contents.repositories,
      ]
    : [];
  return (path) => {
    if (!exists(join(directory, path))) return false;
    const isEdited = mayBeEdited(directory, path);
    if (isEdited !== undefined) return isEdited || touches(path, work);
    if (!contents || touches(path, work)) return true;
    // On another commit, a tracked file is newer work too.
    return contents.head !== commitOf(entry) && !touches(path, contents.copies);
  };
}

/**
 * Moves the entry's extras back wherever nothing has taken their place, and returns those that stay in the store. It
 * goes by what the store holds, so it also serves an entry that was rebuilt from a damaged intent.
 */
async function putBackExtras(project: Project, entry: Undoable, directory: string): Promise<string[]> {
  const { extras } = savedPaths(project.stateDir, entry.id);
  const copies = new Set(entry.copies);
  const left: string[] = [];
  async function place(file: string): Promise<void> {
    const [from, to] = [join(extras, file), join(directory, file)];
    if (!exists(to)) await moveBetween(project, extras, directory, file);
    else if (statOf(from)?.isDirectory() && statOf(to)?.isDirectory()) {
      for (const name of listDirectory(from)) await place(join(file, name));
    } else if (!copies.has(file) && !isCopyOf(from, to)) left.push(file);
  }
  for (const name of listDirectory(extras)) await place(name);
  return left;
}

/** Moves the entry's files back into `directory`, and returns those that newer files keep in the store. */
export async function putBackFiles(
  project: Project,
  entry: Undoable,
  directory: string,
  contents?: Contents,
): Promise<string[]> {
  const { files } = savedPaths(project.stateDir, entry.id);
  const isWork = newerWorkTest(entry, directory, contents);
  for (const file of entry.missing ?? []) {
    if (existsWithin(directory, file) && !isWork(file)) await trashPath(project, join(directory, file));
  }

  const left: string[] = [];
  async function place(file: string): Promise<void> {
    const [from, to] = [join(files, file), join(directory, file)];
    if (!exists(from)) return;
    if (parentsOf(file).some((parent) => statOf(join(directory, parent))?.isDirectory() === false)) left.push(file);
    else if (!isWork(file)) {
      if (statOf(to)?.isDirectory() || statOf(from)?.isDirectory()) await trashPath(project, to);
      await moveBetween(project, files, directory, file);
    } else if (entry.kind === "set-aside" && project.managedDirs.includes(directory)) {
      await movePath(project, from, join(dirname(to), `${basename(to)}-restored-${entry.id}`));
    } else if (isCopyOf(from, to)) moveToTrash(project, from);
    else if (statOf(from)?.isDirectory() && statOf(to)?.isDirectory() && !exists(join(from, ".git"))) {
      for (const name of listDirectory(from)) await place(join(file, name));
    } else left.push(file);
  }
  for (const file of entry.files) await place(file);
  rememberEdits(
    directory,
    entry.files.filter((file) => !left.includes(file)),
  );
  return [...left, ...(await putBackExtras(project, entry, directory))];
}

/** Clears a restored entry from the store, unless some of it could not go back. Returns the paths of what stays. */
export async function clearRestored(project: Project, entry: Undoable, left: readonly string[]): Promise<string[]> {
  const saved = savedPaths(project.stateDir, entry.id);
  // No pin can hold a submodule's commits, so its repository must stay saved if a newer one was in its way.
  const modules = await submodulesWithOwnCommits({ gitDir: saved.metadata, context: project.context });
  const stillSaved = [
    ...left.map((file) => join(exists(join(saved.extras, file)) ? saved.extras : saved.files, file)),
    ...modules.map((name) => join(saved.metadata, "modules", name)),
  ];
  if (stillSaved.length === 0) moveToTrash(project, saved.root);
  return stillSaved;
}
