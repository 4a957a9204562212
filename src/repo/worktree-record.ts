import { utimesSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Fact } from "../base/fact.js";
import { isUnknown } from "../base/fact.js";
import { exists } from "../base/files.js";
import type { Format } from "./stored.js";
import { readStored, writeStored } from "./stored.js";

/** A file that a setup worked from, such as a lockfile. */
export interface SourceFile {
  name: string;
  /** Its size and times. While they stay the same, the file need not be read. */
  stamp: string;
  hash: string;
}

/** A worktree's last setup. */
export interface SetupRecord {
  /** While it is `running`, the other fields are still those of the setup before. */
  status: "running" | "ok" | "failed" | "none";
  problem?: string | undefined;
  log?: string | undefined;
  /** Where the worktree and the main checkout were. Installs and scripts write both paths into files. */
  path: string;
  root: string;
  /** A hash of the project's own setup command, if it had one. */
  command?: string | undefined;
  /** A hash of the `[env]` that this command ran with, if there was one. */
  env?: string | undefined;
  sources: SourceFile[];
  endedAt?: number | undefined;
}

/** What coppice notes about a worktree, in that worktree's metadata directory. */
export interface WorktreeRecord {
  /**
   * False from the checkout until setup has ended, well or not. It is the only sign that a start was killed in
   * between.
   */
  ready?: boolean;
  /** Started with `--no-setup`, or trimmed since: the next plain start runs setup. */
  needsSetup?: boolean;
  /** While a setup script runs again: the edited files that it may overwrite, and the directory with their copies. */
  editsAtRisk?: { directory: string; names: string[] } | undefined;
  /** Absent until setup first runs, and in the records of earlier releases. */
  setup?: SetupRecord;
  /** The first of its ten ports. */
  port?: number;
  /** What `{name}` stands for. Absent in the records of earlier releases. */
  name?: string;
  /** The copied `.env` files, and the values of `[env]` that were last written into them. */
  envCopies?: { files: string[]; values: Record<string, string> };
  /** What it was started for, from the prompt: the default message while the branch has no commit. */
  title?: string | undefined;
  /** Set by `finish --keep`. */
  kept?: boolean;
  /** Made by coppice for a moment, to verify or install in. */
  scratch?: boolean;
  /** A scratch worktree that holds a fork's code. It is on no branch that could say so. */
  untrusted?: boolean;
  /** The files copied in from the main checkout, which are never committed. */
  included?: string[];
  /**
   * What shows an edit to an installed package: any change after `installedAt`, when setup last ended. `edits` are
   * older ones, which were put back at `editsAt`.
   */
  dependencies?: { installedAt?: number; edits?: string[]; editsAt?: number; waiting?: WaitingEdits[] };
}

/** Edits to packages that a setup moved to the saved store at `since`, under `id`, and that have yet to go back. */
export interface WaitingEdits {
  id: string;
  since: number;
  /** For each file, the version of its package. Null if the edit goes back into any version. */
  versions: Record<string, string | null>;
}

export const RECORD_FILE = "coppice.json";

const flag = z.optional(z.boolean());
const optionalText = z.optional(z.string());

const RECORD_FORMAT: Format<WorktreeRecord> = {
  version: 1,
  schema: z.object({
    ready: flag,
    needsSetup: flag,
    editsAtRisk: z.optional(z.object({ directory: z.string(), names: z.array(z.string()) })),
    setup: z.optional(
      z.object({
        status: z.enum(["running", "ok", "failed", "none"]),
        problem: optionalText,
        log: optionalText,
        path: z.string(),
        root: z.string(),
        command: optionalText,
        env: optionalText,
        sources: z.array(z.object({ name: z.string(), stamp: z.string(), hash: z.string() })),
        endedAt: z.optional(z.number()),
      }),
    ),
    port: z.optional(z.int()),
    name: optionalText,
    envCopies: z.optional(z.object({ files: z.array(z.string()), values: z.record(z.string(), z.string()) })),
    title: optionalText,
    kept: flag,
    scratch: flag,
    untrusted: flag,
    included: z.optional(z.array(z.string())),
    dependencies: z.optional(
      z.object({
        installedAt: z.optional(z.number()),
        edits: z.optional(z.array(z.string())),
        editsAt: z.optional(z.number()),
        waiting: z.optional(
          z.array(
            z.object({ id: z.string(), since: z.number(), versions: z.record(z.string(), z.nullable(z.string())) }),
          ),
        ),
      }),
    ),
  }),
};

/**
 * A damaged record may have said that the worktree is kept, or that it still needs setup. Assuming both loses nothing.
 */
const IN_PLACE_OF_DAMAGED: WorktreeRecord = { kept: true, needsSetup: true };

/** Empty for a worktree that another tool made, and unknown if the file is damaged. */
export function readRecord(gitDir: string): Fact<WorktreeRecord> {
  return readStored(RECORD_FORMAT, join(gitDir, RECORD_FILE)) ?? {};
}

/** The record, for a caller that must go on even if it is damaged. */
export function assumedRecord(gitDir: string): WorktreeRecord {
  const record = readRecord(gitDir);
  return isUnknown(record) ? IN_PLACE_OF_DAMAGED : record;
}

/** Merges `changes` into the record. A damaged one is replaced by what `assumedRecord` gives. */
export function updateRecord(gitDir: string, changes: WorktreeRecord): void {
  if (exists(gitDir)) writeStored(RECORD_FORMAT, join(gitDir, RECORD_FILE), { ...assumedRecord(gitDir), ...changes });
}

/** Counts as activity, so that a sweep does not take a worktree that was just handed out. */
export function touchRecord(gitDir: string): void {
  const file = join(gitDir, RECORD_FILE);
  if (exists(file)) utimesSync(file, new Date(), new Date());
  else updateRecord(gitDir, {});
}
