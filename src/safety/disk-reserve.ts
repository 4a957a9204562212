import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diskSpace } from "../base/disk.js";
import { exists, makePrivateDirectory } from "../base/files.js";
import type { Project } from "../repo/project.js";
import { trashDir } from "./trash.js";

/** A sweep must journal before it frees anything, so a little space is held back for the day the disk is full. */
const RESERVE = 256 * 2 ** 10;

const reserveFile = (project: Project): string => join(project.stateDir, "reserve");

export function holdReserve(project: Project): void {
  if (exists(reserveFile(project)) || diskSpace(project.gitDir).free < 16 * RESERVE) return;
  // The trash's directory is made now, because on a full disk even that would fail.
  makePrivateDirectory(trashDir(project));
  writeFileSync(reserveFile(project), Buffer.alloc(RESERVE, 1), { mode: 0o600 });
}

/** Gives the reserve up if the disk is full. Only a command that is about to free space may call this. */
export function spendReserveIfFull(project: Project): void {
  if (diskSpace(project.gitDir).free < RESERVE) rmSync(reserveFile(project), { force: true });
}
