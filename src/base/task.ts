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
}

export type Role = "task" | "resolve" | "fix";

export type TaskStatus =
  "landed" | "ready" | "unmerged" | "empty" | "failed" | "conflict" | "blocked" | "cancelled" | "skipped";

/** Where a task is while its run lives. */
export type TaskPhase = "waiting" | "running" | "queued" | "verifying" | "resolving" | "fixing" | "backing-off";

export interface Usage {
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  costUsd?: number | undefined;
}

export interface TaskReport {
  id: string;
  title: string;
  status: TaskStatus | TaskPhase;
  branch: string | null;
  commit: string | null;
  attempts: number;
  log: string | null;
  /** Why it did not land. */
  reason?: string | undefined;
  /** The command to run next, if it did not land. */
  next?: string | undefined;
  pullRequest?: string | undefined;
  usage?: Usage | undefined;
  startedAt?: number | undefined;
  endedAt?: number | undefined;
}

export type TaskEvent =
  | { type: "run"; id: string; tasks: TaskReport[] }
  | { type: "task"; task: TaskReport }
  | { type: "activity"; id: string; text: string }
  | { type: "overlap"; ids: string[]; path: string };
