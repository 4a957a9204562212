// A pin and its journal entry each name the same commit, so either can be made again from the other.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { isEmptied, listDirectory } from "../../base/files.js";
import { addTo } from "../../base/maps.js";
import { readRefs, resolveCommit, updateRefs } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import type { DamagedFile } from "../../repo/stored.js";
import { isUndoable } from "../journal/entries.js";
import { readHistory } from "../journal/history.js";
import { intentIds, readIntents } from "../journal/intents.js";
import { appendEntries, journalPath, newStamp } from "../journal/journal.js";
import { withRepositoryLock } from "../journal/recovery.js";
import { idOfPin, PINS, pinUpdates } from "../store/pins.js";
import { savedPaths } from "../store/saved.js";

/** The pinned commits, by the id of the change that pinned them. */
export async function pinsById(project: Project): Promise<Map<string, string[]>> {
  const pins = new Map<string, string[]>();
  for (const [ref, commit] of await readRefs(project, [PINS])) addTo(pins, idOfPin(ref), commit);
  return pins;
}

/** An empty pin holds nothing, and stops `git gc` and `git fetch`. */
export function emptiedPins(project: Project): DamagedFile[] {
  const entries = [
    ...readIntents(project).map(({ entry }) => entry),
    ...readHistory(project).entries.filter(isUndoable),
  ];
  const pins = new Map(entries.flatMap(pinUpdates).map((pin) => [join(project.gitDir, pin.ref), pin]));
  return [...pins]
    .filter(([path]) => isEmptied(path))
    .map(([path, pin]) => ({
      path,
      problem: `${path} is damaged: it is empty.`,
      remedy: "Pin its commit again.",
      // This takes no lock, because the recovery that comes with the lock may need the pin.
      fix: async () => {
        rmSync(path, { force: true });
        if (await resolveCommit(project, pin.to ?? "")) await updateRefs(project, [pin], "pinned");
      },
    }));
}

/** Pins that no entry leads to. They are read first, since a change has its intent or its entry before its pins. */
export async function unlistedPins(project: Project): Promise<DamagedFile[]> {
  const pins = await pinsById(project);
  const pending = intentIds(project);
  const { changes } = readHistory(project);
  // An entry made from pins names no files, so restoring it would delete any that are saved under the same id.
  const hasSavedFiles = (id: string): boolean => {
    const { files, extras } = savedPaths(project.stateDir, id);
    return [files, extras].some((part) => listDirectory(part).length > 0);
  };
  return [...pins]
    .filter(([id]) => /^[\w-]+$/.test(id) && !pending.includes(id) && !changes.has(id) && !hasSavedFiles(id))
    .map(([id, commits]) => {
      const branch = { branch: `rescued-${id}`, head: commits[0], branchDeleted: true };
      const entry = {
        ...newStamp(project),
        id,
        kind: "delete-branch" as const,
        ...branch,
        pins: commits,
        files: [],
        bytes: 0,
      };
      return {
        path: journalPath(project),
        problem: `The journal has no entry for the commits under ${PINS}/${id}.`,
        remedy: `Write one. To have them on a branch after that: coppice restore ${id}`,
        fix: () => withRepositoryLock(project, async () => appendEntries(project, [entry])),
      };
    });
}
