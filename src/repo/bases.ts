import { CoppiceError } from "../base/errors.js";
import { warn } from "../base/events.js";
import { NameError } from "../base/name-error.js";
import { didYouMean, nearest } from "../base/suggest.js";
import { plural, shellWord } from "../base/text.js";
import { BASE_KEY, branchSetting } from "../git/branch-settings.js";
import { newestDroppedCommit } from "../git/dropped-commits.js";
import { gitAnswersYes } from "../git/git.js";
import {
  branchesIn,
  branchRef,
  divergence,
  isAncestor,
  type Refs,
  remoteRef,
  resolveCommit,
  symbolicTarget,
} from "../git/refs.js";
import { isShallow } from "../git/repository.js";
import { listWorktrees, readHead, worktreeAround } from "../git/worktrees.js";
import { gitOnBranch } from "./git-on-branch.js";
import type { Project } from "./project.js";

/** A branch that work starts from and lands on. It may exist locally, on its remote, or both. */
export interface Base {
  /** Its name, without the remote's: that of the local branch that work lands on, and of the branch on the remote. */
  name: string;
  /**
   * What to show, store and pass on: `main`, or `upstream/main` if it was named with a remote other than the default.
   * `baseNamed` makes the same base of it again, which it may not of `name`.
   */
  label: string;
  /** The remote that it is fetched from. Pushes go to `pushRemoteOf`, which in a fork is another. */
  remoteName: string | undefined;
  /** The commit of the local branch. */
  local: string | undefined;
  /** The commit of the remote-tracking branch. */
  remote: string | undefined;
}

/** Where a new branch begins. */
export interface StartPoint {
  /** As the user knows it: `origin/main`. */
  ref: string;
  commit: string;
  /** The base's label. Undefined when it is a tag or a commit, which nothing can land on. */
  base: string | undefined;
}

/** Takes `upstream/main` apart. As in git, a branch with that whole name comes first, unless `refs/remotes/` is in front. */
function splitRemote(project: Project, refs: Refs, given: string): { name: string; on?: string } {
  const { remotes, defaultRemote } = project;
  const [, kind, short = given] = /^refs\/(heads|remotes)\/(.+)/.exec(given) ?? [];
  // A remote's name can have a slash, so the longest that fits is meant.
  const [on] = remotes.filter((remote) => short.startsWith(`${remote}/`)).sort((a, b) => b.length - a.length);
  if (!on || kind === "heads") return { name: short };
  const isBranch =
    refs.has(branchRef(short)) || (defaultRemote && on !== defaultRemote && refs.has(remoteRef(defaultRemote, short)));
  return isBranch && !kind ? { name: short } : { name: short.slice(on.length + 1), on };
}

/** The remote on which a local branch follows a branch of its own name. */
function trackedRemote(project: Project, name: string): string | undefined {
  if (branchSetting(project, name, "merge") !== branchRef(name)) return undefined;
  return project.remotes.find((remote) => remote === branchSetting(project, name, "remote"));
}

/**
 * Accepts `main`, `origin/main`, `upstream/main` and their full names. A plain name is on the remote that the config's
 * base gives for it, else on the one that its local branch tracks, else on the default remote.
 */
export function baseNamed(project: Project, refs: Refs, given: string): Base {
  const { name, on } = splitRemote(project, refs, given);
  const configured = splitRemote(project, refs, project.config.base ?? "");
  const inConfig = configured.name === name ? configured.on : undefined;
  const implied = inConfig ?? trackedRemote(project, name) ?? project.defaultRemote ?? project.remote;
  const remoteName = on ?? implied;
  const base = { name, remoteName, local: refs.get(branchRef(name)) };
  const remote = remoteName && refs.get(remoteRef(remoteName, name));
  const isPlain = remoteName === implied && (remoteName === project.defaultRemote || !(on ?? inConfig));
  if (isPlain || !remoteName) return { ...base, remote, label: name };
  const isAmbiguous = splitRemote(project, refs, remoteBranchOf(base)).on !== remoteName;
  return { ...base, remote, label: isAmbiguous ? remoteRef(remoteName, name) : remoteBranchOf(base) };
}

/** A base's remote-tracking branch, as git names it: `origin/main`. */
export const remoteBranchOf = ({ name, remoteName }: Pick<Base, "name" | "remoteName">): string =>
  `${remoteName}/${name}`;

/** What a git command calls the base when it means `commit`: `origin/main` if only the remote's branch stands there. */
export const gitNameOf = (base: Base, commit: string): string =>
  commit === base.remote && commit !== base.local ? remoteBranchOf(base) : base.name;

export const tipsOf = (base: Base | undefined): string[] =>
  [...new Set([base?.local, base?.remote])].filter((tip) => tip !== undefined);

/** The tip that new work builds on: the remote's if the local base can fast-forward to it, else the local one. */
export async function landingTip(project: Project, { local, remote }: Base): Promise<string> {
  return local && !(remote && (await isAncestor(project, local, remote))) ? local : (remote ?? "");
}

/** The remote's default branch, as far as its `HEAD` is known here. */
export async function remoteDefault(project: Project, refs: Refs): Promise<string | undefined> {
  const remote = project.defaultRemote;
  const target = remote && (await symbolicTarget(project, remoteRef(remote, "HEAD")));
  return remote && target && refs.has(target) ? target.slice(remoteRef(remote, "").length) : undefined;
}

/** The base that config names, else the one that the repository suggests. */
export async function defaultBaseName(project: Project, refs: Refs): Promise<string | undefined> {
  const remote = project.defaultRemote;
  const usual = ["main", "master"];
  return (
    project.config.base ??
    (await remoteDefault(project, refs)) ??
    usual.find((name) => remote && refs.has(remoteRef(remote, name))) ??
    usual.find((name) => refs.has(branchRef(name))) ??
    (await readHead(project)).branch
  );
}

/** The base that a branch was started from, while that still exists; else `fallback`. */
export function baseOfBranch(
  project: Project,
  refs: Refs,
  branch: string | undefined,
  fallback: string | undefined,
): Base | undefined {
  return [branchSetting(project, branch, BASE_KEY), fallback]
    .flatMap((name) => (name ? [baseNamed(project, refs, name)] : []))
    .find((base) => tipsOf(base).length > 0);
}

/** A base that names a remote may lack only that remote, or a fetch from it. */
function missingBaseHint(project: Project, refs: Refs, given: string, better: string | undefined): string {
  const { name, on } = splitRemote(project, refs, given);
  if (on && on !== project.defaultRemote) return `If ${on} has it: git fetch ${shellWord(on)} ${shellWord(name)}`;
  const [, remote, branch] = /^([^/]+)\/(.+)/.exec(given) ?? [];
  const looksRemote = !on && !better && remote && branch && tipsOf(baseNamed(project, refs, branch)).length > 0;
  return looksRemote
    ? `There is no remote "${remote}". To add it: git remote add ${shellWord(remote)} <url>`
    : "See the branches: git branch --all";
}

export function unknownBase(project: Project, refs: Refs, name: string): CoppiceError {
  if (refs.size === 0) {
    return new CoppiceError(
      "no-commits",
      "This repository has no commit yet.",
      'git commit --allow-empty -m "First commit"',
    );
  }
  const names = [
    ...branchesIn(refs),
    ...[...refs.keys()].flatMap((ref) => /^refs\/remotes\/(.+)/.exec(ref)?.[1] ?? []),
  ];
  const where = name === project.config.base ? " (from the config's `base`)" : "";
  const better = nearest(name, names);
  const message = `The base "${name}"${where} does not exist.${didYouMean(better)}`;
  const hint = missingBaseHint(project, refs, name, better);
  return where
    ? new CoppiceError("unknown-base", message, hint)
    : new NameError("unknown-base", message, hint, { of: "base", typed: name, better });
}

/** The hint for a local base that has diverged from the remote's. It works from any directory. */
export async function catchUpHint(project: Project, base: Base): Promise<string> {
  const { name, remoteName } = base;
  const theirs = remoteBranchOf(base);
  const { git, switchTo } = await gitOnBranch(project, name);
  // A run leaves its ticks uncommitted, and git refuses to rebase over them. Another branch's edits must not come along,
  // so the rebase does the switching itself, which it refuses if there are any.
  const flags = switchTo ? [] : ["--autostash"];
  // A plain rebase would repeat what a forced push dropped under new ids, and then no push could recognise it.
  const dropped = remoteName && (await newestDroppedCommit(project, remoteName, name))?.slice(0, 12);
  const range = dropped ? ["--onto", theirs, dropped] : [theirs];
  const lead = dropped
    ? `${theirs} was rewritten. To catch up, leaving out the commits that it lost (git log ${shellWord(theirs)}..${dropped})`
    : "To catch up";
  return `${lead}: ${project.bare ? switchTo : ""}${git} rebase ${[...flags, ...range, name].map(shellWord).join(" ")}`;
}

/** Says so if a shallow clone cannot tell how `tip` relates to the remote base. They only seem to have diverged then. */
export async function shallowGap(project: Project, base: Base, tip: string): Promise<string | undefined> {
  if (!base.remote || !isShallow(project) || (await gitAnswersYes(project, ["merge-base", tip, base.remote])))
    return undefined;
  return `This shallow clone lacks the history between ${base.name} and ${remoteBranchOf(base)}`;
}

/**
 * Where a new branch starts: at the remote base, unless the local one has commits of its own and the user did not ask for
 * the remote's by name. A fork has no other name for its base than `upstream/main`, so there work that `landsHere` builds
 * on the local commits all the same.
 */
export async function startPointOf(
  project: Project,
  refs: Refs,
  given: string,
  landsHere = false,
): Promise<StartPoint> {
  const base = baseNamed(project, refs, given);
  const { name, label, local, remote } = base;
  const remoteBranch = remoteBranchOf(base);
  const wantsRemote = given.endsWith(remoteBranch) && !(landsHere && label !== name);
  if (remote && local && !wantsRemote && name !== "HEAD") {
    const { ahead, behind } = await divergence(project, local, remote);
    if (ahead > 0 && behind > 0) {
      const message = `${name} has commits of its own, but is ${plural(behind, "commit")} behind ${remoteBranch}.`;
      warn(project.context, message, await catchUpHint(project, base));
    } else if (ahead > 0 && base.remoteName && (await newestDroppedCommit(project, base.remoteName, name))) {
      const message = `This starts from ${name}, which has commits that a forced push took off ${remoteBranch}.`;
      warn(project.context, message, await catchUpHint(project, base));
    }
    if (ahead > 0) return { ref: name, commit: local, base: label };
  }
  if (remote && name !== "HEAD") return { ref: remoteBranch, commit: remote, base: label };
  if (local && wantsRemote && label !== name) {
    const message = `${label} is not known here, so this starts from the local ${name}.`;
    warn(project.context, message, missingBaseHint(project, refs, label, undefined));
  }
  if (local) return { ref: name, commit: local, base: label };
  const commit = await resolveCommit({ ...project, gitDir: await ownGitDir(project) }, given);
  if (commit) return { ref: given, commit, base: undefined };
  throw unknownBase(project, refs, given);
}

/** `HEAD` means that of the worktree the command runs in. */
async function ownGitDir(project: Project): Promise<string> {
  return worktreeAround(project.cwd, await listWorktrees(project))?.gitDir ?? project.gitDir;
}
