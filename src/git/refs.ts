import { join } from "node:path";
import { exists, readText } from "../base/files.js";
import { retry } from "../base/retry.js";
import { type GitPlace, git, gitSays, isContention, records } from "./git.js";
import { isObjectId, readLooseRef, readRefFiles } from "./ref-files.js";

/** Full ref names and their object ids. A short name could mean a tag. */
export type Refs = ReadonlyMap<string, string>;

export const branchRef = (branch: string): string => `refs/heads/${branch}`;

export const remoteRef = (remote: string, branch: string): string => `refs/remotes/${remote}/${branch}`;

const usesReftable = ({ gitDir }: GitPlace): boolean => exists(join(gitDir, "reftable"));

/** `prefixes` are directories of refs. `place` is the common directory, or owns those refs. */
export async function readRefs(place: GitPlace, prefixes = ["refs/heads", "refs/remotes"]): Promise<Refs> {
  if (!usesReftable(place)) return readRefFiles(place.gitDir, prefixes);
  const lines = records(await git(place, ["for-each-ref", "--format=%(refname) %(objectname)", ...prefixes]), "\n");
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}

/** Where a branch is. Unlike `resolveCommit`, it mostly needs no subprocess, and does not see that the commit exists. */
export async function branchTip(repository: GitPlace, branch: string): Promise<string | undefined> {
  const loose = readLooseRef(repository.gitDir, branchRef(branch));
  return isObjectId(loose) ? loose : resolveCommit(repository, branchRef(branch));
}

export function branchesIn(refs: Refs): string[] {
  return [...refs.keys()].flatMap((ref) => (ref.startsWith("refs/heads/") ? [ref.slice("refs/heads/".length)] : []));
}

/** The ref that a symbolic ref points at. */
export async function symbolicTarget(place: GitPlace, ref: string): Promise<string | undefined> {
  if (!usesReftable(place)) return /^ref: (.+)/.exec(readText(join(place.gitDir, ref)) ?? "")?.[1];
  return (await git(place, ["symbolic-ref", "-q", ref], { expect: "any" })) || undefined;
}

/** Undefined unless it names a commit that exists. */
export async function resolveCommit(place: GitPlace, revision: string): Promise<string | undefined> {
  const args = ["rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`];
  return (await git(place, args, { expect: [0, 1, 128] })) || undefined;
}

export async function isAncestor(place: GitPlace, ancestor: string, commit: string): Promise<boolean> {
  return ancestor === commit || gitSays(place, ["merge-base", "--is-ancestor", ancestor, commit]);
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
  /** What it must hold now; null if it must not exist. Undefined checks nothing. */
  from?: string | null;
}

/** All of the updates, or none. */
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

/** Oldest first. The file is read directly, because `git reflog` refuses a ref that is broken or unborn. */
export async function readReflog(place: GitPlace, ref: string): Promise<ReflogEntry[]> {
  if (usesReftable(place)) {
    const lines = records(await git(place, ["log", "-g", "--format=%H %gs", ref, "--"], { expect: "any" }), "\n");
    return lines.reverse().map((line) => ({ commit: line.split(" ", 1)[0] ?? "", message: line.replace(/^\S+ /, "") }));
  }
  const lines = (readText(join(place.gitDir, "logs", ref)) ?? "").matchAll(
    /^([0-9a-f]+) ([0-9a-f]+) [^\t\n]*\t?(.*)$/gm,
  );
  return [...lines]
    .flatMap(([, before = "", after = "", message = ""]) => [
      { commit: before, message: "" },
      { commit: after, message },
    ])
    .filter(({ commit }) => /[^0]/.test(commit));
}
