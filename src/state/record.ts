import { utimesSync } from "node:fs";
import { join } from "node:path";
import type { WorktreeRecord } from "../model/facts.js";
import { exists } from "../base/files.js";
import { readDocument, writeDocument } from "./stored.js";

export const RECORD_FILE = "coppice.json";

/** Empty for a worktree that another tool made. */
export function readRecord(gitDir: string): WorktreeRecord {
  return readDocument<WorktreeRecord>(join(gitDir, RECORD_FILE)) ?? {};
}

export function updateRecord(gitDir: string, changes: WorktreeRecord): void {
  if (exists(gitDir)) writeDocument(join(gitDir, RECORD_FILE), { ...readRecord(gitDir), ...changes });
}

/** Counts as activity, so that a sweep does not take a worktree that was just handed out. */
export function touchRecord(gitDir: string): void {
  const file = join(gitDir, RECORD_FILE);
  if (exists(file)) utimesSync(file, new Date(), new Date());
  else updateRecord(gitDir, {});
}
