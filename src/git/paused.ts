import { join } from "node:path";
import { exists, readText } from "../base/files.js";
import { readUnpackedRef } from "./ref-files.js";

/** The files and refs in a metadata directory that mark an operation as stopped half-way. */
const MARKERS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["sequencer", "cherry-pick or revert"],
  ["BISECT_LOG", "bisect"],
  ["BISECT_START", "bisect"],
] as const;

export function pausedOperation(gitDir: string): string | undefined {
  const isThere = (name: string): boolean =>
    name.endsWith("_HEAD") ? readUnpackedRef(gitDir, name) !== undefined : exists(join(gitDir, name));
  return MARKERS.find(([name]) => isThere(name))?.[1];
}

/** The files in which a rebase or bisect notes the branch that it will return to. */
export const BUSY_BRANCH_FILES = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"];

/** The branch that a paused rebase or bisect will return to. Until then HEAD is detached, but the branch is in use. */
export function busyBranch(gitDir: string): string | undefined {
  return BUSY_BRANCH_FILES.map((file) =>
    readText(join(gitDir, file))
      ?.trim()
      .replace(/^refs\/heads\//, ""),
  ).find((name) => name && !/^(detached HEAD|[0-9a-f]{40,64})$/.test(name));
}
