import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { orUndefined } from "../../base/errors.js";

/** Reads a file that confined code may have replaced. A link, a pipe and a missing file all read as empty. */
export function readPlainFile(file: string, position: number, mostBytes: number): Buffer {
  const fd = orUndefined(() => openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK));
  if (fd === undefined) return Buffer.alloc(0);
  try {
    const stat = fstatSync(fd);
    const bytes = Buffer.alloc(stat.isFile() ? Math.max(0, Math.min(mostBytes, stat.size - position)) : 0);
    return bytes.length === 0 ? bytes : bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, position));
  } finally {
    closeSync(fd);
  }
}
