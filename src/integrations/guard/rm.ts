import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { exists, listDirectory, readText, realPath, statOf } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import { checkoutAround } from "../../git/find-repository.js";
import { linkedMetadata } from "../../git/links.js";
import type { Deletion } from "./git.js";
import { readArguments } from "./shell/arguments.js";
import { isKnown, pathFrom, UNKNOWN } from "./shell/words.js";

/** The repository that a linked worktree belongs to. A submodule has a `.git` file too, but no `commondir`. */
function repositoryOfWorktree(directory: string): string | undefined {
  const metadata = linkedMetadata(directory);
  const common = metadata && readText(join(metadata, "commondir"))?.trim();
  return metadata && common ? resolve(metadata, common) : undefined;
}

/** The linked worktrees of the repository around a directory. Starting git would cost more than the whole guard. */
function worktreesKnownAt(directory: string): string[] {
  const top = checkoutAround(directory);
  const repository = top ? (repositoryOfWorktree(top) ?? linkedMetadata(top) ?? join(top, ".git")) : directory;
  const registry = join(repository, "worktrees");
  return listDirectory(registry).flatMap((name) => {
    const link = readText(join(registry, name, "gitdir"))?.trimEnd();
    return link ? [dirname(resolve(registry, name, link))] : [];
  });
}

function worktreeDeletedWith(path: string, searchFrom: readonly string[]): Deletion | undefined {
  if (!isKnown(path)) {
    const managed = /\/\.(claude\/)?worktrees(\/[^/]+)?\/*$/.test(path);
    return managed ? { kind: "directory", target: UNKNOWN } : undefined;
  }
  // Without a trailing slash, rm deletes a link and not what it points at.
  if (!statOf(path)?.isDirectory()) return undefined;
  const target = realpathSync.native(path);
  if (repositoryOfWorktree(target)) return { kind: "directory", target };
  const worktrees = [target, ...searchFrom].flatMap(worktreesKnownAt).filter(exists).map(realPath);
  const inside = worktrees.find((worktree) => isWithin(worktree, target));
  return inside ? { kind: inside === target ? "directory" : "parent", target: inside } : undefined;
}

/**
 * The worktree that `rm` would delete, by itself or with a directory that holds it. It is looked for in the
 * repositories around the path, around `cwd`, where `rm` runs, and around `agentCwd`, where the script began.
 */
export function deletionByRm(args: readonly string[], cwd: string, agentCwd: string): Deletion | undefined {
  const { operands, has } = readArguments(args);
  if (!has("-r", "-R", "--recursive") || has("--help")) return undefined;
  const searchFrom = [...new Set([cwd, agentCwd])].filter(isKnown);
  for (const operand of operands.filter(Boolean)) {
    try {
      const deletion = worktreeDeletedWith(pathFrom(cwd, operand), searchFrom);
      if (deletion) return deletion;
    } catch {
      // One path that cannot be read must not hide the next.
    }
  }
  return undefined;
}
