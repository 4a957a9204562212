import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { errnoOf } from "./errors.js";
import { newId } from "./text.js";

/** Gives undefined only when the path is not there. Any other failure is thrown, so it is never mistaken for absence. */
function unlessAbsent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function statOf(path: string): fs.Stats | undefined {
  return unlessAbsent(() => fs.lstatSync(path, { throwIfNoEntry: false }));
}

/** Unlike `existsSync`, true for a dangling link. */
export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

export function readBytes(path: string): Buffer | undefined {
  return exists(path) ? unlessAbsent(() => fs.readFileSync(path)) : undefined;
}

/** Up to `most` bytes of a file from `start` on. A negative start counts from the end. An absent file has none. */
export function readFrom(path: string, start: number, most: number = Infinity): Buffer {
  const fd = unlessAbsent(() => fs.openSync(path, "r"));
  if (fd === undefined) return Buffer.alloc(0);
  try {
    const { size } = fs.fstatSync(fd);
    const position = start < 0 ? Math.max(0, size + start) : start;
    const bytes = Buffer.alloc(Math.max(0, Math.min(most, size - position)));
    return bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, position));
  } finally {
    fs.closeSync(fd);
  }
}

/** A file's UTF-8 text without any byte order mark, or undefined if the file is absent. */
export function readText(path: string): string | undefined {
  const text = exists(path) ? unlessAbsent(() => fs.readFileSync(path, "utf8")) : undefined;
  return text?.startsWith("\ufeff") ? text.slice(1) : text;
}

/** Whether a file is there with its content lost: a power cut leaves it empty, or on some file systems full of zeros. */
export function isEmptied(path: string): boolean {
  return statOf(path)?.isFile() === true && readBytes(path)?.every((byte) => byte === 0) === true;
}

export function listDirectory(path: string): string[] {
  return exists(path) ? (unlessAbsent(() => fs.readdirSync(path)) ?? []) : [];
}

/** Resolves links in as much of the path as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  return unlessAbsent(() => fs.realpathSync.native(absolute)) ?? join(realPath(dirname(absolute)), basename(absolute));
}

/** Gives the path as it is if its links cannot be followed, as in a directory that this user may not enter. */
export function realPathIfReadable(path: string): string {
  try {
    return realPath(path);
  } catch {
    return path;
  }
}

export function makePrivateDirectory(path: string): void {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Waits until the disk has a file's content, or the names in a directory. */
export function flushToDisk(path: string): void {
  const fd = fs.openSync(path, "r");
  try {
    fs.fsyncSync(fd);
  } catch (error) {
    // Some network and shared-folder file systems cannot flush a directory.
    if (errnoOf(error) !== "EINVAL" && errnoOf(error) !== "ENOTSUP") throw error;
  } finally {
    fs.closeSync(fd);
  }
}

/** Flushes every file and directory of a tree. It follows no link. */
export function flushTree(path: string): void {
  const stat = fs.lstatSync(path);
  if (stat.isDirectory()) for (const name of fs.readdirSync(path)) flushTree(join(path, name));
  if (stat.isDirectory() || stat.isFile()) flushToDisk(path);
}

/**
 * Writes a file so that readers, and whoever comes after a kill, see the old content or the new, never a part. With
 * `flush` that holds after a power cut too, and the new content is on the disk when this returns.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  mode = 0o600,
  { flush = false } = {},
): void {
  const draft = join(dirname(path), `.${newId()}.tmp`);
  try {
    fs.writeFileSync(draft, content, { mode });
    if (flush) flushToDisk(draft);
    fs.renameSync(draft, path);
    if (flush) flushToDisk(dirname(path));
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** The first executable of that name on `PATH`. */
export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(":")
    .map((directory) => resolve(directory, name))
    .find((path) => {
      try {
        fs.accessSync(path, fs.constants.X_OK);
        return fs.statSync(path).isFile();
      } catch {
        return false;
      }
    });
}

/** Removes each directory that is empty, in order, and leaves the others. */
export function removeEmptyDirectories(paths: readonly string[]): void {
  for (const path of paths) {
    try {
      if (exists(path)) fs.rmdirSync(path);
    } catch {
      // Not empty, or not ours to remove.
    }
  }
}

export function isWritable(directory: string): boolean {
  try {
    fs.accessSync(directory, fs.constants.W_OK | fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
