// What a base changed after a given commit, by commit and by path. Each diff is read once, for all branches.

import { isUnknown, type Unknown } from "../base/fact.js";
import { addTo } from "../base/maps.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";
import { diffCommits, type FileChange } from "../git/isolated/tree-diff.js";
import type { BaseHistory } from "./ancestry.js";

/** A commit of the base, with its diff against one parent. A merge commit can have one of these for each parent. */
export interface BaseCommit {
  id: string;
  tree: string | undefined;
  position: number;
  /** Which of its parents the diff is against, counting from 1. */
  parentNumber: number;
  /** The position of that parent. */
  parent: number;
  changes: FileChange[];
}

/** What one commit of the base did to one file. */
export interface BaseChange {
  commit: BaseCommit;
  change: FileChange;
}

/** The diffs of one base's commits. Ranges ask for them with `want`, and `read` then gets them all in one batch. */
export class BaseDiffs {
  readonly byPosition: BaseCommit[][];
  /** The changes to each path, oldest first. */
  readonly byPath = new Map<string, BaseChange[]>();
  readonly unreadable: { commit: BaseCommit; failure: Unknown }[] = [];
  /** The commits whose renames have been looked for. */
  private readonly withRenames = new Set<BaseCommit>();
  private readonly ranges = new Map<number, CommitRange>();
  private queued: BaseCommit[] = [];

  constructor(readonly history: BaseHistory) {
    this.byPosition = history.commits.map(() => []);
  }

  idAt(position: number): string {
    return this.history.commits[position]?.id ?? "";
  }

  /** The range of the commits after a position. Its diffs are empty until the next `read`. */
  after(start: number): CommitRange {
    const range = this.ranges.get(start) ?? new CommitRange(this, start);
    this.ranges.set(start, range);
    return range;
  }

  want(position: number, parentNumber: number): void {
    const known = this.byPosition[position];
    if (!known || known.some((commit) => commit.parentNumber === parentNumber)) return;
    const { id = "", tree } = this.history.commits[position] ?? {};
    const commit = {
      id,
      tree,
      position,
      parentNumber,
      parent: this.history.parents[position]?.[parentNumber - 1] ?? -1,
      changes: [],
    };
    known.push(commit);
    this.queued.push(commit);
  }

  /** Reads the queued diffs, without renames. */
  async read(isolated: IsolatedRepository): Promise<void> {
    // Newest first: a pack stores old trees as deltas of new ones, and a partial clone has the new ones.
    const commits = this.queued.sort((a, b) => b.position - a.position);
    this.queued = [];
    for (const [commit, changes] of await this.diff(isolated, commits, false)) {
      commit.changes = changes;
      for (const change of changes) addTo(this.byPath, change.path, { commit, change });
    }
    if (commits.length === 0) return;
    for (const baseChanges of this.byPath.values()) baseChanges.sort((a, b) => a.commit.position - b.commit.position);
  }

  /**
   * Finds where the commits that were read moved these files to, and where later ones moved them from there. Renames
   * are slow to find, so only a commit that deletes such a file and adds another is asked.
   */
  async followRenames(isolated: IsolatedRepository, paths: Iterable<string>): Promise<void> {
    const followed = new Set<string>();
    for (let next = [...new Set(paths)]; next.length > 0; ) {
      for (const path of next) followed.add(path);
      const deletions = next.flatMap((path) => this.byPath.get(path)?.filter(({ change }) => !change.after) ?? []);
      const commits = [...new Set(deletions.map(({ commit }) => commit))]
        .filter((commit) => !this.withRenames.has(commit) && commit.changes.some(({ before }) => !before))
        .sort((a, b) => b.position - a.position);
      for (const commit of commits) this.withRenames.add(commit);
      for (const [commit, changes] of await this.diff(isolated, commits, true)) {
        const moves = new Map(changes.map(({ path, movedTo }) => [path, movedTo]));
        for (const change of commit.changes) {
          const movedTo = moves.get(change.path);
          if (movedTo) change.movedTo = movedTo;
        }
      }
      const targets = new Set(deletions.flatMap(({ change }) => change.movedTo?.path ?? []));
      next = [...targets].filter((path) => !followed.has(path));
    }
  }

  /** The changes of each commit. One whose diff cannot be read goes to `unreadable` instead. */
  private async diff(
    isolated: IsolatedRepository,
    commits: readonly BaseCommit[],
    findRenames: boolean,
  ): Promise<[BaseCommit, FileChange[]][]> {
    const pairs = commits.map((commit) => ({ from: this.idAt(commit.parent), to: commit.id }));
    const diffs = await diffCommits(isolated, pairs, { findRenames });
    return commits.flatMap((commit, n): [BaseCommit, FileChange[]][] => {
      const diff = diffs[n] ?? [];
      if (!isUnknown(diff)) return [[commit, diff]];
      this.unreadable.push({ commit, failure: diff });
      return [];
    });
  }
}

/**
 * The descendants of `start` in a base. Each is compared with the first of its parents that leads to `start`, so
 * a merge that dropped a side's work shows as undoing it.
 */
export class CommitRange {
  /** For each commit after `start`, the number of the parent that it is compared with, or 0 if it is no descendant. */
  private readonly parentNumbers: Uint8Array;

  constructor(
    readonly diffs: BaseDiffs,
    readonly start: number,
  ) {
    const { parents } = diffs.history;
    this.parentNumbers = new Uint8Array(parents.length - start);
    const inside = (position: number): boolean => this.reaches(position);
    for (let position = start + 1; position < parents.length; position++) {
      const parentNumber = (parents[position]?.findIndex(inside) ?? -1) + 1;
      this.parentNumbers[position - start] = parentNumber;
      if (parentNumber > 0) diffs.want(position, parentNumber);
    }
  }

  /** Whether the commit is in the range, and its diff is against the parent that this range compares it with. */
  includes({ position, parentNumber }: BaseCommit): boolean {
    return position > this.start && this.parentNumbers[position - this.start] === parentNumber;
  }

  /** Whether the commit at this position descends from `start`, or is it. */
  reaches(position: number): boolean {
    return position === this.start || (position > this.start && this.parentNumbers[position - this.start] !== 0);
  }

  /** Why a diff in the range could not be read, if so. It may hide the proof or a revert. */
  failure(): Unknown | undefined {
    return this.diffs.unreadable.find(({ commit }) => this.includes(commit))?.failure;
  }

  /** The chain of commits from `start` to `last`, newest first. */
  *leadingTo(last: BaseCommit): Generator<BaseCommit> {
    let commit: BaseCommit | undefined = last;
    for (; commit; commit = this.diffs.byPosition[commit.parent]?.find((earlier) => this.includes(earlier)))
      yield commit;
  }

  changesPath(path: string): boolean {
    return this.diffs.byPath.get(path)?.findLast(({ commit }) => this.includes(commit)) !== undefined;
  }

  /**
   * The changes to a file, oldest first, from after position `after` up to `until`. The file is followed through
   * renames, except to one of `branchPaths`, since each of those has a history of its own.
   */
  changesTo(
    path: string,
    branchPaths: ReadonlyMap<string, unknown>,
    until = Infinity,
    after = this.start,
  ): BaseChange[] {
    const found: BaseChange[] = [];
    for (const baseChange of this.diffs.byPath.get(path) ?? []) {
      const { commit, change } = baseChange;
      if (commit.position > until) break;
      if (commit.position <= after || !this.includes(commit)) continue;
      if (change.movedTo && !branchPaths.has(change.movedTo.path)) {
        const move = { commit, change: change.movedTo };
        return [...found, move, ...this.changesTo(move.change.path, branchPaths, until, commit.position)];
      }
      found.push(baseChange);
    }
    return found;
  }
}
