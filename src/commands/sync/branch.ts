// Syncs one branch, once its parent is done.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, messageOf } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { tryLock } from "../../base/lock.js";
import { plural, shellWord, someOf } from "../../base/text.js";
import { BASE_KEY, type BranchSettings, branchSetting, writeBranchSettings } from "../../git/branch-settings.js";
import { branchRef, readReflog } from "../../git/refs.js";
import { isShallow, UNSHALLOW_HINT } from "../../git/repository.js";
import { hookPlace } from "../../land/checkout.js";
import { rebase } from "../../land/rebase.js";
import { madeIn } from "../../repo/branches.js";
import { leaseLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { moveBranch } from "../../safety/reset/move.js";
import type { SetupReport } from "../../setup/run-setup.js";
import { setUpWorktree } from "../../setup/setup.js";
import { findSetupProblem } from "../../setup/state.js";
import { followSubmodules } from "../../setup/submodules.js";
import { refuseDroppedWork } from "../../stacks/dropped.js";
import { warnOfLeftOut } from "../../stacks/left-out.js";
import { bottomBelow } from "../../stacks/place.js";
import { changedSettings, recordedBottom } from "../../stacks/record.js";
import type { Chosen } from "./choose.js";
import { gitIn, rebaseByHand, targetName } from "./hints.js";
import { presentReason } from "./leave-alone.js";
import type { SyncPlan } from "./plan.js";
import type { ResolvedRebase, ResolvingSync } from "./resolve.js";
import type { SyncedBranch, SyncOptions } from "./result.js";

/** What became of a branch. */
export interface SyncOutcome extends Partial<Omit<SyncedBranch, "hint">> {
  action: SyncedBranch["action"];
  detail: string;
  hint?: string | undefined;
  /** The id of its journal entry, if it changed. */
  id?: string;
  /** It was skipped because a branch below it failed, so those above it are too. */
  blocked?: boolean;
}

export interface Syncing extends Chosen {
  project: Project;
  options: SyncOptions;
  /** Set with `resolve`. */
  resolving: ResolvingSync | undefined;
}

/** Whether the branch has all of its target already, and nothing that is not its own. */
function isCurrent({ tip, onto, work }: SyncPlan): boolean {
  return work.forkPoints.length === 0 && (tip === onto || [...work.commits.values()].flat().includes(onto));
}

function requireLine(project: Project, plan: SyncPlan): void {
  const { branch, target, work } = plan;
  const parents = [...work.commits.values()];
  if (parents.some(({ length }) => length === 0)) {
    const shallow = isShallow(project);
    throw new CoppiceError(
      "conflict",
      `${branch} shares no history with ${target.label}${shallow ? " in this shallow clone" : ""}.`,
      shallow ? UNSHALLOW_HINT : `Name its base: ${coppiceCommand(["sync", branch])} --onto BASE`,
    );
  }
  const merges = parents.filter(({ length }) => length > 1).length;
  if (merges === 0) return;
  const message = `${branch} has ${plural(merges, "merge commit")}, and a rebase would lose how any conflicts were settled there.`;
  throw new CoppiceError(
    "conflict",
    message,
    `Merge again instead: ${gitIn(plan)} merge ${shellWord(targetName(plan))}`,
  );
}

/** The settings that say where the branch stands once it is on its target. */
async function newSettings({ project, refs, stacks, options }: Syncing, plan: SyncPlan): Promise<BranchSettings> {
  const { branch, target, onto, work } = plan;
  const base = target.label;
  const lineage = stacks.get(branch);
  if (options.onto === undefined && !lineage) return {};
  const bottom = options.onto === undefined ? lineage?.bottom : await bottomBelow(project, refs, base);
  if (!bottom && !recordedBottom(project, branch))
    return branchSetting(project, branch, BASE_KEY) === base ? {} : { [BASE_KEY]: base };
  const stacked =
    bottom !== undefined && (options.onto === undefined ? lineage?.parent !== undefined : bottom !== base);
  const forkPoints = [...(stacked ? [onto] : []), ...work.forkPoints];
  return changedSettings(project, branch, { base, bottom: stacked ? bottom : base, forkPoints });
}

/** Whether the branch has had work, all of which its target has now. */
async function hasLanded(project: Project, { branch, worktree, tip, work }: SyncPlan): Promise<boolean> {
  if (work.partlyLanded || work.commits.size > 0) return true;
  // Only the worktree's reflog says that an earlier sync found it landed.
  const log = [
    ...(await readReflog(project, branchRef(branch))),
    ...(worktree ? await readReflog({ gitDir: worktree.gitDir, context: project.context }, "HEAD") : []),
  ];
  return madeIn(log, tip);
}

function landedOutcome({ branch, worktree, target }: SyncPlan): SyncOutcome {
  const hint = worktree ? coppiceCommand(["remove", branch]) : "coppice sweep --merged-branches";
  return { action: "landed", detail: `${target.label} has all of its work`, hint };
}

async function moveOnto(syncing: Syncing, plan: SyncPlan): Promise<SyncOutcome> {
  const { project } = syncing;
  const { branch, worktree, from, tip, onto, work, target } = plan;
  const settings = await newSettings(syncing, plan);
  const move = { branch, from, checkout: worktree, settings };
  const current = isCurrent(plan);
  const upToDate = {
    action: "current",
    detail: `up to date with ${target.label}`,
    commits: work.commits.size,
  } as const;
  if (current && tip === from) {
    // A new base is a change that `restore` must be able to undo, even where no commit moves.
    if (BASE_KEY in settings) return { ...upToDate, id: await moveBranch(project, { ...move, to: from, reason: "" }) };
    // After a rebase by hand, or for a branch of release 0.1, the record lacks the commit that it stands on.
    if (syncing.stacks.get(branch)?.parent) await writeBranchSettings(project, branch, settings);
    return work.commits.size === 0 && (await hasLanded(project, plan)) ? landedOutcome(plan) : upToDate;
  }
  const reason = worktree && (await presentReason(project, worktree));
  if (reason) return { action: "skipped", ...reason };
  if (!current) {
    requireLine(project, plan);
    await refuseDroppedWork(project, syncing.stacks, { name: branch, work, base: target, onto, git: gitIn(plan) });
  }
  const commits = [...work.commits.keys()].reverse();
  const rebased: ResolvedRebase = current
    ? ({ result: "rebased", tip, kept: commits.length } as const)
    : await (syncing.resolving?.rebase(plan, commits) ??
        rebase(project, hookPlace(project, worktree), { commits, onto }));
  if (rebased.result === "skipped") return { action: "skipped", ...rebased.reason };
  if (rebased.result === "conflict") {
    const refusal = rebased.refusal ? `. ${rebased.refusal}` : "";
    const detail = `conflicts with ${target.label} in ${someOf(rebased.files, 8)}${refusal}`;
    return { action: "conflict", detail, files: rebased.files, hint: rebased.hint ?? rebaseByHand(plan) };
  }
  await warnOfLeftOut(project, syncing.stacks, { branch, forkPoints: work.forkPoints, targets: plan.targets });
  const { tip: to, kept } = rebased;
  const landed = kept === 0 && (await hasLanded(project, plan));
  // A sweep takes a worktree at once if its reflog shows that work was made there and has landed.
  const id = await moveBranch(project, { ...move, to, reason: landed ? "rebase (landed)" : "coppice: sync" });
  if (worktree) await followSubmodules(project, { ...worktree, base: target.label }, from);
  const done = { id, to, commits: kept, dropped: work.passedOver + commits.length - kept };
  if (landed) return { ...done, ...landedOutcome(plan) };
  const added = tip === from ? "" : ", with what was added to it on the remote";
  const what = kept === 0 ? "moved to" : `${plural(kept, "commit")} on`;
  return { ...done, action: "rebased", detail: `${what} ${targetName(plan)}${added}` };
}

/** Runs setup again if coppice ran it here, and what it worked from has changed. */
async function refreshSetup(
  { project, options }: Syncing,
  { worktree, target }: SyncPlan,
): Promise<SetupReport | null> {
  if (!worktree || options.setup === false) return null;
  const problem = await findSetupProblem(project, worktree, { leaseHeld: true });
  if (problem?.state !== "outdated" && problem?.state !== "interrupted") return null;
  if (await presentReason(project, worktree)) return null;
  progress(project.context, `Setting ${worktree.branch} up again, since its ${problem.reason}.`);
  const { path, gitDir, branch } = worktree;
  return (await setUpWorktree(project, { path, gitDir, branch, base: target.label })) ?? null;
}

/** It throws only if the branch is as it was. */
export async function syncBranch(syncing: Syncing, plan: SyncPlan): Promise<SyncOutcome> {
  if (plan.problem) throw plan.problem;
  const { project } = syncing;
  const lease = plan.worktree && (await tryLock(leaseLock(project, plan.worktree.path)));
  if (plan.worktree && !lease) return { action: "skipped", detail: "another coppice command is working in it" };
  try {
    const outcome = await moveOnto(syncing, plan);
    if (outcome.action !== "rebased" && outcome.action !== "current") return outcome;
    const setup = await refreshSetup(syncing, plan).catch((error: unknown) => {
      warn(
        project.context,
        `Could not set ${plan.branch} up again: ${messageOf(error)}`,
        coppiceCommand(["start", plan.branch]),
      );
      return null;
    });
    return { ...outcome, setup };
  } finally {
    lease?.release();
  }
}
