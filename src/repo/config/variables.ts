// The language of `[env]`: which names a variable may have, and the placeholders in its value.

import { GIT_REDIRECTIONS } from "../../base/subprocess.js";

/** What the placeholders stand for in one worktree. */
export interface Placeholders {
  /** The first of its ten ports. */
  port: number;
  name: string;
}

/**
 * A word in braces, perhaps with an operator after it, or the same in doubled braces, which stand for single ones.
 * Other braces are plain text, such as those of JSON, `{a,b}` and `${HOME}`.
 */
const WORD = String.raw` *[A-Za-z_][\w.]* *(?:[-+*/|][\w .+-]*)?`;
const BRACES = new RegExp(String.raw`(?<![$]\{?)(?:\{(\{${WORD}\})\}|\{(${WORD})\})`, "g");

const OFFSET = /^port(?:\+(\d))?$/;

const placeholdersIn = (template: string): string[] =>
  [...template.matchAll(BRACES)].flatMap(([, , word]) => word ?? []);

/** Whether the value differs from one worktree to the next. */
export const hasPlaceholder = (template: string): boolean => placeholdersIn(template).length > 0;

export function fill(template: string, { port, name }: Placeholders): string {
  return template.replace(BRACES, (_, escaped?: string, word = "") => {
    return escaped ?? (word === "name" ? name : String(port + Number(OFFSET.exec(word)?.[1] ?? 0)));
  });
}

/** Whether `value` is what the template gives in some worktree. */
export function isFilledFrom(template: string, value: string): boolean {
  const ports = (value.match(/[23]\d{4}/g) ?? []).map((port) => Number(port) - (Number(port) % 10));
  // No value holds a NUL, so it can mark where the name stands.
  return [0, ...ports].some((port) => {
    const parts = fill(template, { port, name: "\0" }).split("\0");
    const pattern = parts.map((part) => part.replace(/\W/g, "\\$&")).join("[a-z][a-z0-9_]*_[0-9a-f]{8}");
    return new RegExp(`^${pattern}$`).test(value);
  });
}

/** What is wrong with a value, as the rest of a sentence that begins with its key. */
export function problemWithValue(template: string): string | undefined {
  if (template.includes("\0")) return "holds a NUL character, which no variable can.";
  const wrong = placeholdersIn(template).find((word) => word !== "name" && !OFFSET.test(word));
  if (wrong === undefined) return undefined;
  if (/^port[+-]\d+$/.test(wrong)) return `has {${wrong}}, but a worktree's ports are {port} to {port+9}.`;
  return `has the unknown placeholder {${wrong}}. Use {port} to {port+9} or {name}, or {{${wrong}}} for the text itself.`;
}

const RESERVED: readonly [names: RegExp, reason: string][] = [
  [/^(_*coppice_|CONDUCTOR_|ROOT_WORKTREE_PATH$)/i, "coppice sets it itself"],
  [/^(HOME|XDG_(CONFIG|STATE)_HOME|TMUX\w*)$/, "coppice finds its own files and sessions by it"],
  [GIT_REDIRECTIONS, "it would change which repository git works on, or how"],
  [/^GIT_(CONFIG_\w+|CEILING_DIRECTORIES|EXEC_PATH)$/, "it would change which repository git works on, or how"],
  [/^(PATH|path)$/, "a value replaces the whole search path. Add to it in the command that needs it"],
  [
    /^(_|IFS|(OLD)?PWD|E?[UG]ID|PPID|SHLVL|RANDOM|SECONDS|OPTIND|PS\d|R?PROMPT|PROMPT_COMMAND|BASH_\w+|(BASH|SHELL)OPTS|status|argv)$/,
    "it belongs to the shell",
  ],
];

/** What is wrong with a variable's name, as the rest of a sentence that begins with it. */
export function problemWithName(name: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name)) return "is not a variable's name: use letters, digits and _, and no digit first.";
  const reason = RESERVED.find(([names]) => names.test(name))?.[1];
  return reason && `cannot be set: ${reason}.`;
}
