// An entry's extras are files that can probably be had again: small build output, and copies of the main checkout's
// files. They are saved so that a restore gives back exactly what went, and they are the first to go for room.

import { exists } from "../../base/files.js";
import { isWithin } from "../../base/paths.js";
import type { Project } from "../../repo/project.js";
import type { IgnoredFiles } from "../facts/ignored.js";
import { SMALL } from "../facts/ignored.js";
import { sizeAndRepositories } from "../facts/measure.js";
import type { Undoable } from "../journal/entries.js";
import { roomForExtras } from "./room.js";
import { readStore, savedPaths } from "./saved.js";

/** The small output that may be evicted early. One that holds any of `work` is saved like any other file instead. */
export function evictableOutput({ smallOutput }: IgnoredFiles, work: readonly string[]): string[] {
  return smallOutput.filter((output) => !work.some((path) => isWithin(path, output)));
}

/**
 * Chooses the extras of an entry whose other files take `bytes`. All of `required` are chosen. Each of `output` and
 * `copies` is chosen only if it fits without evicting anything but other extras.
 */
export function chooseExtras(
  project: Project,
  directory: string,
  bytes: number,
  { required = [], output = [], copies = [] }: Partial<Record<"required" | "output" | "copies", readonly string[]>>,
): Pick<Undoable, "extras" | "extraBytes"> {
  if (required.length + output.length + copies.length === 0) return {};
  const sizeOf = (paths: readonly string[]): number =>
    sizeAndRepositories(directory, paths, Number.POSITIVE_INFINITY).bytes;
  const room = roomForExtras(readStore(project.stateDir, project.config.savedLimit)) - bytes;
  const extras = [...required];
  let extraBytes = sizeOf(required);
  const take = (paths: readonly string[], most: number): void => {
    for (const path of paths) {
      const size = sizeOf([path]);
      if (extraBytes + size > most) continue;
      extras.push(path);
      extraBytes += size;
    }
  };
  take(output, room);
  take(copies, Math.min(room, extraBytes + SMALL));
  return { extras, extraBytes };
}

/** The build output among an entry's extras. Copies are not reported as saved, since they are nobody's work. */
export function outputOf({ extras = [], copies }: Undoable): string[] {
  const isCopy = new Set(copies);
  return extras.filter((path) => !isCopy.has(path));
}

export function hasExtras(stateDir: string, { id, extras }: Undoable): boolean {
  return extras !== undefined && exists(savedPaths(stateDir, id).extras);
}

/** The entry's build output, if the store still holds it. */
export function savedOutput(stateDir: string, entry: Undoable): string[] {
  return hasExtras(stateDir, entry) ? outputOf(entry) : [];
}
