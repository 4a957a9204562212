import { messageOf } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import { exists } from "../base/files.js";
import { takeLateCommits } from "../exec/confine/exchange.js";
import { listWorktrees, type Worktree } from "../git/worktrees.js";
import { rememberRepository } from "../repo/known-repositories.js";
import { type Project, withProject } from "../repo/project.js";
import { finishKilledCarries } from "./carry/carry.js";
import { brokenRegistrations } from "./facts/half-registered.js";
import { unleasedIntents, warnOfFailedRecovery, withRepositoryLock } from "./journal/recovery.js";
import { relink } from "./repair/link.js";
import { repairRegistrations } from "./repair/registration.js";
import { finishKilledReset } from "./reset/killed.js";
import { settleLiftedTicks } from "./ticks/settle.js";
import { emptyTrashInBackground } from "./trash.js";

/** A command must not land or rebase a branch that lacks what confined code has committed to it. */
async function takeConfinedCommits(project: Project, worktrees: readonly Worktree[]): Promise<void> {
  for (const worktree of worktrees.filter(({ movedFrom }) => !movedFrom)) {
    await takeLateCommits(project, worktree).catch((error: unknown) => {
      if (exists(worktree.path)) warn(project.context, messageOf(error));
    });
  }
}

/**
 * Finishes or takes back what killed commands left undone, and reconnects the worktrees of a repository that was moved
 * or copied. Every command that changes something starts here.
 */
export async function recoverInterrupted(project: Project): Promise<void> {
  rememberRepository(project.root);
  await settleLiftedTicks(project);
  const worktrees = await listWorktrees(project);
  await takeConfinedCommits(project, worktrees);
  const intents = await unleasedIntents(project);
  const moved = async (): Promise<Worktree[]> => (await listWorktrees(project)).filter(({ movedFrom }) => movedFrom);
  if (
    intents.length + brokenRegistrations(project).length + worktrees.filter(({ movedFrom }) => movedFrom).length ===
    0
  )
    return;
  // Taking the lock recovers every intent except a decided reset and a carry.
  await withRepositoryLock(project, async () => {
    await repairRegistrations(project);
    for (const worktree of await moved()) relink(project, worktree);
  });
  for (const intent of intents.filter(({ entry }) => entry.kind === "reset"))
    await finishKilledReset(project, intent).catch(warnOfFailedRecovery(project, intent));
  if (intents.some(({ entry }) => entry.carry)) await finishKilledCarries(project);
}

/** The frame of a library call that changes something: it first finishes what killed commands left undone. */
export function withRecovery<T>(options: CommonOptions, work: (project: Project) => Promise<T>): Promise<T> {
  return withProject(options, async (project) => {
    await recoverInterrupted(project);
    emptyTrashInBackground(project);
    return work(project);
  });
}
