// Decides which worktrees take and leave spare checkouts. It is apart from the rest of this folder, which is loaded
// only when the answer is yes.

import { statOf } from "../../base/files.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { isTrusted } from "../../exec/trust.js";
import { isConfined } from "../../git/confined-mark.js";
import { countIndexEntries } from "../../git/index-file.js";
import type { Project } from "../../repo/project.js";
import { hasSpareCheckout } from "../../setup/spares/store.js";

/** Code that is not trusted must neither get files that others have had, nor leave any for them. */
export function maySwapFiles(project: Project, { gitDir, branch }: WorktreeLocation): boolean {
  return project.config.warm.enabled && !isConfined(gitDir) && isTrusted(project, branch);
}

/** Whether a new worktree should look for a spare and prepare to leave one. The main checkout tells the likely size. */
export function isWorthSpares(project: Project, worktree: WorktreeLocation, requested: boolean): boolean {
  if (!maySwapFiles(project, worktree) || statOf(worktree.path)?.dev !== statOf(project.gitDir)?.dev) return false;
  const files = countIndexEntries(project.gitDir) ?? Number.POSITIVE_INFINITY;
  return requested || files >= project.config.warm.minFiles || hasSpareCheckout(project);
}
