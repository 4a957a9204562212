import { join } from "node:path";
import type { Project } from "../../repo/project.js";
import { emptyTrashInBackground, moveToTrash } from "../../safety/trash.js";
import type { InstallContext } from "./install-context.js";
import { holdsTrackedFiles } from "./install-context.js";
import { isOwnDirectory } from "./layout.js";
import { storeManifest } from "./manifest.js";

/**
 * Records that the directories are about to be made, so that after a kill the next setup deletes the half-made ones.
 */
export function recordUnfinished(setup: InstallContext, directories: string[]): void {
  const { tool } = setup.inputs.install;
  const nothing = { key: "", recordedAt: 0, entries: [], emptyDirs: [], outputs: [] };
  storeManifest(setup.gitDir, tool, { tool, path: setup.path, directories, ...nothing });
}

export function trashInBackground(project: Project, paths: readonly string[]): void {
  const names = paths.map((path) => moveToTrash(project, path));
  emptyTrashInBackground(project, names);
}

/** Deletes directories that a manifest says setup made, and the manifest. A link or a tracked directory is left. */
export function discardInstall(setup: InstallContext, directories: readonly string[]): void {
  const own = directories.filter(
    (directory) => isOwnDirectory(setup.path, directory) && !holdsTrackedFiles(setup, directory),
  );
  const paths = own.map((directory) => join(setup.path, directory));
  trashInBackground(setup.project, paths);
  storeManifest(setup.gitDir, setup.inputs.install.tool, undefined);
}
