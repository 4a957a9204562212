import { join } from "node:path";
import { clearAbandonedScratch } from "../lifecycle/scratch.js";
import { CoppiceError, toCoppiceError } from "../base/errors.js";
import { progress } from "../base/events.js";
import { shellWord } from "../base/text.js";
import type { Run } from "./context.js";
import { reviewEarlierRuns } from "./give-up.js";
import { restoreIntegrationBranch, settleAdded } from "./integration.js";
import { landOnBase, requeue, tickLanded } from "./queue/land-on-base.js";
import { MergeQueue } from "./merge-queue.js";
import { pushBase } from "./publish.js";
import { Scheduler } from "./scheduler.js";
import { isUnderWay, runPaths } from "./state.js";
import { dropBranch } from "./task-branch.js";

/** How often the base may move away under a run before the run leaves its work ready. */
const MOST_ROUNDS = 20;

export interface Conclusion {
  error?: CoppiceError | undefined;
  /** Why tasks were left unstarted. */
  limit?: string | undefined;
}

async function requireSoundBase(run: Run, queue: MergeQueue): Promise<void> {
  const { project, state, settings } = run;
  if (!settings.verify || settings.allowFailingBase) return;
  progress(project.context, `Verifying ${state.plan.base} before any task starts`);
  const log = join(runPaths(project, state.plan.id).logs, "_base.log");
  if (await queue.check(state.tip, log)) return;
  throw new CoppiceError(
    "verify-failed",
    `Verify already fails on the base ${state.plan.base}, so no task was started. If the tasks are to fix that, add --allow-failing-base.`,
    `cat ${shellWord(log)}`,
  );
}

const isFinal = (error: CoppiceError | undefined): boolean =>
  error?.code === "interrupted" || error?.code === "cancelled";

async function work(
  run: Run,
  queue: MergeQueue,
  signal: AbortSignal | undefined,
  conclusion: Conclusion,
): Promise<void> {
  const { state } = run;
  await restoreIntegrationBranch(run);
  if ([...state.tasks.values()].every(({ jobs }) => jobs === 0)) {
    await requireSoundBase(run, queue);
    await reviewEarlierRuns(run);
  }
  for (let round = 1; ; round++) {
    const scheduler = new Scheduler(run, queue, conclusion.limit);
    await scheduler.runToEnd();
    conclusion.limit = scheduler.limit;
    if (state.withStatus("ready").length === 0 || isFinal(run.stoppedBy)) return;
    await settleAdded(run, queue);
    const moved = await landOnBase(run, signal);
    if (!moved || run.stoppedBy) return;
    if (round === MOST_ROUNDS)
      throw new CoppiceError("base-blocked", `${state.plan.base} keeps moving.`, "coppice run --resume");
    await requeue(run, moved);
  }
}

/** Takes a new or resumed run as far as it can go, and leaves nothing behind but what a resume needs. */
export async function conduct(run: Run, signal: AbortSignal | undefined): Promise<Conclusion> {
  const { project, state } = run;
  const queue = new MergeQueue(run);
  const conclusion: Conclusion = {};
  const step = (action: () => Promise<unknown>): Promise<unknown> =>
    action().catch((error: unknown) => {
      conclusion.error ??= run.stoppedBy ?? toCoppiceError(error);
    });
  await step(() => clearAbandonedScratch(run.stoppable));
  await step(() => work(run, queue, signal, conclusion));
  await step(() => queue.close());
  await step(() => tickLanded(run));
  const hasWorkToPush = state.plan.mode === "merge" && state.withStatus("landed", "skipped").length > 0;
  if (run.settings.push && hasWorkToPush && !isFinal(run.stoppedBy)) await step(() => pushBase(run));
  conclusion.error ??= run.stoppedBy;

  const tasks = [...state.tasks.values()];
  const neverBegan = conclusion.error?.code === "verify-failed";
  const finished = neverBegan || !tasks.some(({ status }) => isUnderWay(status) || status === "ready");
  const holdsWork = !finished && tasks.some(({ merged, status }) => merged && status !== "landed");
  if (!holdsWork && state.added.length === 0) await step(() => dropBranch(project, state.branch, [state.tip]));
  await step(() => run.executor.close(finished));
  if (finished) await step(async () => run.commit({ finished }));
  return conclusion;
}
