import { join } from "node:path";
import { exists } from "../../base/files.js";
import type { Project } from "../../repo/project.js";
import { readHistory } from "../journal/history.js";
import { appendNote } from "../journal/journal.js";
import { savedPaths } from "../store/saved.js";
import { clearRestored, putBackFiles } from "./put-back.js";

/** Puts some of the edits that were set aside back into their checkout, and returns those that stay in the store. */
export async function reapplyEdits(project: Project, id: string, files: string[]): Promise<string[]> {
  const entry = readHistory(project).changes.get(id)?.entry;
  if (!entry?.path) return files;
  await putBackFiles(project, { ...entry, files }, entry.path);
  const left = entry.files.filter((file) => exists(join(savedPaths(project.stateDir, id).files, file)));
  if (left.length > 0) return left;
  await clearRestored(project, entry, []);
  appendNote(project, { kind: "restore", of: id, path: entry.path, message: `Put back the edits of ${id}.` });
  return [];
}
