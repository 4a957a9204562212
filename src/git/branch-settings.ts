import { retry } from "../base/retry.js";
import { git, isContention } from "./git.js";
import type { Repository } from "./repository.js";

/** A branch's own section of git's config: the only part of it that coppice writes. Keys are in lower case. */
export type BranchSettings = Record<string, string>;

/** The key that names the branch which a branch was started from. */
export const BASE_KEY = "coppicebase";
/** The key that marks a branch from a fork's pull request, whose code must not be run or given secrets unasked. */
export const UNTRUSTED_KEY = "coppiceuntrusted";
/** The key that marks a branch as the work of confined code. Its next worktree and its verify are confined too. */
export const CONFINED_KEY = "coppiceconfined";

export function branchSetting(repository: Repository, branch: string | undefined, key: string): string | undefined {
  return branch && repository.settings.get(`branch.${branch}.${key}`);
}

export function branchSettings(repository: Repository, branch: string): BranchSettings {
  const prefix = `branch.${branch}.`;
  const settings: BranchSettings = {};
  for (const [key, value] of repository.settings) {
    if (key.startsWith(prefix) && !key.includes(".", prefix.length)) settings[key.slice(prefix.length)] = value;
  }
  return settings;
}

export async function writeBranchSettings(
  repository: Repository,
  branch: string,
  settings: BranchSettings,
  onRetry?: (error: unknown, pauseMs: number) => void,
): Promise<void> {
  for (const [name, value] of Object.entries(settings)) {
    const key = `branch.${branch}.${name}`;
    await retry(() => git(repository, ["config", "--replace-all", "--", key, value]), isContention, onRetry);
    repository.settings.set(key, value);
  }
}

export async function dropBranchSetting(repository: Repository, branch: string, name: string): Promise<void> {
  const key = `branch.${branch}.${name}`;
  // Git exits with 5 if the key is not set.
  await retry(() => git(repository, ["config", "--unset-all", "--", key], { expect: [0, 5] }), isContention);
  repository.settings.delete(key);
}

/** Removes a branch's section from git's config. A failure is ignored, because a section that stays is harmless. */
export async function dropBranchSettings(repository: Repository, branch: string): Promise<void> {
  const names = Object.keys(branchSettings(repository, branch));
  if (names.length === 0) return;
  await git(repository, ["config", "--remove-section", `branch.${branch}`], { expect: "any" });
  for (const name of names) repository.settings.delete(`branch.${branch}.${name}`);
}
