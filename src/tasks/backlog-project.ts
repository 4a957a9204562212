// Where a Backlog.md project keeps its tasks, and what its config says of statuses and priorities.

import { basename, dirname, join, resolve } from "node:path";
import { statOf } from "../base/files.js";
import { oneLineOf, type RawFields, rawFields, yamlOf } from "./backlog-fields.js";
import { filesAt, isFolder, readSources } from "./files.js";
import type { SourceFile } from "./source.js";

export interface Backlog {
  /** The folder of the open tasks, and of those that `backlog cleanup` has put away. */
  tasks: string;
  completed: string;
  hasConfig: boolean;
  /** What a tick writes, and what taking it away does. */
  doneStatus: string;
  firstStatus: string;
  /** The statuses that count as done, in lower case. */
  finished: Set<string>;
  /** In lower case, highest first. */
  priorities: string[];
  prefix: string;
}

const ROOT_CONFIG = "backlog.config.yml";

function firstConfig(...files: string[]): { source: SourceFile; fields: RawFields } | undefined {
  const file = files.find((path) => statOf(path)?.isFile());
  const [source] = file ? readSources(file, [file]) : [];
  return source && { source, fields: rawFields(source.text) };
}

/** The folder of task files that a path means: it may be the project, its backlog folder, that folder, or a file in it. */
function tasksFolderAt(path: string): string {
  if (!isFolder(path)) return dirname(path);
  const root = firstConfig(join(path, ROOT_CONFIG));
  const custom = root && oneLineOf(root.source, root.fields.get("backlogdirectory"));
  const folders = [...(custom ? [custom] : []), "backlog", ".backlog", "."].map((name) => join(path, name, "tasks"));
  return folders.find(isFolder) ?? path;
}

export function backlogAt(path: string): Backlog {
  const tasks = tasksFolderAt(path);
  const home = dirname(resolve(tasks));
  const folderConfigs = basename(resolve(tasks)).match(/^(?:tasks|completed|drafts)$/)
    ? ["config.yml", "config.yaml"]
    : [];
  const rootConfigs = [path, dirname(home), dirname(dirname(home))].map((folder) => join(folder, ROOT_CONFIG));
  const config = firstConfig(...rootConfigs, ...folderConfigs.map((name) => join(home, name)));
  const text = (key: string): string => (config ? oneLineOf(config.source, config.fields.get(key)) : "");
  const list = (key: string, otherwise: string[]): string[] => {
    const field = config?.fields.get(key);
    const value = config && field && yamlOf(config.source, field);
    return Array.isArray(value) && value.length > 0 ? value.map(String) : otherwise;
  };
  const statuses = list("statuses", ["To Do", "In Progress", "Done"]);
  // To Backlog.md the last status is the final one. But a board may end in "Blocked", which is not final, or in
  // "Won't Do", which a tick must not write.
  const last = statuses.findLast((status) => !/^(?:blocked|on.hold|waiting|deferred|icebox)$/i.test(status)) ?? "Done";
  const doneStatus = statuses.find((status) => /^(?:done|completed?)$/i.test(status)) ?? last;
  return {
    tasks,
    completed: join(home, "completed"),
    hasConfig: text("projectname") !== "" && text("defaultstatus") + (config?.fields.get("statuses")?.raw ?? "") !== "",
    doneStatus,
    firstStatus: text("defaultstatus") || (statuses[0] ?? ""),
    finished: new Set([last, doneStatus, "done", "complete", "completed"].map((status) => status.toLowerCase())),
    priorities: list("priorities", ["high", "medium", "low"]).map((priority) => priority.toLowerCase()),
    prefix: text("taskprefix") || "task",
  };
}

/** `task-007`, `TASK-7` and `7` are one id. */
export function canonicalId(id: string, { prefix }: Backlog): string {
  return (/^\d/.test(id) ? `${prefix}-${id}` : id).toUpperCase().replace(/(?<=[-.])0+(?=\d)/g, "");
}

/** Looks an id up among canonical ones. A project that has changed its prefix still has `task-7` in its dependencies. */
export function findId<T>(byId: Map<string, T>, id: string, backlog: Backlog): T | undefined {
  return byId.get(canonicalId(id, backlog)) ?? byId.get(canonicalId(id.replace(/^task-/i, ""), backlog));
}

/** The id that a file's name begins with, as in `task-12.1 - Title.md`. */
export const idInName = (file: string): string | undefined => /^[a-z]+-\d+(?:\.\d+)*/i.exec(basename(file))?.[0];

export const markdownIn = (folder: string): string[] => (isFolder(folder) ? filesAt(folder) : []);

/** The open tasks' files and the completed ones'. Where an id has been used again, the open task has it. */
export function taskFilesOf(backlog: Backlog): string[] {
  const open = markdownIn(backlog.tasks);
  const idOf = (file: string): string => canonicalId(idInName(file) ?? "", backlog);
  const taken = new Set(["", ...open.map(idOf)]);
  const completed = basename(resolve(backlog.tasks)) === "tasks" ? markdownIn(backlog.completed) : [];
  return [...open, ...completed.filter((file) => !taken.has(idOf(file)) && taken.add(idOf(file)))];
}
