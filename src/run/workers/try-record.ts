import { join } from "node:path";
import * as z from "zod/mini";
import { listDirectory } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import type { Format } from "../../repo/stored.js";
import type { Job } from "../attempts/job.js";
import { JobMessage } from "./protocol.js";

const { id, taskId, title, role, base, from, work, timeoutMs, taskList } = JobMessage.shape;
const fromMessage = { id, taskId, title, role, base, from, work, timeoutMs, taskList };

/** A try's record is its job, with the try's own id and branch. It exists for as long as the try is not cleared up. */
export const TRY_FORMAT: Format<Job> = {
  version: 1,
  schema: z.object({ ...fromMessage, branch: z.string().check(z.minLength(1)), keepIfFailed: z.boolean() }),
};

const triesDir = ({ stateDir }: Project): string => join(stateDir, "tries");

export const tryRecordFile = (project: Project, tryId: string): string => join(triesDir(project), `${tryId}.json`);

export function tryRecordFiles(project: Project): string[] {
  const names = listDirectory(triesDir(project)).filter((name) => name.endsWith(".json"));
  return names.map((name) => join(triesDir(project), name));
}
