import { readdirSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { HereDocBody, ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash";

/** Stands for text that only running the command would reveal. It is an ordinary letter to the parser. */
export const UNKNOWN = "\ue000";

/**
 * Markers in a half-expanded word: where it splits into fields, and the two ends of a wildcard's regular expression.
 */
const [BREAK, OPEN, CLOSE] = ["\ue001", "\ue002", "\ue003"];
const WILDCARD = /\ue002([^\ue003]*)\ue003/g;

const MOST_FIELDS = 1000;
const LONGEST_FIELD = 2 ** 20;

/** What expanding a word needs to know of the shell. */
export interface ShellState {
  cwd: string;
  variable(name: string): readonly string[] | undefined;
  /** What a command substitution prints. */
  output(script: ParsedScript | undefined): string;
}

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** A path as seen from `cwd`. Its `..` are left for the file system, which follows links first. */
export const pathFrom = (cwd: string, path: string): string =>
  isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${cwd}/${path}`;

function expandParameter({ parameter, prefix, index, operation }: ParameterExpansionPart, shell: ShellState): string[] {
  const all = shell.variable(parameter);
  const values = index && /^\d+$/.test(index.text) ? all?.slice(Number(index.text)).slice(0, 1) : all;
  if (prefix) return [UNKNOWN];
  if (!operation) return [...(values ?? [UNKNOWN])];
  if (operation.type === "Remove" && operation.operand.text === "/" && operation.operator.startsWith("%"))
    return values?.map((value) => value.replace(/\/$/, "")) ?? [UNKNOWN];
  if (operation.type !== "Default" || operation.operator.endsWith("+")) return [UNKNOWN];
  if (values?.[0]) return [...values];
  return [operation.operator.endsWith("?") ? UNKNOWN : expandToText(operation.operand, shell)];
}

/** The alternatives that a part stands for. Only braces give more than one. */
function expandPart(part: WordPart, quoted: boolean, shell: ShellState): string[] {
  const fields = (values: readonly string[] = [UNKNOWN]): string[] => [
    values.map((value) => (quoted ? value : value.replace(/\s+/g, BREAK))).join(BREAK),
  ];
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, true, shell);
    case "Glob":
      return [OPEN + { star: ".*", question: ".", bracket: part.value.replace(/^\[!/, "[^") }[part.kind] + CLOSE];
    case "SimpleExpansion":
      return fields(shell.variable(part.text.slice(1)));
    case "ParameterExpansion":
      return fields(expandParameter(part, shell));
    case "CommandExpansion":
      return fields([shell.output(part.script).trimEnd()]);
    case "BraceExpansion":
      return /^\{[^{}$`'"]*,[^{}$`'"]*\}$/.test(part.text) ? part.text.slice(1, -1).split(",") : [UNKNOWN];
    default:
      return [UNKNOWN];
  }
}

function expandParts(parts: readonly WordPart[], quoted: boolean, shell: ShellState): string[] {
  let words = [""];
  for (const part of parts) {
    const endings = expandPart(part, quoted, shell);
    words = words.flatMap((word) => endings.map((ending) => word + ending));
    if (words.length > MOST_FIELDS || words.some(({ length }) => length > LONGEST_FIELD)) return [UNKNOWN];
  }
  return words;
}

function expandToPatterns(word: Word, quoted: boolean, shell: ShellState): string[] {
  const words = word.parts ? expandParts(word.parts, quoted, shell) : [word.value];
  if (!/^~(\/|$)/.test(word.text)) return words;
  return words.map((text) => (shell.variable("HOME")?.[0] ?? UNKNOWN) + text.slice(1));
}

function namesMatching(segment: string, directory: string): string[] {
  const source = segment
    .split(WILDCARD)
    .map((text, at) => (at % 2 === 1 ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")))
    .join("")
    .replace(/(\.\*)+/g, ".*");
  try {
    const pattern = new RegExp(`^${segment.startsWith(".") ? "" : "(?!\\.)"}${source}$`, "s");
    return readdirSync(resolve(directory)).filter((name) => pattern.test(name));
  } catch {
    // As in the shell, what cannot be listed matches nothing.
    return [];
  }
}

function expandWildcards(pattern: string, cwd: string): string[] {
  if (!pattern.includes(OPEN)) return [pattern];
  if (!isKnown(pathFrom(cwd, pattern))) return [pattern.replace(WILDCARD, UNKNOWN)];
  let paths = [""];
  for (const [at, segment] of pattern.split("/").entries()) {
    const parents = paths.slice(0, MOST_FIELDS).map((path) => (at === 0 ? "" : `${path}/`));
    paths = parents.flatMap((parent) =>
      (segment.includes(OPEN) ? namesMatching(segment, pathFrom(cwd, parent)) : [segment]).map((name) => parent + name),
    );
  }
  return paths.length > 0 ? paths : [pattern.replace(WILDCARD, "*")];
}

/** The arguments that a word becomes. It lists directories for wildcards, and runs nothing. */
export function expandToFields(word: Word, shell: ShellState): string[] {
  return expandToPatterns(word, false, shell)
    .flatMap((pattern) => pattern.split(BREAK))
    .filter((field) => field !== "" || /["']/.test(word.text))
    .flatMap((field) => expandWildcards(field, shell.cwd));
}

/** Expands a word without splitting it or matching wildcards, as in an assignment or a here-document. */
export function expandToText(word: Word | HereDocBody, shell: ShellState): string {
  const texts =
    word.type === "Word" ? expandToPatterns(word, true, shell) : word.parts && expandParts(word.parts, true, shell);
  return (texts?.join(" ") ?? word.text).replace(WILDCARD, "*").replaceAll(BREAK, " ");
}
