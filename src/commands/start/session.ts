import { coppiceCommand } from "../../base/command-line.js";
import { warn } from "../../base/events.js";
import { withLock } from "../../base/lock.js";
import { shortHash } from "../../base/text.js";
import { listWorktrees } from "../../git/worktrees.js";
import { promptLock } from "../../repo/locks.js";
import type { Project } from "../../repo/project.js";
import { withProject } from "../../repo/project.js";
import { openSession, withSessionLock } from "../../sessions/open.js";
import { hostPlace } from "../../sessions/place.js";
import type { AgentStatus, LiveSession } from "../../sessions/status.js";
import { hostedAgent, liveSession } from "../../sessions/status.js";
import type { AgentSettings } from "../../sessions/store.js";
import { requireTmux } from "../../sessions/tmux.js";
import { requirePresent } from "../locate.js";
import { runningElsewhere } from "../sessions/worktree.js";
import { agentSettings, openingPrompt } from "./agent.js";
import type { AgentFlags, StartOptions } from "./options.js";
import { type StartResult, start } from "./start.js";

export type StartSessionOptions = StartOptions & AgentFlags;

export interface StartSessionResult extends StartResult {
  agent: AgentStatus | null;
  /** False if an agent was open there already. */
  opened: boolean;
}

const isSameAgent = ({ agent }: LiveSession, wanted: AgentSettings): boolean =>
  JSON.stringify([agent.name, agent.command, agent.model, agent.args, agent.bypassPermissions]) ===
  JSON.stringify([wanted.name, wanted.command, wanted.model, wanted.args, wanted.bypassPermissions]);

/** A start that names no branch takes a free name each time. Repeated, it must find the agent that it opened before. */
async function branchAtWorkOn(project: Project, prompt: string, agent: AgentSettings): Promise<string | undefined> {
  for (const worktree of await listWorktrees(project)) {
    const session = await liveSession(hostPlace(project, worktree));
    if (session?.promptHash === shortHash(prompt) && isSameAgent(session, agent)) return worktree.branch;
  }
  return undefined;
}

function warnOfUnused(project: Project, branch: string, open: LiveSession, agent: AgentSettings, prompt: string): void {
  const already = `${open.status.name} is open in ${branch} already`;
  if (!isSameAgent(open, agent)) {
    const hint = `To open another, end it first: ${coppiceCommand(["stop", branch])}`;
    warn(project.context, `The agent's flags have no effect: ${already}.`, hint);
  }
  if (prompt !== "" && open.promptHash !== shortHash(prompt)) {
    const hint = `To give it the prompt: ${coppiceCommand(["send", branch], {}, [prompt])}`;
    warn(project.context, `--prompt has no effect: ${already}.`, hint);
  }
}

async function startAndOpen(
  project: Project,
  options: StartSessionOptions,
  agent: AgentSettings,
): Promise<StartSessionResult> {
  const { prompt = "" } = options;
  // `start` sees the agent's flags among the options, and so keeps them in its hints.
  const given = { ...options, detach: true };
  const result = await start(given);
  const worktree = await requirePresent(project, result.path);
  const place = hostPlace(project, worktree);
  const target = { ...worktree, base: result.base ?? undefined };
  const request = {
    agent,
    prompt: openingPrompt(options, result),
    promptHash: shortHash(prompt),
    confine: options.confine,
  };
  const other = result.action === "created" ? undefined : await runningElsewhere(project, worktree);
  const opened = await withSessionLock(place, () => openSession(project, target, request));
  if (opened && other) {
    const message = `${other.name} (${other.pid}) runs in ${result.branch} too, in another terminal. Both edit the same files.`;
    warn(project.context, message, `To end the new one: ${coppiceCommand(["stop", result.branch])}`);
  }
  const open = opened ? undefined : await liveSession(place);
  if (open) warnOfUnused(project, result.branch, open, agent, prompt);
  return { ...result, agent: (await hostedAgent(place)) ?? null, opened };
}

/** Starts a worktree, opens an agent in it inside tmux, and returns. Repeating the call opens no second agent. */
export function startSession(options: StartSessionOptions): Promise<StartSessionResult> {
  return withProject(options, async (project) => {
    const { prompt = "" } = options;
    requireTmux();
    const agent = await agentSettings(project, options);
    const isUnnamed = options.branch === undefined && options.pr === undefined && !options.unique && prompt !== "";
    if (!isUnnamed) return startAndOpen(project, options, agent);
    return withLock(promptLock(project, shortHash(prompt)), options.signal, async () =>
      startAndOpen(project, { ...options, branch: await branchAtWorkOn(project, prompt, agent) }, agent),
    );
  });
}
