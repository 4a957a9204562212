// Finds a commit of the base that contains a branch: by equal entries, or else by a merge that changes nothing.
import { mergeEach } from "../git/plain-merge.js";
import type { Scratch } from "../git/isolated/repository.js";
import { type Fact, isUnknown } from "../base/fact.js";
import type { Patches } from "../proof/patches.js";
import { type Claim, isEdit, type Span, type Step, stepsOf, type Trail, trailsOf } from "./landing-span.js";

export interface Search {
  claim: Claim;
  /** Only commits that this span reaches may be the proof. */
  within: Span;
}

/** The share of a file's changed lines that the base must have changed too. Diffs align common lines differently. */
const ENOUGH_LINES = 0.75;

function hasEqualEntries({ work, sinceFork }: Claim, last: Step): boolean {
  const settled = new Set<string>();
  for (const step of sinceFork.leadingTo(last)) {
    for (const { path, after } of step.changes) {
      const own = work.get(path);
      if (!own || settled.has(path)) continue;
      if (after !== own.after) return false;
      if (settled.add(path).size === work.size) return true;
    }
  }
  return false;
}

/** The first commit with the branch's blob and mode at every path that the branch changed. */
function firstEqual({ claim, within }: Search, trails: readonly Trail[]): Step | undefined {
  const matches = trails.map(({ own, touches }) => ({
    own,
    touches: touches.filter(({ change }) => change.after === own.after),
  }));
  if (matches.some(({ touches }) => touches.length === 0)) return undefined;
  return stepsOf(matches).find((step) => within.reaches(step.position) && hasEqualEntries(claim, step));
}

/** The position from which the base may have all of the change to this file. Infinity, if it never does. */
function arrivalOf({ own, touches }: Trail, { start }: Span, patches: Patches): number {
  // After a revert, only the state that it left counts, and what came later.
  const current = touches.slice(
    Math.max(
      0,
      touches.findLastIndex(({ step }) => step.position <= start),
    ),
  );
  const equal = current.find(({ change }) => change.after === own.after)?.step.position;
  const lines = new Set(isEdit(own) ? patches.of(own)?.net : []);
  if (lines.size === 0) {
    return equal ?? current.find(({ change }) => !change.after === !own.after)?.step.position ?? Infinity;
  }
  const awaited = new Set(lines);
  let arrival = Infinity;
  for (const { step, change } of touches) {
    const patch = patches.of(change);
    if (!patch || step.position === equal) return step.position;
    for (const line of patch.lines) if (awaited.delete(line)) arrival = step.position;
    if (step.position <= start) for (const line of patch.net) if (lines.has(-line)) awaited.add(-line);
    if (step.position > start && awaited.size === 0) break;
  }
  return awaited.size <= lines.size * (1 - ENOUGH_LINES) ? arrival : Infinity;
}

/** The few commits worth a merge, going by the lines of the `examined` files. */
function candidatesOf({ within }: Search, trails: Trail[], examined: Trail[], patches: Patches): Step[] {
  const arrival = examined.reduce((latest, trail) => Math.max(latest, arrivalOf(trail, within, patches)), 0);
  if (arrival === Infinity) return [];
  const shared = new Map<Step, number>();
  let allTouched = 0;
  for (const { touches } of trails) {
    allTouched = Math.max(allTouched, touches[0]?.step.position ?? Infinity);
    for (const { step } of touches) shared.set(step, (shared.get(step) ?? 0) + 1);
  }
  const possible = stepsOf(trails).filter(({ position }) => position >= allTouched && within.reaches(position));
  const arrived = possible.filter(({ position }) => position >= arrival);
  if (examined.length < trails.length) return arrived.slice(0, 1);
  const overlap = (step: Step): number => (shared.get(step) ?? 0) / Math.max(trails.length, step.changes.length);
  const alike = possible.toSorted((a, b) => overlap(b) - overlap(a));
  return [...arrived.slice(0, 2), ...alike.slice(0, 2)];
}

/** A search that equal entries did not settle. */
interface Trial {
  search: Search;
  tried: Set<Step>;
  candidates: Step[];
}

type Proofs = Map<Search, Fact<Step>>;

/** Merges each branch into its candidates until one is unchanged by it. Returns the trials that found none. */
async function tryCandidates(scratch: Scratch, trials: readonly Trial[], proofs: Proofs): Promise<Trial[]> {
  const failed = new Set(trials);
  for (;;) {
    const tries = [...failed].flatMap((trial) => {
      const step = trial.candidates.find((candidate) => !trial.tried.has(candidate));
      return step ? [{ trial, step }] : [];
    });
    if (tries.length === 0) return [...failed];
    const trees = await mergeEach(
      scratch,
      tries.map(({ trial, step }) => [step.id, trial.search.claim.commit]),
    );
    tries.forEach(({ trial, step }, n) => {
      const tree = trees[n];
      trial.tried.add(step);
      if (isUnknown(tree)) proofs.set(trial.search, tree);
      else if (tree !== undefined && tree === step.tree) {
        proofs.set(trial.search, step);
        failed.delete(trial);
      }
    });
  }
}

/** One quiet file rules out most branches, and points at the proof of most others. The rest need every file read. */
const SAMPLES: ((trails: Trail[]) => Trail[])[] = [
  (trails) => [...trails.filter(({ own }) => isEdit(own)), ...trails].slice(0, 1),
  (trails) => trails,
];

export async function findProofs(scratch: Scratch, patches: Patches, searches: readonly Search[]): Promise<Proofs> {
  const proofs: Proofs = new Map();
  const trailsFor = ({ claim }: Search): Trail[] => trailsOf(claim, claim.sinceFork);
  let trials: Trial[] = [];
  for (const search of searches) {
    const { work, sinceFork, crissCross } = search.claim;
    if ([...work.keys()].some((path) => !sinceFork.touches(path))) continue;
    const trails = trailsFor(search);
    const equal = firstEqual(search, trails);
    // A file that is gone on both sides may have been renamed on one, which only a merge notices.
    if (equal && !crissCross && trails.every(({ own }) => own.after !== "")) proofs.set(search, equal);
    else trials.push({ search, tried: new Set(), candidates: equal ? [equal] : [] });
  }
  trials = await tryCandidates(scratch, trials, proofs);

  for (const sample of SAMPLES) {
    for (const { search } of trials) for (const trail of sample(trailsFor(search))) patches.wantTrail(trail);
    await patches.read();
    for (const trial of trials) {
      const trails = trailsFor(trial.search);
      trial.candidates = candidatesOf(trial.search, trails, sample(trails), patches);
    }
    const plausible = trials.filter(({ candidates }) => candidates.length > 0);
    trials = await tryCandidates(scratch, plausible, proofs);
  }
  return proofs;
}
