import { join } from "node:path";
import type { Project } from "../../repo/project.js";
import { runPaths } from "../state.js";
import { readDocument, writeDocument } from "../../state/stored.js";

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

/** The coordinator notes its workers here, so that `status` needs neither the queue nor its password. */
const file = (project: Project, run: string): string => join(runPaths(project, run).root, "workers.json");

export function writeWorkerList(project: Project, run: string, workers: readonly WorkerReport[]): void {
  writeDocument(file(project, run), { workers });
}

export function readWorkerList(project: Project, run: string): WorkerReport[] {
  return readDocument<{ workers: WorkerReport[] }>(file(project, run))?.workers ?? [];
}
