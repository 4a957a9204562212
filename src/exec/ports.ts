// Gives each worktree ten ports and a name, which no other worktree of the user has. Both are written to its record
// when they are first asked for, and so stay through a move or a rename of its branch.

import { basename } from "node:path";
import { CoppiceError, throwIfAborted } from "../base/errors.js";
import { statOf } from "../base/files.js";
import { withLock } from "../base/lock.js";
import { arePortsFree } from "../base/ports.js";
import { shortHash } from "../base/text.js";
import { metadataDirectories } from "../git/links.js";
import type { Placeholders } from "../repo/config/variables.js";
import { repositoryLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { assumedRecord, updateRecord } from "../repo/worktree-record.js";
import { type Holder, holderOf, lockRange, writeReservation } from "./port-reservations.js";
import type { WorktreeLocation } from "./target.js";

/** Ten ports each from 20000 to 31999, below the range that the kernel hands out by itself. */
const [FIRST_PORT, RANGES, RANGE_SIZE] = [20_000, 1200, 10];

/**
 * At most 40 of a-z, 0-9 and _, with a letter first, so that it needs no quotes in SQL. The hash tells apart branches
 * that read alike, and repositories. Its inode tells a repository from one that was moved away from the same path.
 */
function newName(project: Project, { path, gitDir, branch }: WorktreeLocation): string {
  const label = (!assumedRecord(gitDir).scratch && branch) || basename(path);
  const words = label.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const stem = (/^[a-z]/.test(words[0] ?? "") ? words : ["w", ...words]).join("_").slice(0, 31).replace(/_$/, "");
  return `${stem}_${shortHash([statOf(project.gitDir)?.ino, gitDir, label].join("\0")).slice(-8)}`;
}

/** The search starts from a hash of the path, so that a worktree which is made again tends to get the same range. */
function* rangesFor(path: string): Generator<number> {
  const first = Number.parseInt(shortHash(path).slice(-8), 16);
  for (let step = 0; step < RANGES; step++) yield FIRST_PORT + ((first + step) % RANGES) * RANGE_SIZE;
}

/** Needs the repository's lock. */
async function reserve(project: Project, worktree: WorktreeLocation): Promise<Placeholders> {
  const { path, gitDir } = worktree;
  const taken = new Set([project.gitDir, ...metadataDirectories(project)].map((other) => assumedRecord(other).port));
  // A range whose holder is unknown is taken only when no other is left.
  const rounds: Holder[][] = [["nobody", "self"], ["unknown"]];
  for (const holders of rounds) {
    for (const port of rangesFor(path)) {
      throwIfAborted(project.context.signal);
      const isOpen = (): boolean => !taken.has(port) && holders.includes(holderOf(port, gitDir));
      const lock = isOpen() && (await lockRange(port));
      if (!lock) continue;
      try {
        if (!isOpen() || !(await arePortsFree(port, RANGE_SIZE))) continue;
        const reserved = { port, name: newName(project, worktree) };
        writeReservation(port, { gitDir, repository: project.gitDir });
        updateRecord(gitDir, reserved);
        return reserved;
      } finally {
        lock.release();
      }
    }
  }
  throw new CoppiceError(
    "no-ports",
    `No ports are left for ${path}: each ten from ${FIRST_PORT} to ${FIRST_PORT + RANGES * RANGE_SIZE - 1} belong to a worktree or are in use.`,
    "Remove the worktrees that are done with: coppice sweep --everywhere",
  );
}

/** What the record has, unless that is another worktree's. A reservation that is lacking, as after a move, is made again. */
function recorded(project: Project, gitDir: string): Partial<Placeholders> {
  const { port, name } = assumedRecord(gitDir);
  if (port === undefined) return {};
  const holder = holderOf(port, gitDir);
  if (holder === "nobody" || holder === "unknown") writeReservation(port, { gitDir, repository: project.gitDir });
  if (name === undefined) return { port };
  // A copy of a repository has copies of its records. Under the same name, a teardown would drop the original's data.
  return typeof holder === "object" && holder.name === name ? {} : { port, name };
}

/** The worktree's name and the first of its ports. The first call reserves them, for as long as the worktree lives. */
export async function placeholdersOf(project: Project, worktree: WorktreeLocation): Promise<Placeholders> {
  const { port, name } = recorded(project, worktree.gitDir);
  if (port !== undefined && name !== undefined) return { port, name };
  return withLock(repositoryLock(project), project.context.signal, async () => {
    const { port, name = newName(project, worktree) } = recorded(project, worktree.gitDir);
    if (port === undefined) return reserve(project, worktree);
    // The record of an earlier release has ports, but no name.
    updateRecord(worktree.gitDir, { name });
    return { port, name };
  });
}

export async function portOf(project: Project, worktree: WorktreeLocation): Promise<number> {
  return (await placeholdersOf(project, worktree)).port;
}
