import { join } from "node:path";
import { isUnknown } from "../../base/fact.js";
import { listDirectory, statOf } from "../../base/files.js";
import type { Hold } from "../../base/hold.js";
import { plural } from "../../base/text.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { readStored, writeStored } from "../../repo/stored.js";
import type { ListedTask } from "../../tasks/read.js";
import type { RunSettings } from "../options.js";
import { withoutNulls } from "../options.js";
import type { RunChange } from "./journal.js";
import { appendToRunJournal, readRunJournal } from "./journal.js";
import type { RunPlan } from "./plan.js";
import { PLAN_FORMAT } from "./plan.js";
import type { Ending, Stage, TaskState } from "./task-state.js";
import { applyChange } from "./task-state.js";

const runsDir = ({ stateDir }: Project): string => join(stateDir, "runs");

/** Newest first. */
export const runIds = (project: Project): string[] =>
  listDirectory(runsDir(project))
    .filter((id) => statOf(join(runsDir(project), id))?.isDirectory())
    .sort()
    .reverse();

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

/** What the journal tells of a plan that is damaged: enough to show the run and give it up, but not to go on with it. */
function standInPlan(project: Project, id: string, changes: readonly RunChange[]): RunPlan {
  const steps = changes.flatMap(({ tasks = [] }) => tasks);
  const jobs = steps.flatMap(({ stage }) => (stage && "job" in stage ? stage.job : []));
  const titles = new Map(jobs.map(({ taskId, title }) => [taskId, title]));
  const tasks = [...new Set(steps.map((step) => step.id))].map((task) => ({
    id: task,
    title: titles.get(task) ?? task,
    description: "",
    dependsOn: [],
    allowEmpty: false,
    completed: false,
  }));
  return {
    id,
    startedAt: statOf(runPaths(project, id).root)?.mtimeMs ?? Date.now(),
    source: { kind: "unknown" },
    tasks,
    given: {},
    settings: {},
    mode: "merge",
    base: jobs[0]?.base ?? "HEAD",
    start: jobs[0]?.from ?? "HEAD",
    branch: `${project.config.branchPrefix}run-${id}`,
  };
}

/** A run as its plan and its journal tell it. */
export class RunState {
  readonly plan: RunPlan;
  readonly tasks: Map<string, TaskState> = new Map();
  settings: RunSettings;
  /** The first `--max-cost` that the run was given. */
  firstMaxCost: number | undefined;
  /** The integration branch. */
  branch: string;
  tip: string;
  /** Every tip so far. The integration branch is at one of them, unless somebody else has moved it. */
  readonly tips: Set<string>;
  added: string[] = [];
  ticked = false;
  baseAt: string | undefined;
  holds: Hold[] = [];
  finished = false;
  /** If there is any, the rest is only what is still known. Such a run is never resumed, and its branches all stay. */
  readonly damage: DamagedFile[] = [];
  damageAccepted = false;
  readonly #journal: string;
  #lines = 0;

  private constructor(project: Project, plan: RunPlan) {
    this.plan = { ...plan };
    this.settings = plan.settings;
    this.branch = plan.branch;
    this.tip = plan.start;
    this.tips = new Set([plan.start]);
    this.#journal = runPaths(project, plan.id).journal;
    this.#define(plan.tasks);
  }

  /** Adds tasks to the plan, or replaces those with the same ids. */
  #define(tasks: readonly ListedTask[]): void {
    const byId = new Map([...this.plan.tasks, ...tasks].map((task) => [task.id, task]));
    this.plan.tasks = [...byId.values()];
    const untouched = { earlierAttempts: 0, reruns: 0, branch: undefined, log: undefined, endedAt: undefined };
    for (const { id, title, completed } of tasks) {
      const known = this.tasks.get(id);
      const stage: Stage = completed ? { status: "skipped", commit: null } : { status: "waiting", partial: null };
      if (known) known.title = title;
      else this.tasks.set(id, { id, title, stage, attempts: [], retries: [], warnings: [], ...untouched });
    }
  }

  /** A run that is only looked at, and never stored. */
  static preview(project: Project, plan: RunPlan): RunState {
    return new RunState(project, plan);
  }

  static create(project: Project, plan: RunPlan, baseAt: string | undefined): RunState {
    const state = new RunState(project, plan);
    // A run exists once it has a plan, so the first line of its journal is written before that.
    state.commit({ baseAt, settings: plan.settings });
    writeStored(PLAN_FORMAT, runPaths(project, plan.id).plan, plan);
    return state;
  }

  /** Undefined if there is no such run, or it was killed before it had a plan. */
  static load(project: Project, id: string): RunState | undefined {
    const paths = runPaths(project, id);
    let plan = readStored(PLAN_FORMAT, paths.plan);
    const { changes, lost, length } = readRunJournal(paths.journal);
    if (!plan && changes.length <= 1) return undefined;
    // A run that is starting may have written its plan between the two readings.
    plan ??= readStored(PLAN_FORMAT, paths.plan) ?? { unknown: `${paths.plan} is missing` };
    const state = new RunState(project, isUnknown(plan) ? standInPlan(project, id, changes) : { ...plan, id });
    if (isUnknown(plan)) state.damage.push({ path: paths.plan, problem: `${plan.unknown}.` });
    let unusable = lost;
    for (const change of changes) {
      const defined = new Set(change.defined?.map((task) => task.id));
      if ((change.tasks ?? []).every((task) => state.tasks.has(task.id) || defined.has(task.id))) state.#apply(change);
      else unusable++;
    }
    if (unusable > 0) state.noteJournalDamage(`${plural(unusable, "line")} cannot be read`);
    state.#lines = length;
    return state;
  }

  /** Newest first. */
  static *all(project: Project): Generator<RunState> {
    for (const id of runIds(project)) {
      const state = RunState.load(project, id);
      if (state) yield state;
    }
  }

  noteJournalDamage(what: string): void {
    this.damage.push({ path: this.#journal, problem: `${this.#journal} is damaged: ${what}.` });
  }

  task(id: string): TaskState {
    const task = this.tasks.get(id);
    if (!task) throw new Error(`The run has no task ${id}`);
    return task;
  }

  withStatus<Status extends Ending["status"]>(
    ...statuses: Status[]
  ): (TaskState & { stage: Ending & { status: Status } })[] {
    const wanted: readonly string[] = statuses;
    return [...this.tasks.values()].filter((task): task is TaskState & { stage: Ending & { status: Status } } =>
      wanted.includes(task.stage.status),
    );
  }

  /** Whether any task has had an attempt in this run. */
  get hasAttempts(): boolean {
    return [...this.tasks.values()].some(({ attempts }) => attempts.length > 0);
  }

  /** Whether the run may hold work: from its own attempts, or taken over from an earlier run. */
  get hasBegun(): boolean {
    return (
      this.hasAttempts || [...this.tasks.values()].some(({ earlierAttempts, branch }) => earlierAttempts > 0 || branch)
    );
  }

  /** Journals a change, and then applies it. */
  commit(change: RunChange): void {
    appendToRunJournal(this.#journal, this.#lines + 1, change);
    this.#lines++;
    this.#apply(change);
  }

  #apply(change: RunChange): void {
    if (change.defined) this.#define(change.defined);
    this.plan.start = change.start ?? this.plan.start;
    for (const step of change.tasks ?? []) applyChange(this.task(step.id), step);
    if (change.settings) this.settings = withoutNulls(change.settings);
    this.firstMaxCost ??= this.settings.maxCost;
    this.tip = change.tip ?? this.tip;
    this.tips.add(this.tip);
    this.branch = change.branch ?? this.branch;
    this.added = change.added ?? this.added;
    this.ticked = change.ticked ?? this.ticked;
    this.baseAt = change.baseAt ?? this.baseAt;
    this.holds = change.holds ?? (change.finished ? [] : this.holds);
    this.finished = change.finished ?? this.finished;
    this.damageAccepted = change.damageAccepted ?? this.damageAccepted;
  }
}
