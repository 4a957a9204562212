// Starting git costs more than reading its ref files, and a run needs the refs several times for each task.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { errnoOf } from "../base/errors.js";
import { readText } from "../base/files.js";

/** A ref, or its directory, may be deleted, packed or replaced by the other at any moment. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errnoOf(error) ?? "")) return undefined;
    throw error;
  }
}

export function readLooseRef(gitDir: string, ref: string): string | undefined {
  return unlessGone(() => readFileSync(join(gitDir, ref), "utf8").trimEnd());
}

export const isObjectId = (text: string | undefined): text is string =>
  /^(?!0+$)([0-9a-f]{40}|[0-9a-f]{64})$/.test(text ?? "");

function readLoose(gitDir: string, directory: string, found: Map<string, string>): void {
  for (const entry of unlessGone(() => readdirSync(join(gitDir, directory), { withFileTypes: true })) ?? []) {
    const ref = `${directory}/${entry.name}`;
    if (entry.name.startsWith(".") || entry.name.endsWith(".lock")) continue;
    if (entry.isDirectory()) readLoose(gitDir, ref, found);
    const value = entry.isDirectory() ? undefined : readLooseRef(gitDir, ref);
    if (value !== undefined) found.set(ref, value);
  }
}

/** What `git for-each-ref` lists below those directories, where refs are stored as files. Broken ones are left out. */
export function readRefFiles(gitDir: string, directories: readonly string[]): Map<string, string> {
  const prefixes = directories.map((directory) => directory.replace(/\/$/, ""));
  const found = new Map<string, string>();
  // Loose refs first, as git does: packing writes the pack before it deletes them, so none is missed.
  for (const prefix of prefixes) readLoose(gitDir, prefix, found);
  const packed = new RegExp(`^([0-9a-f]+) ((?:${prefixes.join("|")})/[^\\n]+)`, "gm");
  for (const [, value = "", ref = ""] of (readText(join(gitDir, "packed-refs")) ?? "").matchAll(packed)) {
    if (!found.has(ref)) found.set(ref, value);
  }
  const refs = new Map<string, string>();
  for (const ref of [...found.keys()].sort()) {
    const value = found.get(ref);
    const target = value?.startsWith("ref: ") ? found.get(value.slice("ref: ".length)) : value;
    if (isObjectId(target)) refs.set(ref, target);
  }
  return refs;
}
