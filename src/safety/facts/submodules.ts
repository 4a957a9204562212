import { join, relative } from "node:path";
import { exists, listDirectory, readText, statOf } from "../../base/files.js";
import { type GitPlace, git } from "../../git/git.js";
import { readReflog } from "../../git/refs.js";

function repositoriesUnder(directory: string): string[] {
  if (!statOf(directory)?.isDirectory()) return [];
  if (exists(join(directory, "HEAD"))) return [directory, ...repositoriesUnder(join(directory, "modules"))];
  return listDirectory(directory).flatMap((name) => repositoriesUnder(join(directory, name)));
}

/**
 * What holds a submodule's fetched commits besides remote branches: if nothing was made in it, its tags and
 * FETCH_HEAD.
 */
async function alsoFetched(place: GitPlace): Promise<string[]> {
  const reflog = await readReflog(place, "HEAD");
  const onlyCheckedOut = reflog.length > 0 && reflog.every(({ message }) => /^(clone:|checkout:|$)/.test(message));
  const fetched = readText(join(place.gitDir, "FETCH_HEAD"))?.match(/^[0-9a-f]{40,64}(?=\t\t)/gm) ?? [];
  return onlyCheckedOut ? ["--tags", ...fetched] : [];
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
    const holders = ["--remotes", ...(await alsoFetched(place))];
    const args = ["rev-list", "-1", "--ignore-missing", "HEAD", "--branches", "--reflog", "--not", ...holders, "--"];
    if (await git(place, args)) found.push(relative(modules, repository).replaceAll("/modules/", "/"));
  }
  return found;
}
