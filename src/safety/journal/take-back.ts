import { basename, dirname, join } from "node:path";
import { updateRefs } from "../../git/refs.js";
import { survey } from "../facts/measure.js";
import { type Project, uninterruptible } from "../../repo/project.js";
import type { Intent, Undoable } from "./entries.js";
import { someOf } from "../../base/text.js";
import { clearIntent, stamp, writeIntent } from "../../state/journal.js";
import { savedPaths } from "../../state/saved.js";
import { exists, listDirectory, removeEmptyDirectories } from "../../base/files.js";
import { move } from "../store/move.js";
import { pinUpdates } from "../store/pins.js";
import { putBackFiles } from "../undo/put-back.js";
import { recovered } from "../../apply/recovered.js";
import { closeEntry } from "../store/save.js";
import { moveToTrash } from "../trash.js";

/** A reset copies the index and moves a paused operation, so only what the worktree lacks goes back. */
async function returnMetadata(project: Project, entry: Undoable): Promise<void> {
  const { metadata } = savedPaths(project.stateDir, entry.id);
  const gitDir = join(project.gitDir, "worktrees", entry.metadata ?? "");
  if (!entry.metadata || !exists(gitDir)) return;
  for (const name of listDirectory(metadata)) {
    if (!exists(join(gitDir, name))) await move(project, join(metadata, name), join(gitDir, name));
  }
}

/** Saves a whole checkout whose place was taken while it was held. */
async function saveDisplaced(project: Project, path: string, holding: string): Promise<void> {
  const { bytes } = survey(dirname(holding), [basename(holding)], project.config.savedLimit);
  const where = { path: dirname(path), files: [basename(path)] };
  const entry: Undoable = { ...stamp(project), kind: "set-aside", ...where, pins: [], bytes };
  writeIntent(project, { entry, decided: true });
  await move(project, holding, join(savedPaths(project.stateDir, entry.id).files, basename(path)));
  closeEntry(project, entry);
  recovered(project, `Something else took the place of ${path}, so its files were saved: coppice restore ${entry.id}`);
}

/** Undoes a change that was not decided. What newer files are in the way of stays in the store. Safe to repeat. */
export async function takeBack(project: Project, { entry, holding }: Intent): Promise<void> {
  const { id, path = "" } = entry;
  const { root, checkout } = savedPaths(project.stateDir, id);
  const held = [holding, checkout].find((place) => place && exists(place));
  const left = await putBackFiles(project, entry, held ?? path);
  if (held) {
    removeEmptyDirectories([path]);
    if (exists(path)) await saveDisplaced(project, path, held);
    else await move(project, held, path);
  }
  await returnMetadata(project, entry);
  if (left.length > 0) {
    closeEntry(project, entry);
    return recovered(project, `Newer files are in the way of ${someOf(left)}, which stay saved: coppice restore ${id}`);
  }
  const unpin = pinUpdates(entry).map(({ ref }) => ({ ref, to: null }));
  // Whatever kept the pins from being made may keep them from being deleted, and one too many is harmless.
  await updateRefs(project, unpin, "taken back").catch(() => {});
  removeEmptyDirectories([root]);
  moveToTrash(project, root);
  clearIntent(project, id);
}

/** Runs the undecided part of a change, and takes it back if that fails. */
export async function tentatively<T>(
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
