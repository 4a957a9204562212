// Reads the state of a worktree's agents. A stored state counts only while its process lives, so a killed agent is
// never shown as working. Reading takes no lock, and on Linux starts no process.

import type { AgentState } from "../agents/interactive.js";
import type { Context } from "../base/events.js";
import { isUnknown } from "../base/fact.js";
import { statOf } from "../base/files.js";
import { isLocked } from "../base/lock.js";
import { findProcess } from "../base/processes.js";
import { answers } from "../exec/processes.js";
import type { Worktree } from "../git/worktrees.js";
import { hostLock } from "../repo/locks.js";
import { shownMessage } from "./change.js";
import type { OtherAgent } from "./others.js";
import { agentsAmong, claudesIn } from "./others.js";
import type { HostPlace } from "./place.js";
import type { Session, StoredStatus } from "./store.js";
import { readReport, readSession, reportFiles, sessionFile } from "./store.js";
import type { Pane } from "./tmux.js";

export interface AgentStatus {
  /** The agent's name, or the program of an agent command. */
  name: string;
  state: AgentState;
  /** When it came into this state, in milliseconds since the epoch. */
  since: number;
  /** Its question, the action that it wants approved, or its last words. */
  message: string | null;
  /** A dialog is open, which only `attach` can answer. */
  approval: boolean;
  /** coppice opened it in tmux, so `attach`, `send`, `peek` and `stop` reach it. */
  hosted: boolean;
  /** Null once it has exited. */
  pid: number | null;
  /** What its conversation has cost, if it says. */
  costUsd: number | null;
}

/** A session whose host and agent both run. */
export type LiveSession = Session & { pane: Pane; status: StoredStatus };

type Place = Omit<HostPlace, "path">;

/** Whoever waits for the user comes first. */
export const BY_URGENCY: readonly AgentState[] = ["waiting", "idle", "working", "unknown", "exited"];

/** Of several agents in one worktree, the one to show. An idle one must not hide that another is at work. */
const BY_WEIGHT: readonly AgentState[] = ["waiting", "working", "idle", "unknown", "exited"];

export async function lives({ pid, birth }: Pick<StoredStatus, "pid" | "birth">, context: Context): Promise<boolean> {
  return (await findProcess(pid, context))?.birth === birth;
}

/** The host holds its lock for as long as it lives, and until it has reaped the agent no other process gets that id. */
async function isWatched(place: Place, id: string, { pid, state }: StoredStatus): Promise<boolean> {
  return state !== "exited" && answers(pid) && isLocked(hostLock(place, id));
}

export async function liveSession(place: Place): Promise<LiveSession | undefined> {
  const session = readSession(place.gitDir);
  if (isUnknown(session) || !session?.pane || !session.status) return undefined;
  const { pane, status } = session;
  return (await isWatched(place, session.id, status)) ? { ...session, pane, status } : undefined;
}

export function shownStatus(stored: StoredStatus, hosted: boolean, state = stored.state): AgentStatus {
  const isCurrent = state === stored.state;
  return {
    name: stored.name,
    state,
    since: stored.since,
    message: (isCurrent && shownMessage(stored.message)) || null,
    approval: isCurrent && stored.approval === true,
    hosted,
    pid: state === "exited" ? null : stored.pid,
    costUsd: stored.costUsd ?? null,
  };
}

function damagedStatus(file: string, problem: string, hosted: boolean): AgentStatus {
  const since = Math.round(statOf(file)?.mtimeMs ?? 0);
  return {
    name: "agent",
    state: "unknown",
    since,
    message: problem,
    approval: false,
    hosted,
    pid: null,
    costUsd: null,
  };
}

/** The agent that coppice opened in the worktree, if it ever did. */
export async function hostedAgent(place: Place): Promise<AgentStatus | undefined> {
  const session = readSession(place.gitDir);
  if (isUnknown(session)) return damagedStatus(sessionFile(place.gitDir), session.unknown, true);
  const stored = session?.status;
  if (!session || !stored) return undefined;
  if (stored.state === "exited" || (await isWatched(place, session.id, stored))) return shownStatus(stored, true);
  // With its host killed, nobody watches an agent that lives on.
  return shownStatus(stored, true, (await lives(stored, place.context)) ? "unknown" : "exited");
}

/** The agents that coppice did not open, and that have called `coppice report`. */
async function reportingAgents({ gitDir, context }: Place): Promise<AgentStatus[]> {
  const agents: AgentStatus[] = [];
  for (const file of reportFiles(gitDir)) {
    const stored = readReport(file);
    if (isUnknown(stored)) agents.push(damagedStatus(file, stored.unknown, false));
    else if (stored) agents.push(shownStatus(stored, false, (await lives(stored, context)) ? stored.state : "exited"));
  }
  return agents;
}

/** Adds the agents that are not known already, by their own process or as a child of one that is. */
function withOthers(known: AgentStatus[], others: readonly OtherAgent[]): AgentStatus[] {
  const isNew = ({ lineage }: OtherAgent): boolean => !known.some(({ pid }) => pid !== null && lineage.includes(pid));
  return [...known, ...others.filter(isNew).map(({ status }) => shownStatus(status, false))];
}

/**
 * Every agent of each worktree, the one that matters most first. A caller that has the processes at work in each worktree
 * gives them as `users`, and the known agents among them that tell nothing are added as `unknown`.
 */
export async function agentsIn(
  { stateDir, context }: Pick<HostPlace, "stateDir" | "context">,
  worktrees: readonly Pick<Worktree, "path" | "gitDir">[],
  users: readonly (readonly { pid: number }[])[] = [],
): Promise<AgentStatus[][]> {
  const weight = ({ state }: AgentStatus): number => BY_WEIGHT.indexOf(state);
  const paths = worktrees.map(({ path }) => path);
  const [claudes, silent] = await Promise.all([claudesIn(paths, context), agentsAmong(users, context)]);
  return Promise.all(
    worktrees.map(async ({ path, gitDir }, at) => {
      const place = { gitDir, stateDir, context };
      const own = claudes.filter((claude) => claude.path === path);
      // What a Claude publishes is never behind, while its hooks report no approval and no Esc.
      const publishes = ({ pid }: AgentStatus): boolean =>
        own.some((claude) => claude.lineage[0] === pid && claude.status.state !== "unknown");
      const reporting = (await reportingAgents(place)).filter((agent) => !publishes(agent));
      const told = withOthers([(await hostedAgent(place)) ?? [], reporting].flat(), own);
      // A wrapper has the agent's name too, and lies above the process that tells its state.
      const wrappers = own.flatMap(({ lineage }) => lineage);
      const rest = (silent[at] ?? []).filter(({ status }) => !wrappers.includes(status.pid));
      return withOthers(told, rest).sort((a, b) => weight(a) - weight(b) || b.since - a.since);
    }),
  );
}
