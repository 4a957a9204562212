import { CoppiceError, toCoppiceError } from "../base/errors.js";
import { progress, warn } from "../base/events.js";
import { shellWord } from "../base/text.js";
import { isAncestor, readRefs } from "../git/refs.js";
import { warnOfUnpushedBase } from "../land/pull-request.js";
import { baseNamed } from "../repo/bases.js";
import { warnOfNestedWorktrees } from "../setup/nested-worktrees.js";
import { clearAbandonedScratch } from "../worktree/scratch.js";
import { sayIfHookIsSkipped } from "./checks/pre-commit.js";
import type { Run } from "./context.js";
import { tickLanded } from "./done/landed.js";
import { warnOfStrayTicks } from "./done/stray-ticks.js";
import { takeOverEarlierRuns } from "./give-up.js";
import { publishBase, requirePushableBase } from "./publish.js";
import { mergeAddedCommits } from "./queue/added-commits.js";
import { restoreIntegrationBranch, wasMovedByUser } from "./queue/integration-branch.js";
import { landsEach } from "./queue/land-each.js";
import { holdsReadyWork, landOnBase, MOST_BASE_MOVES, movedBase, requeue } from "./queue/land-on-base.js";
import { MergeQueue } from "./queue/merge-queue.js";
import { howItFails } from "./queue/verification.js";
import { resumeCommand } from "./report/next-commands.js";
import { Scheduler } from "./scheduler.js";
import { isUnderWay } from "./state/task-state.js";
import { dropBranch } from "./task-branch.js";

export interface Conclusion {
  error?: CoppiceError | undefined;
  /** Why tasks were left unstarted. */
  limit?: string | undefined;
}

async function requirePassingBase(run: Run, queue: MergeQueue): Promise<void> {
  const { project, state, settings } = run;
  if (!queue.verifies || settings.allowFailingBase) return;
  progress(project.context, `Verifying ${state.plan.base} before any task starts`);
  const log = queue.verification.logOf("base");
  const failed = await queue.verification.ofCommit(state.tip, log);
  if (!failed) return;
  throw new CoppiceError(
    "verify-failed",
    `Verify already ${howItFails(failed)} on the base ${state.plan.base}, so no task was started. If the tasks are to fix that, add --allow-failing-base.`,
    `cat ${shellWord(log)}`,
  );
}

/** Before a resume starts anything: a base that has moved meanwhile must pass, and the run goes on from it if it can. */
async function catchUpWithBase(run: Run, queue: MergeQueue): Promise<void> {
  await queue.landEarly();
  const moved = await movedBase(run);
  if (!moved) return;
  // Work that is on the base already needs only to be marked as landed.
  if (holdsReadyWork(run) && (await isAncestor(run.project, run.state.tip, moved))) return;
  if (run.state.hasBegun) await queue.verification.requirePassingBase(moved);
  // Otherwise the ready work stays below the tasks that are still to run, and all of it moves at the end.
  if (landsEach(run) || (!holdsReadyWork(run) && run.state.added.length === 0)) await requeue(run, moved);
}

/** Whether the user stopped the run, which then leaves the base alone. After any other stop, finished work lands. */
const isUsersStop = (error: CoppiceError | undefined): boolean =>
  error?.code === "interrupted" || error?.code === "cancelled";

async function runAndLand(
  run: Run,
  queue: MergeQueue,
  signal: AbortSignal | undefined,
  conclusion: Conclusion,
): Promise<void> {
  const { state } = run;
  await restoreIntegrationBranch(run);
  sayIfHookIsSkipped(run.project);
  await catchUpWithBase(run, queue);
  if (!state.hasBegun) {
    await requirePassingBase(run, queue);
    await warnOfNestedWorktrees(run.project);
    const { mode, base, start } = state.plan;
    if (mode === "pull-requests")
      await warnOfUnpushedBase(run.project, baseNamed(run.project, await readRefs(run.project), base), start);
  }
  if (!state.hasAttempts) await takeOverEarlierRuns(run);
  for (let round = 1; ; round++) {
    const scheduler = new Scheduler(run, queue, conclusion.limit);
    await scheduler.runToEnd();
    for (const [id, message] of (await run.executor.lateWarnings?.()) ?? []) run.warn(id, message);
    const { redBase } = queue;
    queue.redBase = undefined;
    if (scheduler.limit !== redBase?.message) conclusion.limit = scheduler.limit;
    const hasReady = state.withStatus("ready").length > 0;
    if (!(hasReady || redBase) || isUsersStop(run.stoppedBy)) return;
    if (hasReady) await mergeAddedCommits(run, queue);
    const moved = await (hasReady ? landOnBase(run, signal) : movedBase(run));
    // A base that has moved on from the red commit may have been corrected.
    if (redBase && (!moved || moved === redBase.commit)) throw redBase;
    if (!moved || run.stoppedBy) return;
    if (round === MOST_BASE_MOVES)
      throw new CoppiceError("base-blocked", `${state.plan.base} keeps moving.`, resumeCommand(state.plan));
    await queue.verification.requirePassingBase(moved);
    await requeue(run, moved);
  }
}

/** Whether the run ends with a push. If the base is unfit for one, that is the run's error, unless it has another. */
async function mayPush(run: Run, queue: MergeQueue, conclusion: Conclusion): Promise<boolean> {
  const { project, state, settings, stoppedBy } = run;
  const hasWork = state.plan.mode === "merge" && state.withStatus("landed", "skipped").length > 0;
  if (!settings.push || !hasWork || isUsersStop(stoppedBy)) return false;
  const hasFailed = (conclusion.error ?? stoppedBy) !== undefined;
  try {
    await requirePushableBase(run, queue.verification, hasFailed);
    return true;
  } catch (error) {
    if (!hasFailed) throw error;
    warn(project.context, toCoppiceError(error).message);
    return false;
  }
}

async function dropIntegrationBranch(run: Run): Promise<void> {
  const { project, state } = run;
  if (await wasMovedByUser(run))
    warn(project.context, `${state.branch} has changes of yours that have not landed, and stays.`);
  else await dropBranch(project, state.branch);
}

/** Takes a new or resumed run as far as it can go, and leaves nothing behind but what a resume needs. */
export async function executeRun(run: Run, signal: AbortSignal | undefined): Promise<Conclusion> {
  const { state } = run;
  const queue = new MergeQueue(run);
  const conclusion: Conclusion = {};
  // Each step runs even if one before it failed, and the first error is the one that is reported.
  const step = (action: () => Promise<unknown>): Promise<unknown> =>
    action().catch((error: unknown) => {
      conclusion.error ??= run.stoppedBy ?? toCoppiceError(error);
    });
  await step(() => clearAbandonedScratch(run.stoppable));
  await step(() => runAndLand(run, queue, signal, conclusion));
  const pushes = await step(() => mayPush(run, queue, conclusion));
  await step(() => queue.close());
  await step(() => warnOfStrayTicks(run));
  await step(() => tickLanded(run));
  if (pushes && !isUsersStop(run.stoppedBy))
    await step(() => publishBase(run, signal, { fetch: run.state.plan.given.fetch !== false }));
  conclusion.error ??= run.stoppedBy;

  // A run whose base fails before it holds any work leaves nothing to resume.
  const baseFailed = conclusion.error?.code === "verify-failed" && !state.hasBegun;
  const ready = state.withStatus("ready");
  const finished = baseFailed || (ready.length === 0 && ![...state.tasks.values()].some(isUnderWay));
  const hasMerges =
    state.plan.mode === "merge" ? ready.some(({ stage }) => stage.ownCommit) : state.tip !== state.plan.start;
  const holdsWork = !finished && hasMerges;
  if (!finished) conclusion.error ??= run.holds.error;
  if (!holdsWork && state.added.length === 0) await step(() => dropIntegrationBranch(run));
  await step(() => run.executor.close(finished));
  if (finished) await step(async () => run.commit({ finished }));
  return conclusion;
}
