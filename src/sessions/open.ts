// A session is an interactive agent in a tmux pane, where it outlives the command and the terminal that opened it.
// There is no daemon. The steps of opening one:
//
// 1. Record how the agent is started, so that it can be opened again after a reboot (store.ts).
// 2. Work out its command line and environment, as for any code in a worktree, to hand to the host (handover.ts).
// 3. Have tmux run the host in a new pane (launch.ts). The host is the agent's parent: it starts the agent, keeps its
//    state true, and records its exit (host/).
// 4. Wait until the host has recorded the agent's process, so that the next command finds it.
//
// `status.ts` reads the state, `send.ts` types a message, and `stop.ts` ends the session.

import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../agents/choose.js";
import { chooseAgent } from "../agents/choose.js";
import { programOf } from "../agents/command.js";
import { coppiceCommand, nameOfWorktree } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { isUnknown } from "../base/fact.js";
import { listDirectory, makePrivateDirectory } from "../base/files.js";
import { withLock } from "../base/lock.js";
import { MARKS } from "../base/processes.js";
import { newId } from "../base/text.js";
import { terminalCall } from "../exec/agent.js";
import { findMarked } from "../exec/processes.js";
import type { Target } from "../exec/target.js";
import { sessionLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { confineIfAsked } from "../worktree/begin-confinement.js";
import { withStateLock } from "./change.js";
import { type HostLaunch, launchHost } from "./launch.js";
import type { HostPlace } from "./place.js";
import { hostPlace, requireNotRemoved } from "./place.js";
import { hostedAgent, liveSession } from "./status.js";
import type { AgentSettings, Session } from "./store.js";
import {
  agentsDirectory,
  launchDirectory,
  readSession,
  screenFile,
  sessionMark,
  sessionWithId,
  writeSession,
} from "./store.js";
import { requireTmux } from "./tmux.js";

export interface OpenRequest {
  agent: AgentSettings;
  prompt: string;
  promptHash?: string | undefined;
  /** Go on with the recorded conversation. */
  resume?: boolean | undefined;
  /** In place of the config's `confine.enabled`. */
  confine?: boolean | undefined;
}

/** Throws if the agent is unknown or not installed. */
export const agentOf = (settings: AgentSettings): Agent => chooseAgent({ ...settings, allowedCommands: [] });

/** Lets one command at a time open, type into or end a worktree's session. */
export function withSessionLock<T>(place: HostPlace, work: () => Promise<T>): Promise<T> {
  return withLock(sessionLock(place, place.gitDir), place.context.signal, work);
}

/** An agent that has lost its host or its record cannot be reached, and a second one must not work beside it. */
async function requireNoStray(place: HostPlace, name: string): Promise<void> {
  const runs = isUnknown(readSession(place.gitDir))
    ? (await findMarked(place, sessionMark(place.gitDir))).length > 0
    : (await hostedAgent(place))?.state === "unknown" && !(await liveSession(place));
  if (!runs) return;
  const message = `An agent still runs in ${name}, but its session is lost.`;
  throw new CoppiceError("no-agent", message, `End it first: ${coppiceCommand(["stop", name])}`);
}

/** Deletes the directories of earlier launches. Their names are ids, so unlike the session's files they have no dot. */
export function clearLaunches(gitDir: string): void {
  const directory = agentsDirectory(gitDir);
  for (const name of listDirectory(directory).filter((entry) => !entry.includes(".")))
    rmSync(join(directory, name), { recursive: true, force: true });
}

/** Makes the session the recorded one, unless an agent is open. */
function record(place: HostPlace, session: Session): Promise<boolean> {
  // The host of a command that was killed may be starting now. It runs its agent only if its id is still the recorded one.
  return withStateLock(place, async () => {
    if (await liveSession(place)) return false;
    writeSession(place.gitDir, session);
    rmSync(screenFile(place.gitDir), { force: true });
    return true;
  });
}

/**
 * Notes an agent that runs in the user's own terminal, so that `attach` can later go on with its conversation. Returns
 * false, and notes nothing, if a session is open.
 */
export function rememberAgent(place: HostPlace, agent: AgentSettings): Promise<boolean> {
  return withSessionLock(place, () => record(place, { id: newId(), openedIn: place.gitDir, agent }));
}

/** Opens the agent in tmux, and returns false if one is open already. The caller holds the session's lock. */
export async function openSession(project: Project, target: Target, request: OpenRequest): Promise<boolean> {
  const place = hostPlace(project, target);
  const { path, gitDir, stateDir, context } = place;
  const title = nameOfWorktree(target);
  if (await liveSession(place)) return false;
  requireNotRemoved(place, title);
  requireTmux();
  await requireNoStray(place, title);
  const agent = agentOf(request.agent);
  await confineIfAsked(project, target, { flag: request.confine, started: true });
  const stored = request.resume ? readSession(gitDir) : undefined;
  const earlier = isUnknown(stored) ? undefined : stored;
  const session: Session = {
    id: newId(),
    openedIn: gitDir,
    agent: request.agent,
    promptHash: earlier?.promptHash ?? request.promptHash,
    conversation: earlier?.conversation,
  };
  const { id, conversation } = session;
  const mark = sessionMark(gitDir);
  if (!(await record(place, session))) return false;
  clearLaunches(gitDir);
  const directory = launchDirectory(gitDir, id);
  makePrivateDirectory(directory);
  try {
    const { argv, env, cwd } = await terminalCall(project, target, agent, {
      prompt: request.prompt,
      subdirectory: request.agent.directory,
      session: { directory, resume: request.resume ? { conversation } : undefined },
    });
    const launch: HostLaunch = {
      ...{ id, title, path, gitDir, stateDir, argv, cwd },
      host: "session-host",
      marks: mark,
      label: agent.adapter ? agent.label : programOf(agent.command),
      hasPrompt: request.prompt.trim() !== "",
      env: { ...env, COPPICE_SESSION: id, [MARKS]: `${mark},${id}` },
    };
    await launchHost(launch, () => sessionWithId(gitDir, id)?.status !== undefined, context);
    return true;
  } catch (error) {
    if (!context.signal?.aborted) clearLaunches(gitDir);
    throw error;
  }
}
