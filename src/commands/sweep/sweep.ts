import { dropOldLogs } from "../../safety/old-logs.js";
import { relink } from "../../safety/repair/branch.js";
import { holdReserve, spendReserveIfFull } from "../../safety/disk-reserve.js";
import { exclusively, settleLeftovers } from "../../apply/settle.js";
import { trimSpares } from "../../apply/spares.js";
import { emptyTrash, purge } from "../../safety/trash.js";
import { trim } from "../../apply/trim.js";
import { readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { baseNamed, tipsOf, unknownBase } from "../../repo/bases.js";
import { requireWorktree } from "../../repo/find-worktree.js";
import { type Project, withProject } from "../../repo/project.js";
import { listSpares } from "../../inspect/spares.js";
import { inspectSurfaces } from "../../safety/facts/status.js";
import { inspectDeeply } from "../../safety/facts/inspect.js";
import { CoppiceError, throwIfAborted } from "../../base/errors.js";
import { type CommonOptions, warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import type { Surface } from "../../model/facts.js";
import type { Policy } from "../../safety/policy.js";
import { MINUTE } from "../../base/units.js";
import { filesToTrim, outOfScope } from "../../safety/gate.js";
import { usedBytes } from "../../safety/store/room.js";
import { removalLock } from "../../state/locks.js";
import { readStore } from "../../state/saved.js";
import { mapParallel } from "../../base/concurrency.js";
import { withLock } from "../../base/lock.js";
import {
  type BranchOutcome,
  type Cleared,
  carryOut,
  type Decision,
  decide,
  goes,
  outcomeOf,
  report,
  type WorktreeOutcome,
  withinStore,
} from "../../lifecycle/clearing.js";
import { looseBranches, sweepBranches } from "./branches.js";

export interface SweepOptions extends CommonOptions {
  dryRun?: boolean | undefined;
  /** Also preserve clean worktrees whose branch has not landed. */
  conservative?: boolean | undefined;
  /** Include worktrees outside the managed directories. */
  all?: boolean | undefined;
  /** Only this one, wherever it is and however recent. */
  worktree?: string | undefined;
  keepBranches?: boolean | undefined;
  /** Also delete landed branches that have no worktree. */
  mergedBranches?: boolean | undefined;
  /** In milliseconds. Default: 15 minutes. */
  minAge?: number | undefined;
  /** Delete build output from worktrees that are preserved but idle. */
  trim?: boolean | undefined;
  /** The base of branches that remember none. */
  base?: string | undefined;
}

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

export function sweepPolicy(options: SweepOptions): Policy {
  const named = options.worktree !== undefined;
  return {
    scope: named ? "named" : options.all ? "all" : "managed",
    now: Date.now(),
    minAge: named ? 0 : (options.minAge ?? 15 * MINUTE),
    conservative: options.conservative ?? false,
    branches: options.keepBranches ? "keep" : "landed",
    work: "preserve",
  };
}

async function chosenSurfaces(project: Project, name: string | undefined): Promise<Surface[]> {
  const all = await listWorktrees(project);
  const surfaces = await inspectSurfaces(project, all, all);
  if (name === undefined) return surfaces;
  const { gitDir } = await requireWorktree(project, surfaces, name);
  const chosen = surfaces.filter((surface) => surface.gitDir === gitDir && surface.place !== "main");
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
): Promise<Cleared> {
  const { facts } = decision;
  const { signal } = project.context;
  throwIfAborted(signal);
  const trimmable = options.trim && !goes(decision.verdict) ? filesToTrim(facts, policy) : [];
  if (options.dryRun) {
    const cleared = report(decision, policy);
    if (trimmable.length > 0) cleared.worktree.trimmed = trimmable;
    return cleared;
  }
  if (facts.movedFrom) await exclusively(project, async () => relink(project, facts));
  if (goes(decision.verdict))
    return withLock(removalLock(project, facts.path), signal, () => carryOut(project, decision, policy));
  const cleared = report(decision, policy);
  if (trimmable.length === 0) return cleared;
  const trimming = await establish(() => trim(project, facts, policy));
  if (!isUnknown(trimming))
    return { worktree: { ...cleared.worktree, trimmed: trimming.trimmed }, trash: trimming.trash };
  warn(project.context, `Could not trim ${facts.path}: ${trimming.unknown}`);
  return cleared;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

async function sweepProject(project: Project, options: SweepOptions): Promise<SweepResult> {
  const dryRun = options.dryRun ?? false;
  let freedBytes = 0;
  if (!dryRun) {
    spendReserveIfFull(project);
    freedBytes += await emptyTrash(project);
    await settleLeftovers(project);
  }
  const policy = sweepPolicy(options);
  const [surfaces, refs] = await Promise.all([chosenSurfaces(project, options.worktree), readRefs(project)]);
  const base = options.base ?? project.config.base;
  if (base && tipsOf(baseNamed(project, refs, base)).length === 0) throw unknownBase(project, refs, base);
  const loose = options.mergedBranches && options.worktree === undefined ? await looseBranches(project, refs) : [];
  const concerned = surfaces.filter((surface) => !outOfScope(surface, policy));
  const inspection = await inspectDeeply(project, refs, concerned, { base, branches: loose });
  const decisions = withinStore(
    project,
    inspection.worktrees.map((facts) => decide(facts, inspection, policy)),
    policy.now,
  );

  throwIfAborted(project.context.signal);

  // Each purge starts as soon as its worktree is in the trash, beside the removal of the next.
  const purges: Promise<number>[] = [];
  let done = 0;
  const count = (): void =>
    project.context.onEvent?.({ type: "count", label: "Sweeping", done: ++done, total: decisions.length });
  const cleared = await mapParallel(decisions, async (decision) => {
    const one = await sweepWorktree(project, decision, policy, options);
    const purging = Promise.all(one.trash.map((name) => purge(project, name))).then((freed) => {
      if (freed.length > 0) one.worktree.freedBytes = sum(freed);
      count();
      return sum(freed);
    });
    // If the sweep fails before it waits for this, the next command purges what is left.
    purging.catch(() => {});
    purges.push(purging);
    return one;
  });
  const names = new Set(loose);
  const branches = [
    ...cleared.flatMap(({ branch }) => branch ?? []),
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
    freedBytes += await emptyTrash(project);
    holdReserve(project);
  }

  const skipped = surfaces.flatMap((surface) => {
    const verdict = outOfScope(surface, policy);
    return verdict ? [outcomeOf(surface, verdict)] : [];
  });
  const worktrees = [...skipped, ...cleared.map(({ worktree }) => worktree)];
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
      spareBytes: sum(listSpares(project).map(({ bytes }) => bytes)),
    },
  };
}

/** Removes the worktrees that hold no work, and their landed branches. It returns when the space is free. */
export function sweep(options: SweepOptions = {}): Promise<SweepResult> {
  return withProject(options, (project) => sweepProject(project, options));
}
