import { CoppiceError } from "../base/errors.js";
import { nearest, printable } from "../base/text.js";
import { findProgram } from "../base/files.js";
import type { Adapter } from "./adapter.js";
import { aider } from "./adapters/aider.js";
import { claude } from "./adapters/claude.js";
import { codex } from "./adapters/codex.js";
import { copilot } from "./adapters/copilot.js";
import { cursor } from "./adapters/cursor.js";
import { droid } from "./adapters/droid.js";
import { gemini } from "./adapters/gemini.js";
import { opencode } from "./adapters/opencode.js";
import { qwen } from "./adapters/qwen.js";
import { plainlyMissing } from "./command.js";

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
const adapters = new Map(Object.entries({ claude, codex, gemini, opencode, cursor, copilot, qwen, droid, aider }));

export const agentNames: readonly string[] = [...adapters.keys()];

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

function named(name: string): [string, Adapter] {
  const label = name.trim().toLowerCase();
  const adapter = adapters.get(label);
  if (!adapter) {
    const message = `There is no agent "${printable(name)}". The agents are ${agentNames.join(", ")}.`;
    const hint = `Did you mean --agent ${nearest(label, agentNames)}? For any other program, use --agent-command.`;
    throw new CoppiceError("usage", message, hint);
  }
  if (!findProgram(adapter.program)) throw missingAgent(adapter.program, adapter);
  return [label, adapter];
}

function firstInstalled(): [string, Adapter] {
  const found = [...adapters].find(([, { program }]) => findProgram(program));
  if (found) return found;
  const message = `No agent is installed. Looked for ${agentNames.join(", ")}.`;
  throw new CoppiceError("agent-missing", message, `Use --agent-command, or install one: ${claude.install}`);
}

/** The command, else the named agent, else the first one installed. */
export function chooseAgent({ name, command, ...settings }: AgentChoice): Agent {
  if (command === undefined) {
    const [label, adapter] = name === undefined ? firstInstalled() : named(name);
    return { ...settings, label, adapter };
  }
  if (command.trim() === "") {
    throw new CoppiceError("usage", "The agent command is empty.", "Name a program: --agent-command 'my-agent --yes'");
  }
  const missing = plainlyMissing(command);
  if (missing) throw missingAgent(missing);
  return { ...settings, label: "the agent command", command };
}
