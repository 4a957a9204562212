import { join } from "node:path";
import { readText, statOf } from "../base/files.js";
import { retry } from "../base/retry.js";
import { type GitPlace, git, gitAnswersYes, isContention, splitRecords } from "./git.js";
import { isObjectId, mayBePacked, readRefFiles, readUnpackedRef } from "./ref-files.js";
import { type RefMove, readReftableLog, usesReftable } from "./reftable.js";
import type { Repository } from "./repository.js";

/** Object ids by full ref name. Names are never short, because a short one could mean a tag as well as a branch. */
export type Refs = ReadonlyMap<string, string>;

export const branchRef = (branch: string): string => `refs/heads/${branch}`;

export const remoteRef = (remote: string, branch: string): string => `refs/remotes/${remote}/${branch}`;

/** The refs in the directories `prefixes`. `place` is the repository, or a worktree for the refs that it alone has. */
export async function readRefs(place: GitPlace, prefixes = ["refs/heads", "refs/remotes"]): Promise<Refs> {
  return readRefFiles(place.gitDir, prefixes);
}

/** A branch's commit. Unlike `resolveCommit`, this seldom starts git, and so may name a commit that does not exist. */
export async function branchTip(repository: Repository, branch: string): Promise<string | undefined> {
  const tip = readUnpackedRef(repository.gitDir, branchRef(branch));
  // Packing writes the pack before it deletes a loose ref, so in this order no branch is missed.
  if (tip === undefined && !mayBePacked(repository.gitDir, branchRef(branch))) return undefined;
  return isObjectId(tip) ? tip : resolveCommit(repository, branchRef(branch));
}

export function branchesIn(refs: Refs): string[] {
  return [...refs.keys()].flatMap((ref) => (ref.startsWith("refs/heads/") ? [ref.slice("refs/heads/".length)] : []));
}

/** The ref that a symbolic ref points at. */
export async function symbolicTarget(place: GitPlace, ref: string): Promise<string | undefined> {
  return /^ref: (.+)/.exec(readUnpackedRef(place.gitDir, ref) ?? "")?.[1];
}

/** The commit that `revision` names, or undefined if it names none that exists. */
export async function resolveCommit(place: GitPlace, revision: string): Promise<string | undefined> {
  const args = ["rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`];
  return (await git(place, args, { expect: [0, 1, 128] })) || undefined;
}

export async function isAncestor(place: GitPlace, ancestor: string, commit: string): Promise<boolean> {
  return ancestor === commit || gitAnswersYes(place, ["merge-base", "--is-ancestor", ancestor, commit]);
}

/** A ref's name without `refs/heads/`, `refs/remotes/` or `refs/tags/`. */
export const shortName = (ref: string): string => ref.split("/").slice(2).join("/");

/** The refs in the directories `prefixes` whose history has any of the commits. */
export async function refsContaining(
  place: GitPlace,
  commits: readonly string[],
  prefixes: readonly string[],
): Promise<string[]> {
  const contains = commits.map((commit) => `--contains=${commit}`);
  return splitRecords(await git(place, ["for-each-ref", "--format=%(refname)", ...contains, ...prefixes]), "\n");
}

/** How many commits each side has that the other lacks. */
export async function divergence(
  place: GitPlace,
  ours: string,
  theirs: string,
): Promise<{ ahead: number; behind: number }> {
  if (ours === theirs) return { ahead: 0, behind: 0 };
  const counts = await git(place, ["rev-list", "--left-right", "--count", `${ours}...${theirs}`, "--"]);
  const [ahead = 0, behind = 0] = counts.split("\t").map(Number);
  return { ahead, behind };
}

export interface RefUpdate {
  ref: string;
  /** Null deletes the ref. */
  to: string | null;
  /** What the ref must hold for the update to be made: null if it must not exist. Undefined checks nothing. */
  from?: string | null;
}

/** Makes all of the updates or none. It waits for a lock, but fails at once if a ref does not hold its `from`. */
export async function updateRefs(place: GitPlace, updates: readonly RefUpdate[], reason: string): Promise<void> {
  if (updates.length === 0) return;
  const lines = updates.map(({ ref, to, from }) => {
    if (to === null) return `delete ${ref} ${from ?? ""}`.trimEnd();
    return from === null ? `create ${ref} ${to}` : `update ${ref} ${to} ${from ?? ""}`.trimEnd();
  });
  const args = ["update-ref", "--no-deref", "-m", `coppice: ${reason}`, "--stdin"];
  const locked = (error: unknown): boolean => isContention(error) && !String(error).includes("but expected");
  await retry(() => git(place, args, { input: `${lines.join("\n")}\n` }), locked);
}

export interface ReflogEntry {
  commit: string;
  message: string;
}

function readReflogFile(gitDir: string, ref: string): RefMove[] {
  const lines = (readText(join(gitDir, "logs", ref)) ?? "").matchAll(/^([0-9a-f]+) ([0-9a-f]+) ([^\t\n]*)\t?(.*)$/gm);
  return [...lines].map(([, before = "", after = "", who = "", message = ""]) => ({
    before,
    after,
    message,
    at: Number(who.split(" ").at(-2)) * 1000,
  }));
}

/**
 * A ref's moves, oldest first. This reads git's files, because `git reflog` refuses a ref that is broken or has no
 * commit yet, which is when its reflog matters most.
 */
export async function readRefMoves({ gitDir, context }: GitPlace, ref: string): Promise<RefMove[]> {
  return usesReftable(gitDir) ? readReftableLog(gitDir, ref, context) : readReflogFile(gitDir, ref);
}

/** Each commit that a ref has moved from or to, oldest first. */
export async function readReflog(place: GitPlace, ref: string): Promise<ReflogEntry[]> {
  return (await readRefMoves(place, ref))
    .flatMap(({ before, after, message }) => [
      { commit: before, message: "" },
      { commit: after, message },
    ])
    .filter(({ commit }) => /[^0]/.test(commit));
}

/** Whether git has ever recorded where this ref stood. */
export async function hasReflog(place: GitPlace, ref: string): Promise<boolean> {
  if (usesReftable(place.gitDir)) return (await readReflog(place, ref)).length > 0;
  return statOf(join(place.gitDir, "logs", ref))?.isFile() ?? false;
}
