// A git process that is killed leaves its lock files, and they do not say whose they are.

import { join } from "node:path";
import { statOf } from "../../base/files.js";
import { SECOND } from "../../base/units.js";
import { branchRef } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { usersByPath } from "../facts/users.js";
import type { Undoable } from "../journal/entries.js";
import { deleteStaleLockFile } from "../repair/stale-locks.js";
import type { Checkout } from "./moved-files.js";

/** Some file systems round the times of files by this much. */
const ROUNDING = 2 * SECOND;

/**
 * Deletes the locks that a move's git has left. A lock stays if it is older than the move, or if a git process is
 * running where it could hold it: in the worktree for the index, and anywhere in the repository for a ref.
 */
export async function deleteLocksOfMove(
  project: Project,
  { at, branch = "" }: Undoable,
  checkout: Checkout | undefined,
): Promise<void> {
  const index = checkout && join(checkout.gitDir, "index.lock");
  const refs = [join(project.gitDir, `${branchRef(branch)}.lock`), checkout && join(checkout.gitDir, "HEAD.lock")];
  const made = (file: string): number => statOf(file)?.mtimeMs ?? 0;
  const locks = [index, ...refs].flatMap((file) =>
    file && made(file) > at - ROUNDING ? { file, at: made(file) } : [],
  );
  if (locks.length === 0) return;
  const everywhere = [project.gitDir, ...(await listWorktrees(project)).map(({ path }) => path)];
  const usersOf = await usersByPath(project.context, false);
  for (const lock of locks) {
    const places = checkout && lock.file === index ? [checkout.path, checkout.gitDir] : everywhere;
    const users = (await Promise.all(places.map(usersOf))).flat();
    if (!users.some(({ name }) => name.startsWith("git")) && made(lock.file) === lock.at)
      deleteStaleLockFile(project, lock.file);
  }
}
