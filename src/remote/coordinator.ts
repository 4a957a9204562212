import { ReplyError } from "ioredis";
import { resetBranch } from "../apply/reset.js";
import { exclusively } from "../apply/settle.js";
import { branchRef, branchTip, updateRefs } from "../git/refs.js";
import { type Project, uninterruptible } from "../repo/project.js";
import { directoryFor } from "../worktree/ensure.js";
import { CoppiceError, messageOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { newId, shellWord } from "../base/text.js";
import { SECOND } from "../base/units.js";
import type { AttemptHooks, AttemptResult, Executor, Job, Outcome } from "../run/attempts/job.js";
import { STOPPED, salvage, vacate } from "../run/attempts/local.js";
import { PASSWORD_VARIABLE } from "../base/subprocess.js";
import type { Address } from "../run/workers/address.js";
import { Board } from "../run/workers/job-queue.js";
import { connectTo } from "../run/workers/connection.js";
import { type Ending, follow } from "../run/workers/follow.js";
import { FORMAT, type Obstacle, Ticket } from "../run/workers/protocol.js";
import { Roster } from "./roster.js";
import { RunRefs } from "../run/workers/run-refs.js";
import { Transport } from "../run/workers/transport.js";
import { Bell, every, unless, within } from "../run/workers/waiting.js";

/** Puts the job's branch at `commit`. What an earlier attempt left there stays restorable. */
async function placeBranch(project: Project, { branch, role }: Job, commit: string): Promise<void> {
  const tip = await branchTip(project, branch);
  if (tip === commit) return;
  if (tip) await vacate(project, branch);
  if (!tip || role !== "task") return updateRefs(project, [{ ref: branchRef(branch), to: commit }], role);
  await exclusively(project, () => resetBranch(project, directoryFor(project, branch), { branch, tip, to: commit }));
}

/** Hands attempts to workers. */
class Coordinator implements Executor {
  readonly #project: Project;
  readonly #board: Board;
  readonly #refs: RunRefs;
  readonly #roster: Roster;
  readonly #run: string;
  readonly #sender = newId();
  readonly #bells = new Map<string, Bell>();
  readonly #closing = new AbortController();

  constructor(project: Project, board: Board, transport: Transport, run: string, command: string) {
    this.#project = uninterruptible(project);
    this.#board = board;
    this.#refs = new RunRefs(project, transport, run);
    this.#roster = new Roster(project, { run, repository: transport.repository, command });
    this.#run = run;
    board.listen(run, (id) => this.#bells.get(id)?.ring());
    void every(SECOND / 2, this.#closing.signal, async () => this.#roster.update(await board.workers(), this.#sender));
  }

  capacity(): number {
    return this.#roster.capacity();
  }

  async attempt(job: Job, hooks: AttemptHooks): Promise<AttemptResult> {
    const bell = new Bell();
    this.#bells.set(job.id, bell);
    try {
      const ticket = await (hooks.resumed ? this.#recall(job, hooks) : this.#issue(job, hooks.signal));
      if (!ticket) return await salvage(this.#project, job, hooks.resumed?.outcome);
      const ending = await follow({ board: this.#board, roster: this.#roster, ticket, hooks, bell });
      return await this.#conclude(job, hooks, ending);
    } catch (error) {
      if (!(error instanceof ReplyError)) throw error;
      const message = `The queue refused a command: ${messageOf(error)}`;
      throw new CoppiceError("queue-failed", message, "Correct that on the server, then: coppice run --resume");
    } finally {
      this.#bells.delete(job.id);
    }
  }

  /** Undefined if it is stopped first. */
  async #issue(job: Job, signal: AbortSignal): Promise<Ticket | undefined> {
    await unless(signal, this.#refs.offer(job.id, job.from)).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (signal.aborted) return undefined;
    const { branch: _, keepIfFailed: __, ...fields } = job;
    return { version: FORMAT, release: COPPICE_VERSION, run: this.#run, sender: this.#sender, ...fields };
  }

  /** The ticket of a job that a killed run queued. Undefined if its result is here already, or the queue has lost it. */
  async #recall(job: Job, { resumed, signal }: AttemptHooks): Promise<Ticket | undefined> {
    if (resumed?.outcome) return undefined;
    return Ticket.safeParse((await unless(signal, this.#board.queue.getJob(job.id), SECOND))?.data).data;
  }

  async #conclude(job: Job, hooks: AttemptHooks, { receipt, failure, obstacle }: Ending): Promise<AttemptResult> {
    const forget = async (): Promise<void> => {
      this.#refs.spend(job.id);
      await within(SECOND / 2, this.#board.remove(job.id)).catch(() => {});
    };
    if (!receipt) await forget();
    if (failure) throw failure;
    const outcome = receipt?.outcome ?? (obstacle ? this.#outcomeOf(obstacle) : STOPPED);
    const commit = receipt?.commit ?? job.from;
    if (receipt && commit !== job.from) await this.#refs.collect(receipt.tryId, commit);
    await placeBranch(this.#project, job, commit);
    // From here on the journal and the branch are enough for a resume.
    hooks.onEnded(outcome);
    if (receipt) await forget();
    if (receipt && commit !== job.from) this.#refs.spend(receipt.tryId);
    return { ...outcome, commit };
  }

  /** A shell task that no worker ever allowed fails by itself. Anything else stops the run, which can be resumed. */
  #outcomeOf({ kind, message, hint }: Obstacle): Outcome {
    if (kind === "missing" || kind === "credentials") return { ended: kind, message, hint, tail: "", usage: {} };
    if (kind === "shell" && !this.#roster.hasHadShell) throw new CoppiceError("usage", `${message} ${hint}`, hint);
    throw new CoppiceError(
      "queue-failed",
      `No worker can take the tasks. ${message}`,
      `${hint} Then: coppice run --resume`,
    );
  }

  async close(finished: boolean): Promise<void> {
    const board = this.#board;
    this.#closing.abort();
    const clear = async (): Promise<void> => {
      if (finished) await board.removeRun(this.#run);
      await board.tidy();
    };
    await within(finished ? 10 * SECOND : SECOND / 2, clear()).catch(() => {
      if (finished)
        warn(this.#project.context, `The queue is away, and may still hold keys with ${this.#run} in them.`);
    });
    board.close();
    await this.#refs.close(finished);
  }
}

export async function coordinate(project: Project, address: Address, run: string): Promise<Executor> {
  const transport = await Transport.open(project);
  const board = new Board(await connectTo(address, project.context), transport.repository);
  const url = address.shown.replace("//", address.username ? "//USER@" : "//");
  const command = `${address.password ? `${PASSWORD_VARIABLE}=... ` : ""}coppice worker --queue ${shellWord(url)}`;
  return new Coordinator(project, board, transport, run, command);
}
