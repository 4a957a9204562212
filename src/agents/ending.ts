import type { CodeResult } from "../base/code-result.js";
import type { Limit } from "../base/hold.js";
import type { LaunchOptions } from "../base/subprocess.js";
import { DAY, exactDuration, MINUTE } from "../base/units.js";
import type { AgentFailure } from "./adapter.js";
import { type Agent, missingAgent } from "./choose.js";
import { limitInOutput, missingInWorktree, rateLimitIn } from "./command.js";
import { limitInError } from "./limits.js";
import { lastLines, oneLine } from "./lines.js";
import { resetTimeIn } from "./reset-time.js";
import type { Transcript } from "./transcript.js";

export interface AgentEnding {
  /** `done` says only that the agent ended well: the diff says whether it did anything. */
  ended: "done" | "failed" | "timeout" | "aborted" | "rate-limited" | "credentials" | "missing";
  message: string;
  hint?: string | undefined;
  retryAfterMs?: number | undefined;
  /** The limit that it met. With `done`, it only ended on such words, which means a limit if it changed nothing. */
  limit?: Limit | undefined;
  /** What it said last, if it failed for no cause that coppice knows. */
  lastLine?: string | undefined;
}

export function missingEnding(program: string, agent: Agent): AgentEnding {
  const { message, hint } = missingAgent(program, agent.adapter);
  return { ended: "missing", message, hint };
}

export function stoppedEnding(agent: Agent): AgentEnding {
  return { ended: "aborted", message: `${agent.label} was stopped` };
}

/**
 * Each limit is a finer cause of an ending that was released: it passes like a rate limit, or the agent is as useless as
 * one that is signed out or missing.
 */
export const ENDED_BY_LIMIT = { "usage-limit": "rate-limited", budget: "credentials", model: "missing" } as const;

/** A rate limit that lasts this long is a used-up allowance, which every other task would meet too. */
const LONG_RATE_LIMIT = 5 * MINUTE;

function limitOf(failure: AgentFailure, { steps }: Transcript, retryAfterMs: number | undefined): Limit | undefined {
  const limit = limitInError(failure.message) ?? failure.limit;
  // A model that has answered exists, so something else was not found.
  if (limit === "model" && steps.length > 0) return undefined;
  // Some plans fall back on paid credit, and say that this is spent too when their allowance is used up.
  if (limit === "budget" && retryAfterMs && retryAfterMs <= DAY) return "usage-limit";
  return (
    limit ?? (failure.kind === "rate-limited" && (retryAfterMs ?? 0) >= LONG_RATE_LIMIT ? "usage-limit" : undefined)
  );
}

function failureEnding(failure: AgentFailure, { label, adapter }: Agent, transcript: Transcript): AgentEnding {
  const { kind } = failure;
  const resetsAt = (kind === "rate-limited" ? transcript.resetsAt : undefined) ?? resetTimeIn(failure.message);
  const retryAfterMs = resetsAt ? Math.max(0, resetsAt - Date.now()) : failure.retryAfterMs;
  const limit = limitOf(failure, transcript, retryAfterMs);
  const what = {
    credentials: "has no working credentials",
    "rate-limited": "hit a rate limit",
    failed: "failed",
    "usage-limit": "hit a usage limit",
    budget: "has spent its budget",
    model: "cannot use its model",
  }[limit ?? kind];
  const lastLine = oneLine(failure.message, 300);
  const message = `${label} ${what}: ${lastLine}`;
  if (limit) return { ended: ENDED_BY_LIMIT[limit], limit, message, retryAfterMs };
  if (kind === "failed") return { ended: kind, message, lastLine };
  return { ended: kind, message, hint: kind === "credentials" ? adapter?.login : undefined, retryAfterMs };
}

/** Why an agent that exited by itself failed, as far as it has said. */
function causeOfExit({ adapter }: Agent, { code, tail }: CodeResult, transcript: Transcript): AgentFailure | undefined {
  const { failure, retrying, steps } = transcript;
  const kind = adapter?.exitCodes?.[code];
  if (kind) return { kind, message: failure?.message ?? `exit code ${code}` };
  // A closing error may leave out the cause that a notice gave.
  if (failure?.kind === "failed" && !failure.limit && retrying?.limit) return retrying;
  const reported = failure ?? (code === 0 ? undefined : retrying);
  // Once the model has taken a step, plain text may be the output of a tool, and so explains nothing.
  if (reported || steps.length > 0) return reported;
  return (
    adapter?.startupFailure?.(tail) ?? (code === 0 ? undefined : (limitInOutput(tail, 3) ?? rateLimitIn(tail, code)))
  );
}

/** How the agent ended, from its exit and from what it reported. */
export async function explainEnding(
  agent: Agent,
  result: CodeResult,
  transcript: Transcript,
  options: LaunchOptions & { timeoutMs?: number | undefined },
): Promise<AgentEnding> {
  const { label, command } = agent;
  // What it was retrying is the true cause, if it was stopped for that or if a rate limit used up its time.
  if (
    transcript.retrying &&
    (transcript.shouldStop || (result.ended === "timeout" && transcript.retrying.kind === "rate-limited"))
  ) {
    return failureEnding(transcript.retrying, agent, transcript);
  }
  if (result.ended === "aborted") return stoppedEnding(agent);
  if (result.ended === "timeout") {
    return { ended: "timeout", message: `${label} timed out after ${exactDuration(options.timeoutMs ?? 0)}` };
  }
  if (command !== undefined && (result.code === 126 || result.code === 127)) {
    const program = await missingInWorktree(command, options);
    if (program) return missingEnding(program, agent);
  }
  const failure = causeOfExit(agent, result, transcript);
  if (failure) return failureEnding(failure, agent, transcript);
  // A wrapper that pipes its agent's output loses the exit code.
  const hidden = result.code === 0 && command !== undefined ? limitInOutput(result.tail, 1) : undefined;
  if (hidden) return { ...failureEnding(hidden, agent, transcript), ended: "done" };
  if (result.code === 0) return { ended: "done", message: `${label} finished` };
  const last = lastLines(result.tail, 5).findLast((line) => !line.startsWith('{"'));
  const message = `${label} exited with ${result.code}${last ? `: ${oneLine(last, 300)}` : ""}`;
  // Each task has another worktree, whose path must not make like failures differ.
  return { ended: "failed", message, lastLine: last && oneLine(last.replaceAll(options.cwd, "."), 300) };
}
