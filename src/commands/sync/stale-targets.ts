// Warns of a sync that worked, but onto a target that is itself out of date: a parent that is behind, or a deleted base.

import { warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { isAncestor } from "../../git/refs.js";
import { askBranchTips } from "../../git/remote.js";
import { baseNamed, landingTip } from "../../repo/bases.js";
import { longLivedByName } from "../../repo/branches.js";
import { mainPlace } from "../../repo/project.js";
import { ancestorsOf } from "../../stacks/parents.js";
import type { Syncing, SyncOutcome } from "./branch.js";
import { syncCommand } from "./choose.js";
import type { SyncPlan } from "./plan.js";

/** A parent that has a worktree is synced only if it is named. */
async function warnOfParentBehind({ project, refs, stacks, options }: Syncing, plan: SyncPlan): Promise<void> {
  const { branch, onto, target } = plan;
  const bottom = baseNamed(project, refs, stacks.get(branch)?.bottom ?? "");
  const tip = await landingTip(project, bottom);
  if (!tip || (await isAncestor(project, tip, onto))) return;
  const worktrees = [...ancestorsOf(stacks, branch).reverse(), branch];
  warn(
    project.context,
    `${branch} is stacked on ${target.name}, which is behind ${bottom.label}.`,
    `To sync that too: ${syncCommand({ ...options, worktrees })}`,
  );
}

/** A remote-tracking branch outlives its branch on the remote, which is usually deleted when it is merged. */
async function warnOfDeletedBase({ project, refs, defaultBase, options }: Syncing, plans: SyncPlan[]): Promise<void> {
  const { name, remoteName } = (plans[0] as SyncPlan).target;
  if (!remoteName || options.fetch === false || longLivedByName(project, refs, defaultBase)(name)) return;
  const tips = await establish(() => askBranchTips(mainPlace(project), remoteName, [name]));
  if (isUnknown(tips) || tips.has(name)) return;
  const worktrees = plans.map(({ branch }) => branch);
  warn(
    project.context,
    `${name}, the base of ${worktrees.join(", ")}, has been deleted here and on ${remoteName}.`,
    `If it was merged, go on from ${defaultBase}: ${syncCommand({ ...options, all: false, worktrees, onto: defaultBase })}`,
  );
}

export async function warnOfStaleTargets(syncing: Syncing, synced: readonly [SyncPlan, SyncOutcome][]): Promise<void> {
  const { stacks, options, subjects } = syncing;
  if (options.onto !== undefined) return;
  const inStep = synced.flatMap(([plan, { action }]) => (action === "rebased" || action === "current" ? plan : []));
  for (const plan of inStep) {
    const parent = stacks.get(plan.branch)?.parent;
    if (parent && !options.all && !subjects.some(({ branch }) => branch === parent))
      await warnOfParentBehind(syncing, plan);
  }
  const remoteOnly = inStep.filter(({ target }) => !target.local);
  for (const label of new Set(remoteOnly.map(({ target }) => target.label)))
    await warnOfDeletedBase(
      syncing,
      remoteOnly.filter(({ target }) => target.label === label),
    );
}
