import { git } from "../../git/git.js";
import { branchRef, readReflog, resolveCommit, updateRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import type { WorktreeStatus } from "../facts/status.js";
import { reportRecovery } from "../journal/report.js";
import { clearCorruptFile } from "./corrupt-file.js";

/** Where the reflogs say that a branch has stood, the latest first. */
export async function loggedCommits(project: Project, branch: string): Promise<string[]> {
  // Deleting a ref deletes its reflog too, but a worktree that is on it has one of its own.
  const holder = (await listWorktrees(project)).find((worktree) => worktree.branch === branch);
  const ofHolder = holder ? await readReflog({ gitDir: holder.gitDir, context: project.context }, "HEAD") : [];
  return [...ofHolder, ...(await readReflog(project, branchRef(branch)))].reverse().map(({ commit }) => commit);
}

/**
 * Makes a corrupt branch again: at the last commit of its reflog that exists, else at `fallback`. Returns that commit.
 */
export async function remakeBranch(
  project: Project,
  branch: string,
  fallback: () => string | undefined,
): Promise<string | undefined> {
  const ref = branchRef(branch);
  let commit: string | undefined;
  for (const logged of (await loggedCommits(project, branch)).slice(0, 50))
    commit ??= await resolveCommit(project, logged);
  const source = commit ? "its reflog" : "the base";
  commit ??= fallback();
  if (!commit) return undefined;
  await clearCorruptFile(project, project.gitDir, ref);
  await updateRefs(project, [{ ref, to: commit }], "remade");
  reportRecovery(
    project,
    `The ref of ${branch} was broken: set it aside, and made it again at ${commit.slice(0, 7)} from ${source}.`,
  );
  return commit;
}

/** Frees the branch of a worktree that cannot be reached. Its registration and index stay valid for its return. */
export async function releaseBranch(
  project: Project,
  { gitDir, path, branch }: WorktreeStatus,
  commit: string,
): Promise<void> {
  await git({ gitDir, context: project.context }, [
    "update-ref",
    "--no-deref",
    "-m",
    "coppice: released",
    "HEAD",
    commit,
  ]);
  reportRecovery(
    project,
    `${path} is out of reach: kept its registration, detached at ${commit.slice(0, 7)}, and freed ${branch}.`,
  );
}
