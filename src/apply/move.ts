import { chmodSync, lstatSync, mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import type { Project } from "../inspect/project.js";
import { errnoOf } from "../model/errors.js";
import { copyTree, exists } from "../system/files.js";
import { moveToTrash } from "./trash.js";

/** A rename needs write permission on the old parent, and on a directory that is moved. */
function renameFromReadOnly(from: string, to: string): void {
  const moved = lstatSync(from);
  const parent = lstatSync(dirname(from));
  chmodSync(dirname(from), parent.mode | 0o700);
  if (moved.isDirectory()) chmodSync(from, moved.mode | 0o700);
  try {
    renameSync(from, to);
  } finally {
    if (moved.isDirectory()) chmodSync(exists(from) ? from : to, moved.mode);
    chmodSync(dirname(from), parent.mode);
  }
}

/** Moves a file or tree whole, to another file system if need be. `to` never holds a part of it. */
export async function move(project: Project, from: string, to: string): Promise<void> {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if (errnoOf(error) === "EACCES") return renameFromReadOnly(from, to);
    if (errnoOf(error) !== "EXDEV") throw error;
    const draft = `${to}.coppice-part`;
    moveToTrash(project, draft);
    await copyTree(from, draft, project.context);
    renameSync(draft, to);
    moveToTrash(project, from);
  }
}
