import { chmodSync, lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyTree } from "../../base/copy.js";
import { errnoOf } from "../../base/errors.js";
import { exists, flushToDisk, flushTree } from "../../base/files.js";
import { parentsOf } from "../../base/paths.js";
import type { Project } from "../../repo/project.js";
import { renameEvenIfReadOnly, renameIfFree } from "../rename.js";
import { trashPath } from "../trash.js";

type Rename = (from: string, to: string) => void;

async function copyAcross(project: Project, from: string, to: string, rename: Rename): Promise<void> {
  const draft = `${to}.coppice-part`;
  await trashPath(project, draft);
  try {
    await copyTree(from, draft, project.context);
    // The two disks write in no common order, so the copy must be on its own before the original goes.
    flushTree(draft);
    rename(draft, to);
  } catch (error) {
    await trashPath(project, draft);
    throw error;
  }
  flushToDisk(dirname(to));
  await trashPath(project, from);
}

/** Moves a file or tree whole, to another file system if need be. A kill never leaves a partial copy at `to`. */
export async function movePath(
  project: Project,
  from: string,
  to: string,
  rename: Rename = renameEvenIfReadOnly,
): Promise<void> {
  mkdirSync(dirname(to), { recursive: true });
  const readOnly = [dirname(from), dirname(to)]
    .map((directory) => ({ directory, mode: lstatSync(directory).mode }))
    .filter(({ mode }) => !(mode & 0o200));
  for (const { directory, mode } of readOnly) chmodSync(directory, mode | 0o200);
  try {
    rename(from, to);
  } catch (error) {
    if (errnoOf(error) !== "EXDEV") throw error;
    await copyAcross(project, from, to, rename);
  } finally {
    for (const { directory, mode } of readOnly) chmodSync(directory, mode);
  }
}

/** Moves `path` from one tree to the same place in another. The directories made for it are as private as they were. */
export function moveBetween(project: Project, from: string, to: string, path: string, rename?: Rename): Promise<void> {
  for (const parent of parentsOf(path).filter((name) => !exists(join(to, name)))) {
    mkdirSync(join(to, parent), { recursive: true });
    chmodSync(join(to, parent), lstatSync(join(from, parent)).mode | 0o700);
  }
  return movePath(project, join(from, path), join(to, path), rename);
}

/** The same for one file, but it never replaces another. Returns false, and moves nothing, if the place is taken. */
export async function moveIfFree(project: Project, from: string, to: string, path: string): Promise<boolean> {
  try {
    await moveBetween(project, from, to, path, renameIfFree);
    return true;
  } catch (error) {
    if (errnoOf(error) !== "EEXIST") throw error;
    return false;
  }
}
