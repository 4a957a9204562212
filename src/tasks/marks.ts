// The ways in which YAML and JSON files say that a task is done. Each counts in any file, whichever tool it is from.

import { type Field, type Fields, flagOf } from "./fields.js";
import type { SourceFile } from "./source.js";

export const DONE_FLAGS: readonly string[] = ["completed", "passes", "done"];

const textIn = (field: Field | undefined): string => (field?.value.kind === "text" ? field.value.text.trim() : "");

/** Whether a field is another tool's way of saying that a task is done, or that it is still to do. */
export function isMark(name: string, field: Field): boolean {
  if (name === "status") return /^(done|completed?|closed|finished|pending|open|to[-_ ]?do)$/i.test(textIn(field));
  return DONE_FLAGS.includes(name) && /^(true|false|yes|no)$/i.test(textIn(field));
}

function isSet(source: SourceFile, fields: Fields, key: string): boolean {
  if (key === "completed") return flagOf(source, fields.get(key));
  return (key === "status" ? /^(done|completed?|closed|finished)$/i : /^(true|yes)$/i).test(textIn(fields.get(key)));
}

/** The key that marks the task as done, if one does. */
export function doneMark(source: SourceFile, fields: Fields): string | undefined {
  return [...DONE_FLAGS, "status"].find((key) => isSet(source, fields, key));
}

export const isDone = (source: SourceFile, fields: Fields): boolean => doneMark(source, fields) !== undefined;

/** The key and value that tick a task in its format's `own` key, or that take away whichever mark it has. */
export function tickOf(
  source: SourceFile,
  fields: Fields,
  completed: boolean,
  own: string,
): [string, string | boolean] {
  const key = completed ? own : (doneMark(source, fields) ?? own);
  return [key, key === "status" ? (completed ? "done" : "pending") : completed];
}
