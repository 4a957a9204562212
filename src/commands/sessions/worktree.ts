// What the session commands share: the worktree that they name, and how they bring back its agent.

import { adapterNamed } from "../../agents/choose.js";
import { fitsOpeningPrompt } from "../../agents/invocation.js";
import { claudeHome, lastConversation } from "../../agents/sessions/claude-files.js";
import { coppiceCommand, nameOfWorktree } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import type { Worktree } from "../../git/worktrees.js";
import type { Project } from "../../repo/project.js";
import { usersByPath } from "../../safety/facts/users.js";
import { openSession } from "../../sessions/open.js";
import type { Message } from "../../sessions/send.js";
import type { AgentStatus } from "../../sessions/status.js";
import { agentsIn } from "../../sessions/status.js";
import type { AgentSettings } from "../../sessions/store.js";
import { readSession } from "../../sessions/store.js";
import type { Located } from "../locate.js";
import { targetOf } from "../target.js";

export interface WorktreeAgent extends Located {
  /** Null if the worktree has never had one. */
  agent: AgentStatus | null;
}

export function withAgent({ path, branch }: Worktree, agent: AgentStatus | undefined): WorktreeAgent {
  return { path, branch: branch ?? null, agent: agent ?? null };
}

/** The error for a worktree with no session. Its hint opens the last agent again, on the prompt if that is short. */
export async function noSession(project: Project, worktree: Worktree, prompt?: string): Promise<CoppiceError> {
  const name = nameOfWorktree(worktree);
  const other = await runningElsewhere(project, worktree);
  if (other) {
    const message = `${other.name} (${other.pid}) runs in ${name}, but in a terminal that coppice did not open.`;
    const way =
      other.state === "unknown" ? `end it: kill ${other.pid}` : `wait for it: ${coppiceCommand(["wait", name])}`;
    return new CoppiceError("no-agent", message, `Go to that terminal, or ${way}`);
  }
  const isShort = prompt !== undefined && prompt.length <= 200 && !prompt.includes("\n");
  // `start` reaches only a linked worktree that is on a branch.
  const needsNew = worktree.main || worktree.branch === undefined;
  const session = readSession(worktree.gitDir);
  const last = isUnknown(session) ? undefined : session?.agent;
  const flags = {
    "-d": true,
    "--unique": needsNew,
    "--prompt": isShort && prompt,
    ...(last?.command === undefined ? { "--agent": last?.name } : { "--agent-command": last.command }),
    "--model": last?.model,
  };
  const start = coppiceCommand(["start", name], flags, last?.args);
  const hint = `Start one${needsNew ? " in a new worktree" : ""}: ${start}`;
  return new CoppiceError("no-agent", `No agent is running in ${name}.`, hint);
}

/** A live agent in the worktree that coppice does not host. */
export async function runningElsewhere(project: Project, worktree: Worktree): Promise<AgentStatus | undefined> {
  // The main checkout holds other worktrees, whose agents are not its own.
  const users = worktree.main ? [] : await (await usersByPath(project.context, true))(worktree.path);
  const [agents = []] = await agentsIn(project, [worktree], [users]);
  return agents.find(({ hosted, pid }) => !hosted && pid !== null);
}

/** A Claude that the user ran by hand at the worktree's top has left a conversation, though coppice recorded nothing. */
function agentRunByHand({ path }: Worktree): AgentSettings | undefined {
  if (!lastConversation(claudeHome(), path)) return undefined;
  return { name: "claude", args: [], bypassPermissions: false, directory: "" };
}

/**
 * Opens the worktree's last agent again, on its last conversation. With a message, that must be an agent which can go
 * on with one. Returns whether it was opened on the message, which must otherwise be typed. The caller holds the
 * session's lock.
 */
export async function resumeSession(
  project: Project,
  worktree: Worktree,
  message?: Pick<Message, "text" | "command">,
): Promise<boolean> {
  const session = readSession(worktree.gitDir);
  const agent = isUnknown(session) ? undefined : (session?.agent ?? agentRunByHand(worktree));
  const adapter = adapterNamed(agent?.name)?.session;
  // An agent in another terminal may be in that very conversation.
  if (!agent || (message && !adapter) || (await runningElsewhere(project, worktree)))
    throw await noSession(project, worktree, message?.text);
  const opensOnIt = message && !message.command && !adapter?.resumesWithoutPrompt && fitsOpeningPrompt(message.text);
  const prompt = opensOnIt ? message.text : "";
  await openSession(project, await targetOf(project, worktree), { agent, prompt, resume: true });
  return prompt !== "";
}
