// An interactive codex is read from three things, and gets no hook and no `notify`, which would replace the user's own:
//
// - Its terminal title says whether it works or needs an answer, and names its conversation.
// - The foot of its screen, where the model cannot print, shows its input or a dialog. The title misses the dialogs
//   of a first run, and menus.
// - The conversation's rollout file says how the last turn ended.

import { homedir } from "node:os";
import { join } from "node:path";
import { listDirectory } from "../../base/files.js";
import { DAY } from "../../base/units.js";
import { parseEvent, textAt, valueAt } from "../events.js";
import type { AgentView, InteractiveAdapter, InteractiveLaunch, Observation } from "../interactive.js";
import type { ConversationFile } from "./conversation-files.js";
import { filesIn, firstRecord, lastRecords, madeAt, untilChanged } from "./conversation-files.js";
import { fromQuestion, paragraphsAboveChoices } from "./dialog-text.js";
import { DELETE_DRAFT, withClosedEnd } from "./input.js";
import { notedLaunch, noteLaunch, turnSince } from "./launch-note.js";

/**
 * Codex's shared daemon would run commands with the environment of whoever started it, work on after `stop`, and keep
 * the conversation locked. With any `-c`, codex neither starts nor joins it. An older codex refuses `--no-daemon`.
 */
const NO_DAEMON = ["-c", "features.daemon_auto_start=false"];

/** The default title holds the conversation's name, which can be any text, and not its id. */
const TITLE_SETTING = ["-c", 'tui.terminal_title=["activity","run-state","thread-id"]'];

/** The title cuts the id short. */
const ID_IN_TITLE = /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]*/;

const homeOf = ({ homeEnv }: InteractiveLaunch): string =>
  homeEnv?.CODEX_HOME || process.env.CODEX_HOME || join(homedir(), ".codex");

/** An id begins with the time at which it was made, and its file lies under that date in some time zone. */
function rolloutOf(id: string, home: string): ConversationFile | undefined {
  const time = Number.parseInt(id.replace("-", "").slice(0, 12), 16);
  if (Number.isNaN(time)) return undefined;
  const days = [time - DAY, time, time + DAY].map((at) => new Date(at).toISOString().slice(0, 10).split("-"));
  const directories = days.map((day) => join(home, "sessions", ...day));
  return filesIn(directories, (name) => name.includes(id))[0];
}

/** The id and directory of a conversation that a person has had. Subagents and `codex exec` have rollouts too. */
function conversationIn(file: ConversationFile): { id: string | undefined; cwd: string | undefined } | undefined {
  const about = valueAt(firstRecord(file), "payload");
  const isPersons = ["cli", "vscode"].includes(textAt(about, "source") ?? "");
  return isPersons ? { id: textAt(about, "id"), cwd: textAt(about, "cwd") } : undefined;
}

/** `codex resume --last` is no use here: it may pick a conversation of the repository's other worktrees. */
function lastConversationIn(cwd: string, home: string): string | undefined {
  const below = (directory: string): string[] => listDirectory(directory).map((name) => join(directory, name));
  const days = below(join(home, "sessions")).flatMap(below).flatMap(below);
  const since = madeAt(cwd);
  const last = filesIn(days, (name) => name.endsWith(".jsonl")).find(
    (file) => file.writtenAt >= since && conversationIn(file)?.cwd === cwd,
  );
  return last && conversationIn(last)?.id;
}

function conversationToResume({ resume, cwd }: InteractiveLaunch, home: string): string | undefined {
  const id = resume && (resume.conversation ?? lastConversationIn(cwd, home));
  // Codex exits if it is asked for a conversation that has been deleted.
  return id && rolloutOf(id, home) ? id : undefined;
}

/** The user's arguments without the subcommand that chose the first launch's conversation. */
function withoutConversation(args: readonly string[]): string[] {
  if (args[0] !== "resume" && args[0] !== "fork") return [...args];
  return args.slice(args[1]?.startsWith("-") ? 1 : 2).filter((arg) => arg !== "--last");
}

const readRollout = untilChanged((file) => {
  const isEnding = (record: unknown): boolean =>
    /^(task_complete|turn_aborted)$/.test(textAt(record, "payload.type") ?? "");
  const ending = lastRecords(file).find(isEnding);
  const error = textAt(ending, "payload.error.message");
  return {
    conversation: conversationIn(file)?.id,
    endedAt: textAt(ending, "timestamp"),
    // The error can be the API's whole answer.
    words: error ? (textAt(parseEvent(error), "error.message") ?? error) : textAt(ending, "payload.last_agent_message"),
  };
});

/** The keys that a dialog names in its last lines. */
const DIALOG_KEYS = /^\s*((press )?enter\S* (to )?(confirm|continue|select|submit)|r retry)\b/i;
const EMPTY_INPUT = /^. Ask Codex to do anything$/;
/** What only the lines below the input hold. */
const INPUT_FOOTER = / · [~/]| for (shortcuts|agents)|context left|to queue/;

/** The first line of the input. Earlier messages and a menu's choice begin with the same mark. */
function inputLine(lines: readonly string[]): string | undefined {
  const at = lines.findLastIndex((line) => /^[^\s─]/.test(line));
  const line = lines[at] ?? "";
  const isInput =
    lines[at - 1]?.startsWith("─") ||
    EMPTY_INPUT.test(line) ||
    lines
      .slice(at + 1)
      .slice(-3)
      .some((below) => INPUT_FOOTER.test(below));
  return isInput && /^[›»!]/.test(line) ? line : undefined;
}

function dialogText(lines: readonly string[]): string {
  // A dialog is indented, but for the mark of its choice, and two empty lines part it from the conversation.
  const start = lines.findLastIndex((line) => /^(?![›>] \d+\. |[↑↓]$)\S/.test(line)) + 1;
  const parts = lines.slice(start).join("\n").split("\n\n\n");
  const paragraphs =
    parts.map((part) => paragraphsAboveChoices(part.split("\n"))).findLast((part) => part.length) ?? [];
  const command = paragraphs.findIndex((paragraph) => paragraph.startsWith("$ "));
  return command < 0 ? fromQuestion(paragraphs) : paragraphs.slice(command).join(" ");
}

function observe({ directory, screen, title }: AgentView): Observation | undefined {
  const lines = screen.split("\n");
  const id = ID_IN_TITLE.exec(title)?.[0];
  const launch = notedLaunch(directory);
  const file = id && launch && rolloutOf(id, launch.home);
  const { conversation, endedAt, words } = file ? readRollout(file) : {};
  const turn = turnSince(launch, endedAt);
  // A question counts as a dialog too: text that is typed at it is submitted as a note on its first choice.
  if (title.includes("Action Required") || lines.slice(-2).some((line) => DIALOG_KEYS.test(line)))
    return { state: "waiting", approval: true, message: dialogText(lines), conversation, turn };
  if (!id || !inputLine(lines)) return undefined;
  const isReady = /\bReady \|/.test(title);
  return { state: isReady ? "idle" : "working", message: isReady ? words : undefined, conversation, turn };
}

export const codexSession: InteractiveAdapter = {
  launch(launch) {
    noteLaunch(launch, homeOf(launch));
    const id = conversationToResume(launch, homeOf(launch));
    const args = [...NO_DAEMON, ...TITLE_SETTING];
    return id ? { args: ["resume", id, ...args], userArgs: withoutConversation(launch.userArgs) } : { args };
  },
  foregroundArgs: NO_DAEMON,
  observe,
  asText: (message) => withClosedEnd(/^[!/]/.test(message) ? ` ${message}` : message),
  makeWay({ screen }) {
    const input = inputLine(screen.split("\n"));
    return input && (EMPTY_INPUT.test(input) ? "" : DELETE_DRAFT);
  },
  isInShellMode: ({ screen }) => inputLine(screen.split("\n"))?.startsWith("!") === true,
};
