// Where each branch left its bases, from one walk that goes no deeper than it must.
import { presentAs, walkFrom } from "../git/isolated/objects.js";
import type { Scratch } from "../git/isolated/repository.js";
import type { Fact } from "../base/fact.js";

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
  /** A bit for each ancestor below which history is unread. Between commits with equal bits, nothing is hidden. */
  unread: bigint;
}

/** The history of one base as far as it was read. A commit's position is after those of its parents. */
export interface Mainline {
  commits: Commit[];
  positions: Map<Commit, number>;
  parents: number[][];
}

export interface Fork {
  mainline: Mainline;
  /** The positions of the merge bases, newest first. None, if the histories are unrelated. */
  points: number[];
}

export type Placement = { ancestorOf: string } | { forks: Fork[] };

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

function mainlineOf(tip: Commit): Mainline {
  const commits = parentsFirst([tip]);
  const positions = new Map(commits.map((commit, position) => [commit, position]));
  const parents = commits.map((commit) => commit.parents.flatMap((parent) => positions.get(parent) ?? []));
  return { commits, positions, parents };
}

function forkOf(tip: Commit, mainline: Mainline): Fork {
  const met: number[] = [];
  const own = new Set([tip]);
  for (const commit of own) {
    const position = mainline.positions.get(commit);
    if (position === undefined) for (const parent of commit.parents) own.add(parent);
    else met.push(position);
  }
  // A branch that merged its base meets it several times. Only the points that no other one reaches count.
  const oldest = Math.min(...met);
  const reached = new Set(met.flatMap((position) => mainline.parents[position] ?? []));
  for (const position of reached) {
    if (position > oldest) for (const parent of mainline.parents[position] ?? []) reached.add(parent);
  }
  return { mainline, points: met.filter((position) => !reached.has(position)).sort((a, b) => b - a) };
}

class Graph {
  private readonly commits = new Map<string, Commit>();
  private readonly mainlines = new Map<Commit, Mainline>();
  /** The bits of `Commit.unread` that stand for the edge of a shallow clone. */
  private cutOff = 0n;

  constructor(private readonly scratch: Scratch) {}

  private commit(id: string): Commit {
    const commit = this.commits.get(id) ?? { id, parents: [], unread: 0n };
    this.commits.set(id, commit);
    return commit;
  }

  private mainline(tip: Commit): Mainline {
    const mainline = this.mainlines.get(tip) ?? mainlineOf(tip);
    this.mainlines.set(tip, mainline);
    return mainline;
  }

  /** Reads up to `count` more of the commits that the tips reach. */
  async deepen(tips: readonly string[], count: number): Promise<void> {
    const edge = parentsFirst(tips.map((id) => this.commit(id))).flatMap(({ id, tree }) => (tree ? [] : id));
    for (const { id, tree, parents } of await walkFrom(this.scratch, edge, count)) {
      Object.assign(this.commit(id), { tree, parents: parents.map((parent) => this.commit(parent)) });
    }
    this.mainlines.clear();
    this.cutOff = 0n;
    let bits = 0n;
    for (const commit of parentsFirst(this.commits.values())) {
      const shallow = this.scratch.shallow.has(commit.id);
      if (commit.tree && !shallow) commit.unread = commit.parents.reduce((all, parent) => all | parent.unread, 0n);
      else commit.unread = 1n << bits++;
      if (shallow) this.cutOff |= commit.unread;
    }
  }

  /** Undefined while the answer depends on commits that are still to be read. */
  place(query: LandingQuery): Fact<Placement> | undefined {
    const tip = this.commit(query.commit);
    const all = [...new Set(query.bases)].map((id) => this.commit(id));
    const holder = all.find((base) => this.mainline(base).positions.has(tip));
    if (holder) return { ancestorOf: holder.id };
    const bases = all.filter(
      (base) => !all.some((other) => other !== base && this.mainline(other).positions.has(base)),
    );
    const hidden = bases.reduce((bits, base) => bits | (base.unread ^ tip.unread), 0n);
    if (hidden === 0n) return { forks: bases.map((base) => forkOf(tip, this.mainline(base))) };
    // Reading on may yet show that the commit is an ancestor, or that both sides reach the same edge.
    if ((hidden & ~this.cutOff) !== 0n) return undefined;
    return { unknown: "the history is shallow (git fetch --unshallow completes it)" };
  }
}

const idsOf = (queries: readonly LandingQuery[]): string[] => [
  ...new Set(queries.flatMap(({ commit, bases }) => [commit, ...bases])),
];

/** Enough for recent forks. Each further round reads eight times as much. */
const firstDepth = (tips: number): number => 200 + 4 * tips;

export async function placeAll(
  scratch: Scratch,
  queries: readonly LandingQuery[],
): Promise<Map<LandingQuery, Fact<Placement>>> {
  const graph = new Graph(scratch);
  const ids = idsOf(queries);
  let depth = firstDepth(ids.length);
  const [present] = await Promise.all([presentAs(scratch, "commit", ids), graph.deepen(ids, depth)]);

  const placements = new Map<LandingQuery, Fact<Placement>>();
  for (let open = queries; ; ) {
    for (const query of open) {
      const missing = idsOf([query]).find((id) => !present.has(id));
      const placement = missing ? { unknown: `the commit ${missing} is missing` } : graph.place(query);
      if (placement) placements.set(query, placement);
    }
    open = open.filter((query) => !placements.has(query));
    if (open.length === 0) return placements;
    depth *= 8;
    await graph.deepen(idsOf(open), depth);
  }
}
