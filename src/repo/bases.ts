import { BASE_KEY, branchSetting } from "../git/branch-settings.js";
import { branchesIn, branchRef, divergence, type Refs, remoteRef, resolveCommit, symbolicTarget } from "../git/refs.js";
import { listWorktrees, readHead, worktreeAround } from "../git/worktrees.js";
import { CoppiceError } from "../base/errors.js";
import { warn } from "../base/events.js";
import { nearest, plural, shellWord } from "../base/text.js";
import type { Project } from "./project.js";

export interface Base {
  /** A branch name, without the remote's. */
  name: string;
  local: string | undefined;
  remote: string | undefined;
}

export interface StartPoint {
  /** As the user knows it: `origin/main`. */
  ref: string;
  commit: string;
  /** Undefined when it is a tag or a commit, which nothing can land on. */
  base: string | undefined;
}

/** Accepts `main`, `origin/main` and their full names. */
export function baseNamed(project: Project, refs: Refs, given: string): Base {
  const { remote } = project;
  const short = given.replace(/^refs\/(heads|remotes)\//, "");
  const qualified = remote !== undefined && short.startsWith(`${remote}/`) && !refs.has(branchRef(short));
  const name = qualified ? short.slice(remote.length + 1) : short;
  return { name, local: refs.get(branchRef(name)), remote: remote && refs.get(remoteRef(remote, name)) };
}

export const tipsOf = (base: Base | undefined): string[] =>
  [...new Set([base?.local, base?.remote])].filter((tip) => tip !== undefined);

export async function remoteDefault(project: Project, refs: Refs): Promise<string | undefined> {
  const { remote } = project;
  const target = remote && (await symbolicTarget(project, remoteRef(remote, "HEAD")));
  return remote && target && refs.has(target) ? target.slice(remoteRef(remote, "").length) : undefined;
}

/** The base that config names, else the one that the repository suggests. */
export async function defaultBaseName(project: Project, refs: Refs): Promise<string | undefined> {
  const { remote } = project;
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
  return new CoppiceError(
    "unknown-base",
    `The base "${name}"${where} does not exist. Did you mean "${nearest(name, names)}"?`,
    "See the branches: git branch --all",
  );
}

/** The remote base, unless the local one has commits of its own or the user asked for the remote's by name. */
export async function startPointOf(project: Project, refs: Refs, given: string): Promise<StartPoint> {
  const { name, local, remote } = baseNamed(project, refs, given);
  const remoteName = `${project.remote}/${name}`;
  if (remote && local && !given.endsWith(remoteName) && name !== "HEAD") {
    const { ahead, behind } = await divergence(project, local, remote);
    if (ahead > 0 && behind > 0) {
      const message = `${name} has commits of its own, but is ${plural(behind, "commit")} behind ${remoteName}.`;
      warn(project.context, message, `To catch up, on ${name}: git rebase ${shellWord(remoteName)}`);
    }
    if (ahead > 0) return { ref: name, commit: local, base: name };
  }
  if (remote && name !== "HEAD") return { ref: remoteName, commit: remote, base: name };
  if (local) return { ref: name, commit: local, base: name };
  const commit = await resolveCommit({ ...project, gitDir: await ownGitDir(project) }, given);
  if (commit) return { ref: given, commit, base: undefined };
  throw unknownBase(project, refs, given);
}

/** `HEAD` means that of the worktree the command runs in. */
async function ownGitDir(project: Project): Promise<string> {
  return worktreeAround(project.cwd, await listWorktrees(project))?.gitDir ?? project.gitDir;
}
