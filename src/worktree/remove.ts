// Removes a worktree for a command. It joins the gate and the removal of safety/ to what that folder cannot import,
// which is keeping the worktree's dependencies and its checkout as spares.

import { CoppiceError, throwIfAborted, toCoppiceError } from "../base/errors.js";
import { exists } from "../base/files.js";
import { withLock } from "../base/lock.js";
import { processesByDirectory } from "../base/processes.js";
import { takeLateCommits } from "../exec/confine/exchange.js";
import { endMarked } from "../exec/processes.js";
import type { Refs } from "../git/refs.js";
import { branchRef, readRefs } from "../git/refs.js";
import { isLanded } from "../proof/landing-type.js";
import { removalLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import type { Decision } from "../safety/decision.js";
import { applyStoreLimit, decide, isRemoval } from "../safety/decision.js";
import { spendReserveIfFull } from "../safety/disk-reserve.js";
import { inspectWorktrees } from "../safety/facts/inspect.js";
import type { WorktreeStatus } from "../safety/facts/status.js";
import { type CallerOptions, readWorktreeStatus } from "../safety/facts/status.js";
import { outOfScope, preserve } from "../safety/gate.js";
import { withRepositoryLock } from "../safety/journal/recovery.js";
import type { RemovalOutcome } from "../safety/outcome.js";
import { outcomeOf, removalOutcome } from "../safety/outcome.js";
import type { Policy, Verdict } from "../safety/policy.js";
import type { Removal, RemovedCheckout } from "../safety/removal/entry.js";
import { judgeAgain, type RemovalResult, removeThroughGate } from "../safety/removal/remove.js";
import { awaitSetupProcesses, runTeardown, teardownFor } from "../safety/removal/teardown.js";
import { aroundRemoval } from "../safety/shared-hooks.js";
import { purgingAfter } from "../safety/trash.js";
import { checkoutNoteFile, completeSurveys, hasSpareCheckout, keepSpare } from "../setup/spares/store.js";
import { recordStacks, warnOfOrphans } from "../stacks/follow.js";
import { markBranchIfConfined } from "./begin-confinement.js";
import { maySwapFiles } from "./spares/eligible.js";

/** What the caller knows about a removal beyond the facts. */
interface Extras extends CallerOptions, Partial<Pick<Removal, "safeCommits" | "routine">> {
  /** In a worktree of coppice's own, the mark of the code that ran there. What teardown leaves of it is ended. */
  ownMark?: string | undefined;
  /** The removal is there to free space, so it keeps the checkout only if there is no spare one yet. */
  freesSpace?: boolean | undefined;
}

/** Keeps the checkout as a spare if it may be one. Returns what that has put in the trash. */
async function keepCheckout(
  project: Project,
  facts: WorktreeStatus,
  checkout: RemovedCheckout,
  extras: Extras,
): Promise<string[]> {
  const trash: string[] = [];
  try {
    if (!exists(checkoutNoteFile(facts.gitDir)) || !maySwapFiles(project, facts)) return trash;
    if (extras.freesSpace && hasSpareCheckout(project)) return trash;
    // The gate lets the caller's shell and bystanders stay. They would find themselves in the next user's worktree.
    if ((await processesByDirectory(project.context))(checkout.now).length > 0) return trash;
    await (await import("./spares/keep.js")).keepSpareCheckout(project, facts.gitDir, checkout, trash);
  } catch {
    // Without a spare, git writes the next worktree's files. The removal must go on.
  }
  return trash;
}

function removalOf(project: Project, { facts, branch }: Decision, policy: Policy, extras: Extras): Removal {
  const proof = isLanded(facts.landing) ? [facts.landing.proof] : [];
  const plan = branch && { name: branch.name, commit: branch.commit, delete: branch.verdict.action === "delete" };
  const keepDependencies = (now: string): Promise<void> =>
    keepSpare(project, { path: facts.path, gitDir: facts.gitDir, now });
  return {
    ...extras,
    facts,
    policy,
    keepDependencies,
    keepCheckout: (checkout) => keepCheckout(project, facts, checkout, extras),
    branch: plan,
    safeCommits: [...proof, ...(extras.safeCommits ?? [])],
  };
}

/** Runs the project's teardown, if the worktree needs one, and then removes it. Only the removal takes the lock. */
async function runTeardownAndRemove(project: Project, removal: Removal, ownMark?: string): Promise<RemovalResult> {
  // Confined code may have committed after the last look, as when its coppice was killed. The gate looks again.
  if (removal.policy.work !== "drop") await takeLateCommits(project, removal.facts);
  if (!removal.routine && !removal.branch?.delete) await markBranchIfConfined(project, removal.facts);
  const script = teardownFor(project, removal.facts);
  if (script) {
    // The decision may be minutes old, and a teardown would stop the services of whoever has moved in since.
    const { verdict } = await judgeAgain(project, removal);
    const refusal = isRemoval(verdict) ? await runTeardown(project, removal.facts, script) : verdict;
    if (refusal) return { verdict: refusal };
    if (ownMark) await endMarked(project, ownMark);
    const stillUsed = await awaitSetupProcesses(project, removal.facts.path);
    if (stillUsed) return { verdict: stillUsed };
  }
  await completeSurveys(removal.facts);
  return aroundRemoval(project, removal.facts.path, () =>
    withRepositoryLock(project, () => removeThroughGate(project, { ...removal, teardownRan: Boolean(script) })),
  );
}

/**
 * A failure that left the worktree whole preserves it, so that a sweep can go on with the others. Any other is thrown.
 */
function verdictAfterFailure({ gitDir, path, presence }: WorktreeStatus, thrown: unknown): Verdict {
  const error = toCoppiceError(thrown);
  if (!exists(gitDir) || (presence === "present" && !exists(path))) {
    const hint = "Nothing is lost. Once the cause is gone, finish it: coppice doctor --fix";
    throw new CoppiceError(error.code, `The removal of ${path} stopped half-way: ${error.message}`, hint);
  }
  if (!["file-system", "git-failed", "disk-full", "confine-failed", "no-ports"].includes(error.code)) throw error;
  return preserve("failed", `could not be removed: ${error.message}`, error.hint);
}

/** Applies a decision. The caller holds the worktree's removal lock. */
export async function applyDecision(
  project: Project,
  decision: Decision,
  policy: Policy,
  extras: Extras = {},
): Promise<RemovalOutcome> {
  if (!isRemoval(decision.verdict)) return removalOutcome(decision, policy);
  const removal = removalOf(project, decision, policy, extras);
  const leaving = removal.branch?.delete ? [removal.branch.name] : [];
  const { staying } = await recordStacks(project, { leaving });
  const result = await runTeardownAndRemove(project, removal, extras.ownMark).catch((thrown: unknown) => {
    throwIfAborted(project.context.signal);
    return { verdict: verdictAfterFailure(decision.facts, thrown) };
  });
  const outcome = removalOutcome(decision, policy, result);
  if (outcome.branch?.action === "deleted" && !extras.routine) warnOfOrphans(project, outcome.branch.name, staying);
  return outcome;
}

interface RemovalTarget {
  path: string;
  gitDir: string;
}

export interface RemoveWorktreeOptions extends Extras, Partial<Pick<Policy, "branches" | "work">> {
  /** With `branches: "any"`, the branch goes only if it is still at this commit; else only if it has landed. */
  expected?: string | undefined;
  dryRun?: boolean | undefined;
}

/** The policy for one worktree that the caller names: neither its place nor its age protects it. */
function policyOf(status: WorktreeStatus, refs: Refs, options: RemoveWorktreeOptions): Policy {
  const { branches = "landed", work = "preserve", expected } = options;
  const moved = expected !== undefined && expected !== refs.get(branchRef(status.branch ?? ""));
  return { scope: "own", now: Date.now(), minAge: 0, conservative: false, work, branches: moved ? "landed" : branches };
}

/** Establishes only those costly facts that the policy depends on, and asks the gate. */
async function decideOne(
  project: Project,
  status: WorktreeStatus,
  refs: Refs,
  policy: Policy,
  routine = false,
): Promise<Decision> {
  const inspection = await inspectWorktrees(project, refs, [status], {
    branches: status.busyBranch ? [status.busyBranch] : [],
    skipProof: policy.branches !== "landed",
    skipContents: routine && policy.work !== "preserve",
  });
  const decisions = inspection.worktrees.map((facts) => decide(facts, inspection, policy));
  const [decision] = policy.work === "drop" ? decisions : applyStoreLimit(project, decisions, policy.now);
  return decision as Decision;
}

async function judgeAndRemove(
  project: Project,
  { path, gitDir }: RemovalTarget,
  options: RemoveWorktreeOptions,
): Promise<RemovalOutcome> {
  const extras = { ignoreCaller: true, ...options };
  const [status, refs] = await Promise.all([readWorktreeStatus(project, gitDir, extras), readRefs(project)]);
  if (!status) {
    const gone = { action: "skipped", reason: "already-gone", detail: "already removed" } as const;
    return { worktree: { path, branch: null, ...gone, saved: [] }, trash: [] };
  }
  const policy = policyOf(status, refs, options);
  const skipped = outOfScope(status, policy);
  if (skipped) return { worktree: outcomeOf(status, skipped), trash: [] };
  const decision = await decideOne(project, status, refs, policy, options.routine);
  return options.dryRun ? removalOutcome(decision, policy) : applyDecision(project, decision, policy, extras);
}

/** Removes one worktree through the gate, wherever and however recent it is. The space is freed in the background. */
export async function removeWorktree(
  project: Project,
  target: RemovalTarget,
  options: RemoveWorktreeOptions = {},
): Promise<RemovalOutcome> {
  const remove = (): Promise<RemovalOutcome> => judgeAndRemove(project, target, options);
  if (options.dryRun) return remove();
  spendReserveIfFull(project);
  return purgingAfter(project, () => withLock(removalLock(project, target.path), project.context.signal, remove));
}
