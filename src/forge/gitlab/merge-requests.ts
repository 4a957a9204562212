import { clipped } from "../clip.js";
import { forgeFailure } from "../failure.js";
import type { FetchablePullRequest, NewPullRequest, PullRequest } from "../forge.js";
import { bodyOf, call, list, send } from "./glab.js";
import type { Repositories, Repository } from "./repository.js";

export interface MergeRequestJson {
  id: number;
  iid: number;
  web_url: string;
  title: string;
  state: string;
  draft: boolean;
  source_branch: string;
  target_branch: string;
  sha: string | null;
  /** Null once a fork has been deleted. */
  source_project_id: number | null;
  target_project_id: number;
}

const MAX_TITLE = 255;
/** GitLab's limit is a mebibyte, and one character takes at most three bytes. */
const MAX_DESCRIPTION = 349_000;

export function toPullRequest(json: Omit<MergeRequestJson, "id">): PullRequest {
  const { title, draft, state } = json;
  return {
    number: json.iid,
    url: json.web_url,
    title,
    // One is `locked` for the moment in which it is being merged.
    state: state === "merged" || state === "closed" ? state : "open",
    draft,
    branch: json.source_branch,
    base: json.target_branch,
    head: json.sha ?? "",
    fromFork: json.source_project_id !== json.target_project_id,
  };
}

export async function findMergeRequest(
  { target, source }: Repositories,
  branch: string,
): Promise<PullRequest | undefined> {
  const request = { action: `look for a merge request from ${branch}`, path: `${target.api}/merge_requests` };
  const found = await list<MergeRequestJson>(target.server, request, [
    ["state", "opened"],
    ["source_branch", branch],
  ]);
  const own = found.find((json) => json.source_project_id === source?.id);
  return own && toPullRequest(own);
}

/** The body goes as it is, so its quick actions must have been escaped. */
export async function openMergeRequest(
  repositories: Repositories,
  { branch, base, title, body, draft }: NewPullRequest,
): Promise<{ url: string; existed: boolean }> {
  const { target, source } = repositories;
  const action = `open a merge request from ${branch}`;
  if (!source) {
    const cause = `it is not pushed to the server of ${target.web_url}.`;
    throw forgeFailure(action, cause, "Push to a fork on that server. See the remotes: git remote -v");
  }
  // Its title is all that makes one a draft.
  const prefix = draft && !/^(draft:|\[draft\]|\(draft\))/i.test(title) ? "Draft: " : "";
  const reply = await send(source.server, {
    action,
    method: "POST",
    path: `${source.api}/merge_requests`,
    body: {
      source_branch: branch,
      target_branch: base,
      target_project_id: target.id,
      title: clipped(prefix + title, MAX_TITLE),
      description: clipped(body, MAX_DESCRIPTION),
      // The web page ticks this box as the project says, but the API does not.
      remove_source_branch: target.remove_source_branch_after_merge === true,
    },
  });
  const existing = reply.status === 409 && (await findMergeRequest(repositories, branch));
  if (existing) return { url: existing.url, existed: true };
  return { url: bodyOf<MergeRequestJson>(reply, action).web_url, existed: false };
}

export async function viewMergeRequest(
  { server, api, remote }: Repository,
  number: number,
): Promise<FetchablePullRequest | undefined> {
  const action = `read merge request ${number}`;
  const reply = await send(server, { action, path: `${api}/merge_requests/${number}` });
  if (reply.status === 404) return undefined;
  return { ...toPullRequest(bodyOf(reply, action)), ref: `refs/merge-requests/${number}/head`, remote };
}

export async function retarget({ server, api }: Repository, number: number, base: string): Promise<void> {
  const action = `make merge request ${number} target ${base}`;
  await call(server, { action, method: "PUT", path: `${api}/merge_requests/${number}`, body: { target_branch: base } });
}
