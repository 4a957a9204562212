import { type AgentName, agentNames } from "../base/agent-names.js";
import { CoppiceError } from "../base/errors.js";
import { findProgram } from "../base/files.js";
import { NameError } from "../base/name-error.js";
import { didYouMean, nearest } from "../base/suggest.js";
import { printable } from "../base/text.js";
import type { Adapter, AgentHome } from "./adapter.js";
import { aider } from "./adapters/aider.js";
import { claude } from "./adapters/claude.js";
import { codex } from "./adapters/codex.js";
import { copilot } from "./adapters/copilot.js";
import { cursor } from "./adapters/cursor.js";
import { droid } from "./adapters/droid.js";
import { gemini } from "./adapters/gemini.js";
import { opencode } from "./adapters/opencode.js";
import { qwen } from "./adapters/qwen.js";
import { missingBeforeStart } from "./command.js";

export interface AgentChoice {
  name?: string | undefined;
  /** A line for `sh -c`, which wins over `name`. */
  command?: string | undefined;
  model?: string | undefined;
  /** Passed on to the agent after coppice's own. */
  args: string[];
  bypassPermissions: boolean;
  /** The project's verify and setup lines, which the agent may run. */
  allowedCommands: string[];
}

export type Agent = Omit<AgentChoice, "name" | "command"> & { label: string } & (
    | { adapter: Adapter; command?: undefined }
    | { command: string; adapter?: undefined }
  );

/** In the order they are tried when none is named. */
const adapters = new Map(
  Object.entries({ claude, codex, gemini, opencode, cursor, copilot, qwen, droid, aider } satisfies Record<
    AgentName,
    Adapter
  >),
);

export const allAdapters: readonly Adapter[] = [...adapters.values()];

export const COMMAND_LABEL = "the agent command";

export const adapterNamed = (name: string | undefined): Adapter | undefined => adapters.get(name ?? "");

export const isAgentProgram = (name: string): boolean => allAdapters.some(({ program }) => program === name);

/** The homes of the agents whose programs a command line names. */
export function homesOfAgentsIn(argv: readonly string[]): AgentHome[] {
  const words = new Set(argv.join(" ").split(/[^\w.-]+/));
  return allAdapters.flatMap(({ program, homes }) => (words.has(program) ? homes : []));
}

/** An agent command may be a script around any installed agent. Those that only `HOME` can move must be named in it. */
export function homesOf({ adapter, command }: Agent): readonly AgentHome[] {
  if (adapter) return adapter.homes;
  const installed = allAdapters.flatMap(({ program, homes }) => (findProgram(program) ? homes : []));
  return [...homesOfAgentsIn([command]), ...installed.filter(({ variable }) => variable !== "HOME")];
}

export function missingAgent(program: string, adapter?: Adapter): CoppiceError {
  if (adapter)
    return new CoppiceError("agent-missing", `${program} is not installed.`, `Install it: ${adapter.install}`);
  return new CoppiceError(
    "agent-missing",
    `The agent command cannot start: ${printable(program)} is not found, or is not executable.`,
    /^[^/~$"'].*\//.test(program)
      ? `It runs in the task's worktree: commit it as executable, or name it as "$COPPICE_ROOT"/${printable(program)}`
      : "Install it, or give its full path in --agent-command.",
  );
}

/** The agent of this name, installed or not. `flag` is the one that named it. */
function knownAdapter(name: string, flag: string): [string, Adapter] {
  const label = name.trim().toLowerCase();
  const adapter = adapters.get(label);
  if (!adapter) {
    const better = nearest(label, agentNames);
    const message = `There is no agent "${printable(name)}". The agents are ${agentNames.join(", ")}.${didYouMean(better)}`;
    const otherwise = flag === "--agent" ? "For any other program, use --agent-command." : `Give ${flag} one of those.`;
    const hint = `${better ? `If so, use ${flag} ${better}. ` : ""}${otherwise}`;
    throw new NameError("usage", message, hint, { of: "agent", typed: name, better });
  }
  return [label, adapter];
}

export const knownAgentName = (name: string, flag: string): string => knownAdapter(name, flag)[0];

function namedAdapter(name: string): [string, Adapter] {
  const [label, adapter] = knownAdapter(name, "--agent");
  if (!findProgram(adapter.program)) throw missingAgent(adapter.program, adapter);
  return [label, adapter];
}

const findInstalled = (): [string, Adapter] | undefined =>
  [...adapters].find(([, { program }]) => findProgram(program));

export const installedAgents = (): string[] =>
  [...adapters].flatMap(([name, { program }]) => (findProgram(program) ? name : []));

function firstInstalled(): [string, Adapter] {
  const found = findInstalled();
  if (found) return found;
  const message = `No agent is installed. Looked for ${agentNames.join(", ")}.`;
  throw new CoppiceError("agent-missing", message, `Use --agent-command, or install one: ${claude.install}`);
}

/** The label of the agent that `chooseAgent` would give, without checking that it can start. */
export function agentLabel({ name, command }: Pick<AgentChoice, "name" | "command">): string | undefined {
  return command === undefined ? (name?.trim().toLowerCase() ?? findInstalled()?.[0]) : COMMAND_LABEL;
}

/** Whether the agent with this label is known to say nothing of what it costs. */
export const reportsNoCost = (label: string): boolean =>
  label === COMMAND_LABEL || (adapters.has(label) && !adapters.get(label)?.reportsCost);

/** The command, else the named agent, else the first one installed. */
export function chooseAgent({ name, command, ...settings }: AgentChoice): Agent {
  if (command === undefined) {
    const [label, adapter] = name === undefined ? firstInstalled() : namedAdapter(name);
    return { ...settings, label, adapter };
  }
  if (command.trim() === "") {
    throw new CoppiceError("usage", "The agent command is empty.", "Name a program: --agent-command 'my-agent --yes'");
  }
  const missing = missingBeforeStart(command);
  if (missing) throw missingAgent(missing);
  return { ...settings, label: COMMAND_LABEL, command };
}
