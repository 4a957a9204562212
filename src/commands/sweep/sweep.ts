// A sweep, step by step:
// 1. Finish what killed commands left half-done, and empty the trash, so that a full disk has room for the rest.
// 2. Inspect the worktrees that are in scope, and have the gate decide on each. A dry run reports that, and stops.
// 3. Remove those that hold no work. Removal looks at each again, since work may have appeared after the inspection.
// 4. Delete the landed branches that have no worktree, if that was asked for.
// 5. Drop old spares, logs and pins, and wait until the files are deleted, so that the space that it reports is free.

import { mapParallel } from "../../base/concurrency.js";
import { CoppiceError, throwIfAborted } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { withLock } from "../../base/lock.js";
import { readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { baseNamed, tipsOf, unknownBase } from "../../repo/bases.js";
import { requireWorktree } from "../../repo/find-worktree.js";
import { removalLock } from "../../repo/locks.js";
import { type Project, withProject } from "../../repo/project.js";
import type { Decision } from "../../safety/decision.js";
import { applyStoreLimit, decide, isRemoval } from "../../safety/decision.js";
import { holdReserve, spendReserveIfFull } from "../../safety/disk-reserve.js";
import { inspectWorktrees } from "../../safety/facts/inspect.js";
import type { WorktreeStatus } from "../../safety/facts/status.js";
import { readWorktreeStatuses } from "../../safety/facts/status.js";
import { filesToTrim, outOfScope } from "../../safety/gate.js";
import { withRepositoryLock } from "../../safety/journal/recovery.js";
import { dropOldLogs } from "../../safety/old-logs.js";
import type { BranchOutcome, RemovalOutcome, WorktreeOutcome } from "../../safety/outcome.js";
import { outcomeOf, removalOutcome } from "../../safety/outcome.js";
import type { Policy } from "../../safety/policy.js";
import { trim } from "../../safety/removal/trim.js";
import { relink } from "../../safety/repair/link.js";
import { expireOldEntries } from "../../safety/store/expire.js";
import { usedBytes } from "../../safety/store/room.js";
import { readStore } from "../../safety/store/saved.js";
import { emptyTrash, purge } from "../../safety/trash.js";
import { recoverInterrupted } from "../../safety/with-recovery.js";
import { servicesIn } from "../../sessions/services/status.js";
import { forgetExitedServices } from "../../sessions/services/stop.js";
import { listAllSpares, trimSpares } from "../../setup/spares/store.js";
import { applyDecision } from "../../worktree/remove.js";
import { branchesWithoutWorktree, sweepBranches } from "./branches.js";
import { type SweepOptions, sweepPolicy, warnOfUnusedSweepOptions, withOptionsInHint } from "./options.js";
import { sparingServices } from "./services.js";

export interface SweepCounts {
  removed: number;
  preserved: number;
  skipped: number;
  branchesDeleted: number;
}

export interface SweepResult {
  root: string;
  dryRun: boolean;
  worktrees: WorktreeOutcome[];
  branches: BranchOutcome[];
  counts: SweepCounts;
  /** 0 in a dry run, which never walks build output. */
  freedBytes: number;
  /** The space that coppice still holds. */
  held: { savedBytes: number; spareBytes: number };
}

async function chosenWorktrees(project: Project, name: string | undefined): Promise<WorktreeStatus[]> {
  const all = await listWorktrees(project);
  const statuses = await readWorktreeStatuses(project, all, all);
  if (name === undefined) return statuses;
  const { gitDir } = await requireWorktree(project, statuses, name);
  const chosen = statuses.filter((status) => status.gitDir === gitDir && status.place !== "main");
  if (chosen.length > 0) return chosen;
  throw new CoppiceError(
    "not-a-worktree",
    `${name} is the main checkout, which is never swept.`,
    "See the worktrees: coppice list",
  );
}

async function sweepWorktree(
  project: Project,
  decision: Decision,
  policy: Policy,
  options: SweepOptions,
): Promise<RemovalOutcome> {
  const { facts, verdict } = decision;
  const { signal } = project.context;
  throwIfAborted(signal);
  const trimmable =
    options.trim && !isRemoval(verdict) && verdict.reason !== "in-use" ? filesToTrim(facts, policy) : [];
  if (options.dryRun) {
    const outcome = removalOutcome(decision, policy);
    if (trimmable.length > 0) outcome.worktree.trimmed = trimmable;
    return outcome;
  }
  if (facts.movedFrom) await withRepositoryLock(project, async () => relink(project, facts));
  if (isRemoval(verdict)) {
    await forgetExitedServices({ ...project, gitDir: facts.gitDir });
    return withLock(removalLock(project, facts.path), signal, () =>
      applyDecision(project, decision, policy, { freesSpace: true }),
    );
  }
  const outcome = removalOutcome(decision, policy);
  if (trimmable.length === 0) return outcome;
  const trimming = await establish(() => trim(project, facts, policy));
  if (!isUnknown(trimming))
    return { worktree: { ...outcome.worktree, trimmed: trimming.trimmed }, trash: trimming.trash };
  warn(project.context, `Could not trim ${facts.path}: ${trimming.unknown}`);
  return outcome;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

export async function sweepProject(project: Project, options: SweepOptions): Promise<SweepResult> {
  const dryRun = options.dryRun ?? false;
  let freedBytes = 0;
  if (!dryRun) {
    spendReserveIfFull(project);
    freedBytes += await emptyTrash(project);
    await recoverInterrupted(project);
  }
  const policy = sweepPolicy(options);
  const [statuses, refs] = await Promise.all([chosenWorktrees(project, options.worktree), readRefs(project)]);
  const base = options.base ?? project.config.base;
  if (base && tipsOf(baseNamed(project, refs, base)).length === 0) throw unknownBase(project, refs, base);
  const withoutWorktree =
    options.mergedBranches && options.worktree === undefined ? await branchesWithoutWorktree(project, refs) : [];
  const inScope = statuses.filter((status) => !outOfScope(status, policy));
  const inspection = await inspectWorktrees(project, refs, inScope, { base, branches: withoutWorktree });
  // If they cannot be read, the gate still counts their processes as users.
  const services = await establish(() => servicesIn(inspection.worktrees, project.context));
  const decisions = applyStoreLimit(
    project,
    inspection.worktrees.map((facts, at) =>
      sparingServices(decide(facts, inspection, policy), isUnknown(services) ? [] : services[at]),
    ),
    policy.now,
  );

  throwIfAborted(project.context.signal);

  // Deleting a worktree's files is slow, so it starts as soon as they are in the trash, while the next is removed.
  const purges: Promise<number>[] = [];
  let done = 0;
  const count = (): void =>
    project.context.onEvent?.({ type: "count", label: "Sweeping", done: ++done, total: decisions.length });
  const outcomes = await mapParallel(decisions, async (decision) => {
    const outcome = await sweepWorktree(project, decision, policy, options);
    const purging = Promise.all(outcome.trash.map((name) => purge(project, name))).then((freed) => {
      if (freed.length > 0) outcome.worktree.freedBytes = sum(freed);
      count();
      return sum(freed);
    });
    // If the sweep fails before it waits for this, the next command purges what is left.
    purging.catch(() => {});
    purges.push(purging);
    return outcome;
  });
  const names = new Set(withoutWorktree);
  const branches = [
    ...outcomes.flatMap(({ branch }) => branch ?? []),
    ...(await sweepBranches(
      project,
      inspection.branches.filter(({ name }) => names.has(name)),
      policy,
      dryRun,
    )),
  ];
  freedBytes += sum(await Promise.all(purges));
  if (!dryRun) {
    await trimSpares(project);
    dropOldLogs(project);
    await expireOldEntries(project);
    freedBytes += await emptyTrash(project);
    holdReserve(project);
  }

  const skipped = statuses.flatMap((status) => {
    const verdict = outOfScope(status, policy);
    return verdict ? [outcomeOf(status, verdict)] : [];
  });
  const worktrees = [...skipped, ...outcomes.map(({ worktree }) => worktree)].map((outcome) =>
    withOptionsInHint(outcome, options),
  );
  const tally = (...actions: string[]): number =>
    [...worktrees, ...branches].filter(({ action }) => actions.includes(action)).length;
  return {
    root: project.root,
    dryRun,
    worktrees,
    branches,
    counts: {
      removed: tally("removed", "pruned"),
      preserved: tally("preserved"),
      skipped: tally("skipped"),
      branchesDeleted: tally("deleted"),
    },
    freedBytes,
    held: {
      savedBytes: usedBytes(readStore(project.stateDir, project.config.savedLimit)),
      spareBytes: sum(listAllSpares(project).map(({ bytes }) => bytes)),
    },
  };
}

/** Removes the worktrees that hold no work, and their landed branches. It returns when the space is free. */
export function sweep(options: SweepOptions = {}): Promise<SweepResult> {
  warnOfUnusedSweepOptions(options);
  return withProject(options, (project) => sweepProject(project, options));
}
