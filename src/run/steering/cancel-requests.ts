// `coppice cancel` reaches a live run through files in the run's directory, which the scheduler looks for. A request is
// all in its file's name, so it is obeyed even if the file's content is damaged.

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { exists, listDirectory } from "../../base/files.js";
import { shortHash } from "../../base/text.js";
import type { Project } from "../../repo/project.js";
import type { Format } from "../../repo/stored.js";
import { writeStored } from "../../repo/stored.js";
import { runPaths } from "../state/state.js";

const CANCEL_FORMAT: Format<object> = { version: 1, schema: z.object({}) };

const requestFile = (project: Project, run: string, task?: string): string =>
  join(runPaths(project, run).cancel, task === undefined ? "run" : shortHash(task));

/** Asks a live run to cancel a task or, with no task, to stop. */
export const requestCancel = (project: Project, run: string, task?: string): void =>
  writeStored(CANCEL_FORMAT, requestFile(project, run, task), {});

export const isCancelRequested = (project: Project, run: string, task?: string): boolean =>
  exists(requestFile(project, run, task));

export const countCancelRequests = (project: Project, run: string): number =>
  listDirectory(runPaths(project, run).cancel).length;

export const clearCancelRequest = (project: Project, run: string, task: string): void =>
  rmSync(requestFile(project, run, task), { force: true });

export const clearCancelRequests = (project: Project, run: string): void =>
  rmSync(runPaths(project, run).cancel, { recursive: true, force: true });
