// Reads a task file into a list of tasks. docs/task-files.md has the formats.
//
// 1. Choose the reader of its format (`readers/choose.ts`), and read the file, or each file of a folder (`files.ts`).
// 2. Parse it (`readers/`). Each entry keeps its offset, so that an error can name the line and a tick can change just
//    that spot.
// 3. Give each task an id, and note what tells it from the others (`identity.ts`), since the user may edit the file
//    before the task is ticked.
// 4. Check the ids and the order (`check.ts`), so that a bad file is refused before any task has cost anything.
//
// A run then asks `graph.ts` which tasks may start, and has `tick.ts` mark those that have landed.

import { join, relative, resolve } from "node:path";
import { editCommand } from "../base/command-line.js";
import { type Context, warn } from "../base/events.js";
import { checkEntries, checkOrder } from "./check.js";
import { KNOWN_FORMATS, type TaskFormat } from "./formats.js";
import { EntryIndex, idsOf, type ListedTask } from "./identity.js";
import { mentionedIn } from "./mentions.js";
import { PassageStore, type StoredPassage } from "./passages.js";
import { openPlan } from "./readers/choose.js";
import { fileError, limitError, lineAt, MAX_TASKS, type TaskEntry, type WarnAt } from "./source.js";

export type { ListedTask, TaskFormat };

const MAX_WARNINGS = 10;

function limitedWarnings(context: Context): WarnAt {
  let count = 0;
  return (source, offset, text) => {
    if (++count <= MAX_WARNINGS) warn(context, `${source.file}:${lineAt(source, offset)}: ${text}`);
    else if (count === MAX_WARNINGS + 1)
      warn(
        context,
        `${source.file}:${lineAt(source, offset)}: there is more to warn of from here on, which is not shown.`,
      );
  };
}

function toTasks(path: string, entries: TaskEntry[], index: EntryIndex, store: PassageStore): ListedTask[] {
  const ids = idsOf(entries);
  const grouped = entries.some((entry) => entry.group !== undefined);
  return entries.map((entry, position) => ({
    id: ids[position] ?? "",
    title: entry.title,
    description: entry.description,
    run: entry.run,
    group: entry.group ?? (grouped && entry.dependsOn.length === 0 ? 0 : undefined),
    dependsOn: entry.dependsOn,
    allowEmpty: entry.allowEmpty,
    completed: entry.completed,
    agent: entry.agent,
    model: entry.model,
    timeoutMs: entry.timeoutMs,
    verify: entry.verify,
    files: entry.files,
    origin: {
      ...index.originOf(entry),
      file: entry.source.file === path ? undefined : relative(path, entry.source.file),
      passage: entry.completed ? undefined : store.keyOf(entry.source.file, entry.section, entry.passage),
    },
  }));
}

export interface TaskList {
  /** The format that it was read as. Issues have none. */
  format?: TaskFormat | undefined;
  tasks: ListedTask[];
  /** The files that it was read from. */
  files?: string[];
  /** The task that one from an earlier reading has become, if that is certain. */
  find?(earlier: ListedTask): ListedTask | undefined;
  /** The prose around the open tasks, by the keys in their origins. */
  passages?: Record<string, StoredPassage>;
  /** The documents that its format says belong to it. */
  documents?: string[] | undefined;
  /** Finds the other documents that it names. */
  mentioned?(checkout: string | undefined): string[];
}

/**
 * The tasks of a file or a folder, checked and in order. Its format is recognised, unless one is `asked` for. What is
 * passed over, such as an unknown key, is a warning on `context`.
 */
export async function readTaskList(path: string, asked?: TaskFormat, context: Context = {}): Promise<TaskList> {
  const { format, sources, parse, arrange, documents } = await openPlan(path, asked);
  if (asked && asked !== format) warn(context, `The format ${asked} has no effect on a folder.`);
  const warnAt = limitedWarnings(context);
  const parsed: TaskEntry[] = [];
  for (const source of sources) {
    for (const entry of parse(source, warnAt)) if (parsed.push(entry) > MAX_TASKS) throw limitError(path);
  }
  if (parsed.length === 0 && ["markdown", "spec-kit", "kiro"].includes(format)) {
    const file = resolve(sources[0]?.file ?? join(path, "tasks.md"));
    const hint = `Name a .yaml or .json file, or write each task as a top-level "- [ ] title": ${editCommand(file)}`;
    throw fileError(path, `holds no tasks. ${KNOWN_FORMATS}`, hint);
  }
  const entries = arrange?.(parsed, warnAt) ?? parsed;
  checkEntries(entries);
  const store = new PassageStore();
  const index = new EntryIndex(entries);
  const tasks = toTasks(path, entries, index, store);
  const byEntry = new Map<TaskEntry | undefined, ListedTask | undefined>(
    entries.map((entry, at) => [entry, tasks[at]]),
  );
  checkOrder(entries, tasks);
  const inUse = [...new Set(entries.flatMap(({ completed, source }) => (completed ? [] : source)))];
  return {
    format,
    tasks,
    files: sources.map(({ file }) => file),
    find: (earlier) => byEntry.get(index.find(earlier)),
    passages: store.passages,
    documents,
    mentioned: (checkout) => mentionedIn(inUse, checkout),
  };
}

export async function readTasks(path: string, format?: TaskFormat, context: Context = {}): Promise<ListedTask[]> {
  return (await readTaskList(path, format, context)).tasks;
}
