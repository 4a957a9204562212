import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { linkedMetadata } from "../../git/worktrees.js";
import { isWithin } from "../../base/paths.js";
import { exists, listDirectory, readText, realPath, statOf } from "../../base/files.js";
import type { Harm } from "./git.js";
import { readArguments } from "./shell/arguments.js";
import { isKnown, pathFrom, UNKNOWN } from "./shell/words.js";

/** The top of the checkout that holds a directory. */
export function checkoutAround(directory: string): string | undefined {
  if (exists(join(directory, ".git"))) return directory;
  return directory === dirname(directory) ? undefined : checkoutAround(dirname(directory));
}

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

function harmOfDeleting(path: string, vantages: readonly string[]): Harm | undefined {
  if (!isKnown(path)) {
    const managed = /\/\.(claude\/)?worktrees(\/[^/]+)?\/*$/.test(path);
    return managed ? { kind: "directory", target: UNKNOWN } : undefined;
  }
  // Without a trailing slash, rm deletes a link and not what it points at.
  if (!statOf(path)?.isDirectory()) return undefined;
  const target = realpathSync.native(path);
  if (repositoryOfWorktree(target)) return { kind: "directory", target };
  const worktrees = [target, ...vantages].flatMap(worktreesKnownAt).filter(exists).map(realPath);
  const inside = worktrees.find((worktree) => isWithin(worktree, target));
  return inside ? { kind: inside === target ? "directory" : "parent", target: inside } : undefined;
}

/** Whether `rm` would delete a worktree, or a directory that holds one. `home` is where the agent works. */
export function harmOfRm(args: readonly string[], cwd: string, home: string): Harm | undefined {
  const { operands, has } = readArguments(args);
  if (!has("-r", "-R", "--recursive") || has("--help")) return undefined;
  const vantages = [...new Set([cwd, home])].filter(isKnown);
  for (const operand of operands.filter(Boolean)) {
    try {
      const harm = harmOfDeleting(pathFrom(cwd, operand), vantages);
      if (harm) return harm;
    } catch {
      // One path that cannot be read must not hide the next.
    }
  }
  return undefined;
}
