import { join, relative } from "node:path";
import { type GitPlace, git } from "../git/git.js";
import { exists, listDirectory, statOf } from "../system/files.js";

function repositoriesUnder(directory: string): string[] {
  if (!statOf(directory)?.isDirectory()) return [];
  if (exists(join(directory, "HEAD"))) return [directory, ...repositoriesUnder(join(directory, "modules"))];
  return listDirectory(directory).flatMap((name) => repositoriesUnder(join(directory, name)));
}

/**
 * The submodules of a worktree with commits, stashes included, that no remote has. Their repositories live in the
 * worktree's metadata directory, and stay there after `git submodule deinit`.
 */
export async function submodulesWithOwnCommits({ gitDir, context }: GitPlace): Promise<string[]> {
  const modules = join(gitDir, "modules");
  const found: string[] = [];
  for (const repository of repositoriesUnder(modules)) {
    // Its own `core.worktree` may name a directory that is gone, so another is given.
    const place = { gitDir: repository, workTree: repository, context };
    if (await git(place, ["rev-list", "-1", "HEAD", "--branches", "--reflog", "--not", "--remotes", "--"])) {
      found.push(relative(modules, repository).replaceAll("/modules/", "/"));
    }
  }
  return found;
}
