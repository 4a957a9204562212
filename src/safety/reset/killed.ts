import { rmSync } from "node:fs";
import { join } from "node:path";
import { isUnknown } from "../../base/fact.js";
import { endMarked, startMark } from "../../exec/processes.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { readWorktreeStatus } from "../facts/status.js";
import type { Intent, Undoable } from "../journal/entries.js";
import { reportInterrupted, withKilledReset } from "../journal/recovery.js";
import { checkOutBase, closeReset, isUntouched } from "./checkout.js";
import { settleKilledMove } from "./move.js";

async function checkOutUnlessWorkedIn(project: Project, entry: Undoable): Promise<void> {
  await endMarked(project, startMark(entry.path ?? ""));
  const gitDir = join(project.gitDir, "worktrees", entry.metadata ?? "");
  const worktree = await readWorktreeStatus(project, gitDir, { ignoreCaller: true, leaseHeld: true });
  // The worktree may have been removed since, and its metadata's name given to another.
  if (worktree?.presence !== "present" || (worktree.movedFrom ?? worktree.path) !== entry.path) return;
  if (isUnknown(worktree.users) || worktree.users.length > 0) return;
  rmSync(join(gitDir, "index.lock"), { force: true });
  if (await isUntouched(project, entry, worktree)) await checkOutBase(project, entry, placeOf(project, worktree));
}

/**
 * Finishes a reset that was killed after it had saved everything, unless the checkout has been worked in since. Either
 * way, what it saved can then be restored. The caller must not hold the repository's lock.
 */
export function finishKilledReset(project: Project, pending: Intent): Promise<void> {
  return withKilledReset(project, pending, async (intent) => {
    if (!intent.decided) return;
    if (intent.entry.cause === "sync") return settleKilledMove(project, intent.entry);
    await checkOutUnlessWorkedIn(project, intent.entry).finally(() => closeReset(project, intent.entry));
    reportInterrupted(project, intent);
  });
}
