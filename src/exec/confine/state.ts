// What a confined worktree keeps in its metadata directory:
//
//   coppice-confined.json       the mark: it is confined, for the rest of its life
//   coppice-private/git/        the repository that confined git works in (private-repository.ts)
//   coppice-private/homes/      the settings and conversations of its agents (agent-homes.ts)
//   coppice-private/hooks/      its copy of hooks that an install generates in the worktree (guards.ts)
//
// Confined code can write in those three directories, and can put links there. So coppice adds only direct entries to
// them, by calls that follow no link. The other files of `coppice-private` are out of that code's reach.

import { join } from "node:path";
import * as z from "zod/mini";
import { isUnknown } from "../../base/fact.js";
import { exists } from "../../base/files.js";
import { confinedMark } from "../../git/confined-mark.js";
import type { DamagedFile, Format } from "../../repo/stored.js";
import { damagedAmong, readStored, writeStored } from "../../repo/stored.js";

interface Mark {
  /** It was started confined, so the user's own `exec` is confined there too. */
  started: boolean;
}

const MARK_FORMAT: Format<Mark> = { version: 1, schema: z.object({ started: z.boolean() }) };

export const PRIVATE_DIRECTORY = "coppice-private";

export const privatePath = (gitDir: string, ...names: string[]): string => join(gitDir, PRIVATE_DIRECTORY, ...names);

export const privateGitDir = (gitDir: string): string => privatePath(gitDir, "git");

/** A damaged mark counts as the stricter one. */
export function wasStartedConfined(gitDir: string): boolean {
  const mark = readStored(MARK_FORMAT, confinedMark(gitDir));
  return isUnknown(mark) || mark?.started === true;
}

/** For a worktree that shares no file with another place. `worktree/begin-confinement.ts` sees to that in one that has been used. */
export function markConfined(gitDir: string, started = true): void {
  if (exists(gitDir)) writeStored(MARK_FORMAT, confinedMark(gitDir), { started });
}

export const damagedMarks = (gitDir: string): DamagedFile[] => damagedAmong(MARK_FORMAT, [confinedMark(gitDir)]);
