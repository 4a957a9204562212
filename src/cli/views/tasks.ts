import type { TaskReport, Usage } from "../../base/task.js";
import { plural } from "../../base/text.js";
import { formatDollars, formatDuration } from "../../base/units.js";
import type { RunReport } from "../../run/report/report.js";
import { type Line, type Span, type Style, styled } from "../output.js";

const STYLES: Record<TaskReport["status"], Style> = {
  landed: "green",
  ready: "green",
  unmerged: "green",
  skipped: "dim",
  waiting: "dim",
  empty: "yellow",
  blocked: "yellow",
  cancelled: "yellow",
  "backing-off": "yellow",
  failed: "red",
  conflict: "red",
  running: "cyan",
  resolving: "cyan",
  fixing: "cyan",
  queued: "blue",
  verifying: "blue",
};

export const statusLabel = ({ status }: TaskReport): Span => styled(STYLES[status], status.padEnd(12));

export function elapsed({ startedAt, endedAt = Date.now() }: TaskReport): string {
  return startedAt === undefined ? "" : formatDuration(endedAt - startedAt);
}

export const cost = (usage: Usage | undefined): string =>
  usage?.costUsd === undefined ? "" : formatDollars(usage.costUsd);

/** One line for a change of a task's state. */
export function eventLine(task: TaskReport): Line {
  const retry = task.status === "running" && task.attempts > 1 ? ` (attempt ${task.attempts})` : "";
  return [statusLabel(task), `${task.id}${retry}${task.reason ? `: ${task.reason}` : ""}`];
}

export function planLines({ tasks, base }: RunReport, waves: readonly string[][]): Line[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const done = tasks.length - waves.flat().length;
  return [
    ...waves.flatMap((wave, index) => [
      styled("bold", `Round ${index + 1}`),
      ...wave.map((id) => `  ${id}: ${byId.get(id)?.title}`),
    ]),
    `Dry run: ${plural(tasks.length - done, "task")} would run for ${base}${done > 0 ? `, and ${done} already completed would be skipped` : ""}.`,
  ];
}
