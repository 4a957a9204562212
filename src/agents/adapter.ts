// An adapter is all that coppice knows about one agent's CLI. This folder starts no agent: `exec/agent.ts` does, in
// these steps:
//
// 1. Choose the agent (`choose.ts`), before any worktree is made, so that a missing one costs nothing.
// 2. Build its command line (`invocation.ts`), with a prompt (`prompt.ts`) and the commands that it may run
//    (`permissions.ts`), since nobody is there to approve any.
// 3. Read its output as it comes (`transcript.ts`). The adapter turns each line into an `OutputUpdate`, so the rest is
//    the same for every agent.
// 4. Explain how it ended (`ending.ts`). Bad credentials stop a whole run and a limit holds it up, so only the
//    agent's own reports count as those, never what the model or its tools print.

import type { Limit } from "../base/hold.js";
import type { Environment } from "../base/subprocess.js";
import type { Usage } from "../base/task.js";
import type { InteractiveAdapter } from "./interactive.js";

/** What the command line of an unattended call depends on. */
export interface HeadlessOptions {
  cwd: string;
  /** The commands the agent may run, with any further arguments. */
  commands: readonly string[];
  bypassPermissions: boolean;
}

/** A failure that the agent itself reports, as opposed to one in the output of a tool it ran. */
export interface AgentFailure {
  kind: "credentials" | "rate-limited" | "failed";
  message: string;
  retryAfterMs?: number | undefined;
  /** The provider is busy for everyone, which the agent may answer by switching to another model. */
  overloaded?: boolean | undefined;
  /** What its status points to, if its words name no limit. */
  limit?: Limit | undefined;
}

/** What one line of an agent's output says, in terms common to all agents. */
export interface OutputUpdate {
  /** What the model is doing. That it does anything also shows that any earlier failure has passed. */
  activity?: string | undefined;
  /** Added to the totals so far. */
  addedUsage?: Usage | undefined;
  /** Replaces the totals so far. */
  totalUsage?: Usage | undefined;
  /** A failure at which the agent has given up. */
  failure?: AgentFailure | undefined;
  /** A failure after which the agent is going to try again. */
  retrying?: AgentFailure | undefined;
  /** When the usage limit that it has reached is renewed, in milliseconds since the epoch. */
  resetsAt?: number | undefined;
}

/** A directory that an agent writes to, and the way to give it another. */
export interface AgentHome {
  /** The variable that names it, or the directory above it. */
  variable: string;
  /** What that variable usually stands for, relative to the user's home directory. */
  usually: string;
  /** The agent's own directory in there. Empty if all of it is the agent's. */
  own: string;
  /** The files of `own` that hold its login. */
  logins?: readonly string[];
  /** A file of settings that lies in the user's home directory, unless the variable is set. */
  beside?: string;
  /** A JSON file of `own`, and the settings that its copy gets in addition. */
  added?: { file: string; settings: Record<string, unknown> };
}

/** All that coppice knows about one agent's command line. */
export interface Adapter {
  program: string;
  /** The command that installs it. */
  install: string;
  /** The hint for when it has no working credentials. */
  login: string;
  /** Where it keeps its settings and conversations. */
  homes: readonly AgentHome[];
  /** Its settings in a project, which can name commands for it to run. Confined code must not change them. */
  projectSettings?: { directory: string; files?: readonly string[] };
  /** Its output says what it has cost, which a limit on cost depends on. */
  reportsCost?: true;
  /** Arguments for an unattended call that reads its prompt from stdin. */
  headless(call: HeadlessOptions): string[];
  env?(call: HeadlessOptions): Environment;
  /** For an agent that cannot read its prompt from stdin: the option that names a file instead. */
  promptFile?: string;
  /** The names of the working files it drops in the worktree, which must not be committed. */
  workingFiles?: RegExp;
  /** Arguments that open a session on a prompt. They come last. */
  interactive(prompt: string): string[];
  /** How to follow and resume an interactive session. Without it, the agent's state is unknown. */
  session?: InteractiveAdapter;
  /** Arguments that turn off the questions of an interactive session. */
  bypass: string[];
  /** Reads one line of stdout, parsed. A line that is no JSON object is undefined. */
  read?(event: unknown): OutputUpdate | undefined;
  /** For an agent that has no events: reads any line of stdout. */
  readText?(line: string): OutputUpdate | undefined;
  /** For an agent whose events leave out its retries: reads one line of its own diagnostics on stderr. */
  retryNotice?(line: string): AgentFailure | undefined;
  /** The exit codes that say why it failed. */
  exitCodes?: Record<number, AgentFailure["kind"]>;
  /** Explains a failure that came before the first event, and so cannot be the output of a tool. */
  startupFailure?(output: string): AgentFailure | undefined;
}

/**
 * Classifies an error by HTTP status. Only 401 means bad credentials: a firewall can answer 403 to one task's content.
 */
export function failureFromStatus(status: number | undefined, message: string, retryAfterMs?: number): AgentFailure {
  if (status === 401) return { kind: "credentials", message };
  const overloaded = status === 503 || status === 529;
  if (status === 429 || overloaded) return { kind: "rate-limited", message, retryAfterMs, overloaded };
  return { kind: "failed", message, limit: status === 402 ? "budget" : status === 404 ? "model" : undefined };
}

/** Classifies a provider's error that comes without its HTTP status. It must never be given the output of a tool. */
export function failureFromMessage(message: string): AgentFailure {
  if (/overloaded|at capacity|high demand/i.test(message)) return failureFromStatus(503, message);
  const limited = /(rate|usage)[ _]limit|too many requests|quota|exhausted/i.test(message);
  return failureFromStatus(limited ? 429 : undefined, message);
}

/** A `startupFailure` for an agent that says it has no credentials in a line of plain text. */
export function detectSignedOut(pattern: RegExp): (output: string) => AgentFailure | undefined {
  return (output) => {
    const message = output.split("\n").find((line) => pattern.test(line));
    return message === undefined ? undefined : { kind: "credentials", message };
  };
}

/** A prompt as the last argument. The space keeps a lone word, such as `update`, from naming a subcommand. */
export function positionalPrompt(prompt: string): string[] {
  return ["--", /\s/.test(prompt) ? prompt : `${prompt} `];
}
