import { cpSync } from "node:fs";
import { join } from "node:path";
import { removeEmptyDirectories } from "../../base/files.js";
import { parentsOf } from "../../base/paths.js";
import type { Project } from "../../repo/project.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { unlinkFromStore } from "./dependency-edits.js";
import { savedPaths } from "./saved.js";
import { setAside } from "./set-aside.js";

/** Moves edited files of dependencies to the saved store, and returns the id that restores them. */
export async function setEditsAside(project: Project, checkout: string, edits: readonly string[]): Promise<string> {
  unlinkFromStore(checkout, edits);
  const id = await withRepositoryLock(project, () => setAside(project, checkout, edits));
  // Restored edits may be all that a dependency directory held, and its empty shell would pass for an install.
  for (const edit of edits)
    removeEmptyDirectories(
      parentsOf(edit)
        .map((name) => join(checkout, name))
        .reverse(),
    );
  return id;
}

/**
 * Copies edits that were just set aside to where they were. Most installers leave a package alone whose version is right,
 * so without the copies the rest of setup would run on packages that lack files.
 */
export function leaveCopies(project: Project, id: string, checkout: string, edits: readonly string[]): void {
  const { files } = savedPaths(project.stateDir, id);
  for (const edit of edits) cpSync(join(files, edit), join(checkout, edit), { force: false, verbatimSymlinks: true });
}
