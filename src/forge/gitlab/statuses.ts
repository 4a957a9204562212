import { forgeFailure } from "../failure.js";
import type { Checks, PullRequestStatus } from "../forge.js";
import { CHECK_ACCESS, call } from "./glab.js";
import { type MergeRequestJson, toPullRequest } from "./merge-requests.js";
import type { Repositories } from "./repository.js";

/** A list is null where the user may not read it. */
type Nodes<T> = { nodes: T[] } | null;

interface StatusJson extends Omit<MergeRequestJson, "id" | "iid"> {
  iid: string;
  approved: boolean;
  detailedMergeStatus: string | null;
  approvedBy: Nodes<{ id: string }>;
  reviewers: Nodes<{ mergeRequestInteraction: { reviewState: string | null } | null }>;
  headPipeline: { status: string; jobs: Nodes<{ status: string; allowFailure: boolean }> } | null;
}

interface Page {
  nodes: StatusJson[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** The aliases are the names of the REST API. Every field is in the free edition too. */
const QUERY = `query Statuses($path: ID!, $branches: [String!], $after: String) {
  project(fullPath: $path) {
    mergeRequests(sourceBranches: $branches, sort: CREATED_DESC, first: 50, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        iid title state draft web_url: webUrl sha: diffHeadSha
        source_branch: sourceBranch target_branch: targetBranch
        source_project_id: sourceProjectId target_project_id: targetProjectId
        approved detailedMergeStatus approvedBy(first: 1) { nodes { id } }
        reviewers { nodes { mergeRequestInteraction { reviewState } } }
        headPipeline { status jobs(retried: false, first: 100) { nodes { status allowFailure } } }
      }
    }
  }
}`;

/** A pipeline or job that waits for someone to start it is pending, unless the others do not wait for it. */
function stateOf(status: string, optional = false): Checks["state"] {
  if (status === "SUCCESS") return "passing";
  if (status === "FAILED" || status === "CANCELED") return optional ? "passing" : "failing";
  return status === "SKIPPED" || (status === "MANUAL" && optional) ? "none" : "pending";
}

function checksOf({ headPipeline }: StatusJson): Checks {
  const whole = headPipeline ? stateOf(headPipeline.status) : "none";
  const states = headPipeline?.jobs?.nodes.map(({ status, allowFailure }) => stateOf(status, allowFailure)) ?? [];
  // The pipeline counts as a check where no job explains its state, as with a faulty `.gitlab-ci.yml`.
  if (!states.includes(whole)) states.push(whole);
  const count = (state: Checks["state"]): number => states.filter((other) => other === state).length;
  const failed = count("failing");
  return { state: failed > 0 ? "failing" : whole, passed: count("passing"), failed, pending: count("pending") };
}

function reviewOf({ reviewers, approved, approvedBy, detailedMergeStatus }: StatusJson): PullRequestStatus["review"] {
  if (reviewers?.nodes.some((reviewer) => reviewer.mergeRequestInteraction?.reviewState === "REQUESTED_CHANGES")) {
    return "changes-requested";
  }
  // `approved` says only that no approval is lacking, which is so from the start where none is required.
  if (approvedBy?.nodes.length) return approved ? "approved" : "required";
  return detailedMergeStatus === "NOT_APPROVED" ? "required" : "none";
}

export async function readStatuses(
  { target, source }: Repositories,
  branches: readonly string[],
): Promise<Map<string, PullRequestStatus>> {
  const action = "read the merge requests";
  const statuses = new Map<string, PullRequestStatus>();
  let after: string | null = null;
  while (branches.some((branch) => statuses.get(branch)?.state !== "open")) {
    const body: object = { query: QUERY, variables: { path: target.path_with_namespace, branches, after } };
    const { data } = await call<{ data?: { project: { mergeRequests: Page | null } | null } }>(target.server, {
      action,
      method: "POST",
      path: "graphql",
      body,
    });
    const page = data?.project?.mergeRequests;
    if (!page) throw forgeFailure(action, `GitLab does not show those of ${target.path_with_namespace}.`, CHECK_ACCESS);
    for (const json of page.nodes.filter((node) => node.source_project_id === source?.id)) {
      const request = toPullRequest({ ...json, iid: Number(json.iid) });
      const newer = statuses.get(request.branch);
      if (newer && (newer.state === "open" || request.state !== "open")) continue;
      statuses.set(request.branch, { ...request, checks: checksOf(json), review: reviewOf(json) });
    }
    if (!page.pageInfo.hasNextPage) break;
    after = page.pageInfo.endCursor;
  }
  return statuses;
}
