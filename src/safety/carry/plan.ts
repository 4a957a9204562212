// What a carry would move, and whether it can. Nothing here changes a checkout.

import { CoppiceError } from "../../base/errors.js";
import { isWithin } from "../../base/paths.js";
import { shellWord, someOf } from "../../base/text.js";
import { git, splitRecords } from "../../git/git.js";
import { pausedOperation } from "../../git/paused.js";
import { resolveCommit } from "../../git/refs.js";
import { cleanAt, isSubmodule, pathChanges, readUncommitted, type Uncommitted } from "../../git/uncommitted.js";
import { placeOf } from "../../git/worktrees.js";
import { CONFIG_FILE } from "../../repo/config/load.js";
import { OTHER_TOOLS_FILES } from "../../repo/config/scripts.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { type Checkout, type Comparison, compare, touchedPaths } from "./compare.js";

export const statusCommand = ({ path }: Checkout): string => `git -C ${shellWord(path)} status`;

/** The files that stay although they are work: coppice reads them from the main checkout alone, for every worktree. */
export function settingsFilesIn({ mainCheckout }: Project, { path }: Checkout): string[] {
  return path === mainCheckout ? [CONFIG_FILE, ".worktreeinclude", ...OTHER_TOOLS_FILES] : [];
}

/** Returns the checkout's commit. Throws if its files and index are in the middle of something. */
export async function requireAtRest(project: Project, checkout: Checkout): Promise<string> {
  const place = placeOf(project, checkout);
  const refusal = (what: string): CoppiceError =>
    new CoppiceError("preserved", `${checkout.path} ${what}.`, `Settle that first: ${statusCommand(checkout)}`);
  const paused = pausedOperation(checkout.gitDir);
  if (paused) throw refusal(`is in the middle of a ${paused}`);
  const [head, unmerged] = await Promise.all([resolveCommit(place, "HEAD"), git(place, ["ls-files", "--unmerged"])]);
  if (unmerged) throw refusal("has unresolved conflicts");
  if (!head) throw refusal("is on a branch with no commit yet");
  return head;
}

export interface Work {
  uncommitted: Uncommitted;
  /** Empty if there is nothing to carry. */
  paths: string[];
}

export async function readWork(project: Project, source: Checkout): Promise<Work> {
  const place = placeOf(project, source);
  const head = await requireAtRest(project, source);
  const worktreeDirectories = project.managedDirs
    .filter((directory) => directory !== source.path && isWithin(directory, source.path))
    .map((directory) => directory.slice(source.path.length + 1));
  const excluded = [...worktreeDirectories, ...(assumedRecord(source.gitDir).included ?? [])];
  const uncommitted = await readUncommitted(place, head, { excluded, kept: settingsFilesIn(project, source) });
  const submodules = (await pathChanges(place, head, uncommitted.index)).filter(isSubmodule).map(({ path }) => path);
  if (submodules.length > 0) {
    const message = `The staged submodule ${someOf(submodules)} cannot be carried: its commit may exist only in ${source.path}.`;
    const unstage = ["git", "-C", source.path, "restore", "--staged", "--", ...submodules].map(shellWord).join(" ");
    throw new CoppiceError("preserved", message, `Unstage it, and it stays there: ${unstage}`);
  }
  const paths = await touchedPaths(place, cleanAt(head), uncommitted);
  // Such a name has been changed in decoding, so its file could not be found again.
  const garbled = paths.find((path) => path.includes("\ufffd"));
  if (garbled) {
    const cause = `${garbled} cannot be carried: its name is not UTF-8.`;
    throw new CoppiceError("file-system", cause, "Rename that file, then run it again.");
  }
  return { uncommitted, paths };
}

/** How the target takes the work. `taken` are the paths of it at which the target has something of its own. */
export async function planArrival(
  project: Project,
  target: Checkout,
  work: Uncommitted,
): Promise<{ comparison: Comparison; taken: string[] }> {
  const place = placeOf(project, target);
  const comparison = await compare(project, target, cleanAt(work.head), work);
  const touched = new Set([...comparison.files, ...comparison.staged].map(({ path }) => path));
  // A change that is the same as the carried one counts too, or undoing the carry would take it away.
  const listings = await Promise.all([
    git(place, ["ls-files", "-z", "--modified", "--others", "--exclude-standard"]),
    git(place, ["diff-index", "--cached", "-z", "--name-only", "HEAD", "--"]),
  ]);
  const own = splitRecords(listings.join(""), "\0").filter((path) => touched.has(path));
  return { comparison, taken: [...new Set([...comparison.newer, ...own])] };
}
