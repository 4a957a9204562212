import { join } from "node:path";
import { git, records } from "../git/git.js";
import { branchRef, isAncestor, resolveCommit, updateRefs } from "../git/refs.js";
import { checkedOutBranches } from "../inspect/branches.js";
import { CoppiceError } from "../base/errors.js";
import { warn } from "../base/events.js";
import { plural, shellWord } from "../base/text.js";
import type { Run } from "./context.js";
import type { MergeQueue } from "./merge-queue.js";
import { runPaths } from "./state.js";
import { claimFreshBranch } from "./task-branch.js";

/**
 * Puts the integration branch where the journal says. Commits that the user has added to it join the run. If they have
 * it checked out, or have rewritten it, it is left to them and the run takes another name.
 */
export async function restoreIntegrationBranch(run: Run): Promise<void> {
  const { project, state } = run;
  let found = await resolveCommit(project, branchRef(state.branch));
  if (found && !state.tips.has(found) && (await isAncestor(project, state.tip, found))) {
    const added = records(await git(project, ["rev-list", "--reverse", "--no-merges", `${state.tip}..${found}`]), "\n");
    run.commit({ tip: found, added: [...state.added, ...added] });
  }
  const rewritten = found !== undefined && !state.tips.has(found);
  if (rewritten) warn(project.context, `${state.branch} has been rewritten, so the run goes on without those changes.`);
  if (rewritten || (await checkedOutBranches(project)).has(state.branch)) {
    const { branch, claim } = await claimFreshBranch(project, state.plan.branch);
    run.held.push(claim);
    run.commit({ branch });
    found = undefined;
  }
  if (found !== state.tip)
    await updateRefs(project, [{ ref: branchRef(state.branch), to: state.tip, from: found ?? null }], "run");
}

async function setAside({ project, state }: Run, commits: readonly string[]): Promise<void> {
  const { branch, claim } = await claimFreshBranch(project, `${state.plan.branch}-yours`);
  await updateRefs(project, [{ ref: branchRef(branch), to: commits.at(-1) ?? "", from: null }], "kept").finally(() =>
    claim.release(),
  );
  warn(
    project.context,
    `${plural(commits.length, "commit")} of yours cannot go on top of ${state.plan.base} as it is now: see ${branch}.`,
    `git cherry-pick ${commits.map((commit) => commit.slice(0, 12)).join(" ")}`,
  );
}

/** Before the base moves: the user's commits follow the tasks onto a base that has moved, and are verified like them. */
export async function settleAdded(run: Run, queue: MergeQueue): Promise<void> {
  const { project, state } = run;
  if (state.added.length === 0) return;
  const before = state.tip;
  const added: string[] = [];
  let tip = before;
  for (const [index, commit] of state.added.entries()) {
    const picked = (await isAncestor(project, commit, tip)) ? commit : await queue.pick(commit, tip);
    if (!picked) {
      await setAside(run, state.added.slice(index));
      break;
    }
    if (picked !== tip || picked === commit) added.push(picked);
    if (picked !== commit) tip = picked;
  }
  run.commit({ tip, added });
  await updateRefs(project, [{ ref: branchRef(state.branch), to: tip, from: before }], "merged");
  const log = join(runPaths(project, state.plan.id).logs, "_added.log");
  if (await queue.check(tip, log)) return;
  throw new CoppiceError(
    "base-blocked",
    `Verify fails with the commits that were added to ${state.branch}. Mend them there, then resume.`,
    `cat ${shellWord(log)}`,
  );
}
