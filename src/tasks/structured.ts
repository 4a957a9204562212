import { nearest } from "../base/suggest.js";
import { flagOf, textOf, textsOf } from "./fields.js";
import { KNOWN_FORMATS } from "./formats.js";
import { checkJson } from "./json-document.js";
import { checkKeys } from "./keys.js";
import { DONE_FLAGS, doneMark, isMark, tickOf } from "./marks.js";
import { settingsOf } from "./settings.js";
import { errorAt, limitError, MAX_TASKS, quoted, type SourceFile, type TaskEntry, type WarnAt } from "./source.js";
import { warnOfCutValues } from "./yaml-comments.js";
import { parseYamlDocument, type YamlField, type YamlValue } from "./yaml-document.js";
import { yamlTickEdit } from "./yaml-tick.js";

function groupOf(source: SourceFile, field: YamlField | undefined): number | undefined {
  const text = textOf(source, field, "a whole number, 0 or more", /^\s*\d{1,15}(\.0+)?\s*$/);
  return text === undefined ? undefined : Number(text);
}

function entryOf(source: SourceFile, value: YamlValue, warnAt: WarnAt, warnedKeys: Set<string>): TaskEntry {
  if (value.kind !== "map")
    throw errorAt(source, value.offset, 'a task must have a title, as in "- title: Add tests".');
  const { fields, node, offset } = value;
  checkKeys(fields, source, warnAt, warnedKeys);
  warnOfCutValues(source, fields, warnAt);
  const ignore = (field: YamlField, why: string): undefined => {
    if (!warnedKeys.has(field.key)) warnAt(source, field.offset, `"${field.key}" is ignored: ${why}.`);
    warnedKeys.add(field.key);
  };
  const mark = fields.get(doneMark(source, fields) ?? "");
  const own = fields.get("completed");
  if (mark && own && mark !== own)
    warnAt(
      source,
      mark.offset,
      `"${mark.key}" marks this task as done, although "${own.key}" does not. It is skipped.`,
    );
  const flag = DONE_FLAGS.find((name) => {
    const field = fields.get(name);
    return field && (field === own || isMark(name, field));
  });
  return {
    ...settingsOf(source, fields, ignore),
    id: textOf(source, fields.get("id"))?.trim() || undefined,
    title: textOf(source, fields.get("title"))?.trim() ?? "",
    description: textOf(source, fields.get("description")) ?? "",
    run: textOf(source, fields.get("run"), "a shell command", /\S/),
    group: groupOf(source, fields.get("parallelgroup")),
    dependsOn: textsOf(source, fields.get("dependson"), "a list of ids, each text"),
    allowEmpty: flagOf(source, fields.get("allowempty")),
    completed: mark !== undefined,
    source,
    offset,
    section: "",
    tickEdit: (completed) => yamlTickEdit(source.text, node, ...tickOf(source, fields, completed, flag ?? "completed")),
  };
}

/** The lists of tasks by the names of their sections. A plain list has no name. */
function listsIn(source: SourceFile, top: YamlValue): [string, YamlValue[]][] {
  if (top.kind === "list") return [["", top.items]];
  const fields = top.kind === "map" ? top.fields : new Map<string, YamlField>();
  const tasks = fields.get("tasks");
  if (!tasks) {
    const closest = fields.get(nearest("tasks", fields.keys()) ?? "");
    const found = closest ? ` The nearest key is ${quoted(closest.key)}.` : "";
    throw errorAt(source, closest?.offset ?? top.offset, `there is no "tasks" list.${found} ${KNOWN_FORMATS}`);
  }
  if (tasks.value.kind === "null") return [];
  if (tasks.value.kind === "list") return [["", tasks.value.items]];
  const sections = tasks.value.kind === "map" ? [...tasks.value.fields.values()] : [tasks];
  return sections.map(({ key, offset, value }) => {
    if (value.kind === "list" || value.kind === "null") return [key, value.kind === "list" ? value.items : []];
    throw errorAt(source, offset, '"tasks" must be a list, or named sections that are lists.');
  });
}

/** ralphy's order: as written, one at a time, except that a group runs together where its first task stands. */
function inWrittenOrder(entries: TaskEntry[]): TaskEntry[] {
  const places = new Map<number | TaskEntry, number>();
  return entries.map((entry) => {
    const key = entry.group || entry;
    if (!places.has(key)) places.set(key, places.size + 1);
    return { ...entry, group: places.get(key) };
  });
}

/** In a flat list, a task without a group runs before every group, although ralphy would run it where it stands. */
function warnOfOvertaking(entries: TaskEntry[], warnAt: WarnAt): void {
  const open = entries.filter(({ completed }) => !completed);
  const first = open.findIndex(({ group }) => group);
  const late = open.find(({ group, dependsOn }, at) => at > first && group === undefined && dependsOn.length === 0);
  if (first < 0 || !late) return;
  const fix = 'To run it later, give it a "parallel_group".';
  warnAt(late.source, late.offset, `a task with no group, such as this one, runs before the groups above it. ${fix}`);
}

export function parseYaml(source: SourceFile, warnAt: WarnAt): TaskEntry[] {
  const lists = listsIn(source, parseYamlDocument(source));
  if (lists.reduce((sum, [, list]) => sum + list.length, 0) > MAX_TASKS) throw limitError(source.file);
  const warnedKeys = new Set<string>();
  const entries = lists.flatMap(([section, list]) =>
    list.map((value) => ({ ...entryOf(source, value, warnAt, warnedKeys), section })),
  );
  if (lists.some(([section]) => section !== "")) return inWrittenOrder(entries);
  warnOfOvertaking(entries, warnAt);
  return entries;
}

/** Checks that the file is JSON, and then reads it as YAML, whose parser also tells where each value is. */
export function parseJson(source: SourceFile, warnAt: WarnAt): TaskEntry[] {
  checkJson(source);
  return parseYaml(source, warnAt);
}
