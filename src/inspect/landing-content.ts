// Settles the branches that are no ancestors of their base. All go through each stage together, and share its git calls.
import { mergeAll } from "../git/plain-merge.js";
import type { Scratch } from "../git/isolated/repository.js";
import { diffCommits } from "../git/isolated/tree-diff.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import type { Landing } from "../proof/landing-type.js";
import { mapParallel } from "../base/concurrency.js";
import type { Fork, Mainline } from "../proof/ancestry.js";
import { Patches } from "../proof/patches.js";
import { findReverts, type Proved } from "./landing-revert.js";
import { findProofs, type Search } from "./landing-search.js";
import { type Claim, type Span, type Step, Steps } from "./landing-span.js";

/** One branch and one base. `verdict` is filled in. */
export interface Case extends Fork {
  commit: string;
  verdict: Fact<Landing>;
}

/** Reads what the spans made so far need, and returns the steps that could not be read. */
async function readSteps(scratch: Scratch, histories: Iterable<Steps>): Promise<Step[]> {
  return (await mapParallel([...histories], (steps) => steps.read(scratch))).flat();
}

/** The net change of each branch. One without any, or without a common ancestor, has nothing that could land. */
async function claimsOf(scratch: Scratch, spans: ReadonlyMap<Case, Span>): Promise<Map<Claim, Case>> {
  const measured = await mapParallel([...spans], async ([item, sinceFork]) => {
    const mergeBases = item.points.map((point) => sinceFork.steps.idAt(point));
    const from = await establish(() => mergeAll(scratch, mergeBases));
    if (typeof from === "string") return [{ item, sinceFork, from, to: item.commit }];
    item.verdict = from ?? { unknown: "its merge bases conflict with each other" };
    return [];
  });
  const pairs = measured.flat();
  const diffs = await diffCommits(scratch, pairs);
  const claims = new Map<Claim, Case>();
  pairs.forEach(({ item, sinceFork }, n) => {
    const diff = diffs[n] ?? [];
    if (isUnknown(diff)) item.verdict = diff;
    else if (diff.length > 0) {
      const work = new Map(diff.map((change) => [change.path, change]));
      claims.set({ commit: item.commit, work, sinceFork, crissCross: item.points.length > 1 }, item);
    }
  });
  return claims;
}

export async function judgeByContent(scratch: Scratch, cases: readonly Case[]): Promise<void> {
  const histories = new Map<Mainline, Steps>();
  const spans = new Map<Case, Span>();
  for (const item of cases) {
    const [fork] = item.points;
    if (fork === undefined || fork === item.mainline.commits.length - 1) continue;
    const steps = histories.get(item.mainline) ?? new Steps(item.mainline);
    histories.set(item.mainline, steps);
    spans.set(item, steps.after(fork));
  }
  const [claims, unreadable] = await Promise.all([claimsOf(scratch, spans), readSteps(scratch, histories.values())]);
  const rule = (claim: Claim, verdict: Fact<Landing>): void => void Object.assign(claims.get(claim) ?? {}, { verdict });
  const isReadable = (claim: Claim, span: Span): boolean => {
    const failure = unreadable.find(
      (step) => span.steps.byPosition[step.position]?.includes(step) && span.has(step),
    )?.failure;
    if (failure) rule(claim, failure);
    return !failure;
  };

  const patches = new Patches(scratch);
  let searches: Search[] = [...claims.keys()]
    .filter((claim) => isReadable(claim, claim.sinceFork))
    .map((claim) => ({ claim, within: claim.sinceFork }));
  // Work that was reverted may have landed again, so the search resumes at the revert.
  while (searches.length > 0) {
    const landings: Proved[] = [];
    for (const [{ claim }, proof] of await findProofs(scratch, patches, searches)) {
      rule(claim, isUnknown(proof) ? proof : { landed: true, how: "content", proof: proof.id });
      if (!isUnknown(proof)) landings.push({ claim, proof, sinceProof: claim.sinceFork.steps.after(proof.position) });
    }
    unreadable.push(...(await readSteps(scratch, histories.values())));
    const readable = landings.filter(({ claim, sinceProof }) => isReadable(claim, sinceProof));
    searches = [];
    for (const [{ claim }, revert] of await findReverts(scratch, patches, readable)) {
      rule(claim, isUnknown(revert) ? revert : { landed: false, revertedBy: revert.id });
      if (!isUnknown(revert)) searches.push({ claim, within: claim.sinceFork.steps.after(revert.position) });
    }
  }
}
