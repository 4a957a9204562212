// Reads JSON with the place of each value, some ten times faster than the YAML parser can. `JSON.parse` checks the
// syntax first, so the walk over the tokens has no errors of its own to find.

import { messageOf, orUndefined } from "../base/errors.js";
import { normalizeKey } from "./fields.js";
import { type Edit, errorAt, limitError, MAX_DEPTH, MAX_TASKS, quoted, type SourceFile, TOO_DEEP } from "./source.js";

export interface JsonObject {
  kind: "map";
  fields: Map<string, JsonField>;
  offset: number;
  end: number;
}

/** A number or a flag is text, as it is spelled, so the id `1.10` is not `1.1`. Only `2.0` becomes `2`. */
export type JsonValue =
  | JsonObject
  | ({ offset: number; end: number } & (
      | { kind: "null" }
      | { kind: "text"; text: string }
      | { kind: "list"; items: JsonValue[] }
    ));

export interface JsonField {
  key: string;
  offset: number;
  value: JsonValue;
}

/** Where `JSON.parse` failed. V8's message gives a position, or else quotes the text from ten characters before it. */
function errorOffset(text: string, message: string): number {
  const position = / at position (\d+)/.exec(message)?.[1];
  if (position) return Number(position);
  const [, cut, excerpt] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? [];
  if (excerpt === undefined) return text.trimEnd().length;
  return cut ? text.indexOf(excerpt) + 10 : Math.max(0, excerpt.indexOf(/'(.)'/s.exec(message)?.[1] ?? ""));
}

/** Refuses the file unless the text between the offsets is JSON. */
export function checkJson(source: SourceFile, start = 0, end: number = source.text.length): void {
  const text = source.text.slice(start, end);
  try {
    JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "");
    throw errorAt(source, start + errorOffset(text, message), `not valid JSON. ${cause}.`);
  }
}

/** The plain value of a text, for telling its format. Undefined if it is not JSON. */
export const peekJson = (text: string): unknown => orUndefined(() => JSON.parse(text));

const TOKEN_START = /[^\s,:]/g;
const WORD_END = /[\s,\]}]|$/g;
const QUOTE_OR_ESCAPE = /"|\\./g;

class Walk {
  constructor(
    private readonly source: SourceFile,
    private at: number,
  ) {}

  value(depth: number): JsonValue {
    const first = this.peek();
    const offset = this.at++;
    if (depth > MAX_DEPTH) throw errorAt(this.source, offset, `${TOO_DEEP}.`);
    if (first === "{") return { kind: "map", fields: this.fields(depth), offset, end: ++this.at };
    if (first === "[") return { kind: "list", items: this.items(depth), offset, end: ++this.at };
    if (first === '"') return { kind: "text", text: this.string(offset), offset, end: this.at };
    this.moveTo(WORD_END);
    const text = this.source.text.slice(offset, this.at).replace(/\.0+$/, "");
    return text === "null" ? { kind: "null", offset, end: this.at } : { kind: "text", text, offset, end: this.at };
  }

  private moveTo(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    this.at = pattern.exec(this.source.text)?.index ?? this.at;
    return this.source.text.charAt(this.at);
  }

  private peek(): string {
    return this.moveTo(TOKEN_START);
  }

  private string(offset: number): string {
    while (this.moveTo(QUOTE_OR_ESCAPE) === "\\") this.at += 2;
    return JSON.parse(this.source.text.slice(offset, ++this.at));
  }

  private items(depth: number): JsonValue[] {
    const items: JsonValue[] = [];
    while (this.peek() !== "]") if (items.push(this.value(depth + 1)) > MAX_TASKS) throw limitError(this.source.file);
    return items;
  }

  private fields(depth: number): Map<string, JsonField> {
    const fields = new Map<string, JsonField>();
    while (this.peek() !== "}") {
      const offset = this.at++;
      const key = this.string(offset);
      const name = normalizeKey(key);
      if (fields.get(name)?.key === key) throw errorAt(this.source, offset, `${quoted(key)} is given twice.`);
      // Another tool may tell `tag-a` from `tag_a`, so the second keeps an entry of its own.
      fields.set(fields.has(name) ? `"${key}` : name, { key, offset, value: this.value(depth + 1) });
    }
    return fields;
  }
}

export function parseJsonValue(source: SourceFile, start = 0, end: number = source.text.length): JsonValue {
  checkJson(source, start, end);
  return new Walk(source, start).value(0);
}

/** The objects in a field that holds a list of them. */
export function objectsOf(source: SourceFile, field: JsonField | undefined): JsonObject[] {
  if (!field || field.value.kind === "null") return [];
  const refuse = (at: number): Error => errorAt(source, at, `"${field.key}" must be a list of objects.`);
  if (field.value.kind !== "list") throw refuse(field.offset);
  return field.value.items.map((item) => {
    if (item.kind !== "map") throw refuse(item.offset);
    return item;
  });
}

/** The edit that sets a key of an object. If the key is new, it goes at the end, in the layout of the one before. */
export function jsonEdit(text: string, object: JsonObject, key: string, value: string | boolean | null): Edit {
  const spelled = JSON.stringify(value);
  const own = object.fields.get(normalizeKey(key))?.value;
  if (own) return { start: own.offset, end: own.end, text: spelled };
  const last = [...object.fields.values()].at(-1);
  if (!last) return { start: object.offset + 1, end: object.offset + 1, text: `"${key}": ${spelled}` };
  const before = text.slice(object.offset, last.offset);
  const gap = before.slice(before.trimEnd().length);
  const colon = text[last.value.offset - 1] === ":" ? ":" : ": ";
  return { start: last.value.end, end: last.value.end, text: `,${gap}"${key}"${colon}${spelled}` };
}
