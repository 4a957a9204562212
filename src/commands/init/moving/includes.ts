// Turns the files that another tool copies into patterns for `include`, which copies only ignored files and has no way
// to leave some out.

import { isAbsolute } from "node:path";
import { branchMatcher } from "../../../base/glob.js";
import { parentsOf } from "../../../base/paths.js";
import { someOf } from "../../../base/text.js";
import { includePattern, type ListFiles } from "../checkout-files.js";
import { DEPENDENCIES, OWN_DEPENDENCIES, tidyPath } from "./file-steps.js";
import { leaveOut, type ToolSetup } from "./tool-setup.js";

/** A pattern with exceptions is replaced by the files that it matches, if they are no more than this. */
const MOST_FILES = 20;

/** As in the shell's `case`, by which gtr tests its exceptions, a star crosses slashes. */
export function exclusionOf(patterns: readonly string[]): (path: string) => boolean {
  const matches = branchMatcher(patterns.map(tidyPath));
  return (path) => [path, ...parentsOf(path)].some(matches);
}

async function patternsFor(found: ToolSetup, written: string, list: ListFiles): Promise<string[]> {
  const pattern = tidyPath(written);
  const refuse = (reason: string): string[] => {
    leaveOut(found, `copying ${written}`, reason);
    return [];
  };
  if (isAbsolute(pattern) || pattern.startsWith("../") || pattern === "..") return refuse("it is outside the checkout");
  if (DEPENDENCIES.test(pattern)) return refuse(OWN_DEPENDENCIES);
  // Git's globs match a directory's files only if they say so.
  const glob = written.endsWith("/") && /[*?[]/.test(pattern) ? `${pattern}/**` : pattern;
  const ignored = (await list("ignored", glob)).filter((path) => !path.split("/").includes("node_modules"));
  const untracked = await list("untracked", glob);
  if (untracked.length > 0)
    leaveOut(found, `copying ${someOf(untracked)}`, "only ignored files are copied: add it to .gitignore");
  else if (ignored.length === 0 && (await list("tracked", glob)).length > 0)
    return refuse("git tracks it, so each worktree has it already");
  const isExcluded = exclusionOf(found.exclude);
  const kept = ignored.filter((path) => !isExcluded(path));
  if (kept.length === ignored.length) return [glob];
  return kept.length > MOST_FILES ? refuse("include cannot leave out a part of it") : kept.map(includePattern);
}

export async function includesOf(found: ToolSetup, list: ListFiles): Promise<string[]> {
  const patterns: string[] = [];
  for (const written of found.copy.filter(Boolean)) patterns.push(...(await patternsFor(found, written, list)));
  if (found.exclude.length > 0) {
    const reason = "include has no exceptions. It leaves out the files that match today, but not later ones";
    leaveOut(found, `excluding ${found.exclude.join(", ")}`, reason);
  }
  return patterns;
}
