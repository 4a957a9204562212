// Changes as hashed lines. They choose the commits worth a merge and reveal reverts; they never prove a landing.
import { type BlobPair, diffBlobs, type Hunk, hashLine } from "../git/line-diff.js";
import type { Scratch } from "../git/scratch.js";
import type { Change, Entry } from "../git/tree-diff.js";
import { isEdit, type Trail } from "./landing-span.js";

export interface Patch {
  hunks: Hunk[];
  /** The lines that the file has more of (positive) or fewer of (negative), however the diff was aligned. */
  net: number[];
}

const modeOf = (entry: Entry): string => entry.slice(0, 6);
const idOf = (entry: Entry): string => entry.slice(7);
const replacement = (before: string, after: string): Hunk => [-hashLine(`\0${before}`), hashLine(`\0${after}`)];

/** Whether both sides are blobs, and differ. */
function hasLines({ before, after }: Change): boolean {
  return [before, after].every((entry) => /^1[02]/.test(entry)) && idOf(before) !== idOf(after);
}

function netOf(hunks: readonly Hunk[]): number[] {
  const counts = new Map<number, number>();
  for (const hunk of hunks) {
    for (const line of hunk) counts.set(Math.abs(line), (counts.get(Math.abs(line)) ?? 0) + Math.sign(line));
  }
  const net: number[] = [];
  for (const [line, count] of counts) if (count !== 0) net.push(line * Math.sign(count));
  return net;
}

/** A mode, and content that has no lines, each count as one line. */
function patchOf({ before, after }: Change, lines: Hunk[]): Patch {
  const hunks = lines.length > 0 || idOf(before) === idOf(after) ? lines : [replacement(idOf(before), idOf(after))];
  if (modeOf(before) !== modeOf(after)) hunks.push(replacement(modeOf(before), modeOf(after)));
  return { hunks, net: netOf(hunks) };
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
      const hunks = diffs[n];
      if (hunks) this.known.set(change, patchOf(change, hunks));
    });
  }

  /** Of a change that was wanted and read. Undefined if a blob is missing. */
  of(change: Change): Patch | undefined {
    return this.known.get(change);
  }
}
