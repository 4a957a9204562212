import { join } from "node:path";
import { CoppiceError } from "../../base/errors.js";
import { readText } from "../../base/files.js";
import { withLock } from "../../base/lock.js";
import { plural, printableCode } from "../../base/text.js";
import { entryAt, LARGEST_FILE } from "../../conflicts/snapshot.js";
import { commentsSendingLock } from "../../repo/locks.js";
import { uninterruptible, withProject } from "../../repo/project.js";
import { requirePresent } from "../locate.js";
import { type SendOptions, type SendResult, send } from "../sessions/send.js";
import { changeComments, commentsIn } from "./comments.js";
import type { ReviewComment } from "./store.js";

export type SendCommentsOptions = Omit<SendOptions, "text">;

export interface SendCommentsResult extends SendResult {
  sent: ReviewComment[];
  /** What the agent was given. */
  message: string;
}

const LONGEST_QUOTED_LINE = 400;

const linesOf = (text: string): string[] => text.split(/\r?\n/);

/** The numbers of the lines at which `code` now begins. */
function findCode(file: string, code: string): number[] {
  const [lines, wanted] = [linesOf(file), linesOf(code)];
  return [...lines.keys()].filter((at) => wanted.every((line, nth) => lines[at + nth] === line)).map((at) => at + 1);
}

/** Where a comment belongs in the files as they are now, in words for the agent. */
function presentLocation(workTree: string, { path, side, line, code }: ReviewComment): string {
  if (line === null) return path;
  if (side === "old") return `${path}, on code that you deleted (it was line ${line})`;
  const stat = entryAt(workTree, path);
  if (!stat) return `${path} (it was line ${line}; the file has since been moved or deleted)`;
  if (!stat.isFile() || stat.size > LARGEST_FILE) return `${path}:${line}`;
  const found = findCode(readText(join(workTree, path)) ?? "", code);
  if (found.includes(line)) return `${path}:${line}`;
  if (found.length === 0) return `${path} (it was line ${line}; that code has since changed)`;
  // Of several equal lines, such as closing braces, any could be the one.
  return found.length === 1 ? `${path}:${found[0]}` : `${path} (it was line ${line}; that code has since moved)`;
}

function quote(line: string): string {
  return `> ${printableCode(line.slice(0, LONGEST_QUOTED_LINE))}${line.length > LONGEST_QUOTED_LINE ? "…" : ""}`;
}

function commentsMessage(workTree: string, comments: readonly ReviewComment[]): string {
  const parts = comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || (a.line ?? 0) - (b.line ?? 0))
    .map((comment, at) =>
      [
        `${at + 1}. ${printableCode(presentLocation(workTree, comment))}`,
        ...(comment.code === "" ? [] : linesOf(comment.code).map(quote)),
        comment.text.trim(),
      ].join("\n"),
    );
  const opening = `I have reviewed your changes. Please address ${plural(comments.length, "comment")}. Paths are from the top of the worktree.`;
  return [opening, ...parts].join("\n\n");
}

/** Gives the worktree's agent all unsent review comments as one message. If it cannot be sent, they are all kept. */
export function sendComments(options: SendCommentsOptions = {}): Promise<SendCommentsResult> {
  return withProject(options, async (project) => {
    const { gitDir, path } = await requirePresent(project, options.worktree);
    return withLock(commentsSendingLock(project, gitDir), options.signal, async () => {
      const sent = commentsIn(gitDir);
      if (sent.length === 0)
        throw new CoppiceError("usage", "There are no comments to send.", "Write some: coppice dash");
      const message = commentsMessage(path, sent);
      const result = await send({ ...options, worktree: path, text: message });
      // A comment that was written or reworded meanwhile has not been sent.
      await changeComments(uninterruptible(project), gitDir, (comments) =>
        comments.filter(({ id, text }) => !sent.some((one) => one.id === id && one.text === text)),
      );
      return { ...result, sent, message };
    });
  });
}
