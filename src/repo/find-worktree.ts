import { basename, resolve } from "node:path";
import { branchRef, readRefs } from "../git/refs.js";
import { worktreeAround } from "../git/worktrees.js";
import { CoppiceError } from "../base/errors.js";
import { nearest, shellWord } from "../base/text.js";
import type { Worktree } from "../model/worktree.js";
import { realPath } from "../base/files.js";
import { busyBranch } from "../git/paused.js";
import type { Project } from "./project.js";

function pathOf(project: Project, name: string): string {
  const path = resolve(project.cwd, name);
  try {
    return realPath(path);
  } catch {
    return path;
  }
}

/** The worktree that a path, a branch name or a directory name means. Throws if it could mean several. */
export function findWorktree(project: Project, worktrees: readonly Worktree[], name: string): Worktree | undefined {
  if (!name) return undefined;
  const path = pathOf(project, name);
  const matches = worktrees.filter((worktree) => {
    const branch = worktree.branch ?? busyBranch(worktree.gitDir);
    const byDirectory = basename(worktree.path) === name && !worktree.main;
    return worktree.path === path || worktree.path === name || branch === name || byDirectory;
  });
  const [match = worktrees.find((worktree) => worktree.main && basename(worktree.path) === name), other] = matches;
  if (!other) return match;
  const candidates = matches.map((worktree) => `${worktree.path} (${worktree.branch ?? "detached"})`);
  throw new CoppiceError(
    "ambiguous-worktree",
    `"${name}" could mean ${candidates.join(" or ")}.`,
    `Name it by its path, such as ${shellWord(other.path)}`,
  );
}

export function nearestWorktree(worktrees: readonly Worktree[], name: string): string | undefined {
  return nearest(
    name,
    worktrees.flatMap(({ branch, path, main }) => [branch ?? [], main ? [] : basename(path)].flat()),
  );
}

/** With no name, the worktree that the command runs in. */
export async function requireWorktree(
  project: Project,
  worktrees: readonly Worktree[],
  name: string | undefined,
): Promise<Worktree> {
  const worktree = name === undefined ? worktreeAround(project.cwd, worktrees) : findWorktree(project, worktrees, name);
  if (worktree) return worktree;
  if (name && (await readRefs(project)).has(branchRef(name)))
    throw new CoppiceError("not-a-worktree", `The branch ${name} has no worktree.`, `coppice start ${shellWord(name)}`);
  const guess = name === undefined ? undefined : nearestWorktree(worktrees, name);
  throw new CoppiceError(
    "not-a-worktree",
    `"${name ?? project.cwd}" is not a worktree of this repository.${guess ? ` Did you mean "${guess}"?` : ""}`,
    "See them all: coppice list",
  );
}
