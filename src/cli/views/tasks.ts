import { formatDuration, plural, type RunReport, type TaskReport, type Usage } from "../../index.js";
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
  usage?.costUsd === undefined ? "" : `$${usage.costUsd.toFixed(2)}`;

export function tally(tasks: readonly TaskReport[]): string {
  const counts = new Map<string, number>();
  for (const { status } of tasks) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts].map(([status, count]) => `${count} ${status}`).join(", ");
}

/** One line for a change of a task's state. */
export function eventLine(task: TaskReport): Line {
  const retry = task.status === "running" && task.attempts > 1 ? ` (attempt ${task.attempts})` : "";
  return [statusLabel(task), `${task.id}${retry}${task.reason ? `: ${task.reason}` : ""}`];
}

function taskLines(task: TaskReport): Line[] {
  const { status, title, commit, branch, reason, next, log, pullRequest } = task;
  const where = status === "landed" ? commit?.slice(0, 7) : (pullRequest ?? branch);
  const facts = [where, status === "cancelled" ? "" : elapsed(task), cost(task.usage)].filter(Boolean).join(", ");
  const troubled = status === "failed" || status === "conflict";
  const notes = [reason, troubled && log && `log: ${log}`, next && `next: ${next}`].filter(
    (note) => typeof note === "string",
  );
  return [
    [statusLabel(task), title.slice(0, 200), styled("dim", facts && ` (${facts})`)],
    ...notes.map((note) => `${" ".repeat(12)}${note}`),
  ];
}

/** Each task, with the next command for those that did not land, and the totals. */
export function runLines({ tasks, usage, base }: Pick<RunReport, "tasks" | "usage"> & { base: string | null }): Line[] {
  if (tasks.length === 0) return ["There are no tasks."];
  const { inputTokens, outputTokens } = usage;
  const tokens =
    (inputTokens ?? outputTokens) === undefined ? "" : `${inputTokens ?? 0} tokens in, ${outputTokens ?? 0} out`;
  const spent = [tokens, cost(usage)].filter(Boolean).join(", ");
  const byHand = tasks.some(({ status, next }) => status !== "unmerged" && next?.startsWith("coppice start"));
  return [
    ...tasks.flatMap(taskLines),
    ...(byHand
      ? [styled("dim", "If you finish a task by hand, tick it in its list, or the next run does it again.")]
      : []),
    styled("bold", `${plural(tasks.length, "task")} for ${base}: ${tally(tasks)}.${spent && ` ${spent}.`}`),
  ];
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
