import { join } from "node:path";
import type { Project } from "../repo/project.js";
import { CoppiceError } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { shortHash, slug } from "../base/text.js";
import type { Lock } from "../base/lock.js";
import type { Executor } from "./attempts/job.js";
import type { RunSettings } from "./options.js";
import { taskReport } from "./report.js";
import { type RunChange, type RunState, runPaths, type TaskState } from "./state.js";

/** A live run: what its parts share. */
export class Run {
  /** Its git calls are never cut short, so that work can be committed after a stop. */
  readonly project: Project;
  readonly state: RunState;
  readonly executor: Executor;
  readonly settings: RunSettings & { maxRetries: number; rules: string[] };
  /** Someone can be asked to resolve a conflict or fix a failed verify. */
  readonly hasAgent: boolean;
  /** Locks that are released when the run ends. */
  readonly held: Lock[] = [];
  readonly #stop = new AbortController();

  constructor(project: Project, state: RunState, executor: Executor, hasAgent: boolean) {
    const { config } = project;
    const { settings } = state;
    this.project = project;
    this.state = state;
    this.executor = executor;
    this.hasAgent = hasAgent;
    this.settings = {
      ...settings,
      maxRetries: settings.maxRetries ?? config.run.maxRetries,
      timeout: settings.timeout ?? config.run.timeout,
      maxCost: settings.maxCost ?? config.run.maxCost,
      verify: settings.verify ?? config.verify,
      rules: [...config.run.rules, ...(settings.rules ?? [])],
    };
  }

  /** Aborts when the run must stop at once. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** The project, for what a stop may cut short: the user's hooks and scripts. */
  get stoppable(): Project {
    return { ...this.project, context: { ...this.project.context, signal: this.signal } };
  }

  get stoppedBy(): CoppiceError | undefined {
    return this.signal.reason instanceof CoppiceError ? this.signal.reason : undefined;
  }

  stop(reason: CoppiceError): void {
    this.#stop.abort(reason);
  }

  /** Journals a change, then reports each task whose status it sets. */
  commit(change: RunChange): void {
    this.state.commit(change);
    for (const { id, status } of change.tasks ?? []) {
      if (status) this.project.context.onEvent?.({ type: "task", task: taskReport(this.state.task(id)) });
    }
  }

  update(id: string, change: Partial<TaskState>): void {
    this.commit({ tasks: [{ ...change, id }] });
  }

  logFor({ id }: Pick<Task, "id">): string {
    const name = slug(id) === id ? id : `${slug(id)}-${shortHash(id).slice(0, 6)}`;
    return join(runPaths(this.project, this.state.plan.id).logs, `${name}.log`);
  }
}
