// The files of a worktree's review. They lie in the worktree's metadata directory, so they go and come back with it:
//
//   coppice-review/comments.json       the comments that have not been sent
//   coppice-review/seen.json           the snapshot that was last marked as seen
//   coppice-review/seen-COMMIT.pack    its git objects, other than the base's
//   coppice-review/shown-COMMIT.pack   the uncommitted edits of a recent snapshot, which may yet be marked as seen

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { exists } from "../../base/files.js";
import { metadataDirectories } from "../../git/links.js";
import type { Project } from "../../repo/project.js";
import { type DamagedFile, damagedAmong, type Format } from "../../repo/stored.js";

export interface ReviewComment {
  id: string;
  /** Relative to the worktree's top. */
  path: string;
  /** `old` for a line that the work deletes. */
  side: "new" | "old";
  /** Its number on that side when the comment was written. Null for a comment on the whole file. */
  line: number | null;
  /** The text of that line, or of several that begin there. By this it is found again once it has moved. */
  code: string;
  text: string;
}

export const COMMENTS_FORMAT: Format<{ comments: ReviewComment[] }> = {
  version: 1,
  schema: z.object({
    comments: z.array(
      z.object({
        id: z.string(),
        path: z.string().check(z.minLength(1)),
        side: z.enum(["new", "old"]),
        line: z.nullable(z.int().check(z.positive())),
        code: z.string(),
        text: z.string().check(z.regex(/\S/)),
      }),
    ),
  }),
};

export const SEEN_FORMAT: Format<{ snapshot: string; at: number }> = {
  version: 1,
  schema: z.object({ snapshot: z.string(), at: z.number() }),
};

export const reviewDirectory = (gitDir: string): string => join(gitDir, "coppice-review");
export const commentsFile = (gitDir: string): string => join(reviewDirectory(gitDir), "comments.json");
export const seenFile = (gitDir: string): string => join(reviewDirectory(gitDir), "seen.json");

/** Throws if the worktree has just been removed, rather than bring back a part of its metadata directory. */
export function makeReviewDirectory(gitDir: string): void {
  try {
    mkdirSync(reviewDirectory(gitDir), { mode: 0o700 });
  } catch (error) {
    if (!exists(reviewDirectory(gitDir))) throw error;
  }
}

export function damagedReviewFiles(project: Project): DamagedFile[] {
  const gitDirs = [project.gitDir, ...metadataDirectories(project)];
  return [
    ...damagedAmong(COMMENTS_FORMAT, gitDirs.map(commentsFile)),
    ...damagedAmong(SEEN_FORMAT, gitDirs.map(seenFile)),
  ];
}
