// Merges in a scratch repository, where only git's own rules apply.
import { establish, type Fact } from "../base/fact.js";
import { mapParallel } from "../base/concurrency.js";
import type { Scratch } from "./isolated/repository.js";

export type MergePair = readonly [ours: string, theirs: string];

/** The merged tree, or undefined if the merge conflicts. */
export type Merged = string | undefined;

const MERGE = ["merge-tree", "--write-tree", "--no-messages", "--name-only"];

/** Git's memory grows with each merge of a batch. */
const BATCH = 24;

async function mergeOne(scratch: Scratch, pair: MergePair): Promise<Merged> {
  const { code, stdout } = await scratch.run([...MERGE, ...pair], { expect: [0, 1] });
  return code === 0 ? stdout.trim() : undefined;
}

/** Git 2.38 has no `--stdin`, and a missing object ends a whole batch. Either way the merges are made one by one. */
async function mergeBatch(scratch: Scratch, pairs: readonly MergePair[]): Promise<Fact<Merged>[]> {
  const input = pairs.map((pair) => `${pair.join(" ")}\n`).join("");
  const { code, stdout } = await scratch.run([...MERGE, "--stdin"], { input, expect: "any" });
  const merges = stdout.split("\0\0").slice(0, -1);
  if (code === 0 && merges.length === pairs.length) return merges.map((merge) => /^1\0(\w+)$/.exec(merge)?.[1]);
  return mapParallel(pairs, (pair) => establish(() => mergeOne(scratch, pair)));
}

export async function mergeEach(scratch: Scratch, pairs: readonly MergePair[]): Promise<Fact<Merged>[]> {
  const batches = Array.from({ length: Math.ceil(pairs.length / BATCH) }, (_, n) =>
    pairs.slice(n * BATCH, (n + 1) * BATCH),
  );
  return (await mapParallel(batches, (batch) => mergeBatch(scratch, batch))).flat();
}

/** A commit that holds the merge of all these, or undefined if they conflict. */
export async function mergeAll(scratch: Scratch, commits: readonly string[]): Promise<string | undefined> {
  const [first, second, ...rest] = commits;
  if (!first || !second) return first;
  const tree = await mergeOne(scratch, [first, second]);
  if (!tree) return undefined;
  const { stdout } = await scratch.run(["commit-tree", "-m", "Merge", "-p", first, "-p", second, tree]);
  return mergeAll(scratch, [stdout.trim(), ...rest]);
}
