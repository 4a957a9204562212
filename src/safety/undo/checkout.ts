// The steps of a restore that write a checkout's files. They need the worktree's lease, and they run the project's
// filters, so the caller must not hold the repository's lock.

import { establish, isUnknown } from "../../base/fact.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { git, splitRecords } from "../../git/git.js";
import { resolveCommit } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { type Contents, readContents } from "../facts/contents.js";
import type { WorktreeStatus } from "../facts/status.js";
import type { Undoable } from "../journal/entries.js";
import { filesInTheWay } from "../reset/checkout.js";
import { newerWorkTest } from "./put-back.js";

/** Whether the entry can come back into this worktree, whose branch is at `tip`, without overwriting an edit. */
export async function isCleanFor(
  project: Project,
  entry: Undoable,
  worktree: WorktreeStatus,
  tip: string,
): Promise<boolean> {
  const contents = await establish(() => readContents(project, worktree));
  if (isUnknown(contents) || contents.changed.length > 0 || worktree.paused) return false;
  return entry.kind !== "reset" || (await filesInTheWay(project, worktree.path, tip, entry.head ?? tip)).length === 0;
}

/**
 * Undoes a reset in a clean worktree. One git call moves the files and the branch, so no kill can come between them.
 */
export async function rewindCheckout(project: Project, worktree: WorktreeStatus, head: string): Promise<void> {
  await git(placeOf(project, worktree), ["reset", "--quiet", "--hard", "--no-recurse-submodules", head, "--"]);
}

/** A paused rebase or bisect stands on a commit of its own, not on its branch. Git refuses to overwrite edits here. */
export async function returnToPausedCommit(
  project: Project,
  entry: Undoable,
  worktree: WorktreeLocation,
): Promise<void> {
  const { inProgress, detachedAt } = entry;
  const place = placeOf(project, worktree);
  if (!worktree.branch || !inProgress || !detachedAt || (await resolveCommit(place, "HEAD")) === detachedAt) return;
  const args = ["switch", "--quiet", "--detach", "--no-overwrite-ignore", detachedAt];
  await git(place, args, { config: ["core.hooksPath=/dev/null"] });
}

/** A pruned worktree's files were lost with its directory, but the index that came back has what was staged. */
export async function writeStagedFiles(
  project: Project,
  entry: Undoable,
  worktree: WorktreeLocation,
  contents: Contents,
): Promise<void> {
  const place = placeOf(project, worktree);
  const isNewerWork = newerWorkTest(entry, worktree.path, contents);
  const differing = splitRecords(await git(place, ["ls-files", "-z", "--modified"]), "\0");
  const input = differing.flatMap((file) => (isNewerWork(file) ? [] : `${file}\0`)).join("");
  await git(place, ["checkout-index", "--force", "--quiet", "-z", "--stdin"], { input, expect: [0, 1] });
}
