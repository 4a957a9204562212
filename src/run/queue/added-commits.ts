import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { plural } from "../../base/text.js";
import { branchRef, isAncestor, updateRefs } from "../../git/refs.js";
import type { Run } from "../context.js";
import { resumeCommand } from "../report/next-commands.js";
import { claimFreshBranch } from "../task-branch.js";
import { moveIntegrationBranch } from "./integration-branch.js";
import type { MergeQueue } from "./merge-queue.js";
import { howItFails } from "./verification.js";

/** Puts those of the user's commits that conflict with the base on a branch of their own. */
async function keepConflictingCommits({ project, state }: Run, commits: readonly string[]): Promise<void> {
  const last = commits.at(-1);
  if (!last) return;
  const { branch, claim } = await claimFreshBranch(project, `${state.plan.branch}-yours`);
  await updateRefs(project, [{ ref: branchRef(branch), to: last, from: null }], "kept").finally(() => claim.release());
  warn(
    project.context,
    `${plural(commits.length, "commit")} of yours cannot go on top of ${state.plan.base} as it is now: see ${branch}.`,
    `git cherry-pick ${commits.map((commit) => commit.slice(0, 12)).join(" ")}`,
  );
}

/** Before the base moves: the user's commits follow the tasks onto a base that has moved, and are verified like them. */
export async function mergeAddedCommits(run: Run, queue: MergeQueue): Promise<void> {
  const { project, state } = run;
  if (state.added.length === 0) return;
  const added: string[] = [];
  let tip = state.tip;
  for (const [index, commit] of state.added.entries()) {
    const picked = (await isAncestor(project, commit, tip)) ? commit : await queue.pick(commit, tip);
    if (!picked) {
      await keepConflictingCommits(run, state.added.slice(index));
      break;
    }
    if (picked !== tip || picked === commit) added.push(picked);
    if (picked !== commit) tip = picked;
  }
  run.commit({ tip, added });
  await moveIntegrationBranch(run, "merged");
  const log = queue.verification.logOf("added");
  const failed = await queue.verification.ofCommit(tip, log);
  if (!failed) return;
  throw new CoppiceError(
    "base-blocked",
    `Verify ${howItFails(failed)} with the commits that were added to ${state.branch}. Its output is in ${log}.`,
    `Correct them on that branch, then: ${resumeCommand(state.plan)}`,
  );
}
