import { join } from "node:path";
import { exists, isEmptied, readText, statOf } from "../../base/files.js";
import { metadataDirectories } from "../../git/links.js";
import type { Project } from "../../repo/project.js";
import { STARTING_LOCK_REASON } from "./users.js";

/** The files without which git does not take a metadata directory for a worktree. */
const ESSENTIAL_FILES = ["gitdir", "commondir", "HEAD"] as const;

export interface BrokenRegistration {
  gitDir: string;
  /** Those of its essential files that are missing or empty. */
  lost: (typeof ESSENTIAL_FILES)[number][];
  /** It has an index, a reflog or submodules, so it may hold work. */
  used: boolean;
}

/**
 * Registrations that a kill cut off in their first milliseconds, or of which a power cut emptied a file. One with no
 * `commondir` stops most git commands, and `git worktree prune` would delete one with no `gitdir`.
 */
export function brokenRegistrations(project: Project): BrokenRegistration[] {
  return metadataDirectories(project).flatMap((gitDir) => {
    const lost = ESSENTIAL_FILES.filter((name) => !exists(join(gitDir, name)) || isEmptied(join(gitDir, name)));
    if (lost.length === 0) return [];
    const used = ["index", "logs", "modules"].some((name) => exists(join(gitDir, name)));
    // Another tool's `git worktree add` may be writing a young one right now. Coppice's own are made under its lock.
    const stat = statOf(gitDir);
    if (!stat) return [];
    const isOld = Date.now() - stat.mtimeMs > 2000;
    const isOurs = readText(join(gitDir, "locked"))?.trim() === STARTING_LOCK_REASON;
    const wasEmptied = used && lost.every((name) => exists(join(gitDir, name)));
    return isOld || isOurs || wasEmptied ? { gitDir, lost, used } : [];
  });
}
