import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../../base/files.js";
import { newId } from "../../base/text.js";
import { linkedMetadata } from "../../git/links.js";
import { assumedRecord, updateRecord } from "../../repo/worktree-record.js";
import { packageOf } from "../facts/dependency-edits.js";

/**
 * Gives each edited file an inode of its own before it is saved. As a hard link to a package manager's store, it would
 * change again with the next edit in another checkout, or when the manager repairs its store.
 */
export function unlinkFromStore(checkout: string, edits: readonly string[]): void {
  for (const file of edits.map((name) => join(checkout, name))) {
    const stat = statOf(file);
    if (!stat?.isFile() || stat.nlink === 1) continue;
    const copy = `${file}.${newId()}`;
    copyFileSync(file, copy);
    renameSync(copy, file);
  }
}

/** Notes which of the files that were just put back are edits of dependencies, since their times no longer show it. */
export function rememberEdits(checkout: string, files: readonly string[]): void {
  const added = files.filter(packageOf);
  const gitDir = added.length > 0 && linkedMetadata(checkout);
  if (!gitDir) return;
  const { dependencies } = assumedRecord(gitDir);
  const edits = [...new Set([...(dependencies?.edits ?? []), ...added])];
  updateRecord(gitDir, { dependencies: { ...dependencies, edits, editsAt: Date.now() } });
}
