// Pushes a branch that was rebased. That replaces commits on the remote, so each of them must be the user's to replace.

import { CoppiceError } from "../base/errors.js";
import { plural, shellWord, someOf } from "../base/text.js";
import { committerEmail } from "../git/copy-commit.js";
import type { DroppedCommits } from "../git/dropped-commits.js";
import { type DescribedCommit, describeCommits } from "../git/log.js";
import { branchRef, readReflog, resolveCommit } from "../git/refs.js";
import { requireRemote } from "../git/remote.js";
import type { Project } from "../repo/project.js";
import { recordedForkPoints } from "../stacks/record.js";
import { pushBranch } from "./push.js";

export interface Replacement {
  branch: string;
  tip: string;
  /** Where the remote has the branch now. Undefined if it has none. */
  theirs: string | undefined;
  /** The commit that was rebased. It may be the remote's, which the local branch never stood at. */
  rebasedFrom: string;
  /** Commits whose history may go, because it has landed or is a parent's. */
  passedOver: readonly string[];
  /** What forced pushes took off its base. */
  dropped: DroppedCommits;
}

interface Replaced extends DescribedCommit {
  /** The branch has a commit of the same identity, with another patch. */
  hasVersion: boolean;
}

/**
 * The remote's commits that the push would lose, oldest first. One may go if the branch has the same change. It may also
 * go if it was once on the local branch, and is the user's own or has a rebased copy there.
 */
async function othersCommits(
  project: Project,
  { branch, tip, rebasedFrom, passedOver }: Replacement,
  theirs: string,
): Promise<Replaced[]> {
  const not = (commits: readonly string[]): string[] => commits.map((commit) => `^${commit}`);
  const replaced = await describeCommits(project, [`${tip}...${theirs}`], "--right-only", "--cherry-pick", "--reverse");
  if (replaced.length === 0) return [];
  const earlier = (await readReflog(project, branchRef(branch))).map(({ commit }) => commit);
  const [needed, unseen, copies] = await Promise.all([
    describeCommits(project, [theirs, ...not([tip, ...passedOver, ...recordedForkPoints(project, branch)])]),
    describeCommits(project, [theirs, ...not([tip, rebasedFrom, ...earlier])]),
    describeCommits(project, [tip, ...not([theirs])]),
  ]);
  const user = committerEmail(project);
  const among = (commits: readonly DescribedCommit[], { id }: DescribedCommit): boolean =>
    commits.some((other) => other.id === id);
  const isYours = ({ emails, hasVersion }: Replaced): boolean => hasVersion || emails.some((email) => email === user);
  return replaced
    .map((commit) => ({ ...commit, hasVersion: copies.some((copy) => copy.identity === commit.identity) }))
    .filter((commit) => among(needed, commit) && (among(unseen, commit) || !isYours(commit)));
}

const leaseFlag = ({ branch, theirs }: Replacement): string =>
  `--force-with-lease=${branchRef(branch)}:${theirs ?? ""}`;

/**
 * A commit that was taken in can still have another patch, as after a conflict, and a merge cannot be picked. No
 * cherry-pick would let the push through then, so the user has to judge.
 */
function takeInHint(project: Project, replacement: Replacement, others: readonly Replaced[], gitThere: string): string {
  const { branch, theirs = "", dropped } = replacement;
  const missing = others.filter(({ hasVersion, isMerge }) => !hasVersion && !isMerge).map(({ id }) => id);
  const pick = (ids: readonly string[]): string =>
    `${gitThere} cherry-pick ${ids.map((id) => id.slice(0, 12)).join(" ")}`;
  const wanted = missing.filter((id) => !dropped.has(id));
  if (wanted.length > 0) return `Take that in first: ${pick(wanted)}`;
  const push = ["push", leaseFlag(replacement), requireRemote(project, branch), branch].map(shellWord).join(" ");
  // What the base has dropped may be a withdrawn secret, or work that was moved to this branch and is nowhere else.
  if (missing.length > 0 && others.every(({ id }) => dropped.has(id)))
    return `A forced push took that off the base. To keep it here, use \`${pick(missing)}\`. To erase it here too: ${gitThere} ${push}`;
  const compare = `${gitThere} range-diff ${shellWord(`${theirs.slice(0, 12)}...${branch}`)}`;
  return `If ${branch} has all of that in another form, push with \`${gitThere} ${push}\`. To compare them: ${compare}`;
}

/** `gitThere` is the start of a git command that runs in the branch's checkout, for the hint. */
export async function replaceRemoteBranch(project: Project, replacement: Replacement, gitThere: string): Promise<void> {
  const { branch, theirs } = replacement;
  if (theirs && !(await resolveCommit(project, theirs))) {
    const message = `The remote's ${branch} has commits that have not been fetched.`;
    throw new CoppiceError("push-failed", message, `Fetch them: coppice sync ${shellWord(branch)} --push`);
  }
  const others = theirs ? await othersCommits(project, replacement, theirs) : [];
  if (others.length > 0) {
    const subjects = someOf(others.map(({ subject }) => `"${subject}"`));
    throw new CoppiceError(
      "push-failed",
      `The push would replace ${plural(others.length, "commit")} that someone else put on ${branch}: ${subjects}.`,
      takeInHint(project, replacement, others, gitThere),
    );
  }
  await pushBranch(project, branch, [leaseFlag(replacement)]);
}
