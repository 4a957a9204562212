import { resolve } from "node:path";
import { editCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { printable } from "../base/text.js";
import type { Passage } from "./passages.js";

export const MAX_BYTES: number = 10 * 2 ** 20;
export const MAX_TASKS = 10_000;
export const MAX_DEPTH = 100;
export const TOO_DEEP: string = `values are nested more than ${MAX_DEPTH} deep`;

export interface SourceFile {
  file: string;
  /** The byte order mark, if the file has one, for a tick to write back. */
  bom: string;
  text: string;
}

/** Replaces the text between two offsets. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let at = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

/** A task as its file spells it. */
export interface TaskEntry extends Omit<Task, "id"> {
  id: string | undefined;
  source: SourceFile;
  offset: number;
  /** The heading it stands under. */
  section: string;
  /** The prose around it, for its agent. */
  passage?: Passage | undefined;
  /** Another section may use the same id for another task. */
  sectionHasOwnIds?: boolean;
  /** The edit of its file that ticks it, or takes its tick away. */
  tickEdit(completed: boolean): Edit;
  /** Asked once it has been ticked and its file parsed again: the edits that tick the parents which it completes. */
  parentEdits?(): Edit[];
  /** Asked once it has been unticked: the edits that untick the parents which only stand for their sub-tasks. */
  parentUnticks?(): Edit[];
}

/** Warns of something in a file that is neither a task nor an error, such as an unknown key. */
export type WarnAt = (source: SourceFile, offset: number, text: string) => void;

export type Parser = (source: SourceFile, warnAt: WarnAt) => TaskEntry[];

export function lineAt(source: SourceFile, offset: number): number {
  return source.text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function errorAt(source: SourceFile, offset: number, cause: string): CoppiceError {
  const line = lineAt(source, offset);
  const hint = `Correct it: ${editCommand(resolve(source.file), line)}`;
  return new CoppiceError("bad-task-file", printable(`${source.file}:${line}: ${cause}`), hint);
}

export function fileError(path: string, cause: string, hint: string): CoppiceError {
  return new CoppiceError("bad-task-file", printable(`${path} ${cause}`), hint);
}

export function limitError(path: string, limit = "10,000 tasks"): CoppiceError {
  return fileError(path, `holds more than ${limit}, the limit for one run.`, "Split it, and run each part.");
}

/** Users' text inside a message. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}
