// What a base did after a given commit, path by path. Each diff is read once, for all branches.
import type { Scratch } from "../git/scratch.js";
import { type Change, diffCommits } from "../git/tree-diff.js";
import { isUnknown, type Unknown } from "../model/fact.js";
import type { Mainline } from "./landing-graph.js";

/** A commit of the base, compared with one of its parents. */
export interface Step {
  id: string;
  tree: string | undefined;
  position: number;
  parent: number;
  changes: Change[];
  failure?: Unknown;
}

export interface Touch {
  step: Step;
  change: Change;
}

/** The steps of one mainline that have been asked for. */
export class Steps {
  readonly byPosition: Step[][];
  readonly byPath = new Map<string, Touch[]>();
  private unread: Step[] = [];

  constructor(readonly mainline: Mainline) {
    this.byPosition = mainline.commits.map(() => []);
  }

  idAt(position: number): string {
    return this.mainline.commits[position]?.id ?? "";
  }

  want(position: number, parent: number): void {
    const known = this.byPosition[position];
    if (!known || known.some((step) => step.parent === parent)) return;
    const step = {
      id: this.idAt(position),
      tree: this.mainline.commits[position]?.tree,
      position,
      parent,
      changes: [],
    };
    known.push(step);
    this.unread.push(step);
  }

  /** Returns the steps that could not be read. */
  async read(scratch: Scratch): Promise<Step[]> {
    // Newest first: a pack stores old trees as deltas of new ones, and a partial clone has the new ones.
    const steps = this.unread.sort((a, b) => b.position - a.position);
    this.unread = [];
    const diffs = await diffCommits(
      scratch,
      steps.map((step) => ({ from: this.idAt(step.parent), to: step.id })),
    );
    steps.forEach((step, n) => {
      const diff = diffs[n] ?? [];
      if (isUnknown(diff)) step.failure = diff;
      else step.changes = diff;
      for (const change of step.changes) {
        const touches = this.byPath.get(change.path) ?? [];
        touches.push({ step, change });
        this.byPath.set(change.path, touches);
      }
    });
    return steps.filter((step) => step.failure);
  }
}

const OUTSIDE = -1;

/**
 * The descendants of `start` in a base. Each is compared with the first of its parents that leads to `start`, so
 * a merge that dropped a side's work shows as undoing it.
 */
export class Span {
  /** The commits that are not reached by their first parent: few, or none. */
  private readonly detours = new Map<number, number>();

  constructor(
    readonly steps: Steps,
    readonly start: number,
  ) {
    const { parents } = steps.mainline;
    const inside = (position: number): boolean => position >= start && this.detours.get(position) !== OUTSIDE;
    for (let position = start + 1; position < parents.length; position++) {
      const parent = parents[position]?.find(inside) ?? OUTSIDE;
      if (parent === OUTSIDE || parent !== parents[position]?.[0]) this.detours.set(position, parent);
      if (parent !== OUTSIDE) steps.want(position, parent);
    }
  }

  has({ position, parent }: Step): boolean {
    return (
      position > this.start && parent === (this.detours.get(position) ?? this.steps.mainline.parents[position]?.[0])
    );
  }

  /** Whether the commit at this position descends from `start`, or is it. */
  reaches(position: number): boolean {
    return position >= this.start && this.detours.get(position) !== OUTSIDE;
  }

  /** The steps that lead from `start` to this one, last first. */
  *leadingTo(last: Step): Generator<Step> {
    let step: Step | undefined = last;
    for (; step; step = this.steps.byPosition[step.parent]?.find((earlier) => this.has(earlier))) yield step;
  }

  /** The changes to a file, oldest first. It is followed through renames, except to the paths in `notTo`. */
  trail(path: string, notTo: ReadonlyMap<string, unknown>, after = this.start): Touch[] {
    const touches = (this.steps.byPath.get(path) ?? [])
      .filter(({ step }) => step.position > after && this.has(step))
      .sort((a, b) => a.step.position - b.step.position);
    const moves = touches.findIndex(({ change }) => change.movedTo && !notTo.has(change.movedTo.path));
    const move = touches[moves];
    if (!move?.change.movedTo) return touches;
    const change = { ...move.change.movedTo, before: move.change.before };
    return [
      ...touches.slice(0, moves),
      { step: move.step, change },
      ...this.trail(change.path, notTo, move.step.position),
    ];
  }
}

/** One branch, to be proved against one base. */
export interface Claim {
  commit: string;
  /** The branch's net change, by path. */
  work: ReadonlyMap<string, Change>;
  sinceFork: Span;
  /** With several merge bases, only a merge can tell what the base contains. */
  crissCross: boolean;
}

/** One of the branch's changes, and what the base did to that file. */
export interface Trail {
  own: Change;
  touches: Touch[];
}

/** The quietest file first: it is the cheapest to look into. */
export function trailsOf({ work }: Claim, span: Span): Trail[] {
  return [...work.values()]
    .map((own) => ({ own, touches: span.trail(own.path, work) }))
    .sort((a, b) => a.touches.length - b.touches.length);
}

export const isEdit = ({ before, after }: Change): boolean => before !== "" && after !== "";
