import { CoppiceError, errnoOf } from "../base/errors.js";
import type { Context } from "../base/events.js";
import type { Usage } from "../base/task.js";
import { type Environment, interact } from "../base/subprocess.js";
import { runJob } from "../exec/supervise.js";
import type { Agent } from "./choose.js";
import { headlessCall, interactiveCall } from "./invocation.js";
import { oneLine } from "./lines.js";
import { Transcript } from "./transcript.js";
import { judge, missing, stopped, type Verdict } from "./verdict.js";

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

export interface AgentOutcome extends Verdict {
  /** Its last steps, or else the end of its output: fit for the prompt of a retry. */
  tail: string;
  usage: Usage;
}

/** Runs the agent unattended until it ends, and ends whatever it left running. */
export async function runAgent(agent: Agent, options: AgentOptions): Promise<AgentOutcome> {
  const { cwd, context, log, mark, timeoutMs, onActivity } = options;
  if (options.signal?.aborted) return { ...stopped(agent), tail: "", usage: {} };
  const giveUp = new AbortController();
  const stop = (): void => giveUp.abort();
  const heard = new Transcript(agent.adapter);
  let shown = "";
  const onOutput = (chunk: Buffer, stream: "stdout" | "stderr"): void => {
    heard.hear(chunk, stream);
    if (heard.hopeless) stop();
    const line = oneLine(heard.activity.replaceAll(`${cwd}/`, ""), 120);
    if (line !== "" && line !== shown) onActivity?.(line);
    shown = line;
  };
  const { argv, env, input, dispose } = headlessCall(agent, options);
  options.signal?.addEventListener("abort", stop);
  try {
    const signal = giveUp.signal;
    const job = await runJob(argv, { cwd, context, env, input, log, mark, timeoutMs, signal, onOutput, reap: true });
    heard.close();
    const verdict = await judge(agent, job, heard, { cwd, context, env, timeoutMs });
    return { ...verdict, tail: heard.steps.join("\n") || job.tail, usage: heard.usage };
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
