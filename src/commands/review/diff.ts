// `diff` shows all of a worktree's work. It takes no lock, and leaves the checkout, the index and git's objects alone:
// 1. Commit the edits and untracked files in an isolated repository (`work.ts`). That commit is the snapshot.
// 2. Find where its own work begins (`own-start.ts`), so that nothing shows which is its base's or its parent's, or
//    has landed.
//    With `sinceSeen`, start from the snapshot that was last seen instead (`seen.ts`).
// 3. Compare the two (`files.ts`). No attribute or setting applies there, so nothing in the work can hide a change.

import { warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { type IsolatedRepository, withIsolatedRepository } from "../../git/isolated/repository.js";
import { pausedOperation } from "../../git/paused.js";
import { listWorktrees, type Worktree } from "../../git/worktrees.js";
import { isOnlyBranch } from "../../repo/find-worktree.js";
import { type Project, withProject } from "../../repo/project.js";
import { type LocateOptions, requirePresent } from "../locate.js";
import { type DiffFile, leftOutFile, listFiles, readHunks } from "./files.js";
import { keepShown, lastSeen, nameOfSnapshot } from "./seen.js";
import { readBranchWork, readWork, startOf } from "./work.js";

export interface DiffOptions extends LocateOptions {
  /** Only what has changed since the snapshot that was last given to `markSeen`. */
  sinceSeen?: boolean | undefined;
  /** Only the files and their counts, with no hunks. Its snapshot is not kept for `markSeen`. */
  stat?: boolean | undefined;
}

export interface DiffResult {
  /** Null for a branch that has no worktree. */
  path: string | null;
  branch: string | null;
  /** Its parent, if it is stacked. */
  base: string | null;
  /** Some of its commits have landed by a squash or a rebase, and are left out. */
  partlyLanded: boolean;
  /** Names the work as it was read, for `markSeen`. It stays the same for as long as the work does. */
  snapshot: string;
  /** What the work is compared with. It is `base` in spite of `sinceSeen` if nothing was seen, or with `seenUnknown`. */
  since: "base" | "seen";
  /** With `since: "seen"`, when that was, in milliseconds since the epoch. */
  seenAt: number | null;
  /** Why what was last seen cannot be read any more. */
  seenUnknown: string | null;
  /** The git operation that stopped half-way. Files may then hold conflict markers. */
  paused: string | null;
  added: number;
  deleted: number;
  files: DiffFile[];
}

export interface Comparison {
  result: DiffResult;
  /** The two sides, in the isolated repository. */
  range: [from: string, to: string];
  /** The files of the result that git compared, in its order. */
  listed: DiffFile[];
}

/** The worktree that `name` means, or else the branch of that name, which has none. */
async function findSubject(project: Project, name: string | undefined): Promise<Worktree | string> {
  return name && (await isOnlyBranch(project, await listWorktrees(project), name))
    ? name
    : requirePresent(project, name);
}

/** The files that differ, with no hunks yet. */
export async function compareWork(
  project: Project,
  isolated: IsolatedRepository,
  { worktree: name, sinceSeen, stat }: DiffOptions,
): Promise<Comparison> {
  const subject = await findSubject(project, name);
  const [worktree, work] =
    typeof subject === "string"
      ? [undefined, await readBranchWork(project, isolated, subject)]
      : [subject, await readWork(project, isolated, subject)];
  if (sinceSeen && !worktree)
    warn(project.context, `What you have seen is kept with a worktree. ${name} has none, so this is all of its work.`);
  const last = sinceSeen && worktree ? await lastSeen(isolated, worktree.gitDir, work) : undefined;
  const seen = isUnknown(last) ? undefined : last;
  const range: Comparison["range"] = [seen?.tree ?? (await startOf(isolated, work)), work.commit];
  const listed = await listFiles(isolated, range, work.uncommitted);
  // The work can still be read where the metadata cannot be written, as in an agent's sandbox.
  if (!stat && worktree) await establish(() => keepShown(isolated, worktree.gitDir, work));
  const leftOut = new Set(work.leftOut.map(({ path }) => path));
  const files = [...listed.filter(({ path }) => !leftOut.has(path)), ...work.leftOut.map(leftOutFile)];
  const result: DiffResult = {
    path: worktree?.path ?? null,
    branch: work.branch ?? null,
    base: work.base ?? null,
    partlyLanded: work.partlyLanded,
    snapshot: nameOfSnapshot(work),
    since: seen ? "seen" : "base",
    seenAt: seen?.at ?? null,
    seenUnknown: isUnknown(last) ? last.unknown : null,
    paused: (worktree && pausedOperation(worktree.gitDir)) ?? null,
    added: files.reduce((sum, { added }) => sum + added, 0),
    deleted: files.reduce((sum, { deleted }) => sum + deleted, 0),
    files,
  };
  return { result, range, listed };
}

/** All of a worktree's work since it left its base: commits, edits and untracked files. It takes a branch too. */
export function diff(options: DiffOptions = {}): Promise<DiffResult> {
  return withProject(options, (project) =>
    withIsolatedRepository(project, async (isolated) => {
      const { result, range, listed } = await compareWork(project, isolated, options);
      if (!options.stat) await readHunks(isolated, range, listed);
      return result;
    }),
  );
}
