// Finds a commit of the base that contains a branch's work.
//
// 1. A commit with the branch's blob and mode at every path that the branch changed is a proof. Most squashes are found
//    so.
// 2. Otherwise the base has changed the same files in other ways too, and the proof is a commit that merging the branch
//    leaves unchanged. Only a few candidates are merged: those by which the branch's changed lines had arrived.

import { type Fact, isUnknown } from "../base/fact.js";
import { mergeEach } from "../git/isolated/merge.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";
import type { BaseCommit, CommitRange } from "./base-diffs.js";
import type { BranchWork, FileHistory } from "./branch-work.js";
import { commitsIn, fileHistories, isEdit } from "./branch-work.js";
import type { Patches } from "./patches.js";

export interface Search {
  branch: BranchWork;
  /** The proof must be the start of this range, or in it. It starts at the merge base, or else at the latest revert. */
  within: CommitRange;
}

/**
 * The share of a branch's changed lines in a file that the base must have changed too, for a merge to be worth trying.
 * It is below 1 because two diffs of one change can align repeated lines differently.
 */
const ENOUGH_LINES = 0.75;

/**
 * Whether `last` has the branch's version of each changed file. Going backwards, the first change to a path decides.
 */
function hasSameFiles({ changes: branchChanges, sinceMergeBase }: BranchWork, last: BaseCommit): boolean {
  const matched = new Set<string>();
  for (const commit of sinceMergeBase.leadingTo(last)) {
    for (const { path, after } of commit.changes) {
      const branchChange = branchChanges.get(path);
      if (!branchChange || matched.has(path)) continue;
      if (after !== branchChange.after) return false;
      if (matched.add(path).size === branchChanges.size) return true;
    }
  }
  return false;
}

/** The first commit with the branch's blob and mode at every path that the branch changed. */
function firstWithSameFiles({ branch, within }: Search, files: readonly FileHistory[]): BaseCommit | undefined {
  const matches = files.map(({ branchChange, baseChanges }) => ({
    branchChange,
    baseChanges: baseChanges.filter(({ change }) => change.after === branchChange.after),
  }));
  if (matches.some(({ baseChanges }) => baseChanges.length === 0)) return undefined;
  return commitsIn(matches).find((commit) => within.reaches(commit.position) && hasSameFiles(branch, commit));
}

/**
 * The earliest position at which the base may hold all of the branch's change to this file. Infinity if there is none.
 */
function arrivalPosition({ branchChange, baseChanges }: FileHistory, { start }: CommitRange, patches: Patches): number {
  // After a revert, only the state that it left counts, and what came later.
  const current = baseChanges.slice(
    Math.max(
      0,
      baseChanges.findLastIndex(({ commit }) => commit.position <= start),
    ),
  );
  const equal = current.find(({ change }) => change.after === branchChange.after)?.commit.position;
  const lines = new Set(isEdit(branchChange) ? patches.of(branchChange)?.net : []);
  // An added or deleted file, or one whose lines only moved, has no lines to wait for.
  if (lines.size === 0) {
    return equal ?? current.find(({ change }) => !change.after === !branchChange.after)?.commit.position ?? Infinity;
  }
  const notArrived = new Set(lines);
  let arrival = Infinity;
  for (const { commit, change } of baseChanges) {
    const patch = patches.of(change);
    if (!patch || commit.position === equal) return commit.position;
    for (const line of patch.lines) if (notArrived.delete(line)) arrival = commit.position;
    if (commit.position <= start) for (const line of patch.net) if (lines.has(-line)) notArrived.add(-line);
    if (commit.position > start && notArrived.size === 0) break;
  }
  return notArrived.size <= lines.size * (1 - ENOUGH_LINES) ? arrival : Infinity;
}

/**
 * The few commits worth a merge: the first by which the lines of the `examined` files had arrived. Once all files are
 * examined, the commits whose list of files is most like the branch's are added, in case the lines misled.
 */
function candidatesOf(
  { within }: Search,
  files: FileHistory[],
  examined: FileHistory[],
  patches: Patches,
): BaseCommit[] {
  const arrival = examined.reduce((latest, file) => Math.max(latest, arrivalPosition(file, within, patches)), 0);
  if (arrival === Infinity) return [];
  const branchFilesChanged = new Map<BaseCommit, number>();
  let everyFileChangedAt = 0;
  for (const { baseChanges } of files) {
    everyFileChangedAt = Math.max(everyFileChangedAt, baseChanges[0]?.commit.position ?? Infinity);
    for (const { commit } of baseChanges) branchFilesChanged.set(commit, (branchFilesChanged.get(commit) ?? 0) + 1);
  }
  const possible = commitsIn(files).filter(
    ({ position }) => position >= everyFileChangedAt && within.reaches(position),
  );
  const arrived = possible.filter(({ position }) => position >= arrival);
  if (examined.length < files.length) return arrived.slice(0, 1);
  const overlap = (commit: BaseCommit): number =>
    (branchFilesChanged.get(commit) ?? 0) / Math.max(files.length, commit.changes.length);
  const mostAlike = possible.toSorted((a, b) => overlap(b) - overlap(a));
  return [...arrived.slice(0, 2), ...mostAlike.slice(0, 2)];
}

/** A search that only a merge can decide. */
export interface MergeSearch {
  search: Search;
  tried: Set<BaseCommit>;
  candidates: BaseCommit[];
}

/** The proof of each search that has one. It is unknown where a merge could not be tried. */
export type Proofs = Map<Search, Fact<BaseCommit>>;

/** Merges each branch into its candidates until one is left unchanged. Returns the searches that found no proof. */
async function tryCandidates(
  isolated: IsolatedRepository,
  mergeSearches: readonly MergeSearch[],
  proofs: Proofs,
): Promise<MergeSearch[]> {
  const unproved = new Set(mergeSearches);
  for (;;) {
    const tries = [...unproved].flatMap((mergeSearch) => {
      const commit = mergeSearch.candidates.find((candidate) => !mergeSearch.tried.has(candidate));
      return commit ? [{ mergeSearch, commit }] : [];
    });
    if (tries.length === 0) return [...unproved];
    const merges = await mergeEach(
      isolated,
      tries.map(({ mergeSearch, commit }) => [commit.id, mergeSearch.search.branch.tip]),
    );
    tries.forEach(({ mergeSearch, commit }, n) => {
      const merge = merges[n];
      mergeSearch.tried.add(commit);
      if (isUnknown(merge)) proofs.set(mergeSearch.search, merge);
      else if (merge?.clean && merge.tree === commit.tree) {
        proofs.set(mergeSearch.search, commit);
        unproved.delete(mergeSearch);
      }
    });
  }
}

/**
 * The files whose lines each round reads. One little-changed file rules out most branches, and points at the proof of
 * most others, so only the remaining branches pay for reading every file.
 */
const FILES_BY_ROUND: ((files: FileHistory[]) => FileHistory[])[] = [
  (files) => [...files.filter(({ branchChange }) => isEdit(branchChange)), ...files].slice(0, 1),
  (files) => files,
];

const filesOf = ({ branch }: Search): FileHistory[] => fileHistories(branch, branch.sinceMergeBase);

/** The first step, which needs no git. `open` has the searches that are left for `proveByMerging`. */
export function proveBySameFiles(searches: readonly Search[]): { proofs: Proofs; open: MergeSearch[] } {
  const proofs: Proofs = new Map();
  const open: MergeSearch[] = [];
  for (const search of searches) {
    const { changes: branchChanges, sinceMergeBase, severalMergeBases } = search.branch;
    // The work cannot be on a base that never changed one of its files.
    if ([...branchChanges.keys()].some((path) => !sinceMergeBase.changesPath(path))) continue;
    const files = filesOf(search);
    const equal = firstWithSameFiles(search, files);
    // A file that is gone on both sides may have been renamed on one, which only a merge notices.
    if (equal && !severalMergeBases && files.every(({ branchChange }) => branchChange.after !== ""))
      proofs.set(search, equal);
    else open.push({ search, tried: new Set(), candidates: equal ? [equal] : [] });
  }
  return { proofs, open };
}

export async function proveByMerging(
  isolated: IsolatedRepository,
  patches: Patches,
  open: readonly MergeSearch[],
): Promise<Proofs> {
  const proofs: Proofs = new Map();
  let mergeSearches = await tryCandidates(isolated, open, proofs);
  for (const pickFiles of FILES_BY_ROUND) {
    for (const { search } of mergeSearches) for (const file of pickFiles(filesOf(search))) patches.wantFile(file);
    await patches.read();
    for (const mergeSearch of mergeSearches) {
      const files = filesOf(mergeSearch.search);
      mergeSearch.candidates = candidatesOf(mergeSearch.search, files, pickFiles(files), patches);
    }
    const plausible = mergeSearches.filter(({ candidates }) => candidates.length > 0);
    mergeSearches = await tryCandidates(isolated, plausible, proofs);
  }
  return proofs;
}
