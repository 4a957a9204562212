import { type Agent, COMMAND_LABEL, installedAgents } from "../../agents/choose.js";
import type { CommonOptions } from "../../base/events.js";
import { warn } from "../../base/events.js";
import type { Project } from "../../repo/project.js";
import type { AgentOptions } from "../options.js";
import { agentFor, namesAgent } from "../options.js";

export interface WorkerOptions extends CommonOptions, AgentOptions {
  /** The URL of a Valkey or Redis server. */
  queue: string;
  /** Default: the config's `run.max_parallel`. */
  maxParallel?: number | undefined;
  /** Take tasks that are shell commands. */
  allowShell?: boolean | undefined;
  /** The agents that a task may ask for, beside its own. Default: none if it is given an agent, else all installed. */
  allowAgents?: string[] | undefined;
  warm?: boolean | undefined;
  /** Confine every job. One from a confined run is confined in any case. Default: the config's `confine.enabled`. */
  confine?: boolean | undefined;
  /** When it aborts, the worker finishes what it has and returns. `signal` stops that work, and hands it back. */
  drain?: AbortSignal | undefined;
}

/** A worker that allows shell tasks can do without an agent, unless one was asked for. */
export function workerAgent(project: Project, options: WorkerOptions): Agent | undefined {
  try {
    return agentFor(project, options);
  } catch (error) {
    if (!options.allowShell || namesAgent(project, options)) throw error;
    return undefined;
  }
}

/**
 * The other agents that a job may name. Whoever gave the worker one agent or wrapped it in a command may have chosen it
 * for its sandbox, so a task cannot then pick another unless that is allowed.
 */
export function otherAgentsOf(project: Project, options: WorkerOptions, own: Agent | undefined): string[] {
  if (options.allowAgents) return options.allowAgents.map((agent) => agentFor(project, { agent }).label);
  return options.agent !== undefined || own?.label === COMMAND_LABEL ? [] : installedAgents();
}

export function warnOfUnusedWorkerOptions(project: Project, options: WorkerOptions, agent: Agent | undefined): void {
  const noEffect = (given: unknown, what: string, why: string): void => {
    if (given) warn(project.context, `${what} has no effect: ${why}.`);
  };
  if (!agent) {
    const why = "no agent is installed, so this worker takes only shell tasks";
    noEffect(options.model, "--model", why);
    noEffect(options.bypassPermissions, "--bypass-permissions", why);
    noEffect(options.agentArgs?.length, "What follows --", why);
  } else if (agent.command !== undefined) {
    noEffect(options.agent, "--agent", "--agent-command is used instead");
    const bypassesNothing = options.bypassPermissions && !options.allowAgents;
    noEffect(bypassesNothing, "--bypass-permissions", "an agent command sets its own permissions");
  }
  noEffect(options.warm && !project.config.warm.enabled, "The option warm", "the config turns spares off");
}
