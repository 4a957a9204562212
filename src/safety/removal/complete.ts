import { renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { exists, listDirectory, makePrivateDirectory, removeEmptyDirectories } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { PRIVATE_DIRECTORY } from "../../exec/confine/state.js";
import { releasePorts } from "../../exec/port-reservations.js";
import { dropBranchSettings } from "../../git/branch-settings.js";
import { ownRefsDirectory } from "../../git/own-refs.js";
import { branchRef, resolveCommit, updateRefs } from "../../git/refs.js";
import { checkedOutBranches } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";
import type { Intent, Undoable } from "../journal/entries.js";
import { releaseSharedHooks } from "../shared-hooks.js";
import { closeEntry } from "../store/save.js";
import { CHECKOUT_SETTINGS, savedPaths, USERS_NOTES } from "../store/saved.js";
import { moveToTrash } from "../trash.js";

/** Moves git's metadata for the worktree to the saved store, and deletes what a restore would not need. */
function dropMetadata(project: Project, entry: Undoable): void {
  const saved = savedPaths(project.stateDir, entry.id);
  // The directory in the store is also the sign that this step is done, so it stays until the entry is closed.
  const original = join(project.gitDir, "worktrees", entry.metadata ?? "");
  if (entry.metadata && !exists(saved.metadata) && exists(original)) {
    releasePorts(original);
    makePrivateDirectory(saved.root);
    renameSync(original, saved.metadata);
  }
  if (entry.inProgress || entry.kind === "prune") return;
  const ownRefs = ownRefsDirectory(saved.metadata);
  for (const name of listDirectory(saved.metadata)) {
    const path = join(saved.metadata, name);
    if (name === "modules" || name === PRIVATE_DIRECTORY) moveToTrash(project, path);
    else if (![...CHECKOUT_SETTINGS, ...USERS_NOTES, ownRefs].includes(name)) {
      rmSync(path, { recursive: true, force: true });
    }
  }
}

/** Deletes the branch only if it still is where it was judged, and nobody has checked it out since. */
async function dropBranch(project: Project, { branch, head }: Undoable): Promise<boolean> {
  if (!branch || !head || (await checkedOutBranches(project)).has(branch)) return false;
  try {
    await updateRefs(project, [{ ref: branchRef(branch), to: null, from: head }], "removed");
  } catch (error) {
    if (await resolveCommit(project, branchRef(branch))) {
      warn(project.context, `Kept the branch ${branch}: ${messageOf(error)}`);
      return false;
    }
  }
  await dropBranchSettings(project, branch);
  return true;
}

/**
 * Carries out a decided removal. Every step is safe to repeat. Returns its entry, and the checkout's name in the
 * trash.
 */
export async function completeRemoval(
  project: Project,
  { entry, holding }: Intent,
): Promise<{ entry: Undoable; trash: string[] }> {
  if (entry.path && !exists(entry.path)) await releaseSharedHooks(project, entry.path, true);
  dropMetadata(project, entry);
  const trash = holding && exists(holding) ? [moveToTrash(project, holding)] : [];
  const done = { ...entry, branchDeleted: entry.branchDeleted && (await dropBranch(project, entry)) };
  closeEntry(project, done);
  // Another tool may have nested the worktree, as `feat/login`, and the directories above it are now empty.
  const managed = project.managedDirs.find((directory) => entry.path && isWithin(dirname(entry.path), directory));
  for (let parent = dirname(entry.path ?? ""); managed && parent !== managed; parent = dirname(parent)) {
    removeEmptyDirectories([parent]);
  }
  return { entry: done, trash };
}
