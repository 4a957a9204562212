// Finds out whether each branch is an ancestor of its base, and if not, where the two diverged. One walk of the history
// serves all branches. It reads the newest commits first, and goes on only while an answer depends on older ones.

import type { Fact } from "../base/fact.js";
import { existingObjects, walkFrom } from "../git/isolated/objects.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";

export interface LandingQuery {
  commit: string;
  /** The tips of the branch's base, local and remote. */
  bases: readonly string[];
}

interface Commit {
  id: string;
  /** Undefined until the walk has read the commit. */
  tree?: string;
  parents: Commit[];
  /**
   * Each commit at which the walk stopped has a bit of its own, and this holds the bits of those that this commit
   * reaches. Two commits with equal bits have the same unread history, so reading more cannot change how they relate.
   */
  unreadBits: bigint;
}

/**
 * The history of one base, as far as it was read. A commit's position is its index in `commits`, and is higher than
 * those of its parents. The later stages refer to commits by position.
 */
export interface BaseHistory {
  commits: Commit[];
  positions: Map<Commit, number>;
  /** For each position, the positions of that commit's parents. */
  parents: number[][];
}

/** Where a branch and one base went separate ways. */
export interface Divergence {
  history: BaseHistory;
  /** The positions of the merge bases, newest first. None, if the histories are unrelated. */
  mergeBases: number[];
}

/** The tip of the base that reaches the branch, or else where the branch diverged from each base. */
export type Ancestry = { ancestorOf: string } | { divergences: Divergence[] };

/** All commits that the tips reach, each after its parents. Recursion would overflow the stack on a long history. */
function parentsFirst(tips: Iterable<Commit>): Commit[] {
  const ordered = new Set<Commit>();
  const stack = [...tips];
  for (let commit = stack.at(-1); commit; commit = stack.at(-1)) {
    const waiting = commit.parents.find((parent) => !ordered.has(parent));
    if (waiting) stack.push(waiting);
    else {
      ordered.add(commit);
      stack.pop();
    }
  }
  return [...ordered];
}

function historyOf(tip: Commit): BaseHistory {
  const commits = parentsFirst([tip]);
  const positions = new Map(commits.map((commit, position) => [commit, position]));
  const parents = commits.map((commit) => commit.parents.flatMap((parent) => positions.get(parent) ?? []));
  return { commits, positions, parents };
}

function divergenceOf(tip: Commit, history: BaseHistory): Divergence {
  const meetingPoints: number[] = [];
  const own = new Set([tip]);
  for (const commit of own) {
    const position = history.positions.get(commit);
    if (position === undefined) for (const parent of commit.parents) own.add(parent);
    else meetingPoints.push(position);
  }
  // A branch that merged its base meets it at several commits. The merge bases are those that no other one reaches.
  const oldest = Math.min(...meetingPoints);
  const reached = new Set(meetingPoints.flatMap((position) => history.parents[position] ?? []));
  for (const position of reached) {
    if (position > oldest) for (const parent of history.parents[position] ?? []) reached.add(parent);
  }
  return { history, mergeBases: meetingPoints.filter((position) => !reached.has(position)).sort((a, b) => b - a) };
}

class CommitGraph {
  private readonly commits = new Map<string, Commit>();
  private readonly baseHistories = new Map<Commit, BaseHistory>();
  /** The bits of `Commit.unreadBits` that stand for the edge of a shallow clone, past which nothing can be read. */
  private shallowBits = 0n;

  constructor(private readonly isolated: IsolatedRepository) {}

  private commit(id: string): Commit {
    const commit = this.commits.get(id) ?? { id, parents: [], unreadBits: 0n };
    this.commits.set(id, commit);
    return commit;
  }

  private history(tip: Commit): BaseHistory {
    const history = this.baseHistories.get(tip) ?? historyOf(tip);
    this.baseHistories.set(tip, history);
    return history;
  }

  /** Reads up to `count` more of the commits that the tips reach. */
  async readMore(tips: readonly string[], count: number): Promise<void> {
    const edge = parentsFirst(tips.map((id) => this.commit(id))).flatMap(({ id, tree }) => (tree ? [] : id));
    for (const { id, tree, parents } of await walkFrom(this.isolated, edge, count)) {
      Object.assign(this.commit(id), { tree, parents: parents.map((parent) => this.commit(parent)) });
    }
    this.baseHistories.clear();
    this.shallowBits = 0n;
    let bits = 0n;
    for (const commit of parentsFirst(this.commits.values())) {
      const shallow = this.isolated.shallow.has(commit.id);
      if (commit.tree && !shallow)
        commit.unreadBits = commit.parents.reduce((all, parent) => all | parent.unreadBits, 0n);
      else commit.unreadBits = 1n << bits++;
      if (shallow) this.shallowBits |= commit.unreadBits;
    }
  }

  /** Undefined while the answer depends on commits that are still to be read. */
  ancestryOf(query: LandingQuery): Fact<Ancestry> | undefined {
    const tip = this.commit(query.commit);
    const all = [...new Set(query.bases)].map((id) => this.commit(id));
    const containing = all.find((base) => this.history(base).positions.has(tip));
    if (containing) return { ancestorOf: containing.id };
    // A base that is merely behind the other, as the local one often is, adds nothing.
    const bases = all.filter((base) => !all.some((other) => other !== base && this.history(other).positions.has(base)));
    const hidden = bases.reduce((bits, base) => bits | (base.unreadBits ^ tip.unreadBits), 0n);
    if (hidden === 0n) return { divergences: bases.map((base) => divergenceOf(tip, this.history(base))) };
    // Reading on may yet show that the commit is an ancestor, or that both sides reach the same edge.
    if ((hidden & ~this.shallowBits) !== 0n) return undefined;
    return { unknown: "the history is shallow (git fetch --unshallow completes it)" };
  }
}

const idsOf = (queries: readonly LandingQuery[]): string[] => [
  ...new Set(queries.flatMap(({ commit, bases }) => [commit, ...bases])),
];

/** How many commits the first round reads, which is enough for recent branches. */
const firstReadSize = (tips: number): number => 200 + 4 * tips;

/** Each later round doubles what has been read, and reads at least as much as is worth starting git for. */
const nextReadSize = (readSoFar: number): number => Math.max(readSoFar, 2000);

/**
 * How each query's commit relates to its bases. Unknown if a commit is missing, or a shallow clone hides the answer.
 */
export async function findAncestry(
  isolated: IsolatedRepository,
  queries: readonly LandingQuery[],
): Promise<Map<LandingQuery, Fact<Ancestry>>> {
  const graph = new CommitGraph(isolated);
  const ids = idsOf(queries);
  let depth = firstReadSize(ids.length);
  const [present] = await Promise.all([existingObjects(isolated, "commit", ids), graph.readMore(ids, depth)]);

  const ancestries = new Map<LandingQuery, Fact<Ancestry>>();
  for (let open = queries; ; ) {
    for (const query of open) {
      const missing = idsOf([query]).find((id) => !present.has(id));
      const ancestry = missing ? { unknown: `the commit ${missing} is missing` } : graph.ancestryOf(query);
      if (ancestry) ancestries.set(query, ancestry);
    }
    open = open.filter((query) => !ancestries.has(query));
    if (open.length === 0) return ancestries;
    const more = nextReadSize(depth);
    await graph.readMore(idsOf(open), more);
    depth += more;
  }
}
