import { join, resolve } from "node:path";
import { isWithin } from "../base/paths.js";
import type { Worktree } from "../model/worktree.js";
import { listDirectory, readText, realPath, statOf } from "../base/files.js";
import { type GitPlace, git } from "./git.js";
import type { Repository } from "./repository.js";

/** A path that Windows registered, which means nothing inside WSL. */
export function isForeignPath(path: string): boolean {
  return /^([A-Za-z]:[\\/]|\\\\|\/\/)/.test(path);
}

export function placeOf(repository: GitPlace, worktree: Pick<Worktree, "gitDir" | "path">): GitPlace {
  return { gitDir: worktree.gitDir, workTree: worktree.path, context: repository.context };
}

export async function readHead(place: GitPlace): Promise<Pick<Worktree, "branch" | "detachedAt">> {
  let head = readText(join(place.gitDir, "HEAD"))?.trim() ?? "";
  // With reftable storage the file is a placeholder.
  if (head === "ref: refs/heads/.invalid") {
    const target = await git(place, ["symbolic-ref", "-q", "HEAD"], { expect: "any" });
    head = target ? `ref: ${target}` : await git(place, ["rev-parse", "-q", "--verify", "HEAD"], { expect: "any" });
  }
  return { branch: /^ref: refs\/heads\/(.+)$/.exec(head)?.[1], detachedAt: /^[0-9a-f]{40,64}$/.exec(head)?.[0] };
}

/** Undefined for a metadata directory that names no checkout. */
export async function readWorktree(repository: GitPlace, gitDir: string): Promise<Worktree | undefined> {
  const link = readText(join(gitDir, "gitdir"))?.replace(/\r?\n$/, "");
  if (!link) return undefined;
  const named = link.replace(/[\\/]\.git$/, "");
  return {
    path: isForeignPath(named) ? named : resolve(gitDir, named),
    gitDir,
    main: false,
    ...(await readHead({ gitDir, context: repository.context })),
    lock: readText(join(gitDir, "locked"))?.trim(),
  };
}

export function metadataDirectories(repository: GitPlace): string[] {
  const parent = join(repository.gitDir, "worktrees");
  return listDirectory(parent)
    .sort()
    .map((name) => join(parent, name));
}

/**
 * Every checkout, the main one first. This reads git's files, because `git worktree list` hides the metadata
 * directories and dies on one half-written registration.
 */
export async function listWorktrees(repository: Repository): Promise<Worktree[]> {
  const linked = await Promise.all(metadataDirectories(repository).map((gitDir) => readWorktree(repository, gitDir)));
  const worktrees = linked.filter((worktree) => worktree !== undefined);
  for (const worktree of worktrees) {
    if (!isForeignPath(worktree.path)) worktree.path = resolveIfReadable(worktree.path);
  }
  if (repository.bare) return worktrees;
  const { root: path, gitDir } = repository;
  return [{ path, gitDir, main: true, ...(await readHead(repository)), lock: undefined }, ...worktrees];
}

function resolveIfReadable(path: string): string {
  try {
    return realPath(path);
  } catch {
    return path;
  }
}

/** The metadata directory that the `.git` file in `directory` names. */
export function linkedMetadata(directory: string): string | undefined {
  const file = join(directory, ".git");
  const target = statOf(file)?.isFile() ? /^gitdir: (.+?)\r?\n?$/s.exec(readText(file) ?? "")?.[1] : undefined;
  return target && realPath(resolve(directory, target));
}

/** The innermost worktree that holds `path`. */
export function worktreeAround(path: string, worktrees: readonly Worktree[]): Worktree | undefined {
  return worktrees.filter((worktree) => isWithin(path, worktree.path)).sort((a, b) => b.path.length - a.path.length)[0];
}
