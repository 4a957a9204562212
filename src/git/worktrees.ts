import { join } from "node:path";
import { readText } from "../base/files.js";
import { isWithin } from "../base/paths.js";
import type { GitPlace } from "./git.js";
import { metadataDirectories, registeredPath, relocatedPath } from "./links.js";
import { readUnpackedRef } from "./ref-files.js";
import { DamagedReftable } from "./reftable.js";
import type { Repository } from "./repository.js";

/** A checkout as git knows it. */
export interface Worktree {
  path: string;
  /** Its own metadata directory; for the main checkout, the common directory. */
  gitDir: string;
  main: boolean;
  /** Undefined when HEAD is detached or unreadable. */
  branch: string | undefined;
  /** The commit of a detached HEAD. */
  detachedAt: string | undefined;
  /** The reason given to `git worktree lock`, which may be empty. Undefined if the worktree is not locked. */
  lock: string | undefined;
  /** Where git thinks it is, if the repository was moved or copied and the worktree is not repaired yet. */
  movedFrom?: string | undefined;
}

export function placeOf(repository: GitPlace, worktree: Pick<Worktree, "gitDir" | "path">): GitPlace {
  return { gitDir: worktree.gitDir, workTree: worktree.path, context: repository.context };
}

/** Both fields are undefined if HEAD is missing or damaged, so that one half-removed worktree hides no other. */
export async function readHead({ gitDir }: GitPlace): Promise<Pick<Worktree, "branch" | "detachedAt">> {
  let head = "";
  try {
    head = readUnpackedRef(gitDir, "HEAD") ?? "";
  } catch (error) {
    if (!(error instanceof DamagedReftable)) throw error;
  }
  return { branch: /^ref: refs\/heads\/(.+)$/.exec(head)?.[1], detachedAt: /^[0-9a-f]{40,64}$/.exec(head)?.[0] };
}

/** The worktree that a metadata directory registers, or undefined if it names no checkout. */
export async function readWorktree(repository: GitPlace, gitDir: string): Promise<Worktree | undefined> {
  const registered = registeredPath(gitDir);
  if (!registered) return undefined;
  const relocated = relocatedPath(gitDir, registered);
  return {
    path: relocated ?? registered,
    ...(relocated && { movedFrom: registered }),
    gitDir,
    main: false,
    ...(await readHead({ gitDir, context: repository.context })),
    lock: readText(join(gitDir, "locked"))?.replaceAll("\0", "").trim(),
  };
}

/**
 * Every checkout, the main one first. This reads git's files, because `git worktree list` hides the metadata
 * directories and dies on one half-written registration.
 */
export async function listWorktrees(repository: Repository): Promise<Worktree[]> {
  const linked = await Promise.all(metadataDirectories(repository).map((gitDir) => readWorktree(repository, gitDir)));
  const worktrees = linked.filter((worktree) => worktree !== undefined);
  if (repository.bare) return worktrees;
  const { root: path, gitDir } = repository;
  return [{ path, gitDir, main: true, ...(await readHead(repository)), lock: undefined }, ...worktrees];
}

/** The innermost worktree that holds `path`. */
export function worktreeAround(path: string, worktrees: readonly Worktree[]): Worktree | undefined {
  return worktrees.filter((worktree) => isWithin(path, worktree.path)).sort((a, b) => b.path.length - a.path.length)[0];
}
