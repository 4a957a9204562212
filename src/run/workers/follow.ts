import { CoppiceError } from "../../base/errors.js";
import { LogFile } from "../../base/log-file.js";
import { SECOND } from "../../base/units.js";
import type { AttemptHooks } from "../attempts/job.js";
import type { JobQueue } from "./job-queue.js";
import { describeSchemaError, type JobMessage, JobResult, type Obstacle } from "./protocol.js";
import { untilAborted, type WakeableSleep } from "./waiting.js";
import type { WorkerPool } from "./worker-pool.js";

/** How long a worker has to deliver a cancelled job's partial work. After that, the work stays in its clone. */
const CANCEL_GRACE = 2.5 * SECOND;

/** How a job ended. With none of these, it was cancelled and left no result. */
export interface JobEnding {
  result?: JobResult | undefined;
  failure?: CoppiceError | undefined;
  /** Why no worker can take the job. */
  obstacle?: Obstacle | undefined;
}

export interface FollowedJob {
  jobQueue: JobQueue;
  pool: WorkerPool;
  jobMessage: JobMessage;
  hooks: AttemptHooks;
  /** The pause between polls, which a worker's notice about the job cuts short. */
  pause: WakeableSleep;
}

async function forwardProgress({ jobQueue, jobMessage, hooks }: FollowedJob, log: LogFile): Promise<void> {
  for (
    let rows = await jobQueue.takeProgress(jobMessage.id);
    rows.length > 0;
    rows = await jobQueue.takeProgress(jobMessage.id)
  ) {
    for (const { output, activity, warning, edits } of rows) {
      if (output) log.write(Buffer.from(output, "base64"));
      if (activity) hooks.onActivity(activity);
      if (warning) hooks.onWarning?.(warning);
      if (edits) hooks.onEdits(edits);
    }
  }
}

async function endingOf(jobQueue: JobQueue, id: string): Promise<JobEnding | undefined> {
  const job = await jobQueue.queue.getJob(id);
  if (!job?.finishedOn) return undefined;
  const failed = (message: string): JobEnding => ({
    failure: new CoppiceError("internal", message, "See the worker's output."),
  });
  if (job.failedReason)
    return failed(job.failedReason.replace(/^job stalled more .*/, "Every worker that took it was lost."));
  const { data, error } = JobResult.safeParse(job.returnvalue);
  return error ? failed(`The worker's result is malformed (${describeSchemaError(error)}).`) : { result: data };
}

async function pollUntilEnded(followed: FollowedJob, log: LogFile): Promise<JobEnding> {
  const { jobQueue, pool, jobMessage, hooks, pause } = followed;
  const { id } = jobMessage;
  let deadline: number | undefined;
  for (;;) {
    const state = await jobQueue.queue.getJobState(id);
    await forwardProgress(followed, log);
    const ending = state === "completed" || state === "failed" ? await endingOf(jobQueue, id) : undefined;
    if (ending) return ending;
    if (hooks.signal.aborted) {
      if (deadline === undefined) await jobQueue.cancel(id);
      deadline ??= Date.now() + CANCEL_GRACE;
    }
    const obstacle = state === "active" ? undefined : pool.lastingObstacle(jobMessage);
    if (obstacle || (deadline && (state !== "active" || Date.now() > deadline))) {
      // The lock is revoked before the last look. So a result is either seen here, or refused and kept by the worker.
      await jobQueue.revokeLock(id);
      return (await endingOf(jobQueue, id)) ?? (deadline ? {} : { obstacle });
    }
    // The queue lacks the job: it is new, or the server has restarted without its data.
    if (state === "unknown") await jobQueue.add(jobMessage);
    await pause.wait(deadline ? 100 : SECOND);
  }
}

/** Queues a job unless it is there already, and follows it to its end. An abort cancels it. */
export async function followJob(followed: FollowedJob): Promise<JobEnding> {
  const { hooks, pause } = followed;
  const log = new LogFile(hooks.log);
  hooks.signal.addEventListener("abort", pause.wake);
  try {
    // If the server does not answer the cancellation, this throws, and the job stays open in the journal for a resume.
    const watching = pollUntilEnded(followed, log).finally(() => log.close());
    return await untilAborted(hooks.signal, watching, CANCEL_GRACE + SECOND / 2);
  } finally {
    hooks.signal.removeEventListener("abort", pause.wake);
  }
}
