import { join } from "node:path";
import { listDirectory, statOf } from "../base/files.js";
import { DAY } from "../base/units.js";
import type { Project } from "../repo/project.js";
import { moveToTrash } from "./trash.js";

const KEEP_FOR = 30 * DAY;

/** Logs of scripts and of runs go after 30 days. */
export function dropOldLogs(project: Project): void {
  const directory = join(project.stateDir, "logs");
  for (const name of listDirectory(directory)) {
    const path = join(directory, name);
    if (Date.now() - (statOf(path)?.mtimeMs ?? Date.now()) > KEEP_FOR) moveToTrash(project, path);
  }
}
