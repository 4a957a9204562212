import { join } from "node:path";
import { exists, writeAtomically } from "../../base/files.js";
import type { Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord, updateRecord } from "../../repo/worktree-record.js";
import { reportRecovery } from "../journal/report.js";

/** Points a checkout and its metadata at each other. */
export function linkWorktree(path: string, gitDir: string): void {
  writeAtomically(join(path, ".git"), `gitdir: ${gitDir}\n`, 0o666);
  writeAtomically(join(gitDir, "gitdir"), `${join(path, ".git")}\n`, 0o666);
}

/** Repairs a worktree that was moved by hand, lost its `.git` file, or whose repository was moved or copied. */
export function relink(project: Project, { path, gitDir, movedFrom }: Worktree): void {
  if (!exists(gitDir) || !exists(path)) return;
  // An earlier release kept no record of where setup ran, and after the repair nothing else would show the old place.
  const { ready, setup } = assumedRecord(gitDir);
  if (movedFrom && movedFrom !== path && ready && !setup)
    updateRecord(gitDir, { setup: { status: "ok", path: movedFrom, root: project.mainCheckout, sources: [] } });
  linkWorktree(path, gitDir);
  if (!movedFrom) reportRecovery(project, `Gave ${path} its .git file back.`);
  else if (movedFrom === path) reportRecovery(project, `Pointed ${path} at the repository's new place.`);
  else reportRecovery(project, `Repaired the worktree that moved from ${movedFrom} to ${path}.`);
}
