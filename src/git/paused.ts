import { join } from "node:path";
import { exists, readText } from "../base/files.js";

/** The files in a metadata directory that mark an operation as stopped half-way. */
const SIGNS = [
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
  return SIGNS.find(([file]) => exists(join(gitDir, file)))?.[1];
}

export const BUSY_BRANCH_FILES = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"];

/** The branch that a rebase or bisect has left for the moment, although HEAD shows as detached. */
export function busyBranch(gitDir: string): string | undefined {
  return BUSY_BRANCH_FILES.map((file) =>
    readText(join(gitDir, file))
      ?.trim()
      .replace(/^refs\/heads\//, ""),
  ).find((name) => name && !/^(detached HEAD|[0-9a-f]{40,64})$/.test(name));
}
