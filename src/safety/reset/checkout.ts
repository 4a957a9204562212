import { rmSync } from "node:fs";
import { join } from "node:path";
import { type GitPlace, git } from "../../git/git.js";
import { differingFiles, listIndex, withSpareIndex } from "../../git/index-file.js";
import { changedPaths } from "../../git/merge.js";
import { branchRef, resolveCommit } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import { readContents } from "../facts/contents.js";
import type { Project } from "../../repo/project.js";
import { surfaceOf } from "../facts/status.js";
import { isUnknown } from "../../base/fact.js";
import type { Surface } from "../../model/facts.js";
import type { Undoable } from "../journal/entries.js";
import { parentsOf } from "../../base/paths.js";
import { updateRecord } from "../../state/record.js";
import { statOf } from "../../base/files.js";
import { endMarked, MARKS } from "../../system/processes.js";
import { despiteContention, startMark } from "../../worktree/checkout.js";
import { closeEntry, existsWithin } from "../store/save.js";

/** Files that git does not track here, and would overwrite because `to` does. */
export async function filesInTheWay(project: Project, path: string, from: string, to: string): Promise<string[]> {
  const leaving = new Set(await changedPaths(project, from, to, "D"));
  const blocks = (parent: string): boolean => existsWithin(path, parent) && !statOf(join(path, parent))?.isDirectory();
  return (await changedPaths(project, from, to, "A"))
    .flatMap((file) => (existsWithin(path, file) ? [file] : parentsOf(file).filter(blocks)))
    .filter((file) => !leaving.has(file));
}

export const markOf = (path: string): Record<string, string> => ({ [MARKS]: startMark(path) });

/** One git call moves the files, the index, the branch and HEAD, so that killing coppice cannot come between them. */
export async function checkOutBase(project: Project, entry: Undoable, place: GitPlace): Promise<void> {
  const { path = "", branch = "", resetTo = "" } = entry;
  const options = { env: markOf(path), config: ["core.hooksPath=/dev/null"] };
  const saved = new Set([...entry.files, ...(entry.missing ?? [])]);
  const hidden = (await listIndex(place)).filter((file) => file.hidden && saved.has(file.path));
  const input = hidden.map((file) => `${file.path}\0`).join("");
  for (const flag of input ? ["--no-assume-unchanged", "--no-skip-worktree"] : [])
    await git(place, ["update-index", flag, "-z", "--stdin"], { ...options, input });
  updateRecord(place.gitDir, { needsSetup: true, kept: false });
  const args = ["checkout", "--quiet", "--force", "--no-recurse-submodules", "--no-track", "-B", branch, resetTo, "--"];
  await despiteContention(project, () => git(place, args, options));
}

/** Whether a killed reset can go on: nothing has been committed since, and no file that it would overwrite is new. */
async function isUntouched(project: Project, entry: Undoable, worktree: Surface): Promise<boolean> {
  const { branch = "", head, detachedAt, resetTo = "" } = entry;
  const { head: at, changed } = await readContents(project, worktree);
  if (!at || at !== (detachedAt ?? head) || (await resolveCommit(project, branchRef(branch))) !== head) return false;
  const present = changed.filter((file) => existsWithin(worktree.path, file));
  const atRisk = new Set([...present, ...(await filesInTheWay(project, worktree.path, at, resetTo))]);
  // Those that the killed checkout had already written are as the base has them.
  const place = placeOf(project, worktree);
  const written = await withSpareIndex(async (spare) => {
    await git(place, ["read-tree", resetTo], spare);
    return (await listIndex(place, spare)).filter(({ path }) => atRisk.has(path));
  });
  return written.length === atRisk.size && (await differingFiles(place, written)).length === 0;
}

/** Finishes a reset that was killed after it had saved everything, unless the checkout has been worked in since. */
export async function completeReset(project: Project, entry: Undoable): Promise<void> {
  await endMarked(startMark(entry.path ?? ""), project.context);
  const gitDir = join(project.gitDir, "worktrees", entry.metadata ?? "");
  const worktree = await surfaceOf(project, gitDir, { spareCaller: true });
  try {
    if (worktree?.presence !== "present" || isUnknown(worktree.users) || worktree.users.length > 0) return;
    rmSync(join(gitDir, "index.lock"), { force: true });
    if (await isUntouched(project, entry, worktree)) await checkOutBase(project, entry, placeOf(project, worktree));
  } finally {
    closeEntry(project, entry);
  }
}
