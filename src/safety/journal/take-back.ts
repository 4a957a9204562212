import { basename, dirname, join } from "node:path";
import { exists, listDirectory, removeEmptyDirectories } from "../../base/files.js";
import { someOf } from "../../base/text.js";
import { updateRefs } from "../../git/refs.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import { sizeAndRepositories } from "../facts/measure.js";
import { movePath } from "../store/move.js";
import { unpinUpdates } from "../store/pins.js";
import { closeEntry } from "../store/save.js";
import { savedPaths } from "../store/saved.js";
import { moveToTrash } from "../trash.js";
import { putBackFiles } from "../undo/put-back.js";
import type { Intent, Undoable } from "./entries.js";
import { clearIntent, writeIntent } from "./intents.js";
import { newStamp } from "./journal.js";
import { reportRecovery } from "./report.js";

/** Returns the metadata that a reset moved away. It only copied the index, so what the worktree still has stays. */
async function returnMetadata(project: Project, entry: Undoable): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  const gitDir = join(project.gitDir, "worktrees", entry.metadata ?? "");
  if (!entry.metadata || !exists(gitDir)) return;
  for (const name of listDirectory(metadata)) {
    if (!exists(join(gitDir, name))) await movePath(project, join(metadata, name), join(gitDir, name));
  }
}

/** Saves a whole checkout that cannot be renamed back, because something else has taken its path. */
async function saveDisplaced(project: Project, path: string, holding: string): Promise<void> {
  const { bytes } = sizeAndRepositories(dirname(holding), [basename(holding)], project.config.savedLimit);
  const where = { path: dirname(path), files: [basename(path)] };
  const entry: Undoable = { ...newStamp(project), kind: "set-aside", ...where, pins: [], bytes };
  writeIntent(project, { entry, decided: true });
  await movePath(project, holding, join(savedPaths(project.stateDir, entry.id).files, basename(path)));
  closeEntry(project, entry);
  reportRecovery(
    project,
    `Something else took the place of ${path}, so its files were saved: coppice restore ${entry.id}`,
  );
}

/** Undoes a change that was not decided. A saved file stays saved if a newer one has its place. Safe to repeat. */
export async function takeBack(project: Project, { entry, holding }: Intent): Promise<void> {
  const { id, path = "" } = entry;
  const { root, checkout } = savedPaths(project.stateDir, id);
  const held = [holding, checkout].find((place) => place && exists(place));
  const left = await putBackFiles(project, entry, held ?? path);
  if (held) {
    removeEmptyDirectories([path]);
    if (exists(path)) await saveDisplaced(project, path, held);
    else await movePath(project, held, path);
  }
  await returnMetadata(project, entry);
  if (left.length > 0) {
    closeEntry(project, entry);
    return reportRecovery(
      project,
      `Newer files are in the way of ${someOf(left)}, which stay saved: coppice restore ${id}`,
    );
  }
  // If the change failed because its pins could not be made, deleting them may fail too. A leftover pin is harmless.
  await updateRefs(project, unpinUpdates(entry), "taken back").catch(() => {});
  removeEmptyDirectories([root]);
  moveToTrash(project, root);
  clearIntent(project, id);
}

/** Runs the undecided part of a change, and takes it back if that fails. */
export async function takeBackOnFailure<T>(
  project: Project,
  intent: Omit<Intent, "decided">,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await takeBack(uninterruptible(project), { ...intent, decided: false });
    throw error;
  }
}
