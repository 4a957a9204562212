import type { Agent } from "../../agents/choose.js";
import { CoppiceError } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import type { Project } from "../../repo/project.js";
import { type AgentOptions, agentFor } from "../../run/options.js";
import { readSession } from "../../sessions/store.js";

/**
 * The agent of the flags, else that of the worktree's session, else the one that a run would take. Throws if it cannot
 * start. `gitDir` is the worktree's metadata directory.
 */
export function resolvingAgent(
  project: Project,
  gitDir: string | undefined,
  options: AgentOptions,
  verify: string | undefined,
): Agent {
  const isNamed = (options.agent ?? options.agentCommand) !== undefined;
  const session = gitDir === undefined || isNamed ? undefined : readSession(gitDir);
  if (isUnknown(session)) {
    const hint = "Name one with --agent or --agent-command, or repair that: coppice doctor --fix";
    throw new CoppiceError("no-agent", `The worktree's agent is not known: ${session.unknown}.`, hint);
  }
  if (!session) return agentFor(project, options, verify);
  const { name, command, model, args } = session.agent;
  // A named agent's arguments were for its interactive form, and permission checks were turned off only for a session
  // that someone watches. So neither carries over.
  const own = { agent: name, agentCommand: command, agentArgs: command === undefined ? undefined : args };
  return agentFor(project, { ...options, ...own, model: options.model ?? model }, verify);
}
