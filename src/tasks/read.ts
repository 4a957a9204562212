import { type Context, warn } from "../base/events.js";
import { checkEntries, checkOrder } from "./check.js";
import { Index, idsOf, type ListedTask } from "./identity.js";
import {
  chooseFormat,
  type Entry,
  lineAt,
  loadParser,
  MAX_TASKS,
  type Notice,
  overLimit,
  readSources,
  refuseFile,
  type TaskFormat,
} from "./source.js";

export type { ListedTask, TaskFormat };

const MAX_WARNINGS = 10;

function warner(context: Context): Notice {
  let count = 0;
  return (source, offset, text) => {
    if (++count <= MAX_WARNINGS) warn(context, `${source.file}:${lineAt(source, offset)}: ${text}`);
  };
}

function toTasks(entries: Entry[]): ListedTask[] {
  const ids = idsOf(entries);
  const index = new Index(entries);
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
    origin: index.originOf(entry),
  }));
}

/**
 * The tasks of a Markdown, YAML or JSON file, or of a folder of Markdown files, checked and in order. What is passed
 * over, such as an unknown key, is a warning on `context`.
 */
export async function readTasks(path: string, format?: TaskFormat, context: Context = {}): Promise<ListedTask[]> {
  const sources = readSources(path);
  const chosen = chooseFormat(path, format);
  const parse = await loadParser(chosen);
  const notice = warner(context);
  const entries: Entry[] = [];
  for (const source of sources) {
    if (entries.push(...parse(source, notice)) > MAX_TASKS) throw overLimit(path);
  }
  if (entries.length === 0 && chosen === "markdown") {
    throw refuseFile(
      path,
      "holds no tasks.",
      'Write each as a top-level "- [ ] title", or name a .yaml or .json file.',
    );
  }
  checkEntries(entries);
  const tasks = toTasks(entries);
  checkOrder(entries, tasks);
  return tasks;
}
