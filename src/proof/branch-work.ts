// What a branch changed, set beside what its base did to the same files.

import type { FileChange } from "../git/isolated/tree-diff.js";
import type { BaseChange, BaseCommit, CommitRange } from "./base-diffs.js";

/** One branch, to be proved against one base. */
export interface BranchWork {
  tip: string;
  /** The branch's net change, by path. */
  changes: ReadonlyMap<string, FileChange>;
  /** The commits that the base has gained since the branch left it. */
  sinceMergeBase: CommitRange;
  /** With several merge bases, only a merge can tell what the base contains. */
  severalMergeBases: boolean;
}

/** One of the branch's changes, and what the base did to that file. */
export interface FileHistory {
  branchChange: FileChange;
  baseChanges: BaseChange[];
}

/**
 * The history of each of the branch's files within a range. The least changed file comes first, as the cheapest to
 * read.
 */
export function fileHistories(
  { changes: branchChanges, sinceMergeBase }: BranchWork,
  range: CommitRange,
): FileHistory[] {
  const historyOf = (branchChange: FileChange): FileHistory => {
    if (range === sinceMergeBase)
      return { branchChange, baseChanges: range.changesTo(branchChange.path, branchChanges) };
    // The base may have renamed the file between the merge base and the start of this range.
    const earlier = sinceMergeBase.changesTo(branchChange.path, branchChanges, range.start).at(-1);
    const changedAtStart = range.diffs.byPosition[range.start]?.some(({ changes }) =>
      changes.some(({ path }) => path === branchChange.path),
    );
    return {
      branchChange,
      baseChanges: range.changesTo(
        changedAtStart ? branchChange.path : (earlier?.change.path ?? branchChange.path),
        branchChanges,
      ),
    };
  };
  return [...branchChanges.values()].map(historyOf).sort((a, b) => a.baseChanges.length - b.baseChanges.length);
}

/** The commits that changed any of these files, oldest first. */
export function commitsIn(files: readonly FileHistory[]): BaseCommit[] {
  const commits = new Set<BaseCommit>();
  for (const { baseChanges } of files) for (const { commit } of baseChanges) commits.add(commit);
  return [...commits].sort((a, b) => a.position - b.position);
}

/** Whether the file exists both before and after, as opposed to being added or deleted. */
export const isEdit = ({ before, after }: FileChange): boolean => before !== "" && after !== "";
