// Rebases in memory. Each commit is merged onto the one before and committed anew, so no ref, index or file changes,
// and a conflict or a kill leaves nothing to clean up.

import { type CommitToCopy, copyCommit, readCommitsToCopy } from "../git/copy-commit.js";
import type { GitPlace } from "../git/git.js";
import { mergeCommits, treeOf } from "../git/merge.js";
import type { Project } from "../repo/project.js";
import { standInForPick } from "../stacks/own-work.js";

export interface RebaseConflict {
  commit: CommitToCopy;
  /** What it was being put on: the new base, with the commits before it. */
  onto: string;
  /** The merged files, with conflict markers. */
  tree: string;
  files: string[];
}

export interface RebaseRequest {
  /** A line of commits without merges, oldest first. */
  commits: readonly string[];
  onto: string;
  /** Gives the tree that settles a conflict, or undefined to give up. */
  resolve?: ((conflict: RebaseConflict) => Promise<string | undefined>) | undefined;
}

export type Rebase =
  /** `kept` leaves out the commits whose changes `onto` had already. */
  { result: "rebased"; tip: string; kept: number } | ({ result: "conflict" } & RebaseConflict);

/** `place` is the checkout whose merge attributes apply. */
export async function rebase(project: Project, place: GitPlace, request: RebaseRequest): Promise<Rebase> {
  let tip = request.onto;
  let kept = 0;
  if (request.commits.length === 0) return { result: "rebased", tip, kept };
  let [commits, tipTree] = await Promise.all([readCommitsToCopy(project, request.commits), treeOf(project, tip)]);
  for (const commit of commits) {
    const merge = await mergeCommits(place, await standInForPick(project, tipTree, commit.parent), commit.id);
    const conflict = { commit, onto: tip, tree: merge.tree, files: merge.conflicts };
    const tree = merge.clean ? merge.tree : await request.resolve?.(conflict);
    if (!tree) return { result: "conflict", ...conflict };
    // A commit that was made empty on purpose stays, as in git's rebase.
    if (tree === tipTree && commit.tree !== (await treeOf(project, commit.parent))) continue;
    tip = await copyCommit(project, place, commit, { tree, parent: tip });
    tipTree = tree;
    kept++;
  }
  return { result: "rebased", tip, kept };
}
