import { join } from "node:path";
import { readText } from "../base/files.js";
import { branchMatcher } from "../base/glob.js";
import { isLocked } from "../base/lock.js";
import { BASE_KEY, branchSetting } from "../git/branch-settings.js";
import { busyBranch } from "../git/paused.js";
import { branchRef, type ReflogEntry, type Refs, readReflog } from "../git/refs.js";
import { listWorktrees, readHead } from "../git/worktrees.js";
import { baseNamed } from "./bases.js";
import { claimLock } from "./locks.js";
import type { Project } from "./project.js";

const LONG_LIVED = /^(main|master|trunk|develop|release\/.*)$/;

/** The first entry in the reflog of a branch that coppice made. */
export const CREATED_MESSAGE = "branch: Created by coppice";

/** Makes a test for the usual long-lived names, the config's protected ones, and these bases. */
export function longLivedByName(
  project: Project,
  refs: Refs,
  ...bases: readonly (string | undefined)[]
): (branch: string) => boolean {
  const names = new Set([project.config.base, ...bases].map((name) => name && baseNamed(project, refs, name).name));
  const isProtected = branchMatcher(project.config.protect);
  return (branch) => names.has(branch) || LONG_LIVED.test(branch) || isProtected(branch);
}

/**
 * Makes a test for the branches that are never deleted: those above, and any that serves as a base. A parent does not,
 * so for each of the `stacked` branches it is the bottom of its stack that counts.
 */
export function longLivedTest(
  project: Project,
  refs: Refs,
  base: string | undefined,
  stacked: ReadonlyMap<string, { bottom: string }>,
): (branch: string) => boolean {
  const remembered = [...project.settings]
    .filter(([key]) => key.endsWith(`.${BASE_KEY}`))
    .map(([key, name]) => stacked.get(key.slice("branch.".length, -`.${BASE_KEY}`.length))?.bottom ?? name);
  return longLivedByName(project, refs, base, ...new Set(remembered));
}

/** Whether `start` or a run made the branch, or gave it a base. */
export async function madeByCoppice(project: Project, branch: string): Promise<boolean> {
  if (branchSetting(project, branch, BASE_KEY)) return true;
  return (await readReflog(project, branchRef(branch)))[0]?.message === CREATED_MESSAGE;
}

/** Whether a reflog's message is that of a command that made the commit, and did not merely move to it. */
export const madeCommit = (message: string): boolean =>
  /^(commit|cherry-pick|revert|am|rebase)\b|Merge made by/.test(message) &&
  !/^rebase.*\((start|finish|abort)\)/.test(message);

/** Whether the reflog shows this commit being made there. */
export const madeIn = (log: readonly ReflogEntry[], commit: string | undefined): boolean =>
  log.some((entry) => entry.commit === commit && madeCommit(entry.message));

/** The branches that some checkout is on, or that a paused rebase or bisect will return to or update. */
export async function checkedOutBranches(project: Project): Promise<Set<string | undefined>> {
  const worktrees = await listWorktrees(project);
  const names = worktrees.flatMap(({ branch, gitDir }) => {
    if (branch) return [branch];
    const updated = readText(join(gitDir, "rebase-merge/update-refs"))?.matchAll(/^refs\/heads\/(.+)$/gm) ?? [];
    return [busyBranch(gitDir), ...[...updated].map((match) => match[1])];
  });
  return new Set([...names, project.bare ? (await readHead(project)).branch : undefined]);
}

/** Whether a live run owns the branch. */
export function isClaimed(project: Project, branch: string): Promise<boolean> {
  return isLocked(claimLock(project, branch));
}
