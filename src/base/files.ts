import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { errnoOf } from "./errors.js";
import type { Context } from "./events.js";
import { newId } from "./text.js";
import { execOrThrow } from "./subprocess.js";

/** Undefined only when the path is not there. Any other failure is thrown, so it is never mistaken for absence. */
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

const utf8 = new TextDecoder();

/** UTF-8, without a byte order mark. */
export function readText(path: string): string | undefined {
  const bytes = readBytes(path);
  return bytes && utf8.decode(bytes);
}

export function listDirectory(path: string): string[] {
  return exists(path) ? (unlessAbsent(() => fs.readdirSync(path)) ?? []) : [];
}

/** Resolves links in as much of the path as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  return unlessAbsent(() => fs.realpathSync.native(absolute)) ?? join(realPath(dirname(absolute)), basename(absolute));
}

export function makePrivateDirectory(path: string): void {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Readers, and whoever comes after a kill, see the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = join(dirname(path), `.${newId()}.tmp`);
  try {
    fs.writeFileSync(draft, content, { mode });
    fs.renameSync(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Copies a file or a tree with its modes, times and links, sharing blocks where the file system can. */
export async function copyTree(from: string, to: string, context: Context): Promise<void> {
  const flags = process.platform === "darwin" ? ["-a", "-c"] : ["-a", "--reflink=auto"];
  await execOrThrow("cp", [...flags, "--", from, to], { cwd: "/", context });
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
