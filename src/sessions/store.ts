// The files of a worktree's agents. They lie in the worktree's metadata directory, so they go and come back with it:
//
//   coppice-agents/session.json      the agent that coppice opened: how to open it again, where it is, and its state
//   coppice-agents/report-PID.json   the state that any other agent has reported
//   coppice-agents/screen.json       the last screen of an agent that has exited
//   coppice-agents/ID/               the files of one launch

import { join } from "node:path";
import * as z from "zod/mini";
import type { AgentState } from "../agents/interactive.js";
import { AGENT_STATES } from "../agents/interactive.js";
import type { Fact } from "../base/fact.js";
import { isUnknown } from "../base/fact.js";
import { exists, listDirectory } from "../base/files.js";
import { shortHash } from "../base/text.js";
import type { DamagedFile, Format } from "../repo/stored.js";
import { damagedAmong, readStored, writeStored } from "../repo/stored.js";
import { PANE_SCHEMA } from "./stored-pane.js";
import type { Pane } from "./tmux.js";

/** An agent's process, and the last that was heard of it. A reader must check that the process still lives. */
export interface StoredStatus {
  name: string;
  pid: number;
  birth: string;
  state: AgentState;
  /** When it came into this state, in milliseconds since the epoch. */
  since: number;
  message?: string | undefined;
  approval?: boolean | undefined;
  costUsd?: number | undefined;
  /** It may not be reading its terminal yet. */
  starting?: boolean | undefined;
  /** Its state comes from its own calls of `coppice report`. */
  reports?: boolean | undefined;
  /** When it was given a message on which it has not yet been seen to work. */
  sentAt?: number | undefined;
  /** A `send` has set `working`, and has not pressed Enter yet. */
  typing?: boolean | undefined;
  /** The adapter's token for the last turn that ended. */
  turn?: string | undefined;
}

/** What it takes to open an agent again. It has either a name or a command. */
export interface AgentSettings {
  name?: string | undefined;
  command?: string | undefined;
  model?: string | undefined;
  args: string[];
  bypassPermissions: boolean;
  /** Where it opens, relative to the worktree's top. */
  directory: string;
}

export interface Session {
  /** New for each launch. */
  id: string;
  /** The metadata directory for which it was opened. Its processes are marked by that, even after a move. */
  openedIn: string;
  agent: AgentSettings;
  /** A hash of the user's first prompt, by which a repeated start is recognised. */
  promptHash?: string | undefined;
  conversation?: string | undefined;
  /** Absent, like `status`, until the agent runs in tmux. */
  pane?: Pane | undefined;
  status?: StoredStatus | undefined;
  /** The agent has asked its terminal to mark pasted text, so it can take several lines as one message. */
  takesPastes?: boolean | undefined;
}

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

const STATUS_SCHEMA = z.object({
  name: z.string(),
  pid: z.int().check(z.positive()),
  birth: z.string(),
  state: z.enum(AGENT_STATES),
  since: z.number(),
  message: text,
  approval: flag,
  costUsd: z.optional(z.number()),
  starting: flag,
  reports: flag,
  typing: flag,
  sentAt: z.optional(z.number()),
  turn: text,
});

const REPORT_FORMAT: Format<StoredStatus> = { version: 1, schema: STATUS_SCHEMA };

const SESSION_FORMAT: Format<Session> = {
  version: 1,
  schema: z.object({
    id: z.string().check(z.regex(/^\w+$/)),
    openedIn: z.string(),
    agent: z.object({
      name: text,
      command: text,
      model: text,
      args: z.array(z.string()),
      bypassPermissions: z.boolean(),
      directory: z.string(),
    }),
    promptHash: text,
    conversation: text,
    pane: z.optional(PANE_SCHEMA),
    status: z.optional(STATUS_SCHEMA),
    takesPastes: flag,
  }),
};

const SCREEN_FORMAT: Format<{ text: string }> = { version: 1, schema: z.object({ text: z.string() }) };

/** The mark of a session's processes. It is the same for each launch in a worktree, so that `stop` also finds what an earlier agent left running. */
export const sessionMark = (gitDir: string): string => `agent-${shortHash(gitDir)}`;

export const agentsDirectory = (gitDir: string): string => join(gitDir, "coppice-agents");
export const launchDirectory = (gitDir: string, id: string): string => join(agentsDirectory(gitDir), id);
export const sessionFile = (gitDir: string): string => join(agentsDirectory(gitDir), "session.json");
export const reportFile = (gitDir: string, pid: number): string => join(agentsDirectory(gitDir), `report-${pid}.json`);
export const screenFile = (gitDir: string): string => join(agentsDirectory(gitDir), "screen.json");

/** An agent can outlive its worktree, whose metadata directory a write must not bring back. */
function write<T extends object>(format: Format<T>, gitDir: string, file: string, value: T): void {
  if (exists(gitDir)) writeStored(format, file, value);
}

/** A copy of a repository has the original's records, but must never reach or end the original's agents. */
export function readSession(gitDir: string): Fact<Session> | undefined {
  const session = readStored(SESSION_FORMAT, sessionFile(gitDir));
  if (!session || isUnknown(session) || session.openedIn === gitDir || !exists(session.openedIn)) return session;
  return { id: session.id, openedIn: gitDir, agent: session.agent };
}

/** The session, if it can be read and is still the launch with this id. */
export function sessionWithId(gitDir: string, id: string | undefined): Session | undefined {
  const session = readSession(gitDir);
  return !isUnknown(session) && session?.id === id ? session : undefined;
}

export function writeSession(gitDir: string, session: Session): void {
  write(SESSION_FORMAT, gitDir, sessionFile(gitDir), session);
}

export function reportFiles(gitDir: string): string[] {
  const directory = agentsDirectory(gitDir);
  return listDirectory(directory).flatMap((name) => (/^report-\d+\.json$/.test(name) ? join(directory, name) : []));
}

export const readReport = (file: string): Fact<StoredStatus> | undefined => readStored(REPORT_FORMAT, file);

export function writeReport(gitDir: string, status: StoredStatus): void {
  write(REPORT_FORMAT, gitDir, reportFile(gitDir, status.pid), status);
}

export function readLastScreen(gitDir: string): string | undefined {
  const screen = readStored(SCREEN_FORMAT, screenFile(gitDir));
  return isUnknown(screen) ? undefined : screen?.text;
}

export function writeLastScreen(gitDir: string, text: string): void {
  write(SCREEN_FORMAT, gitDir, screenFile(gitDir), { text });
}

export function damagedAgentFiles(gitDir: string): DamagedFile[] {
  return [
    ...damagedAmong(SESSION_FORMAT, [sessionFile(gitDir)]),
    ...damagedAmong(REPORT_FORMAT, reportFiles(gitDir)),
    ...damagedAmong(SCREEN_FORMAT, [screenFile(gitDir)]),
  ];
}
