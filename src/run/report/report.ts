import { coppiceCommand } from "../../base/command-line.js";
import type { Hold } from "../../base/hold.js";
import { sumUsage, type TaskReport, type Usage } from "../../base/task.js";
import type { Project } from "../../repo/project.js";
import type { TaskFormat } from "../../tasks/formats.js";
import type { RunState } from "../state/state.js";
import type { TaskState } from "../state/task-state.js";
import {
  CANCELLED,
  countedAttempts,
  hasSucceeded,
  isUnderWay,
  lastWordsOf,
  latestCommit,
  usageOf,
} from "../state/task-state.js";
import { commandAfterDamage, logsCommand, rerunCommand, resumeCommand, retryCommand } from "./next-commands.js";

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
  /** The format that the task file was read as. Issues have none. */
  format?: TaskFormat | undefined;
  /** Why the run is paused, or why it was stopped. A run that was killed while a task was at work has none. */
  holds?: Hold[] | undefined;
  /** The ids of the tasks that will not succeed unless a person does something. */
  needsPerson: string[];
  tasks: TaskReport[];
  usage: Usage;
}

export const totalUsage = (state: RunState): Usage =>
  sumUsage([...state.tasks.values()].flatMap((task) => usageOf(task) ?? []));

export function taskReport(task: TaskState): TaskReport {
  const { id, title, stage, branch } = task;
  const { status } = stage;
  // A task that has merged is still reported with the branch that it ran on.
  const showsBranch = branch && (!branch.deleted || status === "landed" || status === "ready");
  return {
    id,
    title,
    status,
    branch: showsBranch ? branch.name : null,
    commit: latestCommit(task),
    attempts: countedAttempts(task),
    log: task.log ?? null,
    reason: ("reason" in stage && stage.reason) || undefined,
    pullRequest: stage.status === "unmerged" ? stage.pullRequest : undefined,
    ...lastWordsOf(task),
    warnings: task.warnings.length > 0 ? [...task.warnings] : undefined,
    usage: usageOf(task),
    startedAt: task.startedAt,
    endedAt: task.endedAt,
  };
}

/**
 * `--max-cost` counts the whole run, so once it is reached, only a resume with a higher one starts a task. The offer is
 * what has been spent plus the limit that the user first chose, since a later limit may be an earlier offer.
 */
function raisedCostLimit({ config }: Project, state: RunState): number | undefined {
  const limit = state.settings.maxCost ?? config.run.maxCost;
  const spent = totalUsage(state).costUsd ?? 0;
  if (limit === undefined || spent < limit) return undefined;
  const allowance = (state.plan.settings.maxCost ?? config.run.maxCost ?? state.firstMaxCost) || 1;
  const raised = spent + Math.max(allowance, 0.01);
  return Number(raised.toFixed(allowance >= 10 ? 0 : 2));
}

/** A pause that outlived its run is a stop. The command that starts more tasks depends on what has been spent. */
function holdsOf({ holds }: RunState, isLive: boolean, toStart: string | undefined): Hold[] | undefined {
  const asStop = (hold: Hold): Hold => {
    const hint = toStart ?? hold.hint;
    if (hold.kind === "stopped") return hold.cause === "run-limit" ? { ...hold, hint } : hold;
    return { ...hold, kind: "stopped", message: `The run was killed while it waited. ${hold.message}`, hint };
  };
  return holds.length === 0 ? undefined : isLive ? holds : holds.map(asStop);
}

/** For a run that was killed after its last task. No task's line offers the resume then, so this hold does. */
function lastStepsLeft(state: RunState, resume: string | undefined): Hold[] | undefined {
  const tasks = [...state.tasks.values()];
  if (!resume || tasks.some((task) => isUnderWay(task) || task.stage.status === "ready")) return undefined;
  const message = `The run was killed before it could ${state.settings.push ? "push and " : ""}tidy up.`;
  const since = Math.max(state.plan.startedAt, ...tasks.map(({ endedAt }) => endedAt ?? 0));
  return [{ kind: "stopped", cause: "interrupted", since, message, hint: resume }];
}

/** `stopped` says why a run that is not live left tasks undone. */
export function runReport(
  project: Project,
  state: RunState,
  phase: RunReport["state"],
  stopped = "The run was stopped.",
): RunReport {
  const { plan } = state;
  const rerun = plan.source.kind === "unknown" ? undefined : rerunCommand(state);
  const goOn = (maxCost?: number): string | undefined => {
    if (phase === "finished") return rerun;
    return state.damage.length > 0 ? commandAfterDamage(state) : resumeCommand(plan, { "--max-cost": maxCost });
  };
  const [toLand, toStart] = [goOn(), goOn(raisedCostLimit(project, state))];
  // Only a base that fails verify finishes a run whose tasks have not ended.
  const baseFailed = phase === "finished" && state.damage.length === 0;
  const onFailingBase = rerun && rerunCommand(state, { allowFailingBase: true });
  const mayBeEmpty = new Set(plan.tasks.filter(({ allowEmpty }) => allowEmpty).map(({ id }) => id));
  const shellTasks = new Set(plan.tasks.flatMap(({ id, run }) => (run === undefined ? [] : id)));
  const isFine = ({ id, status }: TaskReport): boolean =>
    status !== "ready" && hasSucceeded(status, mayBeEmpty.has(id));
  const needsPerson = (task: TaskReport): boolean => {
    if (task.status === "unmerged") return task.reason !== undefined;
    const goesOn = phase === "running" && (task.status === "ready" || isUnderWay(state.task(task.id)));
    return !goesOn && !isFine(task);
  };
  const afterEnding = (task: TaskReport): string | undefined => {
    const { id, status, branch, commit, log, pullRequest } = task;
    if (pullRequest || (isFine(task) && status !== "unmerged")) return undefined;
    // A shell task would only change nothing again, and a damaged run cannot be retried.
    const mayRetry = state.damage.length === 0 && !(status === "empty" && shellTasks.has(id));
    if (!mayRetry && log && (status === "empty" || (status === "failed" && !commit))) return logsCommand(plan, id);
    if (branch && commit) return coppiceCommand(["start", branch]);
    const { stage } = state.task(id);
    const toRetry = stage.status === "blocked" ? stage.blockedBy : id;
    return mayRetry && toRetry !== undefined && !(status === "cancelled" && task.reason !== CANCELLED)
      ? retryCommand(plan, toRetry)
      : rerun;
  };
  const tasks = [...state.tasks.values()].map((taskState): TaskReport => {
    const task = taskReport(taskState);
    if (phase === "planned" || (phase === "running" && !needsPerson(task))) return task;
    if (isUnderWay(taskState))
      return { ...task, status: "cancelled", reason: stopped, next: baseFailed ? onFailingBase : toStart };
    if (task.status === "ready") return { ...task, branch: state.branch, next: toLand };
    const { stage } = taskState;
    const blocker = stage.status === "blocked" && stage.blockedBy !== undefined && state.tasks.get(stage.blockedBy);
    if (blocker && blocker.stage.status === "skipped") {
      // A retry of a task that has been done by hand would be refused.
      const reason = `It waited for ${blocker.id}, which has been done since.`;
      return { ...task, reason, next: phase === "running" ? retryCommand(plan, task.id) : rerun };
    }
    return { ...task, next: afterEnding(task) };
  });
  const wasKilled = phase === "unfinished" && state.damage.length === 0;
  return {
    id: phase === "planned" ? null : plan.id,
    state: phase,
    ok: phase === "planned" || (tasks.every(isFine) && state.damage.length === 0),
    base: plan.base,
    format: plan.format,
    branch: tasks.some(({ status }) => status === "ready") ? state.branch : null,
    holds: holdsOf(state, phase === "running", toStart) ?? (wasKilled ? lastStepsLeft(state, toLand) : undefined),
    needsPerson: phase === "planned" ? [] : tasks.filter(needsPerson).map(({ id }) => id),
    tasks,
    usage: totalUsage(state),
  };
}
