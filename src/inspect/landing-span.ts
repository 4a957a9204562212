// What a base did after a given commit, path by path. Each diff is read once, for all branches.
import type { Scratch } from "../git/isolated/repository.js";
import { type Change, diffCommits } from "../git/isolated/tree-diff.js";
import { isUnknown, type Unknown } from "../base/fact.js";
import type { Mainline } from "../proof/ancestry.js";

/** A commit of the base, compared with one of its parents. */
export interface Step {
  id: string;
  tree: string | undefined;
  position: number;
  /** Which parent, counting from 1, and its position. */
  nth: number;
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
  private readonly spans = new Map<number, Span>();
  private unread: Step[] = [];

  constructor(readonly mainline: Mainline) {
    this.byPosition = mainline.commits.map(() => []);
  }

  idAt(position: number): string {
    return this.mainline.commits[position]?.id ?? "";
  }

  after(start: number): Span {
    const span = this.spans.get(start) ?? new Span(this, start);
    this.spans.set(start, span);
    return span;
  }

  want(position: number, nth: number): void {
    const known = this.byPosition[position];
    if (!known || known.some((step) => step.nth === nth)) return;
    const { id = "", tree } = this.mainline.commits[position] ?? {};
    const step = { id, tree, position, nth, parent: this.mainline.parents[position]?.[nth - 1] ?? -1, changes: [] };
    known.push(step);
    this.unread.push(step);
  }

  /** Returns the steps that could not be read. */
  async read(scratch: Scratch): Promise<Step[]> {
    if (this.unread.length === 0) return [];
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
    for (const touches of this.byPath.values()) touches.sort((a, b) => a.step.position - b.step.position);
    return steps.filter((step) => step.failure);
  }
}

/**
 * The descendants of `start` in a base. Each is compared with the first of its parents that leads to `start`, so
 * a merge that dropped a side's work shows as undoing it.
 */
export class Span {
  /** For each commit after `start`, which of its parents that is, counting from 1. 0 if it is no descendant. */
  private readonly via: Uint8Array;

  constructor(
    readonly steps: Steps,
    readonly start: number,
  ) {
    const { parents } = steps.mainline;
    this.via = new Uint8Array(parents.length - start);
    const inside = (position: number): boolean => this.reaches(position);
    for (let position = start + 1; position < parents.length; position++) {
      const nth = (parents[position]?.findIndex(inside) ?? -1) + 1;
      this.via[position - start] = nth;
      if (nth > 0) steps.want(position, nth);
    }
  }

  has({ position, nth }: Step): boolean {
    return position > this.start && this.via[position - this.start] === nth;
  }

  /** Whether the commit at this position descends from `start`, or is it. */
  reaches(position: number): boolean {
    return position === this.start || (position > this.start && this.via[position - this.start] !== 0);
  }

  /** The steps that lead from `start` to this one, last first. */
  *leadingTo(last: Step): Generator<Step> {
    let step: Step | undefined = last;
    for (; step; step = this.steps.byPosition[step.parent]?.find((earlier) => this.has(earlier))) yield step;
  }

  touches(path: string): boolean {
    return this.steps.byPath.get(path)?.findLast(({ step }) => this.has(step)) !== undefined;
  }

  /** The changes to a file, oldest first. It is followed through renames, except to the paths in `notTo`. */
  trail(path: string, notTo: ReadonlyMap<string, unknown>, until = Infinity, after = this.start): Touch[] {
    const trail: Touch[] = [];
    for (const touch of this.steps.byPath.get(path) ?? []) {
      const { step, change } = touch;
      if (step.position > until) break;
      if (step.position <= after || !this.has(step)) continue;
      if (change.movedTo && !notTo.has(change.movedTo.path)) {
        const move = { step, change: change.movedTo };
        return [...trail, move, ...this.trail(move.change.path, notTo, until, step.position)];
      }
      trail.push(touch);
    }
    return trail;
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

/** The trails of a branch's files through a span, the quietest first: it is the cheapest to look into. */
export function trailsOf({ work, sinceFork }: Claim, span: Span): Trail[] {
  const trailOf = (own: Change): Trail => {
    if (span === sinceFork) return { own, touches: span.trail(own.path, work) };
    // The base may have renamed the file between the fork and the start of this span.
    const earlier = sinceFork.trail(own.path, work, span.start).at(-1);
    const kept = span.steps.byPosition[span.start]?.some(({ changes }) =>
      changes.some(({ path }) => path === own.path),
    );
    return { own, touches: span.trail(kept ? own.path : (earlier?.change.path ?? own.path), work) };
  };
  return [...work.values()].map(trailOf).sort((a, b) => a.touches.length - b.touches.length);
}

/** The commits on these trails, in order. */
export function stepsOf(trails: readonly Trail[]): Step[] {
  const steps = new Set<Step>();
  for (const { touches } of trails) for (const { step } of touches) steps.add(step);
  return [...steps].sort((a, b) => a.position - b.position);
}

export const isEdit = ({ before, after }: Change): boolean => before !== "" && after !== "";
