// Decides what a row shows of a cached pull request.

import { warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { branchRef, readReflog } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { known, type ListedPullRequest } from "./entry.js";
import type { Subject } from "./measure.js";
import { type CachedPullRequest, readCache } from "./pull-request-cache.js";

/** A request that has ended may be that of an earlier branch with the same name. */
async function isItsOwn(project: Project, request: CachedPullRequest, subject: Subject): Promise<boolean> {
  if (request.state === "open" || request.head === subject.head || subject.worktree?.ownWorkLanded) return true;
  const reflog = known(await establish(() => readReflog(project, branchRef(request.branch))));
  return reflog?.some(({ commit }) => commit === request.head) ?? false;
}

export async function cachedPullRequests(
  project: Project,
  subjects: readonly Subject[],
): Promise<Map<Subject, ListedPullRequest>> {
  const cache = await readCache(project);
  if (isUnknown(cache))
    warn(project.context, `No pull request is shown: ${cache.unknown}`, "Ask again: coppice list --fetch");
  const found = new Map<Subject, ListedPullRequest>();
  for (const subject of subjects) {
    const request = known(cache)?.get(subject.branch ?? subject.worktree?.busyBranch ?? "");
    if (!request || !(await isItsOwn(project, request, subject))) continue;
    const { number, url, title, state, draft, base, head, checks, review, fetchedAt } = request;
    const current = head === subject.head ? checks : null;
    found.set(subject, { number, url, title, state, draft, base, head, checks: current, review, fetchedAt });
  }
  return found;
}
