// `sync --push`: brings the remote's branches in step, parents first.

import { throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { progress } from "../../base/events.js";
import { isTrusted } from "../../exec/trust.js";
import { branchSetting, writeBranchSettings } from "../../git/branch-settings.js";
import { branchRef } from "../../git/refs.js";
import { askBranchTips, requireRemote } from "../../git/remote.js";
import { replaceRemoteBranch } from "../../land/replace-remote.js";
import { mainPlace, type Project } from "../../repo/project.js";
import type { SyncOutcome } from "./branch.js";
import { gitIn } from "./hints.js";
import type { SyncPlan } from "./plan.js";

async function pushOne(project: Project, plan: SyncPlan, tip: string, theirs: string | undefined): Promise<void> {
  const { branch, work, onto } = plan;
  const remote = requireRemote(project, branch);
  progress(project.context, `Pushing ${branch} to ${remote}`);
  const replacement = { branch, tip, theirs, rebasedFrom: plan.tip, passedOver: [onto, ...work.forkPoints] };
  await replaceRemoteBranch(project, replacement, gitIn(plan));
  if (!branchSetting(project, branch, "merge"))
    await writeBranchSettings(project, branch, { remote, merge: branchRef(branch) });
}

/** Pushes each branch that is in step with its target and has commits, and adds the result to its outcome. */
export async function pushSynced(project: Project, synced: readonly [SyncPlan, SyncOutcome][]): Promise<void> {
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
        await pushOne(project, plan, tip, theirs);
        outcome.pushed = true;
      } catch (thrown) {
        throwIfAborted(project.context.signal);
        failed.add(branch);
        const { message, hint } = toCoppiceError(thrown);
        outcome.pushProblem = { message, hint };
      }
  }
}
