import { lstatSync } from "node:fs";
import { join } from "node:path";
import { hasOnlyFinderFiles } from "../../base/finder-files.js";
import { outermost } from "../../base/paths.js";
import type { Project } from "../../repo/project.js";
import { isCopyOf, type WrittenValues } from "./copies.js";
import { sizeAndRepositories } from "./measure.js";
import { isFetchedDependency, namedOutput } from "./named-output.js";
import { configuredAsRebuildable, rebuildableRoot, repositoriesInOutput } from "./rebuildable.js";

/** Up to this size, it is cheaper to save what can probably be made again than to be wrong about it. */
export const SMALL: number = 10 * 2 ** 20;

/** A checkout's ignored paths, by what deleting them would lose. */
export interface IgnoredFiles {
  /** What a tool makes again. */
  rebuildable: string[];
  /** The same as in the main checkout. */
  copies: string[];
  /** Found nowhere else. */
  unique: string[];
  uniqueBytes: number;
  /** Small directories named like build output. Each is also `rebuildable` if the project builds it, else `unique`. */
  smallOutput: string[];
  repositories: string[];
}

export const NO_IGNORED_FILES: IgnoredFiles = {
  rebuildable: [],
  copies: [],
  unique: [],
  uniqueBytes: 0,
  smallOutput: [],
  repositories: [],
};

/**
 * Sorts the ignored entries of the checkout at `directory` by what deleting them would lose. Big build output is
 * searched to its end for repositories only if `thorough`.
 */
export function sortIgnored(
  project: Project,
  directory: string,
  ignored: readonly string[],
  registeredAt: string,
  thorough = false,
  values?: WrittenValues,
): IgnoredFiles {
  const rebuildable: string[] = [];
  const small: string[] = [];
  const inBuilt: string[] = [];
  const roots = new Set<string>();
  const rest: string[] = [];
  const configured = configuredAsRebuildable(project.config.rebuildable);
  for (const path of ignored) {
    const root = rebuildableRoot(directory, path, configured);
    if (root) roots.add(root);
    else if (hasOnlyFinderFiles(directory, path)) continue;
    const output = root ? undefined : namedOutput(directory, path);
    (root || output?.built ? rebuildable : rest).push(path);
    if (!output) continue;
    const found = sizeAndRepositories(directory, [path], thorough && output.built ? Number.POSITIVE_INFINITY : SMALL);
    if (found.bytes <= SMALL) small.push(path);
    if (output.built) inBuilt.push(...found.repositories.filter((inner) => !isFetchedDependency(inner)));
  }
  const isLink = (root: string): boolean => lstatSync(join(directory, root)).isSymbolicLink();
  const inOutput = [...roots].flatMap((root) => (isLink(root) ? [] : repositoriesInOutput(directory, root)));
  const copies = new Set(
    rest.filter((path) =>
      isCopyOf(join(directory, path), join(project.mainCheckout, path), join(registeredAt, path), values),
    ),
  );
  const unique = outermost(rest.filter((path) => !copies.has(path)));
  const { bytes, repositories } = sizeAndRepositories(directory, unique, project.config.savedLimit);
  return {
    rebuildable,
    copies: [...copies],
    unique,
    uniqueBytes: bytes,
    smallOutput: small.filter((path) => !copies.has(path)),
    repositories: [...inOutput, ...inBuilt, ...repositories],
  };
}
