// What Claude Code writes about itself, under its home:
//
//   sessions/PID.json              the state of each running Claude, which `claude agents --json` prints
//   projects/DIRECTORY/ID.jsonl    each conversation, from its first message on
//
// Neither is a documented format, so whatever is not as expected reads as unknown.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { orUndefined } from "../../base/errors.js";
import { listDirectory, readFrom, readText, statOf } from "../../base/files.js";
import { listAt, numberAt, parseEvent, textAt, toolCall, valueAt } from "../events.js";
import type { Observation } from "../interactive.js";
import { questionsIn } from "./input.js";

export interface RunningClaude {
  pid: number;
  /** On Linux, the clock ticks from boot to the start of its process. */
  procStart: string | undefined;
  /** When it wrote the record first, and when its status last changed, in milliseconds since the epoch. */
  startedAt: number;
  changedAt: number;
  cwd: string;
  conversation: string;
  status: string | undefined;
  waitingFor: string | undefined;
  /** When it was given a message, if it has had one since it started. */
  promptedAt: number | undefined;
}

export interface ToolUse {
  name: string | undefined;
  input: unknown;
}

/** The end of a conversation, since the user's last message. */
interface LastTurn {
  words?: string | undefined;
  /** The first tool call that has no result yet. */
  pending?: ToolUse | undefined;
}

export const claudeHome = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));

export function runningClaude(home: string, pid: number): RunningClaude | undefined {
  const record = parseEvent(orUndefined(() => readText(join(home, "sessions", `${pid}.json`))) ?? "");
  const [cwd, conversation] = [textAt(record, "cwd"), textAt(record, "sessionId")];
  const startedAt = numberAt(record, "startedAt");
  if (!cwd || !conversation || !startedAt) return undefined;
  return {
    pid,
    procStart: textAt(record, "procStart"),
    startedAt,
    changedAt: numberAt(record, "statusUpdatedAt") ?? startedAt,
    cwd,
    conversation,
    status: textAt(record, "status"),
    waitingFor: textAt(record, "waitingFor"),
    promptedAt: numberAt(record, "promptedAt"),
  };
}

/** A killed Claude leaves its record behind, so each must be checked against its process. */
export function runningClaudes(home: string): RunningClaude[] {
  const names = orUndefined(() => listDirectory(join(home, "sessions"))) ?? [];
  return names.flatMap((name) => (/^\d+\.json$/.test(name) && runningClaude(home, Number.parseInt(name, 10))) || []);
}

/** Claude cuts the name of a directory's folder at this length, and adds a hash of its own. */
const LONGEST_FOLDER = 200;

function conversationFolders(home: string, cwd: string): string[] {
  const [projects, name] = [join(home, "projects"), cwd.replace(/[^a-zA-Z0-9]/g, "-")];
  if (name.length <= LONGEST_FOLDER) return [join(projects, name)];
  const start = name.slice(0, LONGEST_FOLDER);
  return listDirectory(projects).flatMap((folder) => (folder.startsWith(start) ? join(projects, folder) : []));
}

/** Whether the conversation can be resumed. One that has moved to another directory is found too. */
export function hasConversation(home: string, id: string): boolean {
  const projects = join(home, "projects");
  return listDirectory(projects).some((folder) => statOf(join(projects, folder, `${id}.jsonl`))?.size);
}

/** A conversation can have hundreds of megabytes, and only its end is needed. */
const TAIL_BYTES = 512 * 1024;

/** The last messages of the user and the model, without those of subagents. */
function lastMessages(file: string): unknown[] {
  return readFrom(file, -TAIL_BYTES)
    .toString()
    .split("\n")
    .flatMap((line) => (/"type":"(user|assistant)"/.test(line) && parseEvent(line)) || [])
    .filter((entry) => valueAt(entry, "isSidechain") !== true && valueAt(entry, "isMeta") !== true);
}

/** The id of the latest conversation that a person had in a directory. Unattended calls have another entry point. */
export function lastConversation(home: string, cwd: string): string | undefined {
  const files = conversationFolders(home, cwd)
    .flatMap((folder) => listDirectory(folder).map((name) => join(folder, name)))
    .flatMap((file) => (file.endsWith(".jsonl") && orUndefined(() => ({ file, stats: statSync(file) }))) || [])
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  // Two directories can share a folder, as `a/b` and `a-b` do.
  const isWanted = (entry: unknown): boolean =>
    !textAt(entry, "entrypoint")?.startsWith("sdk") && `${textAt(entry, "cwd")}/`.startsWith(`${cwd}/`);
  const found = files.find(({ file }) => orUndefined(() => lastMessages(file))?.some(isWanted));
  return found && basename(found.file, ".jsonl");
}

function turnOf(messages: unknown[]): LastTurn {
  let words: string | undefined;
  const pending = new Map<string | undefined, ToolUse>();
  for (const entry of messages) {
    const blocks = listAt(entry, "message.content");
    if (textAt(entry, "type") === "user") {
      const answered = blocks.flatMap((block) => textAt(block, "tool_use_id") ?? []);
      for (const id of answered.length > 0 ? answered : [...pending.keys()]) pending.delete(id);
      words = undefined;
      continue;
    }
    for (const block of blocks) {
      words = textAt(block, "text") ?? words;
      if (textAt(block, "type") === "tool_use")
        pending.set(textAt(block, "id"), { name: textAt(block, "name"), input: valueAt(block, "input") });
    }
  }
  return { words, pending: [...pending.values()][0] };
}

const readTurns = new Map<string, { size: number; turn: LastTurn }>();

/** The end of a conversation. A host asks several times a second, so the file is read again only when it has grown. */
export function lastTurn(home: string, { cwd, conversation }: RunningClaude): LastTurn {
  for (const folder of conversationFolders(home, cwd)) {
    const file = join(folder, `${conversation}.jsonl`);
    const size = orUndefined(() => statSync(file, { throwIfNoEntry: false }))?.size;
    if (size === undefined) continue;
    if (readTurns.get(file)?.size !== size)
      readTurns.set(file, { size, turn: turnOf(orUndefined(() => lastMessages(file)) ?? []) });
    return readTurns.get(file)?.turn ?? {};
  }
  return {};
}

/** A dialog opens a moment before the call that it is about is in the conversation's file. */
const WRITTEN_WITHIN_MS = 1500;

/** The dialog of a subagent is about a call of its own, which is in another file. */
const SUBAGENT_TOOLS = ["Agent", "Task"];

function waiting(home: string, claude: RunningClaude, dialog: string | undefined): Observation {
  const { waitingFor = "", changedAt } = claude;
  const isAboutCall = /permission|input/.test(waitingFor);
  const call = isAboutCall ? lastTurn(home, claude).pending : undefined;
  if (call?.name === "AskUserQuestion" && waitingFor === "input needed")
    return { state: "waiting", message: questionsIn(call.input) };
  if (isAboutCall && !call && Date.now() - changedAt < WRITTEN_WITHIN_MS) return { state: "working", approval: true };
  const isOwn = call && !SUBAGENT_TOOLS.includes(call.name ?? "");
  return {
    state: "waiting",
    approval: true,
    message: isOwn ? toolCall(call.name, call.input) : (dialog ?? waitingFor),
  };
}

/** `dialog` is what its screen says, for a dialog that its files do not explain. */
export function observeClaude(home: string, claude: RunningClaude, dialog?: string): Observation | undefined {
  switch (claude.status) {
    case "busy":
      return { state: "working" };
    case "waiting":
      return waiting(home, claude, dialog);
    case "idle":
    // Its turn is over, and a command that it started goes on in the background.
    case "shell":
      return { state: "idle", message: lastTurn(home, claude).words };
    default:
      return undefined;
  }
}
