import { CoppiceError } from "../../base/errors.js";
import { SECOND } from "../../base/units.js";
import type { AttemptHooks } from "../attempts/job.js";
import { LogFile } from "../../base/log-file.js";
import type { Board } from "./job-queue.js";
import { describeFlaw, type Obstacle, Receipt, type Ticket } from "./protocol.js";
import type { Roster } from "../../remote/roster.js";
import { type Bell, unless } from "./waiting.js";

/** How long a cancelled job has to hand in its partial work. After that, it stays with the worker. */
const LAST_CALL = 2.5 * SECOND;

/** How a job ended. With none of these, it was cancelled and left no result. */
export interface Ending {
  receipt?: Receipt | undefined;
  failure?: CoppiceError | undefined;
  /** No worker can take it. */
  obstacle?: Obstacle | undefined;
}

export interface Following {
  board: Board;
  roster: Roster;
  ticket: Ticket;
  hooks: AttemptHooks;
  /** Rings when a worker has news of the job. */
  bell: Bell;
}

async function relayNews({ board, ticket, hooks }: Following, log: LogFile): Promise<void> {
  for (let news = await board.takeNews(ticket.id); news.length > 0; news = await board.takeNews(ticket.id)) {
    for (const { output, activity, edits } of news) {
      if (output) log.write(Buffer.from(output, "base64"));
      if (activity) hooks.onActivity(activity);
      if (edits) hooks.onEdits(edits);
    }
  }
}

async function endingOf(board: Board, id: string): Promise<Ending | undefined> {
  const job = await board.queue.getJob(id);
  if (!job?.finishedOn) return undefined;
  const failed = (message: string): Ending => ({
    failure: new CoppiceError("internal", message, "See the worker's output."),
  });
  if (job.failedReason)
    return failed(job.failedReason.replace(/^job stalled more .*/, "Every worker that took it was lost."));
  const { data, error } = Receipt.safeParse(job.returnvalue);
  return error ? failed(`The worker's result is malformed (${describeFlaw(error)}).`) : { receipt: data };
}

async function watch(following: Following, log: LogFile): Promise<Ending> {
  const { board, roster, ticket, hooks, bell } = following;
  const { id } = ticket;
  let deadline: number | undefined;
  for (;;) {
    const state = await board.queue.getJobState(id);
    await relayNews(following, log);
    const ending = state === "completed" || state === "failed" ? await endingOf(board, id) : undefined;
    if (ending) return ending;
    if (hooks.signal.aborted) {
      if (deadline === undefined) await board.cancel(id);
      deadline ??= Date.now() + LAST_CALL;
    }
    const obstacle = state === "active" ? undefined : roster.deadlock(ticket);
    if (obstacle || (deadline && (state !== "active" || Date.now() > deadline))) {
      // In this order, a result is either seen here or refused there, and then the worker keeps the work.
      await board.revoke(id);
      return (await endingOf(board, id)) ?? (deadline ? {} : { obstacle });
    }
    // It is new, or the server was restarted and has forgotten it.
    if (state === "unknown") await board.post(ticket);
    await bell.wait(deadline ? 100 : SECOND);
  }
}

/** Queues a job unless it is there already, and follows it to its end. An abort cancels it. */
export async function follow(following: Following): Promise<Ending> {
  const { hooks, bell } = following;
  const log = new LogFile(hooks.log);
  hooks.signal.addEventListener("abort", bell.ring);
  try {
    // If the server is away, the job stays open in the journal, for a resume to take up.
    const watching = watch(following, log).finally(() => log.close());
    return await unless(hooks.signal, watching, LAST_CALL + SECOND / 2);
  } finally {
    hooks.signal.removeEventListener("abort", bell.ring);
  }
}
