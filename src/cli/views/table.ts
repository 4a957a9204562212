import width from "fast-string-width";
import { printable } from "../../index.js";
import { type Span, styled } from "../output.js";

export type Cell = readonly Span[];

export interface Column<Row> {
  title: string;
  cell: (row: Row) => Cell;
  /** When the table is too wide, the highest number is dropped first. */
  rank: number;
  /** It may be cut down to this width before any column is dropped. */
  least?: number;
  right?: boolean;
}

const GAP = 2;

export const textOf = (span: Span): string => printable(typeof span === "string" ? span : span.text);

export const widthOf = (cell: Cell): number => cell.reduce((sum, span) => sum + width(textOf(span)), 0);

/** Cut to a width between graphemes, with an ellipsis. */
export function clip(cell: Cell, columns: number): Cell {
  if (widthOf(cell) <= columns) return cell;
  const segmenter = new Intl.Segmenter();
  let left = columns - 1;
  const kept: Span[] = [];
  for (const span of cell) {
    let text = "";
    for (const { segment } of segmenter.segment(textOf(span).slice(0, 8 * columns))) {
      left -= width(segment);
      if (left < 0) break;
      text += segment;
    }
    if (left < 0) text += "…";
    kept.push(typeof span === "string" ? text : { ...span, text });
    if (left < 0) break;
  }
  return kept;
}

/** Aligned lines, a header first, no wider than `room`. A column with nothing in it is left out. */
export function table<Row>(columns: readonly Column<Row>[], rows: readonly Row[], room: number): Cell[] {
  const shown = columns
    .map((column) => ({ ...column, cells: rows.map(column.cell) }))
    .map((column) => ({ ...column, full: Math.max(0, ...column.cells.map(widthOf)) }))
    .filter(({ full }) => full > 0)
    .map((column) => ({ ...column, full: Math.max(column.full, column.title.length) }))
    .map((column) => ({ ...column, width: Math.min(column.full, column.least ?? Infinity) }));
  const spare = (): number => room + GAP - shown.reduce((sum, column) => sum + column.width + GAP, 0);
  const byRank = shown.toSorted((a, b) => a.rank - b.rank);
  while (spare() < 0 && byRank.length > 1) shown.splice(shown.indexOf(byRank.pop() as (typeof shown)[number]), 1);
  for (const column of byRank) column.width = Math.max(1, Math.min(column.full, column.width + spare()));

  const line = (cellOf: (column: (typeof shown)[number]) => Cell): Cell => {
    const cells = shown.map((column) => clip(cellOf(column), column.width));
    const last = cells.findLastIndex((cell) => widthOf(cell) > 0);
    return shown.slice(0, last + 1).flatMap((column, at) => {
      const cell = cells[at] ?? [];
      const [gap, padding] = [" ".repeat(at > 0 ? GAP : 0), " ".repeat(column.width - widthOf(cell))];
      return column.right ? [gap, padding, ...cell] : [gap, ...cell, at === last ? "" : padding];
    });
  };
  return [line(({ title }) => [styled("dim", title)]), ...rows.map((_, at) => line(({ cells }) => cells[at] ?? []))];
}
