// Trial merges in an isolated repository, where only git's own rules apply and nothing is written to the real one.

import { mapParallel } from "../../base/concurrency.js";
import type { Fact } from "../../base/fact.js";
import { establish } from "../../base/fact.js";
import type { GitRunner } from "../git.js";
import type { Merge, MergePair } from "../merge.js";
import { mergeTogether, mergeWith } from "../merge.js";
import { trialCommit } from "./objects.js";
import type { IsolatedRepository } from "./repository.js";

export interface TrialOptions {
  /** Settings for git, as `name=value`. */
  config?: readonly string[];
  /** How many merges one git process makes. Its memory grows with each. */
  batchSize?: number;
}

function runnerOf(isolated: IsolatedRepository, { config }: TrialOptions): GitRunner {
  return (args, options) => isolated.run(args, { ...options, config });
}

/** Makes the merges in one git process, and if that fails, one by one. */
async function mergeBatch(run: GitRunner, pairs: readonly MergePair[]): Promise<Fact<Merge>[]> {
  const together = await mergeTogether(run, pairs);
  return together ?? mapParallel(pairs, ([ours, theirs]) => establish(() => mergeWith(run, ours, theirs)));
}

/** Merges each pair, with few git processes. The results are in the order of the pairs. */
export async function mergeEach(
  isolated: IsolatedRepository,
  pairs: readonly MergePair[],
  options: TrialOptions = {},
): Promise<Fact<Merge>[]> {
  const { batchSize = 24 } = options;
  const batches = Array.from({ length: Math.ceil(pairs.length / batchSize) }, (_, n) =>
    pairs.slice(n * batchSize, (n + 1) * batchSize),
  );
  return (await mapParallel(batches, (batch) => mergeBatch(runnerOf(isolated, options), batch))).flat();
}

/** A commit that holds the merge of all these commits, or undefined if they conflict. */
export async function mergeAll(isolated: IsolatedRepository, commits: readonly string[]): Promise<string | undefined> {
  const [first, second, ...rest] = commits;
  if (!first || !second) return first;
  const { tree, clean } = await mergeWith(isolated.run, first, second);
  if (!clean) return undefined;
  return mergeAll(isolated, [await trialCommit(isolated, tree, [first, second]), ...rest]);
}
