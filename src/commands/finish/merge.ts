import { rmSync } from "node:fs";
import { CoppiceError, messageOf, throwIfAborted } from "../../base/errors.js";
import { progress, warn } from "../../base/events.js";
import { establish, isUnknown } from "../../base/fact.js";
import { shellWord, someOf } from "../../base/text.js";
import { MINUTE } from "../../base/units.js";
import { logOf } from "../../exec/run-code.js";
import { git } from "../../git/git.js";
import { isAncestor, readRefs, resolveCommit } from "../../git/refs.js";
import { UNSHALLOW_HINT } from "../../git/repository.js";
import { hookPlace } from "../../land/checkout.js";
import { advanceBase, catchUpBase } from "../../land/land.js";
import { squash } from "../../land/squash.js";
import { tasksOfBranch, withTaskTrailers } from "../../land/task-trailers.js";
import { Verifier } from "../../land/verify.js";
import {
  type Base,
  catchUpHint,
  gitNameOf,
  landingTip,
  remoteBranchOf,
  shallowGap,
  tipsOf,
  unknownBase,
} from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { readContents } from "../../safety/facts/contents.js";
import { preserve } from "../../safety/gate.js";
import type { RemovalOutcome } from "../../safety/outcome.js";
import { outcomeOf } from "../../safety/outcome.js";
import { removeWithSessions } from "../../sessions/remove.js";
import { type BranchOnBase, refuseDroppedWork } from "../../stacks/dropped.js";
import { warnOfLeftOut } from "../../stacks/left-out.js";
import { stackProblem } from "../../stacks/stacks.js";
import { type BranchRemoval, deleteBranch } from "./branch-only.js";
import type { FinishChoices } from "./options.js";
import { requireMessage } from "./options.js";
import { hookedSquash } from "./pre-commit.js";
import { type ResolvingMerge, SquashConflict } from "./resolve.js";
import { moveChildren, sayWhereItGoes } from "./stack.js";
import { type Finishing, gitInWorktree } from "./state.js";

/** A local base with commits of its own is never rewritten, so the work lands without the remote's newer ones. */
async function checkDivergence(project: Project, { state }: Finishing, base: Base, onto: string): Promise<void> {
  if (!base.remote || (await isAncestor(project, base.remote, onto))) return;
  const diverged = `${base.name} has diverged from ${remoteBranchOf(base)}`;
  // The squash holds every commit of the branch that the local base lacks, so it must not have built on the remote.
  const shared = await git(project, ["merge-base", state.head ?? "", base.remote], { expect: [0, 1] });
  const gap = shared ? undefined : await shallowGap(project, base, onto);
  if (gap) return warn(project.context, `${gap}, so this lands on the local one.`, UNSHALLOW_HINT);
  if (!shared || (await isAncestor(project, shared, onto)))
    return warn(project.context, `${diverged}, so this lands on the local one.`, await catchUpHint(project, base));
  const message = `${diverged}, and a squash of ${state.name} would take in the remote's commits.`;
  throw new CoppiceError("base-blocked", message, await catchUpHint(project, base));
}

function refuseDropped(
  project: Project,
  { state, stacks }: Finishing,
  where: Pick<BranchOnBase, "work" | "base" | "onto">,
): Promise<void> {
  return refuseDroppedWork(project, stacks, { ...where, name: state.name, git: gitInWorktree(state) });
}

/** The default message of `--commit` is made from the branch's commits, so it must not be made from dropped ones. */
export async function refuseDroppedBeforeCommit(project: Project, finishing: Finishing): Promise<void> {
  const { work, base } = finishing;
  if (work.commits.size > 0)
    await refuseDropped(project, finishing, { work, base, onto: await landingTip(project, base) });
}

/** The squash of the branch on top of `onto`, or undefined if it would add nothing. */
async function squashBranch(
  project: Project,
  finishing: Finishing,
  how: { onto: string; forkPoints: readonly string[]; message: string },
): Promise<string | undefined> {
  const { onto, forkPoints } = how;
  const { state, facts, base } = finishing;
  const request = { work: state.head ?? "", ...how };
  const squashed = await squash(project, hookPlace(project, facts), request).catch((error: unknown) => {
    if (!/unrelated histories/.test(messageOf(error))) throw error;
    const hint = "Name its base with --base, or in a shallow clone: git fetch --unshallow";
    throw new CoppiceError("conflict", `${state.name} shares no history with ${state.base}.`, hint);
  });
  if (squashed.result === "refused") throw squashed.error;
  if (squashed.result !== "conflict") return squashed.result === "squashed" ? squashed.commit : undefined;
  const theirs = gitNameOf(base, onto);
  const gitThere = gitInWorktree(state);
  // A merge would also bring up the commits that are not the branch's own any more.
  const hint = forkPoints[0]
    ? `Resolve it there, and finish again: ${gitThere} rebase --onto ${shellWord(theirs)} ${forkPoints[0].slice(0, 12)}`
    : `Resolve it there, commit, and finish again: ${gitThere} merge ${shellWord(theirs)}`;
  const message = `${state.name} conflicts with ${state.base} in ${someOf(squashed.files, 8)}. Nothing was changed.`;
  throw new SquashConflict(message, hint, { onto, forkPoints, tree: squashed.tree, files: squashed.files });
}

async function requireVerified(
  project: Project,
  { state }: Finishing,
  verifier: Verifier,
  commit: string,
): Promise<void> {
  progress(project.context, `Verifying ${state.name} merged onto ${state.base}`);
  const log = logOf(project, { path: state.path || state.name }, "verify");
  // Its output is not shown, so a check that waits for ever would otherwise give no clue.
  const reminder = setTimeout(
    () => progress(project.context, `Still verifying. To watch: tail -F ${shellWord(log)}`),
    MINUTE,
  );
  const { passed, tail } = await verifier.check(commit, log).finally(() => clearTimeout(reminder));
  if (passed) return rmSync(log, { force: true });
  for (const line of tail.split("\n").filter(Boolean).slice(-15)) progress(project.context, line);
  const message = `Verify failed on ${state.name} merged onto ${state.base}. Nothing was changed.`;
  throw new CoppiceError("verify-failed", message, `See its output: cat ${shellWord(log)}`);
}

/** Squashes the branch onto the local base. Returns the new commit, or undefined if the base has the work already. */
export async function landSquash(
  project: Project,
  finishing: Finishing,
  options: FinishChoices,
  resolving: ResolvingMerge,
): Promise<string | undefined> {
  const { state } = finishing;
  const given = options.message ?? state.message;
  requireMessage(given, state.name, options);
  const message = withTaskTrailers(given, await tasksOfBranch(project, state.branch, state.commits));
  const command = options.verify ?? project.config.verify;
  const verifier = new Verifier(project, { command, base: state.base, branch: state.branch ?? undefined });

  async function verifiedSquash(base: Base): Promise<string | undefined> {
    if (tipsOf(base).length === 0) throw unknownBase(project, await readRefs(project), state.base);
    const work = await finishing.ownWorkOn(base);
    const { commits, forkPoints } = work;
    if (commits.size === 0) return undefined;
    const onto = await landingTip(project, base);
    await checkDivergence(project, finishing, base, onto);
    await refuseDropped(project, finishing, { work, base, onto });
    const squashed = await squashBranch(project, finishing, { onto, forkPoints, message, ...resolving.work });
    const hookHasSeenAll = finishing.justCommitted && commits.size === 1;
    const commit =
      squashed && !hookHasSeenAll ? await hookedSquash(project, state, { commit: squashed, onto, message }) : squashed;
    if (commit && verifier.enabled) await requireVerified(project, finishing, verifier, commit);
    await resolving.requireUnchanged();
    return commit;
  }

  // A failure to clean up must hide neither the landing nor the reason why there was none.
  const closeVerifier = (): Promise<void> =>
    verifier.close().catch((error: unknown) => {
      const problem = `Could not remove the worktree that verify ran in: ${messageOf(error)}`;
      warn(project.context, problem, "See what is left: coppice doctor");
    });
  const problem = stackProblem(finishing.stacks, state.branch ?? undefined);
  if (problem) throw problem;
  await sayWhereItGoes(project, finishing);
  const leftOut = { branch: state.name, forkPoints: state.forkPoints, targets: tipsOf(finishing.base) };
  await warnOfLeftOut(project, finishing.stacks, leftOut);
  const landed = {
    source: state.name,
    head: state.head ?? "",
    path: state.path || undefined,
    children: state.children,
  };
  const commit = await resolving
    .land(() => advanceBase(project, state.base, verifiedSquash, { work: landed }))
    .finally(closeVerifier);
  await moveChildren(project, finishing);
  if (commit) return commit;
  if (options.message !== undefined && options.message !== state.message)
    warn(project.context, `--message has no effect: ${state.base} has the work already, so no commit is made.`);
  await catchUpBase(project, state.base).catch((error: unknown) => {
    throwIfAborted(project.context.signal);
    warn(project.context, messageOf(error));
  });
  return undefined;
}

/** Removes the worktree and the branch whose commit has landed, unless work went on in them meanwhile. */
export async function removeLanded(project: Project, finishing: Finishing): Promise<RemovalOutcome | BranchRemoval> {
  const { facts, state } = finishing;
  if (!facts) return deleteBranch(project, finishing);
  const now = await establish(() => resolveCommit({ gitDir: facts.gitDir, context: project.context }, "HEAD"));
  if (typeof now === "string" && now !== state.head) {
    const verdict = preserve("changed", "it has a newer commit");
    return { worktree: outcomeOf(facts, verdict), trash: [] };
  }
  if (facts.branch) return removeWithSessions(project, facts, { branches: "any", expected: facts.head });
  // No ref holds a detached worktree's commits, so the gate lets it go only as a discard, which pins them.
  const contents = await establish(() => readContents(project, facts));
  const clean =
    !isUnknown(contents) && [contents.changed, contents.untracked, contents.repositories].flat().length === 0;
  return removeWithSessions(project, facts, { work: clean ? "save" : "preserve" });
}
