import { chmodSync, lstatSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Project } from "../../repo/project.js";
import { errnoOf } from "../../base/errors.js";
import { parentsOf } from "../../base/paths.js";
import { copyTree, exists } from "../../base/files.js";
import { renameEvenIfReadOnly } from "../rename.js";
import { discard } from "../trash.js";

async function copyAcross(project: Project, from: string, to: string): Promise<void> {
  const draft = `${to}.coppice-part`;
  await discard(project, draft);
  try {
    await copyTree(from, draft, project.context);
  } catch (error) {
    await discard(project, draft);
    throw error;
  }
  renameSync(draft, to);
  await discard(project, from);
}

/** Moves a file or tree whole, to another file system if need be. `to` never holds a part of it. */
export async function move(project: Project, from: string, to: string): Promise<void> {
  mkdirSync(dirname(to), { recursive: true });
  const readOnly = [dirname(from), dirname(to)]
    .map((directory) => ({ directory, mode: lstatSync(directory).mode }))
    .filter(({ mode }) => !(mode & 0o200));
  for (const { directory, mode } of readOnly) chmodSync(directory, mode | 0o200);
  try {
    renameEvenIfReadOnly(from, to);
  } catch (error) {
    if (errnoOf(error) !== "EXDEV") throw error;
    await copyAcross(project, from, to);
  } finally {
    for (const { directory, mode } of readOnly) chmodSync(directory, mode);
  }
}

/** Moves `path` from one tree to the same place in another. The directories made for it are as private as they were. */
export function moveBetween(project: Project, from: string, to: string, path: string): Promise<void> {
  for (const parent of parentsOf(path).filter((name) => !exists(join(to, name)))) {
    mkdirSync(join(to, parent), { recursive: true });
    chmodSync(join(to, parent), lstatSync(join(from, parent)).mode | 0o700);
  }
  return move(project, join(from, path), join(to, path));
}
