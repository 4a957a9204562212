// A branch that was started before a forced push to its base may hold the commits that the push took away. They look
// like its own work, and landing or rebasing it would bring them back under new ids. They may be a withdrawn secret, or
// work that was moved off the base to this very branch. Only the user can tell which.

import { CoppiceError } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { commitAbove, type DroppedCommits, droppedCommits } from "../git/dropped-commits.js";
import { describeCommits } from "../git/log.js";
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

/** What forced pushes took off a branch's remote base. */
export async function droppedByBase(
  project: Project,
  stacks: Stacks,
  branch: string,
  base: Base,
): Promise<DroppedCommits> {
  // Forced pushes to a parent are routine, and `own-work.ts` passes over its old commits.
  if (!base.remoteName || stacks.get(branch)?.parent === base.name) return new Map();
  return droppedCommits(project, base.remoteName, base.name);
}

/** Those of the commits that were made on the branch, or are rebased copies of ones that were. */
async function madeOnBranch(project: Project, branch: string, commits: readonly string[]): Promise<Set<string>> {
  const log = await readReflog(project, branchRef(branch));
  // A cherry-pick or an amend keeps the identity of a commit that may be someone else's, so it counts only by its id.
  const written = new Set(log.filter(({ message }) => message.startsWith("commit: ")).map(({ commit }) => commit));
  const described = await describeCommits(project, [...written, ...commits], "--no-walk");
  const identities = new Set(described.filter(({ id }) => written.has(id)).map(({ identity }) => identity));
  return new Set(
    described.filter(({ id, identity }) => identities.has(identity) || madeIn(log, id)).map(({ id }) => id),
  );
}

/** Throws if the branch's work includes a commit that its remote base has dropped. */
export async function refuseDroppedWork(
  project: Project,
  stacks: Stacks,
  { name, work, base, onto, git }: BranchOnBase,
): Promise<void> {
  const all = await droppedByBase(project, stacks, name, base);
  const dropped = [...work.commits.keys()].filter((commit) => all.has(commit));
  if (dropped.length === 0) return;
  // A commit that was made on this branch is its own work, even if it was once pushed to the base by mistake.
  const own = await madeOnBranch(project, name, dropped);
  const others = dropped.filter((commit) => !own.has(commit));
  const newest = await commitAbove(project, all, others);
  if (!newest) return;
  const [target, last] = [shellWord(gitNameOf(base, onto)), newest.slice(0, 12)];
  const rebase = `${git} rebase --autostash`;
  // `rebase --onto` leaves out everything below the commit that it is given.
  const hasOwnBelow = others.some((commit) => all.get(commit)?.some((parent) => own.has(parent)));
  const without = hasOwnBelow
    ? `Its own commits are among them, so choose what stays: ${rebase} --interactive ${target}`
    : `To go on without them: ${rebase} --onto ${target} ${last}`;
  throw new CoppiceError(
    "base-blocked",
    `${name} holds commits that a forced push took off ${remoteBranchOf(base)} (git log ${target}..${last}).`,
    `To keep them as its own, use \`${rebase} --force-rebase ${target}\`. ${without}`,
  );
}
