// A branch that was started before a forced push to its base may hold the commits that the push took away. They look
// like its own work, and landing or rebasing it would bring them back under new ids. They may be a withdrawn secret, or
// work that was moved off the base to this very branch. Only the user can tell which.

import { CoppiceError } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { droppedCommits } from "../git/dropped-commits.js";
import { branchRef, readReflog } from "../git/refs.js";
import { type Base, gitNameOf, remoteBranchOf } from "../repo/bases.js";
import { madeIn } from "../repo/branches.js";
import type { Project } from "../repo/project.js";
import type { OwnWork } from "./own-work.js";
import type { Stacks } from "./stacks.js";

export interface BranchOnBase {
  name: string;
  work: OwnWork;
  base: Base;
  /** The base's commit that the work would be put on. */
  onto: string;
  /** The start of a git command that runs in the branch's worktree. */
  git: string;
}

/** Throws if the branch's work includes a commit that its remote base has dropped. */
export async function refuseDroppedWork(
  project: Project,
  stacks: Stacks,
  { name, work, base, onto, git }: BranchOnBase,
): Promise<void> {
  // Forced pushes to a parent are routine, and `own-work.ts` passes over its old commits.
  if (!base.remoteName || stacks.get(name)?.parent === base.name) return;
  const all = await droppedCommits(project, base.remoteName, base.name);
  const dropped = [...work.commits.keys()].find((commit) => all.has(commit));
  if (!dropped) return;
  // A commit that was made on this branch is its own work, even if it was once pushed to the base by mistake.
  const log = await readReflog(project, branchRef(name));
  if (madeIn(log, dropped)) return;
  const [target, last] = [shellWord(gitNameOf(base, onto)), dropped.slice(0, 12)];
  throw new CoppiceError(
    "base-blocked",
    `${name} holds commits that a forced push took off ${remoteBranchOf(base)} (git log ${target}..${last}).`,
    `To keep them as its own, use \`${git} rebase --force-rebase ${target}\`. To go on without them: ${git} rebase --onto ${target} ${last}`,
  );
}
