import { chmodSync, lstatSync, renameSync } from "node:fs";
import { errnoOf } from "../base/errors.js";
import { exists } from "../base/files.js";

/** Renames a file or a directory, even a read-only one: moving a directory needs write permission on it. */
export function renameEvenIfReadOnly(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const moved = errnoOf(error) === "EACCES" ? lstatSync(from) : undefined;
    if (!moved?.isDirectory() || moved.mode & 0o200) throw error;
    chmodSync(from, moved.mode | 0o200);
    try {
      renameSync(from, to);
    } finally {
      chmodSync(exists(from) ? from : to, moved.mode);
    }
  }
}
