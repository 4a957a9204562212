import { basename, dirname, join } from "node:path";
import { branchRef } from "../../git/refs.js";
import { isCopyOf } from "../facts/measure.js";
import { BUSY_BRANCH_FILES } from "../../git/paused.js";
import type { Project } from "../../repo/project.js";
import type { Contents } from "../../model/facts.js";
import type { Undoable } from "../journal/entries.js";
import { isWithin, parentsOf } from "../../base/paths.js";
import { savedPaths } from "../../state/saved.js";
import { exists, listDirectory, statOf, writeAtomically } from "../../base/files.js";
import type { ScriptSite } from "../../apply/environment.js";
import { move, moveBetween } from "../store/move.js";
import { existsWithin } from "../store/save.js";
import { discard, moveToTrash } from "../trash.js";

/** The parts of saved metadata that decide how files are checked out. */
const CHECKOUT_SETTINGS = ["info", "config.worktree"];

/** The parts that belong to the new registration, or that git must write itself. */
const NOT_RESTORED = /^(gitdir|commondir|locked|HEAD|reftable|coppice.*|.*\.lock)$/;

/** The commit that the entry's checkout stood on. */
const commitOf = (entry: Undoable): string | undefined => entry.detachedAt ?? entry.head;

async function putBackMetadata(
  project: Project,
  entry: Undoable,
  gitDir: string,
  wanted: (name: string) => boolean,
): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  for (const name of listDirectory(metadata).filter((name) => !NOT_RESTORED.test(name) && wanted(name))) {
    // What the worktree has gathered by itself since is never replaced.
    if (["refs", "modules", "logs"].includes(name) && listDirectory(join(gitDir, name)).length > 0) continue;
    if (statOf(join(gitDir, name))?.isDirectory()) moveToTrash(project, join(gitDir, name));
    await move(project, join(metadata, name), join(gitDir, name));
  }
}

/** Before the checkout: its sparse patterns and its own config. */
export function putBackSettings(project: Project, entry: Undoable, gitDir: string): Promise<void> {
  return putBackMetadata(project, entry, gitDir, (name) => CHECKOUT_SETTINGS.includes(name));
}

/** Points a saved rebase or bisect at the branch that it comes back on. Aborting it would else rewind the newer one. */
function renameBusyBranch(metadata: string, branch: string): void {
  for (const file of BUSY_BRANCH_FILES.map((name) => join(metadata, name)).filter(exists))
    writeAtomically(file, `${file.endsWith("head-name") ? branchRef(branch) : branch}\n`, 0o666);
}

/** Last of all: its own refs, and the index and any paused operation unless `contents` shows newer ones. */
export function putBackState(
  project: Project,
  entry: Undoable,
  { gitDir, branch }: ScriptSite,
  contents: Contents,
): Promise<void> {
  if (branch && branch !== entry.branch) renameBusyBranch(savedPaths(project.stateDir, entry.id).metadata, branch);
  const fits = entry.inProgress === true && contents.head === commitOf(entry);
  return putBackMetadata(project, entry, gitDir, (name) => {
    if (name === "index") return fits && contents.staged.length === 0;
    return name === "refs" || (fits && !CHECKOUT_SETTINGS.includes(name));
  });
}

/** Tells whether what is at a path must not be overwritten. With no `contents`, everything must not. */
export function newerWorkTest(entry: Undoable, directory: string, contents?: Contents): (path: string) => boolean {
  const touches = (path: string, others: readonly string[]): boolean =>
    others.some((other) => isWithin(path, other) || isWithin(other, path));
  const work = contents
    ? [...contents.changed, ...contents.untracked, ...contents.unique, ...contents.repositories]
    : [];
  return (path) => {
    if (!exists(join(directory, path))) return false;
    if (!contents || touches(path, work)) return true;
    // On another commit, a tracked file is newer work too.
    return contents.head !== commitOf(entry) && !touches(path, contents.copies);
  };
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
    if (existsWithin(directory, file) && !isWork(file)) await discard(project, join(directory, file));
  }

  const left: string[] = [];
  async function place(file: string): Promise<void> {
    const [from, to] = [join(files, file), join(directory, file)];
    if (!exists(from)) return;
    if (parentsOf(file).some((parent) => statOf(join(directory, parent))?.isDirectory() === false)) left.push(file);
    else if (!isWork(file)) {
      if (statOf(to)?.isDirectory() || statOf(from)?.isDirectory()) await discard(project, to);
      await moveBetween(project, files, directory, file);
    } else if (entry.kind === "set-aside" && project.managedDirs.includes(directory)) {
      await move(project, from, join(dirname(to), `${basename(to)}-restored-${entry.id}`));
    } else if (isCopyOf(from, to)) moveToTrash(project, from);
    else if (statOf(from)?.isDirectory() && statOf(to)?.isDirectory() && !exists(join(from, ".git"))) {
      for (const name of listDirectory(from)) await place(join(file, name));
    } else left.push(file);
  }
  for (const file of entry.files) await place(file);
  return left;
}
