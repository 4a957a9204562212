// `sync --push`: brings the remote's branches in step, parents first.

import { CoppiceError, throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { isTrusted } from "../../exec/trust.js";
import { branchSetting, writeBranchSettings } from "../../git/branch-settings.js";
import { newestDroppedCommit } from "../../git/dropped-commits.js";
import { describeCommits } from "../../git/log.js";
import { branchRef } from "../../git/refs.js";
import { askBranchTips, requireRemote } from "../../git/remote.js";
import { type Replacement, replaceRemoteBranch } from "../../land/replace-remote.js";
import { catchUpHint, remoteBranchOf } from "../../repo/bases.js";
import { mainPlace } from "../../repo/project.js";
import { droppedByBase, refuseDroppedWork } from "../../stacks/dropped.js";
import type { Syncing, SyncOutcome } from "./branch.js";
import { gitIn } from "./hints.js";
import type { SyncPlan } from "./plan.js";

/** Throws if the push would add commits to the remote's branch that a forced push took off its base. */
async function refuseDropped(
  { project, stacks }: Syncing,
  plan: SyncPlan,
  { tip, theirs, dropped }: Replacement,
): Promise<void> {
  const { branch, target, work, onto } = plan;
  if (!target.remoteName || dropped.size === 0) return;
  const published = [theirs, target.remote].flatMap((commit) => (commit ? `^${commit}` : []));
  const added = await describeCommits(project, [tip, ...published]);
  if (!added.some(({ id }) => dropped.has(id))) return;
  if (await newestDroppedCommit(project, target.remoteName, target.name)) {
    const message = `${branch} is built on ${target.name}, which has commits that a forced push took off ${remoteBranchOf(target)}.`;
    throw new CoppiceError("base-blocked", message, await catchUpHint(project, target));
  }
  await refuseDroppedWork(project, stacks, { name: branch, work, base: target, onto, git: gitIn(plan) });
}

async function pushOne(syncing: Syncing, plan: SyncPlan, tip: string, theirs: string | undefined): Promise<void> {
  const { project, stacks } = syncing;
  const { branch, target, work, onto } = plan;
  const dropped = await droppedByBase(project, stacks, branch, target);
  const replacement = { branch, tip, theirs, rebasedFrom: plan.tip, passedOver: [onto, ...work.forkPoints], dropped };
  await refuseDropped(syncing, plan, replacement);
  const remote = requireRemote(project, branch);
  progress(project.context, `Pushing ${branch} to ${remote}`);
  await replaceRemoteBranch(project, replacement, gitIn(plan));
  if (!branchSetting(project, branch, "merge"))
    await writeBranchSettings(project, branch, { remote, merge: branchRef(branch) });
}

/** Pushes each branch that is in step with its target and has commits, and adds the result to its outcome. */
export async function pushSynced(syncing: Syncing, synced: readonly [SyncPlan, SyncOutcome][]): Promise<void> {
  const { project } = syncing;
  const inStep = synced.filter(([, { action }]) => action === "rebased" || action === "current");
  // A remote-tracking branch outlives its branch on the remote, so the remote itself is asked where each stands.
  const asked = new Map<string, Promise<Map<string, string>>>();
  const tipsOn = (remote: string): Promise<Map<string, string>> => {
    const tips =
      asked.get(remote) ??
      askBranchTips(
        mainPlace(project),
        remote,
        inStep.map(([{ branch }]) => branch),
      );
    asked.set(remote, tips);
    return tips;
  };
  const failed = new Set<string>();
  for (const [plan, outcome] of inStep) {
    const { branch, target } = plan;
    if (!isTrusted(project, branch)) outcome.detail += "; not pushed, since it may be a fork's";
    else if (failed.has(target.name)) {
      failed.add(branch);
      outcome.detail += `; not pushed, since ${target.name} was not`;
    } else
      try {
        const theirs = (await tipsOn(requireRemote(project, branch))).get(branch);
        const isBelow = inStep.some(([other, { commits }]) => other.target.name === branch && commits);
        const tip = outcome.to ?? plan.from;
        if (theirs === tip || (!theirs && !outcome.commits && !isBelow)) continue;
        await pushOne(syncing, plan, tip, theirs);
        outcome.pushed = true;
      } catch (thrown) {
        throwIfAborted(project.context.signal);
        failed.add(branch);
        const { message, hint } = toCoppiceError(thrown);
        outcome.pushProblem = { message, hint };
      }
  }
}
