import type { TaskReport, Usage } from "../base/task.js";
import { shellWord } from "../base/text.js";
import { isUnderWay, type RunPlan, type RunState, type TaskState } from "./state.js";

export interface RunReport {
  /** Null if there was nothing to do, or in a dry run. */
  id: string | null;
  /** `unfinished` can be resumed. */
  state: "planned" | "running" | "unfinished" | "finished";
  /** Every task is landed, unmerged, skipped or an allowed empty. */
  ok: boolean;
  base: string;
  /** The integration branch, while it holds work that is not on the base. */
  branch: string | null;
  tasks: TaskReport[];
  usage: Usage;
}

export function addUsage(a: Usage = {}, b: Usage = {}): Usage {
  const add = (key: keyof Usage): number | undefined =>
    (a[key] ?? b[key]) === undefined ? undefined : (a[key] ?? 0) + (b[key] ?? 0);
  return { inputTokens: add("inputTokens"), outputTokens: add("outputTokens"), costUsd: add("costUsd") };
}

export const totalUsage = (state: RunState): Usage =>
  [...state.tasks.values()].reduce((sum, { usage }) => addUsage(sum, usage), {});

export function taskReport(task: TaskState): TaskReport {
  const branch = task.branchGone && task.status !== "landed" && task.status !== "ready" ? null : task.branch;
  const { id, title, status, commit, attempts, log, reason, pullRequest, usage, startedAt, endedAt } = task;
  return {
    id,
    title,
    status,
    branch,
    commit,
    attempts,
    log,
    reason: reason || undefined,
    pullRequest,
    usage,
    startedAt,
    endedAt,
  };
}

function nextCommand({ status, branch, commit, id, pullRequest }: TaskReport, { again }: RunPlan): string | undefined {
  if (status === "landed" || status === "skipped" || pullRequest) return undefined;
  if (status === "empty" || (status === "failed" && !commit)) return `coppice logs ${shellWord(id)}`;
  return branch ? `coppice start ${shellWord(branch)}` : again;
}

/** `stopped` says why a run that is not live left tasks undone. */
export function runReport(state: RunState, phase: RunReport["state"], stopped = "The run was stopped."): RunReport {
  const { plan } = state;
  const resume = `coppice run --resume ${plan.id}`;
  const mayBeEmpty = new Set(plan.tasks.filter(({ allowEmpty }) => allowEmpty).map(({ id }) => id));
  const isFine = ({ id, status }: TaskReport): boolean =>
    ["landed", "unmerged", "skipped"].includes(status) || (status === "empty" && mayBeEmpty.has(id));
  const tasks = [...state.tasks.values()].map(taskReport).map((task): TaskReport => {
    if (phase === "running" || phase === "planned") return task;
    if (isUnderWay(task.status)) return { ...task, status: "cancelled", reason: stopped, next: resume };
    if (task.status === "ready") return { ...task, branch: state.branch, next: resume };
    return task.status === "empty" && isFine(task) ? task : { ...task, next: nextCommand(task, plan) };
  });
  return {
    id: phase === "planned" ? null : plan.id,
    state: phase,
    ok: phase === "planned" || tasks.every(isFine),
    base: plan.base,
    branch: tasks.some(({ status }) => status === "ready") ? state.branch : null,
    tasks,
    usage: totalUsage(state),
  };
}
