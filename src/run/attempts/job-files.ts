// The two files that a job keeps in its worktree's metadata directory, so that any process can collect the job's work.

import { join } from "node:path";
import * as z from "zod/mini";
import type { Fact } from "../../base/fact.js";
import { statOf } from "../../base/files.js";
import type { DamagedFile, Format } from "../../repo/stored.js";
import { damagedAmong, readStored, writeStored } from "../../repo/stored.js";
import type { AttemptResult } from "./job.js";
import { OUTCOME_SCHEMA } from "./job.js";

/** Ties a worktree to its job, since the agent may leave it on any branch or none. */
export interface JobTag {
  job: string;
  /** Setup is not over, so nothing here is the task's work. */
  preparing?: boolean;
  /** An interrupt left the worktree behind with its work committed. Whatever is new in it is the user's. */
  result?: AttemptResult;
}

const TAG_FORMAT: Format<JobTag> = {
  version: 1,
  schema: z.object({
    job: z.string(),
    preparing: z.optional(z.boolean()),
    result: z.optional(z.extend(OUTCOME_SCHEMA, { commit: z.string() })),
  }),
};

const tagFile = (gitDir: string): string => join(gitDir, "coppice-job.json");

export const readTag = (gitDir: string): Fact<JobTag> | undefined => readStored(TAG_FORMAT, tagFile(gitDir));

export const writeTag = (gitDir: string, tag: JobTag): void => writeStored(TAG_FORMAT, tagFile(gitDir), tag);

/** When the task began to work, since the tag is written just before that. */
export const taggedAt = (gitDir: string): number => statOf(tagFile(gitDir))?.mtimeMs ?? 0;

/** What setup left in a worktree, which is not the task's work. */
export interface SetupOutput {
  /** Never committed, whatever the task does to the ignore rules. */
  ignored: string[];
  /** The files with setup's edits, if it made any. */
  tree?: string | undefined;
}

const SETUP_OUTPUT_FORMAT: Format<SetupOutput> = {
  version: 1,
  schema: z.object({ ignored: z.array(z.string()), tree: z.optional(z.string()) }),
};

const setupOutputFile = (gitDir: string): string => join(gitDir, "coppice-baseline.json");

/** Empty if the project has no setup. */
export const readSetupOutput = (gitDir: string): Fact<SetupOutput> =>
  readStored(SETUP_OUTPUT_FORMAT, setupOutputFile(gitDir)) ?? { ignored: [] };

export const writeSetupOutput = (gitDir: string, output: SetupOutput): void =>
  writeStored(SETUP_OUTPUT_FORMAT, setupOutputFile(gitDir), output);

export const damagedJobFiles = (gitDir: string): DamagedFile[] => [
  ...damagedAmong(TAG_FORMAT, [tagFile(gitDir)]),
  ...damagedAmong(SETUP_OUTPUT_FORMAT, [setupOutputFile(gitDir)]),
];
