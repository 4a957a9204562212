// Finds the commit with which a base took a landed branch back, in whole or in part.
import { declaredReverts } from "../git/objects.js";
import type { Scratch } from "../git/scratch.js";
import type { Fact } from "../model/fact.js";
import type { Patches } from "./landing-patches.js";
import { type Claim, isEdit, type Span, type Step, type Trail, trailsOf } from "./landing-span.js";
import { type Undone, undoneAlong } from "./landing-undo.js";

export interface Proved {
  claim: Claim;
  proof: Step;
  sinceProof: Span;
}

/** What happened to a branch's files around its proof. */
interface Aftermath {
  trails: Trail[];
  /** The later commits that touch those files, in order. */
  later: Step[];
  /** Those of them that touch no other file. */
  narrow: Step[];
  /** After a rebase, the commits up to the proof that may each have brought a part of the work. */
  parts: Step[];
}

const MISSING = { unknown: "file contents are missing, so a revert cannot be ruled out" };

function stepsOf(trails: readonly Trail[]): Step[] {
  const steps = new Set<Step>();
  for (const { touches } of trails) for (const { step } of touches) steps.add(step);
  return [...steps].sort((a, b) => a.position - b.position);
}

function aftermathOf({ claim, proof, sinceProof }: Proved): Aftermath {
  const isNarrow = ({ changes }: Step): boolean =>
    changes.length > 0 && changes.every(({ path }) => claim.work.has(path));
  const trails = trailsOf(claim, sinceProof);
  const later = stepsOf(trails);
  const narrow = later.filter(isNarrow);
  const parts = narrow.length > 0 ? stepsOf(trailsOf(claim, claim.sinceFork)) : [];
  return { trails, later, narrow, parts: parts.filter((step) => step.position <= proof.position && isNarrow(step)) };
}

/** The net lines of a commit as one string, with `sign` -1 as those of its inverse. Undefined if blobs are missing. */
function linesOf(step: Step, sign: 1 | -1, patches: Patches): string | undefined {
  const all = step.changes.map((change) => patches.of(change)?.net.map((line) => line * sign));
  return all.includes(undefined) ? undefined : all.flat().sort().join();
}

function sharesLines({ work }: Claim, part: Step, patches: Patches): boolean {
  return part.changes.some((change) => {
    const own = work.get(change.path);
    const lines = new Set(own && patches.of(own)?.net);
    return change.after === own?.after || patches.of(change)?.net.some((line) => lines.has(line));
  });
}

/** The first commit that says it reverts the proof, or that is the inverse of one part of the work. */
function revertOfCommit(
  { claim, proof }: Proved,
  { later, narrow, parts }: Aftermath,
  declared: ReadonlyMap<string, string[]>,
  patches: Patches,
): Step | undefined {
  const carriers = parts.filter((part) => sharesLines(claim, part, patches));
  const inverses = new Set(carriers.map((part) => linesOf(part, -1, patches)).filter(Boolean));
  const paths = new Set(carriers.map(({ changes }) => changes[0]?.path));
  const ids = [proof, ...carriers].map(({ id }) => id);
  const inverse = narrow.find((step) => paths.has(step.changes[0]?.path) && inverses.has(linesOf(step, 1, patches)));
  const namesOne = (step: Step): boolean | undefined =>
    declared.get(step.id)?.some((named) => ids.some((id) => id.startsWith(named)));
  return later.find((step) => step === inverse || namesOne(step));
}

/** The first commit after which every file is as if the branch had not landed, or that only restores some files. */
function revertOfFiles({ trails, later, narrow }: Aftermath, patches: Patches): Fact<Step> | undefined {
  const timelines = new Map(trails.map((trail) => [trail, undoneAlong(trail, patches)]));
  const undone = new Map<Trail, Undone>();
  for (const step of later) {
    const touched: Undone[] = [];
    for (const [trail, timeline] of timelines) {
      const now = timeline.get(step);
      if (now === undefined) continue;
      touched.push(now);
      if (now) undone.set(trail, now);
      else undone.delete(trail);
    }
    const evidence = narrow.includes(step) ? touched : undone.size === trails.length ? [...undone.values()] : [false];
    if (!evidence.includes(false)) return evidence.includes("maybe") ? MISSING : step;
  }
  return undefined;
}

function wantTrail({ own, touches }: Trail, patches: Patches): void {
  if (!isEdit(own) || touches.length === 0) return;
  patches.want(own);
  for (const { change } of touches) patches.want(change);
}

/** Whether a commit does no more than put back lines of the branch, as far as can be seen. */
function onlyTakesBack({ work }: Claim, step: Step, patches: Patches): boolean {
  return step.changes.every((change) => {
    const own = work.get(change.path);
    if (!own || change.after === own.before || !isEdit(own)) return true;
    const [lines, later] = [patches.of(own)?.net, patches.of(change)?.net];
    if (!lines?.length || !later) return true;
    const taken = new Set(later);
    return lines.every((line) => taken.has(-line));
  });
}

export async function findReverts(
  scratch: Scratch,
  patches: Patches,
  landings: readonly Proved[],
): Promise<Map<Proved, Fact<Step>>> {
  // A whole revert shows in the quietest file, and a partial one in a narrow commit. The other files can wait.
  const touching = new Set<string>();
  for (const landing of landings) {
    const { trails, later, narrow, parts } = aftermathOf(landing);
    for (const { id } of later) touching.add(id);
    if (trails[0]) wantTrail(trails[0], patches);
    for (const change of [...narrow, ...parts].flatMap(({ changes }) => changes)) {
      patches.want(change);
      patches.want(landing.claim.work.get(change.path) ?? change);
    }
  }
  const [declared] = await Promise.all([declaredReverts(scratch, [...touching]), patches.read()]);

  const reverts = new Map<Proved, Fact<Step>>();
  const suspects = new Map<Proved, Aftermath>();
  for (const landing of landings) {
    const aftermath = aftermathOf(landing);
    const { trails, narrow } = aftermath;
    const revert = revertOfCommit(landing, aftermath, declared, patches);
    if (revert) reverts.set(landing, revert);
    else if (
      (trails[0] && [...undoneAlong(trails[0], patches).values()].some(Boolean)) ||
      narrow.some((step) => onlyTakesBack(landing.claim, step, patches))
    ) {
      suspects.set(landing, aftermath);
      for (const trail of trails) wantTrail(trail, patches);
    }
  }
  await patches.read();
  for (const [landing, aftermath] of suspects) {
    const revert = revertOfFiles(aftermath, patches);
    if (revert) reverts.set(landing, revert);
  }
  return reverts;
}
