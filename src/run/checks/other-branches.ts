// An agent shares the repository's branches. It may check one of the user's out and commit there, or merge it, reset to
// it or rebase onto it. The worktree's own reflog tells which commits were made in it, and which branches it was on.

import { join } from "node:path";
import { readText } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { git, splitRecords } from "../../git/git.js";
import { readUnpackedRef } from "../../git/ref-files.js";
import { branchRef, branchTip, readRefMoves, readRefs, refsContaining, shortName, updateRefs } from "../../git/refs.js";
import type { RefMove } from "../../git/reftable.js";
import { placeOf } from "../../git/worktrees.js";
import { baseNamed, tipsOf } from "../../repo/bases.js";
import { checkedOutBranches, madeCommit } from "../../repo/branches.js";
import type { Project } from "../../repo/project.js";

/** Where an attempt began, and where its HEAD ended up. */
export interface Journey {
  from: string;
  head: string;
  base: string;
  /** The attempt's own branch, if it has one. */
  branch?: string | undefined;
  /** In milliseconds since the epoch. */
  began: number;
}

interface MovedBranch {
  name: string;
  was: string;
  now: string;
  /** It was made during the attempt, most likely by the agent for its own work. */
  isNew: boolean;
}

export interface Trespass {
  /** The other branches that were moved from this worktree. */
  moved: MovedBranch[];
  /** Set if the work is mixed with commits that are not its own. */
  flaw: string | undefined;
}

const VISIT = /^checkout: moving from \S+ to (\S+)$|^[^:]*\(finish\): returning to refs\/heads\/(\S+)$/;
const visited = ({ message }: RefMove): string | undefined => VISIT.exec(message)?.slice(1).find(Boolean);

/** Git logs a move of the current branch for HEAD too. A rebase and `checkout -B` log it in other words. */
function wasMadeHere(name: string, move: RefMove, headMoves: readonly RefMove[]): boolean {
  return headMoves.some((own) => {
    if (own.after !== move.after || Math.abs(own.at - move.at) > SECOND) return false;
    if (own.message === move.message) return own.before === move.before;
    if (visited(own) !== name) return false;
    return own.message.startsWith("checkout") ? /^branch: Reset/.test(move.message) : /\(finish\)/.test(move.message);
  });
}

/** A branch that someone else has moved since is theirs again, and is not listed. */
async function movedBranches(
  project: Project,
  headMoves: RefMove[],
  { branch, began }: Journey,
): Promise<MovedBranch[]> {
  const moved: MovedBranch[] = [];
  for (const name of new Set(headMoves.flatMap((move) => visited(move) ?? []))) {
    if (name === branch) continue;
    const moves = await readRefMoves(project, branchRef(name));
    const first = moves[moves.findLastIndex((move) => !wasMadeHere(name, move, headMoves)) + 1];
    const now = first && (await branchTip(project, name));
    if (first && now && now === moves.at(-1)?.after && now !== first.before && /[^0]/.test(first.before))
      moved.push({ name, was: first.before, now, isNew: moves[1] === first && (moves[0]?.at ?? 0) + SECOND > began });
  }
  return moved;
}

/** The commits of a merge that is not committed yet. `merge --squash` names them only in its draft of a message. */
function beingMerged(gitDir: string): string[] {
  const squashed = /^commit ([0-9a-f]{40,64})$/m.exec(readText(join(gitDir, "SQUASH_MSG")) ?? "")?.slice(1) ?? [];
  return [...(readUnpackedRef(gitDir, "MERGE_HEAD")?.match(/^[0-9a-f]{40,64}$/gm) ?? []), ...squashed];
}

/** Starts no process if the attempt made no commit and stayed on its branch. */
export async function findTrespass(project: Project, location: WorktreeLocation, journey: Journey): Promise<Trespass> {
  const { from, head, base, branch, began } = journey;
  const headMoves = await readRefMoves(placeOf(project, location), "HEAD");
  const moved = await movedBranches(project, headMoves, journey);
  const merging = beingMerged(location.gitDir);
  if (head === from && moved.length + merging.length === 0) return { moved, flaw: undefined };

  const refs = new Map(await readRefs(project));
  for (const { name, was } of moved) refs.set(branchRef(name), was);
  const shared = [from, ...tipsOf(baseNamed(project, refs, base))];
  // A rebase or an amend on another branch makes its commits anew, so such a branch counts by where it stood.
  const tips = [head, ...merging, ...moved.map(({ was }) => was)];
  const listed = await git(project, ["rev-list", "--timestamp", "--ignore-missing", ...tips, "--not", ...shared, "--"]);
  const own = new Set(headMoves.filter(({ message }) => madeCommit(message)).map(({ after }) => after));
  const others = splitRecords(listed, "\n")
    .map((line) => ({ at: Number.parseInt(line, 10) * SECOND, commit: line.slice(line.indexOf(" ") + 1) }))
    .filter(({ commit }) => !own.has(commit));
  if (others.length === 0) return { moved, flaw: undefined };

  const commits = others.slice(0, 200).map(({ commit }) => commit);
  const holders = await refsContaining(project, commits, ["refs/heads", "refs/remotes", "refs/tags"]);
  const rewritten = moved.filter(({ was }) => others.some(({ commit }) => commit === was)).map(({ name }) => name);
  const names = [...new Set([...rewritten, ...holders.map(shortName)])].filter((name) => name !== branch);
  // A commit that no branch holds is the attempt's, unless it is older: the agent may have deleted what it merged.
  const older = others.find(({ at }) => at + SECOND <= began);
  const source = names.length > 0 ? someOf(names) : older && `the commit ${older.commit.slice(0, 7)}`;
  return { moved, flaw: source && `It took in ${source}, which is not its own work.` };
}

/**
 * Leaves the worktree on no branch, with its files as they are, and puts the moved branches back. The worktree's reflog
 * still holds the commits. Returns the warnings.
 */
export async function putBranchesBack(
  project: Project,
  location: WorktreeLocation,
  head: string,
  moved: readonly MovedBranch[],
): Promise<string[]> {
  await updateRefs(placeOf(project, location), [{ ref: "HEAD", to: head }], "detach");
  const inUse = await checkedOutBranches(project);
  const warnings: string[] = [];
  for (const { name, was, now, isNew } of moved) {
    const message = `It moved the branch ${name} from ${was.slice(0, 7)} to ${now.slice(0, 7)}`;
    if (inUse.has(name)) warnings.push(`${message}, and that is checked out now, so it was not put back.`);
    else {
      await updateRefs(project, [{ ref: branchRef(name), to: was, from: now }], "put back");
      if (!isNew) warnings.push(`${message}. That was put back.`);
    }
  }
  return warnings;
}
