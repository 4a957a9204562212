// `finish --discard-others` ends the attempts that were not chosen. They go in the same operation as the chosen one's
// own worktree, so one `restore` brings all of them back.

import { coppiceCommand } from "../../base/command-line.js";
import { CoppiceError, messageOf, throwIfAborted } from "../../base/errors.js";
import { branchRef, readRefs } from "../../git/refs.js";
import { listWorktrees } from "../../git/worktrees.js";
import { type AttemptBranch, atSamePrompt, attemptOn, attemptsIn } from "../../repo/attempt-groups.js";
import { holderOf } from "../../repo/find-worktree.js";
import type { Project } from "../../repo/project.js";
import type { BranchOutcome, WorktreeOutcome } from "../../safety/outcome.js";
import { deleteBranches } from "../../safety/removal/branches.js";
import { withSessionLock } from "../../sessions/open.js";
import { hostPlace } from "../../sessions/place.js";
import { removeWithSessions } from "../../sessions/remove.js";
import { stopSession } from "../../sessions/stop.js";
import { type FinishChoices, finishCommand } from "./options.js";
import type { FinishState } from "./state.js";

export interface DiscardedAttempt {
  branch: string;
  /** Null if it had none, or its removal failed. */
  worktree: WorktreeOutcome | null;
  branchOutcome: BranchOutcome | null;
  /** Why it is still there, if it is. */
  problem: string | null;
}

/** The attempt that is being finished. Throws, before anything has changed, if no others may be discarded for it. */
export function requireChosenAttempt(project: Project, state: FinishState, options: FinishChoices): AttemptBranch {
  const chosen = attemptOn(project, state.branch);
  if (!chosen) {
    const hint = `Leave that out: ${finishCommand(state.name, { ...options, discardOthers: false })}`;
    throw new CoppiceError("usage", `--discard-others needs one of several attempts, and ${state.name} is none.`, hint);
  }
  if (state.head !== chosen.start || state.uncommitted.length > 0) return chosen;
  const hint = `See which has some: ${coppiceCommand(["compare", chosen.name])}`;
  throw new CoppiceError("no-commits", `${state.name} has no work, so the other attempts stay.`, hint);
}

async function discardAttempt(project: Project, branch: string, commit: string): Promise<DiscardedAttempt> {
  const holder = holderOf(await listWorktrees(project), branch);
  if (!holder) {
    const problem = (await deleteBranches(project, [{ name: branch, commit, held: [] }])).get(branch) ?? null;
    const action = problem ? "kept" : "deleted";
    return {
      branch,
      worktree: null,
      branchOutcome: { name: branch, commit, action, detail: problem ?? "discarded" },
      problem,
    };
  }
  if (holder.path === project.mainCheckout)
    return { branch, worktree: null, branchOutcome: null, problem: "the main checkout is on it" };
  const place = hostPlace(project, holder);
  await withSessionLock(place, () => stopSession(place));
  const { worktree, branch: own } = await removeWithSessions(project, holder, { work: "save", branches: "any" });
  const stays = worktree.action === "preserved" ? worktree : own?.action === "kept" ? own : undefined;
  return { branch, worktree, branchOutcome: own ?? null, problem: stays?.detail ?? null };
}

/** Stops the agents of the other attempts, and discards those with all that they hold. One that fails stops no other. */
export async function discardOthers(project: Project, chosen: AttemptBranch): Promise<DiscardedAttempt[]> {
  const refs = await readRefs(project);
  const discarded: DiscardedAttempt[] = [];
  for (const { branch } of attemptsIn(project, refs).filter((other) => atSamePrompt(chosen, other))) {
    const failed = (error: unknown): DiscardedAttempt => {
      throwIfAborted(project.context.signal);
      return { branch, worktree: null, branchOutcome: null, problem: messageOf(error) };
    };
    discarded.push(await discardAttempt(project, branch, refs.get(branchRef(branch)) ?? "").catch(failed));
  }
  return discarded;
}
