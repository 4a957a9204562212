// The top-level keys of Backlog.md's front matter and config. Neither need be valid YAML, since Backlog.md accepts
// `assignee: @name`, so each value is cut out by its lines and only then parsed.

import { parse } from "yaml";
import { errorAt, type SourceFile } from "./source.js";

export interface RawField {
  key: string;
  /** Where the value begins, right after the colon. */
  offset: number;
  raw: string;
}

export type RawFields = Map<string, RawField>;

export function rawFields(text: string): RawFields {
  const fields: RawFields = new Map();
  let open: RawField | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const [lead = "", key] = /^([\w-]+)[ \t]*:/.exec(line) ?? [];
    if (key) {
      open = { key, offset: index + lead.length, raw: line.slice(lead.length) };
      fields.set(key.toLowerCase().replaceAll("_", ""), open);
    } else if (open && !/^(?:#|---)/.test(line)) open.raw += `\n${line}`;
  }
  return fields;
}

export function yamlOf(source: SourceFile, { key, offset, raw }: RawField): unknown {
  try {
    return parse(`value:${raw}`, { schema: "failsafe", logLevel: "error" }).value;
  } catch {
    throw errorAt(source, offset, `"${key}" is not valid YAML. Check its quotes and brackets.`);
  }
}

/** A value as one line. An unquoted title is kept whole, where YAML would cut it at a `#`. */
export function oneLineOf(source: SourceFile, field: RawField | undefined): string {
  if (!field) return "";
  const raw = field.raw.trim();
  // The parser is too slow for thousands of files, so it gets only what needs it.
  const [, , quotedText] = /^(["'])([^"'\\]*)\1$/.exec(raw) ?? [];
  const plain = field.key.toLowerCase() === "title" ? raw : (raw.split(/\s#/, 1)[0] ?? "");
  const text = quotedText ?? (/^["'>|]/.test(raw) ? String(yamlOf(source, field)) : plain);
  return text.replace(/\s+/g, " ").trim();
}

/** A list of ids, in brackets or with dashes. */
export function idListOf(field: RawField | undefined): string[] {
  const ids = field?.raw.replace(/\s#.*/g, "").match(/\w[\w.-]*/g) ?? [];
  return ids.filter((id) => id !== "null");
}
