// Turns all that a worktree holds into one commit of an isolated repository, and finds where its own work begins.

import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { exists, readText } from "../../base/files.js";
import {
  type Checkout,
  commitEdits,
  describeEdits,
  entryAt,
  LARGEST_FILE,
  objectsOf,
  quoted,
  untrackedFiles,
} from "../../conflicts/snapshot.js";
import { splitRecords } from "../../git/git.js";
import { mergeAll } from "../../git/isolated/merge.js";
import type { IsolatedRepository } from "../../git/isolated/repository.js";
import { busyBranch } from "../../git/paused.js";
import { branchTip, readRefs, resolveCommit } from "../../git/refs.js";
import { readStatus, type Status } from "../../git/status.js";
import type { Worktree } from "../../git/worktrees.js";
import { baseOfBranch, defaultBaseName } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { assumedRecord } from "../../repo/worktree-record.js";
import { withRecords } from "../../stacks/record.js";
import { readStacks } from "../../stacks/stacks.js";
import { readOwnWorkIn, sharedWith, tipsToCompare, withBottom } from "./own-start.js";

/** An uncommitted path that a snapshot cannot hold. */
export interface LeftOut {
  path: string;
  why: "too-large" | "unreadable" | "repository";
  untracked: boolean;
}

export interface Snapshot {
  /** Its commits, edits and untracked files. */
  commit: string;
  /**
   * The newest of its commits that are not its own work: those of its base or parent, and those that have landed.
   * Several if none of them has all of the others.
   */
  forks: string[];
}

export interface Work extends Snapshot {
  branch: string | undefined;
  base: string | undefined;
  /** Some of its commits have landed by a squash or a rebase, and are left out. */
  partlyLanded: boolean;
  /** HEAD, and what a paused merge is bringing in. */
  parents: string[];
  /** The paths that differ from HEAD. */
  uncommitted: Set<string>;
  leftOut: LeftOut[];
}

type Held = Omit<Work, "branch" | "base" | "forks" | "partlyLanded">;

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function whyLeftOut({ workTree }: Checkout, path: string): LeftOut["why"] | undefined {
  if (path.endsWith("/")) return "repository";
  const stat = entryAt(workTree, path);
  // A name that is not UTF-8 was spoiled when git's output was decoded, so it names no file.
  if (!stat) return path.includes("\ufffd") ? "unreadable" : undefined;
  if (!stat.isFile()) return undefined;
  if (stat.size > LARGEST_FILE) return "too-large";
  return isReadable(join(workTree, path)) ? undefined : "unreadable";
}

/** The edit to a tracked path that is a directory on disk: a submodule that has moved, or a file that was replaced. */
async function describeDirectory({ workTree, context }: Checkout, path: string): Promise<string> {
  const gitDir = join(workTree, path, ".git");
  const commit = exists(gitDir) && (await resolveCommit({ gitDir, workTree: join(workTree, path), context }, "HEAD"));
  return commit ? `M 160000 ${commit} ${quoted(path)}\n` : `D ${quoted(path)}\n`;
}

async function readEdits(
  isolated: IsolatedRepository,
  checkout: Checkout,
  status: Status,
): Promise<Pick<Work, "uncommitted" | "leftOut"> & { edits: string }> {
  const included = new Set(assumedRecord(checkout.gitDir).included);
  const untracked = new Set((await untrackedFiles(checkout, status.untracked)).filter((path) => !included.has(path)));
  const changes = status.changes.filter(({ path, letters }) => !(letters.includes("A") && included.has(path)));
  // A file that git was told to forget is deleted, although it may still be there as an ignored file.
  const forgotten = new Set(changes.filter(({ letters }) => letters === "D.").map(({ path }) => path));
  const tracked = changes.map(({ path }) => path).filter((path) => !forgotten.has(path));
  const leftOut: LeftOut[] = [];
  const paths = [...tracked, ...untracked].filter((path) => {
    const why = whyLeftOut(checkout, path);
    if (why) leftOut.push({ path: path.replace(/\/$/, ""), why, untracked: untracked.has(path) });
    return !why;
  });
  const directories = tracked.filter((path) => entryAt(checkout.workTree, path)?.isDirectory());
  const edits = [
    ...[...forgotten].map((path) => `D ${quoted(path)}\n`),
    ...(await Promise.all(directories.map((path) => describeDirectory(checkout, path)))),
    await describeEdits(checkout, paths, objectsOf(isolated)),
  ];
  return { edits: edits.join(""), leftOut, uncommitted: new Set([...forgotten, ...paths]) };
}

/** An agent may delete a file between git's listing it and reading it. A second look then gets past that. */
async function readCheckout(isolated: IsolatedRepository, checkout: Checkout, triesLeft = 2): Promise<Held> {
  const status = await readStatus(checkout, "commits");
  const merging = splitRecords(readText(join(checkout.gitDir, "MERGE_HEAD")) ?? "", "\n");
  const parents = status.head ? [status.head, ...merging] : [];
  try {
    const { edits, ...rest } = await readEdits(isolated, checkout, status);
    const isHead = edits === "" && parents.length === 1;
    const [commit = ""] = isHead ? parents : await commitEdits(isolated, [{ parents, edits }]);
    return { ...rest, commit, parents };
  } catch (error) {
    if (triesLeft === 0) throw error;
    return readCheckout(isolated, checkout, triesLeft - 1);
  }
}

async function withBase(
  project: Project,
  isolated: IsolatedRepository,
  branch: string | undefined,
  held: Held,
): Promise<Work> {
  const refs = await readRefs(project);
  const stacks = await readStacks(project, refs, { branches: [branch] });
  const lineage = stacks.get(branch ?? "");
  const fallback = lineage?.bottom ?? (await defaultBaseName(project, refs));
  const base = baseOfBranch(withRecords(project, stacks), refs, branch, fallback);
  const targets = withBottom(project, refs, await tipsToCompare(project, base, branch, lineage), lineage);
  const [tip] = held.parents;
  const work = { ...held, branch, base: base?.label };
  if (!tip || targets.length === 0) return { ...work, forks: held.parents.slice(0, 1), partlyLanded: false };
  const [own] = await readOwnWorkIn(isolated, project, refs, stacks, [{ branch, tip, targets }]);
  const forks = await sharedWith(isolated, held.commit, [...targets, ...(own?.forkPoints ?? [])]);
  return { ...work, forks, partlyLanded: own?.partlyLanded ?? false };
}

export async function readWork(project: Project, isolated: IsolatedRepository, worktree: Worktree): Promise<Work> {
  const checkout = { gitDir: worktree.gitDir, workTree: worktree.path, context: project.context };
  const branch = worktree.branch ?? busyBranch(worktree.gitDir);
  return withBase(project, isolated, branch, await readCheckout(isolated, checkout));
}

/** The work of a branch that has no worktree. */
export async function readBranchWork(project: Project, isolated: IsolatedRepository, branch: string): Promise<Work> {
  const commit = (await branchTip(project, branch)) ?? "";
  return withBase(project, isolated, branch, { commit, parents: [commit], uncommitted: new Set(), leftOut: [] });
}

/** The commit that work is measured from. It is empty for work that shares no history with its base. */
export async function startOf(isolated: IsolatedRepository, { forks }: Snapshot): Promise<string> {
  const start = (await mergeAll(isolated, forks)) ?? forks[0];
  return start ?? (await commitEdits(isolated, [{ parents: [], edits: "" }])).join("");
}
