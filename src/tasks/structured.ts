import { messageOf } from "../base/errors.js";
import { nearest } from "../base/text.js";
import { type Field, readDocument, type Value } from "./yaml-document.js";
import { checkKeys } from "./keys.js";
import { markMapping } from "./yaml-tick.js";
import { type Entry, MAX_TASKS, type Notice, overLimit, quoted, refuse, type Source } from "./source.js";

function textOf(source: Source, field: Field | undefined, expected = "text", form = /(?:)/): string | undefined {
  if (!field || field.value.kind === "null") return undefined;
  const { key, offset, value } = field;
  if (value.kind !== "text") throw refuse(source, offset, `"${key}" must be ${expected}, not a list or a mapping.`);
  if (value.text.includes("\0")) throw refuse(source, offset, `"${key}" holds a NUL character.`);
  if (!form.test(value.text)) throw refuse(source, offset, `"${key}" must be ${expected}, not ${quoted(value.text)}.`);
  return value.text;
}

function flagOf(source: Source, field: Field | undefined): boolean {
  return /true|yes/i.test(textOf(source, field, "true or false", /^\s*(true|false|yes|no)\s*$/i) ?? "");
}

function groupOf(source: Source, field: Field | undefined): number | undefined {
  const text = textOf(source, field, "a whole number, 0 or more", /^\s*\d{1,15}(\.0+)?\s*$/);
  return text === undefined ? undefined : Number(text);
}

function idsOf(source: Source, field: Field | undefined): string[] {
  if (!field) return [];
  const values = field.value.kind === "list" ? field.value.items : [field.value];
  const ids = values.map((value) => textOf(source, { ...field, value }, "a list of ids, each text")?.trim());
  return [...new Set(ids.flatMap((id) => id || []))];
}

function entryOf(source: Source, value: Value, notice: Notice, seen: Set<string>): Entry {
  if (value.kind !== "map") throw refuse(source, value.offset, 'a task must have a title, as in "- title: Add tests".');
  const { fields, node, offset } = value;
  checkKeys(fields, source, notice, seen);
  return {
    id: textOf(source, fields.get("id"))?.trim() || undefined,
    title: textOf(source, fields.get("title"))?.trim() ?? "",
    description: textOf(source, fields.get("description")) ?? "",
    run: textOf(source, fields.get("run"), "a shell command", /\S/),
    group: groupOf(source, fields.get("parallelgroup")),
    dependsOn: idsOf(source, fields.get("dependson")),
    allowEmpty: flagOf(source, fields.get("allowempty")),
    completed: flagOf(source, fields.get("completed")),
    source,
    offset,
    section: "",
    mark: (completed) => markMapping(source.text, node, completed),
  };
}

function listIn(source: Source, top: Value): Value[] {
  if (top.kind === "list") return top.items;
  const fields = top.kind === "map" ? top.fields : new Map<string, Field>();
  const tasks = fields.get("tasks");
  if (!tasks) {
    const closest = fields.get(nearest("tasks", fields.keys()) ?? "");
    const found = closest ? ` The nearest key is ${quoted(closest.key)}.` : "";
    throw refuse(source, closest?.offset ?? top.offset, `there is no "tasks" list.${found}`);
  }
  if (tasks.value.kind === "null") return [];
  if (tasks.value.kind !== "list") throw refuse(source, tasks.offset, '"tasks" must be a list.');
  return tasks.value.items;
}

export function parseYaml(source: Source, notice: Notice): Entry[] {
  const list = listIn(source, readDocument(source));
  if (list.length > MAX_TASKS) throw overLimit(source.file);
  const seen = new Set<string>();
  return list.map((value) => entryOf(source, value, notice, seen));
}

/** V8 gives a position, or else quotes the text from ten characters before the fault. */
function faultIn(text: string, message: string): number {
  const position = / at position (\d+)/.exec(message)?.[1];
  if (position) return Number(position);
  const [, cut, excerpt] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? [];
  if (excerpt === undefined) return text.trimEnd().length;
  return cut ? text.indexOf(excerpt) + 10 : Math.max(0, excerpt.indexOf(/'(.)'/s.exec(message)?.[1] ?? ""));
}

/** Valid JSON is YAML, whose parser knows where each value is. */
export function parseJson(source: Source, notice: Notice): Entry[] {
  const { text } = source;
  try {
    JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "");
    throw refuse(source, faultIn(text, message), `not valid JSON. ${cause}.`);
  }
  return parseYaml(source, notice);
}
