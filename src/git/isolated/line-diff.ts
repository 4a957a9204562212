import { inHalves } from "../../base/concurrency.js";
import { records } from "../git.js";
import { presentAs } from "./objects.js";
import { type Scratch, streamLines } from "./repository.js";

/** Changed lines, each as its hash: positive if added, negative if removed. Flat, since thousands are held at once. */
export type Lines = number[];

/** Stands before each run of changed lines. */
export const HUNK = 0;

export type BlobPair = readonly [before: string, after: string];

/** FNV-1a, cut to a positive small integer, which takes no memory of its own. */
export function hashLine(text: string, start = 0): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2 || 1;
}

/** The changed lines of each pair: none for binary files, undefined where a blob is missing. */
export function diffBlobs(scratch: Scratch, pairs: readonly BlobPair[]): Promise<(Lines | undefined)[]> {
  return inHalves(pairs, (part) => diffAsTrees(scratch, part));
}

/** Git compares many blobs at once only as two trees, so they are put into trees, named by their index. */
async function diffAsTrees(scratch: Scratch, pairs: readonly BlobPair[]): Promise<(Lines | undefined)[]> {
  if (pairs.length === 0) return [];
  const present = await presentAs(scratch, "blob", [...new Set(pairs.flat())]);
  const diffs = pairs.map((pair): Lines | undefined => (pair.every((id) => present.has(id)) ? [] : undefined));
  // Padded names keep the caller's order, in which neighbours share their deltas.
  const listing = (side: 0 | 1): string =>
    pairs.map((pair, n) => (diffs[n] ? `100644 blob ${pair[side]}\t${String(n).padStart(9, "0")}\n` : "")).join("");
  const trees = await scratch.run(["mktree", "--batch"], { input: `${listing(0)}\n${listing(1)}\n` });

  let lines: Lines = [];
  const request = records(trees.stdout, "\n").join(" ");
  await streamLines(scratch, ["diff-tree", "--stdin", "-p", "-U0", "--no-renames"], [request], (line) => {
    if (line.startsWith("diff ")) lines = diffs[Number(line.slice(-9))] ?? [];
    else if (line.startsWith("@@")) lines.push(HUNK);
    else if (lines.length > 0 && line.startsWith("+")) lines.push(hashLine(line, 1));
    else if (lines.length > 0 && line.startsWith("-")) lines.push(-hashLine(line, 1));
  });
  return diffs;
}
