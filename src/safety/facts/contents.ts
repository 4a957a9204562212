import { join } from "node:path";
import { type GitOptions, type GitPlace, git } from "../../git/git.js";
import {
  differingFiles,
  directoryOf,
  hasIndexEntries,
  type IndexEntry,
  listIndex,
  plainIndexDirectories,
  SUBMODULE_MODE,
  withSpareIndex,
} from "../../git/index-file.js";
import { readStatus, type Status } from "../../git/status.js";
import { linkedMetadata } from "../../git/worktrees.js";
import { isUnknown } from "../../base/fact.js";
import type { Contents, Surface } from "../../model/facts.js";
import { parentsOf } from "../../base/paths.js";
import { exists, listDirectory, statOf } from "../../base/files.js";
import { isCopyOf, sortIgnored } from "./measure.js";
import { pausedOperation } from "../../git/paused.js";
import type { Project } from "../../repo/project.js";
import { isToolDirectory } from "./rebuildable.js";
import { submodulesWithOwnCommits } from "./submodules.js";

export interface ScanOptions {
  /** Where the checkout is now, if the gate has renamed it. Submodules cannot be opened there. */
  movedTo?: string | undefined;
  /** Also look for a repository made inside a tracked directory, which costs a system call for each directory. */
  thorough?: boolean | undefined;
}

interface Checkout extends GitPlace {
  workTree: string;
  /** Where it is registered. */
  path: string;
  included: readonly string[];
}

/** Edits under `assume-unchanged` or `skip-worktree`. A sparse checkout's absent files are none. */
async function hiddenEdits(checkout: Checkout, index: readonly IndexEntry[]): Promise<string[]> {
  const suspects = index.filter(({ hidden, path, mode }) => {
    if (!hidden || mode === SUBMODULE_MODE) return false;
    return hidden === "assume-unchanged" || exists(join(checkout.workTree, path));
  });
  return suspects.length > 0 ? differingFiles(checkout, suspects) : [];
}

async function submoduleHoldsWork(project: Project, parent: Checkout, path: string): Promise<boolean> {
  const workTree = join(parent.workTree, path);
  if (!statOf(workTree)?.isDirectory() || listDirectory(workTree).length === 0) return false;
  // With no `.git` file, it is either files that git does not see or a whole repository kept in place.
  const gitDir = linkedMetadata(workTree);
  if (!gitDir) return true;
  const checkout = { gitDir, workTree, path: workTree, context: parent.context, included: [] };
  const inside = await scan({ ...project, home: join(project.home, path) }, checkout, {});
  const work = [inside.changed, inside.untracked, inside.unique, inside.repositories];
  return work.some((paths) => paths.length > 0) || pausedOperation(gitDir) !== undefined;
}

/** Untracked entries that are no work: a link named like build output, or an included file as it was copied. */
function isIgnorable(project: Project, checkout: Checkout, path: string): boolean {
  const file = join(checkout.workTree, path);
  if (statOf(file)?.isSymbolicLink() && isToolDirectory(path)) return true;
  const included = checkout.included.some((name) => name === path || name.startsWith(`${path}/`));
  return included && isCopyOf(file, join(project.home, path), join(checkout.path, path));
}

async function scan(project: Project, checkout: Checkout, options: ScanOptions, spare?: GitOptions): Promise<Contents> {
  const { movedTo, thorough } = options;
  const objectFormat = project.settings.get("extensions.objectformat");
  const plain = spare ? undefined : plainIndexDirectories(checkout.gitDir, objectFormat, thorough ?? false);
  const [status, index]: [Status, IndexEntry[]] = await Promise.all([
    readStatus(checkout, movedTo ? "ignored" : "commits", spare),
    plain ? [] : listIndex(checkout, spare),
  ]);
  // Files that a killed checkout never wrote are no work.
  const changes = spare ? status.changes.filter(({ letters }) => letters !== ".D") : status.changes;
  const ignorable = status.untracked.filter((path) => isIgnorable(project, checkout, path));
  const sorted = sortIgnored(project, checkout.workTree, [...status.ignored, ...ignorable], checkout.path);

  const leaves = plain ?? new Set(index.map(({ path }) => directoryOf(path)));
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
    repositories: [...sorted.repositories, ...(thorough ? repositoriesAmongTracked(checkout, leaves) : [])],
    hasSubmodules: submodules.length > 0,
  };
}

function repositoriesAmongTracked(checkout: Checkout, leaves: ReadonlySet<string>): string[] {
  const directories = new Set([...leaves].flatMap(parentsOf));
  return [...directories].filter((directory) => exists(`${checkout.workTree}/${directory}/.git`));
}

/** Everything in a worktree that its HEAD commit would not bring back. Throws if any part cannot be read. */
export async function readContents(project: Project, worktree: Surface, options: ScanOptions = {}): Promise<Contents> {
  const { gitDir, path, record } = worktree;
  const included = isUnknown(record) ? [] : (record.included ?? []);
  const checkout = { gitDir, path, included, workTree: options.movedTo ?? path, context: project.context };
  if (worktree.lockHolder === "half-made" && !hasIndexEntries(gitDir)) {
    return withSpareIndex(async (spare) => {
      if (worktree.branch ?? worktree.detachedAt)
        await git(checkout, ["read-tree", "HEAD"], { ...spare, looking: true });
      return scan(project, checkout, options, spare);
    });
  }
  const contents = await scan(project, checkout, options);
  if (!worktree.main && !options.movedTo) contents.repositories.push(...(await submodulesWithOwnCommits(checkout)));
  return { ...contents, repositories: [...new Set(contents.repositories)] };
}
