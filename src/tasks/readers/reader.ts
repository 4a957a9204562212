import type { Parser, SourceFile, TaskEntry, WarnAt } from "../source.js";

/** One format of task file. To add one, name it in `formats.ts` and list its reader in `choose.ts`. */
export interface Reader {
  /**
   * Whether the path is in this format, by its content and its place. A folder has no `source`. It must be quick, and
   * must not throw over a file of another format. The plain formats, which take whatever is left, have none.
   */
  recognises?(path: string, source: SourceFile | undefined): boolean;
  /** Called once for each reading or ticking of a plan, so it is the place to load the tool's own settings. */
  open(path: string): Reading;
}

/** How one plan is read. The limits on size, on the number of tasks and on ids are applied around it. */
export interface Reading {
  /** Default: the file itself, or a folder's Markdown files. */
  files?: string[];
  /** One file's tasks. A tick parses its result again, and must find the same tasks in the same order. */
  parse: Parser;
  /** What needs every file's tasks: sorting them, resolving dependencies, leaving some out. A tick does not call it. */
  arrange?(entries: TaskEntry[], warnAt: WarnAt): TaskEntry[];
  /** The paths of the documents that belong to the plan, which the agent is told to read. */
  documents?: string[];
}
