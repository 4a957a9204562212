// What a forced push has taken off a remote's branch. The reflog of the remote-tracking branch is what remembers it, so
// only a drop that has been fetched is known.

import { git, splitRecords } from "./git.js";
import { branchRef, readReflog, remoteRef } from "./refs.js";
import type { Repository } from "./repository.js";

/** The commits that the remote's branch once had and has no more. It is empty where that cannot be told. */
export async function droppedCommits(repository: Repository, remote: string, branch: string): Promise<Set<string>> {
  // With a push URL, pushes and fetches may move the remote-tracking branch between two repositories.
  if (repository.settings.has(`remote.${remote}.pushurl`)) return new Set();
  const formerTips = new Set((await readReflog(repository, remoteRef(remote, branch))).map(({ commit }) => commit));
  if (formerTips.size < 2) return new Set();
  // What another remote has on this branch is no secret. That happens when `origin` is pointed at a fork that is behind.
  const present = repository.remotes.map((name) => `^${remoteRef(name, branch)}`);
  const input = [...formerTips, ...present, ""].join("\n");
  const listed = await git(repository, ["rev-list", "--parents", "--ignore-missing", "--stdin"], { input });
  const lines = splitRecords(listed, "\n").map((line) => line.split(" "));
  // A commit without parents means that history is cut off, as in a shallow clone, so the branch may well have them all.
  return new Set(lines.some(({ length }) => length === 1) ? [] : lines.map(([commit = ""]) => commit));
}

/** The newest of those commits that the local branch of the same name has. */
export async function droppedByRemote(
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
