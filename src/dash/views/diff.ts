import { printableCode } from "../../base/text.js";
import type { Span } from "../../cli/output.js";
import { styled } from "../../cli/output.js";
import type { Cell } from "../../cli/views/table.js";
import { linesCell } from "../../cli/views/table.js";
import type { DiffFile, DiffLine } from "../../commands/review/files.js";
import type { Item } from "../review/items.js";
import { diffItems, placeOfComment } from "../review/items.js";
import type { Review } from "../review/review.js";
import type { Size } from "./text.js";
import { expandTabs, topFor, wrap } from "./text.js";

const SIGNS = { added: ["+", "green"], deleted: ["-", "red"] } as const;

function fileCell(file: DiffFile): Cell {
  const { path, oldPath, status, kind, oldMode, newMode, omitted, uncommitted } = file;
  const notes = [
    oldPath ? `was ${printableCode(oldPath)}` : status !== "modified" && status,
    kind !== "file" && kind,
    oldMode && newMode && oldMode !== newMode && `mode ${newMode}`,
    omitted && `not shown: ${omitted}`,
    uncommitted && "uncommitted",
  ].filter(Boolean);
  return [styled("bold", printableCode(path)), " ", ...linesCell(file), styled("dim", ` ${notes.join(", ")}`)];
}

/** A long line wraps, so that no code is out of the reader's sight. */
function codeLines({ kind, text, oldLine, newLine }: DiffLine, { width, height }: Size): Cell[] {
  const [sign, style] = kind === "context" ? [" "] : SIGNS[kind];
  const coloured = (part: string): Span => (style ? styled(style, part) : part);
  const number = String(newLine ?? oldLine).padStart(4);
  const code = expandTabs(printableCode(text.slice(0, width * height)));
  return wrap(coloured(code), width - number.length - 3).map((part, at) => [
    styled("dim", at === 0 ? number : " ".repeat(number.length)),
    coloured(` ${sign} `),
    ...part,
  ]);
}

function itemLines(item: Item, size: Size): Cell[] {
  if (item.kind === "file") return wrap(fileCell(item.file), size.width);
  if (item.kind === "hunk") return [[styled("cyan", printableCode(item.hunk.header))]];
  if (item.kind === "line") return codeLines(item.line, size);
  const { comment, hasLostLine } = item;
  const text = `${hasLostLine ? `${placeOfComment(comment)}: ` : ""}${comment.text.slice(0, size.width * size.height)}`;
  return text
    .split("\n")
    .flatMap((line) => wrap(styled("yellow", line), size.width - 7))
    .map((part) => [styled("yellow", "     ┃ "), ...part]);
}

/** The beginning of a diff. Of several files, the names come first. */
export function diffPreviewLines(files: readonly DiffFile[], size: Size): Cell[] {
  if (files.length === 0) return [[styled("dim", "No changes.")]];
  const shown = files.slice(0, size.height);
  const names = shown.length > 1 ? [...shown.map(fileCell), []] : [];
  const items = diffItems(shown).slice(0, size.height);
  return [...names, ...items.flatMap((item) => itemLines(item, size))];
}

/** The items around the cursor. Only those are measured, so a diff of any length moves as fast as a short one. */
export function reviewLines({ items, cursor, diff }: Review, { width, height }: Size): Cell[] {
  if (items.length === 0)
    return [[styled("dim", diff.since === "seen" ? "No changes since you last looked." : "No changes.")]];
  const linesOf = (from: number, to: number, mark: Span): Cell[] =>
    items
      .slice(Math.max(0, from), to)
      .flatMap((item) => itemLines(item, { width: width - 2, height }))
      .map((line) => [mark, ...line]);
  const above = linesOf(cursor - height, cursor, "  ");
  const own = linesOf(cursor, cursor + 1, styled("cyan", "▸ "));
  const lines = [...above, ...own, ...linesOf(cursor + 1, cursor + height, "  ")];
  const middle = above.length + Math.floor(own.length / 2);
  return lines.slice(Math.min(above.length, topFor(middle, lines.length, height)));
}

export function fileListLines({ diff: { files }, current, comments }: Review, { height }: Size): Cell[] {
  const top = topFor(current?.file ? files.indexOf(current.file) : 0, files.length, height);
  return files.slice(top, top + height).map((file) => {
    const { length } = comments.filter(({ path }) => path === file.path);
    const name = printableCode(file.path);
    const mark = file === current?.file ? [styled("cyan", "▸ "), styled("inverse", name)] : ["  ", name];
    return [...mark, " ", ...linesCell(file), styled("yellow", length > 0 ? ` ┃${length}` : "")];
  });
}
