import { readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { CoppiceError, errnoOf } from "../base/errors.js";
import type { Task } from "../base/task.js";
import { printable, shellWord } from "../base/text.js";
import { exists, listDirectory, realPath } from "../base/files.js";

export type TaskFormat = "markdown" | "yaml" | "json";

export const MAX_BYTES: number = 10 * 2 ** 20;
export const MAX_TASKS = 10_000;

export interface Source {
  file: string;
  /** The byte order mark, if the file has one, for a tick to write back. */
  bom: string;
  text: string;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** A task as its file spells it. */
export interface Entry extends Omit<Task, "id"> {
  id: string | undefined;
  source: Source;
  offset: number;
  /** The heading it stands under. */
  section: string;
  mark(completed: boolean): Edit;
}

/** Hears of what a file holds that is neither a task nor an error. */
export type Notice = (source: Source, offset: number, text: string) => void;

export type Parser = (source: Source, notice: Notice) => Entry[];

export function lineAt(source: Source, offset: number): number {
  return source.text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function refuse(source: Source, offset: number, cause: string): CoppiceError {
  const line = lineAt(source, offset);
  const hint = `Correct it: $EDITOR +${line} ${shellWord(source.file)}`;
  return new CoppiceError("bad-task-file", printable(`${source.file}:${line}: ${cause}`), hint);
}

export function refuseFile(path: string, cause: string, hint: string): CoppiceError {
  return new CoppiceError("bad-task-file", printable(`${path} ${cause}`), hint);
}

export function overLimit(path: string, limit = "10,000 tasks"): CoppiceError {
  return refuseFile(path, `holds more than ${limit}, the limit for one run.`, "Split it, and run each part.");
}

/** Users' text inside a message. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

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

function isFolder(path: string): boolean {
  return exists(path) && (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

export function chooseFormat(path: string, asked: TaskFormat | undefined): TaskFormat {
  return isFolder(path) ? "markdown" : (asked ?? formatOf(path) ?? "markdown");
}

export async function loadParser(format: TaskFormat): Promise<Parser> {
  if (format === "markdown") return (await import("./markdown-lines.js")).parseMarkdown;
  const { parseJson, parseYaml } = await import("./structured.js");
  return format === "json" ? parseJson : parseYaml;
}

/** In the order a person numbers them, and once each however many links lead to a file. */
function markdownFilesIn(folder: string): string[] {
  const files = listDirectory(folder)
    .filter((name) => !name.startsWith(".") && formatOf(name) === "markdown")
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => join(folder, name))
    .filter((file) => !isFolder(file));
  return [...new Map(files.map((file) => [realPath(file), file])).values()];
}

function sizeOf(file: string): number {
  const stats = exists(file) ? statSync(file, { throwIfNoEntry: false }) : undefined;
  if (stats?.isFile()) return stats.size;
  const cause = stats ? "is not a regular file, so its tasks could not be ticked." : "does not exist.";
  throw refuseFile(file, cause, "Name a Markdown, YAML or JSON task file: coppice run tasks.yaml");
}

function readSource(file: string): Source {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (errnoOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw refuseFile(file, "is not UTF-8 text.", "Save it as UTF-8, not as UTF-16, ANSI or a binary format.");
  }
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const source = { file, bom, text: text.slice(bom.length) };
  const nul = source.text.indexOf("\0");
  if (nul >= 0) throw refuse(source, nul, "a NUL character. The file must be UTF-8 text, not UTF-16 or binary.");
  return source;
}

export function readSources(path: string): Source[] {
  const files = isFolder(path) ? markdownFilesIn(path) : [path];
  if (files.reduce((sum, file) => sum + sizeOf(file), 0) > MAX_BYTES) throw overLimit(path, "10 MB");
  return files.map(readSource);
}
