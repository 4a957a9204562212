import { editCommand } from "../../base/command-line.js";
import { CoppiceError } from "../../base/errors.js";
import { isUnknown } from "../../base/fact.js";
import { withLock } from "../../base/lock.js";
import { newId } from "../../base/text.js";
import { reviewLock } from "../../repo/locks.js";
import { type Project, withProject } from "../../repo/project.js";
import { readStored, writeStored } from "../../repo/stored.js";
import { type LocateOptions, requirePresent } from "../locate.js";
import { COMMENTS_FORMAT, commentsFile, makeReviewDirectory, type ReviewComment } from "./store.js";

/** A comment to save. With the `id` of one that exists, it replaces that one. `side` is `new` unless given. */
export type NewComment = Omit<ReviewComment, "id" | "side"> & Partial<Pick<ReviewComment, "id" | "side">>;

export interface SaveCommentsOptions extends LocateOptions {
  /** Comments to add or replace. Those that are not named stay, since another dashboard may have written them. */
  comments?: readonly NewComment[] | undefined;
  /** The ids of comments to delete. */
  remove?: readonly string[] | undefined;
}

export interface CommentsResult {
  /** All that have not been sent, oldest first. */
  comments: ReviewComment[];
}

/** Throws if the file is damaged, so that what is left of it is never written over. */
export function commentsIn(gitDir: string): ReviewComment[] {
  const stored = readStored(COMMENTS_FORMAT, commentsFile(gitDir));
  if (!isUnknown(stored)) return stored?.comments ?? [];
  throw new CoppiceError(
    "file-system",
    `${stored.unknown}.`,
    `Correct or delete it: ${editCommand(commentsFile(gitDir))}`,
  );
}

export function changeComments(
  project: Project,
  gitDir: string,
  change: (comments: ReviewComment[]) => ReviewComment[],
): Promise<ReviewComment[]> {
  return withLock(reviewLock(project, gitDir), project.context.signal, async () => {
    const comments = change(commentsIn(gitDir));
    makeReviewDirectory(gitDir);
    writeStored(COMMENTS_FORMAT, commentsFile(gitDir), { comments }, { flush: true });
    return comments;
  });
}

function completed({ id = newId(), path, side = "new", line, code, text }: NewComment): ReviewComment {
  const comment = { id, path, side, line, code, text };
  const [issue] = COMMENTS_FORMAT.schema.safeParse({ comments: [comment] }).error?.issues ?? [];
  if (!issue) return comment;
  const hint = "Give its path, its line (from 1, or null), the code there and some text.";
  throw new CoppiceError("usage", `A comment's "${String(issue.path.at(-1))}" is missing or wrong.`, hint);
}

/** The review comments on a worktree that have not been sent to its agent. */
export function readComments(options: LocateOptions = {}): Promise<CommentsResult> {
  return withProject(options, async (project) => ({
    comments: commentsIn((await requirePresent(project, options.worktree)).gitDir),
  }));
}

/** Adds, replaces and deletes review comments, and returns all that there are now. */
export function saveComments(options: SaveCommentsOptions): Promise<CommentsResult> {
  return withProject(options, async (project) => {
    const given = (options.comments ?? []).map(completed);
    const { gitDir } = await requirePresent(project, options.worktree);
    const comments = await changeComments(project, gitDir, (stored) => {
      const byId = new Map([...stored, ...given].map((comment) => [comment.id, comment]));
      return [...byId.values()].filter(({ id }) => !options.remove?.includes(id));
    });
    return { comments };
  });
}
