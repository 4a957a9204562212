export interface Task {
  id: string;
  title: string;
  description: string;
  /** A shell command that does the task without an agent. */
  run?: string | undefined;
  /** Undefined when no task of the list has a group, or this one has only dependencies. Group 0 runs alone. */
  group?: number | undefined;
  dependsOn: string[];
  allowEmpty: boolean;
  completed: boolean;
  /** These three replace the run's, for this task. */
  agent?: string | undefined;
  model?: string | undefined;
  timeoutMs?: number | undefined;
  /** A check of its own, which must pass as well as the project's. */
  verify?: string | undefined;
  /** Globs of the files that it may change. Undefined allows any. */
  files?: string[] | undefined;
}

export const ROLES = ["task", "resolve", "fix", "review", "revise"] as const;

/** What an attempt is for: the task itself, resolving its conflict, fixing its failed verify, its review, or meeting that. */
export type Role = (typeof ROLES)[number];

/** How a task has ended. */
export type TaskStatus =
  "landed" | "ready" | "unmerged" | "empty" | "failed" | "conflict" | "blocked" | "cancelled" | "skipped";

/** What a task that has not ended is doing. Only a live run reports these. */
export type TaskPhase = "waiting" | "running" | "queued" | "verifying" | "resolving" | "fixing" | "backing-off";

export interface Usage {
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  costUsd?: number | undefined;
}

/** What an agent leaves for a person to read. */
export interface LastWords {
  /** Its last message, or the last lines of an agent that prints plain text. About 2,000 characters at most. */
  summary?: string | undefined;
  /** The last ten tool calls that it was refused, such as `Bash npm install zod`. */
  refused?: string[] | undefined;
}

export interface TaskReport extends LastWords {
  id: string;
  title: string;
  status: TaskStatus | TaskPhase;
  branch: string | null;
  commit: string | null;
  /** How often it has started afresh. An attempt that was interrupted or rate-limited is not counted. */
  attempts: number;
  log: string | null;
  /** Why it did not land. */
  reason?: string | undefined;
  /** The command to run next, if it did not land. */
  next?: string | undefined;
  pullRequest?: string | undefined;
  /** What a person should look at, even if it landed. */
  warnings?: string[] | undefined;
  usage?: Usage | undefined;
  startedAt?: number | undefined;
  endedAt?: number | undefined;
}

export type TaskEvent =
  | { type: "run"; id: string; tasks: TaskReport[] }
  | { type: "task"; task: TaskReport }
  | { type: "activity"; id: string; text: string }
  | { type: "overlap"; ids: string[]; path: string };

/** Such as `3 landed, 1 failed`. */
export function tally(tasks: readonly TaskReport[]): string {
  const counts = new Map<string, number>();
  for (const { status } of tasks) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts].map(([status, count]) => `${count} ${status}`).join(", ");
}

export function sumUsage(usages: readonly Usage[]): Usage {
  const sum = (key: keyof Usage): number | undefined =>
    usages.reduce<number | undefined>(
      (total, { [key]: part }) => (part === undefined ? total : (total ?? 0) + part),
      undefined,
    );
  return { inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens"), costUsd: sum("costUsd") };
}
