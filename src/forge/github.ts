import { CoppiceError } from "../base/errors.js";
import { gh, ghFailure, type Place, tryGh } from "./gh.js";
import { gitHubName } from "./remote-url.js";

export { hasGh, type Place } from "./gh.js";
export { compareUrl, isGitHub } from "./remote-url.js";
export { pullRequestTemplate } from "./template.js";

export interface PullRequest {
  number: number;
  branch: string;
  base: string;
  fromFork: boolean;
  title: string;
  url: string;
}

export interface NewPullRequest {
  /** Already pushed. */
  branch: string;
  base: string;
  title: string;
  body: string;
  draft?: boolean | undefined;
  /** Where the branch was pushed. Needed when that is a fork. */
  remoteUrl?: string | undefined;
}

export interface Issue {
  number: number;
  title: string;
  body: string;
}

interface PullRequestJson {
  number: number;
  headRefName: string;
  baseRefName: string;
  isCrossRepository: boolean;
  headRepositoryOwner: { login: string } | null;
  title: string;
  url: string;
}

interface RepositoryJson {
  url: string;
  owner: { login: string };
  isFork: boolean;
}

interface IssueJson {
  number: number;
  title: string;
  body: string | null;
  association: string;
}

const FIELDS = "--json=number,headRefName,baseRefName,isCrossRepository,headRepositoryOwner,title,url";
const MAX_TITLE = 256;
const MAX_BODY = 65_536;

function toPullRequest(json: PullRequestJson): PullRequest {
  const { number, title, url } = json;
  return { number, title, url, branch: json.headRefName, base: json.baseRefName, fromFork: json.isCrossRepository };
}

/** GitHub refuses longer text outright. */
function clipped(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/\p{Cs}$/u, "")}…`;
}

async function viewRepository(place: Place, doing: string, name?: string): Promise<RepositoryJson> {
  // Unlike the other commands, `repo view` takes no notice of GH_REPO.
  const named = name ?? (place.repo || process.env.GH_REPO);
  return JSON.parse(
    await gh(place, doing, ["repo", "view", "--json=url,owner,isFork", ...(named ? ["--", named] : [])]),
  );
}

/** In a clone of a fork, gh works on the upstream repository, where the branch goes by its owner's name. */
async function forkOwner(place: Place, remoteUrl: string | undefined): Promise<string | undefined> {
  const name = remoteUrl && gitHubName(remoteUrl);
  if (!name) return undefined;
  const { isFork, owner } = await viewRepository(place, `read ${name}`, name);
  return isFork ? owner.login : undefined;
}

/** The open pull request from `branch` of that remote. A stranger's branch of the same name does not count. */
export async function findPullRequest(
  place: Place,
  branch: string,
  remoteUrl?: string,
): Promise<PullRequest | undefined> {
  const owner = await forkOwner(place, remoteUrl);
  const args = ["pr", "list", `--head=${branch}`, "--state=open", "--limit=1000", FIELDS];
  const found: PullRequestJson[] = JSON.parse(await gh(place, `look for a pull request from ${branch}`, args));
  const own = found.find((json) => (owner ? json.headRepositoryOwner?.login === owner : !json.isCrossRepository));
  return own && toPullRequest(own);
}

/** Opens a pull request, or returns the one that is open already. */
export async function createPullRequest(
  place: Place,
  { branch, base, title, body, draft, remoteUrl }: NewPullRequest,
): Promise<{ url: string; existed: boolean }> {
  const owner = await forkOwner(place, remoteUrl);
  const head = owner ? `${owner}:${branch}` : branch;
  const args = ["pr", "create", `--head=${head}`, `--base=${base}`, `--title=${clipped(title, MAX_TITLE)}`];
  const result = await tryGh(place, [...args, "--body-file=-", ...(draft ? ["--draft"] : [])], clipped(body, MAX_BODY));
  if (result.code === 0) return { url: result.stdout.trim().split("\n").at(-1) ?? "", existed: false };
  if (/already exists/.test(result.stderr)) {
    // gh names it, unless it was opened between gh's own check and its request.
    const url = /^https?:\S+/m.exec(result.stderr)?.[0] ?? (await findPullRequest(place, branch, remoteUrl))?.url;
    if (url) return { url, existed: true };
  }
  throw ghFailure(result, `open a pull request from ${branch}`);
}

export async function viewPullRequest(place: Place, number: number): Promise<PullRequest> {
  const result = await tryGh(place, ["pr", "view", FIELDS, "--", String(number)]);
  if (result.code === 0) return toPullRequest(JSON.parse(result.stdout));
  if (!/Could not resolve to a PullRequest/.test(result.stderr)) throw ghFailure(result, `read pull request ${number}`);
  throw new CoppiceError("forge-failed", `There is no pull request ${number}.`, "See the open ones: gh pr list");
}

/**
 * Every open issue with the label, oldest first. Anyone can open an issue, and its text goes to an agent, so with no
 * label to vouch for them only collaborators' issues count. `gh issue list` cannot tell who those are.
 */
export async function listIssues(place: Place, { label }: { label?: string | undefined } = {}): Promise<Issue[]> {
  const query = new URLSearchParams({
    state: "open",
    direction: "asc",
    per_page: "100",
    ...(label && { labels: label }),
  });
  const lines = ".[] | select(.pull_request | not) | {number, title, body, association: .author_association} | tojson";
  // `gh api` would ask its default host, which need not be the repository's.
  const { host, pathname } = new URL((await viewRepository(place, "list the open issues")).url);
  const args = ["api", `repos${pathname}/issues?${query}`, `--hostname=${host}`, "--paginate", `--jq=${lines}`];
  const output = await gh(place, "list the open issues", args);
  const listed: IssueJson[] = output.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  // An issue shows on two pages if the list shifts between them.
  return [...new Map(listed.map((issue) => [issue.number, issue])).values()]
    .filter(({ association }) => label || ["OWNER", "MEMBER", "COLLABORATOR"].includes(association))
    .map(({ number, title, body }) => ({ number, title, body: (body ?? "").replaceAll("\r\n", "\n") }));
}

/** Leaves an issue that is closed already as it is, with no second comment. */
export async function closeIssue(place: Place, number: number, comment: string): Promise<void> {
  await gh(place, `close issue ${number}`, ["issue", "close", `--comment=${comment}`, "--", String(number)]);
}
