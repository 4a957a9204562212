// Resets a branch and its worktree to another commit, in a way that `restore` can undo. Ignored files stay in place.
//
// 1. Ask the gate, so that nobody's files change under them.
// 2. Under the repository's lock, move the work to the saved store and pin the commits.
// 3. Look again, since someone may have saved a file while the lock was awaited. Then decide.
// 4. Check out the new commit, and journal the entry.
//
// Steps 1, 3 and 4 run the project's filters, which can take minutes. They hold only the worktree's lease, which keeps
// other commands away from this worktree and lets them go on with the rest.

import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { listDirectory, makePrivateDirectory } from "../../base/files.js";
import { shellWord } from "../../base/text.js";
import { markedEnv } from "../../exec/processes.js";
import { git } from "../../git/git.js";
import { branchRef, readRefs, updateRefs } from "../../git/refs.js";
import { placeOf } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { commitsOfMetadata, commitsToPin } from "../facts/commits-to-pin.js";
import type { Contents } from "../facts/contents.js";
import type { WorktreeFacts } from "../facts/inspect.js";
import { inspectWorktrees } from "../facts/inspect.js";
import type { WorktreeStatus } from "../facts/status.js";
import { readWorktreeStatus } from "../facts/status.js";
import { judgeRemoval, preserve } from "../gate.js";
import type { Undoable } from "../journal/entries.js";
import { writeIntent } from "../journal/intents.js";
import { newStamp } from "../journal/journal.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { retryOnGitLock } from "../journal/report.js";
import { takeBackOnFailure } from "../journal/take-back.js";
import type { Policy, Verdict } from "../policy.js";
import { movePath } from "../store/move.js";
import { holdStagedBlobs, pinUpdates, withTip } from "../store/pins.js";
import { closeEntry, makeRoom, measureFiles, saveFiles } from "../store/save.js";
import { savedPaths } from "../store/saved.js";
import { checkOutBase, closeReset, filesInTheWay, isUntouched } from "./checkout.js";

/** The files of a paused operation. */
const PAUSED = /^(rebase-(merge|apply)|sequencer|(MERGE|BISECT)_\w+|(CHERRY_PICK|REVERT|REBASE)_HEAD|AUTO_MERGE)$/;

async function saveMetadata(project: Project, entry: Undoable, gitDir: string): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  makePrivateDirectory(metadata);
  for (const name of listDirectory(gitDir)) {
    if (/^(index|sharedindex\.\w+)$/.test(name)) copyFileSync(join(gitDir, name), join(metadata, name));
    else if (PAUSED.test(name)) await movePath(project, join(gitDir, name), join(metadata, name));
  }
}

/** The gate's policy for a reset: work is saved, so only a lock, another user or an unknown fact refuses it. */
const POLICY: Policy = { scope: "own", now: 0, minAge: 0, conservative: false, branches: "any", work: "save" };

const refusal = (path: string, { detail, hint = "See who is in it: coppice list" }: Verdict): CoppiceError =>
  new CoppiceError("preserved", `${path} was not reset: ${detail}.`, hint);

interface Resettable {
  worktree: WorktreeFacts;
  contents: Contents;
  tip: string;
}

async function requireResettable(project: Project, { path, gitDir, branch }: ResetTarget): Promise<Resettable> {
  const [status, refs] = await Promise.all([
    readWorktreeStatus(project, gitDir, { ignoreCaller: true, leaseHeld: true }),
    readRefs(project),
  ]);
  const [worktree] = (await inspectWorktrees(project, refs, status ? [status] : [], { skipProof: true })).worktrees;
  const tip = refs.get(branchRef(branch));
  if (!worktree || !tip) throw refusal(path, preserve("changed", "it or its branch is gone", "coppice doctor"));
  const verdict = judgeRemoval(worktree, POLICY);
  if (verdict.action !== "remove" || isUnknown(worktree.contents)) throw refusal(path, verdict);
  return { worktree, contents: worktree.contents, tip };
}

/** The entry that says what the reset must save and pin. Undefined if there is nothing to reset. */
async function entryFor(
  project: Project,
  { worktree, contents, tip }: Resettable,
  branch: string,
  to: string,
): Promise<Undoable | undefined> {
  const { path, gitDir, detachedAt } = worktree;
  const inProgress = contents.changed.length > 0 || typeof worktree.paused === "string";
  if (tip === to && !detachedAt && !inProgress && contents.untracked.length === 0) return undefined;
  const overwritten = await filesInTheWay(project, path, contents.head ?? tip, to);
  const saved = measureFiles(project, path, [...contents.changed, ...contents.untracked, ...overwritten]);
  const commits = [tip, ...(await commitsOfMetadata(project, gitDir))];
  const [pins = []] = await commitsToPin(project, [commits], { losing: [branch], held: [to] });
  pins.push(...(await holdStagedBlobs(project, contents.staged)));
  const where = { path, root: project.root, metadata: basename(gitDir), branch, head: tip, detachedAt, resetTo: to };
  return { ...newStamp(project), kind: "reset", ...where, pins: withTip(tip, pins), inProgress, ...saved };
}

/** Saves all that `restore` needs, and decides the reset. Any failure takes it back. */
async function saveAndDecideReset(project: Project, entry: Undoable, worktree: WorktreeStatus): Promise<void> {
  const { path, gitDir } = worktree;
  // Another process's lock on the index would stop the checkout half-way, so it is met before anything has moved.
  await retryOnGitLock(project, () =>
    git(placeOf(project, worktree), ["update-index", "--force-write-index"], { env: markedEnv(path) }),
  );
  await takeBackOnFailure(project, { entry }, async () => {
    await withRepositoryLock(project, async () => {
      const noRoom = makeRoom(project, entry);
      if (noRoom) throw refusal(path, noRoom);
      writeIntent(project, { entry, decided: false });
      if (entry.inProgress) await saveMetadata(project, entry, gitDir);
      await saveFiles(project, { entry }, path);
    });
    if (!(await isUntouched(project, entry, worktree)))
      throw refusal(path, preserve("changed", "it changed meanwhile", `git -C ${shellWord(path)} status`));
    writeIntent(project, { entry, decided: true });
  });
}

export interface ResetTarget {
  path: string;
  gitDir: string;
  branch: string;
}

/** Returns the id that undoes it, or undefined if there was nothing to reset. Needs the worktree's lease. */
export async function resetWorktree(project: Project, target: ResetTarget, to: string): Promise<string | undefined> {
  const resettable = await requireResettable(project, target);
  const entry = await entryFor(project, resettable, target.branch, to);
  if (!entry) return undefined;
  await saveAndDecideReset(project, entry, resettable.worktree);
  try {
    await checkOutBase(project, entry, placeOf(project, resettable.worktree));
  } catch (error) {
    const cause = `${target.path} was only partly reset: ${messageOf(error)}`;
    throw new CoppiceError("start-failed", cause, `What it held is saved: coppice restore ${entry.id}`);
  } finally {
    await closeReset(project, entry);
  }
  return entry.id;
}

/** Resets a branch that has no worktree. Needs the repository's lock. */
export async function resetBranch(
  project: Project,
  path: string,
  { branch, tip, to }: Record<"branch" | "tip" | "to", string>,
): Promise<void> {
  const entry: Undoable = {
    ...newStamp(project),
    kind: "reset",
    path,
    root: project.root,
    branch,
    head: tip,
    resetTo: to,
    pins: [tip],
    files: [],
    bytes: 0,
  };
  closeEntry(project, entry);
  await updateRefs(project, [...pinUpdates(entry), { ref: branchRef(branch), to, from: tip }], "reset");
}
