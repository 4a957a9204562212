import { complaintOf, isContention, runGit } from "../git/git.js";
import { branchRef, resolveCommit, updateRefs } from "../git/refs.js";
import { linkedMetadata, listWorktrees, placeOf } from "../git/worktrees.js";
import { pausedOperation } from "../git/paused.js";
import type { Project } from "../repo/project.js";
import { holderOf } from "../worktree/inspect.js";
import { CoppiceError, messageOf } from "../base/errors.js";
import { shellWord, someOf } from "../base/text.js";
import type { Worktree } from "../model/worktree.js";
import { note } from "../state/journal.js";
import { retry } from "../base/retry.js";

const FAST_FORWARD = [
  "merge",
  "--quiet",
  "--ff-only",
  "--no-squash",
  "--no-autostash",
  "--no-overwrite-ignore",
  "--no-verify-signatures",
];

async function fastForward(project: Project, checkout: Worktree, base: string, to: string): Promise<void> {
  const blocked = (cause: string): CoppiceError =>
    new CoppiceError(
      "base-blocked",
      `${base} cannot move: ${cause}.`,
      `See what is in the way: git -C ${shellWord(checkout.path)} status`,
    );
  const paused = pausedOperation(checkout.gitDir);
  if (paused) throw blocked(`a ${paused} is paused in ${checkout.path}`);
  await retry(async () => {
    const config = ["gc.auto=0", "maintenance.auto=false", "submodule.recurse=false"];
    const result = await runGit(placeOf(project, checkout), [...FAST_FORWARD, to], { expect: "any", config });
    if (result.code === 0) return;
    const files = [...result.stderr.matchAll(/^\t(.+)$/gm)].map((match) => match[1] ?? "");
    throw blocked(
      files.length > 0
        ? `uncommitted work in ${checkout.path} would be overwritten (${someOf(files)})`
        : complaintOf(result),
    );
  }, isContention);
}

/**
 * Moves a local base from `from` (undefined if it has no local branch yet) to its descendant `to`, with the files of
 * whichever checkout has it. Returns false if someone else moved it first. Uncommitted edits are never stashed or
 * overwritten: if they are in the way it throws, and nothing has changed. Needs the landing lock.
 */
export async function moveBase(project: Project, base: string, from: string | undefined, to: string): Promise<boolean> {
  if (from === to) return true;
  const ref = branchRef(base);
  const movedMeanwhile = async (): Promise<boolean> => (await resolveCommit(project, ref)) !== from;
  if (await movedMeanwhile()) return false;
  const checkout = holderOf(await listWorktrees(project), base);
  try {
    if (checkout && (checkout.main || linkedMetadata(checkout.path))) await fastForward(project, checkout, base, to);
    else await updateRefs(project, [{ ref, to, from: from ?? null }], "landed");
  } catch (error) {
    if (await movedMeanwhile()) return false;
    if (error instanceof CoppiceError && error.code === "base-blocked") throw error;
    throw new CoppiceError(
      "base-blocked",
      `${base} cannot move: ${messageOf(error)}`,
      "See what is off: coppice doctor",
    );
  }
  note(project, {
    kind: "land",
    branch: base,
    message: `Moved ${base} ${from ? `from ${from.slice(0, 7)} ` : ""}to ${to.slice(0, 7)}.`,
  });
  return true;
}
