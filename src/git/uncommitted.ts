// A checkout's uncommitted work as commits. They are made in a copy of the index, so the checkout and the stash are
// never written to.

import { copyFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { exists } from "../base/files.js";
import { COPPICE_IDENTITY, snapshotCommit } from "./commits.js";
import { type GitOptions, type GitPlace, git, splitRecords } from "./git.js";
import { SUBMODULE_MODE, withTemporaryIndex } from "./index-file.js";
import { mergeCommits } from "./merge.js";
import { stageAll } from "./stage.js";

/** Three commits, each on top of the one before, so a pin of `files` holds them all. */
export interface Uncommitted {
  head: string;
  /** What is staged. */
  index: string;
  /** The tracked and untracked files. */
  files: string;
  /** The paths that were added with `git add --intent-to-add`. */
  intended: string[];
}

/** A checkout at `head` with nothing uncommitted. */
export const cleanAt = (head: string): Uncommitted => ({ head, index: head, files: head, intended: [] });

export interface FileVersion {
  mode: string;
  object: string;
}

export interface PathChange {
  path: string;
  /** Undefined on the side that has no such file. */
  before: FileVersion | undefined;
  after: FileVersion | undefined;
}

export async function pathChanges(place: GitPlace, from: string, to: string): Promise<PathChange[]> {
  const output = await git(place, [
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    "--ignore-submodules=none",
    from,
    to,
    "--",
  ]);
  const version = (mode = "", object = ""): FileVersion | undefined => (Number(mode) ? { mode, object } : undefined);
  return [...output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map(
    ([, oldMode, newMode, oldObject, newObject, path = ""]) => ({
      path,
      before: version(oldMode, oldObject),
      after: version(newMode, newObject),
    }),
  );
}

export const isSubmodule = ({ before, after }: PathChange): boolean =>
  before?.mode === SUBMODULE_MODE || after?.mode === SUBMODULE_MODE;

/** Sets paths of an index to their `after`. */
export async function stageChanges(
  place: GitPlace,
  changes: readonly Pick<PathChange, "path" | "after">[],
  idLength: number,
  options: GitOptions = {},
): Promise<void> {
  const removal = { mode: "0", object: "0".repeat(idLength) };
  const input = changes.map(({ path, after = removal }) => `${after.mode} ${after.object}\t${path}\0`).join("");
  if (input) await git(place, ["update-index", "-z", "--index-info"], { ...options, input });
}

/** The paths at which the index differs from a tree. One that is only intended to be added counts if `intended` is set. */
export async function stagedAgainst(
  place: GitPlace,
  tree: string,
  intended: boolean,
  options: GitOptions = {},
): Promise<string[]> {
  const flags = ["--cached", "-z", "--name-only", "--no-renames", `--ita-${intended ? "" : "in"}visible-in-index`];
  return splitRecords(await git(place, ["diff-index", ...flags, tree, "--"], options), "\0");
}

async function commitTrees(place: GitPlace, head: string, trees: Omit<Uncommitted, "head">): Promise<Uncommitted> {
  const index = await snapshotCommit(place, trees.index, [head], "Staged work\n", COPPICE_IDENTITY);
  const files = await snapshotCommit(place, trees.files, [index], "Uncommitted work\n", COPPICE_IDENTITY);
  return { head, index, files, intended: trees.intended };
}

/** Git trusts an entry's file status only if it is older than the index, so the copy must not look newer. */
function copyIndex(gitDir: string, to: string): void {
  const index = join(gitDir, "index");
  const seconds = Math.floor(statSync(index).mtimeMs / 1000);
  copyFileSync(index, to);
  utimesSync(to, seconds, seconds);
}

/**
 * Reads the work of a checkout that is at `head` and has no conflicts. It leaves out ignored files, nested repositories,
 * whatever is not staged of a submodule, the untracked paths in `excluded`, and every change to the files in `kept`.
 */
export function readUncommitted(
  place: GitPlace,
  head: string,
  { excluded, kept }: Record<"excluded" | "kept", readonly string[]>,
): Promise<Uncommitted> {
  return withTemporaryIndex(async (temporary, file) => {
    // Git would otherwise refuse a file with mixed line endings.
    const options = { ...temporary, config: [...(temporary.config ?? []), "core.safecrlf=false"] };
    const writeTree = async (since: string, isLeftOut: (change: PathChange) => boolean): Promise<string> => {
      const tree = await git(place, ["write-tree"], options);
      const leftOut = (await pathChanges(place, tree, since)).filter(isLeftOut);
      await stageChanges(place, leftOut, head.length, options);
      return leftOut.length > 0 ? git(place, ["write-tree"], options) : tree;
    };
    if (exists(join(place.gitDir, "index"))) copyIndex(place.gitDir, file);
    const index = await writeTree(head, ({ path }) => kept.includes(path));
    const intended = (await stagedAgainst(place, index, true, options)).filter((path) => !kept.includes(path));
    await stageAll(place, excluded, options);
    const files = await writeTree(index, (change) => kept.includes(change.path) || isSubmodule(change));
    return commitTrees(place, head, { index, files, intended });
  });
}

/** The same changes on top of another commit, or the paths at which they do not apply. */
export async function rebaseUncommitted(
  place: GitPlace,
  work: Uncommitted,
  onto: string,
): Promise<Uncommitted | { conflicts: string[] }> {
  if (onto === work.head) return work;
  // As a child of the work's own head, `onto` has that for its merge base, so none of the commits between come along.
  const ours = await snapshotCommit(place, `${onto}^{tree}`, [work.head], "Another commit's files\n", COPPICE_IDENTITY);
  const index = await mergeCommits(place, ours, work.index);
  const files = await mergeCommits(place, ours, work.files);
  if (!index.clean || !files.clean) return { conflicts: [...new Set([...files.conflicts, ...index.conflicts])] };
  return commitTrees(place, onto, { index: index.tree, files: files.tree, intended: work.intended });
}
