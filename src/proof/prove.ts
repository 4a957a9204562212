// Proves that a branch's work has landed on its base, so that the branch can be deleted. A proof is a commit of the
// base. docs/landing.md has the rules; these are the stages, cheapest first:
//
// 1. Without git (here). A branch at the tip of its base has landed.
// 2. Ancestry (`ancestry.ts`). A branch that its base reaches was merged or fast-forwarded. For the others, the same
//    walk finds the merge bases.
// 3. Content (`by-content.ts`). A squash or a rebase leaves no ancestry, so the branch's net change (`branch-work.ts`)
//    is compared with what the base did since the merge base (`base-diffs.ts`).
// 4. Search (`search.ts`). The proof is a commit that has the branch's version of each changed file, or that merging
//    the branch leaves unchanged. It is looked for in the history, because the base's tip may have edited the same
//    lines since. Merges are slow, so changed lines (`patches.ts`) choose which few to try.
// 5. Reverts (`reverts.ts`). If the base took the work back after that commit, the branch is kept. The search then
//    resumes at the revert, since the work may have landed again.
//
// All branches go through each stage together, so that a thousand cost few more git processes than one. An answer that
// depends on a missing object is unknown, which keeps the branch.

import { throwIfAborted } from "../base/errors.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import { type IsolatedRepository, withIsolatedRepository } from "../git/isolated/repository.js";
import type { Repository } from "../git/repository.js";
import { findAncestry, type LandingQuery } from "./ancestry.js";
import { type Comparison, proveByContent } from "./by-content.js";
import type { Landing } from "./landing-type.js";

export type { LandingQuery };

type Answers = Map<LandingQuery, Fact<Landing>>;

/** Undefined if the answer needs the history. */
function answerWithoutGit({ commit, bases }: LandingQuery): Fact<Landing> | undefined {
  if (bases.length === 0) return { unknown: "it has no base to compare with" };
  const malformed = [commit, ...bases].find((id) => !/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id));
  if (malformed !== undefined) return { unknown: `${JSON.stringify(malformed)} is not a commit id` };
  return bases.includes(commit) ? { landed: true, how: "ancestor", proof: commit } : undefined;
}

/**
 * One answer from those for the local and the remote base. A proof on either is enough, unless the other has a revert,
 * or is unknown and so may have one.
 */
function combineAnswers(perBase: readonly Fact<Landing>[]): Fact<Landing> {
  const known = perBase.filter((answer): answer is Landing => !isUnknown(answer));
  return (
    known.find((answer) => !answer.landed && answer.revertedBy) ??
    perBase.find(isUnknown) ??
    known.find((answer) => answer.landed) ?? { landed: false }
  );
}

async function proveBatch(
  isolated: IsolatedRepository,
  queries: readonly LandingQuery[],
  answers: Answers,
): Promise<void> {
  const comparisons = new Map<LandingQuery, Comparison[]>();
  for (const [query, ancestry] of await findAncestry(isolated, queries)) {
    if (isUnknown(ancestry)) answers.set(query, ancestry);
    else if ("ancestorOf" in ancestry)
      answers.set(query, { landed: true, how: "ancestor", proof: ancestry.ancestorOf });
    else {
      const open = ancestry.divergences.map(
        (divergence): Comparison => ({ ...divergence, tip: query.commit, answer: { landed: false } }),
      );
      comparisons.set(query, open);
    }
  }
  await proveByContent(isolated, [...comparisons.values()].flat());
  for (const [query, compared] of comparisons) answers.set(query, combineAnswers(compared.map(({ answer }) => answer)));
}

/** How often a failed batch is split. Damage that all branches share would otherwise cost a try for each branch. */
const MOST_HALVINGS = 6;

/**
 * One damaged object fails a git call that the whole batch shares. A batch that fails is therefore tried again in
 * halves, so that the branches which do not need that object still get their answers.
 */
async function proveOrSplit(
  isolated: IsolatedRepository,
  queries: LandingQuery[],
  answers: Answers,
  depth = 0,
): Promise<void> {
  if (queries.length === 0) return;
  const failure = await establish(() => proveBatch(isolated, queries, answers));
  if (!isUnknown(failure)) return;
  const open = queries.filter((query) => !answers.has(query));
  if (queries.length === 1 || depth === MOST_HALVINGS) for (const query of open) answers.set(query, failure);
  else {
    await proveOrSplit(isolated, open.slice(0, open.length >> 1), answers, depth + 1);
    await proveOrSplit(isolated, open.slice(open.length >> 1), answers, depth + 1);
  }
}

/** `proveLanded`, or for a caller that only shows the answers, a cache in front of it. */
export type Prove = typeof proveLanded;

/** An answer for each query, in order. It neither changes the repository nor uses the network. */
export async function proveLanded(repository: Repository, queries: readonly LandingQuery[]): Promise<Fact<Landing>[]> {
  const answers: Answers = new Map();
  for (const query of queries) {
    const answer = answerWithoutGit(query);
    if (answer) answers.set(query, answer);
  }
  const open = queries.filter((query) => !answers.has(query));
  const failure =
    open.length > 0 &&
    (await establish(() => withIsolatedRepository(repository, (isolated) => proveOrSplit(isolated, open, answers))));
  throwIfAborted(repository.context.signal);
  return queries.map((query) => answers.get(query) ?? (failure || { unknown: "it was not examined" }));
}
