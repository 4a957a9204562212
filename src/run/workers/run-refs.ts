import { CoppiceError, messageOf } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { shellWord } from "../../base/text.js";
import { SECOND } from "../../base/units.js";
import { readRefs, updateRefs } from "../../git/refs.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { resumeCommand } from "../report/next-commands.js";
import { runRef, runRefPrefix, type Transport } from "./transport.js";

/** A push lists all the remote's refs, so it slows as they pile up. Unneeded ones are deleted this many at a time. */
const DELETE_BATCH = 100;

/** The coordinator's side of a run's refs on the remote. */
export class RunRefs {
  readonly #project: Project;
  readonly #transport: Transport;
  readonly #run: string;
  readonly #closing = new AbortController();
  #unneeded: string[] = [];

  constructor(project: Project, transport: Transport, run: string) {
    this.#project = uninterruptible(project);
    this.#transport = transport;
    this.#run = run;
  }

  /** Puts a job's starting commit on the remote. */
  async pushStart(id: string, commit: string): Promise<void> {
    await this.#transport.send(runRef(this.#run, id), commit).catch((error: unknown) => {
      throw new CoppiceError(
        "queue-failed",
        messageOf(error),
        `Let the remote take pushes to refs/coppice/, then: ${resumeCommand({ id: this.#run })}`,
      );
    });
  }

  /** Fetches a try's result. */
  async fetchResult(tryId: string, commit: string): Promise<void> {
    const { remote } = this.#transport;
    const ref = runRef(this.#run, tryId);
    const arrived = await this.#transport.receive(ref, commit).catch((error: unknown) => {
      const message = `A result could not be fetched from ${remote}: ${messageOf(error)}`;
      throw new CoppiceError("queue-failed", message, `Check the remote, then: ${resumeCommand({ id: this.#run })}`);
    });
    if (arrived) return;
    const message = `The worker's result is ${commit.slice(0, 7)}, but ${remote} does not have that under ${ref}.`;
    throw new CoppiceError("git-failed", message, "Check that the worker pushes to the same remote.");
  }

  /** Marks the ref of a job or a try as no longer needed. */
  deleteLater(id: string): void {
    if (this.#unneeded.push(runRef(this.#run, id)) < DELETE_BATCH) return;
    const refs = this.#unneeded.splice(0);
    // If this fails, `close` deletes the refs when the run has finished.
    this.#transport.delete(refs, this.#closing.signal).catch(() => {});
  }

  /** Deletes all the run's refs if it has finished, and otherwise those that no resume needs. */
  async close(finished: boolean): Promise<void> {
    const project = this.#project;
    const transport = this.#transport;
    this.#closing.abort();
    transport.abortTransfers();
    if (!finished) return transport.delete(this.#unneeded, AbortSignal.timeout(2 * SECOND)).catch(() => {});
    const prefix = runRefPrefix(this.#run);
    try {
      await transport.delete(await transport.list(this.#run));
    } catch (error) {
      const hint = `git push --prune ${shellWord(transport.remote)} ${shellWord(`${prefix}*:${prefix}*`)}`;
      warn(project.context, `The run's refs are still on the remote. ${messageOf(error)}`, hint);
    }
    // A clone that fetches every ref may have made local copies of them.
    const copies = [...(await readRefs(project, [prefix])).keys()].map((ref) => ({ ref, to: null }));
    await updateRefs(project, copies, "run finished");
  }
}
