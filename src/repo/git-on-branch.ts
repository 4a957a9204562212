import { join } from "node:path";
import { shellWord, slug } from "../base/text.js";
import { listWorktrees } from "../git/worktrees.js";
import { holderOf } from "./find-worktree.js";
import type { Project } from "./project.js";

const gitIn = (path: string): string => `git -C ${shellWord(path)}`;

/**
 * The start of a hint's git commands on a branch. `git` runs in the branch's checkout. If there is none, `switchTo` is a
 * command to put first, which ends in `&&`. It switches the main checkout, or in a bare repository adds a worktree.
 */
export async function gitOnBranch(project: Project, branch: string): Promise<{ git: string; switchTo: string }> {
  const checkout = holderOf(await listWorktrees(project), branch);
  if (checkout) return { git: gitIn(checkout.path), switchTo: "" };
  const git = gitIn(project.mainCheckout);
  if (!project.bare) return { git, switchTo: `${git} switch ${shellWord(branch)} && ` };
  const path = join(project.worktreesDir, slug(branch));
  return { git: gitIn(path), switchTo: `${git} worktree add ${shellWord(path)} ${shellWord(branch)} && ` };
}
