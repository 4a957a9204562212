import { join } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { warn } from "../base/events.js";
import type { Lock } from "../base/lock.js";
import type { Task } from "../base/task.js";
import { shortHash, slug } from "../base/text.js";
import type { Project } from "../repo/project.js";
import type { Executor } from "./attempts/job.js";
import { Holds } from "./holds/holds.js";
import { stageNote, writeNote } from "./logs/notes.js";
import type { RunSettings } from "./options.js";
import { taskReport } from "./report/report.js";
import type { RunChange } from "./state/journal.js";
import { type RunState, runPaths } from "./state/state.js";
import type { TaskChange } from "./state/task-state.js";

/** A live run: what its parts share. */
export class Run {
  /** Its git calls are never cut short, so that work can be committed after a stop. */
  readonly project: Project;
  readonly state: RunState;
  readonly executor: Executor;
  /** The run's settings, with the config's in place of those that were not given. No verify is an empty one. */
  readonly settings: RunSettings & { maxRetries: number; rules: string[]; verify: string };
  /** There is an agent to repair a shell task that names none. */
  readonly hasAgent: boolean;
  /** Locks that are released when the run ends. */
  readonly locks: Lock[];
  readonly holds: Holds;
  /** In a retry: the tasks that are under way and stay as they are, for a resume. */
  leftAlone: Set<string> | undefined;
  readonly #stop = new AbortController();

  constructor(project: Project, state: RunState, executor: Executor, hasAgent: boolean, locks: Lock[]) {
    const { config } = project;
    const { settings } = state;
    this.project = project;
    this.state = state;
    this.executor = executor;
    this.hasAgent = hasAgent;
    this.locks = locks;
    this.holds = new Holds(project, state, (change) => this.commit(change));
    this.settings = {
      ...settings,
      maxRetries: settings.maxRetries ?? config.run.maxRetries,
      timeout: settings.timeout ?? config.run.timeout,
      maxCost: settings.maxCost ?? config.run.maxCost,
      verify: settings.verify ?? config.verify ?? "",
      rules: [...config.run.rules, ...(settings.rules ?? [])],
    };
  }

  /** It was told to do one task at a time, so each must see the one before. */
  get isSerial(): boolean {
    const { maxParallel, queue } = this.settings;
    return (maxParallel ?? (queue === undefined ? this.project.config.run.maxParallel : undefined)) === 1;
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

  /** Whether there is an agent to resolve this task's conflict or fix its failed verify. */
  hasAgentFor({ run, agent }: Task): boolean {
    return this.hasAgent || run === undefined || agent !== undefined;
  }

  stop(reason: CoppiceError): void {
    this.#stop.abort(reason);
  }

  /** Journals a change. Each task that it gives a stage gets an event, and a note in its log if the stage has a reason. */
  commit(change: RunChange): void {
    this.state.commit(change);
    for (const { id, stage } of change.tasks ?? []) {
      if (!stage) continue;
      this.#note(id, stageNote(stage));
      this.project.context.onEvent?.({ type: "task", task: taskReport(this.state.task(id)) });
    }
  }

  update(id: string, change: Omit<TaskChange, "id">): void {
    this.commit({ tasks: [{ id, ...change }] });
  }

  /** Warns now, and keeps the warning for the task's report. One that the task has had already is not repeated. */
  warn(id: string, message: string, hint?: string): void {
    if (this.state.task(id).warnings.includes(message)) return;
    this.updateQuietly(id, { newWarning: message });
    this.#note(id, `warning: ${message}${hint ? ` (${hint})` : ""}`);
    warn(this.project.context, `${id}: ${message}`, hint);
  }

  /** Writes a note in the task's log, if it has one. */
  #note(id: string, text: string | undefined): void {
    const { log } = this.state.task(id);
    if (log && text) writeNote(log, text);
  }

  /** Sends no event. It is for a stage that only a resume needs to know, because the next one follows at once. */
  updateQuietly(id: string, change: Omit<TaskChange, "id">): void {
    this.state.commit({ tasks: [{ id, ...change }] });
  }

  logFor({ id }: Pick<Task, "id">): string {
    const name = slug(id) === id ? id : `${slug(id)}-${shortHash(id).slice(0, 6)}`;
    return join(runPaths(this.project, this.state.plan.id).logs, `${name}.log`);
  }
}
