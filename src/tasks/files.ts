// Finds the files of a task list, and reads their text within the limits.

import { readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { editCommand } from "../base/command-line.js";
import { errnoOf } from "../base/errors.js";
import { exists, listDirectory, realPath } from "../base/files.js";
import { nearest } from "../base/suggest.js";
import type { TaskFormat } from "./formats.js";
import { errorAt, fileError, limitError, MAX_BYTES, type SourceFile } from "./source.js";

const extensions: Record<string, TaskFormat> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".yaml": "yaml",
  ".yml": "yaml",
  ".json": "json",
};

function formatOf(path: string): TaskFormat | undefined {
  return extensions[extname(path).toLowerCase()];
}

export function isFolder(path: string): boolean {
  return exists(path) && (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

/** How a file is read when it is no other tool's plan. */
export function plainFormat(path: string): TaskFormat {
  return formatOf(path) ?? "markdown";
}

/** A folder's Markdown files, with `2.md` before `10.md`, and once each however many links lead to a file. */
function markdownFilesIn(folder: string): string[] {
  const files = listDirectory(folder)
    .filter((name) => !name.startsWith(".") && formatOf(name) === "markdown")
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => join(folder, name))
    .filter((file) => !isFolder(file));
  return [...new Map(files.map((file) => [realPath(file), file])).values()];
}

/** The name of the task file, or the folder of them, that lies beside `path` and is spelled most like it. */
export function nearestTaskList(path: string): string | undefined {
  const folder = dirname(path);
  const isList = (name: string): boolean =>
    isFolder(join(folder, name)) ? markdownFilesIn(join(folder, name)).length > 0 : formatOf(name) !== undefined;
  const typed = basename(path);
  return nearest(
    typed,
    listDirectory(folder).filter((name) => nearest(typed, [name]) && isList(name)),
  );
}

function sizeOf(file: string): number {
  const stats = exists(file) ? statSync(file, { throwIfNoEntry: false }) : undefined;
  if (stats?.isFile()) return stats.size;
  if (stats) {
    const hint = "Save the tasks as a Markdown, YAML or JSON file, and name that.";
    throw fileError(file, "is not a regular file, so its tasks could not be ticked.", hint);
  }
  const hint = `Name a Markdown, YAML or JSON task file, or write this one: ${editCommand(resolve(file))}`;
  throw fileError(file, "does not exist.", hint);
}

function readSource(file: string): SourceFile {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (errnoOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw fileError(file, "is not UTF-8 text.", "Save it as UTF-8, not as UTF-16, ANSI or a binary format.");
  }
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const source = { file, bom, text: text.slice(bom.length) };
  const nul = source.text.indexOf("\0");
  if (nul >= 0) throw errorAt(source, nul, "a NUL character. The file must be UTF-8 text, not UTF-16 or binary.");
  return source;
}

export function filesAt(path: string): string[] {
  return isFolder(path) ? markdownFilesIn(path) : [path];
}

/** Reads the `files` of the plan at `path`. */
export function readSources(path: string, files: readonly string[]): SourceFile[] {
  if (files.reduce((sum, file) => sum + sizeOf(file), 0) > MAX_BYTES) throw limitError(path, "10 MB");
  return files.map(readSource);
}
