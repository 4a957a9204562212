import { join } from "node:path";
import { listDirectory } from "../base/files.js";

/** The one lock on all the refs of a directory that stores them as reftables. Git's errors do not name it. */
export const reftableLock = (gitDir: string): string => join(gitDir, "reftable/tables.list.lock");

/** Git's locks on the index, HEAD, config and reftables of one directory. A git that is killed leaves them behind. */
export function lockFilesIn(gitDir: string): string[] {
  return [gitDir, join(gitDir, "reftable")]
    .flatMap((directory) => listDirectory(directory).map((name) => join(directory, name)))
    .filter((file) => file.endsWith(".lock"));
}
