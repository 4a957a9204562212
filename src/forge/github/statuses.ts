import type { PullRequestStatus } from "../forge.js";
import { CHECK_STATES, checksField, countChecks, latestChecks, type WithChecks } from "./checks.js";
import { allPages, PAGE_INFO, type Page, queryRepository } from "./graphql.js";
import { isOwn, PULL_REQUEST_FIELDS, type PullRequestJson, toPullRequest } from "./pull-requests.js";
import type { Home } from "./repository.js";

interface OpenJson extends PullRequestJson, WithChecks {
  reviewDecision: string | null;
  latestOpinionatedReviews: { nodes: { state: string }[] } | null;
}

const ACTION = "read the pull requests";

/** GitHub gives up on a query after ten seconds, so a longer list of branches takes several. */
const BRANCHES_PER_QUERY = 50;

const NEWEST_FIRST = "orderBy: { field: CREATED_AT, direction: DESC }";

const OPEN_FRAGMENT = `fragment open on PullRequestConnection {
  nodes {
    ${PULL_REQUEST_FIELDS} ${checksField(CHECK_STATES)}
    reviewDecision latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state } }
  }
  ${PAGE_INFO}
}`;

const MORE_OPEN = `query MoreOpenPullRequests($owner: String!, $name: String!, $branch: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(headRefName: $branch, states: OPEN, first: 50, after: $after, ${NEWEST_FIRST}) { ...open }
  }
} ${OPEN_FRAGMENT}`;

function statusQuery(branches: readonly string[]): string {
  const variables = branches.map((_, n) => `$branch${n}: String!`);
  const lists = branches.map(
    (_, n) => `open${n}: pullRequests(headRefName: $branch${n}, states: OPEN, first: 5, ${NEWEST_FIRST}) { ...open }
    ended${n}: pullRequests(headRefName: $branch${n}, states: [MERGED, CLOSED], first: 30, ${NEWEST_FIRST}) { ...ended }`,
  );
  return `query PullRequestStatuses($owner: String!, $name: String!, ${variables.join(", ")}) {
    repository(owner: $owner, name: $name) { ${lists.join("\n")} }
  } ${OPEN_FRAGMENT} fragment ended on PullRequestConnection { nodes { ${PULL_REQUEST_FIELDS} } }`;
}

/** GitHub gives a decision only where a rule of the base asks for reviews. Elsewhere the reviews themselves tell. */
function reviewOf({ reviewDecision, latestOpinionatedReviews }: OpenJson): PullRequestStatus["review"] {
  const states = reviewDecision ? [reviewDecision] : (latestOpinionatedReviews?.nodes ?? []).map(({ state }) => state);
  if (states.includes("CHANGES_REQUESTED")) return "changes-requested";
  if (states.includes("APPROVED")) return "approved";
  return states.includes("REVIEW_REQUIRED") ? "required" : "none";
}

async function statusOf(
  home: Home,
  branch: string,
  firstOpen: Page<OpenJson>,
  ended: Page<PullRequestJson>,
): Promise<PullRequestStatus | undefined> {
  const own = (json: PullRequestJson): boolean => isOwn(home, json);
  const more = async (after: string | null): Promise<Page<OpenJson>> =>
    (await queryRepository<{ pullRequests: Page<OpenJson> }>(home, ACTION, MORE_OPEN, { branch, after })).pullRequests;
  const open = firstOpen.nodes.find(own) ?? (await allPages(firstOpen, more)).find(own);
  if (open) {
    const checks = countChecks(await latestChecks(home, ACTION, CHECK_STATES, open));
    return { ...toPullRequest(open), checks, review: reviewOf(open) };
  }
  const latest = ended.nodes.find(own);
  return latest && { ...toPullRequest(latest), checks: countChecks([]), review: "none" };
}

export async function readStatuses(home: Home, branches: readonly string[]): Promise<Map<string, PullRequestStatus>> {
  const statuses = new Map<string, PullRequestStatus>();
  for (let start = 0; start < branches.length; start += BRANCHES_PER_QUERY) {
    const batch = branches.slice(start, start + BRANCHES_PER_QUERY);
    const variables = Object.fromEntries(batch.map((branch, n) => [`branch${n}`, branch]));
    const lists = await queryRepository<Record<string, unknown>>(home, ACTION, statusQuery(batch), variables);
    for (const [n, branch] of batch.entries()) {
      const [open, ended] = [lists[`open${n}`] as Page<OpenJson>, lists[`ended${n}`] as Page<PullRequestJson>];
      const status = await statusOf(home, branch, open, ended);
      if (status) statuses.set(branch, status);
    }
  }
  return statuses;
}
