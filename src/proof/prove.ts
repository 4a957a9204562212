// Has a commit's work landed on its base? docs/landing.md has the rules.
import type { Repository } from "../git/repository.js";
import { type Scratch, withScratch } from "../git/isolated/repository.js";
import { throwIfAborted } from "../base/errors.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import type { Landing } from "./landing-type.js";
import { type Case, judgeByContent } from "../inspect/landing-content.js";
import { type LandingQuery, placeAll } from "./ancestry.js";

export type { LandingQuery };

type Answers = Map<LandingQuery, Fact<Landing>>;

function answerAtSight({ commit, bases }: LandingQuery): Fact<Landing> | undefined {
  if (bases.length === 0) return { unknown: "it has no base to compare with" };
  const malformed = [commit, ...bases].find((id) => !/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id));
  if (malformed !== undefined) return { unknown: `${JSON.stringify(malformed)} is not a commit id` };
  return bases.includes(commit) ? { landed: true, how: "ancestor", proof: commit } : undefined;
}

/** Where the local and the remote base have diverged, one proof is enough, unless the other may hold a revert. */
function weigh(verdicts: readonly Fact<Landing>[]): Fact<Landing> {
  const known = verdicts.filter((verdict): verdict is Landing => !isUnknown(verdict));
  return (
    known.find((verdict) => !verdict.landed && verdict.revertedBy) ??
    verdicts.find(isUnknown) ??
    known.find((verdict) => verdict.landed) ?? { landed: false }
  );
}

async function proveTogether(scratch: Scratch, queries: readonly LandingQuery[], answers: Answers): Promise<void> {
  const cases = new Map<LandingQuery, Case[]>();
  for (const [query, placement] of await placeAll(scratch, queries)) {
    if (isUnknown(placement)) answers.set(query, placement);
    else if ("ancestorOf" in placement)
      answers.set(query, { landed: true, how: "ancestor", proof: placement.ancestorOf });
    else {
      const open = placement.forks.map((fork): Case => ({ ...fork, commit: query.commit, verdict: { landed: false } }));
      cases.set(query, open);
    }
  }
  await judgeByContent(scratch, [...cases.values()].flat());
  for (const [query, judged] of cases) answers.set(query, weigh(judged.map(({ verdict }) => verdict)));
}

/** Halving goes this deep, which bounds the cost of damage that all branches share. */
const MOST_HALVINGS = 6;

/** A damaged object fails a git call that many branches share, so the others are tried again without it. */
async function proveApart(scratch: Scratch, queries: LandingQuery[], answers: Answers, depth = 0): Promise<void> {
  if (queries.length === 0) return;
  const failure = await establish(() => proveTogether(scratch, queries, answers));
  if (!isUnknown(failure)) return;
  const open = queries.filter((query) => !answers.has(query));
  if (queries.length === 1 || depth === MOST_HALVINGS) for (const query of open) answers.set(query, failure);
  else {
    await proveApart(scratch, open.slice(0, open.length >> 1), answers, depth + 1);
    await proveApart(scratch, open.slice(open.length >> 1), answers, depth + 1);
  }
}

/** An answer for each query, in order. It neither changes the repository nor uses the network. */
export async function proveLanded(repository: Repository, queries: readonly LandingQuery[]): Promise<Fact<Landing>[]> {
  const answers: Answers = new Map();
  for (const query of queries) {
    const answer = answerAtSight(query);
    if (answer) answers.set(query, answer);
  }
  const open = queries.filter((query) => !answers.has(query));
  const failure =
    open.length > 0 &&
    (await establish(() => withScratch(repository, (scratch) => proveApart(scratch, open, answers))));
  throwIfAborted(repository.context.signal);
  return queries.map((query) => answers.get(query) ?? (failure || { unknown: "it was not examined" }));
}
