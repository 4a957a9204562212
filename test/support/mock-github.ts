import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { tempDir, write } from "./sandbox.js";

const HOME = "https://github.com/acme/shop";
const TOKEN = "mock-token";
const RATE_LIMIT = "API rate limit exceeded for user ID 1.";

function pageOf(all, size, after) {
  const start = Number(after ?? 0);
  const end = start + size;
  return { nodes: all.slice(start, end), pageInfo: { hasNextPage: end < all.length, endCursor: String(end) } };
}

function checkNode({ name, state, conclusion = null, workflow, url = null, summary = null, errors = [] }, at) {
  const shared = { name, url, summary };
  if (state) return { ...shared, state };
  const workflowRun = workflow ? { event: "pull_request", workflow: { name: workflow } } : null;
  const nodes = errors.map(({ line, ...rest }) => ({
    annotationLevel: "FAILURE",
    location: { start: { line } },
    ...rest,
  }));
  return {
    ...shared,
    startedAt: new Date(at * 1000).toISOString(),
    conclusion,
    title: null,
    checkSuite: { app: { slug: "ci" }, workflowRun },
    annotations: { nodes },
  };
}

function commentNode(
  pr,
  { author = "reviewer", association = "COLLABORATOR", body = "", state = "SUBMITTED", hidden = false },
) {
  return {
    author: author && { login: author },
    authorAssociation: association,
    body,
    state,
    isMinimized: hidden,
    url: pr.url,
  };
}

/**
 * GitHub for the real gh, on a socket of the test's own. Add `env` to the command's environment. It answers from this
 * process, so wait for the command asynchronously: `await box.spawn(args, { env: github.env }).done`.
 *
 * The repository is `acme/shop`. Any other owner's is a fork of it.
 */
export async function mockGitHub() {
  const dir = tempDir();
  const socket = join(dir, "s");
  write(join(dir, "config.yml"), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  const nextNumber = () => github.issues.length + github.pullRequests.length + 1;

  const github = {
    env: { GH_CONFIG_DIR: dir, GH_REPO: "acme/shop", GH_TOKEN: TOKEN, GH_TELEMETRY: "0", DO_NOT_TRACK: "1" },
    issues: [],
    pullRequests: [],
    /** The pull requests opened through gh: `{ number, url, branch, base, title, body, draft }`. */
    created: [],
    /** The numbers of the issues closed through gh. */
    closed: [],
    /** When set, GitHub refuses to open or retarget a pull request, in these words. */
    refusal: undefined,
    /** When set, every request fails: `expired`, `rate-limit`, or `down` for a 503. */
    trouble: undefined,
    /** Each request so far: a GraphQL operation's name, or a method and a path. */
    calls: [],
    /** The hosts that they were meant for. */
    hosts: new Set(),
    /** From now on, nothing answers. */
    stop: () => void server.close().closeAllConnections(),

    addIssue(fields) {
      const defaults = { body: null, labels: [], association: "COLLABORATOR", state: "OPEN", comments: [] };
      github.issues.push({ number: nextNumber(), ...defaults, ...fields });
      return github.issues.at(-1);
    },

    /**
     * This makes no `refs/pull/N/head`: a test that fetches one pushes it to its own remote. The fields can be changed
     * later. Beside `branch`, `base`, `head`, `draft`, `state`, `fromFork` and its `owner`, they are:
     *
     * - `checks`: `{ name, conclusion, workflow, url, summary, errors: [{ path, line, message }] }`, oldest first, with
     *   no `conclusion` while it runs; or a commit status, `{ name, state, url, summary }`.
     * - `reviewDecision`, and `reviews`: `{ state, author, association, body }`.
     * - `threads`: `{ path, line, resolved, outdated, comments: [{ author, association, body, hidden, state }] }`.
     */
    addPullRequest({ number = nextNumber(), ...fields }) {
      const defaults = { base: "main", title: "A change", body: "", draft: false, fromFork: false, state: "OPEN" };
      const review = { head: "0".repeat(40), checks: [], reviewDecision: null, reviews: [], threads: [] };
      github.pullRequests.push({ number, url: `${HOME}/pull/${number}`, ...defaults, ...review, ...fields });
      return github.pullRequests.at(-1);
    },
  };

  const pullRequestNode = ({ number, url, title, state, branch, base, head, draft, fromFork, owner = "stranger" }) => ({
    ...{ id: `PR_${number}`, number, url, title, state, headRefName: branch, baseRefName: base },
    ...{ headRefOid: head, isDraft: draft, isCrossRepository: fromFork },
    headRepositoryOwner: { login: fromFork ? owner : "acme" },
  });
  const openFrom = (branch) => {
    const nodes = github.pullRequests.filter((pr) => pr.branch === branch && pr.state === "OPEN").map(pullRequestNode);
    return { repository: { pullRequests: { nodes, totalCount: nodes.length }, defaultBranchRef: { name: "main" } } };
  };
  const numbered = (list, number, kind) => {
    const found = list.find((item) => item.number === Number(number));
    if (!found) throw new Error(`Could not resolve to a ${kind} with the number of ${number}.`);
    return found;
  };

  /** The lists within an object, by its id. */
  function listsOf(id) {
    const [kind, number, at] = id.split("_");
    const pr = numbered(github.pullRequests, number, "PullRequest");
    if (kind === "CHECKS") return { contexts: pr.checks.map(checkNode) };
    if (kind === "THREAD") return { comments: pr.threads[at].comments.map((comment) => commentNode(pr, comment)) };
    const reviewThreads = pr.threads.map(({ path = "a.txt", line = 1, resolved = false, outdated }, n) => ({
      ...{ isResolved: resolved, path, line: outdated ? null : line, originalLine: line },
      ...paged(`THREAD_${number}_${n}`),
    }));
    return { reviewThreads, latestOpinionatedReviews: pr.reviews.map((review) => commentNode(pr, review)) };
  }
  const paged = (id, after?) => ({
    id,
    ...Object.fromEntries(Object.entries(listsOf(id)).map(([field, nodes]) => [field, pageOf(nodes, 100, after)])),
  });
  const detailedNode = (pr) => ({
    ...{ ...pullRequestNode(pr), ...paged(`PR_${pr.number}`), reviewDecision: pr.reviewDecision },
    commits: { nodes: [{ commit: { statusCheckRollup: pr.checks.length > 0 ? paged(`CHECKS_${pr.number}`) : null } }] },
  });
  /** Answers each `pullRequests(…)` of a query, under its alias. */
  function pullRequestLists(variables, query) {
    const asked = query.matchAll(/(?:(\w+): )?pullRequests\(headRefName: \$(\w+), states: (.+?), first: (\d+)/g);
    const lists = [...asked].map(([, alias = "pullRequests", branch, states, size]) => {
      const found = github.pullRequests.filter((pr) => pr.branch === variables[branch] && states.includes(pr.state));
      return [alias, pageOf(found.reverse().map(detailedNode), Number(size), variables.after)];
    });
    return { repository: Object.fromEntries(lists) };
  }

  const operations = {
    PullRequestStatuses: pullRequestLists,
    MoreOpenPullRequests: pullRequestLists,
    PullRequestFeedback: ({ number }) => ({
      repository: { pullRequest: detailedNode(numbered(github.pullRequests, number, "PullRequest")) },
    }),
    NextPage: ({ id, after }) => ({ node: paged(id, after) }),
    RepositoryInfo: ({ owner, name }, _, host) => ({
      repository: {
        ...{ id: "R_1", name, owner: { login: owner }, viewerPermission: "WRITE", isFork: owner !== "acme" },
        url: `https://${host.replace(/^api\./, "")}/${owner}/${name}`,
        defaultBranchRef: { name: "main" },
      },
    }),
    PullRequestForBranch: ({ headRefName }) => openFrom(headRefName),
    PullRequestList: ({ headBranch, limit, endCursor }) => {
      const { nodes, totalCount } = openFrom(headBranch).repository.pullRequests;
      return { repository: { pullRequests: { ...pageOf(nodes, limit, endCursor), totalCount } } };
    },
    PullRequestByNumber: ({ pr_number }) => ({
      repository: { pullRequest: pullRequestNode(numbered(github.pullRequests, pr_number, "PullRequest")) },
    }),
    PullRequestCreate: ({ input: { headRefName, baseRefName, title, body, draft } }) => {
      if (github.refusal) throw new Error(github.refusal);
      const [branch, owner = "acme"] = headRefName.split(":").reverse();
      if (openFrom(branch).repository.pullRequests.nodes.some((pr) => pr.headRepositoryOwner.login === owner)) {
        throw new Error(`A pull request already exists for ${owner}:${branch}.`);
      }
      const head = { branch, owner, fromFork: owner !== "acme" };
      const opened = github.addPullRequest({ ...head, base: baseRefName, title, body, draft });
      github.created.push(opened);
      return { createPullRequest: { pullRequest: pullRequestNode(opened) } };
    },
    IssueByNumber: ({ number }) => {
      const { title, state } = numbered(github.issues, number, "Issue");
      const issue = { __typename: "Issue", id: String(number), number, title, state };
      return { repository: { hasIssuesEnabled: true, issue } };
    },
    CommentCreate: ({ input }) => {
      numbered(github.issues, input.subjectId, "Issue").comments.push(input.body);
      return { addComment: { commentEdge: { node: { url: HOME } } } };
    },
    IssueClose: ({ input }) => {
      numbered(github.issues, input.issueId, "Issue").state = "CLOSED";
      github.closed.push(Number(input.issueId));
      return { closeIssue: { issue: { id: input.issueId } } };
    },
  };

  function graphql({ query, variables }, host) {
    const name = /(?:query|mutation) (\w+)/.exec(query)?.[1];
    github.calls.push(name);
    // Over GraphQL, GitHub reports its rate limit with status 200.
    if (github.trouble === "rate-limit") return { errors: [{ type: "RATE_LIMITED", message: RATE_LIMIT }] };
    try {
      if (!operations[name]) throw new Error(`The mock does not know ${name}`);
      return { data: operations[name](variables, query, host) };
    } catch ({ message }) {
      return { errors: [{ message }] };
    }
  }

  /** As on GitHub, pull requests are listed among the issues. */
  function issuePage(url, response) {
    const labels = url.searchParams.get("labels")?.split(",") ?? [];
    const all = [...github.issues, ...github.pullRequests.map((pr) => ({ ...pr, pull_request: {} }))]
      .filter((issue) => issue.state === "OPEN" && labels.every((label) => issue.labels?.includes(label)))
      .map((issue) => ({ ...issue, author_association: issue.association ?? "OWNER" }));
    const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", String(page + 1));
    if (all.length > page * size) response.setHeader("Link", `<${url}>; rel="next"`);
    return all.slice((page - 1) * size, page * size);
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `https://${request.headers.host}`);
    // If the answer comes while gh is still sending, gh can report the closed connection in its place.
    const sent = await text(request);
    const reply = (status, body) =>
      response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
    const isGraphQL = url.pathname.endsWith("/graphql");
    const edited = request.method === "PATCH" && /\/repos\/acme\/shop\/pulls\/(\d+)$/.exec(url.pathname)?.[1];
    github.hosts.add(url.host);
    if (!isGraphQL) github.calls.push(`${request.method} ${url.pathname}`);
    if (github.trouble === "down") reply(503, { message: "Service Unavailable" });
    else if (github.trouble === "expired" || !request.headers.authorization?.endsWith(TOKEN))
      reply(401, { message: "Bad credentials" });
    else if (isGraphQL) reply(200, graphql(JSON.parse(sent), url.host));
    else if (github.trouble === "rate-limit") reply(403, { message: RATE_LIMIT });
    else if (edited && github.refusal) reply(422, { message: github.refusal });
    else if (edited) reply(200, Object.assign(numbered(github.pullRequests, edited, "PullRequest"), JSON.parse(sent)));
    else if (url.pathname.endsWith("/repos/acme/shop/issues")) reply(200, issuePage(url, response));
    else reply(404, { message: "Not Found" });
  });
  await new Promise<void>((listening) => server.listen(socket, listening));
  onTestFinished(github.stop);
  return github;
}
