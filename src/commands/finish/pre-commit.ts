// `pre_commit` for the two commits that `finish` makes: that of `--commit`, and the squash.

import { CoppiceError } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import type { Target } from "../../exec/target.js";
import { isTrusted } from "../../exec/trust.js";
import { createCommit } from "../../git/commits.js";
import { git } from "../../git/git.js";
import { changedPaths, treeOf } from "../../git/merge.js";
import { updateRefs } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { hasPreCommitHook, runPreCommit } from "../../run/checks/pre-commit.js";
import type { Staged, StageRequest } from "../../run/checks/stage.js";
import { setUpWorktree } from "../../setup/setup.js";
import { openScratch } from "../../worktree/scratch.js";
import type { FinishState } from "./state.js";

/** Returns the staged work with the hook's fixes, and throws if the hook refuses it. */
export async function requirePreCommit(
  project: Project,
  target: Target,
  name: string,
  request: StageRequest,
  before: Staged,
): Promise<Staged> {
  const { staged, refusal, warning } = await runPreCommit(project, target, request, before);
  if (warning) warn(project.context, warning);
  if (!refusal) return staged;
  const hint = `Correct that in ${name}, and finish again. See all that it said: cat ${shellWord(refusal.log)}`;
  throw new CoppiceError("commit-refused", refusal.message, hint);
}

/** Runs the hook on a squash, in a scratch worktree. Returns the squash, or a new one with the hook's fixes. */
export async function hookedSquash(
  project: Project,
  { name, branch, base }: FinishState,
  { commit, onto, message }: { commit: string; onto: string; message: string },
): Promise<string> {
  if (!project.config.preCommit || !hasPreCommitHook(project) || !isTrusted(project, branch ?? undefined))
    return commit;
  progress(project.context, `Running the pre-commit hook on ${name} merged onto ${base}`);
  const scratch = await openScratch(project, "verify", commit, branch ?? undefined);
  try {
    const target = { ...scratch, base };
    const place = placeOf(project, scratch);
    await setUpWorktree(project, target);
    const paths = await changedPaths(project, onto, commit);
    // Setup's edits to the squash's files would pass for the hook's.
    await git(place, ["checkout-index", "--force", "--all"]);
    await updateRefs(place, [{ ref: "HEAD", to: onto }], "pre-commit");
    // The user has committed all that is in the squash, so only what the hook adds to it can be left out.
    const staged = { paths, leftOut: [], nested: [], bySetup: [] };
    await requirePreCommit(project, target, name, { from: commit, excluded: [] }, staged);
    const tree = await git(place, ["write-tree"]);
    return tree === (await treeOf(project, commit))
      ? commit
      : await createCommit(project, place, { tree, parent: onto, message });
  } finally {
    await scratch.close();
  }
}
