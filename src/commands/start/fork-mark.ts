// A new branch that starts from a fork's code is marked as untrusted when it is made. One that exists already may be the
// user's own, so it is marked only if it holds the fork's code, or is about to.

import { isTrusted } from "../../exec/trust.js";
import { branchSetting, dropBranchSetting, UNTRUSTED_KEY, writeBranchSettings } from "../../git/branch-settings.js";
import { git } from "../../git/git.js";
import { branchRef, readRefs, resolveCommit, shortName } from "../../git/refs.js";
import { baseNamed, baseOfBranch, defaultBaseName } from "../../repo/bases.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { pendingResets } from "../../safety/journal/intents.js";
import type { StartOptions } from "./options.js";
import type { BranchOrigin } from "./origin.js";
import type { PullRequestHead } from "./pull-request.js";

/** Whether the branch is named for the pull request, tracks it, or shares a commit with it that our remotes and its base lack. */
async function holdsPullRequest(project: Project, pr: PullRequestHead, tip: string, number: number): Promise<boolean> {
  if (pr.branch === `pr-${number}` || branchSetting(project, pr.branch, "merge")?.endsWith(`/${number}/head`))
    return true;
  const shared = pr.fetched && (await git(project, ["merge-base", tip, pr.commit], { expect: [0, 1] }));
  if (!shared) return false;
  const refs = await readRefs(project);
  const base = baseOfBranch(project, refs, pr.branch, await defaultBaseName(project, refs));
  const ours = [project.remote, project.defaultRemote].flatMap((remote) => (remote ? `--remotes=${remote}` : []));
  return Boolean(
    await git(project, ["rev-list", "-1", shared, "--not", ...ours, ...(base?.remote ? [base.remote] : [])]),
  );
}

/** Whether a branch would start from a fork's code: from a fork's branch, or from a commit that only such branches have. */
export async function startsFromFork(
  project: Project,
  { base, tracks }: BranchOrigin,
  holders: readonly string[],
): Promise<boolean> {
  if (tracks) return false;
  if (base) return !isTrusted(project, baseNamed(project, await readRefs(project), base).name);
  return holders.length > 0 && holders.every((ref) => !isTrusted(project, shortName(ref)));
}

/**
 * Runs `start` of a branch from a fork's code with the mark in place. A mark made only for a reset is taken back if that
 * reset did not happen.
 */
export async function withForkMark<T>(
  project: Project,
  branch: string,
  pr: PullRequestHead | undefined,
  options: StartOptions,
  start: () => Promise<T>,
): Promise<T> {
  if (!isTrusted(project, branch)) return start();
  const tip = await resolveCommit(project, branchRef(branch));
  if (!tip) return start();
  const holds = pr && options.pr !== undefined && (await holdsPullRequest(project, pr, tip, options.pr));
  if (holds || options.reset) await writeBranchSettings(project, branch, { [UNTRUSTED_KEY]: "true" });
  if (holds || !options.reset) return start();
  try {
    return await start();
  } finally {
    const closing = uninterruptible(project);
    if (!pendingResets(project).has(branch) && (await resolveCommit(closing, branchRef(branch))) === tip)
      await dropBranchSetting(closing, branch, UNTRUSTED_KEY);
  }
}
