import { join } from "node:path";
import { metadataDirectories } from "../git/worktrees.js";
import { exists, readText, statOf } from "../base/files.js";
import type { Project } from "../repo/project.js";
import { STARTING } from "./users.js";

/** Registrations that a kill cut off in their first milliseconds. One with no `commondir` stops most git commands. */
export function tornRegistrations(project: Project): string[] {
  const isEmpty = (gitDir: string, name: string): boolean => !statOf(join(gitDir, name))?.size;
  return metadataDirectories(project).filter((gitDir) => {
    if (!isEmpty(gitDir, "commondir") && !isEmpty(gitDir, "gitdir")) return false;
    const settled = Date.now() - (statOf(gitDir)?.mtimeMs ?? 0) > 2000;
    if (!settled && readText(join(gitDir, "locked"))?.trim() !== STARTING) return false;
    return !isEmpty(gitDir, "gitdir") || ["index", "logs", "modules"].every((name) => !exists(join(gitDir, name)));
  });
}
