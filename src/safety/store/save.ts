import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { exists, makePrivateDirectory, removeEmptyDirectories, statOf } from "../../base/files.js";
import { outermost, parentsOf } from "../../base/paths.js";
import { someOf } from "../../base/text.js";
import { formatBytes } from "../../base/units.js";
import { updateRefs } from "../../git/refs.js";
import type { Project } from "../../repo/project.js";
import { sizeAndRepositories } from "../facts/measure.js";
import type { Intent, Undoable } from "../journal/entries.js";
import { clearIntent, writeIntent } from "../journal/intents.js";
import { appendEntries, appendNote } from "../journal/journal.js";
import type { Verdict } from "../policy.js";
import { moveToTrash } from "../trash.js";
import { dropExtras } from "./drop.js";
import { moveBetween } from "./move.js";
import { pinUpdates } from "./pins.js";
import { evictionsFor, noRoom } from "./room.js";
import { readStore, savedPaths, writeSavedEntry } from "./saved.js";

/** Whether a path is there without passing through a link or a file that took a directory's place. */
export function existsWithin(directory: string, path: string): boolean {
  return (
    parentsOf(path).every((parent) => statOf(join(directory, parent))?.isDirectory()) && exists(join(directory, path))
  );
}

/** What writing a file would replace: the file itself, or a file or link that stands where a directory of its path goes. */
export function occupantsOf(directory: string, path: string): string[] {
  if (existsWithin(directory, path)) return [path];
  return parentsOf(path).filter(
    (parent) => existsWithin(directory, parent) && !statOf(join(directory, parent))?.isDirectory(),
  );
}

/** Splits the paths into those to save and those that were deleted, and measures the former. */
export function measureFiles(
  project: Project,
  directory: string,
  paths: readonly string[],
): Pick<Undoable, "files" | "missing" | "bytes"> {
  const present = new Set(paths.filter((path) => existsWithin(directory, path)));
  const files = outermost([...present]);
  const missing = paths.filter((path) => !present.has(path));
  // Such a file only seems to be missing, because its name was changed in decoding.
  const garbled = missing.find((path) => path.includes("\ufffd"));
  if (garbled) {
    const cause = `${join(directory, garbled)} cannot be saved: its name is not UTF-8.`;
    throw new CoppiceError("file-system", cause, "Rename that file, then run it again.");
  }
  return { files, missing, bytes: sizeAndRepositories(directory, files, project.config.savedLimit).bytes };
}

/** Evicts extras and old entries until the entry fits. Returns a verdict if it cannot. Needs the repository's lock. */
export function makeRoom(
  project: Project,
  entry: Pick<Undoable, "bytes" | "files" | "extras" | "extraBytes">,
): Verdict | undefined {
  const bytes = entry.bytes + (entry.extraBytes ?? 0);
  if (bytes === 0) return undefined;
  const store = readStore(project.stateDir, project.config.savedLimit);
  const evicted = evictionsFor(store, bytes, Date.now());
  if (!evicted) return noRoom(store, bytes, someOf([...entry.files, ...(entry.extras ?? [])]));
  for (const { id, at = 0, bytes, part } of evicted) {
    const day = new Date(at).toISOString().slice(0, 10);
    const what = part === "extras" ? "build output and copies" : "files";
    const message = `Dropped ${formatBytes(bytes)} of ${what} saved on ${day} (${id}) to make room in the saved store.`;
    appendNote(project, { kind: "evict", of: id, message });
    if (part === "extras") dropExtras(project, id);
    else moveToTrash(project, savedPaths(project.stateDir, id).root);
    warn(project.context, message);
  }
  return undefined;
}

/**
 * Pins the entry's commits and moves its files out of `directory`. The intent stays undecided, so whatever fails here,
 * or is killed, is taken back.
 */
export async function saveFiles(project: Project, intent: Omit<Intent, "decided">, directory?: string): Promise<void> {
  const { entry } = intent;
  const { pins, files, extras = [] } = entry;
  if (pins.length + files.length + extras.length === 0) return;
  writeIntent(project, { ...intent, decided: false });
  await updateRefs(project, pinUpdates(entry), "pinned");
  if (!directory) return;
  const saved = savedPaths(project.stateDir, entry.id);
  for (const [part, paths] of [
    [saved.files, files],
    [saved.extras, extras],
  ] as const) {
    if (paths.length > 0) makePrivateDirectory(part);
    for (const path of paths) await moveBetween(project, directory, part, path);
  }
}

/** Ends an intent. Its entry goes into the journal, and a copy goes beside whatever was saved for it. */
export function closeEntry(project: Project, entry: Undoable): void {
  const saved = savedPaths(project.stateDir, entry.id);
  const holdsSomething = writeSavedEntry(project.stateDir, entry);
  appendEntries(project, [entry]);
  clearIntent(project, entry.id);
  if (!holdsSomething) removeEmptyDirectories([saved.files, saved.extras, saved.metadata, saved.root]);
}
