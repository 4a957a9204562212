// What the input boxes and the questions of several agents have in common.

import { listAt, textAt } from "../events.js";

export const ESCAPE_KEY = "\x1b";

/** A message that is one of these words alone closes the agent. */
const QUITS = /^\s*(exit|quit|:w?q!?)\s*$/i;

/**
 * A leading `/` or `!` gets Markdown's backslash, since agents trim spaces before they look for a command. A last word
 * such as `@file` or `:smile` would be completed by Enter, and a last backslash would make it a new line: a space ends
 * both.
 */
export function escapeCommands(message: string): string {
  if (QUITS.test(message)) return `${message.trim()}.`;
  return message.replace(/^(\s*)([/!])/, "$1\\$2").replace(/(\\|(?<!\S)[@:/#]\S*)$/, "$& ");
}

/** The `questions` of a tool that asks the user, each with its options: `Which colour? (Red / Blue)`. */
export function questionsIn(input: unknown): string {
  const shown = listAt(input, "questions").map((question) => {
    const labels = listAt(question, "options").map((option) => textAt(option, "label"));
    return [textAt(question, "question"), labels.length > 0 && `(${labels.join(" / ")})`].filter(Boolean).join(" ");
  });
  return shown.join(" ");
}

/**
 * Whether the message can go into the field that a question has for the user's own words. That field takes a short
 * answer to one question. For any other, the question is dismissed and the message is sent in the ordinary way.
 */
export function fitsAnswerField(input: unknown, message: string): boolean {
  return listAt(input, "questions").length === 1 && message.length <= 500 && !message.includes("\n");
}

/**
 * In codex and gemini, deletes up to 50 lines on each side of the cursor: Ctrl-K, Ctrl-U, Backspace and Delete for each. No dialog acts on
 * these keys, whereas Ctrl-C would refuse an approval, end a turn or quit.
 */
export const DELETE_DRAFT: string = "\x0b\x15\x7f\x1b[3~".repeat(50);

/** In codex and gemini, Enter after a backslash begins a new line, and after an `@file` or a `$skill` it completes the name. */
export const withClosedEnd = (message: string): string =>
  /\\$|[@$]\S*$/.test(message.slice(-1000)) ? `${message} ` : message;
