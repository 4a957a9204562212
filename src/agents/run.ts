import { stripVTControlCharacters } from "node:util";
import { CoppiceError, errnoOf } from "../model/errors.js";
import type { Context } from "../model/events.js";
import type { Usage } from "../model/run.js";
import { printable } from "../model/text.js";
import { formatDuration } from "../model/units.js";
import { type Environment, interact } from "../system/exec.js";
import { type JobResult, runJob } from "../system/job.js";
import type { Fault } from "./adapter.js";
import { type Agent, missingAgent } from "./choose.js";
import { lastLines, missingIn, rateLimitIn } from "./command.js";
import { eventReader } from "./events.js";
import { headlessCall, interactiveCall } from "./invocation.js";
import { Transcript } from "./transcript.js";

export interface OpenOptions {
  cwd: string;
  prompt: string;
  env?: Environment | undefined;
  context: Context;
}

export interface AgentOptions extends OpenOptions {
  log: string;
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  mark?: string | undefined;
  /** One short, printable line on what the agent is doing now. */
  onActivity?: ((text: string) => void) | undefined;
}

export interface AgentOutcome {
  /** `done` says only that the agent ended well: the diff says whether it did anything. */
  ended: "done" | "failed" | "timeout" | "aborted" | "rate-limited" | "credentials" | "missing";
  message: string;
  hint?: string | undefined;
  /** The end of what it said, fit for the prompt of a retry. */
  tail: string;
  retryAfterMs?: number | undefined;
  usage: Usage;
}

type Verdict = Omit<AgentOutcome, "tail" | "usage">;

function oneLine(text: string, width: number): string {
  return printable(stripVTControlCharacters(text.slice(0, 4 * width)))
    .trim()
    .slice(0, width);
}

function missing(program: string, agent: Agent): Verdict {
  const { message, hint } = missingAgent(program, agent.adapter);
  return { ended: "missing", message, hint };
}

function explained({ kind, message, retryAfterMs }: Fault, { label, adapter }: Agent): Verdict {
  const what = { credentials: "has no working credentials", "rate-limited": "hit a rate limit", failed: "failed" };
  const hint = kind === "credentials" ? adapter?.login : undefined;
  return { ended: kind, message: `${label} ${what[kind]}: ${oneLine(message, 300)}`, hint, retryAfterMs };
}

async function judge(agent: Agent, job: JobResult, heard: Transcript, options: AgentOptions): Promise<Verdict> {
  const { label, adapter, command } = agent;
  if (options.signal?.aborted && job.ended === "aborted") return { ended: "aborted", message: `${label} was stopped` };
  if (job.ended === "timeout" && heard.fault?.kind !== "rate-limited") {
    return { ended: "timeout", message: `${label} timed out after ${formatDuration(options.timeoutMs ?? 0)}` };
  }
  if (heard.fault) return explained(heard.fault, agent);
  if (job.code === 0) return { ended: "done", message: `${label} finished` };
  if (command !== undefined && (job.code === 126 || job.code === 127)) {
    const program = await missingIn(command, options);
    if (program) return missing(program, agent);
  }
  const refusal = heard.activity ? undefined : adapter?.refusal?.(job.tail, job.code);
  const fault = refusal ?? (adapter?.read ? undefined : rateLimitIn(job.tail, job.code));
  if (fault) return explained(fault, agent);
  const [last] = lastLines(job.tail, 1);
  return { ended: "failed", message: `${label} exited with ${job.code}${last ? `: ${oneLine(last, 300)}` : ""}` };
}

/** Runs the agent unattended until it ends, and ends whatever it left running. */
export async function runAgent(agent: Agent, options: AgentOptions): Promise<AgentOutcome> {
  const { cwd, context, log, mark, timeoutMs, onActivity } = options;
  if (options.signal?.aborted) return { ended: "aborted", message: `${agent.label} was stopped`, tail: "", usage: {} };
  const giveUp = new AbortController();
  const stop = (): void => giveUp.abort();
  const heard = new Transcript();
  const read = agent.adapter?.read;
  const readEvents = eventReader((event) => heard.add(read?.(event) ?? {}));
  let shown = "";
  const onOutput = (chunk: Buffer, stream: "stdout" | "stderr"): void => {
    if (read && stream === "stdout") readEvents(chunk);
    if (heard.hopeless) stop();
    const doing = read ? heard.activity : lastLines(chunk.subarray(-1000).toString(), 1)[0];
    const line = oneLine(doing?.replaceAll(`${cwd}/`, "") ?? "", 120);
    if (line !== "" && line !== shown) onActivity?.(line);
    shown = line;
  };
  const { argv, env, input, dispose } = headlessCall(agent, options);
  options.signal?.addEventListener("abort", stop);
  try {
    const signal = giveUp.signal;
    const job = await runJob(argv, { cwd, context, env, input, log, mark, timeoutMs, signal, onOutput, reap: true });
    // The last event may lack its newline.
    readEvents(Buffer.from("\n"));
    return { ...(await judge(agent, job, heard, options)), tail: job.tail, usage: heard.usage };
  } catch (error) {
    if (!(error instanceof CoppiceError && error.code === "missing-program")) throw error;
    return { ...missing(argv[0], agent), tail: "", usage: {} };
  } finally {
    options.signal?.removeEventListener("abort", stop);
    dispose();
  }
}

/** Hands the terminal to the agent, opened on a prompt, and returns its exit code. */
export async function openAgent(agent: Agent, options: OpenOptions): Promise<number> {
  const { argv, env } = interactiveCall(agent, options);
  const [file, ...args] = argv;
  try {
    return await interact(file, args, { cwd: options.cwd, context: options.context, env });
  } catch (error) {
    if (errnoOf(error) !== "E2BIG") throw error;
    const hint = "Put the details in a file, and name that file in the prompt.";
    throw new CoppiceError("usage", `The prompt is too long to open ${agent.label} on.`, hint);
  }
}
