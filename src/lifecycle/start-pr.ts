import { hasGh, isGitHub, type PullRequest, viewPullRequest } from "../forge/github.js";
import { gitHubName } from "../forge/remote-url.js";
import { UNTRUSTED_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { branchRef, isAncestor, resolveCommit, updateRefs } from "../git/refs.js";
import { fetchRefs, requireRemote } from "../git/remote.js";
import type { StartPoint } from "../repo/bases.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { CoppiceError, messageOf, throwIfAborted } from "../base/errors.js";
import { warn } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { fetchBase } from "./fetch-base.js";
import type { StartOptions } from "./start.js";

export interface PullRequestHead {
  /** The local branch for it. */
  branch: string;
  commit: string;
  base: string | undefined;
  /** Known to come from a branch of this repository. */
  trusted: boolean;
  /** The name of that branch. */
  upstream: string | undefined;
}

const urlOf = (project: Project, remote: string): string => project.settings.get(`remote.${remote}.url`) ?? "";

async function askForge(project: Project, remote: string, number: number): Promise<PullRequest | undefined> {
  const { home: cwd, context } = project;
  if (!hasGh() || !isGitHub(urlOf(project, remote))) return undefined;
  return viewPullRequest({ cwd, context }, number).catch((error: unknown) => {
    throwIfAborted(context.signal);
    if (messageOf(error).startsWith("There is no pull request")) throw error;
    warn(context, `${messageOf(error)} So it is treated as a fork's.`);
    return undefined;
  });
}

/** In a clone of a fork, gh means the upstream repository's pull request, and that remote has its commits. */
function remoteOf(project: Project, { url }: PullRequest): string | undefined {
  const home = gitHubName(url.replace(/\/pull\/\d+$/, ""))?.toLowerCase();
  const remotes = [project.remote, ...[...project.settings.keys()].map((key) => /^remote\.(.+)\.url$/.exec(key)?.[1])];
  return home && remotes.find((remote) => remote && gitHubName(urlOf(project, remote))?.toLowerCase() === home);
}

async function fetchHead(project: Project, remote: string, number: number): Promise<string | undefined> {
  const ref = `refs/coppice/fetched/${project.operation}`;
  const kind = urlOf(project, remote).includes("gitlab") ? "merge-requests" : "pull";
  try {
    await fetchRefs(project, remote, [`+refs/${kind}/${number}/head:${ref}`]);
    return await resolveCommit(project, ref);
  } finally {
    await updateRefs(uninterruptible(project), [{ ref, to: null }], "fetched");
  }
}

/** Fetches a pull request. Unless the forge says that it comes from this repository, it counts as a fork's. */
export async function pullRequestHead(project: Project, number: number, name?: string): Promise<PullRequestHead> {
  const own = requireRemote(project);
  const request = await askForge(project, own, number);
  const remote = (request && remoteOf(project, request)) ?? own;
  const trusted = request?.fromFork === false;
  const upstream = trusted && remote === own ? request.branch : undefined;
  // A fork chooses its branch's name, which could be `main`.
  const branch = name ?? upstream ?? `pr-${number}`;
  let cause = "it has no commit";
  const fetched = await fetchHead(project, remote, number).catch((error: unknown) => {
    throwIfAborted(project.context.signal);
    cause = messageOf(error);
  });
  const commit = fetched ?? (await resolveCommit(project, branchRef(branch)));
  const problem = `Could not fetch pull request ${number} from ${remote}: ${cause}`;
  if (!commit)
    throw new CoppiceError("forge-failed", problem, `See which it has: git ls-remote ${remote} 'refs/pull/*'`);
  if (!fetched) warn(project.context, problem);
  return { branch, commit, base: request?.base, trusted, upstream };
}

/** A pull request's branch starts at its head. One that exists already is marked as a fork's before anything runs. */
export async function pullRequestOrigin(
  project: Project,
  { branch, commit, base, trusted, upstream }: PullRequestHead,
  options: StartOptions,
): Promise<StartPoint & { tracks: boolean }> {
  const tracks = branch === upstream && !options.unique;
  const { name } = await fetchBase(project, { base: options.base ?? base, also: tracks ? [branch] : [] });
  const tip = options.unique ? undefined : await resolveCommit(project, branchRef(branch));
  if (tip && !trusted) await writeBranchSettings(project, branch, { [UNTRUSTED_KEY]: "true" });
  if (tip && !options.reset && !(await isAncestor(project, commit, tip))) {
    const hint = `To move it there: coppice start ${shellWord(branch)} --pr ${options.pr} --reset`;
    warn(project.context, `${branch} lacks the latest commits of pull request ${options.pr}.`, hint);
  }
  return { ref: `pull request ${options.pr}`, commit, base: name, tracks };
}
