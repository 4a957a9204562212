import { readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Project } from "../repo/project.js";
import { errnoOf } from "../base/errors.js";
import { warn } from "../base/events.js";
import { newId, shellWord } from "../base/text.js";
import { limiter } from "../base/concurrency.js";
import { diskUsage } from "../base/disk.js";
import { exec, launchInBackground } from "../base/subprocess.js";
import { exists, listDirectory, makePrivateDirectory, statOf } from "../base/files.js";
import { renameEvenIfReadOnly } from "./rename.js";

/** What a rename cannot bring to the trash waits beside its old place, and the trash holds a link to it. */
const AWAY = ".coppice-trash-";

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
  const away = join(dirname(path), AWAY + name);
  symlinkSync(away, join(trashDir(project), AWAY + name));
  renameSync(path, away);
  return AWAY + name;
}

export function listTrash(project: Project): string[] {
  return listDirectory(trashDir(project));
}

/** The paths to delete for one name, in order. */
function pathsOf(project: Project, name: string): string[] {
  const entry = join(trashDir(project), name);
  const target = name.startsWith(AWAY) && statOf(entry)?.isSymbolicLink() ? readlinkSync(entry) : "";
  return basename(target) === name ? [target, entry] : [entry];
}

// find follows no link, and -xdev keeps it off other file systems. Package caches hold read-only directories.
const OPEN_UP = ["-xdev", "-type", "d", "!", "-perm", "-700", "-exec", "chmod", "u+rwx", "{}", ";"];
const DELETE = ["-xdev", "-depth", "-delete"];

/** Returns the bytes freed. A file that has a hard link elsewhere frees none. */
async function deleteCounting(project: Project, path: string): Promise<number> {
  const options = { cwd: "/", context: project.context, signal: project.context.signal };
  if (process.platform !== "linux") {
    const bytes = await diskUsage(path, project.context);
    await exec("find", [path, ...DELETE], options);
    return bytes;
  }
  const count = ["(", "-type", "d", "-o", "-links", "1", ")", "-printf", "%b\\n"];
  const { stdout } = await exec("find", [path, "-xdev", "-depth", ...count, ",", "-delete"], options);
  return stdout.split("\n").reduce((sum, blocks) => sum + Number(blocks) * 512, 0);
}

const purging = limiter(availableParallelism() + 1);

/** Deletes one entry of the trash, and returns the bytes freed. */
export function purge(project: Project, name: string): Promise<number> {
  return purging(async () => {
    const [path = "", link] = pathsOf(project, name);
    let freed = exists(path) ? await deleteCounting(project, path) : 0;
    if (exists(path)) {
      await exec("find", [path, ...OPEN_UP], { cwd: "/", context: project.context });
      freed += await deleteCounting(project, path);
    }
    if (exists(path)) {
      warn(project.context, `Could not delete all of ${path}.`, `See who owns it: ls -lR ${shellWord(path)}`);
    } else if (link) rmSync(link, { force: true });
    return freed;
  });
}

/** Trashes a path. On another file system it would wait beside its old place and look like work, so it goes now. */
export async function discard(project: Project, path: string): Promise<void> {
  const name = moveToTrash(project, path);
  if (name.startsWith(AWAY)) await purge(project, name);
}

export async function emptyTrash(project: Project): Promise<number> {
  const freed = await Promise.all(listTrash(project).map((name) => purge(project, name)));
  return freed.reduce((sum, bytes) => sum + bytes, 0);
}

/** Returns at once. If the purge is cut short, a later command finishes it. */
export function emptyTrashInBackground(project: Project, names: readonly string[] = listTrash(project)): void {
  if (names.length === 0) return;
  const [openUp, remove] = [OPEN_UP, DELETE].map((args) => `find "$path" ${args.map(shellWord).join(" ")}`);
  const script = `for path; do ${remove} || { ${openUp}; ${remove}; }; done`;
  const paths = names.slice(0, 1000).flatMap((name) => pathsOf(project, name));
  launchInBackground("nice", ["sh", "-c", script, "coppice-purge", ...paths], { cwd: "/", context: project.context });
}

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
