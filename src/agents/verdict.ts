import { formatDuration } from "../base/units.js";
import type { LaunchOptions } from "../base/subprocess.js";
import type { JobResult } from "../exec/supervise.js";
import type { Fault } from "./adapter.js";
import { type Agent, missingAgent } from "./choose.js";
import { missingIn, rateLimitIn } from "./command.js";
import { lastLines, oneLine } from "./lines.js";
import type { Transcript } from "./transcript.js";

export interface Verdict {
  /** `done` says only that the agent ended well: the diff says whether it did anything. */
  ended: "done" | "failed" | "timeout" | "aborted" | "rate-limited" | "credentials" | "missing";
  message: string;
  hint?: string | undefined;
  retryAfterMs?: number | undefined;
}

export function missing(program: string, agent: Agent): Verdict {
  const { message, hint } = missingAgent(program, agent.adapter);
  return { ended: "missing", message, hint };
}

export function stopped(agent: Agent): Verdict {
  return { ended: "aborted", message: `${agent.label} was stopped` };
}

function explained({ kind, message, retryAfterMs }: Fault, { label, adapter }: Agent): Verdict {
  const what = { credentials: "has no working credentials", "rate-limited": "hit a rate limit", failed: "failed" };
  const hint = kind === "credentials" ? adapter?.login : undefined;
  return { ended: kind, message: `${label} ${what[kind]}: ${oneLine(message, 300)}`, hint, retryAfterMs };
}

/** Why an agent that exited by itself failed, as far as it has said. */
function causeOfExit({ adapter }: Agent, { code, tail }: JobResult, heard: Transcript): Fault | undefined {
  const kind = adapter?.exitCodes?.[code];
  if (kind) return { kind, message: heard.fault?.message ?? `exit code ${code}` };
  const reported = heard.fault ?? (code === 0 ? undefined : heard.retrying);
  // Once the model has taken a step, plain text may be a tool's.
  if (reported || heard.steps.length > 0) return reported;
  return adapter?.refusal?.(tail) ?? (code === 0 ? undefined : rateLimitIn(tail, code));
}

export async function judge(
  agent: Agent,
  job: JobResult,
  heard: Transcript,
  options: LaunchOptions & { timeoutMs?: number | undefined },
): Promise<Verdict> {
  const { label, command } = agent;
  if (heard.retrying && (heard.hopeless || (job.ended === "timeout" && heard.retrying.kind === "rate-limited"))) {
    return explained(heard.retrying, agent);
  }
  if (job.ended === "aborted") return stopped(agent);
  if (job.ended === "timeout") {
    return { ended: "timeout", message: `${label} timed out after ${formatDuration(options.timeoutMs ?? 0)}` };
  }
  if (command !== undefined && (job.code === 126 || job.code === 127)) {
    const program = await missingIn(command, options);
    if (program) return missing(program, agent);
  }
  const fault = causeOfExit(agent, job, heard);
  if (fault?.kind === "rate-limited" && heard.resetsAt) fault.retryAfterMs = Math.max(0, heard.resetsAt - Date.now());
  if (fault) return explained(fault, agent);
  if (job.code === 0) return { ended: "done", message: `${label} finished` };
  const last = lastLines(job.tail, 5).findLast((line) => !line.startsWith('{"'));
  return { ended: "failed", message: `${label} exited with ${job.code}${last ? `: ${oneLine(last, 300)}` : ""}` };
}
