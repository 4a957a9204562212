import type { Fact } from "../../base/fact.js";
import { inHalves } from "../../base/concurrency.js";
import { complaintOf } from "../git.js";
import { type Scratch, streamLines } from "./repository.js";

/** What a tree holds at a path: a mode, a space and an object id. Empty where it holds nothing. */
export type Entry = string;

export interface Change {
  /** As git quotes it, so that names which are not UTF-8 stay distinct. */
  path: string;
  before: Entry;
  after: Entry;
  /** A rename is a deletion and an addition. On the deletion, this is the new path, with the old entry as `before`. */
  movedTo?: Change;
}

export interface CommitPair {
  from: string;
  to: string;
}

/** Each failure costs a new process, and a clone without trees would fail on every commit. */
const MOST_FAILURES = 16;

/** A string of its own: a slice would keep all of git's output in memory. */
const copy = (text: string): string => Buffer.from(text).toString();

function parseChanges(line: string): Change[] {
  const [fields = "", source = "", renamed] = line.split("\t");
  const [oldMode, newMode, oldId, newId] = fields.slice(1).split(" ");
  const [path, target] = [copy(source), renamed && copy(renamed)];
  const before = oldMode === "000000" ? "" : copy(`${oldMode} ${oldId}`);
  const after = newMode === "000000" ? "" : copy(`${newMode} ${newId}`);
  if (target === undefined) return [{ path, before, after }];
  return [
    { path, before, after: "", movedTo: { path: target, before, after } },
    { path: target, before: "", after },
  ];
}

/** The changed paths of each pair. */
export function diffCommits(scratch: Scratch, pairs: readonly CommitPair[]): Promise<Fact<Change[]>[]> {
  return inHalves(pairs, (part) => diffInOrder(scratch, part));
}

/** In one process, unless objects are missing. */
async function diffInOrder(scratch: Scratch, pairs: readonly CommitPair[]): Promise<Fact<Change[]>[]> {
  const diffs: Fact<Change[]>[] = [];
  for (let failures = 0; diffs.length < pairs.length; failures++) {
    // Only exact renames can be found without reading blobs, which a partial clone may lack.
    const renames = failures === 0 ? "-M" : "-M100%";
    let changes: Change[] = [];
    const result = await streamLines(
      scratch,
      ["diff-tree", "--stdin", "--always", "-r", "--raw", "--ignore-submodules=none", renames],
      pairs.slice(diffs.length).map(({ from, to }) => `${to} ${from}`),
      (line) => {
        if (line.startsWith(":")) changes.push(...parseChanges(line));
        else {
          changes = [];
          diffs.push(changes);
        }
      },
      [0, 128],
    );
    if (failures === 0 || diffs.length === pairs.length) continue;
    const failure = { unknown: `objects are missing (${complaintOf(result)})` };
    do diffs.push(failure);
    while (failures >= MOST_FAILURES && diffs.length < pairs.length);
  }
  return diffs;
}
