import { join } from "node:path";
import { isUnknown } from "../../base/fact.js";
import { exists, statOf } from "../../base/files.js";
import { hasOnlyFinderFiles } from "../../base/finder-files.js";
import { parentsOf } from "../../base/paths.js";
import { type GitOptions, type GitPlace, git } from "../../git/git.js";
import {
  differingFiles,
  directoryOf,
  hasIndexEntries,
  type IndexEntry,
  listIndex,
  plainIndexDirectories,
  SUBMODULE_MODE,
  withTemporaryIndex,
} from "../../git/index-file.js";
import { linkedMetadata } from "../../git/links.js";
import { pausedOperation } from "../../git/paused.js";
import { readStatus, type Status } from "../../git/status.js";
import type { Project } from "../../repo/project.js";
import { isCopyOf, type WrittenValues } from "./copies.js";
import type { IgnoredFiles } from "./ignored.js";
import { sortIgnored } from "./ignored.js";
import { isToolDirectory } from "./rebuildable.js";
import type { WorktreeStatus } from "./status.js";
import { submodulesWithOwnCommits } from "./submodules.js";

/** What a checkout holds beyond its HEAD commit. Paths are relative to it. */
export interface Contents extends IgnoredFiles {
  head: string | undefined;
  /** Tracked paths that differ from HEAD, including edits that `git status` hides. */
  changed: string[];
  /** Blobs that only the index holds. */
  staged: string[];
  untracked: string[];
  /** Other repositories inside it, and submodules that hold work. */
  repositories: string[];
  hasSubmodules: boolean;
}

export interface ScanOptions {
  /** Where the checkout is now, if the gate has renamed it. Submodules cannot be opened there. */
  movedTo?: string | undefined;
  /** Also look for a repository made inside a tracked directory or deep in big build output, which takes a walk. */
  thorough?: boolean | undefined;
}

interface Checkout extends GitPlace {
  workTree: string;
  /** Where it is registered. */
  path: string;
  included: readonly string[];
  values?: WrittenValues;
}

/** Edits under `assume-unchanged` or `skip-worktree`. A file that a sparse checkout leaves out is no edit. */
async function hiddenEdits(checkout: Checkout, index: readonly IndexEntry[]): Promise<string[]> {
  const suspects = index.filter(({ hidden, path, mode }) => {
    if (!hidden || mode === SUBMODULE_MODE) return false;
    return hidden === "assume-unchanged" || exists(join(checkout.workTree, path));
  });
  return suspects.length > 0 ? differingFiles(checkout, suspects) : [];
}

async function submoduleHoldsWork(project: Project, parent: Checkout, path: string): Promise<boolean> {
  const workTree = join(parent.workTree, path);
  if (!statOf(workTree)?.isDirectory() || hasOnlyFinderFiles(parent.workTree, path)) return false;
  // With no `.git` file, it is either files that git does not see or a whole repository kept in place.
  const gitDir = linkedMetadata(workTree);
  if (!gitDir) return true;
  const checkout = { gitDir, workTree, path: workTree, context: parent.context, included: [] };
  const inside = await scan({ ...project, mainCheckout: join(project.mainCheckout, path) }, checkout, {});
  const work = [inside.changed, inside.untracked, inside.unique, inside.repositories];
  return work.some((paths) => paths.length > 0) || pausedOperation(gitDir) !== undefined;
}

/** Untracked entries that are no work: a link named like build output, or an included file as it was copied. */
function isIgnorable(project: Project, checkout: Checkout, path: string): boolean {
  const file = join(checkout.workTree, path);
  if (statOf(file)?.isSymbolicLink() && isToolDirectory(path)) return true;
  const included = checkout.included.some((name) => name === path || name.startsWith(`${path}/`));
  return included && isCopyOf(file, join(project.mainCheckout, path), join(checkout.path, path), checkout.values);
}

async function scan(
  project: Project,
  checkout: Checkout,
  options: ScanOptions,
  temporaryIndex?: GitOptions,
): Promise<Contents> {
  const { movedTo, thorough } = options;
  const objectFormat = project.settings.get("extensions.objectformat");
  // An index with no hidden file and no submodule need not be listed by git, which saves a subprocess.
  const plain = temporaryIndex ? undefined : plainIndexDirectories(checkout.gitDir, objectFormat, thorough ?? false);
  const [status, index]: [Status, IndexEntry[]] = await Promise.all([
    readStatus(checkout, movedTo ? "ignored" : "commits", temporaryIndex),
    plain ? [] : listIndex(checkout, temporaryIndex),
  ]);
  // Files that a killed checkout never wrote are no work.
  const changes = temporaryIndex ? status.changes.filter(({ letters }) => letters !== ".D") : status.changes;
  const ignorable = status.untracked.filter((path) => isIgnorable(project, checkout, path));
  const ignored = [...status.ignored, ...ignorable];
  const sorted = sortIgnored(project, checkout.workTree, ignored, checkout.path, thorough, checkout.values);

  const trackedDirectories = plain ?? new Set(index.map(({ path }) => directoryOf(path)));
  const submodules = index.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path);
  for (const path of movedTo ? [] : submodules) {
    if (await submoduleHoldsWork(project, checkout, path)) sorted.repositories.push(path);
  }
  return {
    ...sorted,
    head: status.head,
    changed: [...new Set([...changes.map(({ path }) => path), ...(await hiddenEdits(checkout, index))])],
    staged: changes.flatMap(({ staged }) => staged ?? []),
    untracked: status.untracked.filter((path) => !ignorable.includes(path)),
    repositories: [...sorted.repositories, ...(thorough ? repositoriesAmongTracked(checkout, trackedDirectories) : [])],
    hasSubmodules: submodules.length > 0,
  };
}

function repositoriesAmongTracked(checkout: Checkout, tracked: ReadonlySet<string>): string[] {
  const directories = new Set([...tracked].flatMap(parentsOf));
  return [...directories].filter((directory) => exists(`${checkout.workTree}/${directory}/.git`));
}

/** Everything in a worktree that its HEAD commit would not bring back. Throws if any part cannot be read. */
export async function readContents(
  project: Project,
  worktree: WorktreeStatus,
  options: ScanOptions = {},
): Promise<Contents> {
  const { gitDir, path, record } = worktree;
  const included = isUnknown(record) ? [] : (record.included ?? []);
  const values = isUnknown(record) ? undefined : record.envCopies?.values;
  const checkout = { gitDir, path, included, values, workTree: options.movedTo ?? path, context: project.context };
  if (worktree.lockHolder === "half-made" && !hasIndexEntries(gitDir)) {
    // The killed checkout wrote no index, so its files are compared with one made from HEAD.
    return withTemporaryIndex(async (temporaryIndex) => {
      if (worktree.branch ?? worktree.detachedAt)
        await git(checkout, ["read-tree", "HEAD"], { ...temporaryIndex, readOnly: true });
      return scan(project, checkout, options, temporaryIndex);
    });
  }
  const contents = await scan(project, checkout, options);
  if (!worktree.main && !options.movedTo) contents.repositories.push(...(await submodulesWithOwnCommits(checkout)));
  return { ...contents, repositories: [...new Set(contents.repositories)] };
}
