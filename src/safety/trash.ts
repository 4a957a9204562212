// Deleting takes two steps. A rename into the trash is instant and atomic, so it can happen under a lock, and a kill
// never leaves half a directory in its old place. A purge frees the space later, and any command can repeat it.

import { readlinkSync, rmSync, symlinkSync, unlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import pLimit from "p-limit";
import { diskUsage } from "../base/disk.js";
import { errnoOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { exists, isWritable, listDirectory, makePrivateDirectory, statOf } from "../base/files.js";
import { ancestorsOf } from "../base/paths.js";
import { launchInBackground, runProgram } from "../base/subprocess.js";
import { newId, shellWord } from "../base/text.js";
import { linkedMetadata } from "../git/links.js";
import type { Project } from "../repo/project.js";
import { renameEvenIfReadOnly } from "./rename.js";

/**
 * A path on another file system cannot be renamed into the trash. It waits near its old place under this prefix, and
 * the trash holds a link to it.
 */
const OTHER_DISK_PREFIX = ".coppice-trash-";

export const trashDir = (project: Project): string => join(project.stateDir, "trash");

/** Takes a file or tree out of its place at once, and returns its name in the trash. A purge frees the space. */
export function moveToTrash(project: Project, path: string): string {
  const name = newId();
  if (!exists(path)) return name;
  makePrivateDirectory(trashDir(project));
  try {
    renameEvenIfReadOnly(path, join(trashDir(project), name));
    return name;
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return name;
    if (errnoOf(error) !== "EXDEV") throw error;
  }
  const away = join(waitingPlace(path), OTHER_DISK_PREFIX + name);
  symlinkSync(away, join(trashDir(project), OTHER_DISK_PREFIX + name));
  renameEvenIfReadOnly(path, away);
  return OTHER_DISK_PREFIX + name;
}

/** Deletes a file, which takes no longer than a rename, and trashes a directory. Returns the names that need a purge. */
export function deleteOrTrash(project: Project, path: string): string[] {
  const stat = statOf(path);
  if (stat?.isDirectory()) return [moveToTrash(project, path)];
  if (stat) unlinkSync(path);
  return [];
}

/**
 * Where a path on another file system waits to be deleted. Inside a linked checkout, what a kill left would look like
 * the user's work, so it waits beside that checkout, unless the checkout is the top of its file system.
 */
function waitingPlace(path: string): string {
  const outside = dirname(
    ancestorsOf(path).findLast((above) => linkedMetadata(above) && isOnDiskOf(path, dirname(above))) ?? path,
  );
  return isWritable(outside) ? outside : dirname(path);
}

const isOnDiskOf = (path: string, other: string): boolean => statOf(dirname(path))?.dev === statOf(other)?.dev;

export function listTrash(project: Project): string[] {
  return listDirectory(trashDir(project));
}

/** The paths to delete for one name, in order. */
function pathsOf(project: Project, name: string): string[] {
  const entry = join(trashDir(project), name);
  const target = name.startsWith(OTHER_DISK_PREFIX) && statOf(entry)?.isSymbolicLink() ? readlinkSync(entry) : "";
  return basename(target) === name ? [target, entry] : [entry];
}

// find follows no link, and -xdev keeps it off other file systems. Package caches hold read-only directories.
const MAKE_WRITABLE = ["-xdev", "-type", "d", "!", "-perm", "-700", "-exec", "chmod", "u+rwx", "{}", ";"];
// Older releases of macOS's find refuse to delete their starting point, so that is left to `rm -d`.
const DELETE_CONTENTS = ["-xdev", "-depth", "-mindepth", "1", "-delete"];

/** Returns the bytes freed. A file that has a hard link elsewhere frees none. */
async function deleteCounting(project: Project, path: string): Promise<number> {
  const options = { cwd: "/", context: project.context, signal: project.context.signal };
  if (process.platform !== "linux") {
    const bytes = await diskUsage(path, project.context);
    await runProgram("find", [path, ...DELETE_CONTENTS], options);
    await runProgram("rm", ["-df", path], options);
    return bytes;
  }
  const count = ["(", "-type", "d", "-o", "-links", "1", ")", "-printf", "%b\\n"];
  const { stdout } = await runProgram("find", [path, "-xdev", "-depth", ...count, ",", "-delete"], options);
  return stdout.split("\n").reduce((sum, blocks) => sum + Number(blocks) * 512, 0);
}

const purging = pLimit(availableParallelism() + 1);

/** Deletes one entry of the trash, and returns the bytes freed. */
export function purge(project: Project, name: string): Promise<number> {
  return purging(async () => {
    const [path = "", link] = pathsOf(project, name);
    let freed = exists(path) ? await deleteCounting(project, path) : 0;
    if (exists(path)) {
      await runProgram("find", [path, ...MAKE_WRITABLE], { cwd: "/", context: project.context });
      freed += await deleteCounting(project, path);
    }
    if (exists(path)) {
      warn(project.context, `Could not delete all of ${path}.`, `See who owns it: ls -lR ${shellWord(path)}`);
    } else if (link) rmSync(link, { force: true });
    return freed;
  });
}

/** Trashes a path. On another file system it would wait among the user's directories, so it goes now. */
export async function trashPath(project: Project, path: string): Promise<void> {
  const name = moveToTrash(project, path);
  if (name.startsWith(OTHER_DISK_PREFIX)) await purge(project, name);
}

export async function emptyTrash(project: Project): Promise<number> {
  const freed = await Promise.all(listTrash(project).map((name) => purge(project, name)));
  return freed.reduce((sum, bytes) => sum + bytes, 0);
}

/** Returns at once. If the purge is cut short, a later command finishes it. */
export function emptyTrashInBackground(project: Project, names: readonly string[] = listTrash(project)): void {
  if (names.length === 0) return;
  const [makeWritable, empty] = [MAKE_WRITABLE, DELETE_CONTENTS].map(
    (args) => `find "$path" ${args.map(shellWord).join(" ")}`,
  );
  // The find of macOS exits with 0 whatever it failed to delete, so `rm` tells whether all is gone.
  const remove = `${empty}; rm -df "$path"`;
  const script = `for path; do ${remove} || { ${makeWritable}; ${remove}; }; done`;
  const paths = names.slice(0, 1000).flatMap((name) => pathsOf(project, name));
  launchInBackground("nice", ["sh", "-c", script, "coppice-purge", ...paths], { cwd: "/", context: project.context });
}

/** By repository: how many removals this process has under way, and what they have trashed so far. */
const overlapping = new Map<string, { removals: number; names: string[] }>();

/** Purges in the background what a removal trashed. Removals that overlap in this process share one purge. */
export async function purgingAfter<T extends { trash: string[] }>(
  project: Project,
  remove: () => Promise<T>,
): Promise<T> {
  const group = overlapping.get(project.stateDir) ?? { removals: 0, names: [] };
  overlapping.set(project.stateDir, group);
  group.removals++;
  try {
    const result = await remove();
    group.names.push(...result.trash);
    return result;
  } finally {
    if (--group.removals === 0 || group.names.length >= 16) emptyTrashInBackground(project, group.names.splice(0));
  }
}
