import { realPath } from "../base/files.js";
import { shellWord } from "../base/text.js";
import type { WorktreeLocation } from "../exec/target.js";
import { isTrusted } from "../exec/trust.js";
import { isConfined } from "../git/confined-mark.js";
import type { GitPlace } from "../git/git.js";
import { linkedMetadata } from "../git/links.js";
import { listWorktrees, placeOf } from "../git/worktrees.js";
import { holderOf } from "../repo/find-worktree.js";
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

/**
 * The start of a hint's git commands on a branch. `git` runs in the branch's checkout. If there is none it runs in the
 * main one, and `switchTo` is a command to put first, which ends in `&&`.
 */
export async function gitOnBranch(project: Project, branch: string): Promise<{ git: string; switchTo: string }> {
  const checkout = holderOf(await listWorktrees(project), branch);
  const git = `git -C ${shellWord(checkout?.path ?? project.mainCheckout)}`;
  return { git, switchTo: checkout ? "" : `${git} switch ${shellWord(branch)} && ` };
}
