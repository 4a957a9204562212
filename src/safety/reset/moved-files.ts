// The files that differ between the two commits of a move: what stands in their way, and how to take back those that a
// checkout had written when it failed or was killed.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { listDirectory, removeEmptyDirectories, statOf } from "../../base/files.js";
import { parentsOf } from "../../base/paths.js";
import { type GitOptions, type GitPlace, git, nulTerminated } from "../../git/git.js";
import { differingFiles, type IndexEntry, listIndex, SUBMODULE_MODE } from "../../git/index-file.js";
import { changedPaths } from "../../git/merge.js";
import { isTrue } from "../../git/repository.js";
import { pathChanges } from "../../git/uncommitted.js";
import { placeOf, type Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { retryOnGitLock } from "../journal/report.js";
import { existsWithin } from "../store/save.js";
import { setAside } from "../store/set-aside.js";

export type Checkout = Pick<Worktree, "path" | "gitDir">;

/** A path with what each commit has there, if anything. */
interface Change {
  path: string;
  before: IndexEntry | undefined;
  after: IndexEntry | undefined;
}

/** A write that is cut short ends on a multiple of this, since git and the kernel both write whole pages. */
const PAGE = 4096;

async function changesBetween(project: Project, from: string, to: string): Promise<Change[]> {
  return (await pathChanges(project, from, to)).map(({ path, before, after }) => ({
    path,
    before: before && { path, ...before, hidden: undefined },
    after: after && { path, ...after, hidden: undefined },
  }));
}

const isDirectory = (root: string, path: string): boolean => statOf(join(root, path))?.isDirectory() ?? false;

/** Whether anything but a directory is there. */
const isFile = (root: string, path: string): boolean => existsWithin(root, path) && !isDirectory(root, path);

function filesAt(root: string, path: string): string[] {
  if (!isDirectory(root, path)) return [path];
  return listDirectory(join(root, path)).flatMap((name) => filesAt(root, `${path}/${name}`));
}

/** The files that must go before the entry can be written: at its path, below it, or in place of one of its parents. */
function obstacles(root: string, { path, mode }: IndexEntry): string[] {
  if (!existsWithin(root, path)) return parentsOf(path).filter((parent) => isFile(root, parent));
  return mode === SUBMODULE_MODE && isDirectory(root, path) ? [] : filesAt(root, path);
}

/** The files that `from` does not track, ignored or not, and that a checkout of `to` would overwrite or delete. */
export async function untrackedInTheWay(project: Project, root: string, from: string, to: string): Promise<string[]> {
  const changes = await changesBetween(project, from, to);
  const fold = (path: string): string => (isTrue(project.settings.get("core.ignorecase")) ? path.toLowerCase() : path);
  const tracked = new Set(changes.flatMap(({ before }) => (before ? fold(before.path) : [])));
  const found = changes.flatMap(({ after }) => (after ? obstacles(root, after) : []));
  return [...new Set(found)].filter((file) => !tracked.has(fold(file)));
}

/** The paths of the entries whose files are exactly as the entries have them. */
async function matching(place: GitPlace, entries: readonly IndexEntry[]): Promise<Set<string>> {
  if (entries.length === 0) return new Set();
  const differing = new Set(await differingFiles(place, entries));
  return new Set(entries.map(({ path }) => path).filter((path) => !differing.has(path)));
}

const asText = (entry: IndexEntry | undefined): string => `${entry?.mode} ${entry?.object}`;

/** Gives the index `from`'s entries again wherever it has the other commit's. What someone has staged stays. */
async function takeBackIndex(
  project: Project,
  place: GitPlace,
  { from, changes }: { from: string; changes: readonly Change[] },
  options: GitOptions,
): Promise<IndexEntry[]> {
  const index = await listIndex(place);
  const staged = new Map(index.map((entry) => [entry.path, entry]));
  const moved = changes.filter(({ path, after }) => asText(staged.get(path)) === asText(after));
  if (moved.length === 0) return index;
  const args = ["reset", "--quiet", "--no-recurse-submodules", "--pathspec-from-file=-", "--pathspec-file-nul", from];
  const input = nulTerminated(moved.map(({ path }) => path));
  const env = { ...options.env, GIT_LITERAL_PATHSPECS: "1" };
  await retryOnGitLock(project, () => git(place, args, { ...options, env, input }));
  return listIndex(place);
}

export interface TakenBack {
  /** Files of the move that are as neither commit has them, so that someone must have edited them. They stay. */
  edited: string[];
  /** The id of the files that were set aside, because they looked half written but might hold an edit. */
  saved: string | undefined;
}

/**
 * Puts a checkout that was on its way from `origin` to `to` back, file by file. `from` is where its branch is now,
 * which differs from `origin` if someone has committed since. It deletes only files that are exactly as `to` has them
 * or are empty, and writes only where no file is. Safe to repeat. `options` are for the git calls that write.
 */
export async function takeBackFiles(
  project: Project,
  checkout: Checkout,
  { origin, from, to }: Record<"origin" | "from" | "to", string>,
  options: GitOptions,
): Promise<TakenBack> {
  const root = checkout.path;
  const place = placeOf(project, checkout);
  const moving = new Set(await changedPaths(project, origin, to));
  const changes = (await changesBetween(project, from, to)).filter(({ path }) => moving.has(path));
  const index = await takeBackIndex(project, place, { from, changes }, options);

  const present = changes.filter(({ path }) => isFile(root, path));
  const versions = (side: "before" | "after"): IndexEntry[] =>
    present.flatMap((change) => change[side] ?? []).filter(({ mode }) => mode !== SUBMODULE_MODE);
  const [old, written] = await Promise.all([matching(place, versions("before")), matching(place, versions("after"))]);
  const sorted = { written: [] as string[], cutShort: [] as string[], edited: [] as string[] };
  for (const { path, after } of present.filter(({ path }) => !old.has(path))) {
    const size = statOf(join(root, path))?.size ?? 0;
    if (written.has(path) || (after && size === 0)) sorted.written.push(path);
    else sorted[after && size % PAGE === 0 ? "cutShort" : "edited"].push(path);
  }
  const saved =
    sorted.cutShort.length === 0
      ? undefined
      : await withRepositoryLock(project, () => setAside(project, root, sorted.cutShort, { routine: true }));
  for (const path of sorted.written) rmSync(join(root, path), { force: true });
  const made = changes.flatMap(({ path, before }) => (before ? [] : [...parentsOf(path), path]));
  const directories = [...new Set(made)].filter((path) => existsWithin(root, path));
  removeEmptyDirectories(directories.sort((a, b) => b.length - a.length).map((path) => join(root, path)));

  const missing = index
    .filter(({ path, hidden }) => moving.has(path) && hidden !== "skip-worktree" && !existsWithin(root, path))
    .filter((entry) => obstacles(root, entry).length === 0)
    .map(({ path }) => path);
  // Git reads a checkout's attributes as it first needs them, so those files must be back before the others.
  const isAttributes = (path: string): boolean => /(^|\/)\.gitattributes$/.test(path);
  for (const paths of [missing.filter(isAttributes), missing.filter((path) => !isAttributes(path))]) {
    const args = ["checkout-index", "--index", "-z", "--stdin"];
    if (paths.length > 0)
      await retryOnGitLock(project, () => git(place, args, { ...options, input: nulTerminated(paths) }));
  }
  return { edited: sorted.edited, saved };
}
