// A branch that was started before a forced push to its base may hold the commits that the push took away. They look
// like its own work, and landing or rebasing it would bring them back under new ids. They may be a withdrawn secret, or
// work that was moved off the base to this very branch. Only the user can tell which.

import { CoppiceError } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { readReflog, remoteRef } from "../git/refs.js";
import { type Base, gitNameOf, remoteBranchOf } from "../repo/bases.js";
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

/** Throws if the branch's work includes a commit at which its remote base once stood. */
export async function refuseDroppedWork(
  project: Project,
  stacks: Stacks,
  { name, work, base, onto, git }: BranchOnBase,
): Promise<void> {
  // Forced pushes to a parent are routine, and `own-work.ts` passes over its old commits.
  if (!base.remoteName || stacks.get(name)?.parent === base.name) return;
  // Where the history is cut off, as in a shallow clone, the base may well have a commit that it seems to lack.
  if ([...work.commits.values()].some((parents) => parents.length === 0)) return;
  const log = await readReflog(project, remoteRef(base.remoteName, base.name));
  const formerTips = new Set(log.map(({ commit }) => commit));
  const dropped = [...work.commits.keys()].find((commit) => formerTips.has(commit))?.slice(0, 12);
  if (!dropped) return;
  const target = shellWord(gitNameOf(base, onto));
  throw new CoppiceError(
    "base-blocked",
    `${name} holds commits that a forced push took off ${remoteBranchOf(base)} (git log ${target}..${dropped}).`,
    `To keep them as its own, run git rebase --force-rebase ${target} in its worktree. To go on without them: ${git} rebase --onto ${target} ${dropped}`,
  );
}
