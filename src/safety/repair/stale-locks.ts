import { rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { reportRecovery } from "../journal/report.js";

/** Drops a `git worktree lock` that names a process which has ended. */
export function dropStaleWorktreeLock(project: Project, { gitDir, path, lock }: Worktree): void {
  rmSync(join(gitDir, "locked"), { force: true });
  reportRecovery(project, `Dropped the stale lock on ${path}: ${lock}`);
}

/** Deletes a `.lock` file that a killed git process left behind. */
export function deleteStaleLockFile(project: Project, file: string): void {
  rmSync(file, { force: true });
  reportRecovery(project, `Deleted the stale ${relative(dirname(project.gitDir), file)}.`);
}
