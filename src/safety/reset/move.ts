// Moves a branch and its clean checkout to another commit, for `sync` and for undoing one. Unlike a reset it saves no
// files, because it overwrites none.
//
// 1. Refuse if a file that git does not track, even an ignored one, stands where the new commit has one.
// 2. Write the intent, pin both commits, and write the branch's new settings.
// 3. Move the files, the index and the branch with one git call, which is not forced.
// 4. Journal the move if all of that worked. If not, take back the branch, its files (`moved-files.ts`) and the rest.
//
// After a kill the next command does step 4, so the branch ends wholly new or wholly old.

import { basename, join } from "node:path";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { withLock } from "../../base/lock.js";
import { MARKS } from "../../base/processes.js";
import { retry } from "../../base/retry.js";
import { shellWord, someOf } from "../../base/text.js";
import { endMarked } from "../../exec/processes.js";
import {
  type BranchSettings,
  branchSetting,
  dropBranchSetting,
  writeBranchSettings,
} from "../../git/branch-settings.js";
import { type GitOptions, gitErrorText, isContention, runGit } from "../../git/git.js";
import { branchRef, branchTip, readReflog, updateRefs } from "../../git/refs.js";
import { placeOf, readHead } from "../../git/worktrees.js";
import { checkedOutBranches } from "../../repo/branches.js";
import { leaseLock } from "../../repo/locks.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { readWorktreeStatus } from "../facts/status.js";
import type { Undoable } from "../journal/entries.js";
import { clearIntent, writeIntent } from "../journal/intents.js";
import { newStamp, readJournal } from "../journal/journal.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { reportRecovery, reportRetry } from "../journal/report.js";
import { pinUpdates, unpinUpdates } from "../store/pins.js";
import { closeReset } from "./checkout.js";
import { deleteLocksOfMove } from "./move-locks.js";
import { type Checkout, takeBackFiles, untrackedInTheWay } from "./moved-files.js";

export interface Move {
  branch: string;
  from: string;
  to: string;
  /** The worktree that has the branch, if any does. The caller holds its lease, and has found it clean. */
  checkout: Checkout | undefined;
  /** The settings that change with it. An empty one is taken out of the config. */
  settings: BranchSettings;
  /** What the worktree's reflog says of it. */
  reason: string;
  /** It undoes an earlier move, whose entry pins both commits. So it gets no entry of its own. */
  undoes?: boolean | undefined;
}

const changedMeanwhile = (branch: string): CoppiceError =>
  new CoppiceError("preserved", `${branch} changed meanwhile.`, "Look at it, and try again: coppice list");

/** A mark of the move's own, so that ending its git calls spares whatever setup has left running in the worktree. */
const markOf = ({ id }: Undoable): string => `move-${id}`;

/** For the git calls that write to the checkout. The reflog is needed even where the user has turned reflogs off. */
const writing = (entry: Undoable, env: Record<string, string> = {}): GitOptions => ({
  env: { ...env, [MARKS]: markOf(entry) },
  config: ["core.hooksPath=/dev/null", "core.logAllRefUpdates=true"],
});

async function putSettings(project: Project, branch: string, settings: BranchSettings): Promise<void> {
  for (const [key, value] of Object.entries(settings))
    await (value ? writeBranchSettings(project, branch, { [key]: value }) : dropBranchSetting(project, branch, key));
}

/** The commits from which the branch has gone to the move's new one, oldest first. */
async function arrivalsFrom(project: Project, { branch = "", resetTo }: Undoable): Promise<string[]> {
  const log = (await readReflog(project, branchRef(branch))).map(({ commit }) => commit);
  return log.filter((commit, at) => commit !== resetTo && log[at + 1] === resetTo);
}

async function checkOut(project: Project, entry: Undoable, checkout: Checkout, reason: string): Promise<void> {
  const { branch = "", head, resetTo = "" } = entry;
  const flags = ["--quiet", "--no-overwrite-ignore", "--no-recurse-submodules", "--no-track"];
  const args = ["checkout", ...flags, "-B", branch, resetTo, "--"];
  const options = writing(entry, { GIT_REFLOG_ACTION: reason });
  // Git locks the index before it writes anything, and the ref after, when a second try would meet moved files.
  const indexIsLocked = (error: unknown): boolean => isContention(error) && messageOf(error).includes("index.lock");
  const result = await retry(
    () => runGit(placeOf(project, checkout), args, options),
    indexIsLocked,
    reportRetry(project),
  );
  // Git moves the branch and exits with 0 even if it could not write or delete some of the files.
  if (/^(error: (unable to|cannot)|warning: unable to unlink)/m.test(result.stderr))
    throw new CoppiceError("git-failed", `git checkout failed: ${gitErrorText(result)}`, "coppice doctor");
  // `checkout` cannot be told where the branch must stand, so the reflog shows whether a commit slipped in before it.
  if (((await arrivalsFrom(project, entry)).at(-1) ?? head) !== head) throw changedMeanwhile(branch);
}

async function isAsExpected(project: Project, { branch, from, checkout }: Move): Promise<boolean> {
  if ((await branchTip(project, branch)) !== from) return false;
  return checkout
    ? (await readHead(placeOf(project, checkout))).branch === branch
    : !(await checkedOutBranches(project)).has(branch);
}

/** The move's worktree, if that is still there, on the branch and in no paused operation. */
async function checkoutOf(project: Project, { metadata, branch }: Undoable): Promise<Checkout | undefined> {
  if (!metadata) return undefined;
  const gitDir = join(project.gitDir, "worktrees", metadata);
  const worktree = await readWorktreeStatus(project, gitDir, { ignoreCaller: true, leaseHeld: true });
  return worktree?.presence === "present" && worktree.branch === branch && !worktree.paused ? worktree : undefined;
}

/** Takes back step 3, from wherever it got to. A commit that slipped in before it becomes the tip again. */
async function takeBackBranch(project: Project, entry: Undoable, checkout: Checkout | undefined): Promise<void> {
  const { branch = "", head = "", resetTo: to = "" } = entry;
  const origin = (await arrivalsFrom(project, entry)).at(-1) ?? head;
  let from = await branchTip(project, branch);
  if (from === to) {
    from = origin;
    const place = checkout ? placeOf(project, checkout) : project;
    await updateRefs(place, [{ ref: branchRef(branch), to: from, from: to }], "taken back");
  }
  if (!from || !checkout) return;
  const { edited, saved } = await takeBackFiles(project, checkout, { origin, from, to }, writing(entry));
  if (saved) reportRecovery(project, `Saved what looked half written in ${checkout.path}: coppice restore ${saved}`);
  if (edited.length === 0) return;
  const message = `The sync of ${branch} did not finish. Edits made since then stay, in ${someOf(edited)}.`;
  warn(project.context, message, `See them: git -C ${shellWord(checkout.path)} status`);
}

/** Takes back step 2. */
async function abandon(project: Project, entry: Undoable): Promise<void> {
  const { branch = "", branchSettings = {} } = entry;
  const gone = !(await branchTip(project, branch));
  const before = Object.entries(branchSettings).map(([key, value]) => [key, gone ? "" : value]);
  await putSettings(project, branch, Object.fromEntries(before));
  await updateRefs(project, unpinUpdates(entry), "taken back");
  clearIntent(project, entry.id);
}

async function complete(project: Project, entry: Undoable): Promise<void> {
  if (entry.routine) clearIntent(project, entry.id);
  else await closeReset(project, entry);
}

/** Whether a killed move got through step 3, whatever has been done with the branch since. */
async function hasMoved(project: Project, entry: Undoable): Promise<boolean> {
  const { id, branch = "", head = "", resetTo } = entry;
  // Where only settings change, nothing but the journal shows that all of them were written.
  if (head === resetTo) return readJournal(project).entries.some((other) => other.id === id);
  const tip = await branchTip(project, branch);
  const arrivals = await arrivalsFrom(project, entry);
  return tip !== head && (arrivals.includes(head) || (tip === resetTo && arrivals.length === 0));
}

/** Settles a move whose command was killed. The caller holds the lease, but not the repository's lock. */
export async function settleKilledMove(project: Project, entry: Undoable): Promise<void> {
  await endMarked(project, markOf(entry));
  const checkout = await checkoutOf(project, entry);
  await deleteLocksOfMove(project, entry, checkout);
  const moved = await hasMoved(project, entry);
  if (!moved && entry.head !== entry.resetTo) await takeBackBranch(project, entry, checkout);
  await (moved ? complete : abandon)(project, entry);
  reportRecovery(project, `${moved ? "Finished" : "Took back"} the interrupted sync of ${entry.branch}.`);
}

async function takeBackFailedMove(project: Project, entry: Undoable, error: unknown): Promise<void> {
  // Git may have been killed, and have left a filter running and its own locks.
  await endMarked(project, markOf(entry));
  const checkout = await checkoutOf(project, entry);
  if (!isContention(error)) await deleteLocksOfMove(project, entry, checkout);
  await takeBackBranch(project, entry, checkout);
}

async function applyMove(given: Project, move: Move): Promise<string> {
  const project = uninterruptible(given);
  const { branch, from, to, checkout, settings, reason, undoes } = move;
  const before = Object.keys(settings).map((key) => [key, branchSetting(project, branch, key) ?? ""]);
  const entry: Undoable = {
    ...newStamp(project),
    kind: "reset",
    cause: "sync",
    ...(checkout && { path: checkout.path, metadata: basename(checkout.gitDir) }),
    root: project.root,
    branch,
    head: from,
    resetTo: to,
    branchSettings: Object.fromEntries(before),
    pins: undoes ? [] : [...new Set([from, to])],
    files: [],
    bytes: 0,
    routine: undoes,
  };
  let begun = false;
  const moveItself = async (): Promise<void> => {
    if (!(await isAsExpected(project, move))) throw changedMeanwhile(branch);
    begun = true;
    if (checkout) await checkOut(project, entry, checkout, reason);
    else await updateRefs(project, [{ ref: branchRef(branch), to, from }], "synced");
  };
  writeIntent(project, { entry, decided: true });
  try {
    await updateRefs(project, pinUpdates(entry), "pinned");
    await putSettings(project, branch, settings);
    // The repository's lock keeps a start from giving the branch a worktree just now.
    if (from !== to) await (checkout ? moveItself() : withRepositoryLock(project, moveItself));
  } catch (error) {
    try {
      if (begun) await takeBackFailedMove(project, entry, error);
      await abandon(project, entry);
    } catch (cause) {
      // The intent stays, and the next command tries again.
      warn(project.context, `Could not take back the sync of ${branch}: ${messageOf(cause)}`, "coppice doctor");
    }
    throw error;
  }
  await complete(project, entry);
  return entry.id;
}

/** Returns the id of its journal entry. If it throws, the branch and its files are as they were. */
export async function moveBranch(project: Project, move: Move): Promise<string> {
  const { checkout, branch, from, to } = move;
  // Recovery leaves an intent alone while its path is leased, and those with no path share one lease.
  if (!checkout) return withLock(leaseLock(project, ""), project.context.signal, () => applyMove(project, move));
  const inTheWay = await untrackedInTheWay(project, checkout.path, from, to);
  if (inTheWay.length === 0) return applyMove(project, move);
  const [first = ""] = inTheWay.map((file) => join(checkout.path, file));
  throw new CoppiceError(
    "preserved",
    `Moving ${branch} would overwrite ${someOf(inTheWay)}, which git does not track there.`,
    `Move it aside, and try again: mv ${shellWord(first)} ${shellWord(`${first}.mine`)}`,
  );
}
