import { basename, resolve } from "node:path";
import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { realPathIfReadable } from "../base/files.js";
import { NameError } from "../base/name-error.js";
import { didYouMean, nearest } from "../base/suggest.js";
import { shellWord, someOf } from "../base/text.js";
import { busyBranch } from "../git/paused.js";
import { branchRef, readRefs } from "../git/refs.js";
import type { Worktree } from "../git/worktrees.js";
import { worktreeAround } from "../git/worktrees.js";
import { attemptsIn } from "./attempt-groups.js";
import type { Project } from "./project.js";

/** The worktree that a path, a branch name or a directory name means. Throws if it could mean several. */
export function findWorktree(project: Project, worktrees: readonly Worktree[], name: string): Worktree | undefined {
  if (!name) return undefined;
  const path = realPathIfReadable(resolve(project.cwd, name));
  const matches = worktrees.filter((worktree) => {
    const branch = worktree.branch ?? busyBranch(worktree.gitDir);
    const byDirectory = basename(worktree.path) === name && !worktree.main;
    return worktree.path === path || worktree.path === name || branch === name || byDirectory;
  });
  const [match = worktrees.find((worktree) => worktree.main && basename(worktree.path) === name), other] = matches;
  if (!other) return match;
  const candidates = matches.map((worktree) => `${worktree.path} (${worktree.branch ?? "detached"})`);
  throw new NameError(
    "ambiguous-worktree",
    `"${name}" could mean ${candidates.join(" or ")}.`,
    `Name it by its path, such as ${shellWord(other.path)}`,
    { of: "worktree", typed: name, better: other.path },
  );
}

/** The branch or directory name that `name` is probably a mistake for. */
export function nearestWorktree(worktrees: readonly Worktree[], name: string): string | undefined {
  return nearest(
    name,
    worktrees.flatMap(({ branch, path, main }) => [branch ?? [], main ? [] : basename(path)].flat()),
  );
}

/** As `findWorktree`, except that no name, or `.` in any of its directories, means the one that the command runs in. */
export function namedOrCurrent(
  project: Project,
  worktrees: readonly Worktree[],
  name: string | undefined,
): Worktree | undefined {
  return name === undefined || name === "."
    ? worktreeAround(project.cwd, worktrees)
    : findWorktree(project, worktrees, name);
}

/** Whether `name` means no worktree, but a branch that has none. */
export async function isOnlyBranch(project: Project, worktrees: readonly Worktree[], name: string): Promise<boolean> {
  return !findWorktree(project, worktrees, name) && (await readRefs(project)).has(branchRef(name));
}

/** The worktree that `name` means, or with no name or `.` the one that the command runs in. Throws if there is none. */
export async function requireWorktree(
  project: Project,
  worktrees: readonly Worktree[],
  name: string | undefined,
): Promise<Worktree> {
  const worktree = namedOrCurrent(project, worktrees, name);
  if (worktree) return worktree;
  const refs = await readRefs(project);
  if (name && refs.has(branchRef(name))) {
    const hint = `Give it one: ${coppiceCommand(["start", name])}`;
    throw new CoppiceError("not-a-worktree", `The branch ${name} has no worktree.`, hint);
  }
  // The nearest name would be the first attempt's, and which one to take is the user's choice.
  const attempts = attemptsIn(project, refs).flatMap((attempt) => (attempt.name === name ? attempt.branch : []));
  if (name && attempts.length > 1) {
    const message = `"${name}" is the name of several attempts: ${someOf(attempts)}.`;
    throw new CoppiceError("not-a-worktree", message, `To choose one: ${coppiceCommand(["compare", name])}`);
  }
  const better = name === undefined ? undefined : nearestWorktree(worktrees, name);
  const message = `"${name ?? project.cwd}" is not a worktree of this repository.${didYouMean(better)}`;
  const hint = "See them all: coppice list";
  throw name && better
    ? new NameError("not-a-worktree", message, hint, { of: "worktree", typed: name, better })
    : new CoppiceError("not-a-worktree", message, hint);
}

/** The worktree that has the branch checked out, or is in the middle of rebasing or bisecting it. */
export const holderOf = (worktrees: readonly Worktree[], branch: string): Worktree | undefined =>
  worktrees.find((worktree) => (worktree.branch ?? busyBranch(worktree.gitDir)) === branch);
