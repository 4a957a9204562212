// Task Master's `tasks.json`: a list for each tag, or one list in older files. A task with subtasks is done through
// them, as `task-master next` hands them out, and is marked done with the last.

import { dirname, join } from "node:path";
import { readText } from "../../base/files.js";
import { labelledText, textOf, textsOf, wordOf } from "../fields.js";
import { type JsonField, type JsonObject, jsonEdit, objectsOf, parseJsonValue, peekJson } from "../json-document.js";
import { isDone, tickOf } from "../marks.js";
import { errorAt, quoted, type SourceFile, type WarnAt } from "../source.js";
import { arrangeTracker, type TrackerItem, warnOfItems } from "../tracker.js";
import type { Reader } from "./reader.js";

interface Item extends TrackerItem {
  started: boolean;
  /** It is a subtask, and its task is marked done. */
  ofDoneTask: boolean;
}

const PRIORITIES: Record<string, number> = { critical: 0, high: 1, medium: 2, low: 3 };
const TEXTS = {
  description: "",
  details: "Details",
  teststrategy: "Test strategy",
  acceptancecriteria: "Acceptance criteria",
};
const TO_DO = new Set(["pending", "todo", "to-do", "in-progress"]);
const OWN_KEYS = ["run", "depends_on", "dependsOn", "parallel_group", "parallelGroup", "allow_empty", "allowEmpty"];

function itemOf(source: SourceFile, object: JsonObject, tag: string, parent?: Item): Item {
  const { fields, offset } = object;
  const own = textOf(source, fields.get("id"))?.trim();
  if (!own) throw errorAt(source, offset, 'this task has no "id".');
  const status = wordOf(source, fields.get("status")) ?? "pending";
  const cancelled = status === "cancelled" || status === "canceled";
  return {
    id: parent && !own.startsWith(`${parent.id}.`) ? `${parent.id}.${own}` : own,
    title: textOf(source, fields.get("title"))?.trim() ?? "",
    description: labelledText(fields, TEXTS),
    dependsOn: textsOf(source, fields.get("dependencies"), "a list of ids"),
    parent: parent?.id,
    priority: PRIORITIES[wordOf(source, fields.get("priority")) ?? ""] ?? parent?.priority ?? 2,
    container: false,
    cancelled,
    held: cancelled || TO_DO.has(status) ? undefined : status,
    started: status === "in-progress",
    ofDoneTask: parent?.completed ?? false,
    allowEmpty: false,
    completed: isDone(source, fields),
    source,
    offset,
    section: tag,
    sectionHasOwnIds: true,
    tickEdit: (completed) => jsonEdit(source.text, object, ...tickOf(source, fields, completed, "status")),
  };
}

function familyOf(source: SourceFile, object: JsonObject, tag: string): Item[] {
  const task = itemOf(source, object, tag);
  const steps = objectsOf(source, object.fields.get("subtasks")).map((step) => itemOf(source, step, tag, task));
  const siblings = new Set(steps.map(({ id }) => id));
  const isOrdered = steps.some(({ dependsOn }) => dependsOn.length > 0);
  task.container = steps.some(({ completed, cancelled }) => !completed && !cancelled);
  task.allowEmpty = steps.length > 0;
  const passage = { heading: `Task ${task.id}, of which this is a subtask: ${task.title}`, text: task.description };
  let previous: string[] = [];
  for (const step of steps) {
    step.passage = passage;
    // A bare number is a sibling if there is one, and otherwise a task. Steps that state no order go as written.
    const stated = step.dependsOn.map((id) => (siblings.has(`${task.id}.${id}`) ? `${task.id}.${id}` : id));
    step.dependsOn = isOrdered ? stated : previous;
    if (!step.completed && !step.cancelled) previous = [step.id];
    step.parentEdits = () => (task.container || task.completed ? [] : [task.tickEdit(true)]);
    step.parentUnticks = () => (task.completed ? [task.tickEdit(false)] : []);
  }
  return [task, ...steps];
}

/** Every tag is parsed, so that a tick finds its task although the current tag has been switched meanwhile. */
function parse(source: SourceFile): Item[] {
  const top = parseJsonValue(source);
  const fields = top.kind === "map" ? top.fields : new Map<string, JsonField>();
  const lists: [string, JsonField | undefined][] =
    fields.get("tasks")?.value.kind === "list"
      ? [["master", fields.get("tasks")]]
      : [...fields.values()].map(({ key, value }) => [
          key,
          value.kind === "map" ? value.fields.get("tasks") : undefined,
        ]);
  if (!lists.some(([, list]) => list)) throw errorAt(source, top.offset, 'there is no tag with a "tasks" list.');
  return lists.flatMap(([tag, list]) => objectsOf(source, list).flatMap((object) => familyOf(source, object, tag)));
}

/** The file is `.taskmaster/tasks/tasks.json`, and these two lie in `.taskmaster/`. */
function currentTag(path: string): string {
  const read = (name: string): unknown => peekJson(readText(join(dirname(path), "..", name))?.trim() ?? "");
  const state = read("state.json") as { currentTag?: unknown } | undefined;
  const config = read("config.json") as { global?: { defaultTag?: unknown } } | undefined;
  return String(state?.currentTag || config?.global?.defaultTag || "master");
}

/** Task Master hands out no subtask of a done task. `parse` leaves this out, or a subtask could never be unticked. */
function withDoneInherited(items: Item[], warnAt: WarnAt): Item[] {
  const open = items.filter(({ ofDoneTask, completed, cancelled }) => ofDoneTask && !completed && !cancelled);
  warnOfItems(warnAt, "not run, since its task is done", open);
  return items.map((item) => (item.ofDoneTask ? { ...item, completed: true } : item));
}

function arrange(path: string, all: Item[], warnAt: WarnAt): Item[] {
  const [first] = all;
  if (!first) return [];
  const current = currentTag(path);
  const tags = new Set(all.map(({ section }) => section));
  const written = peekJson(first.source.text) as object;
  const tag = Object.hasOwn(written, current) || tags.size > 1 ? current : first.section;
  const fix = "To change the tag: task-master use-tag NAME";
  if (!tags.has(tag) && !Object.hasOwn(written, tag))
    throw errorAt(first.source, 0, `there is no tag ${quoted(tag)}, only ${quoted([...tags].join(", "))}. ${fix}`);
  const others = all.filter((item) => item.section !== tag && !item.completed && !item.ofDoneTask && !item.cancelled);
  if (others[0]) {
    const names = [...new Set(others.map(({ section }) => section))].slice(0, 20).join(", ");
    warnAt(
      first.source,
      others[0].offset,
      `only the tag ${quoted(tag)} is read. Other tags with open tasks: ${names}. ${fix}`,
    );
  }
  const inTag = all.filter(({ section }) => section === tag);
  const tasks = arrangeTracker(withDoneInherited(inTag, warnAt), warnAt);
  warnOfItems(
    warnAt,
    "in progress, and so run",
    tasks.filter(({ started, completed }) => started && !completed),
  );
  return tasks;
}

const has = (item: unknown, keys: string[]): boolean => item instanceof Object && keys.some((key) => key in item);
const tasksIn = (value: unknown): unknown[] | undefined =>
  value instanceof Object && "tasks" in value && Array.isArray(value.tasks) ? value.tasks : undefined;

export const reader: Reader = {
  recognises(_, source) {
    const top = peekJson(source?.text ?? "");
    const untagged = tasksIn(top);
    if (!untagged) return top instanceof Object && !Array.isArray(top) && Object.values(top).some(tasksIn);
    // coppice's own JSON has the same outline, so it takes a key of Task Master's and none of coppice's.
    return (
      untagged.every((task) => has(task, ["id"]) && !has(task, OWN_KEYS)) &&
      untagged.some((task) => has(task, ["status"]) && has(task, ["dependencies", "subtasks", "testStrategy"]))
    );
  },
  open: (path) => ({ parse, arrange: (entries, warnAt) => arrange(path, entries as Item[], warnAt) }),
};
