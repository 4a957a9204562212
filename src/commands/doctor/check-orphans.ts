// Directories that may hold work, and that no registration leads to.

import { basename, dirname, join } from "node:path";
import { exists, listDirectory, statOf } from "../../base/files.js";
import { hasOnlyFinderFiles } from "../../base/finder-files.js";
import { isWithin } from "../../base/paths.js";
import { shellWord } from "../../base/text.js";
import { commonDirOf, isLinkedBothWays } from "../../git/links.js";
import type { Project } from "../../repo/project.js";
import type { FoundCheckout } from "../../safety/facts/presence.js";
import { readHistory } from "../../safety/journal/history.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import { reattach } from "../../safety/repair/reattach.js";
import { savedPaths } from "../../safety/store/saved.js";
import type { Finding } from "./finding.js";

/**
 * Whether a checkout was made by this repository. After the repository has moved, a checkout names one that no longer
 * exists, and then counts only if it lies inside this one or the user `pointedAt` it.
 */
export function isOurs(project: Project, { path, gitDir }: FoundCheckout, pointedAt: boolean): boolean {
  if (basename(dirname(gitDir)) !== "worktrees") return false;
  const repository = commonDirOf(gitDir);
  return repository === project.gitDir || (!exists(repository) && (pointedAt || isWithin(path, project.root)));
}

/** A checkout whose registration was dropped, because it had been moved to where coppice does not search. */
export function checkOrphan(project: Project, { path, gitDir }: FoundCheckout): Finding {
  const pruned = [...readHistory(project).changes.values()].findLast(
    ({ entry }) =>
      entry.kind === "prune" &&
      entry.metadata === basename(gitDir) &&
      exists(savedPaths(project.stateDir, entry.id).metadata),
  );
  const message = `${path} is a checkout that git no longer knows.`;
  if (!pruned)
    return {
      code: "orphan",
      message,
      remedy: `Its metadata is not in the saved store. Copy out what you need, then delete it: ls -A ${shellWord(path)}`,
    };
  return {
    code: "orphan",
    message,
    remedy: "Reattach it, with its index.",
    fix: () => withRepositoryLock(project, () => reattach(project, path, pruned.entry)),
  };
}

/** The directories at or below `path` that hold files, but are no repository and none of the `known` checkouts. */
function straysAt(path: string, known: readonly string[]): string[] {
  if (known.includes(path) || basename(path).startsWith(".")) return [];
  const inside = listDirectory(path).map((name) => join(path, name));
  if (known.some((other) => isWithin(other, path))) return inside.flatMap((child) => straysAt(child, known));
  if (inside.length === 0 || statOf(join(path, ".git"))?.isDirectory() || isLinkedBothWays(path)) return [];
  return hasOnlyFinderFiles(path, ".") ? [] : [path];
}

/** Directories among the worktrees that are no checkout that git can open. */
export function checkStrays(project: Project, known: readonly string[]): Finding[] {
  return project.managedDirs
    .filter((directory) => directory !== project.root && isWithin(directory, project.root))
    .flatMap((directory) => listDirectory(directory).flatMap((name) => straysAt(join(directory, name), known)))
    .map((path) => ({
      code: "stray",
      message: `${path} is no worktree, so no sweep touches it.`,
      remedy: `See if you need it: ls -A ${shellWord(path)}`,
    }));
}
