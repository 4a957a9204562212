import { CoppiceError } from "../base/errors.js";
import { createCommit, requireIdentity } from "../git/commits.js";
import type { GitPlace } from "../git/git.js";
import { mergeCommits, treeOf } from "../git/merge.js";
import type { Project } from "../repo/project.js";
import { standIn, standInForPick } from "../stacks/own-work.js";

export interface SquashRequest {
  /** The commit whose changes are wanted. */
  work: string;
  /** The commit to put them on. */
  onto: string;
  /** The tree of `onto`, if the caller knows it, which saves a git call. */
  ontoTree?: string | undefined;
  /** Take only the changes of `work` itself, as a cherry-pick does, and not those of its history. */
  pick?: boolean | undefined;
  /** Take only the changes since these commits of its history (`OwnWork`). */
  forkPoints?: readonly string[] | undefined;
  message: string;
}

export interface Squashed {
  result: "squashed";
  commit: string;
  onto: string;
  tree: string;
}

/** `tree` is the result of the merge, with conflict markers in it if there are conflicts. */
export type Squash =
  | Squashed
  /** `onto` has all of the changes already. */
  | { result: "empty" }
  | { result: "conflict"; onto: string; tree: string; files: string[] }
  /** The commit-msg hook or signing failed. */
  | { result: "refused"; error: CoppiceError };

/**
 * Makes one commit of the work, with the repository's identity, signing and commit-msg hook. No ref or file changes.
 * `place` is the checkout whose hooks and merge attributes apply. The project's signal ends only the hook and signing.
 */
export async function squash(project: Project, place: GitPlace, request: SquashRequest): Promise<Squash> {
  const { work, onto, message } = request;
  const ontoTree = request.ontoTree ?? (await treeOf(project, onto));
  const ours = request.pick
    ? await standInForPick(project, ontoTree, `${work}^`)
    : await standIn(project, onto, request.forkPoints ?? []);
  const { tree, clean, conflicts } = await mergeCommits(place, ours, work);
  if (!clean) return { result: "conflict", onto, tree, files: conflicts };
  if (tree === ontoTree) return { result: "empty" };
  try {
    return {
      result: "squashed",
      commit: await createCommit(project, place, { tree, parent: onto, message }),
      onto,
      tree,
    };
  } catch (error) {
    if (!(error instanceof CoppiceError) || error.code !== "commit-refused") throw error;
    // A missing identity is the commonest cause, and has a clearer message of its own.
    await requireIdentity(project);
    return { result: "refused", error };
  }
}
