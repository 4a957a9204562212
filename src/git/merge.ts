import type { GitRunner } from "./git.js";
import { type GitPlace, git, runGit, splitRecords } from "./git.js";

export interface Merge {
  /** The merged tree. Files that conflict have conflict markers in it. */
  tree: string;
  clean: boolean;
  conflicts: string[];
}

export const MERGE_TREE: readonly string[] = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z"];

/** Merges two commits in memory: no checkout and no index is touched. */
export async function mergeWith(run: GitRunner, ours: string, theirs: string): Promise<Merge> {
  const { code, stdout, stderr } = await run([...MERGE_TREE, ours, theirs], { expect: [0, 1] });
  const [tree, ...conflicts] = splitRecords(stdout, "\0");
  if (!tree) throw new Error(`git merge-tree failed: ${stderr.trim()}`);
  return { tree, clean: code === 0, conflicts };
}

export type MergePair = readonly [ours: string, theirs: string];

/**
 * Makes the merges in one git process. Undefined if that fails: git 2.38 has no `merge-tree --stdin`, and one missing
 * object ends a whole batch.
 */
export async function mergeTogether(run: GitRunner, pairs: readonly MergePair[]): Promise<Merge[] | undefined> {
  const input = pairs.map((pair) => `${pair.join(" ")}\n`).join("");
  const { code, stdout } = await run([...MERGE_TREE, "--stdin"], { input, expect: "any" });
  const answers = stdout.split("\0\0").slice(0, -1);
  if (code !== 0 || answers.length !== pairs.length) return undefined;
  return answers.map((answer) => {
    const [status, tree = "", ...conflicts] = answer.split("\0");
    return { tree, clean: status === "1", conflicts };
  });
}

/** Merges in the real repository, with its merge drivers and the attributes of `place`'s work tree. */
export function mergeCommits(place: GitPlace, ours: string, theirs: string): Promise<Merge> {
  return mergeWith((args, options) => runGit(place, args, options), ours, theirs);
}

export function treeOf(place: GitPlace, commit: string): Promise<string> {
  return git(place, ["rev-parse", "--verify", `${commit}^{tree}`]);
}

/** The paths that differ between two commits or trees. `filter` is git's `--diff-filter`. */
export async function changedPaths(place: GitPlace, from: string, to: string, filter?: string): Promise<string[]> {
  const only = filter ? [`--diff-filter=${filter}`] : [];
  return splitRecords(
    await git(place, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", ...only, from, to]),
    "\0",
  );
}
