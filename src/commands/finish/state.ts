import { commitAllCommand, coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { shellWord, someOf } from "../../base/text.js";
import { type LoggedCommit, readCommits } from "../../git/log.js";
import { divergence, remoteRef } from "../../git/refs.js";
import { pushRemoteOf } from "../../git/remote.js";
import { listWorktrees } from "../../git/worktrees.js";
import { squashMessage } from "../../land/message.js";
import { atSamePrompt, attemptOn, attemptsIn } from "../../repo/attempt-groups.js";
import { type Base, landingTip, tipsOf } from "../../repo/bases.js";
import { isOnlyBranch, requireWorktree } from "../../repo/find-worktree.js";
import { type Project, withProject } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import type { BranchFacts, WorktreeFacts } from "../../safety/facts/inspect.js";
import { inspectWorktrees } from "../../safety/facts/inspect.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";
import { readWorktreeStatuses } from "../../safety/facts/status.js";
import { describeLanding } from "../../safety/gate.js";
import { type OwnWork, ownWork } from "../../stacks/own-work.js";
import { readLinks } from "../../stacks/parents.js";
import { childrenOf, type Stacks } from "../../stacks/stacks.js";
import { chooseBase } from "./base.js";
import type { FinishStateOptions } from "./options.js";

/** What a person needs to know to choose an outcome. */
export interface FinishState {
  root: string;
  /** Empty for a branch that has no worktree. */
  path: string;
  branch: string | null;
  /** What a discard must be confirmed with: the branch, or a detached worktree's directory name. */
  name: string;
  head: string | null;
  base: string;
  /** The local branch that a merge lands on: `main`, for the base `upstream/main`. */
  landsOn: string;
  /** Where `push` sends that branch. */
  landingRemote: string | null;
  /** The unlanded branch that it is stacked on. That is then its base too. */
  parent: string | null;
  /** The branches that are stacked on it. */
  children: string[];
  /** Its own commits, oldest first, without merges. */
  commits: LoggedCommit[];
  /** The commits of its history after which those begin, if that is not simply where it left the base. */
  forkPoints: string[];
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
  /** The branches that `discardOthers` would discard. */
  otherAttempts: string[];
}

/** The state, with what the outcomes need to act on it. */
export interface Finishing {
  state: FinishState;
  /** Undefined for a branch that has no worktree. */
  facts: WorktreeFacts | undefined;
  /** Its branch is one that is never deleted. */
  longLived: boolean;
  base: Base;
  /** The commit of the remote branch. */
  pushedAt: string | undefined;
  stacks: Stacks;
  /** Its newest commit is the one that `--commit` has made in this call. */
  justCommitted?: boolean | undefined;
  /** What is left to land. */
  work: OwnWork;
  /** The same, on the base as it stands at some later moment. */
  ownWorkOn: (base: Base) => Promise<OwnWork>;
}

/** Undefined if the name is that of a branch which has no worktree. */
async function chooseWorktree(project: Project, name: string | undefined): Promise<WorktreeStatus | undefined> {
  const all = await listWorktrees(project);
  if (name && (await isOnlyBranch(project, all, name))) return undefined;
  const statuses = await readWorktreeStatuses(project, all, all, { ignoreCaller: true });
  const { gitDir } = await requireWorktree(project, statuses, name);
  const worktree = statuses.find((other) => other.gitDir === gitDir && other.place !== "main");
  if (worktree) return worktree;
  throw new CoppiceError(
    "main-checkout",
    `${name ?? "This"} is the main checkout, and finish is for worktrees.`,
    "Name one of those in: coppice list",
  );
}

export async function inspectFinish(project: Project, options: FinishStateOptions): Promise<Finishing> {
  const worktree = await chooseWorktree(project, options.worktree);
  const branch = worktree ? (worktree.branch ?? worktree.busyBranch) : options.worktree;
  const { base, refs, stacks, chosen } = await chooseBase(project, branch, options);
  const lineage = stacks.get(branch ?? "");
  const [inspection, tip] = await Promise.all([
    inspectWorktrees(chosen, refs, worktree ? [worktree] : [], {
      base: lineage?.bottom ?? base.label,
      branches: worktree || !branch ? [] : [branch],
    }),
    landingTip(project, base),
  ]);
  const [facts] = inspection.worktrees;
  const [branchFacts] = inspection.branches;
  const proved: Pick<BranchFacts, "landing" | "base"> | undefined = facts ?? branchFacts;
  if (!proved)
    throw new CoppiceError("not-a-worktree", `The branch ${branch} is gone.`, "See what is left: coppice list");
  const { contents, paused, path = "" } = facts ?? {};
  const head = facts ? facts.head : branchFacts?.commit;
  const remote = pushRemoteOf(project, branch);
  const pushedAt = remote && branch ? refs.get(remoteRef(remote, branch)) : undefined;
  const ownWorkOn = (target: Base): Promise<OwnWork> =>
    ownWork(chosen, refs, stacks, { branch, tip: head ?? tip, targets: tipsOf(target) });
  const work = await ownWorkOn(base);
  const own = head ? [head, ...[...tipsOf(base), ...work.forkPoints].map((commit) => `^${commit}`)] : [];
  const [{ ahead, behind }, commits, unpushed] = await Promise.all([
    divergence(project, head ?? tip, tip),
    readCommits(project, ["--reverse", "--topo-order", "--no-merges"], own),
    head && pushedAt ? readCommits(project, [], [...own, `^${pushedAt}`]) : undefined,
  ]);
  const name = nameOfWorktree({ branch, path });

  const email = process.env.GIT_AUTHOR_EMAIL ?? project.settings.get("user.email");
  const unknown = [contents, paused].find(isUnknown);
  const state: FinishState = {
    root: project.mainCheckout,
    path,
    branch: branch ?? null,
    name,
    head: head ?? null,
    base: base.label,
    landsOn: base.name,
    landingRemote: pushRemoteOf(project, base.name) ?? null,
    parent: lineage?.parent ?? null,
    children: childrenOf(await readLinks(project, refs), branch ?? ""),
    commits,
    forkPoints: work.forkPoints,
    ahead: work.commits.size === 0 ? ahead : ahead - work.passedOver,
    behind,
    uncommitted: !contents || isUnknown(contents) ? [] : [...contents.changed, ...contents.untracked],
    paused: typeof paused === "string" ? paused : null,
    unreadable: unknown && facts?.presence !== "gone" ? unknown.unknown : null,
    remote: remote ?? null,
    remoteBranch: pushedAt ? `${remote}/${branch}` : null,
    unpushed: (unpushed ?? commits).length,
    landed: work.commits.size === 0 && head !== undefined,
    landing: describeLanding(proved),
    message: squashMessage(commits, (worktree && assumedRecord(worktree.gitDir).title) ?? name, email),
    otherAttempts: attemptsIn(project, refs)
      .filter((other) => atSamePrompt(attemptOn(project, branch), other))
      .map((other) => other.branch),
  };
  return { state, facts, longLived: branchFacts?.longLived ?? false, base, pushedAt, stacks, work, ownWorkOn };
}

/** The start of a git command for a hint, which runs in the branch's worktree and makes one if there is none. */
export const gitInWorktree = ({ name, path }: FinishState): string =>
  `git -C ${path ? shellWord(path) : `"$(${coppiceCommand(["start", name])})"`}`;

/** Why the worktree can be neither merged nor published as it is, if so. `again` is the command that was refused. */
export function finishObstacle(state: FinishState, again?: string): CoppiceError | undefined {
  const { name, path, uncommitted, paused, unreadable, landsOn } = state;
  const git = gitInWorktree(state);
  if (unreadable)
    return new CoppiceError("preserved", `${path} cannot be read: ${unreadable}`, "See what is off: coppice doctor");
  if (paused)
    return new CoppiceError("uncommitted-work", `A ${paused} is paused in ${name}.`, `See how to go on: ${git} status`);
  if (uncommitted.length > 0) {
    const hint = `Commit it first: ${again ? `${again} --commit` : commitAllCommand(path)}`;
    return new CoppiceError("uncommitted-work", `${name} has uncommitted work: ${someOf(uncommitted)}.`, hint);
  }
  if (!state.head) return new CoppiceError("no-commits", `${name} is on no commit.`, "See what is off: coppice doctor");
  if (state.branch !== landsOn) return undefined;
  return new CoppiceError(
    "usage",
    `${name} is the base itself.`,
    `Name another base with --base, or push it: ${git} push`,
  );
}

/** What `finish` shows before it asks. It fetches, and changes nothing else. */
export function finishState(options: FinishStateOptions = {}): Promise<FinishState> {
  return withProject(options, async (project) => (await inspectFinish(project, options)).state);
}
