import { listDirectory } from "../../base/files.js";
import { readRefs, updateRefs } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { appendEntries, newStamp } from "../journal/journal.js";
import { moveToTrash } from "../trash.js";
import { idOfPin, PINS } from "./pins.js";
import { savedPaths } from "./saved.js";

/** Gives up all that is saved and pinned for these entries, and journals `why`. Needs the repository's lock. */
export async function dropEntries(
  project: Project,
  ids: ReadonlySet<string>,
  why: (id: string) => string,
): Promise<void> {
  if (ids.size === 0) return;
  const pins = [...(await readRefs(project, [PINS])).keys()].filter((ref) => ids.has(idOfPin(ref)));
  await updateRefs(
    project,
    pins.map((ref) => ({ ref, to: null })),
    "dropped",
  );
  for (const id of ids) moveToTrash(project, savedPaths(project.stateDir, id).root);
  appendEntries(
    project,
    [...ids].map((id) => ({ ...newStamp(project), kind: "drop", of: id, message: why(id) })),
  );
}

/** Gives up an entry's extras, and leaves the rest of it. Needs the repository's lock. */
export function dropExtras(project: Project, id: string): void {
  const saved = savedPaths(project.stateDir, id);
  const hasMore = [saved.files, saved.metadata].some((part) => listDirectory(part).length > 0);
  moveToTrash(project, hasMore ? saved.extras : saved.root);
}
