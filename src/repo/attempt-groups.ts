// Several attempts at one prompt are branches NAME-1, NAME-2 and so on. Each says so in its own section of git's config,
// which is written before the branch exists, and goes and comes back with it. A name alone never makes an attempt.

import { type BranchSettings, branchSettings } from "../git/branch-settings.js";
import { branchesIn, type Refs } from "../git/refs.js";
import type { Project } from "./project.js";

export interface AttemptBranch {
  name: string;
  /** The commit that all of its attempts started from. */
  start: string;
  branch: string;
  number: number;
}

/** The key in a branch's config whose value is the name that the branch was made with. */
const NAME_KEY = "coppiceattempt";
const START_KEY = "coppiceattemptstart";

export const attemptSettings = (branch: string, start: string): BranchSettings => ({
  [NAME_KEY]: branch,
  [START_KEY]: start,
});

/** Git takes a branch's settings along to a copy or a new name. Such a branch is the user's own, and no attempt. */
export function attemptOf(branch: string, settings: BranchSettings): AttemptBranch | undefined {
  const { [NAME_KEY]: madeAs, [START_KEY]: start } = settings;
  const [, name, number] = /^(.+)-([1-9]\d*)$/.exec(branch) ?? [];
  return name && start && madeAs === branch ? { name, start, branch, number: Number(number) } : undefined;
}

/** Whether two branches are attempts at the same prompt, of which only one is meant to land. */
export function atSamePrompt(one: AttemptBranch | undefined, other: AttemptBranch | undefined): boolean {
  return !!one && !!other && one.name === other.name && one.start === other.start && one.branch !== other.branch;
}

/** The attempt that a branch is, if any. */
export function attemptOn(project: Project, branch: string | null | undefined): AttemptBranch | undefined {
  return branch ? attemptOf(branch, branchSettings(project, branch)) : undefined;
}

/** Every attempt that still has its branch, in the order of their numbers. */
export function attemptsIn(project: Project, refs: Refs): AttemptBranch[] {
  return branchesIn(refs)
    .filter((branch) => project.settings.has(`branch.${branch}.${NAME_KEY}`))
    .flatMap((branch) => attemptOn(project, branch) ?? [])
    .sort((a, b) => a.number - b.number);
}
