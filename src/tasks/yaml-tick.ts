import { isScalar, type ParsedNode, type YAMLMap } from "yaml";
import { normalizeKey } from "./fields.js";
import type { Edit } from "./source.js";

type Pair = YAMLMap.Parsed["items"][number];

const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** The line break before an offset, and the text from there to the offset. */
function lineBefore(text: string, offset: number): { newline: string; lead: string } {
  let start = offset;
  while (start > 0 && !"\r\n".includes(text.charAt(start - 1))) start--;
  return { newline: /\r\n?|\n/.exec(text)?.[0] ?? "\n", lead: text.slice(start, offset) };
}

function replaceValue(text: string, { key, value }: Pair, word: string): Edit {
  if (!value) return insert(key.range[1], `: ${word}`);
  const [start, end] = value.range;
  if (start === end)
    return insert(start, `${text[start - 1] === " " ? "" : " "}${word}${text[start] === "#" ? " " : ""}`);
  const quote = /["']/.exec(text.charAt(start))?.[0] ?? "";
  return { start, end, text: quote + word + quote };
}

/**
 * Adds a key to a mapping in braces, spelled like the pair before it, which keeps JSON valid and in its layout.
 */
function appendInline(text: string, { key, value }: Pair, name: string, word: string): Edit {
  const [start, keyEnd] = key.range;
  const quote = text[start] === '"' ? '"' : "";
  const colon = quote && value?.range[0] === keyEnd + 1 ? ":" : ": ";
  let gapStart = start;
  while (/\s/.test(text.charAt(gapStart - 1))) gapStart--;
  const gap = /(?:\r\n?|\n)[ \t]*$/.exec(text.slice(gapStart, start))?.[0] ?? (colon === ":" ? "" : " ");
  return insert((value ?? key).range[1], `,${gap}${quote}${name}${quote}${colon}${word}`);
}

function appendLine(text: string, first: ParsedNode, { key, value }: Pair, name: string, word: string): Edit {
  const { newline, lead } = lineBefore(text, first.range[0]);
  const line = `${" ".repeat(/^(?: |- )*/.exec(lead)?.[0].length ?? 0)}${name}: ${word}`;
  const end = (value ?? key).range[1];
  const before = lineBefore(text, end).lead;
  if (before.trim() === "") return insert(end - before.length, line + newline);
  const rest = text.slice(end).search(/[\r\n]|$/);
  return insert(end + rest, newline + line);
}

/** The smallest edit that sets a done mark in a task's mapping. */
export function yamlTickEdit(text: string, map: YAMLMap.Parsed, name: string, value: string | boolean): Edit {
  const word = String(value);
  const own = map.items.find(({ key }) => isScalar(key) && normalizeKey(key.source) === name);
  if (own) return replaceValue(text, own, word);
  const [first] = map.items;
  const last = map.items.at(-1);
  if (!first || !last) return insert(map.range[0] + 1, `"${name}": ${word}`);
  return map.flow ? appendInline(text, last, name, word) : appendLine(text, first.key, last, name, word);
}
