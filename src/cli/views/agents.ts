import type { AgentState } from "../../agents/interactive.js";
import { nameOfWorktree } from "../../base/command-line.js";
import { formatDuration } from "../../base/units.js";
import type { WorktreeAgent } from "../../commands/sessions/worktree.js";
import type { AgentStatus } from "../../sessions/status.js";
import type { Line, Span, Style } from "../output.js";
import { styled } from "../output.js";

export const STATE_STYLES: Readonly<Record<AgentState, Style>> = {
  waiting: "yellow",
  idle: "green",
  working: "cyan",
  unknown: "dim",
  exited: "dim",
};

/** Such as `waiting 3m`. */
export function stateCell({ state, since }: AgentStatus): Span[] {
  return [styled(STATE_STYLES[state], state), ` ${formatDuration(Date.now() - since)}`];
}

/** One line for a worktree, with the agent's whole message, since that is often the answer that was waited for. */
export function agentLine(worktree: WorktreeAgent): Line {
  const { agent } = worktree;
  if (!agent) return `${nameOfWorktree(worktree)}: no agent`;
  const { state, approval, message } = agent;
  const words = `${approval ? " for approval" : ""}${message ? `: ${message}` : ""}`;
  return [`${nameOfWorktree(worktree)}: `, styled(STATE_STYLES[state], state), words];
}
