import { join } from "node:path";
import { readDocument } from "../state/stored.js";
import { listDirectory } from "../system/files.js";
import type { Project } from "./project.js";

/** Dependencies kept from a removed worktree for the next one. */
export interface Spare {
  id: string;
  /** The package manager that installed it. */
  label: string;
  bytes: number;
  /** When it was put aside, in milliseconds since 1970. */
  createdAt: number;
}

export const sparesDir = (project: Project): string => join(project.stateDir, "spares");

/** Newest first. */
export function listSpares(project: Project): Spare[] {
  return listDirectory(sparesDir(project))
    .flatMap((id) => {
      const spare = readDocument<Spare>(join(sparesDir(project), id, "spare.json"));
      return spare ? [{ id, label: spare.label, bytes: spare.bytes, createdAt: spare.createdAt }] : [];
    })
    .sort((a, b) => b.createdAt - a.createdAt);
}
