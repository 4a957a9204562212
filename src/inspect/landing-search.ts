// Finds a commit of the base that contains a branch: by equal entries, or else by a merge that changes nothing.
import { plainMerge } from "../git/objects.js";
import type { Scratch } from "../git/scratch.js";
import { establish, type Fact, isUnknown } from "../model/fact.js";
import { mapParallel } from "../system/concurrency.js";
import type { Patches } from "./landing-patches.js";
import { type Claim, isEdit, type Span, type Step, type Trail, trailsOf } from "./landing-span.js";

export interface Search {
  claim: Claim;
  /** Only commits that this span reaches may be the proof. */
  within: Span;
}

/** The share of a file's changed lines that the base must have changed too. Diffs align common lines differently. */
const ENOUGH_LINES = 0.75;

function inOrder(steps: Iterable<Step>): Step[] {
  return [...new Set(steps)].sort((a, b) => a.position - b.position);
}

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
  const matches = trails.map(({ own, touches }) => touches.filter(({ change }) => change.after === own.after));
  if (matches.some((touches) => touches.length === 0)) return undefined;
  return inOrder(matches.flat().map(({ step }) => step)).find(
    (step) => within.reaches(step.position) && hasEqualEntries(claim, step),
  );
}

/** The position from which the base may have all of the change to this file. Infinity, if it never does. */
function arrivalOf({ own, touches }: Trail, patches: Patches): number {
  const equal = touches.find(({ change }) => change.after === own.after)?.step.position;
  const lines = isEdit(own) ? patches.of(own)?.net : undefined;
  let arrival = equal ?? touches[0]?.step.position ?? Infinity;
  if (!lines?.length) return arrival;
  const awaited = new Set(lines);
  for (const { step, change } of touches) {
    const patch = patches.of(change);
    if (!patch || step.position === equal) return step.position;
    const before = awaited.size;
    for (const hunk of patch.hunks) for (const line of hunk) awaited.delete(line);
    if (awaited.size < before) arrival = step.position;
    if (awaited.size === 0) break;
  }
  return awaited.size <= lines.length * (1 - ENOUGH_LINES) ? arrival : Infinity;
}

/** The few commits worth a merge, going by the lines of the `examined` files. */
function candidatesOf({ within }: Search, trails: Trail[], examined: Trail[], patches: Patches): Step[] {
  const arrival = examined.reduce((latest, trail) => Math.max(latest, arrivalOf(trail, patches)), 0);
  if (arrival === Infinity) return [];
  const shared = new Map<Step, number>();
  let allTouched = 0;
  for (const { touches } of trails) {
    allTouched = Math.max(allTouched, touches[0]?.step.position ?? Infinity);
    for (const { step } of touches) shared.set(step, (shared.get(step) ?? 0) + 1);
  }
  const possible = inOrder(shared.keys()).filter(({ position }) => position >= allTouched && within.reaches(position));
  const arrived = possible.filter(({ position }) => position >= arrival);
  if (examined.length < trails.length) return arrived.slice(0, 1);
  const overlap = (step: Step): number => (shared.get(step) ?? 0) / Math.max(trails.length, step.changes.length);
  const alike = possible.toSorted((a, b) => overlap(b) - overlap(a));
  return [...arrived.slice(0, 2), ...alike.slice(0, 2), ...arrived.slice(-1)];
}

export async function findProofs(
  scratch: Scratch,
  patches: Patches,
  searches: readonly Search[],
): Promise<Map<Search, Fact<Step>>> {
  const proofs = new Map<Search, Fact<Step>>();
  const tryMerges = async (search: Search, tried: Set<Step>, candidates: readonly Step[]): Promise<boolean> => {
    for (const step of candidates) {
      if (tried.has(step)) continue;
      tried.add(step);
      const tree = await establish(() => plainMerge(scratch, step.id, search.claim.commit));
      if (isUnknown(tree)) proofs.set(search, tree);
      else if (tree !== undefined && tree === step.tree) {
        proofs.set(search, step);
        return true;
      }
    }
    return false;
  };

  let open: { search: Search; trails: Trail[]; tried: Set<Step> }[] = [];
  await mapParallel(searches, async (search) => {
    const { claim } = search;
    if ([...claim.work.keys()].some((path) => !claim.sinceFork.steps.byPath.has(path))) return;
    const trails = trailsOf(claim, claim.sinceFork);
    if (trails[0]?.touches.length === 0) return;
    const equal = firstEqual(search, trails);
    const tried = new Set<Step>();
    // A file that is gone on both sides may have been renamed on one, which only a merge notices.
    const needsMerge = claim.crissCross || trails.some(({ own }) => own.after === "");
    if (equal && !needsMerge) proofs.set(search, equal);
    else if (!equal || !(await tryMerges(search, tried, [equal]))) open.push({ search, trails, tried });
  });

  // One quiet file rules out most branches, and points at the proof of most others.
  for (const count of [1, Infinity]) {
    const examined = (trails: Trail[]): Trail[] =>
      count === 1 ? [trails.find(({ own }) => isEdit(own)) ?? trails[0] ?? []].flat() : trails;
    for (const { own, touches } of open.flatMap(({ trails }) => examined(trails))) {
      if (isEdit(own)) for (const change of [own, ...touches.map((touch) => touch.change)]) patches.want(change);
    }
    await patches.read();
    const stillOpen = await mapParallel(open, async (item) => {
      const candidates = candidatesOf(item.search, item.trails, examined(item.trails), patches);
      return candidates.length > 0 && !(await tryMerges(item.search, item.tried, candidates)) ? [item] : [];
    });
    open = stillOpen.flat();
  }
  return proofs;
}
