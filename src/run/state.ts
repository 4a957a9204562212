import { join } from "node:path";
import type { Project } from "../repo/project.js";
import type { TaskPhase, TaskReport, TaskStatus } from "../base/task.js";
import { shortHash } from "../base/text.js";
import { appendLines, readDocument, readLines, writeDocument } from "../state/stored.js";
import { listDirectory } from "../base/files.js";
import type { ListedTask, TaskFormat } from "../tasks/read.js";
import type { OpenJob, Outcome } from "./attempts/job.js";
import type { RunSettings } from "./options.js";

export type TaskSource =
  { kind: "file"; path: string; format?: TaskFormat | undefined } | { kind: "github"; repo?: string | undefined };

/** What a run sets out to do. It never changes. */
export interface RunPlan {
  id: string;
  startedAt: number;
  source: TaskSource;
  /** The task file or folder, as a path within the checkout that holds it. */
  taskList?: string | undefined;
  tasks: ListedTask[];
  /** The command that runs what is left of the list in the same way. */
  again: string;
  mode: "merge" | "branches" | "pull-requests";
  base: string;
  /** The commit that the integration branch began at. */
  start: string;
  /** The first name of the integration branch. */
  branch: string;
}

/** A task's report, and what the run needs to go on from where the task stands. Null is "no longer". */
export interface TaskState extends Omit<TaskReport, "next"> {
  /** The attempt that is under way, without its prompt, and how it ended if that is known. */
  job?: OpenJob | null;
  outcome?: Outcome | null;
  /** How many jobs it has had, of any role. */
  jobs: number;
  /** The commit with its finished work, waiting to be merged. */
  work?: string | null;
  /** The commit that `work` was made on. */
  onto?: string;
  /** `work` is a single commit from an integration branch that was given up, to be picked and not merged. */
  pick?: boolean;
  /** `work` is on the integration branch. */
  merged?: boolean;
  /** Where its last job left its branch. */
  left?: string;
  /** Its branch has been deleted, and the name may be somebody else's by now. */
  branchGone?: boolean;
  /** It has had its one round of `fix` since it last started afresh. */
  fixed?: boolean;
  lastFailure?: string;
}

/** One line of a run's journal. It is written before it takes effect, and holds or is lost as a whole. */
export interface RunChange {
  tasks?: ({ id: string } & Partial<TaskState>)[];
  /** The last commit of the integration branch that has passed. */
  tip?: string;
  /** A new name for the integration branch. */
  branch?: string;
  /** The commits that the user has added to the integration branch, oldest first. */
  added?: string[];
  /** Every landed task has been ticked. */
  ticked?: boolean;
  /** Where the local base was when the run last looked. */
  baseAt?: string | undefined;
  settings?: RunSettings;
  /** Nothing is left for a resume to do. */
  finished?: boolean;
}

const PHASES: readonly string[] = [
  "waiting",
  "running",
  "queued",
  "verifying",
  "resolving",
  "fixing",
  "backing-off",
] satisfies TaskPhase[];

export const isUnderWay = (status: TaskStatus | TaskPhase): status is TaskPhase => PHASES.includes(status);

const runsDir = ({ stateDir }: Project): string => join(stateDir, "runs");

/** The files of one run. */
export function runPaths(
  project: Project,
  id: string,
): Record<"root" | "plan" | "journal" | "lock" | "cancel" | "logs", string> {
  const root = join(runsDir(project), id);
  const part = (name: string): string => join(root, name);
  const logs = join(project.stateDir, "logs", `run-${id}`);
  return {
    root,
    plan: part("plan.json"),
    journal: part("journal.jsonl"),
    lock: part("lock"),
    cancel: part("cancel"),
    logs,
  };
}

/** The file whose presence asks a live run to cancel a task, or with no task, to stop. */
export function cancelFile(project: Project, id: string, task?: string): string {
  return join(runPaths(project, id).cancel, task === undefined ? "run" : shortHash(task));
}

/** A run as its journal tells it. */
export class RunState {
  readonly plan: RunPlan;
  readonly tasks: Map<string, TaskState>;
  settings: RunSettings = {};
  branch: string;
  tip: string;
  /** Every tip so far. The branch is at one of them unless somebody else has moved it. */
  readonly tips: Set<string>;
  added: string[] = [];
  ticked = false;
  baseAt: string | undefined;
  finished = false;
  readonly #journal: string;

  private constructor(project: Project, plan: RunPlan) {
    this.plan = plan;
    this.branch = plan.branch;
    this.tip = plan.start;
    this.tips = new Set([plan.start]);
    this.#journal = runPaths(project, plan.id).journal;
    const fresh = { branch: null, commit: null, attempts: 0, log: null, jobs: 0 };
    this.tasks = new Map(
      plan.tasks.map(({ id, title, completed }) => [
        id,
        { id, title, status: completed ? "skipped" : "waiting", ...fresh },
      ]),
    );
  }

  /** A run that is only looked at, and never stored. */
  static preview(project: Project, plan: RunPlan): RunState {
    return new RunState(project, plan);
  }

  static create(project: Project, plan: RunPlan, first: RunChange): RunState {
    const state = new RunState(project, plan);
    // A run exists once it has a plan, so its settings come first.
    state.commit(first);
    writeDocument(runPaths(project, plan.id).plan, plan);
    return state;
  }

  static load(project: Project, id: string): RunState | undefined {
    const plan = readDocument<RunPlan>(runPaths(project, id).plan);
    if (!plan) return undefined;
    const state = new RunState(project, plan);
    for (const change of readLines<RunChange>(state.#journal).values) state.#apply(change);
    return state;
  }

  /** Newest first. */
  static *all(project: Project): Generator<RunState> {
    for (const id of listDirectory(runsDir(project)).sort().reverse()) {
      const state = RunState.load(project, id);
      if (state) yield state;
    }
  }

  task(id: string): TaskState {
    const task = this.tasks.get(id);
    if (!task) throw new Error(`The run has no task ${id}`);
    return task;
  }

  withStatus(...statuses: TaskState["status"][]): TaskState[] {
    return [...this.tasks.values()].filter(({ status }) => statuses.includes(status));
  }

  commit(change: RunChange): void {
    appendLines(this.#journal, [change]);
    this.#apply(change);
  }

  #apply({ tasks = [], ...rest }: RunChange): void {
    for (const change of tasks) Object.assign(this.task(change.id), change);
    Object.assign(this, rest);
    this.tips.add(this.tip);
  }
}
