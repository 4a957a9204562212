import type { Role, Usage } from "../../base/task.js";

/** One piece of work for an agent or a shell. It is plain data, so that it can be journalled or sent to a worker. */
export interface Job {
  /** Unique in the repository, and the same when a resumed run asks again. Letters, digits and hyphens. */
  id: string;
  taskId: string;
  title: string;
  role: Role;
  branch: string;
  base: string;
  /** The commit to start from. */
  from: string;
  /** A shell task's command, or else the agent's prompt. */
  work: { command: string } | { prompt: string };
  /** The task file or folder, as a path within the checkout, if it lies in one. */
  taskList?: string | undefined;
  timeoutMs?: number | undefined;
  /** Leave the worktree in place if the attempt fails. */
  keepIfFailed: boolean;
}

/** What is journalled of a job: enough to collect what it left. */
export type OpenJob = Omit<Job, "work">;

/** How the agent or the shell ended. */
export interface Outcome {
  ended: "done" | "failed" | "timeout" | "aborted" | "rate-limited" | "credentials" | "missing";
  message: string;
  hint?: string | undefined;
  /** The end of its output. */
  tail: string;
  retryAfterMs?: number | undefined;
  usage: Usage;
}

export interface AttemptResult extends Outcome {
  /** Holds all that the attempt left, finished or not. It is `from` if nothing changed. */
  commit: string;
}

export interface AttemptHooks {
  signal: AbortSignal;
  /** The file that the attempt's output is appended to. */
  log: string;
  onActivity(text: string): void;
  /** The files that the attempt has changed so far. */
  onEdits(paths: string[]): void;
  /** Called the moment the work ends, so that a kill during the clean-up does not repeat it. */
  onEnded(outcome: Outcome): void;
  /** Set if a process that has died began this job, with the outcome if it got that far. */
  resumed?: { outcome: Outcome | undefined } | undefined;
}

/** Where attempts run: on this machine, or on workers behind a queue. */
export interface Executor {
  /** How many attempts it can take at once, now. */
  capacity(): number;
  /** When it returns, the job's branch in this repository is at the result's commit. An abort is a result, not a throw. */
  attempt(job: Job, hooks: AttemptHooks): Promise<AttemptResult>;
  /** `finished` is false if the run may still be resumed. */
  close(finished: boolean): Promise<void>;
}
