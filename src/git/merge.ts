import { type GitOptions, type GitPlace, git, records, runGit } from "./git.js";

export interface Merge {
  /** With conflict markers in it, if there are conflicts. */
  tree: string;
  clean: boolean;
  conflicts: string[];
}

/** Merges in memory: no checkout and no index is touched. Merge attributes come from `place`'s work tree, if any. */
export async function mergeCommits(
  place: GitPlace,
  ours: string,
  theirs: string,
  options?: GitOptions,
): Promise<Merge> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const { code, stdout, stderr } = await runGit(place, args, { ...options, expect: [0, 1] });
  const [tree, ...conflicts] = records(stdout, "\0");
  if (!tree) throw new Error(`git merge-tree failed: ${stderr.trim()}`);
  return { tree, clean: code === 0, conflicts };
}

export function treeOf(place: GitPlace, commit: string): Promise<string> {
  return git(place, ["rev-parse", "--verify", `${commit}^{tree}`]);
}

/** The paths that differ between two commits or trees. `filter` is git's `--diff-filter`. */
export async function changedPaths(place: GitPlace, from: string, to: string, filter?: string): Promise<string[]> {
  const only = filter ? [`--diff-filter=${filter}`] : [];
  return records(await git(place, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", ...only, from, to]), "\0");
}
