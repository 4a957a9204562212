// Finds which worktrees would conflict, with their base or with each other.
//
// 1. List the paths that each worktree has changed, committed or not, and those that its base has changed since.
//    Where a worktree holds commits that are not its own work, start from after those (`changes.ts`).
// 2. Pair those that changed the same path. No other pair is tried, since merging all of them would be slow.
// 3. Commit the uncommitted edits to such paths (`snapshot.ts`), since git merges only commits.
// 4. Merge each pair in memory, without such commits (`replay.ts`), and record the files that conflict.
// 5. Drop the conflicts that a stacked branch has only because its parent has them.
//
// All that git writes goes to an isolated repository, so the user's is left as it was. The changes between two
// commits, and their conflicts, are asked of git once and then come from the cache.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { mapParallel } from "../base/concurrency.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import { readBytes } from "../base/files.js";
import { addTo } from "../base/maps.js";
import { parentsOf } from "../base/paths.js";
import type { TrialOptions } from "../git/isolated/merge.js";
import { mergeEach } from "../git/isolated/merge.js";
import { type IsolatedRepository, withIsolatedRepository } from "../git/isolated/repository.js";
import type { MergePair } from "../git/merge.js";
import { type AnswerCache, digest, type Question } from "../repo/answer-cache.js";
import { atSamePrompt } from "../repo/attempt-groups.js";
import type { Project } from "../repo/project.js";
import {
  type Candidate,
  type ConflictReport,
  type FindOwnStarts,
  readOwnChanges,
  type ScannedWorktree,
} from "./changes.js";
import { replay, sinceForkPoints } from "./replay.js";
import { commitEdits, describeEdits, isDeleted, objectsOf } from "./snapshot.js";

type Pair = readonly [Candidate, Candidate | "base"];

/** When every worktree edits one file, the pairs grow with the square of their number. */
const MOST_MERGES = 2000;

const CONFLICTING_FILES: Question<string[]> = { name: "conflicts", schema: z.array(z.string()) };

const isStackedOn = (upper: ScannedWorktree, { branch }: ScannedWorktree): boolean =>
  branch !== undefined && upper.stackedOn.includes(branch);

/** Whether both are meant to land on one base, and neither builds on the other. */
function areRivals(one: ScannedWorktree, other: ScannedWorktree): boolean {
  if (one === other || one.base !== other.base || one.baseOnly || other.baseOnly) return false;
  return !atSamePrompt(one.attempt, other.attempt) && !isStackedOn(one, other) && !isStackedOn(other, one);
}

/**
 * The pairs that changed the same path, or a file and a path below it. It also fills in `sharedPaths`. Pairs with a
 * base come first, since `recordMerge` needs their results for the others.
 */
function findPairs(candidates: readonly Candidate[]): Pair[] {
  const byPath = new Map<string, Candidate[]>();
  for (const candidate of candidates) for (const path of candidate.touched) addTo(byPath, path, candidate);
  const withBase: Pair[] = [];
  const partners = new Map(candidates.map((candidate) => [candidate, new Set<Candidate>()]));
  for (const candidate of candidates) {
    let overlapsBase = false;
    for (const path of candidate.touched) {
      for (const pathOrParent of [path, ...parentsOf(path)]) {
        if (candidate.ofBase.paths.has(pathOrParent) || candidate.ofBase.directories.has(path)) {
          overlapsBase = true;
          candidate.sharedPaths.add(path);
        }
        for (const other of byPath.get(pathOrParent) ?? []) {
          if (!areRivals(candidate.worktree, other.worktree)) continue;
          candidate.sharedPaths.add(path);
          other.sharedPaths.add(pathOrParent);
          if (!partners.get(other)?.has(candidate)) partners.get(candidate)?.add(other);
        }
      }
    }
    if (overlapsBase) withBase.push([candidate, "base"]);
  }
  return [
    ...withBase,
    ...[...partners].flatMap(([candidate, others]) => [...others].map((other): Pair => [candidate, other])),
  ];
}

/** Gives each candidate that has uncommitted edits to shared paths a commit that holds them. */
async function commitSharedEdits(isolated: IsolatedRepository, candidates: readonly Candidate[]): Promise<void> {
  const edited = candidates.filter(({ uncommitted, sharedPaths }) => uncommitted.some((path) => sharedPaths.has(path)));
  if (edited.length === 0) return;
  const objects = objectsOf(isolated);
  const described = await mapParallel(edited, async (candidate) => {
    const { checkout, head: parent } = candidate.worktree;
    const edits = await establish(() => {
      const shared = candidate.uncommitted.filter((path) => candidate.sharedPaths.has(path));
      // A deletion may be half of a rename, which git finds only if it sees the other half.
      const paths = shared.some((path) => isDeleted(checkout, path)) ? candidate.uncommitted : shared;
      return describeEdits(checkout, paths, objects);
    });
    if (!isUnknown(edits)) return [{ candidate, parents: [parent], edits }];
    candidate.whyIncomplete = edits.unknown;
    return [];
  });
  const commits = await commitEdits(isolated, described.flat());
  for (const [at, { candidate }] of described.flat().entries()) candidate.commit = commits[at] ?? candidate.commit;
}

/** The two commits to merge for each pair. Against another worktree, one with foreign commits is as after a sync. */
function commitsToMerge(
  isolated: IsolatedRepository,
  candidates: readonly Candidate[],
  pairs: readonly Pair[],
  options: TrialOptions,
): Promise<MergePair[]> {
  const replayed = new Map<Candidate, Promise<string>>();
  const afterSync = (candidate: Candidate): Promise<string> => {
    const commit = replayed.get(candidate) ?? replayOne(candidate);
    replayed.set(candidate, commit);
    return commit;
  };
  const replayOne = async ({ worktree, own, commit }: Candidate): Promise<string> => {
    const { stackedOn, tip, fork } = worktree;
    // In a cycle, no parent has fewer branches below it than its child.
    const parent = candidates.find(
      ({ worktree: other }) =>
        stackedOn[0] && other.branch === stackedOn[0] && other.stackedOn.length < stackedOn.length,
    );
    const onto = parent && (await afterSync(parent));
    const forkPoints = own?.forkPoints ?? [];
    if (onto && onto !== parent.commit)
      return replay(isolated, { commit, onto, forkPoints: [fork, ...forkPoints] }, options);
    return forkPoints.length > 0 ? replay(isolated, { commit, onto: tip, forkPoints }, options) : commit;
  };
  return mapParallel(pairs, async ([candidate, other]): Promise<MergePair> => {
    if (other !== "base") return [await afterSync(other), await afterSync(candidate)];
    return [await sinceForkPoints(isolated, candidate.worktree.tip, candidate.own?.forkPoints ?? []), candidate.commit];
  });
}

/** Adds the conflicting files of one merge, or the reason why it was not tried, to the reports of both sides. */
function recordMerge([candidate, other]: Pair, files: Fact<string[]>): void {
  if (isUnknown(files))
    for (const side of other === "base" ? [candidate] : [candidate, other]) side.whyIncomplete = files.unknown;
  else if (other === "base") {
    if (files.length > 0) candidate.conflicts.set("base", files);
  } else {
    // The worktree that started later carries newer commits of the base. A conflict with those is not with its own
    // work.
    const inherited = (one: Candidate, two: Candidate, file: string): boolean =>
      one.conflicts.get("base")?.includes(file) === true && !two.touched.has(file);
    const own = files.filter((file) => !inherited(candidate, other, file) && !inherited(other, candidate, file));
    if (own.length === 0) return;
    candidate.conflicts.set(other.worktree, own);
    other.conflicts.set(candidate.worktree, own);
  }
}

/**
 * A stacked branch is merged with all that lies below it. Against a branch that does not share that work, a conflict is
 * its own only in a file that it has changed, and in which none of those below it conflicts.
 */
function dropConflictsOfParents(candidates: readonly Candidate[]): void {
  const found = new Map(candidates.map((candidate) => [candidate, new Map(candidate.conflicts)]));
  for (const candidate of candidates.filter(({ worktree }) => worktree.stackedOn.length > 0)) {
    const below = candidates.filter((other) => isStackedOn(candidate.worktree, other.worktree));
    for (const other of candidates.filter(({ worktree }) => candidate.conflicts.has(worktree))) {
      const inherited = below.flatMap((lower) => found.get(lower)?.get(other.worktree) ?? []);
      const own = (candidate.conflicts.get(other.worktree) ?? []).filter(
        (file) =>
          !inherited.includes(file) && (candidate.touched.has(file) || !below.some((one) => one.touched.has(file))),
      );
      for (const [one, two] of [
        [candidate, other],
        [other, candidate],
      ] as const) {
        if (own.length > 0) one.conflicts.set(two.worktree, own);
        else one.conflicts.delete(two.worktree);
      }
    }
  }
}

/** A report for each worktree, except those with no work of their own. */
export async function scanForConflicts(
  project: Project,
  cache: AnswerCache,
  worktrees: readonly ScannedWorktree[],
  findOwnStarts: FindOwnStarts,
): Promise<Map<ScannedWorktree, ConflictReport>> {
  return withIsolatedRepository(project, async (isolated) => {
    const candidates = await readOwnChanges(isolated, cache, worktrees, findOwnStarts);
    const pairs = findPairs(candidates);
    for (const pair of pairs.splice(MOST_MERGES))
      recordMerge(pair, { unknown: `over ${MOST_MERGES} pairs touch the same files` });
    await commitSharedEdits(isolated, candidates);
    // The project's attributes apply, for rules such as `merge=union`. Its merge drivers and its config are unknown
    // there, so neither can change a result. Git gets a copy, so that it reads exactly what the cache is keyed on.
    const read = await establish(() => readBytes(join(project.mainCheckout, ".gitattributes")));
    const attributes = !read || isUnknown(read) ? "" : read;
    const attributesFile = join(isolated.gitDir, "attributes");
    writeFileSync(attributesFile, attributes);
    const config = [`core.attributesFile=${attributesFile}`];
    const commits = await commitsToMerge(isolated, candidates, pairs, { config });
    const rules = digest(attributes);
    const conflicts = await cache.answerEach(
      CONFLICTING_FILES,
      commits,
      (pair) => [pair, rules],
      async (open) =>
        (await mergeEach(isolated, open, { config, batchSize: 64 })).map((merge) =>
          isUnknown(merge) ? merge : merge.conflicts,
        ),
    );
    for (const [at, pair] of pairs.entries()) recordMerge(pair, conflicts[at] ?? []);
    dropConflictsOfParents(candidates);
    return new Map(candidates.map((candidate) => [candidate.worktree, candidate]));
  });
}
