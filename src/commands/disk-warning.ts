import { join } from "node:path";
import { metadataDirectories } from "../git/worktrees.js";
import type { Project } from "../repo/project.js";
import { warn } from "../base/events.js";
import { DAY, formatBytes } from "../base/units.js";
import { diskSpace } from "../base/disk.js";
import { exists, statOf } from "../base/files.js";

/** From this many worktrees on, a sweep is worth a line. */
export const MANY = 10;

/** At most one line: that the disk is nearly full, else `sweepable`, which says what a sweep would take. */
export function warnOfDisk(project: Project, sweepable: string | undefined): void {
  const { free, low } = diskSpace(exists(project.worktreesDir) ? project.worktreesDir : project.root);
  if (low) warn(project.context, `Only ${formatBytes(free)} of the disk is free. To make room: coppice sweep --trim`);
  else if (sweepable) warn(project.context, sweepable);
}

/** For `start`, which cannot afford to inspect: one `stat` for each worktree tells how many lie idle. */
export function warnOfIdle(project: Project): void {
  const idle = metadataDirectories(project).filter(
    (gitDir) => Date.now() - (statOf(join(gitDir, "index"))?.mtimeMs ?? Date.now()) > DAY,
  ).length;
  const line = `${idle} worktrees have lain idle for over a day. To see which can go: coppice sweep -n`;
  warnOfDisk(project, idle >= MANY ? line : undefined);
}
