// Backlog.md keeps each task in a file, with its id, title, status and dependencies in the front matter. The boxes in
// the body are acceptance criteria. A task is done by its status, or by lying in the `completed` folder.

import { basename, dirname, resolve } from "node:path";
import { coppiceCommand } from "../../base/command-line.js";
import { idListOf, oneLineOf, type RawField, rawFields } from "../backlog-fields.js";
import { type Backlog, backlogAt, canonicalId, findId, idInName, markdownIn, taskFilesOf } from "../backlog-project.js";
import { isFolder, readSources } from "../files.js";
import { frontMatterOf } from "../markdown-lines.js";
import { type Edit, errorAt, fileError, type SourceFile, type WarnAt } from "../source.js";
import { arrangeTracker, type TrackerItem, warnOfItems } from "../tracker.js";
import type { Reader } from "./reader.js";

interface Item extends TrackerItem {
  status: string;
  ordinal: number;
}

/** Statuses are the project's own words. These say that nobody should start the task now. */
const notNow = /block|hold|wait|review|testing|\bqa\b|won.?t|cancel|reject|abandon|draft|defer|icebox|archiv/i;

function isTask({ file, text }: SourceFile): boolean {
  const fields = rawFields(frontMatterOf(text));
  if (!["id", "title", "status"].every((key) => fields.has(key)) || !idInName(file)) return false;
  return basename(file).includes(" - ") || fields.has("createddate") || basename(dirname(resolve(file))) === "tasks";
}

/** Replaces the status, inside its quotes if it has any. */
function statusEdit({ offset, raw }: RawField, status: string): Edit {
  const [, lead = "", value = ""] = /^([ \t]*["']?)((?:[^"'#\s]|[ \t]+(?=[^#\s]))*)/.exec(raw) ?? [];
  const start = offset + lead.length;
  return { start, end: start + value.length, text: lead === "" ? ` ${status}` : status };
}

function parse(backlog: Backlog, source: SourceFile, warnAt: WarnAt): Item[] {
  const { file, text } = source;
  const frontMatter = frontMatterOf(text);
  const fields = rawFields(frontMatter);
  const value = (key: string): string => oneLineOf(source, fields.get(key));
  const isPutAway = dirname(resolve(file)) === backlog.completed;
  const id = value("id") || (isPutAway ? idInName(file) : undefined);
  if (!id) {
    if (!/^readme\./i.test(basename(file))) warnAt(source, 0, 'this file has no "id" in front matter, and is not run.');
    return [];
  }
  const statusField = fields.get("status");
  if (!statusField && !isPutAway) throw errorAt(source, 0, 'this task has no "status".');
  const status = value("status");
  const rank = backlog.priorities.indexOf(value("priority").toLowerCase());
  const body = text.slice(frontMatter.length).replace(/\r\n?/g, "\n");
  const item: Item = {
    id,
    title: value("title") || (isPutAway ? id : ""),
    description: body.replace(/^<!-- [A-Z_:]+:(?:BEGIN|END) -->$\n?/gm, "").trim(),
    dependsOn: idListOf(fields.get("dependencies")),
    allowEmpty: false,
    completed: isPutAway || backlog.finished.has(status.toLowerCase()),
    source,
    offset: fields.get("id")?.offset ?? 0,
    section: "",
    tickEdit(completed) {
      if (!statusField || isPutAway) throw errorAt(source, 0, 'this task is done as long as it lies in "completed".');
      return statusEdit(statusField, completed ? backlog.doneStatus : backlog.firstStatus);
    },
    parent: idListOf(fields.get("parenttaskid"))[0],
    priority: rank < 0 ? backlog.priorities.length : rank,
    container: false,
    held: status !== backlog.firstStatus && notNow.test(status) ? status : undefined,
    status,
    ordinal: Number(value("ordinal") || Number.NaN),
  };
  return [item];
}

/** The order of Backlog.md's board: by ordinal, then by priority, then by id, which the files are in already. */
function byBoard(a: Item, b: Item): number {
  const place = ({ ordinal }: Item): number => (Number.isFinite(ordinal) ? ordinal : Number.MAX_SAFE_INTEGER);
  return place(a) - place(b) || a.priority - b.priority;
}

function arrange(backlog: Backlog, items: Item[], warnAt: WarnAt): Item[] {
  const byId = new Map(items.map((item) => [canonicalId(item.id, backlog), item]));
  const find = (id: string | undefined): Item | undefined => findId(byId, id ?? "", backlog);
  const parents = new Set(items.map(({ parent }) => find(parent)));
  const linked = items.toSorted(byBoard).map((item, priority): Item => {
    const parent = find(item.parent);
    // To Backlog.md, a task whose dependency cannot be found is blocked.
    const unknown = item.dependsOn.find((id) => !find(id));
    const around = parent && { heading: `Part of ${parent.id}: ${parent.title}`, text: parent.description };
    return {
      ...item,
      priority,
      parent: parent?.id,
      passage: around,
      // Its sub-tasks may have left nothing to do.
      allowEmpty: parents.has(item),
      dependsOn: item.dependsOn.flatMap((id) => find(id)?.id ?? []),
      held: item.held ?? (unknown && `depends on ${unknown}, which is not among the open or completed tasks`),
    };
  });
  const tasks = arrangeTracker(linked, warnAt);
  const begun = tasks.filter(({ completed, status }) => !completed && /progress|doing|started/i.test(status));
  warnOfItems(warnAt, "not done, so to be run", begun, ({ status }) => status);
  return tasks;
}

/** A file that is run alone. What it depends on must be done already, in whichever file of the project. */
function arrangeOne(backlog: Backlog, item: Item, warnAt: WarnAt): Item[] {
  const files = new Map(taskFilesOf(backlog).map((file) => [canonicalId(idInName(file) ?? "", backlog), file]));
  const isDone = (id: string): boolean => {
    const file = findId(files, id, backlog);
    const sources = file ? readSources(file, [file]) : [];
    return sources.some((source) => parse(backlog, source, warnAt)[0]?.completed);
  };
  const open = item.completed ? undefined : item.dependsOn.find((id) => !isDone(id));
  if (open) {
    const hint = `To run both: ${coppiceCommand(["run", backlog.tasks], { "--only": item.id })}`;
    throw fileError(item.source.file, `depends on ${open}, which is not done.`, hint);
  }
  return arrange(backlog, [{ ...item, dependsOn: [], held: undefined }], warnAt);
}

export const reader: Reader = {
  recognises(path, source) {
    if (source) return isTask(source);
    const { tasks, hasConfig } = backlogAt(path);
    const file = markdownIn(tasks).find(idInName);
    return file ? readSources(file, [file]).some(isTask) : hasConfig && basename(resolve(tasks)) === "tasks";
  },
  open(path) {
    const backlog = backlogAt(path);
    const isWhole = isFolder(path);
    return {
      files: isWhole ? taskFilesOf(backlog) : [path],
      parse: (source, warnAt) => parse(backlog, source, warnAt),
      arrange: (items: Item[], warnAt) =>
        isWhole ? arrange(backlog, items, warnAt) : items.flatMap((item) => arrangeOne(backlog, item, warnAt)),
    };
  },
};
