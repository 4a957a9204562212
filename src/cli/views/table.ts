import width from "fast-string-width";
import { printable } from "../../base/text.js";
import { type Span, styled } from "../output.js";

export type Cell = readonly Span[];

export interface Column<Row> {
  title: string;
  cell: (row: Row) => Cell;
  /** When the table is too wide, the highest number is dropped first. */
  rank: number;
  /** It may be cut down to this width before any column is dropped. */
  minWidth?: number;
  /** Gives a shorter cell in place of one that is too wide, which would otherwise lose its end. */
  shorten?: (row: Row, width: number) => Cell;
  alignRight?: boolean;
}

const GAP = 2;

export const textOf = (span: Span): string => printable(typeof span === "string" ? span : span.text);

export const widthOf = (cell: Cell): number => cell.reduce((sum, span) => sum + width(textOf(span)), 0);

/** Cut to a width between graphemes, with an ellipsis. */
export function clip(cell: Cell, columns: number): Cell {
  if (widthOf(cell) <= columns) return cell;
  if (columns < 1) return [];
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

export const graphemesOf = (text: string): string[] =>
  [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

/**
 * Cuts a name to a width, and keeps the places where it differs from the others. The words around those places are
 * kept next, and then as much of its beginning as fits.
 */
export function keptApart(name: string, others: readonly string[], columns: number): string {
  if (widthOf([name]) <= columns) return name;
  const letters = graphemesOf(printable(name));
  const differences = others
    .filter((other) => other !== name)
    .map((other) => {
      let end = 0;
      const at = letters.findIndex((letter) => {
        end += letter.length;
        return !other.startsWith(letter, end - letter.length);
      });
      return at < 0 ? letters.length - 1 : at;
    });
  const places = [...new Set(differences)].sort((a, b) => b - a);
  const wordAround = (place: number): number[] => {
    const isBreak = (letter: string): boolean => /[-_/. ]/.test(letter);
    const start = letters.findLastIndex((letter, at) => at < place && isBreak(letter)) + 1;
    const end = letters.findIndex((letter, at) => at > place && isBreak(letter));
    return [...letters.keys()].slice(Math.max(start, place - 4), Math.min(end < 0 ? letters.length : end, place + 8));
  };
  const kept = new Set<number>();
  const shown = (): string =>
    letters.map((letter, at) => (kept.has(at) ? letter : at === 0 || kept.has(at - 1) ? "…" : "")).join("");
  for (const at of [...places, ...places.flatMap(wordAround), ...letters.keys()]) {
    if (kept.has(at)) continue;
    kept.add(at);
    if (width(shown()) > columns) kept.delete(at);
  }
  return shown();
}

/** Such as `+12 -3`. */
export function linesCell({ added, deleted }: { added: number; deleted: number }): Cell {
  return [
    added ? styled("green", `+${added}`) : "",
    added && deleted ? " " : "",
    deleted ? styled("red", `-${deleted}`) : "",
  ];
}

/** Aligned lines, a header first, no wider than `room`. A column with nothing in it is left out. */
export function table<Row>(columns: readonly Column<Row>[], rows: readonly Row[], room: number): Cell[] {
  const shown = columns
    .map((column) => ({ ...column, cells: rows.map(column.cell) }))
    .map((column) => ({ ...column, full: Math.max(0, ...column.cells.map(widthOf)) }))
    .filter(({ full }) => full > 0)
    .map((column) => ({ ...column, full: Math.max(column.full, column.title.length) }))
    .map((column) => ({ ...column, width: Math.min(column.full, column.minWidth ?? Infinity) }));
  const unusedWidth = (): number => room + GAP - shown.reduce((sum, column) => sum + column.width + GAP, 0);
  const byRank = shown.toSorted((a, b) => a.rank - b.rank);
  while (unusedWidth() < 0 && byRank.length > 1) shown.splice(shown.indexOf(byRank.pop() as (typeof shown)[number]), 1);
  for (const column of byRank) column.width = Math.max(1, Math.min(column.full, column.width + unusedWidth()));

  const line = (cellOf: (column: (typeof shown)[number]) => Cell): Cell => {
    const cells = shown.map((column) => clip(cellOf(column), column.width));
    const last = cells.findLastIndex((cell) => widthOf(cell) > 0);
    return shown.slice(0, last + 1).flatMap((column, at) => {
      const cell = cells[at] ?? [];
      const [gap, padding] = [" ".repeat(at > 0 ? GAP : 0), " ".repeat(column.width - widthOf(cell))];
      return column.alignRight ? [gap, padding, ...cell] : [gap, ...cell, at === last ? "" : padding];
    });
  };
  const rowLine = (row: Row, at: number): Cell =>
    line(({ cells, shorten, width }) => {
      const cell = cells[at] ?? [];
      return shorten && widthOf(cell) > width ? shorten(row, width) : cell;
    });
  return [line(({ title }) => [styled("dim", title)]), ...rows.map(rowLine)];
}
