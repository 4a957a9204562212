// One exchange in which a side has moved:
//
// 1. Copy the new commits out of the private repository.
// 2. Move the worktree's own branch to where confined git has got to. No other branch is ever moved.
// 3. Keep all else that it has made, such as stashes, under `refs/worktree/confined/`, which a removal pins.
// 4. If the branch was moved from outside, as by `sync`, the private one follows. If both moved, the outside wins, and
//    step 3 has kept the other's commits.

import { warn } from "../../base/events.js";
import { retry } from "../../base/retry.js";
import { shortHash } from "../../base/text.js";
import { type GitPlace, git, isContention } from "../../git/git.js";
import { SUBMODULE_MODE } from "../../git/index-file.js";
import { pausedOperation } from "../../git/paused.js";
import { branchRef, type Refs, readReflog, readRefs, updateRefs } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeLocation } from "../target.js";
import { type Agreement, type Head, isSameHead, writeAgreement } from "./agreement.js";
import { copyCommits, movePrivateHead, type PrivateState, readPrivateState } from "./git-inside.js";
import { copiedRefs, copyIndexIn } from "./private-repository.js";

const KEPT = "refs/worktree/confined";

/**
 * The commit that confined git has got to. Agents often begin by making a branch for their work, or by renaming theirs, so
 * a new branch that goes on from the worktree's own stands for it.
 */
function reachedCommit(inside: PrivateState, ownBranch: string | undefined, copied: Refs): string | undefined {
  if (!ownBranch) return inside.head;
  const isOnNewBranch = inside.branch !== undefined && !copied.has(branchRef(inside.branch));
  return isOnNewBranch && inside.continuesOwn ? inside.head : inside.branches.get(ownBranch);
}

/** What else the private repository holds, each commit by the ref that is to keep it. */
function otherWork({ branches, stashes, leftBehind, staged }: PrivateState): [ref: string, commit: string][] {
  // A name of confined code's choosing must neither be malformed nor clash with another as a directory.
  const plain = (name: string): string => `${name.replace(/[^\w-]+/g, "-").slice(0, 80)}-${shortHash(name).slice(-4)}`;
  const named = (kind: string, commits: string[]): [string, string][] =>
    commits.map((commit) => [`${KEPT}/${kind}/${commit.slice(0, 12)}`, commit]);
  return [
    ...[...branches].map(([name, commit]): [string, string] => [`${KEPT}/branches/${plain(name)}`, commit]),
    ...named("stashes", stashes),
    ...named("left", leftBehind),
    ...named("staged", staged ? [staged] : []),
  ];
}

/**
 * Git outside would run the commands in the config of a repository that it finds at a submodule's path, and confined code
 * could put one at a new path.
 */
async function addsSubmodule(place: GitPlace, from: string, to: string): Promise<boolean> {
  const changes = await git(place, ["diff-tree", "-r", "--no-renames", "--ignore-submodules=none", from, to]);
  return new RegExp(`^:(?!${SUBMODULE_MODE})\\d+ ${SUBMODULE_MODE} `, "m").test(changes);
}

/** Moves the real index from one commit to another, with what the user has staged. False if that is in the way. */
function moveIndex(place: GitPlace, from: string, to: string, ...flags: string[]): Promise<boolean> {
  return retry(() => git(place, ["read-tree", "-i", "-m", ...flags, from, to]), isContention).then(
    () => true,
    (error: unknown) => (isContention(error) ? Promise.reject(error) : false),
  );
}

/** Why the real branch cannot follow the private one to `to`, if it cannot. */
async function obstacle(place: GitPlace, real: Head, last: Head | undefined, to: string): Promise<string | undefined> {
  if (!isSameHead(real, last)) return "it was moved from outside meanwhile";
  if (!real.commit) return "it has no commit yet";
  if (pausedOperation(place.gitDir)) return `a ${pausedOperation(place.gitDir)} is paused there`;
  if (await addsSubmodule(place, real.commit, to)) return "they add a submodule";
  return (await moveIndex(place, real.commit, to, "--dry-run"))
    ? undefined
    : "changes to the same files are staged there";
}

/** The second half of step 2, for a branch that has just been moved. Returns the new agreement. */
async function finishTaking(place: GitPlace, last: Agreement, to: string): Promise<Agreement> {
  await moveIndex(place, last.commit ?? to, to);
  await git(place, ["update-index", "-q", "--refresh"], { expect: "any" });
  const now = { ...last, commit: to, taking: undefined, stamp: "" };
  writeAgreement(place.gitDir, now);
  return now;
}

/** Step 2. */
async function take(place: GitPlace, last: Agreement, to: string): Promise<Agreement> {
  writeAgreement(place.gitDir, { ...last, taking: to, stamp: "" });
  const ref = last.branch ? branchRef(last.branch) : "HEAD";
  await updateRefs(place, [{ ref, to, from: last.commit ?? null }], "commit in confinement");
  return finishTaking(place, last, to);
}

/** Takes the steps above, and returns where the worktree's HEAD is now. */
export async function settle(
  project: Project,
  worktree: WorktreeLocation,
  real: Head,
  stored: Agreement | undefined,
): Promise<Head> {
  const { gitDir, path } = worktree;
  const place = placeOf(project, worktree);
  const wasKilled = stored?.taking !== undefined && isSameHead({ ...stored, commit: stored.taking }, real);
  const last = wasKilled ? await finishTaking(place, stored, real.commit ?? "") : stored;
  const ownBranch = (last ?? real).branch;
  const inside = await readPrivateState(project, worktree, ownBranch);
  const copied = copiedRefs(gitDir);
  const reached = reachedCommit(inside, ownBranch, copied);
  const advance = reached === last?.commit || reached === real.commit ? undefined : reached;

  const kept = await readRefs(place, [KEPT]);
  const visited = (await readReflog(place, "HEAD")).map(({ commit }) => commit);
  const safe = new Set([...copied.values(), ...kept.values(), ...visited, real.commit, last?.commit]);
  const toKeep = otherWork(inside).filter(([, commit]) => commit !== reached && !safe.has(commit));
  const toCopy = [...toKeep.map(([, commit]) => commit), ...(advance ? [advance] : [])];
  if (toCopy.length > 0) await copyCommits(project, worktree, toCopy, real.commit ? [real.commit] : []);

  const why = advance && (await obstacle(place, real, last, advance));
  if (advance && why) {
    const ref = `${KEPT}/refused/${advance.slice(0, 12)}`;
    toKeep.push([ref, advance]);
    const message = `The commits of confined code are not on ${real.branch ?? "HEAD"}, since ${why}. Its files are as it left them.`;
    warn(project.context, message, `In ${path}, see them with: git log ${ref}`);
  }
  const updates = [...new Map(toKeep)].map(([ref, to]) => ({ ref, to }));
  await updateRefs(place, updates, "made in confinement");
  const { branch, commit } = advance && last && !why ? await take(place, last, advance) : real;

  if (commit && !isSameHead({ branch, commit }, { branch: ownBranch, commit: reached })) {
    copyIndexIn(gitDir);
    await movePrivateHead(project, worktree, { branch, commit }, inside.branches.get(branch ?? ""));
  }
  return { branch, commit };
}
