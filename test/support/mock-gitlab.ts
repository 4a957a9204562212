import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { tempDir, write } from "./sandbox.js";

/** Nothing in the name says GitLab, so only glab can tell. */
export const HOST = "code.example.test";
const TOKEN = "mock-token";
const QUICK_ACTION = /^\/(merge|close|approve|label|assign|draft|target_branch)(?: [^\n]*)?$/gim;

class Refusal {
  constructor(status, message) {
    Object.assign(this, { status, body: { message } });
  }
}

function found(item, kind) {
  if (!item) throw new Refusal(404, `404 ${kind} Not Found`);
  return item;
}

/** Answers a GraphQL selection from plain data, in which a function is a field with arguments. */
function select(query, variables, root) {
  const tokens = query.slice(query.indexOf("{")).match(/\([^)]*\)|[{}]|\w+:?/g);
  const parse = () => {
    const fields = [];
    for (tokens.shift(); tokens[0] !== "}"; ) {
      const alias = tokens[0].endsWith(":") && tokens.shift().slice(0, -1);
      const name = tokens.shift();
      const pairs = tokens[0].startsWith("(") ? [...tokens.shift().matchAll(/(\w+): (\$?)(\w+)/g)] : [];
      const args = Object.fromEntries(pairs.map(([, key, sign, value]) => [key, sign ? variables[value] : value]));
      fields.push({ key: alias || name, name, args, below: tokens[0] === "{" && parse() });
    }
    tokens.shift();
    return fields;
  };
  const pick = (value, fields) => {
    if (!fields || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => pick(item, fields));
    const entries = fields.map(({ key, name, args, below }) => {
      if (!(name in value)) throw new Error(`Field '${name}' doesn't exist`);
      return [key, pick(typeof value[name] === "function" ? value[name](args) : value[name], below)];
    });
    return Object.fromEntries(entries);
  };
  return pick(root, parse());
}

/**
 * A self-hosted GitLab for the real glab, on a loopback port. Add `env` to the command's environment: it sends the calls
 * for every host here. It answers from this process, so wait for the command asynchronously.
 */
export async function mockGitLab() {
  let lastId = 1000;
  const users = new Map();
  const user = (username) => {
    if (!users.has(username)) users.set(username, { id: ++lastId, username, state: "active" });
    return users.get(username);
  };
  const add = (list, item) => list[list.push(item) - 1];

  const gitlab = {
    env: {},
    projects: [],
    mergeRequests: [],
    issues: [],
    pipelines: [],
    /** Access levels in the first project: 20 is a Reporter, and 30 a Developer. */
    members: { me: 40, dev: 30, reporter: 20 },
    /** Every call that arrived, as `METHOD path`. */
    calls: [],
    /** The quick actions that were run. */
    actions: [],
    /** `{ status, headers, body, only }` answers every call, or those that match `only`. */
    fault: undefined,
    expireToken() {
      const body = { error: "invalid_token", error_description: "Token is expired." };
      gitlab.fault = { status: 401, body };
    },
    limitRate(only?) {
      gitlab.fault = { status: 429, headers: { "Retry-After": "42" }, body: "Retry later\n", only };
    },
    /** glab still knows the host, as it knows gitlab.com from the start, but has no token for it. */
    signOut: () => write(join(dir, "config.yml"), `hosts:\n  ${HOST}:\n    api_protocol: http\n`, 0o600),
    stop: () => void server.close().closeAllConnections(),

    addProject(path, fields = {}) {
      const web_url = `https://${HOST}/${path}`;
      return add(gitlab.projects, { id: ++lastId, path_with_namespace: path, web_url, ...fields });
    },

    /** Gives a sandbox's remote a project's URL, while git still uses the bare repository. */
    serve(box, { remote = "origin", url = `${home.web_url}.git`, bare = box.origin } = {}) {
      box.git("config", `remote.${remote}.url`, url);
      box.git("config", "--replace-all", `remote.${remote}.fetch`, `+refs/heads/*:refs/remotes/${remote}/*`);
      box.git("config", "--add", `url.${bare}.insteadOf`, url);
      Object.assign(box.env, gitlab.env);
    },

    addIssue({ author = "dev", ...fields }) {
      const defaults = { description: null, labels: [], state: "opened", confidential: false, notes: [] };
      const iid = gitlab.issues.length + 1;
      return add(gitlab.issues, { id: ++lastId, iid, author: user(author), ...defaults, ...fields });
    },

    /** This makes no `refs/merge-requests/N/head`: a test that fetches one pushes it to its own remote. */
    addMergeRequest({ target_project_id = home.id, ...fields }) {
      const iid = gitlab.mergeRequests.length + 1;
      return add(gitlab.mergeRequests, {
        ...{ id: ++lastId, iid, web_url: `${project(target_project_id).web_url}/-/merge_requests/${iid}` },
        ...{ title: "A change", state: "opened", draft: false, target_branch: "main", sha: "0".repeat(40) },
        ...{ source_project_id: home.id, target_project_id, head_pipeline: null },
        ...{ discussions: [], reviewers: {}, approvers: [], approvalsRequired: 0 },
        ...fields,
      });
    },

    /** Each job is `{ name, status, allow_failure, log }`. One with a `downstream_pipeline` triggers that. */
    addPipeline(status, jobs = [], fields = {}) {
      const id = ++lastId;
      const toJob = (job) => ({
        id: ++lastId,
        web_url: `${home.web_url}/-/jobs/${lastId}`,
        allow_failure: false,
        ...job,
      });
      const web_url = `${home.web_url}/-/pipelines/${id}`;
      return add(gitlab.pipelines, { id, project_id: home.id, status, web_url, jobs: jobs.map(toJob), ...fields });
    },

    /** Each note is `[author, body]`. `fields` go on all of them, such as `resolved` or `position`. */
    addThread(request, notes, fields = {}) {
      const defaults = { system: false, resolvable: true, resolved: false };
      const toNote = ([author, body]) => ({ id: ++lastId, author: user(author), body, ...defaults, ...fields });
      request.discussions.push({ id: `d${++lastId}`, notes: notes.map(toNote) });
    },
  };

  const home = gitlab.addProject("acme/web/shop", { remove_source_branch_after_merge: true });
  const project = (id) =>
    found(
      gitlab.projects.find((one) => one.id === Number(id) || one.path_with_namespace === id),
      "Project",
    );
  const requestsOf = (id) => gitlab.mergeRequests.filter((one) => one.target_project_id === project(id).id);
  const numbered = (list, iid) =>
    found(
      list.find((one) => one.iid === Number(iid)),
      "Item",
    );
  const runActions = (written) =>
    written.replaceAll("\r", "").replace(QUICK_ACTION, (action) => {
      gitlab.actions.push(action);
      return "";
    });
  const jobsOf = (id, query, triggers) =>
    found(
      gitlab.pipelines.find((one) => one.id === Number(id)),
      "Pipeline",
    )
      .jobs.filter((job) => "downstream_pipeline" in job === triggers)
      .filter((job) => query.getAll("scope[]").includes(job.status))
      .reverse();

  const routes = {
    "GET ": ({ id }) => project(id),
    "GET /merge_requests": ({ id, query }) =>
      requestsOf(id)
        .filter((one) => one.state === query.get("state") && one.source_branch === query.get("source_branch"))
        .reverse(),
    "POST /merge_requests": ({ id, body }) => {
      const fields = { target_project_id: project(id).id, ...body, source_project_id: project(id).id };
      const keys = ["source_project_id", "source_branch", "target_project_id", "target_branch"];
      const twin = gitlab.mergeRequests.find(
        (one) => one.state === "opened" && keys.every((key) => one[key] === fields[key]),
      );
      if (twin)
        throw new Refusal(409, [`Another open merge request already exists for this source branch: !${twin.iid}`]);
      if ([...body.title].length > 255) throw new Refusal(400, { title: ["is too long (maximum is 255 characters)"] });
      const draft = /^(draft:|\[draft\]|\(draft\))/i.test(body.title);
      return gitlab.addMergeRequest({ ...fields, draft, description: runActions(body.description) });
    },
    "GET /merge_requests/N": ({ id, n }) => numbered(requestsOf(id), n),
    "PUT /merge_requests/N": ({ id, n, body }) => Object.assign(numbered(requestsOf(id), n), body),
    "GET /merge_requests/N/discussions": ({ id, n }) => numbered(requestsOf(id), n).discussions,
    "GET /merge_requests/N/reviewers": ({ id, n }) =>
      Object.entries(numbered(requestsOf(id), n).reviewers).map(([name, state]) => ({ user: user(name), state })),
    "GET /pipelines/N/jobs": ({ n, query }) => jobsOf(n, query, false),
    "GET /pipelines/N/bridges": ({ n, query }) => jobsOf(n, query, true),
    "GET /jobs/N/trace": ({ n }) =>
      gitlab.pipelines.flatMap(({ jobs }) => jobs).find(({ id }) => id === Number(n)).log ?? "",
    "GET /members/all": ({ query }) =>
      Object.entries(gitlab.members)
        .map(([name, access_level]) => ({ ...user(name), access_level }))
        .filter(({ id }) => query.getAll("user_ids[]").includes(String(id))),
    "GET /issues": ({ id, query }) => {
      const wanted = query.get("labels")?.split(",") ?? [];
      const matches = ({ labels }) =>
        wanted.every((label) => (label === "None" ? !labels.length : labels.includes(label)));
      const open =
        project(id) === home ? gitlab.issues.filter((one) => one.state === query.get("state") && matches(one)) : [];
      return query.get("sort") === "asc" ? open : open.reverse();
    },
    "GET /issues/N": ({ n }) => numbered(gitlab.issues, n),
    "PUT /issues/N": ({ n, body }) =>
      Object.assign(numbered(gitlab.issues, n), body.state_event === "close" && { state: "closed" }),
    "POST /issues/N/notes": ({ n, body }) => ({ body: add(numbered(gitlab.issues, n).notes, runActions(body.body)) }),
  };

  const requestNode = (request) => {
    const { head_pipeline: pipeline, approvers, approvalsRequired } = request;
    const approved = approvers.length >= approvalsRequired;
    const states = Object.values(request.reviewers).map((state) => ({ reviewState: state.toUpperCase() }));
    const jobs = pipeline?.jobs.map((job) => ({ status: job.status.toUpperCase(), allowFailure: job.allow_failure }));
    return {
      ...{ iid: String(request.iid), title: request.title, state: request.state, draft: request.draft },
      ...{ webUrl: request.web_url, diffHeadSha: request.sha },
      ...{ sourceBranch: request.source_branch, targetBranch: request.target_branch },
      ...{ sourceProjectId: request.source_project_id, targetProjectId: request.target_project_id },
      ...{ approved, approvedBy: { nodes: approvers.map(user) } },
      detailedMergeStatus: approved ? "MERGEABLE" : "NOT_APPROVED",
      reviewers: { nodes: states.map((mergeRequestInteraction) => ({ mergeRequestInteraction })) },
      headPipeline: pipeline && { status: pipeline.status.toUpperCase(), jobs: { nodes: jobs } },
    };
  };
  const schema = {
    project: ({ fullPath }) => ({
      mergeRequests: ({ sourceBranches, first, after }) => {
        const all = requestsOf(fullPath)
          .filter((one) => sourceBranches.includes(one.source_branch))
          .reverse();
        const end = Number(after) + Math.min(100, Number(first));
        const pageInfo = { hasNextPage: end < all.length, endCursor: String(end) };
        return { nodes: all.slice(Number(after), end).map(requestNode), pageInfo };
      },
    }),
  };

  async function answer(request, url, sent) {
    const { fault } = gitlab;
    if (fault && (fault.only ?? /./).test(gitlab.calls.at(-1))) return fault;
    if (request.headers["private-token"] !== TOKEN) throw new Refusal(401, "401 Unauthorized");
    if (sent && !request.headers["content-type"]?.startsWith("application/json")) throw new Refusal(415, "Not JSON");
    const body = sent && JSON.parse(sent);
    if (url.pathname === "/api/graphql") return { body: { data: select(body.query, body.variables, schema) } };
    const [, id = "", rest] = /^\/api\/v4\/projects\/([^/]+)(.*)/.exec(url.pathname) ?? [];
    const route = found(routes[`${request.method} ${rest?.replace(/\d+/, "N")}`], "Route");
    const query = url.searchParams;
    const result = route({ id: decodeURIComponent(id), n: /\d+/.exec(rest)?.[0], query, body });
    if (!Array.isArray(result)) return { status: request.method === "POST" ? 201 : 200, body: result };
    const size = Math.min(100, Number(query.get("per_page") ?? 20));
    const page = Number(query.get("page") ?? 1);
    const headers = { "X-Next-Page": result.length > page * size ? page + 1 : "" };
    return { headers, body: result.slice((page - 1) * size, page * size) };
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${HOST}`);
    const sent = await text(request);
    gitlab.calls.push(`${request.method} ${url.pathname}`);
    const refused = (error) => (error instanceof Refusal ? error : { body: { errors: [{ message: error.message }] } });
    const { status = 200, headers, body } = await answer(request, url, sent).catch(refused);
    const isText = typeof body === "string";
    response.writeHead(status, { "Content-Type": isText ? "text/plain" : "application/json", ...headers });
    response.end(isText ? body : JSON.stringify(body));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(gitlab.stop);

  const dir = tempDir();
  write(join(dir, "config.yml"), `hosts:\n  ${HOST}:\n    token: ${TOKEN}\n`, 0o600);
  gitlab.env = {
    ...{ GLAB_CONFIG_DIR: dir, GITLAB_API_HOST: `127.0.0.1:${server.address().port}`, API_PROTOCOL: "http" },
    ...{ GLAB_CHECK_UPDATE: "false", GLAB_SEND_TELEMETRY: "false" },
  };
  return Object.assign(gitlab, { home, token: TOKEN });
}
