import type { Usage } from "../base/task.js";
import type { Environment } from "../base/subprocess.js";

/** What an unattended call is made from. */
export interface Call {
  cwd: string;
  /** The commands the agent may run, with any further arguments. */
  commands: readonly string[];
  bypassPermissions: boolean;
}

/** A failure that the agent itself reports, as opposed to one in the output of a tool it ran. */
export interface Fault {
  kind: "credentials" | "rate-limited" | "failed";
  message: string;
  retryAfterMs?: number | undefined;
  /** The provider is busy for everyone, which the agent may answer by switching to another model. */
  overloaded?: boolean | undefined;
}

/** What one event says. */
export interface Reading {
  /** What the model is doing. It also shows that any earlier fault has passed. */
  activity?: string | undefined;
  /** Added to the totals so far. */
  spent?: Usage | undefined;
  /** Replaces the totals so far. */
  total?: Usage | undefined;
  /** The agent has given up. */
  fault?: Fault | undefined;
  /** The agent met this and is going to try again. */
  retrying?: Fault | undefined;
  /** When a spent allowance is renewed, in milliseconds since the epoch. */
  resetsAt?: number | undefined;
}

/** All that coppice knows about one agent's command line. */
export interface Adapter {
  program: string;
  /** Commands to paste. */
  install: string;
  login: string;
  /** Arguments for an unattended call that reads its prompt from stdin. */
  headless(call: Call): string[];
  env?(call: Call): Environment;
  /** For an agent that cannot read its prompt from stdin: the option that names a file instead. */
  promptFile?: string;
  /** The names of the working files it drops in the worktree, which must not be committed. */
  litter?: RegExp;
  /** Arguments that open a session on a prompt. They come last. */
  interactive(prompt: string): string[];
  /** Arguments that turn off the questions of an interactive session. */
  bypass: string[];
  /** Reads one line of stdout, parsed. A line that is no JSON object is undefined. */
  read?(event: unknown): Reading | undefined;
  /** For an agent that has no events: reads any line of stdout. */
  readText?(line: string): Reading | undefined;
  /** For an agent whose events leave out its retries: reads one line of its own diagnostics on stderr. */
  retryNotice?(line: string): Fault | undefined;
  /** The exit codes that say why it failed. */
  exitCodes?: Record<number, Fault["kind"]>;
  /** Explains a failure that came before the first event, and so cannot be the output of a tool. */
  refusal?(output: string): Fault | undefined;
}

/** Only a 401 is bad credentials: a firewall can answer 403 to the content of a single task. */
export function faultOf(status: number | undefined, message: string, retryAfterMs?: number): Fault {
  if (status === 401) return { kind: "credentials", message };
  const overloaded = status === 503 || status === 529;
  if (status === 429 || overloaded) return { kind: "rate-limited", message, retryAfterMs, overloaded };
  return { kind: "failed", message };
}

/** For a provider's error that reaches coppice without its status. Never for the output of a tool. */
export function faultIn(message: string): Fault {
  if (/overloaded|at capacity|high demand/i.test(message)) return faultOf(503, message);
  const limited = /(rate|usage)[ _]limit|too many requests|quota|exhausted/i.test(message);
  return faultOf(limited ? 429 : undefined, message);
}

/** A `refusal` for an agent that says it has no credentials in a line of plain text. */
export function loggedOut(pattern: RegExp): (output: string) => Fault | undefined {
  return (output) => {
    const message = output.split("\n").find((line) => pattern.test(line));
    return message === undefined ? undefined : { kind: "credentials", message };
  };
}

/** A prompt as the last argument. The space keeps a lone word, such as `update`, from naming a subcommand. */
export function positional(prompt: string): string[] {
  return ["--", /\s/.test(prompt) ? prompt : `${prompt} `];
}
