import { basename } from "node:path";
import { BASE_KEY, branchSetting, UNTRUSTED_KEY } from "../../git/branch-settings.js";
import type { GitPlace } from "../../git/git.js";
import { type LoggedCommit, readCommits } from "../../git/log.js";
import { divergence, isAncestor, remoteRef } from "../../git/refs.js";
import { listWorktrees, placeOf } from "../../git/worktrees.js";
import { type Base, baseNamed, baseOfBranch, tipsOf, unknownBase } from "../../repo/bases.js";
import { requireWorktree } from "../../repo/find-worktree.js";
import { type Project, withProject } from "../../repo/project.js";
import { inspectSurfaces } from "../../safety/facts/status.js";
import { inspectDeeply } from "../../safety/facts/inspect.js";
import { CoppiceError } from "../../base/errors.js";
import type { CommonOptions } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import type { Surface, WorktreeFacts } from "../../model/facts.js";
import { shellWord, someOf } from "../../base/text.js";
import { describeLanding } from "../../safety/gate.js";
import { squashMessage } from "../../plan/messages.js";
import { fetchBase } from "../../lifecycle/fetch-base.js";

export interface FinishStateOptions extends CommonOptions {
  /** A path, a branch name or a directory name. Default: the worktree around `cwd`. */
  worktree?: string | undefined;
  /** Default: the base that the branch was started from. */
  base?: string | undefined;
  /** Default: true. */
  fetch?: boolean | undefined;
}

/** What a person needs to know to choose an outcome. */
export interface FinishState {
  root: string;
  path: string;
  branch: string | null;
  /** What a discard must be confirmed with: the branch, or a detached worktree's directory name. */
  name: string;
  head: string | null;
  base: string;
  /** Its own commits, oldest first, without merges. */
  commits: LoggedCommit[];
  ahead: number;
  /** How far the base has moved since. */
  behind: number;
  /** Changed and untracked paths. */
  uncommitted: string[];
  /** The git operation that stopped half-way, if any. */
  paused: string | null;
  /** Why its files could not be read, if so. */
  unreadable: string | null;
  remote: string | null;
  /** `origin/fix`, if the branch is on the remote. */
  remoteBranch: string | null;
  /** Its own commits that the remote branch lacks. */
  unpushed: number;
  /** The base has all of its commits' work. Also true if it has none. */
  landed: boolean;
  /** The same in words. */
  landing: string;
  /** The message that a squash gets by default. */
  message: string;
}

/** The state, with what the outcomes need to act on it. */
export interface Finishing {
  state: FinishState;
  facts: WorktreeFacts;
  base: Base;
  /** The commit of the remote branch. */
  pushedAt: string | undefined;
  /** False for a fork's pull request. */
  trusted: boolean;
  /** Where hooks run. Never a fork's checkout, since hooks are often files of the checkout. */
  hookPlace: GitPlace;
}

/** The tip that a merge builds on: the remote's if the local base can fast-forward to it, else the local one. */
export async function landingTip(project: Project, { local, remote }: Base): Promise<string> {
  return local && !(remote && (await isAncestor(project, local, remote))) ? local : (remote ?? "");
}

export function mainPlace(project: Project): GitPlace {
  return project.bare ? project : placeOf(project, { gitDir: project.gitDir, path: project.root });
}

async function chooseSurface(project: Project, name: string | undefined): Promise<Surface> {
  const all = await listWorktrees(project);
  const surfaces = await inspectSurfaces(project, all, all, { spareCaller: true });
  const { gitDir } = await requireWorktree(project, surfaces, name);
  const surface = surfaces.find((other) => other.gitDir === gitDir && other.place !== "main");
  if (surface) return surface;
  throw new CoppiceError(
    "main-checkout",
    `${name ?? "This"} is the main checkout, and finish is for worktrees.`,
    "Name one of those in: coppice list",
  );
}

export async function inspectFinish(project: Project, options: FinishStateOptions): Promise<Finishing> {
  const surface = await chooseSurface(project, options.worktree);
  const branch = surface.branch ?? surface.busyBranch;
  const fetched = await fetchBase(project, {
    base: options.base ?? branchSetting(project, branch, BASE_KEY),
    fetch: options.fetch,
    also: branch ? [branch] : [],
  });
  const { refs } = fetched;
  let base: Base | undefined = baseNamed(project, refs, fetched.name);
  // The base that a branch remembers may have been deleted since.
  if (tipsOf(base).length === 0 && !options.base)
    base = baseOfBranch(project, refs, branch, (await fetchBase(project, { fetch: false })).name);
  if (!base || tipsOf(base).length === 0) throw unknownBase(project, refs, fetched.name);

  const settings = new Map(project.settings).set(`branch.${branch}.${BASE_KEY}`, base.name);
  const [inspection, tip] = await Promise.all([
    inspectDeeply({ ...project, settings }, refs, [surface], { base: base.name }),
    landingTip(project, base),
  ]);
  const facts = inspection.worktrees[0] as WorktreeFacts;
  const { head, contents, landing, paused, path } = facts;
  const pushedAt = project.remote && branch ? refs.get(remoteRef(project.remote, branch)) : undefined;
  const own = head ? [head, ...tipsOf(base).map((commit) => `^${commit}`)] : [];
  const [{ ahead, behind }, commits, unpushed] = await Promise.all([
    divergence(project, head ?? tip, tip),
    readCommits(project, ["--reverse", "--topo-order", "--no-merges"], own),
    head && pushedAt ? readCommits(project, [], [...own, `^${pushedAt}`]) : undefined,
  ]);
  const name = branch ?? basename(path);
  const trusted = !branchSetting(project, branch, UNTRUSTED_KEY);
  const email = process.env.GIT_AUTHOR_EMAIL ?? project.settings.get("user.email");
  const unknown = [contents, paused].find(isUnknown);
  const state: FinishState = {
    ...{ root: project.home, path, branch: branch ?? null, name, head: head ?? null },
    ...{ base: base.name, commits, ahead, behind },
    uncommitted: isUnknown(contents) ? [] : [...contents.changed, ...contents.untracked],
    paused: typeof paused === "string" ? paused : null,
    unreadable: unknown && facts.presence !== "gone" ? unknown.unknown : null,
    remote: project.remote ?? null,
    remoteBranch: pushedAt ? `${project.remote}/${branch}` : null,
    unpushed: (unpushed ?? commits).length,
    landed: !isUnknown(landing) && landing.landed,
    landing: describeLanding(facts),
    message: squashMessage(commits, name, email),
  };
  const hookPlace = trusted && facts.presence === "present" ? placeOf(project, facts) : mainPlace(project);
  return { state, facts, base, pushedAt, trusted, hookPlace };
}

/** Why the worktree can be neither merged nor published as it is, if so. */
export function finishObstacle(state: FinishState): CoppiceError | undefined {
  const { name, path, uncommitted, paused, unreadable, base } = state;
  const git = `git -C ${shellWord(path)}`;
  if (unreadable) return new CoppiceError("preserved", `${path} cannot be read: ${unreadable}`, "coppice doctor");
  if (paused) return new CoppiceError("uncommitted-work", `A ${paused} is paused in ${name}.`, `${git} status`);
  if (uncommitted.length > 0) {
    const hint = `Commit it first: ${git} add -A && ${git} commit`;
    return new CoppiceError("uncommitted-work", `${name} has uncommitted work: ${someOf(uncommitted)}.`, hint);
  }
  if (!state.head) return new CoppiceError("no-commits", `${name} is on no commit.`, "coppice doctor");
  if (state.branch !== base) return undefined;
  return new CoppiceError("usage", `${name} is the base itself.`, `Name another base with --base, or: ${git} push`);
}

/** What `finish` shows before it asks. It fetches, and changes nothing else. */
export function finishState(options: FinishStateOptions = {}): Promise<FinishState> {
  return withProject(options, async (project) => (await inspectFinish(project, options)).state);
}
