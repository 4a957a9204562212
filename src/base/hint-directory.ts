// Hints are written for someone who stands in the repository. These functions rewrite them for someone who does not.
import { shellWord } from "./text.js";

/** Quoted words, and the arguments for another program after `--`. Both may be users' text, which must not change. */
const USERS_TEXT = /(?<=^|[ =])(?:'[^']*'(?:\\''[^']*')*|"[^"]*")| -- .*/;

/** A command begins a hint, or follows a backtick, the words that introduce it, or another command. */
const COMMAND_START = /(?<=^|`|: |&& |\|\| )/;

/** Programs that take `-C`, unless they have it already or do the same everywhere. */
const TAKES_DIRECTORY = /(coppice|git) (?!-C |config --global |(?:[\w-]+ )*--help$)/;

/** Programs that work on the repository around them, and have no `-C`. */
const NEEDS_CD = /(?:gh|glab) (?:pr|mr|issue|repo) |(?:claude|gemini) mcp add /;

const PARTS = new RegExp(
  `${USERS_TEXT.source}|${COMMAND_START.source}(?:${TAKES_DIRECTORY.source}|(${NEEDS_CD.source}))`,
  "gs",
);

/** The hint, with each of its commands made to run in `directory`. */
export function hintIn(directory: string, hint: string): string {
  const where = shellWord(directory);
  return hint.replace(PARTS, (part, takesDirectory?: string, needsCd?: string) => {
    if (takesDirectory) return `${takesDirectory} -C ${where} `;
    return needsCd ? `cd ${where} && ${needsCd}` : part;
  });
}

/** A message can quote anything, so only the commands that coppice itself ends its messages with are rewritten. */
export function messageIn(directory: string, message: string): string {
  return message.replace(/(?<=: )coppice (?:restore|sweep)(?: \S+)?$/, (command) => hintIn(directory, command));
}

/** The fields of results and errors that hold a command to paste. */
const HINT_FIELDS = ["hint", "next", "remedy"];

/** A copy of a result or an error, in which every hint runs in `directory`. */
export function withHintsIn<T extends object>(directory: string, document: T): T {
  const rewrite = (field: string, value: unknown): unknown =>
    typeof value === "string" && HINT_FIELDS.includes(field) ? hintIn(directory, value) : value;
  return JSON.parse(JSON.stringify(document, rewrite));
}
