// What this clone remembers of each task list that it has run: where it is, and which landings it has ticked there. An
// open box alone cannot tell a tick that was never written from one that the user has taken away.

import { rm } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import { isUnknown } from "../../base/fact.js";
import { listDirectory, realPath } from "../../base/files.js";
import { shortHash } from "../../base/text.js";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format, readStored, writeStored } from "../../repo/stored.js";
import { FORMAT_NAMES, type TaskFormat } from "../../tasks/formats.js";

export interface KnownList {
  /** The task file or folder, as the run was given it. */
  path: string;
  /** Its name in its tasks' keys: its path within a checkout, or else its real path. */
  name: string;
  format?: TaskFormat | undefined;
}

export interface Ticked {
  /** The run whose landing the tick stands for. */
  run: string;
  /** When the tick was written again, after git had taken it away. */
  rewrittenAt?: number | undefined;
  /** The landing was undone, and the tick with it. */
  undone?: boolean | undefined;
}

export interface TickRecord extends KnownList {
  /** By the task's key. */
  ticks: Record<string, Ticked>;
}

const RECORD_FORMAT: Format<TickRecord> = {
  version: 1,
  schema: z.object({
    path: z.string(),
    name: z.string(),
    format: z.optional(z.enum(FORMAT_NAMES)),
    ticks: z.record(
      z.string(),
      z.object({ run: z.string(), rewrittenAt: z.optional(z.number()), undone: z.optional(z.boolean()) }),
    ),
  }),
};

const recordsDir = ({ stateDir }: Project): string => join(stateDir, "ticks");

const recordFile = (project: Project, { path }: KnownList): string =>
  join(recordsDir(project), `${shortHash(realPath(path))}.json`);

const recordFiles = (project: Project): string[] =>
  listDirectory(recordsDir(project)).flatMap((name) => (name.endsWith(".json") ? join(recordsDir(project), name) : []));

function readRecord(file: string): TickRecord | undefined {
  const record = readStored(RECORD_FORMAT, file);
  return isUnknown(record) ? undefined : record;
}

/** A damaged record shows no tick, so nothing counts as unticked, and no landed task runs again because of it. */
export const recordedTicks = (project: Project, list: KnownList): Record<string, Ticked> =>
  readRecord(recordFile(project, list))?.ticks ?? {};

export const knownLists = (project: Project): TickRecord[] =>
  recordFiles(project).flatMap((file) => readRecord(file) ?? []);

/** Adds to a list's record. A tick is recorded after it is written, so that a kill in between looks like no untick. */
export function recordTicks(project: Project, list: KnownList, ticks: Record<string, Ticked>): void {
  const all = { ...recordedTicks(project, list), ...ticks };
  writeStored(RECORD_FORMAT, recordFile(project, list), { ...list, ticks: all });
}

export function forgetTicks(project: Project, list: KnownList): void {
  writeStored(RECORD_FORMAT, recordFile(project, list), { ...list, ticks: {} });
}

export function damagedTickRecords(project: Project): DamagedFile[] {
  return damagedAmong(RECORD_FORMAT, recordFiles(project)).map((file) => ({
    ...file,
    remedy: "Delete it. The next run of that task list starts a new one, and repeats no landed task.",
    fix: () => rm(file.path, { force: true }),
  }));
}
