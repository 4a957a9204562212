import { markedEnv } from "../../exec/processes.js";
import { type GitPlace, git, nulTerminated } from "../../git/git.js";
import { differingFiles, listIndex, withTemporaryIndex } from "../../git/index-file.js";
import { changedPaths } from "../../git/merge.js";
import { branchRef, resolveCommit } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { uninterruptible } from "../../repo/project.js";
import { updateRecord } from "../../repo/worktree-record.js";
import { readContents } from "../facts/contents.js";
import type { WorktreeStatus } from "../facts/status.js";

import type { Undoable } from "../journal/entries.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { retryOnGitLock } from "../journal/report.js";
import { closeEntry, existsWithin, occupantsOf } from "../store/save.js";

/** Files that git does not track here, and would overwrite because `to` does. */
export async function filesInTheWay(project: Project, path: string, from: string, to: string): Promise<string[]> {
  const leaving = new Set(await changedPaths(project, from, to, "D"));
  return (await changedPaths(project, from, to, "A"))
    .flatMap((file) => occupantsOf(path, file))
    .filter((file) => !leaving.has(file));
}

/** One git call moves the files, the index, the branch and HEAD, so that killing coppice cannot come between them. */
export async function checkOutBase(project: Project, entry: Undoable, place: GitPlace): Promise<void> {
  const { path = "", branch = "", resetTo = "" } = entry;
  const options = { env: markedEnv(path), config: ["core.hooksPath=/dev/null"] };
  const saved = new Set([...entry.files, ...(entry.missing ?? [])]);
  const hidden = (await listIndex(place)).filter((file) => file.hidden && saved.has(file.path));
  const input = nulTerminated(hidden.map((file) => file.path));
  for (const flag of input ? ["--no-assume-unchanged", "--no-skip-worktree"] : [])
    await git(place, ["update-index", flag, "-z", "--stdin"], { ...options, input });
  updateRecord(place.gitDir, { needsSetup: true, kept: false });
  const args = ["checkout", "--quiet", "--force", "--no-recurse-submodules", "--no-track", "-B", branch, resetTo, "--"];
  await retryOnGitLock(project, () => git(place, args, options));
}

/** Whether a reset that has saved its files can go on: nothing was committed since, and no file at risk is new. */
export async function isUntouched(project: Project, entry: Undoable, worktree: WorktreeStatus): Promise<boolean> {
  const { branch = "", head, detachedAt, resetTo = "" } = entry;
  const { head: at, changed } = await readContents(project, worktree);
  if (!at || at !== (detachedAt ?? head) || (await resolveCommit(project, branchRef(branch))) !== head) return false;
  const present = changed.filter((file) => existsWithin(worktree.path, file));
  const atRisk = new Set([...present, ...(await filesInTheWay(project, worktree.path, at, resetTo))]);
  if (atRisk.size === 0) return true;
  // A file that is already as the base has it was written by a checkout that was killed, and is no work.
  const place = placeOf(project, worktree);
  const written = await withTemporaryIndex(async (temporaryIndex) => {
    await git(place, ["read-tree", resetTo], temporaryIndex);
    return (await listIndex(place, temporaryIndex)).filter(({ path }) => atRisk.has(path));
  });
  return written.length === atRisk.size && (await differingFiles(place, written)).length === 0;
}

/** Ends a reset's intent. */
export function closeReset(project: Project, entry: Undoable): Promise<void> {
  return withRepositoryLock(uninterruptible(project), async () => closeEntry(project, entry));
}
