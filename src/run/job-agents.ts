// Which agent works on a job. A job may name an agent and a model. All else comes from the flags and the config of
// the machine that runs it.

import type { Agent } from "../agents/choose.js";
import { CoppiceError } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { printable } from "../base/text.js";
import type { Project } from "../repo/project.js";
import type { Job } from "./attempts/job.js";
import { type AgentOptions, agentFor, labelOfAgent, type RunSettings } from "./options.js";

export type WantedAgent = Pick<Job, "agent" | "model" | "verify">;

/** Gives the agent for a job, or throws if that agent cannot start. */
export type AgentChooser = (wanted: WantedAgent) => Agent;

function choose(project: Project, options: AgentOptions, verify: string | undefined, wanted: WantedAgent): Agent {
  const { agent, model } = wanted;
  if (agent === undefined || agent === labelOfAgent(project, options))
    return agentFor(project, { ...options, model: model ?? options.model }, verify);
  // The model and the arguments are meant for the usual agent. Another gets only those that the config gives it by name.
  const other = agentFor(project, { agent, model, bypassPermissions: options.bypassPermissions }, verify);
  const { run } = project.config;
  const isConfigured = run.agent !== undefined && labelOfAgent(project, run) === other.label;
  return isConfigured ? other : { ...other, model, args: [] };
}

/** `options` choose the usual agent, which works on every job that names no other. */
export function agentChooser(project: Project, options: AgentOptions, verify?: string): AgentChooser {
  const chosen = new Map<string, Agent>();
  return (wanted) => {
    const key = JSON.stringify([wanted.agent, wanted.model]);
    const agent = chosen.get(key) ?? choose(project, options, verify, wanted);
    chosen.set(key, agent);
    return wanted.verify ? { ...agent, allowedCommands: [...agent.allowedCommands, wanted.verify] } : agent;
  };
}

/** Throws unless each of the tasks can have its agent. With a queue, only the workers know that. */
export function requireAgents(project: Project, settings: RunSettings, tasks: readonly Task[]): void {
  if (settings.queue !== undefined) return;
  const agentOf = agentChooser(project, settings);
  if (settings.review !== undefined && tasks.length > 0) agentOf({ agent: settings.review });
  for (const { id, run, agent } of tasks) {
    if (run !== undefined && agent === undefined) continue;
    try {
      agentOf({ agent });
    } catch (error) {
      if (agent === undefined || !(error instanceof CoppiceError)) throw error;
      throw new CoppiceError(error.code, `The task ${printable(id)} asks for ${agent}. ${error.message}`, error.hint);
    }
  }
}
