// Measures the work of worktrees and branches against their bases, and finds what it conflicts with.

import * as z from "zod/mini";
import { mapParallel } from "../../base/concurrency.js";
import { throwIfAborted } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { establish, type Fact, isUnknown } from "../../base/fact.js";
import type { FindOwnStarts, ScannedWorktree } from "../../conflicts/changes.js";
import { scanForConflicts } from "../../conflicts/scan.js";
import { type AheadBehind, aheadBehindCounter } from "../../git/ahead-behind.js";
import { mergeAll } from "../../git/isolated/merge.js";
import type { Refs } from "../../git/refs.js";
import type { AnswerCache, Question } from "../../repo/answer-cache.js";
import { attemptOn } from "../../repo/attempt-groups.js";
import { baseNamed } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import type { BranchFacts, WorktreeFacts } from "../../safety/facts/inspect.js";
import { ancestorsOf } from "../../stacks/parents.js";
import { recordedForkPoints } from "../../stacks/record.js";
import { childrenOf, type Stacks } from "../../stacks/stacks.js";
import { readOwnWorkIn, sharedWith, tipsToCompare, withBottom } from "../review/own-start.js";
import { cachedProof } from "./cached-proof.js";
import { type Conflict, known, type ListedWork, nameOf } from "./entry.js";

/** A worktree, or a branch that has none. */
export interface Subject {
  branch: string | undefined;
  head: string | undefined;
  base: string | undefined;
  landed: boolean | undefined;
  worktree: WorktreeFacts | undefined;
}

export const subjectOfWorktree = (worktree: WorktreeFacts): Subject => {
  const { branch, head, base, landing } = worktree;
  return { branch, head, base, landed: known(landing)?.landed, worktree };
};

export const subjectOfBranch = ({ name, commit, base, landing }: BranchFacts): Subject => ({
  branch: name,
  head: commit,
  base,
  landed: known(landing)?.landed,
  worktree: undefined,
});

export type Measurement = Pick<ListedWork, "ahead" | "behind" | "diff" | `conflicts${"" | "With" | "Unknown"}`>;

interface Comparison {
  subject: Subject;
  /** Those of its base or parent. */
  tips: string[];
  counts: AheadBehind | undefined;
}

const COUNTS: Question<AheadBehind> = {
  name: "ahead-behind",
  schema: z.object({ tip: z.string(), ahead: z.number(), behind: z.number(), fork: z.optional(z.string()) }),
};

interface HeadAndTips {
  head: string;
  tips: string[];
}

/** Of the base's local and remote tips, the nearer one counts. */
async function countAll(project: Project, all: readonly HeadAndTips[]): Promise<Fact<AheadBehind>[]> {
  const commits = all.flatMap(({ head, tips }) => [head, ...tips]);
  const compare = await establish(() => aheadBehindCounter(project, commits));
  // One damaged branch must not blank the others.
  if (isUnknown(compare))
    return all.length === 1 ? [compare] : (await mapParallel(all, (one) => countAll(project, [one]))).flat();
  return all.flatMap(({ head, tips }) =>
    tips
      .map((tip) => compare(head, tip))
      .sort((a, b) => a.ahead - b.ahead || b.behind - a.behind)
      .slice(0, 1),
  );
}

/** How far each is ahead of and behind its base. */
async function compareWithBases(
  project: Project,
  cache: AnswerCache,
  refs: Refs,
  stacks: Stacks,
  subjects: readonly Subject[],
): Promise<Comparison[]> {
  const all = await mapParallel(subjects, async (subject): Promise<Comparison> => {
    const { base, branch } = subject;
    const named = base === undefined ? undefined : baseNamed(project, refs, base);
    const tips = known(await establish(() => tipsToCompare(project, named, branch, stacks.get(branch ?? "")))) ?? [];
    return { subject, tips, counts: undefined };
  });
  const countable = all.flatMap((comparison) => {
    const { subject, tips } = comparison;
    return subject.head && tips.length > 0 ? { comparison, head: subject.head, tips } : [];
  });
  const counts = await cache.answerEach(
    COUNTS,
    countable,
    ({ head, tips }) => [head, tips],
    (open) => countAll(project, open),
  );
  for (const [at, { comparison }] of countable.entries()) comparison.counts = known(counts[at]);
  return all;
}

/** What the conflict scan needs. Undefined if there is nothing left to merge, or that cannot be told. */
function workToScan(project: Project, refs: Refs, stacks: Stacks, comparison: Comparison): ScannedWorktree | undefined {
  const { subject, counts } = comparison;
  const { branch, head, base, landed, worktree } = subject;
  if (!head || !base || !counts?.fork) return undefined;
  // During a paused merge, the files hold conflict markers and the other side's work, so only its commits count.
  const { changed = [], untracked = [] } = (worktree?.paused ? undefined : known(worktree?.contents)) ?? {};
  if (landed && changed.length + untracked.length === 0) return undefined;
  const { gitDir = project.gitDir, path: workTree = project.root } = worktree ?? {};
  const bottom = baseNamed(project, refs, stacks.get(branch ?? "")?.bottom ?? base);
  const checkout = { gitDir, workTree, context: project.context };
  const work = { checkout, branch, head, base: bottom.label, changed, untracked, stackedOn: [] };
  if (branch === bottom.name) return { ...work, tip: head, fork: head };
  return {
    ...work,
    tip: counts.tip,
    fork: counts.fork,
    attempt: attemptOn(project, branch),
    stackedOn: ancestorsOf(stacks, branch ?? ""),
    // A parent is tried against the others even so, to tell its conflicts from those of its children.
    baseOnly: !worktree && childrenOf(stacks, branch ?? "").length === 0,
  };
}

/**
 * Looking for commits that are not a branch's own costs processes, so it is done only where there can be some: in a
 * branch that is or was stacked, and in one that shares changed files with its base, as a squash of its work leaves it.
 */
function ownStartFinder(
  project: Project,
  cache: AnswerCache,
  refs: Refs,
  stacks: Stacks,
  comparisons: ReadonlyMap<ScannedWorktree, Comparison>,
): FindOwnStarts {
  return async (isolated, overlapsBase) => {
    const queries = [...comparisons].flatMap(([work, { subject, tips, counts }]) => {
      const { branch = "", head, fork } = work;
      const hadParent = stacks.has(branch) || recordedForkPoints(project, branch).length > 0;
      const mayBeSquashed = overlapsBase(work) && (subject.landed || (counts?.ahead ?? 0) > 1);
      if (head === fork || !(hadParent || mayBeSquashed)) return [];
      return { work, branch: work.branch, tip: head, targets: withBottom(project, refs, tips, stacks.get(branch)) };
    });
    const found = await readOwnWorkIn(isolated, project, refs, stacks, queries, cachedProof(cache));
    const starts = await mapParallel([...queries.entries()], async ([at, { work, targets }]) => {
      const own = found[at];
      if (!own || own.commits.size === comparisons.get(work)?.counts?.ahead) return [];
      const forks = await sharedWith(isolated, work.head, [...targets, ...own.forkPoints]);
      const start = (await mergeAll(isolated, forks)) ?? forks[0] ?? work.fork;
      return [[work, { start, forkPoints: own.forkPoints, commits: own.commits.size }] as const];
    });
    return new Map(starts.flat());
  };
}

/** Compares all with their bases, tries the merges of their work, and returns a function that gives the figures of each. */
export async function measureWork(
  project: Project,
  cache: AnswerCache,
  refs: Refs,
  stacks: Stacks,
  subjects: readonly Subject[],
): Promise<(subject: Subject) => Measurement> {
  const comparisons = await compareWithBases(project, cache, refs, stacks, subjects);
  const bySubject = new Map(
    comparisons.map((one) => [one.subject, { ...one, work: workToScan(project, refs, stacks, one) }]),
  );
  const scanned = new Map([...bySubject.values()].flatMap((one) => (one.work ? [[one.work, one]] : [])));
  const reports = await establish(() =>
    scanForConflicts(project, cache, [...scanned.keys()], ownStartFinder(project, cache, refs, stacks, scanned)),
  );
  throwIfAborted(project.context.signal);
  if (isUnknown(reports)) warn(project.context, `Could not look for conflicts: ${reports.unknown}`, "coppice doctor");
  return (subject) => {
    const { counts, work } = bySubject.get(subject) ?? {};
    const report = work && known(reports)?.get(work);
    const conflicts = [...(report?.conflicts ?? [])].flatMap(([other, files]): Conflict[] => {
      if (other === "base") return [{ with: subject.base ?? "", path: null, files }];
      const facts = subject.worktree && scanned.get(other)?.subject.worktree;
      return facts ? [{ with: nameOf(facts), path: facts.path, files }] : [];
    });
    const { paths = [], added = 0, deleted = 0 } = report?.difference ?? {};
    return {
      ahead: report?.own?.commits ?? counts?.ahead ?? null,
      behind: counts?.behind ?? null,
      diff: paths.length > 0 ? { files: paths.length, added, deleted } : null,
      conflictsWith: [...new Set(conflicts.map((conflict) => conflict.with))],
      conflicts,
      conflictsUnknown: isUnknown(reports) ? reports.unknown : (report?.whyIncomplete ?? null),
    };
  };
}
