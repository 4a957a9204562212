// An interactive Claude Code. It needs no hook: it publishes its state by itself (claude-files.ts), and unlike its hooks
// that state follows an approval and Esc. Its screen is read for the dialogs that come before it publishes anything,
// and to find its input box.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { exists } from "../../base/files.js";
import type { AgentView, InteractiveAdapter, InteractiveLaunch, Observation } from "../interactive.js";
import { withoutOptions } from "./arguments.js";
import { costArguments, statusLineInput } from "./claude-cost.js";
import type { RunningClaude } from "./claude-files.js";
import {
  claudeHome,
  hasConversation,
  lastConversation,
  lastTurn,
  observeClaude,
  runningClaude,
  runningClaudes,
} from "./claude-files.js";
import { ESCAPE_KEY, escapeCommands, fitsAnswerField } from "./input.js";
import { notedLaunch, noteLaunch } from "./launch-note.js";

/** Says that Claude is confined. It then knows itself by another process id, but has its home to itself. */
const confinedNote = (directory: string): string => join(directory, "confined");

/** Claude sets these for its tools. A Claude that inherits them can take itself for a part of the outer one. */
const OUTER_SESSION = [
  "CLAUDECODE",
  "CLAUDE_PID",
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_CODE_ENTRYPOINT",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_MESSAGING_SOCKET",
  "CLAUDE_CODE_MESSAGING_TOKEN",
];

const withoutConversation = (args: readonly string[]): string[] =>
  withoutOptions(args, ["-r", "--resume", "--session-id", "--from-pr"], ["-c", "--continue", "--fork-session"]);

function launch(request: InteractiveLaunch): ReturnType<InteractiveAdapter["launch"]> {
  const { cwd, directory, resume, userArgs } = request;
  const ownHome = request.homeEnv?.CLAUDE_CONFIG_DIR;
  const home = ownHome ?? claudeHome();
  noteLaunch(request, home);
  if (ownHome) writeFileSync(confinedNote(directory), "");
  const wanted = resume && (resume.conversation ?? lastConversation(home, cwd));
  // Claude exits if it is told to resume a conversation that never had a message.
  const resuming = wanted && hasConversation(home, wanted) ? ["--resume", wanted] : [];
  return {
    args: [...resuming, ...costArguments(home, request)],
    env: Object.fromEntries(OUTER_SESSION.map((name) => [name, undefined])),
    userArgs: resuming.length > 0 ? withoutConversation(userArgs) : [...userArgs],
  };
}

function findClaude({ pid, directory }: AgentView): { home: string; claude: RunningClaude } | undefined {
  const noted = notedLaunch(directory);
  if (!noted) return undefined;
  const { home } = noted;
  // A killed Claude with the same process id or conversation may have left a record before this launch.
  const launchedAt = Math.floor(noted.at);
  const isNew = (record: RunningClaude | undefined): boolean => record !== undefined && record.startedAt >= launchedAt;
  const own = exists(confinedNote(directory))
    ? runningClaudes(home)
        .filter(isNew)
        .sort((a, b) => a.startedAt - b.startedAt)[0]
    : runningClaude(home, pid);
  if (own && isNew(own)) return { home, claude: own };
  // A wrapper, such as a version manager's, runs Claude as its child.
  const { conversation } = statusLineInput(directory);
  const child =
    conversation && runningClaudes(home).find((other) => other.conversation === conversation && isNew(other));
  return child ? { home, claude: child } : undefined;
}

const RULE = /^\s*[─▔]{20}/;
const DIALOG_KEYS =
  /\benter to (confirm|continue|select)\b|\besc to (cancel|exit|close)\b|^\s*❯ \d\. |Paste code here/im;

/** What its input box holds. The box lies between the last two rules, and begins with the sign of its mode. */
function inputBox(screen: string): string | undefined {
  const lines = screen.split("\n");
  const [top, bottom] = lines.flatMap((line, at) => (RULE.test(line) ? at : [])).slice(-2);
  const box = top === undefined || bottom === undefined ? "" : lines.slice(top + 1, bottom).join("\n");
  return /^[❯>!](\s|$)/.test(box) ? box.replace(/^[❯>]/, "").trim() : undefined;
}

/** The first lines of the dialog that is on the screen, as far as its question. */
function dialogOn(screen: string): string | undefined {
  if (inputBox(screen) !== undefined || !DIALOG_KEYS.test(screen)) return undefined;
  const lines = screen.split("\n");
  const body = lines
    .slice(lines.findLastIndex((line) => RULE.test(line)) + 1)
    // One dialog shows a part of the user's API key, which must not be stored or sent on.
    .filter((line) => /\p{L}/u.test(line) && !line.includes("sk-ant-"))
    .map((line) => line.trim());
  const question = body.findIndex((line) => line.endsWith("?"));
  return body.slice(0, Math.min(question + 1, 4) || 1).join(" ");
}

function observe(view: AgentView): Observation | undefined {
  const dialog = dialogOn(view.screen);
  const found = findClaude(view);
  const seen = found && observeClaude(found.home, found.claude, dialog);
  if (!found || !seen) return dialog === undefined ? undefined : { state: "waiting", approval: true, message: dialog };
  const { conversation, changedAt, promptedAt } = found.claude;
  // It is idle before it reads its opening prompt, and for a moment after. Neither is the end of a turn.
  const turn = promptedAt !== undefined && changedAt >= promptedAt ? `${conversation} ${changedAt}` : undefined;
  return { ...seen, conversation, turn, costUsd: statusLineInput(view.directory).costUsd };
}

/** Ctrl-S puts a draft aside, and Claude brings it back after the next message. */
const STASH_KEY = "\x13";
const BACKSPACE_KEY = "\x7f";

function makeWay(view: AgentView, message: string): string | undefined {
  const found = findClaude(view);
  // A question takes no keys while there is a draft.
  const draft = inputBox(view.screen);
  if (draft) return draft === "!" ? BACKSPACE_KEY : STASH_KEY;
  if (found?.claude.status !== "waiting") return draft;
  // The empty box is still drawn for a moment, before the question takes its place.
  if (draft === "") return undefined;
  const [, pointer, number] = /^\s*(❯ )?(\d)\. Type something( else)?\.?$/m.exec(view.screen) ?? [];
  if (!number || !fitsAnswerField(lastTurn(found.home, found.claude).pending?.input, message)) return ESCAPE_KEY;
  return pointer ? "" : number;
}

/** Claude drops these from a message, and then waits for a second Enter. It keeps those that shape a word or an emoji. */
const INVISIBLE = /(?<![\p{ASCII}]|^)(\u200c|\u200d|\ufe0f)|(?<=[\d#*])(\ufe0f)|\p{Default_Ignorable_Code_Point}/gu;

export const claudeSession: InteractiveAdapter = {
  launch,
  observe,
  makeWay,
  isInShellMode: ({ screen }) => inputBox(screen)?.startsWith("!") === true,
  asText: (message) => escapeCommands(message.replace(INVISIBLE, "$1$2")),
};
