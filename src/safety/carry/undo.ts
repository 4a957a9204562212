// Writes a carry's work again: back into its source for `restore`, or into a further attempt's new worktree.

import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import { tryLock } from "../../base/lock.js";
import { shellWord, someOf } from "../../base/text.js";
import { cleanAt, rebaseUncommitted, type Uncommitted } from "../../git/uncommitted.js";
import { placeOf } from "../../git/worktrees.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { readWorktreeStatus } from "../facts/status.js";
import { appendNote } from "../journal/journal.js";
import { savedPaths } from "../store/saved.js";
import { busyCheckout } from "../undo/busy.js";
import { type CarryEntry, checkoutsOf, clearTarget, stillExact, withCarryLock } from "./carry.js";
import { type Checkout, compare, stampOf } from "./compare.js";
import { requireAtRest, statusCommand } from "./plan.js";
import { shift } from "./shift.js";

/** Writes the entry's work, in the form `rebased`, into a checkout. Returns the paths that have something newer there. */
export async function writeCarried(
  project: Project,
  { id, files, carry }: CarryEntry,
  checkout: Checkout,
  rebased: Uncommitted,
): Promise<string[]> {
  const directory = savedPaths(project.stateDir, id).files;
  const stamps = new Map(files.map((file) => [file, stampOf(join(directory, file))]));
  const originals = await stillExact(project, { directory, stamps }, carry.work, rebased);
  return shift(project, await compare(project, checkout, cleanAt(rebased.head), rebased), { id, originals });
}

/** Runs `work` under a checkout's lease. Undefined if another command has that. */
export async function withLease<T>(
  project: Project,
  { path }: Checkout,
  work: () => Promise<T>,
): Promise<T | undefined> {
  const lease = await tryLock(leaseLock(project, path));
  return lease && work().finally(lease.release);
}

async function returnToSource(project: Project, entry: CarryEntry, source: Checkout): Promise<string[]> {
  const { work } = entry.carry;
  const rebased = await rebaseUncommitted(placeOf(project, source), work, await requireAtRest(project, source));
  appendNote(project, { kind: "restoring", of: entry.id, message: `Restoring into ${source.path}.` });
  // If the changes no longer apply as a whole, those go back whose files no commit has touched since.
  return writeCarried(project, entry, source, "conflicts" in rebased ? work : rebased);
}

/** Returns why the target keeps the work, or nothing once it is gone from there. */
async function withdraw(project: Project, entry: CarryEntry, target: Checkout): Promise<string> {
  const status = await readWorktreeStatus(project, target.gitDir, { ignoreCaller: true, leaseHeld: true });
  if (!status || isUnknown(status.users) || status.users.length > 0 || status.paused) return "it is in use";
  const newer = await clearTarget(project, entry, target);
  return newer.length > 0 ? `${someOf(newer)} changed there` : "";
}

/** Puts the work back where it came from. Returns the paths that could not go back, because newer work is in the way. */
export function undoCarry(project: Project, entry: CarryEntry): Promise<string[]> {
  return withCarryLock(project, async () => {
    const { id, path, branch, carry } = entry;
    const { source, target } = await checkoutsOf(project, entry);
    if (!source) {
      const message = `${path} is gone, so the work that was carried from it has no place to go back to.`;
      throw new CoppiceError("nothing-to-restore", message, `Restore that worktree first, or: coppice drop ${id}`);
    }
    const left = await withLease(project, source, () => returnToSource(project, entry, source));
    if (!left) throw busyCheckout(source.path, id);
    if (left.length > 0) {
      const diff = ["git", "-C", source.path, "diff", carry.work.head, carry.work.files].map(shellWord).join(" ");
      warn(project.context, `${path} has newer work in ${someOf(left)}.`, `To see what was carried: ${diff}`);
    }
    if (!target) return left;
    const why =
      left.length > 0
        ? "not all of it could go back"
        : ((await withLease(project, target, () => withdraw(project, entry, target))) ?? "it is in use");
    if (why) warn(project.context, `${branch} keeps the carried work too, since ${why}.`, statusCommand(target));
    return left;
  });
}
