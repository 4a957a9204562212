import { join } from "node:path";
import { exists, statOf } from "../../base/files.js";
import { hasIndexEntries } from "../../git/index-file.js";
import { branchesIn, branchRef, hasReflog, readReflog, readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { holderOf } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeStatus } from "./status.js";

/**
 * For a worktree whose branch does not resolve: whether that branch once existed, or is an orphan with no commit yet.
 * Git logs neither a switch to an orphan nor the deletion of the ref, so HEAD's reflog alone cannot tell them apart.
 */
export async function hasLostBranch(project: Project, worktree: WorktreeStatus, branch: string): Promise<boolean> {
  const { gitDir, lockHolder } = worktree;
  const place = { gitDir, context: project.context };
  if (!(await hasReflog(place, "HEAD"))) return false;
  const ref = branchRef(branch);
  const refs = await readRefs(project);
  if (refs.has(ref) || statOf(join(project.gitDir, ref))?.isFile() || (await hasReflog(project, ref))) return true;
  if (lockHolder === "half-made" || !exists(join(gitDir, "index"))) return true;
  // `git switch --orphan` empties the index.
  if (!hasIndexEntries(gitDir)) return false;
  // Files may have been added since, but the branch that it left still stands where HEAD last stood.
  const last = (await readReflog(place, "HEAD")).at(-1)?.commit;
  const worktrees = await listWorktrees(project);
  return ![...branchesIn(refs)].some((other) => refs.get(branchRef(other)) === last && !holderOf(worktrees, other));
}
