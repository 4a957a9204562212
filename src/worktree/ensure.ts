import { join } from "node:path";
import {
  checkOut,
  completeCheckout,
  despiteContention,
  makeParent,
  register,
  reportRetry,
  unregister,
} from "./checkout.js";
import type { ScriptSite } from "../apply/environment.js";
import { recovered } from "../apply/recovered.js";
import { claimSite, recover } from "./recover.js";
import { remakeBranch } from "../safety/repair/branch.js";
import { holdReserve } from "../safety/disk-reserve.js";
import { resetBranch } from "../apply/reset.js";
import { exclusively } from "../apply/settle.js";
import { emptyTrashInBackground } from "../safety/trash.js";
import {
  type BranchSettings,
  branchSetting,
  dropBranchSettings,
  UNTRUSTED_KEY,
  writeBranchSettings,
} from "../git/branch-settings.js";
import { git } from "../git/git.js";
import { branchesIn, branchRef, type Refs, readRefs, remoteRef, updateRefs } from "../git/refs.js";
import { isTrue } from "../git/repository.js";
import { isClaimed } from "../inspect/branches.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { inspectStart } from "./inspect.js";
import { clashingBranch, requireBranchName } from "../git/branch-name.js";
import { CoppiceError, messageOf, toCoppiceError } from "../base/errors.js";
import { type CoppiceEvent, warn } from "../base/events.js";
import type { Surface } from "../model/facts.js";
import { shellWord } from "../base/text.js";
import { planStart } from "./plan.js";
import { note } from "../state/journal.js";
import { leaseLock } from "../state/locks.js";
import { exists } from "../base/files.js";
import { type Lock, tryLock, waitForLock } from "../base/lock.js";

export interface WorktreeRequest {
  branch: string;
  /** `unique` takes a free name if this one is taken; `owned` is for the run that has claimed it. */
  naming: "exact" | "unique" | "owned";
  /** Where a branch that does not exist yet starts, and the settings it gets. */
  origin: () => { commit: string; settings: BranchSettings };
  /** Move an existing branch that has no worktree to the origin first. */
  reset?: boolean | undefined;
}

export interface Ensured extends ScriptSite {
  branch: string;
  /** The branch's commit. */
  tip: string;
  how: "created" | "attached" | "reused";
  /** The worktree as it was found, if it was reused. */
  found: Surface | undefined;
  /** Keeps sweeps and other starts away until it is released. */
  lease: Lock;
}

/** Flat, so that `a` and `a/b` never nest. */
export const directoryFor = (project: Project, branch: string): string =>
  join(project.worktreesDir, branch.replaceAll("/", "-"));

const ignoresCase = (project: Project): boolean => isTrue(project.settings.get("core.ignorecase"));

function requireNoClash(project: Project, refs: Refs, branch: string): void {
  const clash = refs.has(branchRef(branch))
    ? undefined
    : clashingBranch(branch, branchesIn(refs), ignoresCase(project));
  if (!clash) return;
  const hint = `Take another name: coppice start ${shellWord(branch)} --unique`;
  throw new CoppiceError("branch-clash", `The branch ${branch} cannot exist beside the branch ${clash}.`, hint);
}

/** A name like `wanted` that no branch, local or remote, and no live run has. */
export async function freeBranchName(project: Project, refs: Refs, wanted: string): Promise<string> {
  const branches = branchesIn(refs);
  const clashes = (name: string): string | undefined => clashingBranch(name, branches, ignoresCase(project));
  // No number helps when a branch is named like a directory of this one.
  const stem = (clashes(`${wanted}-0`)?.length ?? wanted.length) < wanted.length ? wanted.replaceAll("/", "-") : wanted;
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    requireBranchName(name);
    const taken = refs.has(branchRef(name)) || (project.remote && refs.has(remoteRef(project.remote, name)));
    if (!taken && !clashes(name) && !exists(join(project.gitDir, branchRef(name))) && !(await isClaimed(project, name)))
      return name;
  }
}

async function chooseName(project: Project, refs: Refs, { branch, naming }: WorktreeRequest): Promise<string> {
  if (naming === "unique") return freeBranchName(project, refs, branch);
  if (naming === "owned" || !(await isClaimed(project, branch))) return branch;
  const other = await freeBranchName(project, refs, branch);
  recovered(project, `A live task owns ${branch}, so this worktree is on ${other}.`);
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
  const args = ["update-ref", "--create-reflog", "-m", "branch: Created by coppice", branchRef(branch), commit, ""];
  await despiteContention(project, () => git(project, args));
}

async function takeBackBranch(project: Project, branch: string, commit: string): Promise<void> {
  await updateRefs(project, [{ ref: branchRef(branch), to: null, from: commit }], "taken back").catch(() => {});
  await dropBranchSettings(project, branch);
}

/** The part under the repository's lock. Returns the lease to wait for, if another command is making this worktree. */
async function obtain(project: Project, request: WorktreeRequest): Promise<Ensured | string> {
  const refs = await readRefs(project);
  const branch = await chooseName(project, refs, request);
  requireNoClash(project, refs, branch);
  const facts = await inspectStart(project, refs, branch);
  const { recoveries, reuse } = planStart(facts);
  let lease = reuse && (await tryLock(leaseLock(project, reuse.path)));
  if (reuse && !lease) return leaseLock(project, reuse.path);
  let made: string | undefined;
  try {
    if (!reuse) makeParent(directoryFor(project, branch));
    let tip =
      facts.ref === "broken"
        ? await remakeBranch(project, branch, () => request.origin().commit)
        : refs.get(branchRef(branch));
    for (const recovery of recoveries) await recover(project, recovery);
    if (reuse && lease)
      return { path: reuse.path, gitDir: reuse.gitDir, branch, tip: tip ?? "", how: "reused", found: reuse, lease };

    const site = await claimSite(project, directoryFor(project, branch));
    lease = site.lease;
    if (!tip) {
      const origin = request.origin();
      tip = made = origin.commit;
      await makeBranch(project, branch, origin);
    } else if (request.reset && tip !== request.origin().commit) {
      await resetBranch(project, site.path, { branch, tip, to: request.origin().commit });
      tip = request.origin().commit;
    }
    const registered = await register(project, site.path, { branch });
    return { ...registered, branch, tip, how: made ? "created" : "attached", found: undefined, lease };
  } catch (error) {
    if (made) await takeBackBranch(project, branch, made);
    lease?.release();
    throw error;
  }
}

async function materialise(project: Project, worktree: Ensured): Promise<void> {
  const trusted = !branchSetting(project, worktree.branch, UNTRUSTED_KEY);
  if (worktree.found) {
    if (worktree.found.lockHolder === "half-made") await completeCheckout(project, worktree, worktree.tip, trusted);
    return;
  }
  try {
    const { branch, path } = worktree;
    holdReserve(project);
    await checkOut(project, worktree, worktree.tip, trusted);
    note(project, { kind: "start", branch, path, message: `Started ${branch} in ${path}.` });
  } catch (error) {
    await exclusively(uninterruptible(project), async () => {
      unregister(project, worktree);
      if (worktree.how === "created") await takeBackBranch(project, worktree.branch, worktree.tip);
    });
    emptyTrashInBackground(project);
    throw error;
  }
}

/** Gets a checked-out worktree for a branch, from whatever state it finds. A failure takes back what it made. */
export async function ensureWorktree(given: Project, request: WorktreeRequest): Promise<Ensured> {
  const tried: string[] = [];
  const onEvent = (event: CoppiceEvent): void => {
    if (event.type === "recovery") tried.push(event.message);
    given.context.onEvent?.(event);
  };
  const project = { ...given, context: { ...given.context, onEvent } };
  let obtained: Ensured | string | undefined;
  try {
    for (;;) {
      obtained = await exclusively(project, () => obtain(project, request));
      if (typeof obtained !== "string") break;
      (await waitForLock(obtained, project.context.signal)).release();
    }
    await materialise(project, obtained);
    return obtained;
  } catch (thrown) {
    if (typeof obtained === "object") obtained.lease.release();
    const error = toCoppiceError(thrown);
    const attempts = tried.length > 0 ? ` Tried: ${tried.join(" ")}` : "";
    if (error.code !== "git-failed")
      throw new CoppiceError(error.code, error.message + attempts, error.hint, { cause: error.cause });
    const lock = /'([^']+\.lock)': File exists/.exec(error.message)?.[1];
    const hint = lock ? `If no git process is running: rm ${shellWord(lock)}` : error.hint;
    throw new CoppiceError(
      "start-failed",
      `Could not make a worktree for ${request.branch}: ${error.message}.${attempts}`,
      hint,
    );
  }
}
