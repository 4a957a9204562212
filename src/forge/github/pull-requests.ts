import { clipped } from "../clip.js";
import { forgeFailure } from "../failure.js";
import type { NewPullRequest, PullRequest } from "../forge.js";
import { api, gh, ghFailure, tryGh } from "./gh.js";
import type { Home } from "./repository.js";

export interface PullRequestJson {
  number: number;
  url: string;
  title: string;
  state: "OPEN" | "MERGED" | "CLOSED";
  isDraft: boolean;
  headRefName: string;
  headRefOid: string;
  baseRefName: string;
  isCrossRepository: boolean;
  headRepositoryOwner: { login: string } | null;
}

const PLAIN_FIELDS = "number url title state isDraft headRefName headRefOid baseRefName isCrossRepository";
const JSON_FLAG = `--json=${PLAIN_FIELDS.replaceAll(" ", ",")},headRepositoryOwner`;
export const PULL_REQUEST_FIELDS: string = `${PLAIN_FIELDS} headRepositoryOwner { login }`;

const STATES = { OPEN: "open", MERGED: "merged", CLOSED: "closed" } as const;
const MAX_TITLE = 256;
const MAX_BODY = 65_536;

export function toPullRequest(json: PullRequestJson): PullRequest {
  return {
    number: json.number,
    url: json.url,
    title: json.title,
    state: STATES[json.state],
    draft: json.isDraft,
    branch: json.headRefName,
    base: json.baseRefName,
    head: json.headRefOid,
    fromFork: json.isCrossRepository,
  };
}

/** GitHub finds pull requests by a branch's name alone, so a stranger's branch of the same name is among them. */
export function isOwn(
  { forked, forkOwner }: Home,
  { isCrossRepository, headRepositoryOwner }: PullRequestJson,
): boolean {
  if (!forked) return !isCrossRepository;
  return isCrossRepository && headRepositoryOwner !== null && headRepositoryOwner.login === forkOwner;
}

export async function findPullRequest(home: Home, branch: string): Promise<PullRequest | undefined> {
  const args = ["pr", "list", `--head=${branch}`, "--state=open", "--limit=1000", JSON_FLAG];
  const found: PullRequestJson[] = JSON.parse(await gh(home, `look for a pull request from ${branch}`, args));
  const own = found.find((json) => isOwn(home, json));
  return own && toPullRequest(own);
}

export async function openPullRequest(
  home: Home,
  { branch, base, title, body, draft }: NewPullRequest,
): Promise<{ url: string; existed: boolean }> {
  const action = `open a pull request from ${branch}`;
  if (home.forked && !home.forkOwner) {
    const cause = `it is pushed to a remote that is no fork of ${home.repo}.`;
    throw forgeFailure(action, cause, `Make a fork to push to: gh repo fork ${home.repo} --clone=false`);
  }
  const head = home.forked ? `${home.forkOwner}:${branch}` : branch;
  const flags = [`--head=${head}`, `--base=${base}`, `--title=${clipped(title, MAX_TITLE)}`, "--body-file=-"];
  const result = await tryGh(home, ["pr", "create", ...flags, ...(draft ? ["--draft"] : [])], clipped(body, MAX_BODY));
  if (result.code === 0) return { url: result.stdout.trim().split("\n").at(-1) ?? "", existed: false };
  if (/already exists/.test(result.stderr)) {
    // gh names it, unless it was opened between gh's own check and its request.
    const url = /^https?:\S+/m.exec(result.stderr)?.[0] ?? (await findPullRequest(home, branch))?.url;
    if (url) return { url, existed: true };
  }
  throw ghFailure(result, action, home);
}

export async function viewPullRequest(home: Home, number: number): Promise<PullRequest | undefined> {
  const result = await tryGh(home, ["pr", "view", JSON_FLAG, "--", String(number)]);
  if (result.code === 0) return toPullRequest(JSON.parse(result.stdout));
  if (/Could not resolve to a PullRequest/.test(result.stderr)) return undefined;
  throw ghFailure(result, `read pull request ${number}`, home);
}

/** `gh pr edit` would also read the reviewers and projects, which needs scopes that a token may lack. */
export async function retarget(home: Home, number: number, base: string): Promise<void> {
  const args = [`repos/${home.owner}/${home.name}/pulls/${number}`, "--method=PATCH", "--silent"];
  await api(home, `retarget pull request ${number} to ${base}`, args, { base });
}
