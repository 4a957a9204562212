// Answers for the branches that are not ancestors of their base. It reads what each branch and each base changed, and
// then searches for proofs and for reverts in turn, until no answer changes.

import { mapParallel } from "../base/concurrency.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import { mergeAll } from "../git/isolated/merge.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";
import { diffCommits } from "../git/isolated/tree-diff.js";
import type { BaseHistory, Divergence } from "./ancestry.js";
import { BaseDiffs, type CommitRange } from "./base-diffs.js";
import type { BranchWork } from "./branch-work.js";
import type { Landing } from "./landing-type.js";
import { Patches } from "./patches.js";
import { findReverts, type ProvedLanding } from "./reverts.js";
import { type Proofs, proveByMerging, proveBySameFiles, type Search } from "./search.js";

/** One branch, compared with one base. `answer` starts as "not landed", and `proveByContent` replaces it. */
export interface Comparison extends Divergence {
  tip: string;
  answer: Fact<Landing>;
}

/**
 * The net change of each branch since its merge base. A branch with none has nothing that could land, and is left out.
 */
async function readBranchWork(
  isolated: IsolatedRepository,
  ranges: ReadonlyMap<Comparison, CommitRange>,
): Promise<Map<BranchWork, Comparison>> {
  const measured = await mapParallel([...ranges], async ([comparison, sinceMergeBase]) => {
    const mergeBases = comparison.mergeBases.map((position) => sinceMergeBase.diffs.idAt(position));
    // Several merge bases are first merged into one, as git does for a merge.
    const from = await establish(() => mergeAll(isolated, mergeBases));
    if (typeof from === "string") return [{ comparison, sinceMergeBase, from, to: comparison.tip }];
    comparison.answer = from ?? { unknown: "its merge bases conflict with each other" };
    return [];
  });
  const pairs = measured.flat();
  const diffs = await diffCommits(isolated, pairs, { findRenames: true });
  const branches = new Map<BranchWork, Comparison>();
  pairs.forEach(({ comparison, sinceMergeBase }, n) => {
    const diff = diffs[n] ?? [];
    if (isUnknown(diff)) comparison.answer = diff;
    else if (diff.length > 0) {
      const changes = new Map(diff.map((change) => [change.path, change]));
      branches.set(
        { tip: comparison.tip, changes, sinceMergeBase, severalMergeBases: comparison.mergeBases.length > 1 },
        comparison,
      );
    }
  });
  return branches;
}

export async function proveByContent(isolated: IsolatedRepository, comparisons: readonly Comparison[]): Promise<void> {
  const baseDiffs = new Map<BaseHistory, BaseDiffs>();
  const ranges = new Map<Comparison, CommitRange>();
  for (const comparison of comparisons) {
    const [mergeBase] = comparison.mergeBases;
    // Nothing can have landed if the histories are unrelated, or if the base has not moved since the branch left it.
    if (mergeBase === undefined || mergeBase === comparison.history.commits.length - 1) continue;
    const diffs = baseDiffs.get(comparison.history) ?? new BaseDiffs(comparison.history);
    baseDiffs.set(comparison.history, diffs);
    ranges.set(comparison, diffs.after(mergeBase));
  }
  const allDiffs = [...baseDiffs.values()];
  const [branches] = await Promise.all([
    readBranchWork(isolated, ranges),
    mapParallel(allDiffs, (diffs) => diffs.read(isolated)),
  ]);
  const paths = new Set([...branches.keys()].flatMap(({ changes }) => [...changes.keys()]));
  /** Reads what the ranges made since the last call need, and follows the branches' files through all that is read. */
  const completeDiffs = (): Promise<unknown> =>
    mapParallel(allDiffs, async (diffs) => {
      await diffs.read(isolated);
      await diffs.followRenames(isolated, paths);
    });
  const setAnswer = (branch: BranchWork, answer: Fact<Landing>): void =>
    void Object.assign(branches.get(branch) ?? {}, { answer });
  const isReadable = (branch: BranchWork, range: CommitRange): boolean => {
    const failure = range.failure();
    if (failure) setAnswer(branch, failure);
    return !failure;
  };

  const patches = new Patches(isolated);
  /** Answers for these searches. Work that was reverted may have landed again, so it returns a search from the revert. */
  const checkProofs = async (proofs: Proofs): Promise<Search[]> => {
    const landings: ProvedLanding[] = [];
    for (const [{ branch }, proof] of proofs) {
      if (isUnknown(proof)) setAnswer(branch, proof);
      else landings.push({ branch, proof, sinceProof: branch.sinceMergeBase.diffs.after(proof.position) });
    }
    await completeDiffs();
    const readable = landings.filter(({ branch, sinceProof }) => isReadable(branch, sinceProof));
    const reverts = await findReverts(isolated, patches, readable);
    return readable.flatMap((landing): Search[] => {
      const { branch, proof } = landing;
      const revert = reverts.get(landing);
      if (!revert || isUnknown(revert)) {
        setAnswer(branch, revert ?? { landed: true, how: "content", proof: proof.id });
        return [];
      }
      setAnswer(branch, { landed: false, revertedBy: revert.id });
      return [{ branch, within: branch.sinceMergeBase.diffs.after(revert.position) }];
    });
  };

  await completeDiffs();
  let searches: Search[] = [...branches.keys()]
    .filter((branch) => isReadable(branch, branch.sinceMergeBase))
    .map((branch) => ({ branch, within: branch.sinceMergeBase }));
  while (searches.length > 0) {
    const { proofs, open } = proveBySameFiles(searches);
    // The merges come in rounds that leave cores idle, so the proofs that need none are checked meanwhile.
    const both = [checkProofs(proofs), proveByMerging(isolated, patches, open)] as const;
    await Promise.allSettled(both);
    const [resumed, merged] = await Promise.all(both);
    searches = [...resumed, ...(await checkProofs(merged))];
  }
}
