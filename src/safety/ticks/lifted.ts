// The file that holds uncommitted ticks while a base moves (`lift.ts`). It is apart from that so that the usual command,
// which finds no such file, need not load the readers of task files.

import { join } from "node:path";
import * as z from "zod/mini";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format } from "../../repo/stored.js";
import { FORMAT_NAMES } from "../../tasks/formats.js";
import type { KnownList } from "./record.js";

export interface LiftedFile {
  list: KnownList;
  file: string;
  /** Its text without the ticks, and with them. */
  committed: string;
  ticked: string;
}

export const LIFTED_FORMAT: Format<{ files: LiftedFile[] }> = {
  version: 1,
  schema: z.object({
    files: z.array(
      z.object({
        list: z.object({ path: z.string(), name: z.string(), format: z.optional(z.enum(FORMAT_NAMES)) }),
        file: z.string(),
        committed: z.string(),
        ticked: z.string(),
      }),
    ),
  }),
};

export const liftedFile = ({ stateDir }: Project): string => join(stateDir, "lifted-ticks.json");

export const damagedLiftedTicks = (project: Project): DamagedFile[] =>
  damagedAmong(LIFTED_FORMAT, [liftedFile(project)]);
