import type { DiffResult } from "../../commands/review/diff.js";
import type { ReviewComment } from "../../commands/review/store.js";
import type { Item } from "./items.js";
import { diffItems, withComments } from "./items.js";

/** One reading of a worktree's diff. It stands still while the agent works on, so a comment goes where it was aimed. */
export class Review {
  readonly name: string;
  /** The worktree's path. */
  readonly worktree: string;
  readonly diff: DiffResult;
  comments: readonly ReviewComment[] = [];
  items: Item[];
  cursor = 0;
  readonly #withoutComments: Item[];

  constructor(name: string, worktree: string, diff: DiffResult, comments: readonly ReviewComment[]) {
    this.name = name;
    this.worktree = worktree;
    this.diff = diff;
    this.#withoutComments = diffItems(diff.files);
    this.items = [];
    this.setComments(comments);
  }

  get current(): Item | undefined {
    return this.items[this.cursor];
  }

  /** The cursor stays on its item. From a comment that has gone, it steps up. */
  setComments(comments: readonly ReviewComment[]): void {
    const { current } = this;
    const idOf = (item: Item | undefined): unknown => (item?.kind === "comment" ? item.comment.id : item);
    this.comments = comments;
    this.items = withComments(this.#withoutComments, comments);
    const at = this.items.findIndex((item) => idOf(item) === idOf(current));
    this.move(at < 0 ? -1 : at - this.cursor);
  }

  move(by: number): void {
    this.cursor = Math.max(0, Math.min(this.cursor + by, this.items.length - 1));
  }

  /** To the next item of a kind, or with -1 to the one before. Past the last comes the first. */
  jump(kind: Item["kind"], direction: 1 | -1): void {
    const places = this.items.flatMap((item, at) => (item.kind === kind ? at : []));
    const ahead = direction > 0 ? places : places.reverse();
    this.cursor = ahead.find((at) => (at - this.cursor) * direction > 0) ?? ahead[0] ?? this.cursor;
  }
}
