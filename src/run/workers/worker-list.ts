import { join } from "node:path";
import * as z from "zod/mini";
import { warn } from "../../base/events.js";
import { isUnknown } from "../../base/fact.js";
import type { Project } from "../../repo/project.js";
import type { Format } from "../../repo/stored.js";
import { readStored, writeStored } from "../../repo/stored.js";
import { runPaths } from "../state/state.js";

export interface WorkerReport {
  /** Its host and process id. */
  name: string;
  /** Its version of coppice. */
  release: string;
  /** Null if it takes only shell tasks. */
  agent: string | null;
  shell: boolean;
  slots: number;
  /** The ids of the tasks it is working on. */
  tasks: string[];
  draining: boolean;
}

export const WORKER_LIST_FORMAT: Format<{ workers: WorkerReport[] }> = {
  version: 1,
  schema: z.object({
    workers: z.array(
      z.object({
        name: z.string(),
        release: z.string(),
        agent: z.nullable(z.string()),
        shell: z.boolean(),
        slots: z.int(),
        tasks: z.array(z.string()),
        draining: z.boolean(),
      }),
    ),
  }),
};

/** The coordinator lists its workers here, so that `status` needs neither the queue nor its password. */
export const workerListFile = (project: Project, run: string): string =>
  join(runPaths(project, run).root, "workers.json");

export function writeWorkerList(project: Project, run: string, workers: WorkerReport[]): void {
  writeStored(WORKER_LIST_FORMAT, workerListFile(project, run), { workers });
}

/** Null, with a warning, if the file is damaged: an empty list would claim that no worker is connected. */
export function readWorkerList(project: Project, run: string): WorkerReport[] | null {
  const stored = readStored(WORKER_LIST_FORMAT, workerListFile(project, run));
  if (!isUnknown(stored)) return stored?.workers ?? [];
  warn(project.context, `The run's workers are not shown. ${stored.unknown}.`);
  return null;
}
