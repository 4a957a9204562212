// Stages a checkout's work for `run`, `finish --commit` and `--resolve`. It is the one place that decides what is left
// out of their commits. What it leaves out stays in the checkout as it is, for the caller to save and to name.

import { join } from "node:path";
import { readBytes } from "../../base/files.js";
import { isFinderFile } from "../../base/finder-files.js";
import { parentsOf } from "../../base/paths.js";
import type { WorktreeLocation } from "../../exec/target.js";
import { type GitOptions, type GitPlace, git, nulTerminated, splitRecords } from "../../git/git.js";
import { changedPaths } from "../../git/merge.js";
import { stageAll } from "../../git/stage.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { findUnwanted, keysIn, LARGEST_FILE, secretByName, type Unwanted } from "./unwanted.js";

export interface StageRequest {
  /** The commit that the work began at. */
  from: string;
  /** Files and directories that are no work, such as included files. */
  excluded: readonly string[];
  /** Edits to those of `excluded` that `from` tracks are work all the same. */
  keepsTracked?: boolean | undefined;
  /** The files as setup left them. Its edits are no work, unless the work went on with them. */
  setupTree?: string | undefined;
  /** The options of a temporary index, to stage in that. */
  index?: GitOptions | undefined;
}

export interface Staged {
  /** Where the index differs from `from`. */
  paths: string[];
  leftOut: Unwanted[];
  /** Other repositories in the checkout, which a commit cannot hold. */
  nested: string[];
  /** The files that setup wrote, and that no ignore rule covers. */
  bySetup: string[];
}

interface Change {
  path: string;
  status: string;
  /** The blob in `from`. */
  before: string;
}

async function stagedChanges(place: GitPlace, from: string, index: GitOptions): Promise<Change[]> {
  const output = await git(place, ["diff-index", "--cached", "-z", "--raw", "--no-renames", from, "--"], index);
  return [...output.matchAll(/:\d+ \d+ (\w+) \w+ (\w)\0([^\0]*)\0/g)].map(
    ([, before = "", status = "", path = ""]) => ({
      path,
      status,
      before,
    }),
  );
}

/** Whether the project itself wants this there: it tracks the like at that path, has only moved it, or has LFS for it. */
async function isAtHome(
  project: Project,
  place: GitPlace,
  { path, kind }: Unwanted,
  from: string,
  deleted: ReadonlySet<string>,
): Promise<boolean> {
  const entry = await git(place, ["--literal-pathspecs", "ls-tree", "-l", "-z", from, "--", path]);
  const [, , blob = "", size] = entry.split(/\s+/);
  if (kind === "dependencies") return entry !== "";
  if (kind === "big") {
    const filter = splitRecords(await git(place, ["check-attr", "-z", "filter", "--", path]), "\0").at(-1);
    if (Number(size) > LARGEST_FILE || (filter === "lfs" && project.settings.has("filter.lfs.clean"))) return true;
  } else if (entry !== "") {
    if (secretByName(path)) return true;
    const known = keysIn(await git(place, ["cat-file", "-p", blob]));
    const text = readBytes(join(place.workTree ?? "", path))?.toString("latin1") ?? "";
    return keysIn(text).every((key) => known.includes(key));
  }
  return deleted.size > 0 && deleted.has(await git(place, ["hash-object", "--", path]));
}

/** Stages each edit and new file that is not unwanted, and returns what differs from `from` and what is unwanted. */
async function stageWanted(
  project: Project,
  location: WorktreeLocation,
  { from, excluded, index = {} }: StageRequest,
  only: ReadonlySet<string> | undefined,
): Promise<{ changes: Change[]; unwanted: Map<string, Unwanted>; nested: string[] }> {
  const place = placeOf(project, location);
  const find = (paths: Iterable<string>): Map<string, Unwanted> =>
    findUnwanted(location.path, project.mainCheckout, [...paths]);
  // Suspects are held back before git reads them, which would be slow and would copy them into the repository.
  let held = new Map<string, Unwanted>();
  let seen = new Set<string>();
  const nested = await stageAll(place, excluded, index, (listed) => {
    seen = new Set(listed.filter((path) => only?.has(path) ?? true));
    held = find(seen);
    return (path) => seen.has(path) && !held.has(path);
  });
  const changes = await stagedChanges(place, from, index);
  // The agent may have staged or committed one itself.
  const staged = changes.filter(({ path, status }) => status !== "D" && !seen.has(path)).map(({ path }) => path);
  const unwanted = new Map([...find(staged), ...held]);
  const deleted = new Set(changes.filter(({ status }) => status === "D").map(({ before }) => before));
  const atHome = new Map<string, boolean>();
  for (const [file, suspect] of unwanted) {
    if (!atHome.has(suspect.path)) atHome.set(suspect.path, await isAtHome(project, place, suspect, from, deleted));
    if (atHome.get(suspect.path)) unwanted.delete(file);
  }
  const late = [...held.keys()].filter((path) => !unwanted.has(path));
  if (late.length === 0) return { changes, unwanted, nested };
  await git(place, ["update-index", "--add", "--replace", "-z", "--stdin"], {
    ...index,
    input: nulTerminated(late),
  });
  return { changes: await stagedChanges(place, from, index), unwanted, nested };
}

const outermostIn = (paths: ReadonlySet<string>, path: string): string | undefined =>
  [...parentsOf(path), path].find((part) => paths.has(part));

/** `only` limits which files are read from the checkout. What the index holds already is judged in any case. */
export async function stageWork(
  project: Project,
  location: WorktreeLocation,
  request: StageRequest,
  only?: readonly string[],
): Promise<Staged> {
  const { from, keepsTracked, setupTree, index = {} } = request;
  const place = placeOf(project, location);
  const { changes, unwanted, nested } = await stageWanted(project, location, request, only && new Set(only));
  const excluded = new Set(request.excluded);
  const undo = new Set([...unwanted.values()].map(({ path }) => path));
  for (const { path, status } of changes) {
    const exclusion = outermostIn(excluded, path);
    if (exclusion && (!keepsTracked || status === "A")) undo.add(keepsTracked ? path : exclusion);
    else if (status !== "D" && isFinderFile(join(location.path, path))) undo.add(path);
  }
  const bySetup = new Set(setupTree ? await changedPaths(place, from, setupTree) : []);
  if (setupTree) {
    const touched = new Set(await changedPaths(place, setupTree, await git(place, ["write-tree"], index)));
    for (const path of bySetup) if (!touched.has(path)) undo.add(path);
  }
  const reset = ["--literal-pathspecs", "reset", "--quiet", from, "--pathspec-from-file=-", "--pathspec-file-nul"];
  if (undo.size > 0) await git(place, reset, { ...index, input: [...undo].join("\0") });
  // What coppice or setup put there is left out as a matter of course, and needs no mention.
  const news = [...unwanted].filter(([file]) => !bySetup.has(file) && !outermostIn(excluded, file));
  return {
    paths: changes.map(({ path }) => path).filter((path) => !outermostIn(undo, path)),
    leftOut: [...new Map(news.map(([, one]) => [one.path, one])).values()],
    nested,
    bySetup: [...bySetup],
  };
}
