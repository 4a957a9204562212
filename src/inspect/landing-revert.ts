// Finds the commit with which a base took a landed branch back, in whole or in part.
import { readMessages } from "../git/isolated/objects.js";
import type { Scratch } from "../git/isolated/repository.js";
import type { Change } from "../git/isolated/tree-diff.js";
import type { Fact } from "../base/fact.js";
import type { Patches } from "../proof/patches.js";
import { type Claim, isEdit, type Span, type Step, stepsOf, type Trail, trailsOf } from "./landing-span.js";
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

interface Messages {
  all: ReadonlyMap<string, string>;
  /** The lines of each message that speak of reverting. */
  onReverts: ReadonlyMap<string, string[]>;
}

const MISSING = { unknown: "file contents are missing, so a revert cannot be ruled out" };

function aftermathOf({ claim, proof, sinceProof }: Proved): Aftermath {
  const isNarrow = ({ changes }: Step): boolean =>
    changes.length > 0 && changes.every(({ path }) => claim.work.has(path));
  const trails = trailsOf(claim, sinceProof);
  const later = stepsOf(trails);
  const narrow = later.filter(isNarrow);
  const earlier = [...claim.work.values()].map((own) => ({
    own,
    touches: claim.sinceFork.trail(own.path, claim.work, proof.position),
  }));
  return { trails, later, narrow, parts: stepsOf(earlier).filter(isNarrow) };
}

/** Whether one change is the exact inverse of another. */
function inverts(later: Change, earlier: Change | undefined, patches: Patches): Undone {
  if (!earlier) return false;
  if (later.after === earlier.before && later.before === earlier.after) return true;
  if (!isEdit(later) || !isEdit(earlier)) return false;
  const [taken, lines] = [patches.of(later)?.net, patches.of(earlier)?.net];
  if (!taken || !lines) return "maybe";
  if (lines.length === 0 || lines.length !== taken.length) return false;
  const back = new Set(taken);
  return lines.every((line) => back.has(-line));
}

/** Whether most of what a commit did is the branch's work. */
function carriesWork({ work }: Claim, part: Step, patches: Patches): boolean {
  return part.changes.every((change) => {
    const own = work.get(change.path);
    const [ours, theirs] = [own && patches.of(own)?.net, patches.of(change)?.net];
    if (!own || !isEdit(own) || !ours || !theirs) return true;
    const lines = new Set(ours);
    return theirs.filter((line) => lines.has(line)).length * 2 >= theirs.length;
  });
}

/** Matches a line that names this commit: by its id, its subject or the number of its pull request. */
function mentionOf({ id }: Step, messages: ReadonlyMap<string, string>): (line: string) => boolean {
  const subject = messages.get(id)?.split("\n", 1)[0] ?? "";
  const number = /\((#\d+)\)$/.exec(subject)?.[1];
  const name = new RegExp(`\\b${id.slice(0, 7)}${number ? `|${number}\\b` : ""}`);
  return (line) => name.test(line) || line.includes(`"${subject}"`);
}

/** The first commit that says it reverts the work, or does nothing but invert some files or one commit of it. */
function revertAtOnce(
  { claim, proof }: Proved,
  { later, narrow, parts }: Aftermath,
  { all, onReverts }: Messages,
  patches: Patches,
): Fact<Step> | undefined {
  const carriers = parts.filter((part) => carriesWork(claim, part, patches));
  const mentions = [proof, ...carriers].map((step) => mentionOf(step, all));
  const named = later.find(({ id }) => onReverts.get(id)?.some((line) => mentions.some((names) => names(line))));
  if (named) return named;
  const pieces = [claim.work, ...carriers.map(({ changes }) => new Map(changes.map((own) => [own.path, own])))];
  for (const step of narrow) {
    for (const piece of pieces) {
      const evidence = step.changes.map((change) => inverts(change, piece.get(change.path), patches));
      if (!evidence.includes(false)) return evidence.includes("maybe") ? MISSING : step;
    }
  }
  return undefined;
}

/** The first commit after which every file is as if the branch had not landed, however many commits that took. */
function revertOverTime(trails: readonly Trail[], patches: Patches): Fact<Step> | undefined {
  const timelines = trails.map((trail) => undoneAlong(trail, patches));
  let states: Undone[] = trails.map(() => false);
  for (const step of stepsOf(trails)) {
    states = timelines.map((timeline, n) => timeline.get(step) ?? states[n] ?? false);
    if (!states.includes(false)) return states.includes("maybe") ? MISSING : step;
  }
  return undefined;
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
    if (later.length === 0) continue;
    for (const { id } of [landing.proof, ...parts, ...later]) touching.add(id);
    if (trails[0]) patches.wantTrail(trails[0]);
    for (const change of [...narrow, ...parts].flatMap(({ changes }) => changes)) {
      patches.want(change);
      patches.want(landing.claim.work.get(change.path) ?? change);
    }
  }
  const [all] = await Promise.all([readMessages(scratch, [...touching]), patches.read()]);
  const onReverts = new Map(
    [...all].map(([id, text]) => [id, text.split("\n").filter((line) => /revert/i.test(line))]),
  );

  const reverts = new Map<Proved, Fact<Step>>();
  const suspects = new Map<Proved, Trail[]>();
  for (const landing of landings) {
    const aftermath = aftermathOf(landing);
    const { trails } = aftermath;
    const revert = revertAtOnce(landing, aftermath, { all, onReverts }, patches);
    if (revert) reverts.set(landing, revert);
    else if (revertOverTime(trails.slice(0, 1), patches)) {
      suspects.set(landing, trails);
      for (const trail of trails) patches.wantTrail(trail);
    }
  }
  await patches.read();
  for (const [landing, trails] of suspects) {
    const revert = revertOverTime(trails, patches);
    if (revert) reverts.set(landing, revert);
  }
  return reverts;
}
