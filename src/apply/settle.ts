import { join } from "node:path";
import { linkedMetadata, readWorktree } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { tornRegistrations } from "../inspect/torn.js";
import { messageOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import type { Intent, Undoable } from "../safety/journal/entries.js";
import { readIntents } from "../state/journal.js";
import { repositoryLock } from "../state/locks.js";
import { rememberRepository } from "../state/repositories.js";
import { statOf, writeAtomically } from "../base/files.js";
import { withLock } from "../base/lock.js";
import { recovered } from "./recovered.js";
import { completeRemoval } from "../safety/removal/complete.js";
import { completeReset } from "../safety/reset/checkout.js";
import { closeEntry } from "../safety/store/save.js";
import { takeBack } from "../safety/journal/take-back.js";
import { moveToTrash } from "../safety/trash.js";

/** Whether the metadata name of a killed removal has gone to a new worktree since. */
async function isReused(project: Project, { metadata = "" }: Undoable): Promise<boolean> {
  const worktree = await readWorktree(project, join(project.gitDir, "worktrees", metadata));
  return worktree !== undefined && linkedMetadata(worktree.path) === worktree.gitDir;
}

async function settle(project: Project, intent: Intent): Promise<void> {
  const { entry } = intent;
  if (!intent.decided) await takeBack(project, intent);
  else if (entry.kind === "reset") await completeReset(project, entry);
  else if (entry.kind === "remove" || entry.kind === "prune") {
    const metadata = (await isReused(project, entry)) ? undefined : entry.metadata;
    await completeRemoval(project, { ...intent, entry: { ...entry, metadata } });
  } else closeEntry(project, entry);
  recovered(project, `${intent.decided ? "Finished" : "Took back"} the interrupted ${entry.kind} of ${entry.path}.`);
}

/** Runs `work` under the repository's lock, after settling what a killed holder of that lock left undone. */
export function exclusively<T>(project: Project, work: () => Promise<T>): Promise<T> {
  return withLock(repositoryLock(project), project.context.signal, async () => {
    for (const intent of readIntents(project)) {
      await settle(project, intent).catch((error: unknown) => {
        warn(
          project.context,
          `Could not finish an interrupted change to ${intent.entry.path}: ${messageOf(error)}`,
          "coppice doctor",
        );
      });
    }
    return work();
  });
}

/** Every command that changes something starts here. */
export async function settleLeftovers(project: Project): Promise<void> {
  rememberRepository(project.root);
  if (readIntents(project).length === 0 && tornRegistrations(project).length === 0) return;
  await exclusively(project, async () => {
    for (const gitDir of tornRegistrations(project)) {
      if (statOf(join(gitDir, "gitdir"))?.size) writeAtomically(join(gitDir, "commondir"), "../..\n", 0o666);
      else moveToTrash(project, gitDir);
      recovered(project, `Mended the half-written registration ${gitDir}.`);
    }
  });
}
