// What a forced push has taken off a remote's branch. The reflog of the remote-tracking branch is what remembers it, so
// only a drop that has been fetched is known.

import { git, splitRecords } from "./git.js";
import { branchRef, readReflog, remoteRef } from "./refs.js";
import { isShallow, type Repository } from "./repository.js";

/** The commits that the remote's branch once had and has no more. It is empty where that cannot be told. */
export async function droppedCommits(repository: Repository, remote: string, branch: string): Promise<Set<string>> {
  // With a push URL, pushes and fetches may move the remote-tracking branch between two repositories.
  if (repository.settings.has(`remote.${remote}.pushurl`)) return new Set();
  const formerTips = new Set((await readReflog(repository, remoteRef(remote, branch))).map(({ commit }) => commit));
  if (formerTips.size < 2) return new Set();
  // A commit that any remote has on this branch does not count, since `origin` may have been pointed at a fork that is behind.
  const exclusions = repository.remotes.map((name) => `^${remoteRef(name, branch)}`);
  const input = [...formerTips, ...exclusions, ""].join("\n");
  const listed = await git(repository, ["rev-list", "--parents", "--ignore-missing", "--stdin"], { input });
  const lines = splitRecords(listed, "\n").map((line) => line.split(" "));
  // In a shallow clone, a commit without parents is where history is cut off, so the branch may well have them all.
  const isCutOff = isShallow(repository) && lines.some(({ length }) => length === 1);
  return new Set(isCutOff ? [] : lines.map(([commit = ""]) => commit));
}

/** The newest of those commits that the local branch of the same name has. */
export async function newestDroppedCommit(
  repository: Repository,
  remote: string,
  branch: string,
): Promise<string | undefined> {
  const dropped = await droppedCommits(repository, remote, branch);
  if (dropped.size === 0) return undefined;
  const range = `${remoteRef(remote, branch)}..${branchRef(branch)}`;
  const local = await git(repository, ["rev-list", "--topo-order", "--ignore-missing", range, "--"]);
  return splitRecords(local, "\n").find((commit) => dropped.has(commit));
}
