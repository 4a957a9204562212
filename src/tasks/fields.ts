import { posix } from "node:path";
import { errorAt, quoted, type SourceFile } from "./source.js";

/** What a YAML value and a JSON value have in common. */
type Value =
  | { kind: "null" }
  | { kind: "text"; text: string }
  | { kind: "list"; items: Value[] }
  | { kind: "map"; fields: Fields };

export interface Field {
  key: string;
  offset: number;
  value: Value;
}

/** By normalized key. */
export type Fields = ReadonlyMap<string, Field>;

/** `parallel_group`, `Parallel-Group` and `parallelGroup` are one key. */
export function normalizeKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

/** A field's text, which must have the `form`. Undefined if the field is missing or empty. */
export function textOf(
  source: SourceFile,
  field: Field | undefined,
  expected = "text",
  form: RegExp = /(?:)/,
): string | undefined {
  if (!field || field.value.kind === "null") return undefined;
  const { key, offset, value } = field;
  if (value.kind !== "text") throw errorAt(source, offset, `"${key}" must be ${expected}, not a list or a mapping.`);
  if (value.text.includes("\0")) throw errorAt(source, offset, `"${key}" holds a NUL character.`);
  if (!form.test(value.text)) throw errorAt(source, offset, `"${key}" must be ${expected}, not ${quoted(value.text)}.`);
  return value.text;
}

export function flagOf(source: SourceFile, field: Field | undefined): boolean {
  return /true|yes/i.test(textOf(source, field, "true or false", /^\s*(true|false|yes|no)\s*$/i) ?? "");
}

/** A field that holds one text or a list of them, trimmed and without repeats. */
export function textsOf(source: SourceFile, field: Field | undefined, expected: string): string[] {
  if (!field) return [];
  const values = field.value.kind === "list" ? field.value.items : [field.value];
  const texts = values.map((value) => textOf(source, { ...field, value }, expected)?.trim());
  return [...new Set(texts.flatMap((text) => text || []))];
}

/** A status or another such word, in lower case and with hyphens: `In Progress` is `in-progress`. */
export function wordOf(source: SourceFile, field: Field | undefined): string | undefined {
  return textOf(source, field)?.trim().toLowerCase().replace(/[_ ]/g, "-") || undefined;
}

function plainText(value: Value): string {
  if (value.kind === "null") return "";
  if (value.kind === "text") return value.text.replaceAll("\0", "").trim();
  const lines =
    value.kind === "list"
      ? value.items.map((item) => `- ${plainText(item)}`)
      : [...value.fields.values()].map((field) => `${field.key}: ${plainText(field.value)}`);
  return lines.map((line) => line.replaceAll("\n", "\n  ")).join("\n");
}

/** The fields that `labels` names and that are not empty, each under its label, as text for the agent. */
export function labelledText(fields: Fields, labels: Record<string, string>): string {
  return Object.entries(labels)
    .flatMap(([name, label]) => {
      const text = plainText(fields.get(name)?.value ?? { kind: "null" });
      return text ? `${label && `${label}:\n`}${text}` : [];
    })
    .join("\n\n");
}

/** Whether a path or glob that should start at the top of the repository leads out of it. */
export function isOutside(glob: string): boolean {
  return /^(\/|~\/|\.\.([\\/]|$)|[a-z]:[\\/])/i.test(posix.normalize(glob));
}
