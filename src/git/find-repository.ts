// Git finds a repository by following the `.git` file of the checkout around a directory. That fails once the
// repository has moved or the file is damaged, and in a copied repository it leads to the original. So where the link
// is not sound, the repository is found by asking which one has the checkout registered.

import { basename, dirname, join } from "node:path";
import { exists, isEmptied, listDirectory, statOf } from "../base/files.js";
import { ancestorsOf } from "../base/paths.js";
import {
  commonDirOf,
  isLinkedBothWays,
  linkedMetadata,
  metadataDirectories,
  registeredPath,
  relocatedPath,
} from "./links.js";

/** The top of the checkout that `directory` lies in. */
export function checkoutAround(directory: string): string | undefined {
  return [directory, ...ancestorsOf(directory)].find((above) => exists(join(above, ".git")));
}

const isLinkedMetadata = (gitDir: string): boolean => basename(dirname(gitDir)) === "worktrees";

/** The repository that the `.git` in `directory` is or names; without one, `directory` itself, which may be bare. */
function repositoryAt(directory: string): string {
  const named = linkedMetadata(directory);
  if (named) return isLinkedMetadata(named) ? commonDirOf(named) : named;
  return exists(join(directory, ".git")) ? join(directory, ".git") : directory;
}

/** The repositories at these directories that have the checkout registered. Another user's is never believed. */
function claimants(checkout: string, directories: readonly string[]): string[] {
  const claims = (gitDir: string): boolean => {
    const registered = registeredPath(gitDir);
    return registered !== undefined && (relocatedPath(gitDir, registered) ?? registered) === checkout;
  };
  const found = directories.flatMap((directory) => {
    try {
      const gitDir = repositoryAt(directory);
      return statOf(gitDir)?.uid === statOf(checkout)?.uid && metadataDirectories({ gitDir }).some(claims)
        ? gitDir
        : [];
    } catch {
      // A place that cannot be read only means that nothing is found there.
      return [];
    }
  });
  return [...new Set(found)];
}

function childrenOf(directory: string): string[] {
  try {
    return listDirectory(directory).map((name) => join(directory, name));
  } catch {
    return [];
  }
}

/** The repository of a checkout whose link is not sound: one above it, or else the only one nearby that claims it. */
function searchFor(checkout: string, named: string | undefined): string | undefined {
  const [above] = claimants(checkout, ancestorsOf(checkout));
  if (above) return above;
  // A repository that was only renamed is still beside its old place.
  const parents = [...ancestorsOf(checkout).slice(0, 3), ...(named ? ancestorsOf(commonDirOf(named)).slice(0, 2) : [])];
  const [only, other] = claimants(checkout, [...new Set(parents)].flatMap(childrenOf));
  return other ? undefined : only;
}

/** The repository that `directory` belongs to, if git would not find it from there. */
export function repositoryGitWouldMiss(directory: string): string | undefined {
  const checkout = checkoutAround(directory);
  if (!checkout) return undefined;
  const named = linkedMetadata(checkout);
  if (named ? !isLinkedMetadata(named) : !isEmptied(join(checkout, ".git"))) return undefined;
  const owner = isLinkedBothWays(checkout) ? undefined : searchFor(checkout, named);
  if (owner || !named) return owner;
  return ["HEAD", "commondir"].some((name) => isEmptied(join(named, name))) ? commonDirOf(named) : undefined;
}

/**
 * The repository around `directory`, if its HEAD is empty. Git then takes it for no repository at all, and would go on
 * to any that lies above it.
 */
export function repositoryWithoutHead(directory: string): string | undefined {
  const gitDir = repositoryAt(checkoutAround(directory) ?? directory);
  return isEmptied(join(gitDir, "HEAD")) && exists(join(gitDir, "objects")) ? gitDir : undefined;
}
