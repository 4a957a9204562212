// Reads and writes coppice's own files. Each kind of file is a `Format`, defined beside the feature that stores it.
//
// A file is absent, valid or damaged. Absent reads as undefined. Damaged reads as an `Unknown`, never as absent or
// empty, because the file may have said "keep". A file from a newer release is refused rather than misread.

import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { CoppiceError } from "../base/errors.js";
import type { Fact, Unknown } from "../base/fact.js";
import { isUnknown } from "../base/fact.js";
import { exists, flushToDisk, makePrivateDirectory, readText, writeAtomically } from "../base/files.js";

/** The part of a zod schema that is used here. The published types must not name zod, which is bundled, not installed. */
interface Schema<T> {
  safeParse(value: unknown): { data?: T | undefined; error?: { issues: { path: PropertyKey[] }[] } | undefined };
}

export interface Format<T> {
  /** The version that this release writes. It goes up when an older release would misread the file. */
  version: number;
  /** Validates the present version. It only checks: fields that it does not know, from a later release, are kept. */
  schema: Schema<T>;
  /** Turns the value of an earlier version into one of the present version, which the schema then checks. */
  migrate?: (value: Record<string, unknown>, version: number) => unknown;
}

/** A stored file that cannot be read, for `doctor` to name. */
export interface DamagedFile {
  path: string;
  /** A sentence that names the file and what is wrong with it. */
  problem: string;
  /** What the user can do about it, or what `fix` does. */
  remedy?: string;
  /** Repairs it without losing anything, for `doctor --fix`. */
  fix?: (() => Promise<unknown>) | undefined;
}

function decode<T>(format: Format<T>, text: string, path: string): Fact<T> {
  const damaged = (why: string): Unknown => ({ unknown: `${path} is damaged: ${why}` });
  let document: Record<string, unknown>;
  try {
    document = JSON.parse(text) ?? {};
  } catch {
    return damaged(text === "" ? "it is empty" : "it is not JSON");
  }
  const { version, ...fields } = document;
  if (typeof version !== "number" || version < 1) return damaged("it has no version");
  if (version > format.version) {
    const message = `${path} was written by a newer coppice (format ${version}).`;
    throw new CoppiceError("newer-format", message, "Upgrade coppice, then run it again.");
  }
  const value = version < format.version && format.migrate ? format.migrate(fields, version) : fields;
  const [issue] = format.schema.safeParse(value).error?.issues ?? [];
  return issue ? damaged(`"${issue.path.join(".")}" is missing or wrong`) : (value as T);
}

function encode<T extends object>({ version }: Format<T>, value: T): string {
  return `${JSON.stringify({ ...value, version })}\n`;
}

/** Undefined if the file is absent, and unknown if it is damaged. */
export function readStored<T>(format: Format<T>, path: string): Fact<T> | undefined {
  const text = readText(path);
  return text === undefined ? undefined : decode(format, text, path);
}

interface WriteOptions {
  /** Return only once a power cut can no longer lose what was written. */
  flush?: boolean;
}

/** A directory that is new is itself only a name in its parent, which must be flushed for its files to be found. */
function makeDirectory(directory: string, flush: boolean): void {
  if (exists(directory)) return;
  makeDirectory(dirname(directory), flush);
  makePrivateDirectory(directory);
  if (flush) flushToDisk(dirname(directory));
}

export function writeStored<T extends object>(
  format: Format<T>,
  path: string,
  value: T,
  { flush = false }: WriteOptions = {},
): void {
  makeDirectory(dirname(path), flush);
  writeAtomically(path, encode(format, value), 0o600, { flush });
}

/** Those of the files that are damaged. */
export function damagedAmong<T>(format: Format<T>, paths: readonly string[]): DamagedFile[] {
  return paths.flatMap((path) => {
    const value = readStored(format, path);
    return isUnknown(value) ? [{ path, problem: `${value.unknown}.` }] : [];
  });
}

/** Reads a file of one value to a line. `damaged` has the numbers of the other lines, which a crash or a full disk leaves. */
export function readStoredLines<T>(format: Format<T>, path: string): { values: T[]; damaged: number[] } {
  const values: T[] = [];
  const damaged: number[] = [];
  for (const [index, line] of (readText(path) ?? "").split("\n").entries()) {
    if (!line) continue;
    const value = decode(format, line, path);
    if (isUnknown(value)) damaged.push(index + 1);
    else values.push(value);
  }
  return { values, damaged };
}

/** Appends values, one to a line. It starts on a fresh line, so that a half-written one does not spoil the next. */
export function appendStoredLines<T extends object>(
  format: Format<T>,
  path: string,
  values: readonly T[],
  { flush = false }: WriteOptions = {},
): void {
  makeDirectory(dirname(path), flush);
  const fd = openSync(path, "a+", 0o600);
  try {
    const { size } = fstatSync(fd);
    const last = Buffer.from("\n");
    if (size > 0) readSync(fd, last, 0, 1, size - 1);
    appendFileSync(fd, (last.toString() === "\n" ? "" : "\n") + values.map((value) => encode(format, value)).join(""));
    // An earlier append that was not flushed may have made the file, so its directory is flushed each time.
    if (flush) for (const written of [path, dirname(path)]) flushToDisk(written);
  } finally {
    closeSync(fd);
  }
}
