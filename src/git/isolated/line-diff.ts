import { inHalves } from "../../base/concurrency.js";
import { splitRecords } from "../git.js";
import { existingObjects } from "./objects.js";
import { type IsolatedRepository, streamLines } from "./repository.js";

/**
 * A file's changed lines, each as its hash: positive if added, negative if removed. It is one array of numbers, with no
 * object for each hunk, because thousands of diffs are held at once.
 */
export type Lines = number[];

/** In `Lines`, this value starts each hunk. No line hashes to it. */
export const HUNK = 0;

export type BlobPair = readonly [before: string, after: string];

/** The FNV-1a hash of a line, cut to 30 bits so that V8 stores it in an array without allocating. It is never zero. */
export function hashLine(text: string, start = 0): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2 || 1;
}

/** The changed lines of each pair: none for binary files, undefined where a blob is missing. */
export function diffBlobs(isolated: IsolatedRepository, pairs: readonly BlobPair[]): Promise<(Lines | undefined)[]> {
  return inHalves(pairs, (part) => diffAsTrees(isolated, part));
}

/** Git compares many blobs at once only as two trees, so they are put into trees, named by their index. */
async function diffAsTrees(
  isolated: IsolatedRepository,
  pairs: readonly BlobPair[],
  present?: ReadonlySet<string>,
): Promise<(Lines | undefined)[]> {
  if (pairs.length === 0) return [];
  const diffs = pairs.map((pair): Lines | undefined =>
    !present || pair.every((id) => present.has(id)) ? [] : undefined,
  );
  // Git sorts by name, so padding keeps the caller's order. That is faster: neighbours tend to share deltas in a pack.
  const listing = (side: 0 | 1): string =>
    pairs.map((pair, n) => (diffs[n] ? `100644 blob ${pair[side]}\t${String(n).padStart(9, "0")}\n` : "")).join("");
  const input = `${listing(0)}\n${listing(1)}\n`;
  const trees = await isolated.run(["mktree", "--batch"], { input, expect: present ? [0] : "any" });
  // Git refuses a tree with a missing blob. That is rare, so only then is it asked which ones it has.
  if (trees.code !== 0)
    return diffAsTrees(isolated, pairs, await existingObjects(isolated, "blob", [...new Set(pairs.flat())]));

  let lines: Lines = [];
  const request = splitRecords(trees.stdout, "\n").join(" ");
  await streamLines(isolated, ["diff-tree", "--stdin", "-p", "-U0", "--no-renames"], [request], (line) => {
    if (line.startsWith("diff ")) lines = diffs[Number(line.slice(-9))] ?? [];
    else if (line.startsWith("@@")) lines.push(HUNK);
    else if (lines.length > 0 && line.startsWith("+")) lines.push(hashLine(line, 1));
    else if (lines.length > 0 && line.startsWith("-")) lines.push(-hashLine(line, 1));
  });
  return diffs;
}
