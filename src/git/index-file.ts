import { closeSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exists, readBytes } from "../base/files.js";
import { type GitOptions, type GitPlace, git, splitRecords } from "./git.js";

export interface IndexEntry {
  path: string;
  mode: string;
  object: string;
  /** Set when `git status` would not look at the file. */
  hidden: "assume-unchanged" | "skip-worktree" | undefined;
}

export const SUBMODULE_MODE = "160000";

export async function listIndex(place: GitPlace, options: GitOptions = {}): Promise<IndexEntry[]> {
  const output = await git(place, ["ls-files", "-z", "-v", "--stage"], { readOnly: true, ...options });
  return splitRecords(output, "\0").map((record) => {
    const tab = record.indexOf("\t");
    const [tag = "", mode = "", object = ""] = record.slice(0, tab).split(" ");
    const hidden = /s/i.test(tag) ? "skip-worktree" : /[a-z]/.test(tag) ? "assume-unchanged" : undefined;
    return { path: record.slice(tab + 1), mode, object, hidden };
  });
}

/**
 * Reads the index file to learn, without starting git, that it is plain: it has no submodule, and no entry that
 * `git status` would skip. That is certain for a version 2 file (skip-worktree needs version 3) that is not split and
 * has no assume-unchanged bit. Returns undefined for any other index, and the caller must then use `listIndex`.
 * For a plain one it returns the directories that hold its files, or an empty set if `withNames` is false.
 */
export function plainIndexDirectories(
  gitDir: string,
  objectFormat: string | undefined,
  withNames: boolean,
): Set<string> | undefined {
  const file = readBytes(join(gitDir, "index"));
  if (!file || file.length < 12 || file.toString("latin1", 0, 4) !== "DIRC" || file.readUInt32BE(4) !== 2)
    return undefined;
  // An entry is 40 bytes of file status, an object id, two bytes of flags and the name, padded to a multiple of eight.
  const flagsAt = 40 + (objectFormat === "sha256" ? 32 : 20);
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const directories = new Set<string>();
  let at = 12;
  for (let left = view.getUint32(8); left > 0; left--) {
    const nameAt = at + flagsAt + 2;
    if (nameAt > file.length) return undefined;
    // Flags below 0xfff are only the length of the name: no assume-unchanged bit and no conflict stage is set.
    const flags = view.getUint16(at + flagsAt);
    const isSubmodule = view.getUint32(at + 24) >>> 12 === 0o16;
    if (flags >= 0xfff || isSubmodule) return undefined;
    if (withNames) directories.add(directoryOf(file.toString("utf8", nameAt, nameAt + flags)));
    at += (flagsAt + 2 + flags + 8) & ~7;
  }
  // Extensions follow, up to the checksum: each has a name and a length. "link" marks a split index.
  for (const end = file.length - (flagsAt - 40); at + 8 <= end; at += 8 + view.getUint32(at + 4))
    if (file.toString("latin1", at, at + 4) === "link") return undefined;
  return directories;
}

/** The directory of a path in the index, with its trailing slash. Empty for a file at the top of the checkout. */
export const directoryOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** How many entries the index has, by its header alone. Undefined if there is no index. */
export function countIndexEntries(gitDir: string): number | undefined {
  if (!exists(join(gitDir, "index"))) return undefined;
  const [fd, header] = [openSync(join(gitDir, "index"), "r"), Buffer.alloc(12)];
  try {
    readSync(fd, header);
    return header.readUInt32BE(8);
  } finally {
    closeSync(fd);
  }
}

/** Whether the index lists any file. In a worktree that was registered but never checked out, it lists none. */
export function hasIndexEntries(gitDir: string): boolean {
  const file = readBytes(join(gitDir, "index"));
  return file !== undefined && file.length >= 12 && file.readUInt32BE(8) > 0;
}

/** Gives `work` the options that point git at an empty index of its own. */
export async function withTemporaryIndex<T>(work: (options: GitOptions, file: string) => Promise<T>): Promise<T> {
  const directory = mkdtempSync(join(tmpdir(), "coppice-index-"));
  const file = join(directory, "index");
  try {
    return await work(
      { env: { GIT_INDEX_FILE: file }, config: ["core.splitIndex=false", "core.ignoreStat=false"] },
      file,
    );
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

/** The paths of the entries that differ from their files. A temporary index drops the flags that would hide them. */
export function differingFiles(place: GitPlace, entries: readonly IndexEntry[]): Promise<string[]> {
  return withTemporaryIndex(async (temporaryIndex) => {
    const options = {
      ...temporaryIndex,
      readOnly: true,
      config: [...(temporaryIndex.config ?? []), "core.sparseCheckout=false"],
    };
    const input = entries.map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`).join("");
    await git(place, ["update-index", "-z", "--index-info"], { ...options, input });
    return splitRecords(await git(place, ["ls-files", "-z", "--modified"], options), "\0");
  });
}
