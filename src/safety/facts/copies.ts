import { closeSync, lstatSync, openSync, readdirSync, readFileSync, readlinkSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isEnvFile, withValues } from "../../base/dotenv.js";
import { exists, listDirectory, realPath, statOf } from "../../base/files.js";
import { isFinderFile } from "../../base/finder-files.js";

function sameBytes(first: string, second: string): boolean {
  const descriptors: number[] = [];
  try {
    for (const path of [first, second]) descriptors.push(openSync(path, "r"));
    const buffers = descriptors.map((fd) => ({ fd, buffer: Buffer.allocUnsafe(1 << 16) }));
    for (;;) {
      const [a, b] = buffers.map(({ fd, buffer }) => buffer.subarray(0, readSync(fd, buffer)));
      if (!a || !b?.equals(a)) return false;
      if (a.length === 0) return true;
    }
  } finally {
    for (const fd of descriptors) closeSync(fd);
  }
}

/** The values of `[env]` that coppice wrote into a worktree's copies of `.env` files. */
export type WrittenValues = Readonly<Record<string, string>> | undefined;

function differsOnlyIn(values: WrittenValues, path: string, original: string): boolean {
  return (
    values !== undefined && isEnvFile(path) && withValues(readFileSync(original), values).equals(readFileSync(path))
  );
}

/**
 * Whether deleting `path` loses nothing because `original` is the same, and is not merely a link to it. A `.env` file
 * may also have `values` in place of the original's.
 */
export function isCopyOf(path: string, original: string, registeredAt = path, values?: WrittenValues): boolean {
  try {
    const stat = lstatSync(path);
    if (stat.isSymbolicLink()) return readlinkSync(path) === readlinkSync(original);
    if ([path, registeredAt].includes(realPath(original))) return false;
    if (stat.isDirectory()) {
      const same = (name: string): boolean =>
        isFinderFile(join(path, name)) ||
        isCopyOf(join(path, name), join(original, name), join(registeredAt, name), values);
      return exists(original) && readdirSync(path).every(same);
    }
    const other = statSync(original);
    if (!stat.isFile() || !other.isFile()) return false;
    return (stat.size === other.size && sameBytes(path, original)) || differsOnlyIn(values, path, original);
  } catch {
    return false;
  }
}

/** A repository's `.git` is copied in one piece, since git does not know it without its empty directories. */
export const isCopiedWhole = (path: string): boolean => basename(path) === ".git";

/** The files and links at or below `path`, relative to `top`. It follows no link, and enters no directory to `skip`. */
export function filesUnder(top: string, path: string, skip?: (directory: string) => boolean): string[] {
  const file = join(top, path);
  if (isCopiedWhole(path) || !statOf(file)?.isDirectory()) return isFinderFile(file) ? [] : [path];
  return skip?.(file) ? [] : listDirectory(file).flatMap((name) => filesUnder(top, join(path, name), skip));
}
