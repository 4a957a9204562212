// Brings branches up to date with their parents and bases.
//
// 1. Choose the branches, and fetch (`choose.ts`).
// 2. Find the own commits of all of them, before any has moved (`plan.ts`).
// 3. Take each branch once its parent is done, and others meanwhile (`branch.ts`). Leave it alone if someone is at work
//    there (`leave-alone.ts`). Rebase it in memory, so that a conflict changes nothing. Only then move the branch and
//    its files, through the journal (`safety/reset/move.ts`), and run setup again if that is outdated. With
//    `resolve`, an agent gets the conflicts first (`resolve.ts`).
// 4. Push, if that was asked for (`push.ts`), and retarget the pull requests whose parents have landed (`retarget.ts`).
//
// The local base is never moved: that is for a landing.

import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { CoppiceError, throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { branchRef } from "../../git/refs.js";
import { requireRemote } from "../../git/remote.js";
import type { Project } from "../../repo/project.js";
import { withRecovery } from "../../safety/with-recovery.js";
import { ancestorsOf } from "../../stacks/parents.js";
import { warnOfUnusedResolveOptions } from "../resolve/options.js";
import { type Syncing, type SyncOutcome, syncBranch } from "./branch.js";
import { chooseSubjects, type SyncSubject, syncCommand } from "./choose.js";
import { lastingReasonTest } from "./leave-alone.js";
import { planSync, type SyncPlan } from "./plan.js";
import { pushSynced } from "./push.js";
import { hasFailed, type SyncedBranch, type SyncOptions, type SyncResult } from "./result.js";
import { retargetSynced } from "./retarget.js";
import { warnOfStaleTargets } from "./stale-targets.js";
import { takeTurn } from "./take-turn.js";

function failure(thrown: unknown): SyncOutcome {
  const { message, hint } = toCoppiceError(thrown);
  return { action: "failed", detail: message.replace(/\.$/, ""), hint };
}

function resultOf(
  { refs, resolving }: Syncing,
  { branch, worktree, target }: SyncSubject,
  outcome: SyncOutcome,
): SyncedBranch {
  const { id, blocked, hint = null, ...rest } = outcome;
  const from = (branch ? refs.get(branchRef(branch)) : worktree?.detachedAt) ?? null;
  const where = { branch: branch ?? null, path: worktree?.path ?? null, onto: branch ? target.label : null };
  return {
    ...where,
    from,
    to: from,
    commits: 0,
    dropped: 0,
    files: [],
    resolution: resolving?.resolutionOf(branch, id !== undefined) ?? null,
    setup: null,
    pushed: false,
    pushProblem: null,
    hint,
    ...rest,
  };
}

/** Syncs each plan after the one that it is put on. The outcomes are in an order in which parents come first. */
async function syncInOrder(syncing: Syncing, plans: readonly SyncPlan[]): Promise<[SyncPlan, SyncOutcome][]> {
  const { signal } = syncing.project.context;
  const below = new Map(plans.map(({ branch, target }) => [branch, { parent: target.name }]));
  const depth = ({ branch }: SyncPlan): number => ancestorsOf(below, branch).length;
  const limit = pLimit(availableParallelism() + 2);
  const started = new Map<string, Promise<SyncOutcome>>();
  const after = async (plan: SyncPlan, parent: SyncOutcome | undefined): Promise<SyncOutcome> => {
    throwIfAborted(signal);
    if (!plan.problem && parent && (hasFailed(parent) || parent.blocked))
      return { action: "skipped", detail: `it waits for ${plan.target.name}`, blocked: true };
    const moved = parent?.to ? { onto: parent.to, target: { ...plan.target, local: parent.to } } : {};
    return syncBranch(syncing, { ...plan, ...moved });
  };
  const ordered = [...plans].sort((a, b) => depth(a) - depth(b));
  for (const plan of ordered) {
    const parent = started.get(plan.target.name) ?? Promise.resolve(undefined);
    started.set(plan.branch, parent.then((outcome) => limit(() => after(plan, outcome))).catch(failure));
  }
  const outcomes = await Promise.all(started.values());
  throwIfAborted(signal);
  return ordered.map((plan, at) => [plan, outcomes[at] as SyncOutcome]);
}

async function syncIn(project: Project, options: SyncOptions): Promise<SyncResult> {
  const chosen = await chooseSubjects(project, options);
  const lastingReason = await lastingReasonTest(project, chosen, !options.all);
  const left: [SyncSubject, SyncOutcome][] = [];
  const open: SyncSubject[] = [];
  for (const subject of chosen.subjects) {
    const reason = await lastingReason(subject);
    if (reason) left.push([subject, { action: "skipped", ...reason }]);
    else open.push(subject);
  }
  const resolving = options.resolve
    ? new (await import("./resolve.js")).ResolvingSync(project, open, options)
    : undefined;
  const syncing = { ...chosen, project, options, resolving };
  const plans = await planSync(project, chosen, open, options.onto !== undefined);
  const synced = await syncInOrder(syncing, plans);
  if (options.push) await pushSynced(syncing, synced);
  await retargetSynced(syncing, synced);
  await warnOfStaleTargets(syncing, synced);
  const all = [...left, ...synced];
  return {
    root: project.mainCheckout,
    branches: all.map(([subject, outcome]) => resultOf(syncing, subject, outcome)),
    undo: all.find(([, { id }]) => id)?.[1].id ?? null,
  };
}

/**
 * Rebases worktrees onto their parents or bases, parents first. A conflict or a failure is part of the result, and
 * leaves that branch and those stacked on it as they were.
 */
export function sync(options: SyncOptions = {}): Promise<SyncResult> {
  return withRecovery(options, async (project) => {
    const { all, onto, worktrees = [] } = options;
    if (all && onto !== undefined) {
      const hint = `Name the worktrees to move: ${syncCommand({ ...options, all: false, worktrees: ["NAME"] })}`;
      throw new CoppiceError("usage", "--onto would take every stack apart, so it does not go with --all.", hint);
    }
    if (options.push) requireRemote(project);
    warnOfUnusedResolveOptions(options, { "--verify": options.verify });
    if (all && worktrees.length > 0) warn(project.context, "Naming worktrees has no effect with --all.");
    return takeTurn(project, options, (current) => syncIn(current, options));
  });
}
