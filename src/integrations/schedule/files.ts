import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { readText, writeAtomically } from "../../base/files.js";

/** Writes each text to its path, where undefined deletes the file. Returns the earlier texts of those that changed. */
export function setFiles(files: Record<string, string | undefined>): Record<string, string | undefined> {
  const replaced: Record<string, string | undefined> = {};
  for (const [path, text] of Object.entries(files)) {
    const before = readText(path);
    if (before === text) continue;
    replaced[path] = before;
    if (text === undefined) rmSync(path);
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, text, 0o644);
    }
  }
  return replaced;
}

/** Sets the files for `work`, which learns whether any changed. If it fails, they are put back. */
export async function withFiles<T>(files: Record<string, string>, work: (changed: boolean) => Promise<T>): Promise<T> {
  const replaced = setFiles(files);
  try {
    return await work(Object.keys(replaced).length > 0);
  } catch (error) {
    setFiles(replaced);
    throw error;
  }
}
