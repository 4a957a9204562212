// Changes as hashed lines. They choose the commits worth a merge and reveal reverts; they never prove a landing.
import { type BlobPair, diffBlobs, HUNK, hashLine, type Lines } from "../git/isolated/line-diff.js";
import type { Scratch } from "../git/isolated/repository.js";
import type { Change, Entry } from "../git/isolated/tree-diff.js";
import { isEdit, type Trail } from "../inspect/landing-span.js";

export interface Patch {
  lines: Lines;
  /** The lines that the file has more of (positive) or fewer of (negative), however the diff was aligned. */
  net: number[];
}

const modeOf = (entry: Entry): string => entry.slice(0, 6);
const idOf = (entry: Entry): string => entry.slice(7);
const replacement = (before: string, after: string): Lines => [HUNK, -hashLine(`\0${before}`), hashLine(`\0${after}`)];

/** Whether both sides are blobs, and differ. */
function hasLines({ before, after }: Change): boolean {
  return [before, after].every((entry) => /^1[02]/.test(entry)) && idOf(before) !== idOf(after);
}

function netOf(lines: Lines): number[] {
  const counts = new Map<number, number>();
  for (const line of lines) counts.set(Math.abs(line), (counts.get(Math.abs(line)) ?? 0) + Math.sign(line));
  return [...counts].filter(([, count]) => count !== 0).map(([line, count]) => (count > 0 ? line : -line));
}

/** A mode, and content that has no lines, each count as one line. */
function patchOf({ before, after }: Change, text: Lines): Patch {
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

/** Collects the changes that all branches want to look into, and reads them together. */
export class Patches {
  private readonly known = new Map<Change, Patch | undefined>();
  private wanted: Change[] = [];

  constructor(private readonly scratch: Scratch) {}

  want(change: Change): void {
    if (this.known.has(change)) return;
    const toRead = hasLines(change);
    this.known.set(change, toRead ? undefined : patchOf(change, []));
    if (toRead) this.wanted.push(change);
  }

  /** A file that the branch added or deleted is judged without its lines. */
  wantTrail({ own, touches }: Trail): void {
    if (!isEdit(own) || touches.length === 0) return;
    this.want(own);
    for (const { change } of touches) this.want(change);
  }

  async read(): Promise<void> {
    const changes = this.wanted;
    this.wanted = [];
    const pairs = changes.map(({ before, after }): BlobPair => [idOf(before), idOf(after)]);
    const diffs = await diffBlobs(this.scratch, pairs);
    changes.forEach((change, n) => {
      const lines = diffs[n];
      if (lines) this.known.set(change, patchOf(change, lines));
    });
  }

  /** Of a change that was wanted and read. Undefined if a blob is missing. */
  of(change: Change): Patch | undefined {
    return this.known.get(change);
  }
}
