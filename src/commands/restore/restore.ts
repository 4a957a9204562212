// Undoes entries of the journal, and never overwrites newer work.
//
// 1. Choose the entries: those that the target names, or all of the latest command.
// 2. Put the branch back and lease a worktree for it (destination.ts). If the branch has newer work, the old one comes
//    back beside it under another name. Each choice is journalled, so a restore that was killed goes on in that place.
// 3. Check the commit out, and move the saved files back, then the index and any paused operation (safety/undo/).
// 4. Clear the entry from the saved store, unless something could not go back.
//
// A sync (sync.ts), a landing (landing.ts) and a carry (safety/carry/undo.ts) have their own ways back.

import { resolve } from "node:path";
import { CoppiceError, throwIfAborted } from "../../base/errors.js";
import { type CommonOptions, warn } from "../../base/events.js";
import { exists } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { NameError } from "../../base/name-error.js";
import { isWithin } from "../../base/paths.js";
import { didYouMean, nearest } from "../../base/suggest.js";
import { shellWord } from "../../base/text.js";
import { markConfined } from "../../exec/confine/state.js";
import { commonDirOf, isLinkedBothWays, linkedMetadata } from "../../git/links.js";
import { branchRef, resolveCommit } from "../../git/refs.js";
import { push } from "../../git/remote.js";
import { placeOf } from "../../git/worktrees.js";
import { restoreLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { mainPlace } from "../../repo/project.js";
import { assumedRecord, updateRecord } from "../../repo/worktree-record.js";
import { isCarry } from "../../safety/carry/carry.js";
import { undoCarry } from "../../safety/carry/undo.js";
import { readContents } from "../../safety/facts/contents.js";
import { readWorktreeStatus } from "../../safety/facts/status.js";
import type { Undoable } from "../../safety/journal/entries.js";
import {
  readHistory,
  type UndoableChange,
  undoableByDefault,
  undoneTogether,
  warnOfTornLines,
} from "../../safety/journal/history.js";
import { appendNote } from "../../safety/journal/journal.js";
import { outputOf, savedOutput } from "../../safety/store/extras.js";
import { savedPaths } from "../../safety/store/saved.js";
import { emptyTrashInBackground } from "../../safety/trash.js";
import { returnToPausedCommit, writeStagedFiles } from "../../safety/undo/checkout.js";
import { presentPath } from "../../safety/undo/present-path.js";
import { clearRestored, putBackFiles, putBackSettings, putBackState } from "../../safety/undo/put-back.js";
import { withRecovery } from "../../safety/with-recovery.js";
import { updateEnvCopies } from "../../setup/env-copies.js";
import { confineIfAsked } from "../../worktree/begin-confinement.js";
import { checkOut, completeCheckout } from "../../worktree/checkout.js";
import { copyAgain } from "./copies.js";
import { type LeasedCheckout, prepareDestination } from "./destination.js";
import { undoLanding } from "./landing.js";
import type { Restored } from "./result.js";
import { undoSync, withRestOfSync } from "./sync.js";

export interface RestoreOptions extends CommonOptions {
  /** An id from `log`, or a branch. Default: the latest command that removed or reset something. */
  target?: string | undefined;
}

export type { Restored };

export interface RestoreResult {
  restored: Restored[];
}

const SEE_THE_LOG = "See what can be restored: coppice log";

/** The change with its paths as they are now, in case the repository has moved. */
function inPresentPlace(project: Project, change: UndoableChange): UndoableChange {
  const { entry, begun } = change;
  const now = (path: string | undefined): string | undefined => path && presentPath(project, path, entry.root);
  return { ...change, entry: { ...entry, path: now(entry.path) }, begun: begun && { ...begun, path: now(begun.path) } };
}

/** The saved files of a change that the store still holds. */
function stillHeld(project: Project, { entry, hasFiles }: UndoableChange): string[] {
  return [...(hasFiles ? entry.files : []), ...savedOutput(project.stateDir, entry)];
}

/** The changes that `target` means, newest first. All that one command did comes back together. */
function changesToUndo(project: Project, target: string | undefined): UndoableChange[] {
  const history = readHistory(project);
  warnOfTornLines(project, history);
  const all = [...history.changes.values()].reverse().map((change) => inPresentPlace(project, change));
  const names = [target, resolve(project.cwd, target ?? "")];
  const open = all.filter(({ state }) => state === "restorable");
  const matches = ({ entry }: UndoableChange): boolean =>
    [entry.id, entry.branch, entry.path, entry.metadata].some((name) => name && names.includes(name));
  const wholeSync = withRestOfSync(target, open, all);
  if (wholeSync.length > 0) return wholeSync;
  const candidates =
    target === undefined
      ? undoableByDefault(history).map((change) => inPresentPlace(project, change))
      : open.filter(matches);
  if (candidates.length > 0) return undoneTogether(candidates);
  const damaged = history.damagedLines.length > 0;
  if (target === undefined && !damaged) return [];
  if (target === undefined) {
    const unknown = "The journal is damaged, so it is not known whether there is anything to restore.";
    throw new CoppiceError("nothing-to-restore", unknown, "See what is off: coppice doctor");
  }
  // A change that was restored may have left files in the store, which get another try.
  const past = all.filter(matches);
  if (past.some(({ state }) => state === "restored"))
    return past.filter((change) => change.state === "restored" && stillHeld(project, change).length > 0).slice(0, 1);
  const guess = nearest(
    target,
    open.flatMap(({ entry }) => entry.branch ?? []),
  );
  const message = `Nothing to restore for "${target}"${damaged ? " in what can be read of the damaged journal" : ""}.${didYouMean(guess)}`;
  throw new NameError("nothing-to-restore", message, SEE_THE_LOG, { of: "saved-work", typed: target, better: guess });
}

/** Returns the saved files that newer ones were in the way of. */
async function restoreCheckout(project: Project, entry: Undoable, checkout: LeasedCheckout): Promise<string[]> {
  const { path, gitDir, state } = checkout;
  if (entry.confined && state === "complete") await confineIfAsked(project, checkout, { flag: true, started: true });
  else if (entry.confined) markConfined(gitDir);
  if (state !== "complete") {
    const head = (await resolveCommit(placeOf(project, checkout), "HEAD")) ?? "";
    await putBackSettings(project, entry, gitDir);
    await (state === "empty" ? checkOut : completeCheckout)(project, checkout, head);
  }
  await returnToPausedCommit(project, entry, checkout);
  const status = await readWorktreeStatus(project, gitDir);
  if (!status)
    throw new CoppiceError("not-a-worktree", `${path} went away during the restore.`, `coppice restore ${entry.id}`);
  const contents = await readContents(project, status);
  const left = await putBackFiles(project, entry, path, contents);
  await copyAgain(project, entry, path);
  await putBackState(project, entry, checkout, contents);
  if (entry.kind === "prune" && entry.inProgress) await writeStagedFiles(project, entry, checkout, contents);
  // A file that was in the way of a saved copy is newer work, and no longer that copy.
  const unedited = (entry.copies ?? []).filter((file) => !contents.unique.some((newer) => isWithin(file, newer)));
  await updateEnvCopies(project, checkout, { unedited, edited: entry.files });
  if (assumedRecord(gitDir).ready === false || entry.kind === "reset")
    updateRecord(gitDir, { ready: true, needsSetup: true });
  return left;
}

/** An entry whose commit git has collected can never come back, so it is marked as dropped and stops being offered. */
async function requireCommit(project: Project, { entry, hasFiles }: UndoableChange): Promise<void> {
  const commit = entry.head ?? entry.detachedAt;
  if (!commit || !/[^0]/.test(commit) || (await resolveCommit(project, commit))) return;
  appendNote(project, { kind: "drop", of: entry.id, message: `The commit of ${entry.id} no longer exists.` });
  const { files } = savedPaths(project.stateDir, entry.id);
  const hint = hasFiles ? `Its files are still saved: ls -AR ${shellWord(files)}` : SEE_THE_LOG;
  throw new CoppiceError(
    "nothing-to-restore",
    `The commit ${commit.slice(0, 7)} is no longer in this repository.`,
    hint,
  );
}

/** Files that were set aside go back into the directory that they came from, which a restore cannot choose anew. */
function requirePlaceFor(project: Project, { id, extras, path = "" }: Undoable): void {
  if (extras && !exists(path)) {
    const message = `${path} is gone, so the build output that was trimmed from it has no place to go back to.`;
    throw new CoppiceError("nothing-to-restore", message, `Restore that worktree first, or: coppice drop ${id}`);
  }
  // A copy of a repository has the original's entries, but not the worktrees that lie outside it.
  const gitDir = isLinkedBothWays(path) && linkedMetadata(path);
  if (gitDir && commonDirOf(gitDir) !== project.gitDir) {
    const message = `${path} is a worktree of another repository, so the files of ${id} stay in the saved store.`;
    const hint = `To see them: ls -AR ${shellWord(savedPaths(project.stateDir, id).root)}`;
    throw new CoppiceError("nothing-to-restore", message, hint);
  }
}

async function restoreChange(project: Project, change: UndoableChange): Promise<Restored> {
  const { entry } = change;
  await requireCommit(project, change);
  const held = stillHeld(project, change);
  if (entry.files.length > 0 && !change.hasFiles && !change.begun)
    warn(project.context, `The files saved with ${entry.id} were dropped to make room.`);
  else if (held.length < entry.files.length + outputOf(entry).length && !change.begun)
    warn(project.context, `The build output saved with ${entry.id} has been dropped since.`);
  let { branch, path } = entry;
  let left: string[] = [];
  const remote = entry.kind === "delete-remote" ? entry.remote : undefined;
  const inPlace = entry.cause === "sync" && !change.begun ? await undoSync(project, entry) : undefined;
  if (inPlace) path = inPlace.path;
  else if (remote) await push(mainPlace(project), remote, [`${entry.head}:${branchRef(branch ?? "")}`]);
  else if (isCarry(entry)) {
    const newer = await undoCarry(project, entry);
    [branch, left] = [undefined, held.filter((file) => newer.includes(file))];
  } else if (entry.kind === "set-aside") {
    requirePlaceFor(project, entry);
    appendNote(project, { kind: "restoring", of: entry.id, message: `Restoring into ${path}.` });
    left = await putBackFiles(project, entry, path ?? "");
  } else {
    const destination = await prepareDestination(project, change);
    const { checkout } = destination;
    [branch, path] = [destination.branch, checkout?.path];
    left = checkout ? await restoreCheckout(project, entry, checkout).finally(checkout.lease.release) : entry.files;
  }
  const stillSaved = await clearRestored(project, entry, left);
  const message = `Restored ${branch ?? path}${remote ? ` on ${remote}` : ""} (${entry.id}).`;
  appendNote(project, { kind: "restore", of: entry.id, branch, path, message });
  const files = held.filter((file) => !left.includes(file));
  return {
    id: entry.id,
    branch: branch ?? null,
    path: path ?? null,
    ...(remote && { remote }),
    files,
    left: stillSaved,
  };
}

/** Undoes a removal, reset, discard, sync or carry, or by its id a landing. It never overwrites newer work. */
export function restore(options: RestoreOptions = {}): Promise<RestoreResult> {
  return withRecovery(options, (project) =>
    withLock(restoreLock(project), options.signal, async () => {
      const landing = await undoLanding(project, options.target, (change) =>
        restoreChange(project, inPresentPlace(project, change)),
      );
      const restored = landing ?? [];
      for (const change of landing ? [] : changesToUndo(project, options.target)) {
        throwIfAborted(options.signal);
        restored.push(await restoreChange(project, change));
      }
      emptyTrashInBackground(project);
      return { restored };
    }),
  );
}
