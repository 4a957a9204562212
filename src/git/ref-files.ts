// Reads refs from git's files. Starting git costs more, and a run needs the refs several times for each task.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { errnoOf } from "../base/errors.js";
import { readBytes, readText } from "../base/files.js";
import { readReftableRefs, usesReftable } from "./reftable.js";

/** At any moment git may delete or pack a ref, or replace its file with a directory of refs, or the reverse. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errnoOf(error) ?? "")) return undefined;
    throw error;
  }
}

function readLooseRef(gitDir: string, ref: string): string | undefined {
  return unlessGone(() => readFileSync(join(gitDir, ref), "utf8").trimEnd());
}

/**
 * What one ref of this directory holds: an object id, or `ref: ` and a name. It finds HEAD, ORIG_HEAD and their kin in
 * either format of storage, but no ref in `packed-refs`.
 */
export function readUnpackedRef(gitDir: string, ref: string): string | undefined {
  if (!usesReftable(gitDir)) return readLooseRef(gitDir, ref);
  // Beside reftables, MERGE_HEAD and a few others are still files, but the file called HEAD is only a placeholder.
  return readReftableRefs(gitDir, [ref]).get(ref) ?? (ref === "HEAD" ? undefined : readLooseRef(gitDir, ref));
}

/** False only if the repository certainly has no packed ref of that name. */
export function mayBePacked(gitDir: string, ref: string): boolean {
  return readBytes(join(gitDir, "packed-refs"))?.includes(` ${ref}\n`) ?? false;
}

export const isObjectId = (text: string | undefined): text is string =>
  /^(?!0+$)([0-9a-f]{40}|[0-9a-f]{64})$/.test(text ?? "");

function collectLooseRefs(gitDir: string, directory: string, found: Map<string, string>): void {
  for (const entry of unlessGone(() => readdirSync(join(gitDir, directory), { withFileTypes: true })) ?? []) {
    const ref = `${directory}/${entry.name}`;
    if (entry.name.startsWith(".") || entry.name.endsWith(".lock")) continue;
    if (entry.isDirectory()) collectLooseRefs(gitDir, ref, found);
    const value = entry.isDirectory() ? undefined : readLooseRef(gitDir, ref);
    if (value !== undefined) found.set(ref, value);
  }
}

function readLooseAndPackedRefs(gitDir: string, directories: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  // Loose refs first, as git does: packing writes the pack before it deletes them, so none is missed.
  for (const directory of directories) collectLooseRefs(gitDir, directory, found);
  const packed = new RegExp(`^([0-9a-f]+) ((?:${directories.join("|")})/[^\\n]+)`, "gm");
  for (const [, value = "", ref = ""] of (readText(join(gitDir, "packed-refs")) ?? "").matchAll(packed)) {
    if (!found.has(ref)) found.set(ref, value);
  }
  return found;
}

/** What `git for-each-ref` lists below those directories, in either format of storage. Broken refs are left out. */
export function readRefFiles(gitDir: string, directories: readonly string[]): Map<string, string> {
  const names = directories.map((directory) => directory.replace(/\/$/, ""));
  const prefixes = names.map((name) => `${name}/`);
  const found = usesReftable(gitDir) ? readReftableRefs(gitDir, prefixes) : readLooseAndPackedRefs(gitDir, names);
  const refs = new Map<string, string>();
  for (const ref of [...found.keys()].sort()) {
    const value = found.get(ref);
    const target = value?.startsWith("ref: ") ? found.get(value.slice("ref: ".length)) : value;
    if (isObjectId(target)) refs.set(ref, target);
  }
  return refs;
}
