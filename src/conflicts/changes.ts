// Reads which paths each worktree has changed, and which its base has, so that the scan knows what merges to try.

import * as z from "zod/mini";
import { mapParallel } from "../base/concurrency.js";
import { parentsOf } from "../base/paths.js";
import { type Difference, differences } from "../git/isolated/numstat.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";
import type { CommitPair } from "../git/isolated/tree-diff.js";
import type { AnswerCache, Key, Question } from "../repo/answer-cache.js";
import type { AttemptBranch } from "../repo/attempt-groups.js";
import { type Checkout, untrackedFiles } from "./snapshot.js";

export interface ScannedWorktree {
  checkout: Checkout;
  branch: string | undefined;
  head: string;
  /** Only worktrees that are bound for the same base are compared. For a stack, it is the base of the lowest branch. */
  base: string;
  /** Its parent, that one's parent and so on. It builds on their work, so it is not set against them as against others. */
  stackedOn: readonly string[];
  /** Compare it with its base alone. */
  baseOnly?: boolean | undefined;
  /** Attempts at one prompt are not compared, since only one of them will land. */
  attempt?: AttemptBranch | undefined;
  /** The tip of its parent, or else of its base. */
  tip: string;
  /** Its merge base with `tip`, where its own work begins. */
  fork: string;
  /** The tracked paths with uncommitted changes. */
  changed: readonly string[];
  untracked: readonly string[];
}

/** Where the work of a worktree begins, if that is not at its `fork`. */
export interface OwnStart {
  start: string;
  /** The newest of its commits that `tip` lacks and that are not its own work. */
  forkPoints: readonly string[];
  /** How many commits are its own. */
  commits: number;
}

/** `overlapsBase` tells whether the base has changed a file that a worktree's commits change too. */
export type FindOwnStarts = (
  isolated: IsolatedRepository,
  overlapsBase: (worktree: ScannedWorktree) => boolean,
) => Promise<ReadonlyMap<ScannedWorktree, OwnStart>>;

export interface ConflictReport {
  own: OwnStart | undefined;
  /** Its committed work. */
  difference: Difference;
  /** The files on which it conflicts, with each other worktree and with its base. */
  conflicts: Map<ScannedWorktree | "base", string[]>;
  /** Why some merges could not be tried, if so. */
  whyIncomplete?: string;
}

/** A worktree that has work of its own, with its report as far as it is known. */
export interface Candidate extends ConflictReport {
  worktree: ScannedWorktree;
  uncommitted: string[];
  /** The paths that its base has changed since its work began. Worktrees that began at one commit share the object. */
  ofBase: BaseChanges;
  /** Every path that it has changed, committed or not. */
  touched: Set<string>;
  /** Those of its paths that its base or another worktree has changed too. */
  sharedPaths: Set<string>;
  /** What is merged: its HEAD, or a commit on top of that with its uncommitted edits. */
  commit: string;
}

interface BaseChanges {
  paths: ReadonlySet<string>;
  directories: ReadonlySet<string>;
}

const DIFFERENCE: Question<Difference> = {
  name: "difference",
  schema: z.object({ paths: z.array(z.string()), added: z.number(), deleted: z.number() }),
};

function cachedDifferences(
  isolated: IsolatedRepository,
  cache: AnswerCache,
  pairs: readonly CommitPair[],
  countLines: boolean,
): Promise<Difference[]> {
  const keyOf = ({ from, to }: CommitPair): Key => [from, to, countLines];
  return cache.answerEach(DIFFERENCE, pairs, keyOf, (open) => differences(isolated, open, countLines));
}

/** Returns the worktrees that have work. */
async function readChanges(
  isolated: IsolatedRepository,
  cache: AnswerCache,
  worktrees: readonly ScannedWorktree[],
  starts: ReadonlyMap<ScannedWorktree, OwnStart> = new Map(),
): Promise<Candidate[]> {
  const startOf = (worktree: ScannedWorktree): string => starts.get(worktree)?.start ?? worktree.fork;
  const rangeOf = (worktree: ScannedWorktree): CommitPair => ({ from: startOf(worktree), to: worktree.tip });
  const committed = worktrees.filter((worktree) => worktree.head !== startOf(worktree));
  const active = worktrees.filter(({ head, fork, changed, untracked }) => head !== fork || changed[0] || untracked[0]);
  const baseRanges = new Map(
    active.map(rangeOf).flatMap((range) => (range.from === range.to ? [] : [[range.from + range.to, range]])),
  );
  const ownRanges = committed.map((worktree) => ({ from: startOf(worktree), to: worktree.head }));
  const [own, ofBases, untracked] = await Promise.all([
    // A partial clone may lack the contents of the files. Their paths can still be listed, without counts.
    cachedDifferences(isolated, cache, ownRanges, true).catch(() =>
      cachedDifferences(isolated, cache, ownRanges, false),
    ),
    cachedDifferences(isolated, cache, [...baseRanges.values()], false),
    mapParallel(active, ({ checkout, untracked }) => untrackedFiles(checkout, untracked)),
  ]);
  const changesTo = (paths: readonly string[] = []): BaseChanges => ({
    paths: new Set(paths),
    directories: new Set(paths.flatMap(parentsOf)),
  });
  const baseChanges = new Map([...baseRanges.keys()].map((key, at) => [key, changesTo(ofBases[at]?.paths)]));
  return active.map((worktree, at): Candidate => {
    const difference = own[committed.indexOf(worktree)] ?? { paths: [], added: 0, deleted: 0 };
    const uncommitted = [...new Set([...worktree.changed, ...(untracked[at] ?? [])])].filter(
      (path) => !path.endsWith("/"),
    );
    const touched = new Set([...difference.paths, ...uncommitted]);
    return {
      worktree,
      own: starts.get(worktree),
      difference,
      uncommitted,
      ofBase: baseChanges.get(startOf(worktree) + worktree.tip) ?? changesTo(),
      touched,
      sharedPaths: new Set(),
      conflicts: new Map(),
      commit: worktree.head,
    };
  });
}

/** The worktrees that have work, each with only the changes that are its own. */
export async function readOwnChanges(
  isolated: IsolatedRepository,
  cache: AnswerCache,
  worktrees: readonly ScannedWorktree[],
  findOwnStarts: FindOwnStarts,
): Promise<Candidate[]> {
  const candidates = await readChanges(isolated, cache, worktrees);
  const overlapping = candidates.filter(({ difference, ofBase }) =>
    difference.paths.some((path) => ofBase.paths.has(path)),
  );
  const starts = await findOwnStarts(isolated, (one) => overlapping.some(({ worktree }) => worktree === one));
  const corrected = await readChanges(isolated, cache, [...starts.keys()], starts);
  return candidates.map((candidate) => corrected.find(({ worktree }) => worktree === candidate.worktree) ?? candidate);
}
