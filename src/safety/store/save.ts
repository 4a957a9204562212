import { join } from "node:path";
import { updateRefs } from "../../git/refs.js";
import { survey } from "../facts/measure.js";
import type { Project } from "../../repo/project.js";
import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import type { Intent, Undoable } from "../journal/entries.js";
import { outermost, parentsOf } from "../../base/paths.js";
import type { Verdict } from "../policy.js";
import { someOf } from "../../base/text.js";
import { formatBytes } from "../../base/units.js";
import { evictionsFor, noRoom } from "./room.js";
import { clearIntent, note, record, writeIntent } from "../../state/journal.js";
import { readStore, savedPaths } from "../../state/saved.js";
import { writeDocument } from "../../state/stored.js";
import { exists, listDirectory, makePrivateDirectory, removeEmptyDirectories, statOf } from "../../base/files.js";
import { moveBetween } from "./move.js";
import { pinUpdates } from "./pins.js";
import { moveToTrash } from "../trash.js";

/** Whether a path is there without passing through a link or a file that took a directory's place. */
export function existsWithin(directory: string, path: string): boolean {
  return (
    parentsOf(path).every((parent) => statOf(join(directory, parent))?.isDirectory()) && exists(join(directory, path))
  );
}

/** Splits the paths into those to save and those that were deleted, and measures the former. */
export function measure(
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
  return { files, missing, bytes: survey(directory, files, project.config.savedLimit).bytes };
}

/** Evicts old entries until `bytes` fit. Returns a verdict if they cannot. Needs the repository's lock. */
export function makeRoom(project: Project, { bytes, files }: Pick<Undoable, "bytes" | "files">): Verdict | undefined {
  if (bytes === 0) return undefined;
  const store = readStore(project.stateDir, project.config.savedLimit);
  const evicted = evictionsFor(store, bytes, Date.now());
  if (!evicted) return noRoom(store, bytes, someOf(files));
  for (const { id, at, bytes } of evicted) {
    const day = new Date(at).toISOString().slice(0, 10);
    const message = `Dropped ${formatBytes(bytes)} of files saved on ${day} (${id}) to make room in the saved store.`;
    note(project, { kind: "evict", of: id, message });
    moveToTrash(project, savedPaths(project.stateDir, id).root);
    warn(project.context, message);
  }
  return undefined;
}

/**
 * Pins the entry's commits and moves its files out of `directory`. The intent stays undecided, so whatever fails here,
 * or is killed, is taken back.
 */
export async function stow(project: Project, intent: Omit<Intent, "decided">, directory?: string): Promise<void> {
  const { entry } = intent;
  if (entry.pins.length === 0 && entry.files.length === 0) return;
  writeIntent(project, { ...intent, decided: false });
  await updateRefs(project, pinUpdates(entry), "pinned");
  if (!directory || entry.files.length === 0) return;
  const saved = savedPaths(project.stateDir, entry.id);
  makePrivateDirectory(saved.files);
  for (const file of entry.files) await moveBetween(project, directory, saved.files, file);
}

/** Ends an intent: its entry goes into the journal, and beside whatever was saved for it. */
export function closeEntry(project: Project, entry: Undoable): void {
  const saved = savedPaths(project.stateDir, entry.id);
  const holdsSomething = [saved.files, saved.metadata].some((directory) => listDirectory(directory).length > 0);
  // Metadata is never refused for want of room, but it counts against what comes after it.
  const metadata = listDirectory(saved.metadata).filter((name) => name !== "modules");
  const bytes = entry.bytes + survey(saved.metadata, metadata, Number.POSITIVE_INFINITY).bytes;
  if (holdsSomething) writeDocument(saved.entry, { ...entry, bytes });
  record(project, [entry]);
  clearIntent(project, entry.id);
  if (!holdsSomething) removeEmptyDirectories([saved.files, saved.metadata, saved.root]);
}
