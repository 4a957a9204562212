import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { tempDir, write } from "./sandbox.js";

const HOME = "https://github.com/acme/shop";
const TOKEN = "mock-token";

/**
 * GitHub for the real gh, on a socket of the test's own. Add `env` to the command's environment. It answers from this
 * process, so wait for the command asynchronously: `await box.spawn(args, { env: github.env }).done`.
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
    /** When set, GitHub refuses to open a pull request, in these words. */
    refusal: undefined,

    addIssue(fields) {
      const defaults = { body: null, labels: [], association: "COLLABORATOR", state: "OPEN", comments: [] };
      github.issues.push({ number: nextNumber(), ...defaults, ...fields });
      return github.issues.at(-1);
    },

    /** This makes no `refs/pull/N/head`: a test that fetches one pushes it to its own remote. */
    addPullRequest({ number = nextNumber(), ...fields }) {
      const defaults = { base: "main", title: "A change", body: "", draft: false, fromFork: false, state: "OPEN" };
      github.pullRequests.push({ number, url: `${HOME}/pull/${number}`, ...defaults, ...fields });
      return github.pullRequests.at(-1);
    },
  };

  const pullRequestNode = ({ number, url, title, state, branch, base, fromFork, owner = "stranger" }) => ({
    ...{ id: `PR_${number}`, number, url, title, state, headRefName: branch, baseRefName: base },
    isCrossRepository: fromFork,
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

  const operations = {
    RepositoryInfo: ({ owner, name }) => ({
      repository: {
        ...{ id: "R_1", name, owner: { login: owner }, viewerPermission: "WRITE", isFork: owner !== "acme" },
        url: `https://github.com/${owner}/${name}`,
        defaultBranchRef: { name: "main" },
      },
    }),
    PullRequestForBranch: ({ headRefName }) => openFrom(headRefName),
    PullRequestList: ({ headBranch }) => openFrom(headBranch),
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

  function graphql({ query, variables }) {
    const name = /(?:query|mutation) (\w+)/.exec(query)?.[1];
    try {
      if (!operations[name]) throw new Error(`The mock does not know ${name}`);
      return { data: operations[name](variables) };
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
    const reply = (status, body) =>
      response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
    if (!request.headers.authorization?.endsWith(TOKEN)) reply(401, { message: "Bad credentials" });
    else if (url.pathname.endsWith("/graphql")) reply(200, graphql(await json(request)));
    else if (url.pathname.endsWith("/repos/acme/shop/issues")) reply(200, issuePage(url, response));
    else reply(404, { message: "Not Found" });
  });
  await new Promise<void>((listening) => server.listen(socket, listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return github;
}
