import { CoppiceError, messageOf, throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { headRefs } from "../../forge/find.js";
import type { FetchablePullRequest, Forge } from "../../forge/forge.js";
import { sameRepository } from "../../forge/remote-url.js";
import { parseRequestName } from "../../forge/request-name.js";
import { branchRef, isAncestor, readRefs, remoteRef, resolveCommit, updateRefs } from "../../git/refs.js";
import { fetchRefs, requireRemote } from "../../git/remote.js";
import { baseNamed } from "../../repo/bases.js";
import { fetchBase } from "../../repo/fetch-base.js";
import { forgeOf, readRemotes, remoteOfBase } from "../../repo/forge.js";
import { mainPlace, type Project, uninterruptible } from "../../repo/project.js";
import { startCommand } from "./hints.js";
import type { StartOptions } from "./options.js";
import type { BranchOrigin } from "./origin.js";

export interface PullRequestHead {
  /** The local branch for it. */
  branch: string;
  commit: string;
  /** False if the fetch failed, and `commit` is only the local branch's own. */
  fetched: boolean;
  base: string | undefined;
  /** Known to come from a branch of this repository. */
  trusted: boolean;
  /** The name of that branch, if it is on our own remote. */
  remoteBranch: string | undefined;
}

/** Undefined if the forge cannot be asked. Git may still reach the remote, and that is enough to check it out. */
async function askForge(project: Project, remote: string, number: number): Promise<FetchablePullRequest | undefined> {
  const { context } = project;
  let forge: Forge | undefined;
  try {
    forge = await forgeOf(project, { remote });
    const request = await forge?.viewPullRequest(number);
    if (request || !forge) return request;
  } catch (error) {
    throwIfAborted(context.signal);
    const { message, hint } = toCoppiceError(error);
    warn(context, `${message} So ${number} is treated as a fork's.`, hint);
    return undefined;
  }
  const hint = `See the open ones: ${forge.commands.listPullRequests()}`;
  throw new CoppiceError("forge-failed", `There is no ${forge.noun} ${number}.`, hint);
}

/** The same number is another pull request in another repository, so a URL must be of the one that is fetched from. */
async function requireRepository(
  project: Project,
  options: StartOptions,
  remote: string,
  request: FetchablePullRequest | undefined,
): Promise<void> {
  const { pr, prRepository: wanted } = options;
  if (wanted === undefined) return;
  const urls = request
    ? [parseRequestName(request.url)?.repository ?? ""]
    : ((await readRemotes(project)).find(({ name }) => name === remote)?.urls ?? []);
  if (urls.some((url) => sameRepository(url, wanted))) return;
  throw new CoppiceError(
    "usage",
    `That pull request belongs to ${wanted}, but here they come from ${request ? urls[0] : `the remote ${remote}`}.`,
    `Run this in a clone of that repository. Or, for number ${pr} of this one: ${startCommand(options, {})}`,
  );
}

/** The commit at the first of `refs` that the remote has. */
async function fetchHead(project: Project, remote: string, refs: readonly string[]): Promise<string | undefined> {
  const copies = refs.map((_, at) => `refs/coppice/fetched/${project.operation}-${at}`);
  try {
    // Fetching a name that the remote lacks is an error, but a pattern may match nothing.
    const refspecs = refs.map((ref, at) => `+${ref}*:${copies[at]}*`);
    await fetchRefs(mainPlace(project), remote, refspecs);
    return (await Promise.all(copies.map((copy) => resolveCommit(project, copy)))).find(Boolean);
  } finally {
    const deletions = copies.map((ref) => ({ ref, to: null }));
    await updateRefs(uninterruptible(project), deletions, "fetched");
  }
}

/** No remote is known to lead to its repository, and the one that was tried has other work under the same number. */
function notOnRemote({ number, url }: FetchablePullRequest, remote: string): CoppiceError {
  const repository = parseRequestName(url)?.repository ?? url;
  return new CoppiceError(
    "no-remote",
    `No remote leads to ${repository}, and number ${number} of ${remote} is another pull request.`,
    `Add one: git remote add upstream ${shellWord(repository)}`,
  );
}

/** A pull request's target as a base, which is on the remote that has the pull request. */
async function baseOn(project: Project, remote: string, target: string): Promise<string> {
  return baseNamed(project, await readRefs(project), remoteRef(remote, target)).label;
}

/**
 * Fetches a pull request of the base's repository. Unless the forge says that it comes from that repository, it counts
 * as a fork's.
 */
export async function pullRequestHead(
  project: Project,
  number: number,
  options: StartOptions,
): Promise<PullRequestHead> {
  const { branch: name, base: given } = options;
  const own = requireRemote(project);
  const ofBase = (await remoteOfBase(project, given)) ?? own;
  const request = await askForge(project, ofBase, number).catch(async (error: unknown) => {
    // That this repository has no such number says nothing about another's.
    throwIfAborted(project.context.signal);
    await requireRepository(project, options, ofBase, undefined);
    throw error;
  });
  const remote = request?.remote ?? ofBase;
  await requireRepository(project, options, remote, request);
  const refs = request ? [request.ref] : headRefs(number);
  const trusted = request?.fromFork === false;
  const remoteBranch = trusted && remote === own ? request.branch : undefined;
  // A fork chooses its branch's name, which could be `main`.
  const branch = name ?? remoteBranch ?? `pr-${number}`;
  let cause = "it has none with that number.";
  const fetched = await fetchHead(project, remote, refs).catch((error: unknown) => {
    throwIfAborted(project.context.signal);
    cause = messageOf(error);
  });
  if (request && !request.remote && fetched && fetched !== request.head) throw notOnRemote(request, remote);
  const commit = fetched ?? (await resolveCommit(project, branchRef(branch)));
  const problem = `Could not fetch pull request ${number} from ${remote}: ${cause}`;
  if (!commit) {
    const words = [remote, ...refs.map((ref) => ref.replace(`/${number}/`, "/*/"))].map(shellWord).join(" ");
    throw new CoppiceError("forge-failed", problem, `See which it has: git ls-remote ${words}`);
  }
  if (!fetched) warn(project.context, problem);
  const base = request && (await baseOn(project, remote, request.base));
  return { branch, commit, fetched: Boolean(fetched), base, trusted, remoteBranch };
}

/** A pull request's branch starts at its head. */
export async function pullRequestOrigin(
  project: Project,
  { branch, commit, base, remoteBranch }: PullRequestHead,
  options: StartOptions,
): Promise<BranchOrigin> {
  const tracks = branch === remoteBranch && !options.unique;
  const { name } = await fetchBase(project, { base: options.base ?? base, also: tracks ? [branch] : [] });
  const tip = options.unique ? undefined : await resolveCommit(project, branchRef(branch));
  if (tip && !options.reset && !(await isAncestor(project, commit, tip))) {
    const hint = `To move it there: ${startCommand(options, { reset: true })}`;
    warn(project.context, `${branch} lacks the latest commits of pull request ${options.pr}.`, hint);
  }
  return { ref: `pull request ${options.pr}`, commit, base: name, tracks };
}
