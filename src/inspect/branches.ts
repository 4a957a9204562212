import { join } from "node:path";
import { BASE_KEY } from "../git/branch-settings.js";
import type { Refs } from "../git/refs.js";
import { listWorktrees, readHead } from "../git/worktrees.js";
import { matchesGlob } from "../base/paths.js";
import { claimLock } from "../state/locks.js";
import { readText } from "../base/files.js";
import { isLocked } from "../base/lock.js";
import { baseNamed } from "../repo/bases.js";
import { busyBranch } from "../git/paused.js";
import type { Project } from "../repo/project.js";

const LONG_LIVED = ["main", "master", "trunk", "develop", "release/**"];

/** Tells the branches that are never deleted: the usual ones, the config's, and any that serves as a base. */
export function longLivedTest(project: Project, refs: Refs, base: string | undefined): (branch: string) => boolean {
  const remembered = [...project.settings].filter(([key]) => key.endsWith(`.${BASE_KEY}`)).map(([, name]) => name);
  const bases = new Set(
    [base, project.config.base, ...remembered].map((name) => name && baseNamed(project, refs, name).name),
  );
  // As in git's own branch patterns, a star crosses slashes.
  const patterns = [...LONG_LIVED, ...project.config.protect.map((pattern) => pattern.replace(/\*+/g, "**"))];
  return (branch) => bases.has(branch) || patterns.some((pattern) => matchesGlob(branch, pattern));
}

/** The branches that some checkout is on, or that a paused rebase or bisect will return to or update. */
export async function checkedOutBranches(project: Project, except?: string): Promise<Set<string | undefined>> {
  const worktrees = (await listWorktrees(project)).filter(({ gitDir }) => gitDir !== except);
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
