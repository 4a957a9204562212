// File changes as hashed lines: an added line is its hash, and a removed line is the negative of its hash. They choose
// the commits worth a merge and reveal reverts. Hashes can collide, so they never prove a landing.

import { addTo } from "../base/maps.js";
import { type BlobPair, diffBlobs, HUNK, hashLine, type Lines } from "../git/isolated/line-diff.js";
import type { IsolatedRepository } from "../git/isolated/repository.js";
import type { FileChange, TreeEntry } from "../git/isolated/tree-diff.js";
import type { FileHistory } from "./branch-work.js";
import { isEdit } from "./branch-work.js";

export interface Patch {
  lines: Lines;
  /** The lines that the file has more of (positive) or fewer of (negative), however the diff was aligned. */
  net: number[];
}

const modeOf = (entry: TreeEntry): string => entry.slice(0, 6);
const idOf = (entry: TreeEntry): string => entry.slice(7);
/** A hunk of one made-up line for each side, for a change that has no lines of text. */
const replacement = (before: string, after: string): Lines => [HUNK, -hashLine(`\0${before}`), hashLine(`\0${after}`)];

/** Whether both sides are blobs, and differ. */
function hasLines({ before, after }: FileChange): boolean {
  return [before, after].every((entry) => /^1[02]/.test(entry)) && idOf(before) !== idOf(after);
}

function netOf(lines: Lines): number[] {
  const counts = new Map<number, number>();
  for (const line of lines) counts.set(Math.abs(line), (counts.get(Math.abs(line)) ?? 0) + Math.sign(line));
  return [...counts].filter(([, count]) => count !== 0).map(([line, count]) => (count > 0 ? line : -line));
}

/**
 * A change of mode counts as one replaced line, and so does a change of content that has no lines, as in a binary file.
 */
function patchOf({ before, after }: FileChange, text: Lines): Patch {
  const content = text.length > 0 || idOf(before) === idOf(after) ? text : replacement(idOf(before), idOf(after));
  const lines = content.concat(modeOf(before) === modeOf(after) ? [] : replacement(modeOf(before), modeOf(after)));
  return { lines, net: netOf(lines) };
}

export function hunksOf({ lines }: Patch): Lines[] {
  const hunks: Lines[] = [];
  for (const line of lines) {
    if (line === HUNK) hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  return hunks;
}

/** Collects the changes whose lines are wanted, for all branches, and reads them in one batch. */
export class Patches {
  private readonly known = new Map<FileChange, Patch>();
  /** The read that each change was given to, which may still be under way. */
  private readonly reads = new Map<FileChange, Promise<void>>();
  private wanted = new Set<FileChange>();

  constructor(private readonly isolated: IsolatedRepository) {}

  want(change: FileChange): void {
    if (this.known.has(change)) return;
    if (hasLines(change)) this.wanted.add(change);
    else this.known.set(change, patchOf(change, []));
  }

  /**
   * Wants the branch's and the base's changes to a file. One that the branch added or deleted is judged without lines.
   */
  wantFile({ branchChange, baseChanges }: FileHistory): void {
    if (!isEdit(branchChange) || baseChanges.length === 0) return;
    this.want(branchChange);
    for (const { change } of baseChanges) this.want(change);
  }

  /** Reads what was wanted since the last call. Calls may overlap, and one waits for another only if it needs to. */
  async read(): Promise<void> {
    const wanted = [...this.wanted];
    this.wanted = new Set();
    const unread = wanted.filter((change) => !this.reads.has(change));
    const reading = this.readLines(unread);
    for (const change of unread) this.reads.set(change, reading);
    await Promise.all(new Set([reading, ...wanted.map((change) => this.reads.get(change))]));
  }

  private async readLines(changes: readonly FileChange[]): Promise<void> {
    // A branch and its squash often make the very same change.
    const alike = new Map<string, FileChange[]>();
    for (const change of changes) addTo(alike, change.before + change.after, change);
    const groups = [...alike.values()] as [FileChange, ...FileChange[]][];
    const pairs = groups.map(([{ before, after }]): BlobPair => [idOf(before), idOf(after)]);
    const diffs = await diffBlobs(this.isolated, pairs);
    groups.forEach((group, n) => {
      const lines = diffs[n];
      const patch = lines && patchOf(group[0], lines);
      if (patch) for (const change of group) this.known.set(change, patch);
    });
  }

  /** The patch of a change that was wanted and then read. Undefined if a blob is missing. */
  of(change: FileChange): Patch | undefined {
    return this.known.get(change);
  }
}
