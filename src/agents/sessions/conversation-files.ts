// Codex and gemini each append their conversation to a file, one JSON record a line. Such a file grows to many
// megabytes, so only its ends are read.

import { statSync } from "node:fs";
import { join } from "node:path";
import { orUndefined } from "../../base/errors.js";
import { listDirectory, readFrom, statOf } from "../../base/files.js";
import { parseEvent } from "../events.js";

/** Room for the first record, which holds the whole system prompt, and for the last words of a turn. */
const END_BYTES = 256 * 1024;

export interface ConversationFile {
  path: string;
  size: number;
  writtenAt: number;
}

/** The files in these directories whose names pass the test, the one that was written last first. */
export function filesIn(directories: readonly string[], wanted: (name: string) => boolean): ConversationFile[] {
  const paths = directories.flatMap((directory) =>
    (orUndefined(() => listDirectory(directory)) ?? []).flatMap((name) => (wanted(name) ? join(directory, name) : [])),
  );
  const files = paths.flatMap((path) => {
    const stat = statOf(path);
    return stat?.isFile() ? { path, size: stat.size, writtenAt: stat.mtimeMs } : [];
  });
  return files.sort((a, b) => b.writtenAt - a.writtenAt);
}

/** A file that cannot be read has no lines, since the state does not depend on it. */
function linesFrom(path: string, position: number, bytes: number): string[] {
  return orUndefined(() => readFrom(path, position, bytes).toString().split("\n")) ?? [];
}

export const firstRecord = ({ path }: ConversationFile): unknown => parseEvent(linesFrom(path, 0, END_BYTES)[0] ?? "");

/** The last records, newest first. One that is cut off, or still being written, is undefined. */
export function lastRecords({ path, size }: ConversationFile, bytes: number = END_BYTES): unknown[] {
  return linesFrom(path, Math.max(0, size - bytes), bytes)
    .map(parseEvent)
    .reverse();
}

/** Makes a reader that reads again only when it is given another file, or the file has changed. */
export function untilChanged<T>(read: (file: ConversationFile) => T): (file: ConversationFile) => T {
  let last: { key: string; value: T } | undefined;
  return (file) => {
    const key = `${file.path} ${file.size} ${file.writtenAt}`;
    if (last?.key !== key) last = { key, value: read(file) };
    return last.value;
  };
}

/** What was written before a directory was made belongs to an earlier worktree that had the same path. */
export const madeAt = (cwd: string): number => statSync(cwd).birthtimeMs;
