import { isAbsolute, relative } from "node:path";
import { hintIn, messageIn, withHintsIn } from "../base/hint-directory.js";
import { printable } from "../base/text.js";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  inverse: [7, 27],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  blue: [34, 39],
  cyan: [36, 39],
} as const;

export type Style = keyof typeof CODES;

/** Text to show. It is made printable when it is printed, so no caller can forget to. */
export type Span = string | { text: string; style: Style };
export type Line = Span | readonly Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });

export const spansOf = (line: Line): readonly Span[] => (typeof line === "string" || "text" in line ? [line] : line);

/** The directory of `-C`. Commands that are printed for pasting must run there, and not where the user stands. */
let hintDirectory: string | undefined;

export function setHintDirectory(directory: string): void {
  hintDirectory = directory;
}

/** A hint, or any other text of coppice's own that ends with a command, ready to paste. */
export const pasteable = (hint: string): string => (hintDirectory ? hintIn(hintDirectory, hint) : hint);

/** The same for a message of the library, which may hold users' text. */
export const pasteableMessage = (message: string): string =>
  hintDirectory ? messageIn(hintDirectory, message) : message;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function render(line: Line, stream: NodeJS.WriteStream): string {
  const colour = isTerminal(stream) && !process.env.NO_COLOR;
  return spansOf(line)
    .map((span) => {
      if (typeof span === "string") return printable(span);
      const [on, off] = CODES[span.style];
      return colour ? `\x1b[${on}m${printable(span.text)}\x1b[${off}m` : printable(span.text);
    })
    .join("");
}

/** Erases what is being redrawn on stderr, such as a progress bar, so that other output does not run into it. */
let eraseLiveOutput: (() => void) | undefined;

export function eraseBeforePrinting(erase: (() => void) | undefined): void {
  eraseLiveOutput = erase;
}

function write(stream: NodeJS.WriteStream, lines: readonly Line[]): void {
  eraseLiveOutput?.();
  stream.write(lines.map((line) => `${render(line, stream)}\n`).join(""));
}

/** The result, on stdout. */
export const printToStdout = (lines: readonly Line[]): void => write(process.stdout, lines);

/** Progress, warnings and errors, on stderr. */
export const printToStderr = (...lines: Line[]): void => write(process.stderr, lines);

/** A path for a script to read. Only on a terminal are its control characters dropped. */
export function printPath(path: string): void {
  process.stdout.write(`${process.stdout.isTTY ? printable(path) : path}\n`);
}

export function printJson(document: object): void {
  eraseLiveOutput?.();
  // JSON leaves these as they are, though they can drive a terminal or reorder the text on it.
  const hidden = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
  const text = JSON.stringify(
    { schema: 1, ...(hintDirectory ? withHintsIn(hintDirectory, document) : document) },
    null,
    2,
  );
  process.stdout.write(`${text.replace(hidden, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`);
}

/** Relative to `directory` if it lies inside. */
export function shortPath(path: string, directory: string): string {
  const inside = relative(directory, path);
  return !inside || inside.startsWith("..") || !isAbsolute(path) ? path : inside;
}
