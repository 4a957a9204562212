import { isAbsolute, relative } from "node:path";
import { printable, shellWord } from "../index.js";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  blue: [34, 39],
  cyan: [36, 39],
} as const;

export type Style = keyof typeof CODES;

/** Text to show. It is made printable on the way out, so no caller can forget to. */
export type Span = string | { text: string; style: Style };
export type Line = Span | readonly Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function render(line: Line, stream: NodeJS.WriteStream): string {
  const colour = isTerminal(stream) && !process.env.NO_COLOR;
  const spans: readonly Span[] = typeof line === "string" || "text" in line ? [line] : line;
  return spans
    .map((span) => {
      if (typeof span === "string") return printable(span);
      const [on, off] = CODES[span.style];
      return colour ? `\x1b[${on}m${printable(span.text)}\x1b[${off}m` : printable(span.text);
    })
    .join("");
}

/** Whatever is drawn in place on stderr, such as a progress bar. It is wiped before anything else is written. */
let wipe: (() => void) | undefined;

export function drawnInPlace(erase: (() => void) | undefined): void {
  wipe = erase;
}

function write(stream: NodeJS.WriteStream, lines: readonly Line[]): void {
  wipe?.();
  stream.write(lines.map((line) => `${render(line, stream)}\n`).join(""));
}

/** The result, on stdout. */
export const say = (lines: readonly Line[]): void => write(process.stdout, lines);

/** Progress, warnings and errors, on stderr. */
export const tell = (...lines: Line[]): void => write(process.stderr, lines);

/** A path for a script to read. Only on a terminal are its control characters dropped. */
export function sayPath(path: string): void {
  process.stdout.write(`${process.stdout.isTTY ? printable(path) : path}\n`);
}

export function sayJson(document: object): void {
  wipe?.();
  const hidden = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
  const text = JSON.stringify({ schema: 1, ...document }, null, 2);
  process.stdout.write(`${text.replace(hidden, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`);
}

/** Relative to `directory` if it lies inside. */
export function shortPath(path: string, directory: string): string {
  const inside = relative(directory, path);
  return !inside || inside.startsWith("..") || !isAbsolute(path) ? path : inside;
}

export const commandLine = (words: readonly string[]): string => words.map(shellWord).join(" ");
