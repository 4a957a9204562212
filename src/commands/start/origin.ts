import { BASE_KEY, branchSetting } from "../../git/branch-settings.js";
import { isAncestor, type Refs, readRefs, refsContaining } from "../../git/refs.js";
import { remoteBranchNamed } from "../../git/remote.js";
import { listWorktrees } from "../../git/worktrees.js";
import { baseNamed, type StartPoint, startPointOf } from "../../repo/bases.js";
import { fetchBase } from "../../repo/fetch-base.js";
import { holderOf } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import { bottomBelow } from "../../stacks/place.js";
import { followingParents } from "../../stacks/stacks.js";
import { HiddenBranchError, startCommand } from "./hints.js";
import type { StartOptions } from "./options.js";

/** Where a branch starts, if it has to be made or reset. */
export interface BranchOrigin extends StartPoint {
  /** The commit is that of the remote's branch of the same name, which becomes the upstream. */
  tracks: boolean;
  /** The remote that has that branch. Default: the user's own. */
  remote?: string | undefined;
  /** Set if the base could be a parent: the bottom of the stack, or the base itself if it has no unlanded work. */
  bottom?: string | undefined;
}

/** The base that an existing branch lands on, which is no longer its parent once that has landed. */
export async function rememberedBase(project: Project, branch: string): Promise<string | undefined> {
  if (!branchSetting(project, branch, BASE_KEY)) return undefined;
  const refs = await readRefs(project);
  const remembered = branchSetting(await followingParents(project, refs, branch), branch, BASE_KEY);
  return remembered && baseNamed(project, refs, remembered).label;
}

/**
 * A local branch called `upstream/main` would take the place of that base, for every branch that remembers it. One
 * called `origin/fix` would hide the remote's `fix` from git, and lack the commits that the user asked for.
 */
function refuseToHideRemoteBranch(
  project: Project,
  refs: Refs,
  branch: string,
  base: string | undefined,
  options: StartOptions,
): void {
  const { name, label, remote, remoteName } = baseNamed(project, refs, branch);
  if (name === branch || branch.startsWith("refs/")) return;
  const fromIt = `To start from it, name a branch of your own: ${startCommand(options, { branch: "fix-login", base: branch })}`;
  if (label === branch && [base, project.config.base].includes(branch))
    throw new HiddenBranchError(`${branch} is a base, and a local branch of that name would hide it.`, fromIt);
  const isDefaultRemote = remoteName === project.defaultRemote;
  const meansRemoteBranch = remote && !remoteBranchNamed(project, refs, branch);
  if (!meansRemoteBranch || options.branch === undefined || options.base) return;
  const isBase = base !== undefined && baseNamed(project, refs, base).name === name;
  const onIt = `To work on it: ${startCommand(options, { branch: name })}`;
  const message = `${branch} names a branch on ${remoteName}, and a local branch of that name would hide it.`;
  throw new HiddenBranchError(message, isDefaultRemote && !isBase ? onIt : fromIt);
}

/** The remote's branch of that name, else the base. */
export async function findOrigin(
  project: Project,
  branch: string,
  unique: boolean,
  options: StartOptions,
): Promise<BranchOrigin> {
  const base = options.base ?? (unique ? undefined : await rememberedBase(project, branch));
  // A worktree that is merely reused needs nothing from the network.
  const reused = !unique && !options.reset && holderOf(await listWorktrees(project), branch) !== undefined;
  const { refs, name } = await fetchBase(project, {
    base,
    fetch: options.fetch !== false && !reused,
    also: unique ? [] : [branch],
  });
  const start = await startPointOf(project, refs, name).catch(async (error: unknown) => {
    // The base that a branch remembers may have been deleted since.
    if (!base || options.base) throw error;
    return startPointOf(project, refs, (await fetchBase(project, { fetch: false })).name);
  });
  refuseToHideRemoteBranch(project, refs, branch, start.base, options);
  // `start main upstream/main` makes the base's own local branch, which is not to remember itself as its base.
  const isBase = start.base !== undefined && baseNamed(project, refs, start.base).name === branch;
  const label = isBase ? branch : start.base;
  const point = { ...start, base: label, bottom: label && (await bottomBelow(project, refs, label)) };
  if (options.at) return { ...point, commit: options.at, tracks: false };
  const pushed = unique || options.reset ? undefined : remoteBranchNamed(project, refs, branch);
  const ref = `${pushed?.remote}/${branch}`;
  // A fork's copy of the base is usually just an older state of it.
  const isStale = pushed && isBase && ref !== start.ref && (await isAncestor(project, pushed.commit, start.commit));
  return pushed && !isStale ? { ...point, ...pushed, ref, tracks: true } : { ...point, tracks: false };
}

/** The refs of the branches, local and remote, that hold an origin which is only a commit. Any other origin gives none. */
export async function holdersOfOrigin(project: Project, { base, commit, tracks }: BranchOrigin): Promise<string[]> {
  return base || tracks ? [] : refsContaining(project, [commit], ["refs/heads", "refs/remotes"]);
}
