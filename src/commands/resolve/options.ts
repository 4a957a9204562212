import type { Flags } from "../../base/command-line.js";
import { type CommonOptions, warn } from "../../base/events.js";
import type { Usage } from "../../base/task.js";
import { someOf } from "../../base/text.js";
import { exactDuration, formatDollars } from "../../base/units.js";
import type { AgentOptions } from "../../run/options.js";

/** The agent options matter only with `resolve`. Without them it is the worktree's own agent, else the one of a run. */
export interface ResolveOptions extends Omit<AgentOptions, "agentArgs"> {
  /** Give a conflict to an agent, in a scratch worktree. */
  resolve?: boolean | undefined;
  /** In milliseconds, for each call of the agent. Default: the config's `run.timeout`. */
  timeout?: number | undefined;
}

/** What an agent did about a branch's conflicts. */
export interface Resolution {
  agent: string;
  /** False if its result was not taken, so that nothing has changed. */
  accepted: boolean;
  /** The files in conflict that it was given. */
  files: string[];
  /** The files without a conflict that it changed too. */
  otherFiles: string[];
  /** A verify command passed on the result. */
  verified: boolean;
  /** As far as the agent reports it. */
  usage: Usage;
  /** The file with its output. */
  log: string;
}

/** Says who resolved what, and at what cost. */
export function describeResolution({ agent, accepted, files, otherFiles, verified, usage }: Resolution): string {
  const cost = usage.costUsd === undefined ? "" : ` (${formatDollars(usage.costUsd)})`;
  if (!accepted) return `The work of ${agent}${cost} was not taken.`;
  const others = otherFiles.length > 0 ? ` It also changed ${someOf(otherFiles, 8)}.` : "";
  const check = verified ? "Verify passed." : "No verify checked it.";
  return `Resolved by ${agent}${cost}: ${someOf(files, 8)}.${others} ${check}`;
}

export function resolveFlags(options: ResolveOptions): Flags {
  const { resolve, agent, agentCommand, model, bypassPermissions, timeout } = options;
  return {
    "--resolve": resolve,
    "--agent": agent,
    "--agent-command": agentCommand,
    "--model": model,
    "--bypass-permissions": bypassPermissions,
    "--timeout": timeout === undefined ? undefined : exactDuration(timeout),
  };
}

/** `more` are the command's other flags that need `--resolve`. */
export function warnOfUnusedResolveOptions(options: ResolveOptions & CommonOptions, more: Flags = {}): void {
  if (options.resolve) {
    if (options.agent !== undefined && options.agentCommand !== undefined)
      warn(options, "--agent has no effect with --agent-command.");
    return;
  }
  for (const [flag, value] of Object.entries({ ...resolveFlags(options), ...more }))
    if (value !== undefined && value !== false) warn(options, `${flag} has no effect without --resolve.`);
}
