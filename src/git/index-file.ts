import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readBytes } from "../base/files.js";
import { type GitOptions, type GitPlace, git, records } from "./git.js";

export interface IndexEntry {
  path: string;
  mode: string;
  object: string;
  /** Set when `git status` would not look at the file. */
  hidden: "assume-unchanged" | "skip-worktree" | undefined;
}

export const SUBMODULE_MODE = "160000";

export async function listIndex(place: GitPlace, options: GitOptions = {}): Promise<IndexEntry[]> {
  const output = await git(place, ["ls-files", "-z", "-v", "--stage"], { looking: true, ...options });
  return records(output, "\0").map((record) => {
    const tab = record.indexOf("\t");
    const [tag = "", mode = "", object = ""] = record.slice(0, tab).split(" ");
    const hidden = /s/i.test(tag) ? "skip-worktree" : /[a-z]/.test(tag) ? "assume-unchanged" : undefined;
    return { path: record.slice(tab + 1), mode, object, hidden };
  });
}

/**
 * The directories of an index's files, if it certainly has no submodule and no hidden entry, which saves most worktrees
 * a subprocess. That is a version 2 file (skip-worktree needs version 3), not split, with no assume-unchanged bit.
 * `withNames` is false to learn only that.
 */
export function plainIndexDirectories(
  gitDir: string,
  objectFormat: string | undefined,
  withNames: boolean,
): Set<string> | undefined {
  const file = readBytes(join(gitDir, "index"));
  if (!file || file.length < 12 || file.toString("latin1", 0, 4) !== "DIRC" || file.readUInt32BE(4) !== 2)
    return undefined;
  const flagsAt = 40 + (objectFormat === "sha256" ? 32 : 20);
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const directories = new Set<string>();
  let at = 12;
  for (let left = view.getUint32(8); left > 0; left--) {
    const nameAt = at + flagsAt + 2;
    if (nameAt > file.length) return undefined;
    // Below 0xfff the flags hold nothing but the length of the name.
    const flags = view.getUint16(at + flagsAt);
    if (flags >= 0xfff || view.getUint32(at + 24) >>> 12 === 0o16) return undefined;
    if (withNames) directories.add(directoryOf(file.toString("utf8", nameAt, nameAt + flags)));
    at += (flagsAt + 2 + flags + 8) & ~7;
  }
  // Extensions follow, up to the checksum: each has a name and a length. "link" marks a split index.
  for (const end = file.length - (flagsAt - 40); at + 8 <= end; at += 8 + view.getUint32(at + 4))
    if (file.toString("latin1", at, at + 4) === "link") return undefined;
  return directories;
}

/** With its trailing slash; empty at the top. */
export const directoryOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Whether a checkout ever wrote its index. */
export function hasIndexEntries(gitDir: string): boolean {
  const file = readBytes(join(gitDir, "index"));
  return file !== undefined && file.length >= 12 && file.readUInt32BE(8) > 0;
}

/** Gives `work` the options that point git at an empty index of its own. */
export async function withSpareIndex<T>(work: (options: GitOptions, file: string) => Promise<T>): Promise<T> {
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

/** Which of the entries differ from their files, whatever their flags say. */
export function differingFiles(place: GitPlace, entries: readonly IndexEntry[]): Promise<string[]> {
  return withSpareIndex(async (spare) => {
    const options = { ...spare, looking: true, config: [...(spare.config ?? []), "core.sparseCheckout=false"] };
    const input = entries.map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`).join("");
    await git(place, ["update-index", "-z", "--index-info"], { ...options, input });
    return records(await git(place, ["ls-files", "-z", "--modified"], options), "\0");
  });
}
