import { CoppiceError } from "../../base/errors.js";
import type { Project } from "../../repo/project.js";
import type { Undoable } from "../journal/entries.js";
import { writeIntent } from "../journal/intents.js";
import { newStamp } from "../journal/journal.js";
import { takeBackOnFailure } from "../journal/take-back.js";
import { chooseExtras } from "./extras.js";
import { closeEntry, makeRoom, measureFiles, saveFiles } from "./save.js";

async function saveAsEntry(
  project: Project,
  directory: string,
  saved: Pick<Undoable, "files" | "bytes" | "extras" | "extraBytes" | "routine">,
): Promise<string> {
  const where = { path: directory, root: project.root };
  const entry: Undoable = { ...newStamp(project), kind: "set-aside", ...where, pins: [], ...saved };
  await takeBackOnFailure(project, { entry }, async () => {
    await saveFiles(project, { entry }, directory);
    writeIntent(project, { entry, decided: true });
  });
  closeEntry(project, entry);
  return entry.id;
}

/**
 * Moves files that are in the way to the saved store, and returns the id that restores them. `routine` is for a corrupt
 * file of git's own, or one in an attempt's worktree: a full store must not stop the move, and a `restore` with no target
 * must not bring the file back.
 */
export async function setAside(
  project: Project,
  directory: string,
  names: readonly string[],
  { routine = false }: { routine?: boolean } = {},
): Promise<string> {
  const { files, bytes } = measureFiles(project, directory, names);
  const refusal = routine ? undefined : makeRoom(project, { files, bytes });
  if (refusal) throw new CoppiceError("start-failed", `In ${directory}, ${refusal.detail}.`, refusal.hint ?? "");
  return saveAsEntry(project, directory, { files, bytes, routine });
}

/** Moves as much of some small build output to the saved store as fits there. Needs the repository's lock. */
export async function setOutputAside(project: Project, directory: string, output: readonly string[]): Promise<void> {
  const saved = { files: [], bytes: 0, ...chooseExtras(project, directory, 0, { output }) };
  if (saved.extras?.length && !makeRoom(project, saved)) await saveAsEntry(project, directory, saved);
}
