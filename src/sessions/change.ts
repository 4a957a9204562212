// Every change to an agent's state passes through here, under one short lock. So whoever learns of a change first, be
// it the host, a hook or a command, the user is told of it once.

import { basename, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { AgentState } from "../agents/interactive.js";
import { messageOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { exists, readText } from "../base/files.js";
import { withLock } from "../base/lock.js";
import { printable } from "../base/text.js";
import { notify } from "../exec/notify.js";
import { readHead } from "../git/worktrees.js";
import { loadConfig } from "../repo/config/load.js";
import { agentStateLock } from "../repo/locks.js";
import { openProject } from "../repo/project.js";
import type { HostPlace } from "./place.js";
import type { Session, StoredStatus } from "./store.js";
import { sessionWithId, writeSession } from "./store.js";

export type StatusChange = Partial<StoredStatus> & { state: AgentState };

const LONGEST_MESSAGE = 1000;
const NOTIFIED: readonly AgentState[] = ["waiting", "idle", "exited"];

/** An agent's words as one line that is safe to show, and short enough for a variable. */
export function shownMessage(text: string | undefined): string | undefined {
  const line = printable(stripVTControlCharacters(text?.slice(0, 4 * LONGEST_MESSAGE) ?? "")).trim();
  return (line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE - 1)}…` : line) || undefined;
}

/** A message, a dialog and `typing` belong to one state, so a change that does not name them clears them. */
export function changed(status: StoredStatus, change: StatusChange): StoredStatus {
  const since = change.state === status.state ? status.since : Date.now();
  return { ...status, approval: undefined, typing: undefined, ...change, message: shownMessage(change.message), since };
}

export function withStateLock<T>(place: HostPlace, work: () => Promise<T>): Promise<T> {
  return withLock(agentStateLock(place, place.gitDir), undefined, work);
}

/** Asking git would double the cost of a report, so it is asked only if the layout may be an unusual one. */
async function mainCheckoutOf({ path, stateDir, context }: HostPlace): Promise<string> {
  const gitDir = dirname(stateDir);
  const settings = readText(join(gitDir, "config")) ?? "";
  const isUsual = /^\s*bare = false$/m.test(settings) && !/\bworktree(config)?\s*=|\[\s*include/i.test(settings);
  if (isUsual && basename(gitDir) === ".git") return dirname(gitDir);
  return (await openProject({ ...context, cwd: path })).mainCheckout;
}

/** Runs `notify` if the agent has come into a state that the user wants to hear of. A failure loses only the notice. */
export async function announce(place: HostPlace, before: AgentState | undefined, status: StoredStatus): Promise<void> {
  const { state, message = "" } = status;
  if (state === before || !NOTIFIED.includes(state)) return;
  try {
    const mainCheckout = await mainCheckoutOf(place);
    const project = { ...place, mainCheckout, config: await loadConfig(mainCheckout) };
    const { branch = "" } = await readHead(place);
    notify(project, { event: state, branch, message, worktree: place.path });
  } catch (error) {
    warn(place.context, `Could not run notify: ${messageOf(error)}`, "coppice doctor");
  }
}

/** An agent that was opened or resumed with no prompt has ended no turn, and a `send` may be about to give it one. */
function hasOnlyLoaded(before: StoredStatus | undefined, after: StoredStatus): boolean {
  const isLoading = before?.starting === true && before.state === "unknown" && before.sentAt === undefined;
  return isLoading && after.state === "idle" && !after.reports;
}

/**
 * Edits the session, unless another launch has replaced it or it has exited. `edit` returns undefined to leave it as it
 * is. Returns the session as it then stands.
 */
export async function updateSession(
  place: HostPlace,
  id: string,
  edit: (session: Session, status: StoredStatus) => Partial<Session> | undefined,
): Promise<Session | undefined> {
  // Taking the lock would make directories where a moved or deleted repository was.
  if (!exists(place.gitDir)) return undefined;
  const [before, after] = await withStateLock(place, async () => {
    const session = sessionWithId(place.gitDir, id);
    const edits = session?.status && session.status.state !== "exited" && edit(session, session.status);
    if (!edits) return [session, session];
    const edited = { ...session, ...edits };
    writeSession(place.gitDir, edited);
    return [session, edited];
  });
  if (after?.status && !hasOnlyLoaded(before?.status, after.status))
    await announce(place, before?.status?.state, after.status);
  return after;
}

export function changeStatus(place: HostPlace, id: string, change: StatusChange): Promise<Session | undefined> {
  return updateSession(place, id, (_, status) => ({ status: changed(status, change) }));
}
