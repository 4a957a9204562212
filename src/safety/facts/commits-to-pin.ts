import { join } from "node:path";
import { exists } from "../../base/files.js";
import { git, splitRecords } from "../../git/git.js";
import { readUnpackedRef } from "../../git/ref-files.js";
import { branchRef, readReflog, readRefs } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";

const OWN_REFS = ["refs/worktree", "refs/bisect", "refs/rewritten"];

/** Files that name commits which nothing else may hold, such as the edits that a rebase stashed. */
const COMMIT_FILES = [
  "MERGE_HEAD",
  "MERGE_AUTOSTASH",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "rebase-merge/autostash",
  "rebase-apply/autostash",
];

/** The commits that a metadata directory holds on to. */
export async function commitsOfMetadata(project: Project, gitDir: string): Promise<string[]> {
  const place = { gitDir, context: project.context };
  const mayHaveRefs = [...OWN_REFS, "reftable"].some((name) => exists(join(gitDir, name)));
  const refs = mayHaveRefs ? [...(await readRefs(place, OWN_REFS)).values()] : [];
  const named = ["HEAD", ...COMMIT_FILES].flatMap(
    (file) => readUnpackedRef(gitDir, file)?.match(/^[0-9a-f]{40,64}$/gm) ?? [],
  );
  return [...refs, ...named, ...(await readReflog(place, "HEAD")).map(({ commit }) => commit)];
}

export async function commitsOfBranch(project: Project, branch: string, tip: string): Promise<string[]> {
  return [tip, ...(await readReflog(project, branchRef(branch))).map(({ commit }) => commit)];
}

/**
 * For each group of commits, the fewest that must be pinned for all to stay reachable once the `losing` branches are
 * gone. Only local branches and `held` count as holding: a remote-tracking ref can be pruned at any time.
 */
export async function commitsToPin(
  project: Project,
  groups: readonly (readonly string[])[],
  { losing, held }: { losing: readonly string[]; held: readonly string[] },
): Promise<string[][]> {
  const safe = new Set(held);
  const doubtful = [...new Set(groups.flat())].filter((commit) => !safe.has(commit));
  if (doubtful.length === 0) return groups.map(() => []);
  const input = `${[...doubtful, ...held.map((commit) => `^${commit}`)].join("\n")}\n`;
  const others = [...losing.map((branch) => `--exclude=${branch}`), "--branches"];
  const output = await git(project, ["rev-list", "--ignore-missing", "--parents", "--stdin", "--not", ...others], {
    input,
  });
  const parents = new Map(splitRecords(output, "\n").map((line) => [line.split(" ", 1)[0], line.split(" ").slice(1)]));
  return groups.map((group) => {
    const loose = [...new Set(group)].filter((commit) => parents.has(commit));
    const reached = new Set(loose.flatMap((commit) => parents.get(commit) ?? []));
    for (const commit of reached) for (const parent of parents.get(commit) ?? []) reached.add(parent);
    return loose.filter((commit) => !reached.has(commit));
  });
}
