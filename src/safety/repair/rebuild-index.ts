import { warn } from "../../base/events.js";
import { tryLock } from "../../base/lock.js";
import { shellWord } from "../../base/text.js";
import { git } from "../../git/git.js";
import { pausedOperation } from "../../git/paused.js";
import type { Worktree } from "../../git/worktrees.js";
import { placeOf } from "../../git/worktrees.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { reportRecovery } from "../journal/report.js";
import { clearCorruptFile } from "./corrupt-file.js";

/**
 * Replaces an index that git cannot read. Git hashes every file for the new one, so that runs under the lease alone.
 */
export async function rebuildIndex(project: Project, worktree: Worktree): Promise<void> {
  const { path, gitDir } = worktree;
  const lease = await tryLock(leaseLock(project, path));
  if (!lease) throw new Error(`Another coppice command is working in ${path}.`);
  try {
    await withRepositoryLock(project, () => clearCorruptFile(project, gitDir, "index"));
    // Given a path, git leaves a paused merge or cherry-pick as it is.
    await git(placeOf(project, worktree), ["reset", "--quiet", "--", "."]);
  } finally {
    lease.release();
  }
  reportRecovery(project, `Built the index of ${path} again from HEAD.`);
  const paused = pausedOperation(gitDir);
  // Git now sees no conflict, and would conclude a merge without the files that it had brought in.
  if (paused) {
    const message = `In ${path}, what the paused ${paused} had staged or marked as conflicted is now only in the files.`;
    warn(project.context, message, `Check and add them before you go on: git -C ${shellWord(path)} status`);
  }
}
