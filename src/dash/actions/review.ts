// Opening and closing a review, and writing and sending its comments.

import { newId, plural } from "../../base/text.js";
import { styled } from "../../cli/output.js";
import type { SaveCommentsOptions } from "../../commands/review/comments.js";
import type { ReviewComment } from "../../commands/review/store.js";
import type { Board } from "../board.js";
import { Editor } from "../editor.js";
import type { Item } from "../review/items.js";
import { placeOfComment, placeOfLine } from "../review/items.js";
import { Review } from "../review/review.js";

/** By default it shows what has changed since the last review, and all of the work if that is nothing. */
export function openReview(board: Board, name: string, worktree: string, since?: "base" | "seen"): void {
  const read = async (): Promise<Review> => {
    const [{ diff }, { readComments }] = await Promise.all([
      import("../../commands/review/diff.js"),
      import("../../commands/review/comments.js"),
      board.saved,
    ]);
    const options = { ...board.options, worktree };
    const [first, { comments }] = await Promise.all([
      diff({ ...options, sinceSeen: since !== "base" }),
      readComments(options),
    ]);
    if (first.seenUnknown) board.report("warning", { message: first.seenUnknown });
    else if (since === "seen" && first.since === "base") board.tell("This is your first look at it.");
    const hasNothingNew = since === undefined && first.since === "seen" && first.files.length === 0;
    if (hasNothingNew) board.tell("Nothing has changed since you last looked, so this is all of its work.");
    return new Review(name, worktree, hasNothingNew ? await diff(options) : first, comments);
  };
  void board.load(`Review ${name}`, read, (review) => {
    const path = board.review?.current?.file?.path;
    review.move(review.items.findIndex(({ file }) => file?.path === path));
    board.review = review;
  });
}

export function closeReview(board: Board): void {
  const { review } = board;
  board.review = undefined;
  if (!review) return;
  board.save(async (options) => {
    const { markSeen } = await import("../../commands/review/seen.js");
    await markSeen({ ...options, worktree: review.worktree, snapshot: review.diff.snapshot });
    board.watch.expire();
  });
}

function saveChange(board: Board, review: Review, change: SaveCommentsOptions, onFailure?: () => void): void {
  board.save(async (options) => {
    const { saveComments } = await import("../../commands/review/comments.js");
    const { comments } = await saveComments({ ...options, ...change, worktree: review.worktree }).catch((error) => {
      onFailure?.();
      throw error;
    });
    review.setComments(comments);
  });
}

/** The comment that the item is, or a new one on it. */
function commentOn(item: Item): ReviewComment {
  if (item.kind === "comment") return item.comment;
  const line = item.kind === "hunk" ? item.hunk.lines.find(({ kind }) => kind !== "context") : undefined;
  const target = item.kind === "line" ? item.line : line;
  const place = target ? placeOfLine(target) : ({ side: "new", line: null, code: "" } as const);
  return { id: newId(), path: item.file.path, ...place, text: "" };
}

export function askForComment(board: Board, review: Review): void {
  if (!review.current) {
    board.tell("There is nothing here to comment on.");
    return;
  }
  const comment = commentOn(review.current);
  const name = `comment ${review.worktree} ${comment.text ? comment.id : `${comment.side} ${placeOfComment(comment)}`}`;
  const editor = board.drafts.get(name) ?? new Editor(comment.text);
  board.drafts.set(name, editor);
  const save = board.answer("enter", "save", () => {
    board.drafts.delete(name);
    const { text } = editor;
    const change = text.trim() === "" ? { remove: [comment.id] } : { comments: [{ ...comment, text }] };
    saveChange(board, review, change, () => board.drafts.set(name, editor));
  });
  board.dialog = { title: `Comment on ${placeOfComment(comment)}`, lines: [], editor, bindings: [save] };
}

export function askToDeleteComment(board: Board, review: Review): void {
  const { current } = review;
  if (current?.kind !== "comment") board.tell("Move onto a comment first. C goes to the next one.");
  else {
    const { id, text } = current.comment;
    board.confirm("Delete this comment?", text.split("\n", 3), () => saveChange(board, review, { remove: [id] }));
  }
}

export function askToSendComments(board: Board, review: Review): void {
  const { name } = review;
  const send = (): void => {
    closeReview(board);
    board.act(`Sending the comments to ${name}`, async (options) => {
      const { sendComments } = await import("../../commands/review/send-comments.js");
      const { sent } = await sendComments({ ...options, worktree: review.worktree });
      return [`Sent ${plural(sent.length, "comment")} to ${name}.`];
    });
  };
  const title = `Send the comments to ${name}, as one message?`;
  void board.load(
    title,
    () => board.saved,
    () => {
      const lines = review.comments.map((one) => [styled("cyan", placeOfComment(one)), ` ${one.text.slice(0, 200)}`]);
      if (lines.length === 0) board.tell("There are no comments yet. c writes one.");
      else board.confirm(title, lines, send);
    },
  );
}
