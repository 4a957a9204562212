// Reads git's comparison of two commits as files, hunks and numbered lines.

import { splitRecords } from "../../git/git.js";
import { type IsolatedRepository, streamLines } from "../../git/isolated/repository.js";
import type { LeftOut } from "./work.js";

export interface DiffLine {
  kind: "context" | "added" | "deleted";
  /** As in the file, without its line ending. Pass it through `printableCode` before it reaches a terminal. */
  text: string;
  /** Null for an added line. */
  oldLine: number | null;
  /** Null for a deleted line. */
  newLine: number | null;
  /** Present unless the line ends in a plain newline. */
  ending?: "crlf" | "none";
}

export interface DiffHunk {
  /** Git's `@@ -1,2 +1,3 @@` line, with the heading that follows it. */
  header: string;
  lines: DiffLine[];
}

export interface DiffFile {
  path: string;
  /** Where a renamed file was. */
  oldPath: string | null;
  status: "added" | "modified" | "deleted" | "renamed";
  /** A link's one line is its target, and a submodule's names its commit. */
  kind: "file" | "link" | "submodule";
  /** Git's modes, such as `100755`. Null on a side that lacks the file, and for a file that was not read. */
  oldMode: string | null;
  newMode: string | null;
  added: number;
  deleted: number;
  /** Some of its changes are not committed. */
  uncommitted: boolean;
  /** Why its lines are not shown. `repository` is an untracked repository inside the worktree. */
  omitted: "binary" | LeftOut["why"] | null;
  hunks: DiffHunk[];
}

/** The lines of a larger file are neither counted nor shown. */
const LARGEST_SHOWN_BYTES = 2 ** 20;

/** Files that come after this much of a patch have counts but no lines. */
const LONGEST_PATCH_BYTES = 16 * 2 ** 20;

export const COMPARE_TREES: readonly string[] = ["diff-tree", "-r", "-M", "--ignore-submodules=none"];

export const WITHOUT_LARGE_FILES: readonly string[] = [`core.bigFileThreshold=${LARGEST_SHOWN_BYTES}`];

const STATUSES: Record<string, DiffFile["status"]> = { A: "added", D: "deleted", R: "renamed" };
const KINDS: Record<string, DiffFile["kind"]> = { 120000: "link", 160000: "submodule" };

/** Git calls a file above its threshold binary, so only its size tells the two apart. */
async function markTooLarge(isolated: IsolatedRepository, binaries: readonly [DiffFile, string][]): Promise<void> {
  if (binaries.length === 0) return;
  const sizes: number[] = [];
  const blobs = binaries.map(([, blob]) => blob);
  await streamLines(isolated, ["cat-file", "--batch-check=%(objectsize)"], blobs, (size) => sizes.push(Number(size)));
  for (const [at, [file]] of binaries.entries()) if ((sizes[at] ?? 0) > LARGEST_SHOWN_BYTES) file.omitted = "too-large";
}

/** The files that differ, with their counts but no hunks. */
export async function listFiles(
  isolated: IsolatedRepository,
  range: readonly [string, string],
  uncommitted: ReadonlySet<string>,
): Promise<DiffFile[]> {
  const { stdout } = await isolated.run([...COMPARE_TREES, "-z", "--raw", "--numstat", ...range], {
    config: WITHOUT_LARGE_FILES,
  });
  const records = splitRecords(stdout, "\0").reverse();
  const next = (): string => records.pop() ?? "";
  const listed: { file: DiffFile; blobs: string[] }[] = [];
  while (records.at(-1)?.startsWith(":")) {
    const [before = "", after = "", oldBlob = "", newBlob = "", letter = ""] = next().slice(1).split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const oldPath = status === "renamed" ? next() : null;
    const path = next();
    const file: DiffFile = {
      path,
      oldPath,
      status,
      kind: KINDS[status === "deleted" ? before : after] ?? "file",
      oldMode: status === "added" ? null : before,
      newMode: status === "deleted" ? null : after,
      added: 0,
      deleted: 0,
      uncommitted: uncommitted.has(path),
      omitted: null,
      hunks: [],
    };
    listed.push({ file, blobs: [oldBlob, newBlob] });
  }
  const binaries: [DiffFile, string][] = [];
  for (const { file, blobs } of listed) {
    const [added, deleted] = next().split("\t");
    // A rename's two paths follow its counts.
    if (file.oldPath !== null) records.length -= 2;
    if (added === "-") {
      file.omitted = "binary";
      binaries.push(...blobs.map((blob): [DiffFile, string] => [file, blob]));
    } else [file.added, file.deleted] = [Number(added), Number(deleted)];
  }
  await markTooLarge(isolated, binaries);
  return listed.map(({ file }) => file);
}

/** Returns a function that takes a patch line by line, and gives each of `files`, which are in its order, its hunks. */
function hunkReader(files: readonly DiffFile[]): (line: string) => void {
  let [at, bytes, oldLine, newLine] = [-1, 0, 0, 0];
  let fileHeader = "";
  let hunk: DiffHunk | undefined;
  return (line) => {
    bytes += line.length;
    if (line.startsWith("diff --git ")) {
      // A file that becomes a link is deleted and then added, under the same header twice.
      if (line !== fileHeader) at++;
      [fileHeader, hunk] = [line, undefined];
      return;
    }
    const file = files[at];
    if (!file) return;
    if (line.startsWith("@@ ")) {
      [, oldLine = 0, newLine = 0] = (/^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? []).map(Number);
      hunk = bytes > LONGEST_PATCH_BYTES ? undefined : { header: line.trimEnd(), lines: [] };
      if (hunk) file.hunks.push(hunk);
      else Object.assign(file, { omitted: "too-large", hunks: [] });
    } else if (line.startsWith("\\")) {
      const last = hunk?.lines.at(-1);
      if (last) last.ending = "none";
    } else if (hunk) {
      const kind = line[0] === "+" ? "added" : line[0] === "-" ? "deleted" : "context";
      const crlf = line.endsWith("\r");
      hunk.lines.push({
        kind,
        text: line.slice(1, crlf ? -1 : undefined),
        oldLine: kind === "added" ? null : oldLine++,
        newLine: kind === "deleted" ? null : newLine++,
        ...(crlf && { ending: "crlf" }),
      });
    }
  };
}

/** Fills in the hunks of what `listFiles` gave for the same range. */
export async function readHunks(
  isolated: IsolatedRepository,
  range: readonly [string, string],
  files: readonly DiffFile[],
): Promise<void> {
  if (files.length === 0) return;
  const configured: IsolatedRepository = {
    ...isolated,
    run: (args, options) => isolated.run(args, { ...options, config: WITHOUT_LARGE_FILES }),
  };
  await streamLines(configured, [...COMPARE_TREES, "--patch", ...range], [], hunkReader(files));
}

export function leftOutFile({ path, why, untracked }: LeftOut): DiffFile {
  return {
    path,
    oldPath: null,
    status: untracked ? "added" : "modified",
    kind: why === "repository" ? "submodule" : "file",
    oldMode: null,
    newMode: null,
    added: 0,
    deleted: 0,
    uncommitted: true,
    omitted: why,
    hunks: [],
  };
}
