// Looks at how far a checkout is on its way from one state of uncommitted work to another. It changes nothing.

import { join } from "node:path";
import { listDirectory, statOf } from "../../base/files.js";
import { parentsOf } from "../../base/paths.js";
import type { WorktreeLocation } from "../../exec/target.js";
import type { GitPlace } from "../../git/git.js";
import { differingFiles } from "../../git/index-file.js";
import { changedPaths } from "../../git/merge.js";
import { type PathChange, pathChanges, stagedAgainst, type Uncommitted } from "../../git/uncommitted.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { existsWithin } from "../store/save.js";

export type Checkout = Pick<WorktreeLocation, "path" | "gitDir">;

export interface Comparison {
  checkout: Checkout;
  from: Uncommitted;
  to: Uncommitted;
  /** The changes between the two states, apart from those at a `newer` path. */
  files: PathChange[];
  staged: PathChange[];
  /** The files that are still as `from` has them, each with its stamp from before git read it. */
  unchanged: Map<string, string | undefined>;
  /** The files that are already as `to` has them. */
  arrived: ReadonlySet<string>;
  /** Where the checkout has something that neither state has: a commit, staged content, or a file, even an ignored one. */
  newer: string[];
}

/** Changes when the file is written to, but not when it is moved. */
export function stampOf(file: string): string | undefined {
  const stat = statOf(file);
  return stat && `${stat.mode} ${stat.size} ${stat.mtimeMs}`;
}

/** Every path that the way from one state to the other touches. */
export async function touchedPaths(place: GitPlace, from: Uncommitted, to: Uncommitted): Promise<string[]> {
  const files = await changedPaths(place, from.files, to.files);
  return [...new Set([...files, ...(await changedPaths(place, from.index, to.index))])];
}

/** Those of the files that are as one side of their change has them, once git's filters and line endings are applied. */
async function filesAs(place: GitPlace, changes: readonly PathChange[], side: "before" | "after"): Promise<string[]> {
  const entries = changes.flatMap(({ path, [side]: version }) =>
    version ? [{ path, ...version, hidden: undefined }] : [],
  );
  const differing = new Set(entries.length > 0 ? await differingFiles(place, entries) : []);
  return entries.map(({ path }) => path).filter((path) => !differing.has(path));
}

/** Whether a file cannot be written at `path`, because of other files above or below it that are not `leaving`. */
function isBlocked(top: string, path: string, leaving: ReadonlySet<string>): boolean {
  const isDirectory = (name: string): boolean | undefined => statOf(join(top, name))?.isDirectory();
  const stays = (name: string): boolean =>
    isDirectory(name) ? listDirectory(join(top, name)).some((inner) => stays(join(name, inner))) : !leaving.has(name);
  const above = parentsOf(path).find((parent) => isDirectory(parent) === false);
  return above === undefined ? isDirectory(path) === true && stays(path) : stays(above);
}

export async function compare(
  project: Project,
  checkout: Checkout,
  from: Uncommitted,
  to: Uncommitted,
): Promise<Comparison> {
  const place = placeOf(project, checkout);
  const top = checkout.path;
  const [files, staged, committed, unlikeFrom, unlikeTo] = await Promise.all([
    pathChanges(place, from.files, to.files),
    pathChanges(place, from.index, to.index),
    pathChanges(place, from.head, "HEAD"),
    stagedAgainst(place, from.index, false),
    stagedAgainst(place, to.index, false).then((paths) => new Set(paths)),
  ]);
  const present = files.filter(({ path }) => existsWithin(top, path) && !statOf(join(top, path))?.isDirectory());
  const stamps = new Map(present.map(({ path }) => [path, stampOf(join(top, path))]));
  const unchanged = new Map((await filesAs(place, present, "before")).map((path) => [path, stamps.get(path)]));
  const others = present.filter(({ path }) => !unchanged.has(path));
  const arrived = new Set(await filesAs(place, others, "after"));

  const touched = new Set([...files, ...staged].map(({ path }) => path));
  const newer = new Set([
    ...committed.map(({ path }) => path).filter((path) => touched.has(path)),
    ...unlikeFrom.filter((path) => touched.has(path) && unlikeTo.has(path)),
    ...others.map(({ path }) => path).filter((path) => !arrived.has(path)),
  ]);
  for (const path of newer) unchanged.delete(path);
  const leaving = new Set(unchanged.keys());
  for (const { path, after } of files) if (after && isBlocked(top, path, leaving)) newer.add(path);
  const isFree = ({ path }: PathChange): boolean => !newer.has(path);
  return {
    checkout,
    from,
    to,
    files: files.filter(isFree),
    staged: staged.filter(isFree),
    unchanged,
    arrived,
    newer: [...newer],
  };
}
