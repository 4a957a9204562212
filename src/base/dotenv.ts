// Changes values in a `.env` file, and leaves every other byte as it is. The file is read as Latin-1, in which each
// byte is one character, so that text in any encoding comes through.

import { basename } from "node:path";

/** `.env`, `.env.local`, `api.env` and the like. */
export const isEnvFile = (path: string): boolean => /^\.env([.-]|$)|\.env$/.test(basename(path));

const BYTE_ORDER_MARK = String.raw`\xef\xbb\xbf`;
const KEY = String.raw`^(?:${BYTE_ORDER_MARK})?[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=(?:[ \t]+(?=[^ \t\r\n#]))?`;
/** It may span lines, and those lines are then no assignments. */
const QUOTED = String.raw`(?:"(?:\\[^]|[^"\\])*"|'[^']*'|\x60[^\x60]*\x60)(?=[ \t]*(?:#|$))`;
/** Readers disagree on a `#` with no space before it. After a number it is taken for a comment, and otherwise for text. */
const BARE = String.raw`\d+(?=#)|.*?(?=[ \t]+#|[ \t]*$)`;
const ASSIGNMENT = new RegExp(`(${KEY})(${QUOTED}|${BARE})`, "gm");

export interface Assignment {
  key: string;
  /** The value as the file has it, with any quotes. */
  written: string;
  /** How many assignments to the same key come before it. */
  index: number;
}

/** `change` gives what to write in place of a value, or undefined to leave it. A binary or UTF-16 file stays as it is. */
export function changeValues(content: Buffer, change: (assignment: Assignment) => string | undefined): Buffer {
  if (content.includes(0)) return content;
  const seen = new Map<string, number>();
  const text = content.toString("latin1").replace(ASSIGNMENT, (whole, lead: string, key: string, bytes: string) => {
    const index = seen.get(key) ?? 0;
    seen.set(key, index + 1);
    const changed = change({ key, index, written: Buffer.from(bytes, "latin1").toString() });
    return changed === undefined ? whole : lead + Buffer.from(changed).toString("latin1");
  });
  return Buffer.from(text, "latin1");
}

export function assignmentsIn(content: Buffer): Assignment[] {
  const found: Assignment[] = [];
  changeValues(content, (assignment) => void found.push(assignment));
  return found;
}

/** A value as it is written in place of `written`: in the same quotes, unless it would not be plain text in those. */
export function quotedLike(written: string, value: string): string {
  const quote = /^["'`]/.exec(written)?.[0];
  if (!quote && /^[\w@%+=:,./-]*$/.test(value)) return value;
  if (quote && !/["'`$\\]/.test(value)) return quote + value + quote;
  return value.includes("'") ? `"${value.replace(/["`$\\]/g, "\\$&")}"` : `'${value}'`;
}

/** The file with these values for those of the keys that it has. */
export function withValues(content: Buffer, values: Readonly<Record<string, string>>): Buffer {
  const wanted = new Map(Object.entries(values));
  return changeValues(content, ({ key, written }) => {
    const value = wanted.get(key);
    return value === undefined ? undefined : quotedLike(written, value);
  });
}
