// What a forced push has taken off a remote's branch. The reflog of the remote-tracking branch is what remembers it, so
// only a drop that has been fetched is known.

import { COPPICE_IDENTITY, snapshotCommit } from "./commits.js";
import { git, splitRecords } from "./git.js";
import { branchRef, readReflog, remoteRef } from "./refs.js";
import { isShallow, type Repository } from "./repository.js";

/** Dropped commits, each with its parents. */
export type DroppedCommits = ReadonlyMap<string, readonly string[]>;

/** The commits that the remote's branch once had and has no more. It is empty where that cannot be told. */
export async function droppedCommits(repository: Repository, remote: string, branch: string): Promise<DroppedCommits> {
  // With a push URL, pushes and fetches may move the remote-tracking branch between two repositories.
  if (repository.settings.has(`remote.${remote}.pushurl`)) return new Map();
  const formerTips = new Set((await readReflog(repository, remoteRef(remote, branch))).map(({ commit }) => commit));
  if (formerTips.size < 2) return new Map();
  // A commit that any remote has on this branch does not count, since `origin` may have been pointed at a fork that is behind.
  const exclusions = repository.remotes.map((name) => `^${remoteRef(name, branch)}`);
  const input = [...formerTips, ...exclusions, ""].join("\n");
  const listed = await git(repository, ["rev-list", "--parents", "--ignore-missing", "--stdin"], { input });
  const lines = splitRecords(listed, "\n").map((line) => line.split(" "));
  // In a shallow clone, a commit without parents is where history is cut off, so the branch may well have them all.
  const isCutOff = isShallow(repository) && lines.some(({ length }) => length === 1);
  return new Map(isCutOff ? [] : lines.map(([commit = "", ...parents]) => [commit, parents]));
}

/**
 * One commit with all of `held` in its history, so that `git rebase --onto` can leave them out. That is the newest of
 * them, unless they are on separate lines, as after two forced pushes. Then a merge of those lines is made.
 */
export async function commitAbove(
  repository: Repository,
  dropped: DroppedCommits,
  held: readonly string[],
): Promise<string | undefined> {
  const parents = new Set(held.flatMap((commit) => dropped.get(commit) ?? []));
  const tips = held.filter((commit) => !parents.has(commit));
  if (tips.length < 2) return tips[0];
  return snapshotCommit(repository, `${tips[0]}^{tree}`, tips, "What forced pushes dropped\n", COPPICE_IDENTITY);
}

/** The newest dropped commit that the local branch of the same name has, or a merge of them if several are newest. */
export async function newestDroppedCommit(
  repository: Repository,
  remote: string,
  branch: string,
): Promise<string | undefined> {
  const dropped = await droppedCommits(repository, remote, branch);
  if (dropped.size === 0) return undefined;
  const range = `${remoteRef(remote, branch)}..${branchRef(branch)}`;
  const local = await git(repository, ["rev-list", "--ignore-missing", range, "--"]);
  const held = splitRecords(local, "\n").filter((commit) => dropped.has(commit));
  return commitAbove(repository, dropped, held);
}
