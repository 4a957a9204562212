// Gets a checked-out worktree for a branch. It decides from what it inspects, never from git's error text, and never
// forces anything.
//
// 1. Choose the branch's name, and look at its ref and at any worktree that has it (inspect.ts).
// 2. Repair what would stop the start, such as a registration whose directory is gone (plan.ts, recover.ts).
// 3. Take the lease of the existing worktree; or free a path, make the branch and register an empty worktree.
// 4. Write the files (checkout.ts), or take them from a spare checkout (spares/spares.ts).
//
// Steps 1 to 3 hold the repository's lock, so that racing starts agree on one worktree. Step 4 can take minutes, so it
// holds only the lease. Git's own lock stays on the worktree until then, which shows a later start that it is half-made.

import { join } from "node:path";
import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError, messageOf, toCoppiceError } from "../base/errors.js";
import { type CoppiceEvent, warn } from "../base/events.js";
import { exists } from "../base/files.js";
import { isLocked, type Lock, tryLock, waitForLock } from "../base/lock.js";
import { shellWord } from "../base/text.js";
import type { WorktreeLocation } from "../exec/target.js";
import { clashingBranch, requireBranchName } from "../git/branch-name.js";
import { type BranchSettings, dropBranchSettings, UNTRUSTED_KEY, writeBranchSettings } from "../git/branch-settings.js";
import { git } from "../git/git.js";
import { reftableLock } from "../git/lock-files.js";
import { branchesIn, branchRef, type Refs, readRefs, updateRefs } from "../git/refs.js";
import { remoteBranchNamed } from "../git/remote.js";
import { isTrue } from "../git/repository.js";
import { listWorktrees } from "../git/worktrees.js";
import { CREATED_MESSAGE, isClaimed } from "../repo/branches.js";
import { leaseLock } from "../repo/locks.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { holdReserve } from "../safety/disk-reserve.js";
import type { WorktreeStatus } from "../safety/facts/status.js";
import type { Intent } from "../safety/journal/entries.js";
import { pendingResets } from "../safety/journal/intents.js";
import { appendNote } from "../safety/journal/journal.js";
import { withRepositoryLock } from "../safety/journal/recovery.js";
import { reportRecovery, reportRetry, retryOnGitLock } from "../safety/journal/report.js";
import { remakeBranch } from "../safety/repair/branch.js";
import { finishKilledReset } from "../safety/reset/killed.js";
import { resetBranch } from "../safety/reset/reset.js";
import { emptyTrashInBackground } from "../safety/trash.js";
import { checkOut, completeCheckout, makeParent, register, unregister } from "./checkout.js";
import { decryptWorktree, linkGitCryptKeys } from "./git-crypt.js";
import { inspectStart } from "./inspect.js";
import { planStart } from "./plan.js";
import { claimPath, recover } from "./recover.js";

export interface WorktreeRequest {
  branch: string;
  /** `unique` takes a free name if this one is taken; `owned` is for the run that has claimed it. */
  naming: "exact" | "unique" | "owned";
  /** Where a branch that does not exist yet starts, and the settings it gets. */
  origin: () => { commit: string; settings: BranchSettings };
  /** Move an existing branch that has no worktree to the origin first. */
  reset?: boolean | undefined;
  /** False neither takes nor leaves a spare checkout. */
  warm?: boolean | undefined;
}

export interface EnsuredWorktree extends WorktreeLocation {
  branch: string;
  /** The branch's commit. */
  tip: string;
  how: "created" | "attached" | "reused";
  /** The worktree as it was found, if it was reused. */
  found: WorktreeStatus | undefined;
  /** Keeps sweeps and other starts away until it is released. */
  lease: Lock;
  /** Its files came from a spare checkout. */
  fromSpare?: boolean;
}

/** A branch's usual directory. Slashes become hyphens, so that one worktree never lies inside another. */
export const directoryFor = (project: Project, branch: string): string =>
  join(project.worktreesDir, branch.replaceAll("/", "-"));

const ignoresCase = (project: Project): boolean => isTrue(project.settings.get("core.ignorecase"));

function requireNoClash(project: Project, refs: Refs, branch: string): void {
  const clash = refs.has(branchRef(branch))
    ? undefined
    : clashingBranch(branch, branchesIn(refs), ignoresCase(project));
  if (!clash) return;
  const hint = `Take a free name: ${coppiceCommand(["start", branch], { "--unique": true })}`;
  throw new CoppiceError("branch-clash", `The branch ${branch} cannot exist beside the branch ${clash}.`, hint);
}

/** A name like `wanted` that no branch, local or remote, and no live run has. */
export async function freeBranchName(project: Project, refs: Refs, wanted: string): Promise<string> {
  const branches = branchesIn(refs);
  const clashes = (name: string): string | undefined => clashingBranch(name, branches, ignoresCase(project));
  // Beside a branch `a`, git can hold no `a/b` whatever its number, so the name becomes `a-b`.
  const stem = (clashes(`${wanted}-0`)?.length ?? wanted.length) < wanted.length ? wanted.replaceAll("/", "-") : wanted;
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    requireBranchName(name);
    const taken = refs.has(branchRef(name)) || remoteBranchNamed(project, refs, name);
    if (!taken && !clashes(name) && !exists(join(project.gitDir, branchRef(name))) && !(await isClaimed(project, name)))
      return name;
  }
}

async function chooseName(project: Project, refs: Refs, { branch, naming }: WorktreeRequest): Promise<string> {
  if (naming === "unique") return freeBranchName(project, refs, branch);
  if (naming === "owned" || !(await isClaimed(project, branch))) return branch;
  const other = await freeBranchName(project, refs, branch);
  reportRecovery(project, `A live task owns ${branch}, so this worktree is on ${other}.`);
  return other;
}

async function makeBranch(
  project: Project,
  branch: string,
  { commit, settings }: ReturnType<WorktreeRequest["origin"]>,
): Promise<void> {
  // The settings come first, so that a kill never leaves a branch that has forgotten its base or that it is untrusted.
  await dropBranchSettings(project, branch);
  await writeBranchSettings(project, branch, settings, reportRetry(project)).catch((error: unknown) => {
    if (settings[UNTRUSTED_KEY]) throw error;
    warn(project.context, `${branch} will not remember its base: ${messageOf(error)}`, "coppice doctor");
  });
  const args = ["update-ref", "--create-reflog", "-m", CREATED_MESSAGE, branchRef(branch), commit, ""];
  await retryOnGitLock(project, () => git(project, args));
}

async function takeBackBranch(project: Project, branch: string, commit: string): Promise<void> {
  await updateRefs(project, [{ ref: branchRef(branch), to: null, from: commit }], "taken back").catch(() => {});
  await dropBranchSettings(project, branch);
}

/** Another command is at work on the branch's worktree, or was killed while it reset it. */
interface Busy {
  busyPath: string;
  reset?: Intent | undefined;
}

async function busyWithReset(project: Project, branch: string): Promise<Busy | undefined> {
  const reset = pendingResets(project).get(branch);
  if (!reset) return undefined;
  const busyPath = reset.entry.path ?? "";
  return reset.decided || (await isLocked(leaseLock(project, busyPath))) ? { busyPath, reset } : undefined;
}

/** Steps 1 to 3. Needs the repository's lock. */
async function findOrRegister(project: Project, request: WorktreeRequest): Promise<EnsuredWorktree | Busy> {
  const refs = await readRefs(project);
  const branch = await chooseName(project, refs, request);
  requireNoClash(project, refs, branch);
  const busy = await busyWithReset(project, branch);
  if (busy) return busy;
  const worktrees = await listWorktrees(project);
  const facts = await inspectStart(project, worktrees, refs, branch);
  const { recoveries, reuse } = planStart(facts);
  let lease = reuse && (await tryLock(leaseLock(project, reuse.path)));
  if (reuse && !lease) return { busyPath: reuse.path };
  let newTip: string | undefined;
  try {
    if (!reuse) makeParent(project, directoryFor(project, branch));
    let tip =
      facts.ref === "broken"
        ? await remakeBranch(project, branch, () => request.origin().commit)
        : refs.get(branchRef(branch));
    for (const recovery of recoveries) await recover(project, recovery);
    if (reuse && lease)
      return { path: reuse.path, gitDir: reuse.gitDir, branch, tip: tip ?? "", how: "reused", found: reuse, lease };

    const isRepaired = recoveries.length > 0 || facts.ref === "broken";
    const claimed = await claimPath(project, directoryFor(project, branch), true, isRepaired ? undefined : worktrees);
    lease = claimed.lease;
    if (!tip) {
      const origin = request.origin();
      tip = newTip = origin.commit;
      await makeBranch(project, branch, origin);
    } else if (request.reset && tip !== request.origin().commit) {
      await resetBranch(project, claimed.path, { branch, tip, to: request.origin().commit });
      tip = request.origin().commit;
    }
    const registered = await register(project, claimed.path, { branch }, claimed.worktrees);
    return { ...registered, branch, tip, how: newTip ? "created" : "attached", found: undefined, lease };
  } catch (error) {
    if (newTip) await takeBackBranch(project, branch, newTip);
    lease?.release();
    throw error;
  }
}

/** Finds or registers the worktree, and waits without the repository's lock while another command has it. */
async function leaseWorktree(project: Project, request: WorktreeRequest): Promise<EnsuredWorktree> {
  for (;;) {
    const found = await withRepositoryLock(project, () => findOrRegister(project, request));
    if (!("busyPath" in found)) return found;
    (await waitForLock(leaseLock(project, found.busyPath), project.context.signal)).release();
    if (found.reset) await finishKilledReset(project, found.reset);
  }
}

/** Step 4. A new worktree whose checkout fails is taken back, with its branch if that is new too. */
async function writeFiles(project: Project, worktree: EnsuredWorktree, warm = true): Promise<void> {
  if (worktree.found) {
    if (worktree.found.lockHolder === "half-made") await completeCheckout(project, worktree, worktree.tip);
    else if (linkGitCryptKeys(project, worktree.gitDir)) await decryptWorktree(project, worktree);
    return;
  }
  try {
    const { branch, path } = worktree;
    holdReserve(project);
    worktree.fromSpare = await checkOut(project, worktree, worktree.tip, warm ? "if-large" : "none");
    appendNote(project, { kind: "start", branch, path, message: `Started ${branch} in ${path}.` });
  } catch (error) {
    await withRepositoryLock(uninterruptible(project), async () => {
      unregister(project, worktree);
      if (worktree.how === "created") await takeBackBranch(project, worktree.branch, worktree.tip);
    });
    emptyTrashInBackground(project);
    throw error;
  }
}

/** The error of a start that failed, with the recoveries that it had tried. */
function startError(project: Project, branch: string, thrown: unknown, tried: readonly string[]): CoppiceError {
  const error = toCoppiceError(thrown);
  const attempts = tried.length > 0 ? ` Tried: ${tried.join(" ")}` : "";
  if (error.code !== "git-failed")
    return new CoppiceError(error.code, error.message + attempts, error.hint, { cause: error.cause });
  const lock =
    /'([^']+\.lock)': File exists/.exec(error.message)?.[1] ??
    (/cannot lock references/.test(error.message) && reftableLock(project.gitDir));
  const hint = lock ? `If no git process is running: rm ${shellWord(lock)}` : error.hint;
  return new CoppiceError(
    "start-failed",
    `Could not make a worktree for ${branch}: ${error.message}.${attempts}`,
    hint,
  );
}

/** Gets a checked-out worktree for a branch, from whatever state it finds. A failure takes back what it made. */
export async function ensureWorktree(given: Project, request: WorktreeRequest): Promise<EnsuredWorktree> {
  const tried: string[] = [];
  const onEvent = (event: CoppiceEvent): void => {
    if (event.type === "recovery") tried.push(event.message);
    given.context.onEvent?.(event);
  };
  const project = { ...given, context: { ...given.context, onEvent } };
  let worktree: EnsuredWorktree | undefined;
  try {
    worktree = await leaseWorktree(project, request);
    await writeFiles(project, worktree, request.warm);
    return worktree;
  } catch (thrown) {
    worktree?.lease.release();
    throw startError(project, request.branch, thrown, tried);
  }
}
