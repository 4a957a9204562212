import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { damagedAmong } from "../../repo/stored.js";
import { runIds } from "../state/state.js";
import { TRY_FORMAT, tryRecordFiles } from "./try-record.js";
import { WORKER_LIST_FORMAT, workerListFile } from "./worker-list.js";

/** The damaged files among the records of this clone's tries, and its runs' lists of workers. */
export function damagedWorkerFiles(project: Project): DamagedFile[] {
  const lists = runIds(project).map((run) => workerListFile(project, run));
  return [...damagedAmong(TRY_FORMAT, tryRecordFiles(project)), ...damagedAmong(WORKER_LIST_FORMAT, lists)];
}
