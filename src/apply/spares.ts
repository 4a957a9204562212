import { join } from "node:path";
import type { Project } from "../inspect/project.js";
import { listSpares, sparesDir } from "../inspect/spares.js";
import { diskSpace } from "../system/disk.js";
import { moveToTrash } from "./trash.js";

/** Takes the dependency trees that setup vouched for out of a worktree on its way to the trash. Setup vouches for none yet. */
export async function keepSpare(_project: Project, _wt: { path: string; gitDir: string; now: string }): Promise<void> {}

/** Applies the caps in bytes and age, drops every spare on a low disk, and returns their names in the trash. */
export async function trimSpares(project: Project): Promise<string[]> {
  const { maxSize, maxAge } = project.config.warm;
  let room = diskSpace(project.gitDir).low ? -1 : maxSize;
  return listSpares(project).flatMap((spare) => {
    if (spare.bytes > room || Date.now() - spare.createdAt > maxAge) {
      return [moveToTrash(project, join(sparesDir(project), spare.id))];
    }
    room -= spare.bytes;
    return [];
  });
}
