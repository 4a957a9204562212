// The commands that a sync offers for pasting.

import { coppiceCommand } from "../../base/command-line.js";
import { shellWord } from "../../base/text.js";
import { gitNameOf } from "../../repo/bases.js";
import type { SyncPlan } from "./plan.js";

/** The start of a git command that runs in the branch's worktree, after making one if it has none. */
export function gitIn({ branch, worktree }: SyncPlan): string {
  if (worktree) return `git -C ${shellWord(worktree.path)}`;
  return `${coppiceCommand(["start", branch])} && ${coppiceCommand(["exec", branch], {}, ["git"])}`;
}

/** The target as git knows it. */
export const targetName = ({ target, onto }: SyncPlan): string => gitNameOf(target, onto);

/** The same rebase, done by git, which stops at each conflict. */
export function rebaseByHand(plan: SyncPlan): string {
  const [, [fork = plan.tip] = []] = [...plan.work.commits].at(-1) ?? [];
  return `${gitIn(plan)} rebase --onto ${shellWord(targetName(plan))} ${fork.slice(0, 12)}`;
}
