// The repository's lock, and the recovery of killed commands that comes with taking it. journal.ts says why.

import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { isLocked, tryLock, withLock } from "../../base/lock.js";
import { linkedMetadata } from "../../git/links.js";
import { readWorktree } from "../../git/worktrees.js";
import { carryLock, leaseLock, repositoryLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { completeRemoval } from "../removal/complete.js";
import { closeEntry } from "../store/save.js";
import type { Intent, Undoable } from "./entries.js";
import { readIntents } from "./intents.js";
import { reportRecovery } from "./report.js";
import { takeBack } from "./take-back.js";

/** Whether the metadata name of a killed removal has gone to a new worktree since. */
async function isReused(project: Project, { metadata = "" }: Undoable): Promise<boolean> {
  const worktree = await readWorktree(project, join(project.gitDir, "worktrees", metadata));
  return worktree !== undefined && linkedMetadata(worktree.path) === worktree.gitDir;
}

/** Reports what became of a change that a kill interrupted. */
export function reportInterrupted(project: Project, { entry, decided }: Intent): void {
  reportRecovery(project, `${decided ? "Finished" : "Took back"} the interrupted ${entry.kind} of ${entry.path}.`);
}

/** An intent that cannot be recovered stays for the next command, and does not stop this one. */
export function warnOfFailedRecovery({ context }: Project, { entry }: Intent): (error: unknown) => void {
  return (error) =>
    warn(context, `Could not finish an interrupted change to ${entry.path}: ${messageOf(error)}`, "coppice doctor");
}

/** Runs `work` on a reset's intent under its worktree's lease. A live reset holds that lease, and is left alone. */
export async function withKilledReset(
  project: Project,
  { entry }: Intent,
  work: (intent: Intent) => Promise<void>,
): Promise<void> {
  const lease = await tryLock(leaseLock(project, entry.path ?? ""));
  if (!lease) return;
  try {
    // The reset may have gone further, or ended, since its intent was read.
    const intent = readIntents(project).find((other) => other.entry.id === entry.id);
    if (intent) await work(intent);
  } finally {
    lease.release();
  }
}

async function recoverIntent(project: Project, intent: Intent): Promise<void> {
  const { entry } = intent;
  if (!intent.decided) await takeBack(project, intent);
  else if (entry.kind === "remove" || entry.kind === "prune") {
    const metadata = (await isReused(project, entry)) ? undefined : entry.metadata;
    await completeRemoval(project, { ...intent, entry: { ...entry, metadata } });
  } else closeEntry(project, entry);
  reportInterrupted(project, intent);
}

/** Finishing a reset takes a checkout, which must not run under the lock: `finishKilledReset` does that. */
function takeBackKilledReset(project: Project, intent: Intent): Promise<void> {
  return withKilledReset(project, intent, async (latest) => {
    if (!latest.decided) await recoverIntent(project, latest);
  });
}

/** Runs `work` under the repository's lock, after recovering what killed commands left undone. */
export function withRepositoryLock<T>(project: Project, work: () => Promise<T>): Promise<T> {
  return withLock(repositoryLock(project), project.context.signal, async () => {
    for (const intent of readIntents(project)) {
      // Recovering a carry writes checkouts too: `finishKilledCarries` does that.
      if (intent.entry.carry) continue;
      if (intent.entry.kind === "reset" && intent.decided) continue;
      const recover = intent.entry.kind === "reset" ? takeBackKilledReset : recoverIntent;
      await recover(project, intent).catch(warnOfFailedRecovery(project, intent));
    }
    return work();
  });
}

/** The intents that no live reset or carry owns. Unless the repository's lock is held, their commands were killed. */
export async function unleasedIntents(project: Project): Promise<Intent[]> {
  const intents: Intent[] = [];
  for (const intent of readIntents(project)) {
    if (intent.entry.carry && (await isLocked(carryLock(project)))) continue;
    const { kind, path = "" } = intent.entry;
    if (kind !== "reset" || !(await isLocked(leaseLock(project, path)))) intents.push(intent);
  }
  return intents;
}
