import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { CoppiceError } from "../base/errors.js";
import { makePrivateDirectory, readText, writeAtomically } from "../base/files.js";

/** The version in every document and journal line that coppice stores. */
const FORMAT_VERSION = 1;

function decode<T>(text: string, path: string): T | undefined {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (typeof value?.version !== "number") return undefined;
  if (value.version <= FORMAT_VERSION) return value as T;
  throw new CoppiceError(
    "newer-format",
    `${path} was written by a newer coppice (format ${value.version}).`,
    "Upgrade coppice, then run it again.",
  );
}

function encode(value: object): string {
  return `${JSON.stringify({ ...value, version: FORMAT_VERSION })}\n`;
}

/** Undefined if the file is missing or damaged. */
export function readDocument<T>(path: string): T | undefined {
  return decode<T>(readText(path) ?? "", path);
}

export function writeDocument(path: string, value: object): void {
  makePrivateDirectory(dirname(path));
  writeAtomically(path, encode(value));
}

/** The whole lines of a journal, and the numbers of those that a crash or a full disk tore. */
export function readLines<T>(path: string): { values: T[]; torn: number[] } {
  const values: T[] = [];
  const torn: number[] = [];
  for (const [index, line] of (readText(path) ?? "").split("\n").entries()) {
    if (!line) continue;
    const value = decode<T>(line, path);
    if (value) values.push(value);
    else torn.push(index + 1);
  }
  return { values, torn };
}

/** Starts on a fresh line, so that a torn one never takes the next with it. */
export function appendLines(path: string, values: readonly object[]): void {
  makePrivateDirectory(dirname(path));
  const fd = openSync(path, "a+", 0o600);
  try {
    const { size } = fstatSync(fd);
    const last = Buffer.from("\n");
    if (size > 0) readSync(fd, last, 0, 1, size - 1);
    appendFileSync(fd, (last.toString() === "\n" ? "" : "\n") + values.map(encode).join(""));
  } finally {
    closeSync(fd);
  }
}
