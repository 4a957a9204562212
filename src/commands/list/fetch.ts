// The part of `list --fetch` and `dash` that uses the network: it fetches the bases, and asks the forge about every
// branch's pull request at once. The branches themselves are not fetched, since that would let a later
// `git push --force-with-lease` overwrite commits that the user has never seen.

import { type CoppiceError, throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { requireForge } from "../../forge/find.js";
import type { PullRequestStatus } from "../../forge/forge.js";
import { branchesIn, type Refs, readRefs } from "../../git/refs.js";
import { pushRemoteOf } from "../../git/remote.js";
import { defaultBaseName } from "../../repo/bases.js";
import { checkedOutBranches, longLivedByName } from "../../repo/branches.js";
import { fetchBase } from "../../repo/fetch-base.js";
import { forgePlace } from "../../repo/forge.js";
import type { Project } from "../../repo/project.js";
import { type Bottoms, bottomsOf } from "../../stacks/bottoms.js";
import { ownBranchesWithoutWorktree } from "./branches.js";
import { known } from "./entry.js";
import { type CachedPullRequest, readCache, writeCache } from "./pull-request-cache.js";

/** The branches that `list` can show with a pull request. */
export async function watchedBranches(project: Project, refs: Refs, base?: string): Promise<Bottoms> {
  const fallback = base ?? (await defaultBaseName(project, refs));
  const isLongLived = longLivedByName(project, refs, fallback);
  const shown = new Set([...(await checkedOutBranches(project)), ...(await ownBranchesWithoutWorktree(project, refs))]);
  const branches = branchesIn(refs).filter((branch) => shown.has(branch) && !isLongLived(branch));
  return bottomsOf(project, refs, branches, fallback);
}

export async function fetchBases(project: Project, watched: Bottoms, base?: string): Promise<void> {
  await fetchBase(project, {
    base,
    also: [...new Set([...watched.values()].flatMap((bottom) => bottom?.label ?? []))],
  });
}

export interface Refresh {
  /** The cache as it is now. */
  pullRequests: CachedPullRequest[];
  /** Why a forge gave no answer. What it said before is kept. The code is `no-remote` if no forge was found. */
  failures: CoppiceError[];
}

interface Batch {
  /** The remote of their base. */
  remote: string;
  branches: string[];
}

/** Branches go together if they are pushed to one remote and bound for one remote, as nearly always all are. */
function batchesOf(project: Project, watched: Bottoms): Batch[] {
  const batches = new Map<string, Batch>();
  for (const [branch, bottom] of watched) {
    const remote = bottom?.remoteName ?? project.remote;
    if (!remote) continue;
    const key = `${remote} ${pushRemoteOf(project, branch)}`;
    batches.set(key, { remote, branches: [...(batches.get(key)?.branches ?? []), branch] });
  }
  return [...batches.values()];
}

export async function refreshPullRequests(project: Project, watched: Bottoms): Promise<Refresh> {
  const cached = known(await readCache(project));
  const refresh: Refresh = { pullRequests: [], failures: [] };
  // With no branch to ask about, what is left in the cache is of branches that have gone.
  let isNews = watched.size === 0 && cached?.size !== 0;
  for (const { remote, branches } of batchesOf(project, watched)) {
    let statuses: Map<string, PullRequestStatus> | undefined;
    try {
      const forge = await requireForge(await forgePlace(project, { remote, branch: branches[0] }));
      statuses = await forge.statuses(branches);
    } catch (error) {
      throwIfAborted(project.context.signal);
      refresh.failures.push(toCoppiceError(error));
    }
    if (statuses) {
      isNews = true;
      const fetchedAt = Date.now();
      refresh.pullRequests.push(...[...statuses].map(([branch, status]) => ({ ...status, branch, fetchedAt })));
    } else refresh.pullRequests.push(...branches.flatMap((branch) => cached?.get(branch) ?? []));
  }
  if (isNews) writeCache(project, refresh.pullRequests);
  return refresh;
}

export const refreshFailure = ({ message, hint }: CoppiceError): { message: string; hint: string } => ({
  message: `Could not refresh the pull requests, so any that are shown are from before. ${message}`,
  hint,
});

/** Whatever cannot be reached is a warning, and the list goes on with what is here. */
export async function fetchForList(project: Project, base: string | undefined): Promise<void> {
  const { context } = project;
  if (project.remotes.length === 0) return warn(context, "--fetch has no effect, since this repository has no remote.");
  const watched = await watchedBranches(project, await readRefs(project), base);
  // The forge is asked first, so that the base is sure to have the work of a request that it calls merged.
  const { failures } = await refreshPullRequests(project, watched);
  await fetchBases(project, watched, base);
  for (const { message, hint } of failures.map(refreshFailure)) warn(context, message, hint);
}
