import width from "fast-string-width";
import type { Line, Span } from "../../cli/output.js";
import { spansOf } from "../../cli/output.js";
import type { Cell } from "../../cli/views/table.js";
import { graphemesOf, textOf, widthOf } from "../../cli/views/table.js";

/** The room inside a panel. */
export interface Size {
  width: number;
  height: number;
}

export const expandTabs = (text: string): string => text.replaceAll("\t", "    ");

/** Breaks a line between words, and a word that is too long between its letters. */
export function wrap(line: Line, columns: number): Cell[] {
  if (widthOf(spansOf(line)) <= columns) return [spansOf(line)];
  const lines: Span[][] = [[]];
  let used = 0;
  for (const span of spansOf(line)) {
    const words = textOf(span).match(/\s+|\S+/g) ?? [];
    let text = "";
    const flush = (): void => {
      lines.at(-1)?.push(typeof span === "string" ? text : { ...span, text });
      text = "";
    };
    for (const piece of words.flatMap((word) => (width(word) > columns ? graphemesOf(word) : word))) {
      if (used + width(piece) > columns) {
        flush();
        lines.push([]);
        used = 0;
        if (piece.trim() === "" && typeof span === "string") continue;
      }
      text += piece;
      used += width(piece);
    }
    flush();
  }
  return lines;
}

/** The first line to show, so that the one at `at` is in the middle unless an end is near. */
export const topFor = (at: number, total: number, height: number): number =>
  Math.max(0, Math.min(at - Math.floor(height / 2), total - height));
