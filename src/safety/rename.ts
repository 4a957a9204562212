import { chmodSync, linkSync, lstatSync, readlinkSync, renameSync, symlinkSync, unlinkSync } from "node:fs";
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

/** Renames a file or a symbolic link, and fails with `EEXIST` where a plain rename would replace one. */
export function renameIfFree(from: string, to: string): void {
  try {
    if (lstatSync(from).isSymbolicLink()) symlinkSync(readlinkSync(from, "buffer"), to);
    else linkSync(from, to);
  } catch (error) {
    if (errnoOf(error) === "EEXIST" || errnoOf(error) === "EXDEV") throw error;
    // Some file systems have no hard links. There the look and the rename are two steps.
    if (exists(to)) throw Object.assign(new Error(`${to} exists.`), { code: "EEXIST" });
    renameSync(from, to);
    return;
  }
  unlinkSync(from);
}
