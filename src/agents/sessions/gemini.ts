// Gemini takes hooks only from its settings files, so an interactive one is read from three things:
//
// - The foot of its screen, where the model cannot print, shows its input or a dialog.
// - Its terminal title says whether it works. It says "Ready" during the dialogs of a first run too, and the user can
//   turn it off, which leaves the spinner above the input.
// - The chat file that it wrote last names its conversation, and says how the last turn ended. It is not given an id
//   with `--session-id`: it starts itself again once the folder is trusted, and then refuses an id that it has used.

import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "../../base/files.js";
import type { Environment } from "../../base/subprocess.js";
import { listAt, parseEvent, textAt, valueAt } from "../events.js";
import type { AgentView, InteractiveAdapter, InteractiveLaunch, Observation } from "../interactive.js";
import { withoutOptions } from "./arguments.js";
import type { ConversationFile } from "./conversation-files.js";
import { filesIn, firstRecord, lastRecords, madeAt, untilChanged } from "./conversation-files.js";
import { fromQuestion, paragraphsAboveChoices } from "./dialog-text.js";
import { DELETE_DRAFT, withClosedEnd } from "./input.js";
import { notedLaunch, noteLaunch, turnSince } from "./launch-note.js";

const homeOf = ({ homeEnv }: InteractiveLaunch): string =>
  join(homeEnv?.GEMINI_CLI_HOME || process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

/** The chats that were held in a directory and written since the given time, the latest first. */
function chatsIn(cwd: string, since: number, home: string): ConversationFile[] {
  const projects = valueAt(parseEvent(readText(join(home, "projects.json")) ?? ""), "projects");
  const name: unknown = Reflect.get(Object(projects), cwd);
  if (typeof name !== "string") return [];
  const chats = filesIn([join(home, "tmp", name, "chats")], (file) => /^session-.*\.jsonl$/.test(file));
  return chats.filter(({ writtenAt }) => writtenAt >= since);
}

/** A message's content is a text or a list of parts. */
function textOf(record: unknown): string {
  const parts = listAt(record, "content").filter((part) => !valueAt(part, "thought"));
  return textAt(record, "content") ?? parts.map((part) => textAt(part, "text") ?? "").join("");
}

function endsTurn(record: unknown): boolean {
  const type = textAt(record, "type");
  if (type === "info") return textOf(record) === "Request cancelled.";
  return type === "error" || (type === "gemini" && textOf(record) !== "" && listAt(record, "toolCalls").length === 0);
}

const NO_MESSAGE = /^(<(session|hook)_context>|[/?]|$)/;

/** Gemini cannot resume a chat in which nothing was said, and it takes back a message that got no answer. */
function hasMessages(newestFirst: readonly unknown[]): boolean {
  const takenBack = new Set<unknown>();
  let rewoundTo: string | undefined;
  for (const record of newestFirst) {
    const id = textAt(record, "id");
    for (const removed of listAt(record, "$patch.removeIds")) takenBack.add(removed);
    const isMessage = /^(user|gemini)$/.test(textAt(record, "type") ?? "") && !NO_MESSAGE.test(textOf(record));
    if (isMessage && !rewoundTo && !takenBack.has(id)) return true;
    rewoundTo = rewoundTo && rewoundTo !== id ? rewoundTo : textAt(record, "$rewindTo");
  }
  return false;
}

const idOf = (file: ConversationFile): string | undefined => textAt(firstRecord(file), "sessionId");

const readChat = untilChanged((file) => {
  const records = lastRecords(file);
  return { conversation: hasMessages(records) ? idOf(file) : undefined, ending: records.find(endsTurn) };
});

/** Gemini exits if it is asked for a conversation that it does not have. */
function chatToResume({ resume, cwd }: InteractiveLaunch, home: string): ConversationFile | undefined {
  if (!resume) return undefined;
  const { conversation } = resume;
  const chats = conversation
    ? chatsIn(cwd, 0, home).filter((file) => idOf(file) === conversation)
    : chatsIn(cwd, madeAt(cwd), home);
  return chats.find((file) => hasMessages(lastRecords(file, file.size)));
}

/** Holds the path of the chat that a launch resumes. */
const resumedNote = (directory: string): string => join(directory, "resumed");

/** Gemini shows its input before it has loaded the chat that it resumes. It writes to that chat once it has. */
function isLoading(directory: string, chats: readonly ConversationFile[]): boolean {
  const resumed = readText(resumedNote(directory));
  return resumed !== undefined && !chats.some(({ path }) => path === resumed);
}

const withoutConversation = (args: readonly string[]): string[] =>
  withoutOptions(args, ["-r", "--resume", "--session-id", "--session-file"]);

/** An empty input shows a hint, set in further than text would be. */
const EMPTY_INPUT = /^ . {3}(Type your|Press ')/;

const QUESTIONS = "Answer Questions";

/** Where the input begins, or -1. Earlier messages begin with the same mark, but only the input has a rule above it. */
function inputAt(lines: readonly string[]): number {
  const at = lines.findLastIndex((line) => /^( [>*!]( |$)|[╭│╰✦])/.test(line));
  const line = lines[at] ?? "";
  const hasRule = lines.slice(Math.max(0, at - 6), at).some((above) => above.startsWith("──"));
  return line.startsWith(" ") && (hasRule || EMPTY_INPUT.test(line)) ? at : -1;
}

/** A tool's output and a notice are boxed too, but offer no choice and name no key. */
const OFFERS_CHOICE = /^● |\b(Enter|Esc)\b/;

/** The lines of the open dialog without their borders, or none. Notices can stand below it, but no message. */
function dialogBox(lines: readonly string[]): string[] {
  const foot = lines.slice(lines.findLastIndex((line) => /^(✦| ?>) /.test(line)) + 1);
  const boxes = foot.join("\n").match(/(^ ?│.*\n)+(?= ?╰)/gm) ?? [];
  const contents = boxes.map((box) => box.split("\n").map((line) => line.replace(/[│╭╮╰╯─]/g, "").trim()));
  return contents.findLast((box) => box.some((line) => OFFERS_CHOICE.test(line))) ?? [];
}

function dialogIn(box: readonly string[]): Pick<Observation, "approval" | "message"> {
  const [heading = "", ...rest] = paragraphsAboveChoices(box);
  if (heading === QUESTIONS) {
    // Text answers a single question. Several questions or ticks need keys, and other hints name those.
    const takesText = /Enter to (select · ↑\/↓ to navigate|submit) · Esc/.test(box.join(" "));
    const isSingle = takesText && !box.some((line) => /\[[ x]\]/.test(line));
    return { approval: !isSingle, message: isSingle ? rest[0] : fromQuestion(rest) };
  }
  if (!box[0]?.startsWith("? ")) return { approval: true, message: fromQuestion([heading, ...rest]) };
  // The first line names a tool and its call. If it is cut short, the whole call follows it.
  return { approval: true, message: heading.endsWith("…") ? rest.join(" ") : heading.slice(2) };
}

/** Undefined if neither the title nor the screen tells. */
function isWorking(title: string, aboveInput: readonly string[]): boolean | undefined {
  const rule = aboveInput.findLastIndex((line) => line.startsWith("──"));
  // The status stands right above the rule, or two lines higher if the input has no colour and so a rule of its own.
  const status = aboveInput.slice(Math.max(0, rule - 4), Math.max(0, rule));
  if (/^[✦⏲]/.test(title)) return true;
  if (title.startsWith("◇")) return false;
  return rule < 0 ? undefined : status.some((line) => /^ [⠀-⣿] |^ ?[^\s✦>].*\(esc to/.test(line));
}

function observe({ directory, screen, title }: AgentView): Observation | undefined {
  const launch = notedLaunch(directory);
  const chats = launch ? chatsIn(launch.cwd, launch.at, launch.home) : [];
  const [file] = chats;
  const { conversation, ending } = file ? readChat(file) : {};
  const turn = turnSince(launch, textAt(ending, "timestamp"));
  const lines = screen.split("\n");
  const input = inputAt(lines);
  const box = input < 0 ? dialogBox(lines) : [];
  if (title.startsWith("✋") || box.length > 0) return { state: "waiting", ...dialogIn(box), conversation, turn };
  const works = input < 0 ? undefined : isWorking(title, lines.slice(0, input));
  if (works === undefined || isLoading(directory, chats)) return undefined;
  const state = works ? "working" : "idle";
  return { state, message: (!works && textOf(ending)) || undefined, conversation, turn };
}

function makeWay({ screen }: AgentView): string | undefined {
  const lines = screen.split("\n");
  const input = lines[inputAt(lines)];
  if (input === undefined) return dialogBox(lines)[0] === QUESTIONS ? "" : undefined;
  if (!EMPTY_INPUT.test(input)) return DELETE_DRAFT;
  // In an empty input, `!` turns shell mode off as well as on.
  return input.startsWith(" !") ? "!" : "";
}

/** If either of these is "true", gemini runs headless even in a terminal, and exits after one answer. */
const OUTSIDE_CI: Environment = { CI: undefined, GITHUB_ACTIONS: undefined };

export const geminiSession: InteractiveAdapter = {
  launch(launch) {
    noteLaunch(launch, homeOf(launch));
    const chat = chatToResume(launch, homeOf(launch));
    const id = chat && idOf(chat);
    if (!chat || !id) return { args: [], env: OUTSIDE_CI };
    writeFileSync(resumedNote(launch.directory), chat.path);
    return { args: ["--resume", id], env: OUTSIDE_CI, userArgs: withoutConversation(launch.userArgs) };
  },
  // It would send an opening prompt to the model before it has loaded the chat.
  resumesWithoutPrompt: true,
  observe,
  // Gemini trims a message before it looks for a command, so a leading `/` needs Markdown's backslash, not a space.
  asText: (message) => withClosedEnd(message.replace(/^(\s*)\//, "$1\\/")),
  makeWay,
  isInShellMode({ screen }) {
    const lines = screen.split("\n");
    return lines[inputAt(lines)]?.startsWith(" !") === true;
  },
};
