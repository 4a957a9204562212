import { join } from "node:path";
import { diskSpace } from "../base/disk.js";
import { warn } from "../base/events.js";
import { exists, statOf } from "../base/files.js";
import { DAY, formatBytes } from "../base/units.js";
import { metadataDirectories } from "../git/links.js";
import type { Project } from "../repo/project.js";

/** With this many worktrees that could be swept, `list` and `start` say so. */
export const MANY_WORKTREES = 10;

/** Warns that the disk is nearly full. If it is not, warns with `sweepable`, a message on what a sweep would free. */
export function warnOfDisk(project: Project, sweepable: string | undefined): void {
  const { free, low } = diskSpace(exists(project.worktreesDir) ? project.worktreesDir : project.root);
  if (low) warn(project.context, `Only ${formatBytes(free)} of the disk is free. To make room: coppice sweep --trim`);
  else if (sweepable) warn(project.context, sweepable);
}

/** Warns of idle worktrees, for `start`. Inspecting them would be slow, so the date of each index stands in. */
export function warnOfIdle(project: Project): void {
  const idle = metadataDirectories(project).filter(
    (gitDir) => Date.now() - (statOf(join(gitDir, "index"))?.mtimeMs ?? Date.now()) > DAY,
  ).length;
  const line = `${idle} worktrees have lain idle for over a day. To see which can go: coppice sweep -n`;
  warnOfDisk(project, idle >= MANY_WORKTREES ? line : undefined);
}
