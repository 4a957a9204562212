// Moves one checkout's uncommitted work to another, in a way that `restore` can undo. The stash is never used: all
// worktrees share it, so another command could pop what this one pushed.
//
// 1. Write the intent, and pin the work as it is and as it applies to the target's commit (plan.ts has read it).
// 2. Write it into the target. The source still has it all, so a kill up to here is taken back.
// 3. Decide, and move the source's files to the saved store. Those that were saved meanwhile stay.
// 4. Journal the entry.
//
// Steps 2 and 3 run the project's filters, so they hold the carry lock and not the repository's.

import { join } from "node:path";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { exists } from "../../base/files.js";
import { tryLock, withLock } from "../../base/lock.js";
import { someOf } from "../../base/text.js";
import { git } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";
import { pausedOperation } from "../../git/paused.js";
import { updateRefs } from "../../git/refs.js";
import { cleanAt, type Uncommitted } from "../../git/uncommitted.js";
import { listWorktrees, placeOf, type Worktree } from "../../git/worktrees.js";
import { carryLock } from "../../repo/locks.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { locator } from "../facts/presence.js";
import type { Intent, Undoable } from "../journal/entries.js";
import { clearIntent, readIntents, writeIntent } from "../journal/intents.js";
import { newStamp } from "../journal/journal.js";
import { warnOfFailedRecovery, withRepositoryLock } from "../journal/recovery.js";
import { reportRecovery, retryOnGitLock } from "../journal/report.js";
import { pinUpdates, unpinUpdates } from "../store/pins.js";
import { closeEntry, makeRoom, measureFiles } from "../store/save.js";
import { savedPaths } from "../store/saved.js";
import { moveToTrash } from "../trash.js";
import { type Checkout, type Comparison, compare } from "./compare.js";
import { statusCommand } from "./plan.js";
import { type Originals, shift } from "./shift.js";

export type CarryEntry = Undoable & { carry: NonNullable<Undoable["carry"]> };

export const isCarry = (entry: Undoable): entry is CarryEntry => entry.carry !== undefined;

/** The checkout that a carry's work came from and the one that it went to, each if it is there. */
export async function checkoutsOf(
  project: Project,
  { path, branch }: CarryEntry,
): Promise<Record<"source" | "target", Worktree | undefined>> {
  const locate = locator(project);
  const present = (await listWorktrees(project)).filter((worktree) => {
    const where = locate(worktree);
    return where.presence === "present" && where.path === worktree.path;
  });
  const source = present.find((worktree) => worktree.path === path);
  return { source, target: present.find((worktree) => worktree.branch === branch && worktree !== source) };
}

/** Those of the originals of `work` that are the same in `rebased`, and so need no merging. */
export async function stillExact(
  project: Project,
  { directory, stamps }: Originals,
  work: Uncommitted,
  rebased: Uncommitted,
): Promise<Originals> {
  const merged = new Set(await changedPaths(project, work.files, rebased.files));
  return { directory, stamps: new Map([...stamps].filter(([path]) => !merged.has(path))) };
}

/**
 * Takes the carried work out of the target again, which the caller knows to be safe elsewhere. If any of it has been
 * worked on there, all of it stays, since the newer part builds on the rest. Returns the paths that were worked on.
 */
export async function clearTarget(project: Project, { id, carry }: CarryEntry, target: Checkout): Promise<string[]> {
  const comparison = await compare(project, target, carry.arrived, cleanAt(carry.arrived.head));
  return comparison.newer.length > 0 ? comparison.newer : shift(project, comparison, { id });
}

function closeCarry(project: Project, entry: CarryEntry): Promise<void> {
  const saved = savedPaths(project.stateDir, entry.id);
  const files = entry.files.filter((file) => exists(join(saved.files, file)));
  return withRepositoryLock(uninterruptible(project), async () => closeEntry(project, { ...entry, files }));
}

/** Steps 3 and 4, once decided. Whatever happens, `restore` can then put the work back. */
async function clearSource(project: Project, entry: CarryEntry, source: Checkout | undefined): Promise<void> {
  const { work } = entry.carry;
  try {
    if (!source || pausedOperation(source.gitDir)) return;
    await shift(project, await compare(project, source, work, cleanAt(work.head)), { id: entry.id, save: true });
  } finally {
    await closeCarry(project, entry);
  }
}

async function holdsAll(project: Project, source: Checkout, work: Uncommitted): Promise<boolean> {
  const { newer, files, unchanged } = await compare(project, source, work, cleanAt(work.head));
  return newer.length === 0 && files.every(({ path, before }) => !before || unchanged.has(path));
}

/** Undoes a carry that was not decided. Returns false, and keeps it all, if the source has lost any of the work since. */
async function takeBackCarry(project: Project, entry: CarryEntry): Promise<boolean> {
  const { source, target } = await checkoutsOf(project, entry);
  if (!source || !(await holdsAll(project, source, entry.carry.work))) {
    await updateRefs(project, pinUpdates(entry), "pinned");
    await closeCarry(project, entry);
    return false;
  }
  if (target && !pausedOperation(target.gitDir)) await clearTarget(project, entry, target);
  await updateRefs(project, unpinUpdates(entry), "taken back");
  moveToTrash(project, savedPaths(project.stateDir, entry.id).root);
  clearIntent(project, entry.id);
  return true;
}

async function recoverCarry(project: Project, { entry, decided }: Intent): Promise<void> {
  if (!isCarry(entry)) return;
  const what = `the interrupted carry from ${entry.path} to ${entry.branch}`;
  if (decided) {
    await clearSource(project, entry, (await checkoutsOf(project, entry)).source);
    return reportRecovery(project, `Finished ${what}.`);
  }
  if (await takeBackCarry(project, entry)) return reportRecovery(project, `Took back ${what}.`);
  reportRecovery(project, `Kept the work of ${what}, since its source has changed: coppice restore ${entry.id}`);
}

/** Needs the carry lock, which shows that no carry is live. */
async function recoverCarries(project: Project): Promise<void> {
  for (const intent of readIntents(project)) {
    await recoverCarry(project, intent).catch(async (error: unknown) => {
      warnOfFailedRecovery(project, intent)(error);
      // Trying for ever would help nobody. As an entry, it can be restored or dropped.
      if (isCarry(intent.entry)) await closeCarry(project, intent.entry);
    });
  }
}

/** Finishes or takes back the carries that were killed. The caller must not hold the repository's lock. */
export async function finishKilledCarries(project: Project): Promise<void> {
  const lock = await tryLock(carryLock(project));
  if (lock) await recoverCarries(project).finally(lock.release);
}

/** Runs `work` while no other carry is under way or left undone. */
export function withCarryLock<T>(project: Project, work: () => Promise<T>): Promise<T> {
  return withLock(carryLock(project), project.context.signal, async () => {
    await recoverCarries(project);
    return work();
  });
}

export interface Carry {
  source: Checkout;
  work: Uncommitted;
  branch: string;
  /** From `planArrival`, with nothing taken. */
  arrival: Comparison;
}

/** Returns the id that undoes it. Needs the carry lock, and the leases of both checkouts. */
export async function carryWork(project: Project, { source, work, branch, arrival }: Carry): Promise<string> {
  // Another process's lock on the index would stop step 3, so it is met before anything has moved.
  await retryOnGitLock(project, () => git(placeOf(project, source), ["update-index", "--force-write-index"]));
  const { unchanged } = await compare(project, source, work, cleanAt(work.head));
  const { files, bytes } = measureFiles(project, source.path, [...unchanged.keys()]);
  const carry = { work, arrived: arrival.to };
  const pins = [...new Set([work.files, arrival.to.files])];
  const where = { path: source.path, root: project.root, branch };
  const entry: CarryEntry = { ...newStamp(project), kind: "set-aside", ...where, pins, files, bytes, carry };
  await withRepositoryLock(project, async () => {
    const noRoom = makeRoom(project, entry);
    if (noRoom) throw new CoppiceError("preserved", `Nothing was carried: ${noRoom.detail}.`, noRoom.hint ?? "");
    writeIntent(project, { entry, decided: false });
  });
  try {
    await updateRefs(project, pinUpdates(entry), "pinned");
    const originals = await stillExact(project, { directory: source.path, stamps: unchanged }, work, arrival.to);
    const newer = await shift(project, arrival, { id: entry.id, originals });
    if (newer.length > 0) {
      const message = `Nothing was carried: ${someOf(newer)} changed in ${branch} meanwhile.`;
      throw new CoppiceError("preserved", message, statusCommand(arrival.checkout));
    }
    writeIntent(project, { entry, decided: true });
  } catch (error) {
    await recoverCarries(uninterruptible(project));
    throw error;
  }
  await clearSource(project, entry, source).catch((error: unknown) => {
    const cause = `${branch} has the work, but ${source.path} still has some of it too: ${messageOf(error)}`;
    throw new CoppiceError("start-failed", cause, `To undo the carry: coppice restore ${entry.id}`);
  });
  return entry.id;
}
