import { realPath } from "../base/files.js";
import type { WorktreeLocation } from "../exec/target.js";
import { isTrusted } from "../exec/trust.js";
import { isConfined } from "../git/confined-mark.js";
import type { GitPlace } from "../git/git.js";
import { linkedMetadata } from "../git/links.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { mainPlace } from "../repo/project.js";

/**
 * Where git runs when it commits or pushes a branch. Hooks expect a checkout, best the branch's own. But hooks are often
 * files of the checkout, so a fork's and a confined one are never used. The main checkout serves when there is no other.
 */
export function hookPlace(project: Project, worktree: WorktreeLocation | undefined): GitPlace {
  const usable =
    worktree &&
    isTrusted(project, worktree.branch) &&
    !isConfined(worktree.gitDir) &&
    linkedMetadata(worktree.path) === realPath(worktree.gitDir);
  return usable ? placeOf(project, worktree) : mainPlace(project);
}

/** The `hookPlace` of whichever worktree has the branch now. */
export async function hookPlaceOfBranch(project: Project, branch: string): Promise<GitPlace> {
  return hookPlace(
    project,
    (await listWorktrees(project)).find((worktree) => worktree.branch === branch),
  );
}
