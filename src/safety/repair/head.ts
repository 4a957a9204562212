// Writes a HEAD again that a power cut emptied. Git cannot open a worktree without one, so this only reads files.

import { basename, join } from "node:path";
import { exists, writeAtomically } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import type { GitPlace } from "../../git/git.js";
import { metadataDirectories } from "../../git/links.js";
import { busyBranch } from "../../git/paused.js";
import { branchesIn, branchRef, readReflog, readRefs, symbolicTarget } from "../../git/refs.js";
import { usesReftable } from "../../git/reftable.js";
import { readHead } from "../../git/worktrees.js";

/** The reflog messages with which git says what HEAD was switched to. */
const SWITCH =
  /^(?:checkout: moving from \S+ to |.*: returning to refs\/heads\/|Branch: renamed \S+ to refs\/heads\/)(\S+)$/;

/** The branches that a checkout is likely to be on if it has never switched. */
async function usualBranches(repository: GitPlace, gitDir: string, branches: readonly string[]): Promise<string[]> {
  if (gitDir !== repository.gitDir)
    return branches.filter((branch) => [branch.replaceAll("/", "-"), basename(branch)].includes(basename(gitDir)));
  const ofRemote = (await symbolicTarget(repository, "refs/remotes/origin/HEAD"))?.replace("refs/remotes/origin/", "");
  return [ofRemote ?? "main", "main", "master", "trunk"].filter((branch) => branches.includes(branch));
}

/**
 * What HEAD held. It names a branch only if that stands where the reflog ends and no other worktree has it, and is
 * detached there otherwise, so the index and the files stay true either way. Undefined if nothing tells.
 */
export async function lostHead(repository: GitPlace, gitDir: string): Promise<string | undefined> {
  const { context } = repository;
  // Beside reftables, the file is only a placeholder.
  if (usesReftable(gitDir)) return "ref: refs/heads/.invalid";
  const [refs, moves] = await Promise.all([readRefs(repository), readReflog({ gitDir, context }, "HEAD")]);
  const last = moves.at(-1)?.commit;
  if (busyBranch(gitDir)) return last;
  // A bare repository's HEAD names a branch that a worktree may have as well. It is the one with no index.
  const checkouts = [repository.gitDir, ...metadataDirectories(repository)];
  const isBare = (other: string): boolean => other === repository.gitDir && !exists(join(other, "index"));
  const others = isBare(gitDir) ? [] : checkouts.filter((other) => !isBare(other));
  const heads = await Promise.all(others.map((other) => readHead({ gitDir: other, context })));
  const standing = branchesIn(refs).filter((branch) => !last || refs.get(branchRef(branch)) === last);
  const switchedTo = moves.flatMap(({ message }) => SWITCH.exec(message)?.[1] ?? []).at(-1);
  const likely = switchedTo ? [switchedTo] : await usualBranches(repository, gitDir, standing);
  const free = standing.filter((branch) => heads.every((head) => head.branch !== branch));
  const branch = likely.find((name) => free.includes(name)) ?? (last && !switchedTo && free.length === 1 && free[0]);
  return branch ? `ref: ${branchRef(branch)}` : last;
}

export function writeHead(gitDir: string, head: string): void {
  writeAtomically(join(gitDir, "HEAD"), `${head}\n`, 0o666);
}

/** What a user can do about a HEAD of which nothing tells. */
export const headByHand = (file: string): string =>
  `Name its branch: echo 'ref: refs/heads/<branch>' > ${shellWord(file)}`;
