import { inHalves } from "../../base/concurrency.js";
import type { Fact } from "../../base/fact.js";
import { gitErrorText } from "../git.js";
import { type IsolatedRepository, streamLines } from "./repository.js";

/** What a tree holds at a path: a mode, a space and an object id. Empty where it holds nothing. */
export type TreeEntry = string;

export interface FileChange {
  /** The path as git quotes it, so that names which are not UTF-8 stay distinct. */
  path: string;
  before: TreeEntry;
  after: TreeEntry;
  /** A rename is a deletion and an addition. On the deletion, this is the new path, with the old entry as `before`. */
  movedTo?: FileChange;
}

export interface CommitPair {
  from: string;
  to: string;
}

/** After this many failures the other diffs are unknown: each costs a process, and in a treeless clone all fail. */
const MAX_FAILURES = 16;

/** Copies a string. V8 keeps the whole of git's output in memory for as long as a slice of it lives. */
const copy = (text: string): string => Buffer.from(text).toString();

function parseChanges(line: string): FileChange[] {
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

/** The changed paths of each pair. Finding renames reads the files, which can cost more than a thousand plain diffs. */
export function diffCommits(
  isolated: IsolatedRepository,
  pairs: readonly CommitPair[],
  { findRenames }: { findRenames: boolean },
): Promise<Fact<FileChange[]>[]> {
  return inHalves(pairs, (part) => diffInOrder(isolated, part, findRenames));
}

/** Diffs all pairs in one git process. Git dies at a missing object, and is then started again for the pairs left. */
async function diffInOrder(
  isolated: IsolatedRepository,
  pairs: readonly CommitPair[],
  findRenames: boolean,
): Promise<Fact<FileChange[]>[]> {
  const diffs: Fact<FileChange[]>[] = [];
  for (let failures = 0; diffs.length < pairs.length; failures++) {
    // Only exact renames can be found without reading blobs, which a partial clone may lack.
    const renames = failures === 0 ? "-M" : "-M100%";
    let changes: FileChange[] = [];
    const result = await streamLines(
      isolated,
      [
        "diff-tree",
        "--stdin",
        "--always",
        "-r",
        "--raw",
        "--ignore-submodules=none",
        findRenames ? renames : "--no-renames",
      ],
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
    const failure = { unknown: `objects are missing (${gitErrorText(result)})` };
    do diffs.push(failure);
    while (failures >= MAX_FAILURES && diffs.length < pairs.length);
  }
  return diffs;
}
