import * as z from "zod/mini";
import { LIMITS, type Limit } from "../../base/hold.js";
import type { LastWords } from "../../base/task.js";
import { ROLES, type Role, type Usage } from "../../base/task.js";

/** All that an executor needs to carry out one attempt. It is plain data, so that it can be journalled or sent to a worker. */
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
  /** The agent that gets the prompt, in place of the executor's usual one: one of `agentNames`. */
  agent?: string | undefined;
  /** In place of that agent's usual model. */
  model?: string | undefined;
  /** The task's own verify command, which its agent may run. */
  verify?: string | undefined;
  /** The task file or folder, as a path within the checkout, if it lies in one. */
  taskList?: string | undefined;
  timeoutMs?: number | undefined;
  /** Run the `pre-commit` hook on the work. */
  preCommit?: boolean | undefined;
  /** Confine it, even on a worker that does not confine every job. */
  confine?: boolean | undefined;
  /** Leave the worktree in place if the attempt fails. */
  keepIfFailed: boolean;
}

/** What is journalled of a job: enough to collect what it left. */
export type OpenJob = Omit<Job, "work">;

/** @internal */
export const OPEN_JOB_SCHEMA = z.object({
  id: z.string(),
  taskId: z.string(),
  title: z.string(),
  role: z.enum(ROLES),
  branch: z.string(),
  base: z.string(),
  from: z.string(),
  agent: z.optional(z.string()),
  model: z.optional(z.string()),
  verify: z.optional(z.string()),
  taskList: z.optional(z.string()),
  timeoutMs: z.optional(z.number()),
  preCommit: z.optional(z.boolean()),
  confine: z.optional(z.boolean()),
  keepIfFailed: z.boolean(),
});

/** How the agent or the shell ended. */
export interface Outcome extends LastWords {
  ended: "done" | "failed" | "timeout" | "aborted" | "rate-limited" | "credentials" | "missing";
  message: string;
  hint?: string | undefined;
  /** The end of its output. */
  tail: string;
  retryAfterMs?: number | undefined;
  /** The limit that the agent met. */
  limit?: Limit | undefined;
  /** What the agent said last, if it failed for no cause that coppice knows. */
  lastLine?: string | undefined;
  usage: Usage;
  /** What a person should look at. The run journals each with the task. */
  warnings?: string[] | undefined;
  /** What a reviewer wrote. */
  verdict?: string | undefined;
}

// JSON writes a number that is not finite as null, and an agent's odd figure must not make a journal unreadable.
const figure = z.catch(z.optional(z.number()), undefined);

/** @internal */
export const OUTCOME_SCHEMA = z.object({
  ended: z.enum(["done", "failed", "timeout", "aborted", "rate-limited", "credentials", "missing"]),
  message: z.string(),
  hint: z.optional(z.string()),
  tail: z.string(),
  retryAfterMs: figure,
  limit: z.optional(z.enum(LIMITS)),
  lastLine: z.optional(z.string()),
  summary: z.optional(z.string()),
  refused: z.optional(z.array(z.string())),
  usage: z.object({ inputTokens: figure, outputTokens: figure, costUsd: figure }),
  warnings: z.optional(z.array(z.string())),
  verdict: z.optional(z.string()),
});

export const hasFailed = ({ ended }: Outcome): boolean => ended === "failed" || ended === "timeout";

/** Whether the attempt ended for a reason that is not the task's own, so that it does not count. */
export const wasCutShort = (outcome: Outcome): boolean => outcome.ended !== "done" && !hasFailed(outcome);

export interface AttemptResult extends Outcome {
  /** Holds all that the attempt left, finished or not. It is `from` if nothing changed. */
  commit: string;
}

export interface AttemptHooks {
  signal: AbortSignal;
  /** The file that the attempt's output is appended to. */
  log: string;
  onActivity(text: string): void;
  /** For what a person should know before the attempt ends. */
  onWarning?(message: string, hint?: string): void;
  /** The files that the attempt has changed so far. */
  onEdits(paths: string[]): void;
  /**
   * Called the moment the work ends, so that a kill during the clean-up does not repeat it. It is called
   * again if the checks of the work change the outcome.
   */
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
  /** The warnings that were too costly to look for after each attempt, each with its task's id. */
  lateWarnings?(): Promise<[id: string, message: string][]>;
  /** `finished` is false if the run may still be resumed. */
  close(finished: boolean): Promise<void>;
}
