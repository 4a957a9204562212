import { plural } from "../../base/text.js";
import type { Line, Span } from "../../cli/output.js";
import { styled } from "../../cli/output.js";
import type { Cell } from "../../cli/views/table.js";
import type { Dialog } from "../board.js";
import type { Editor } from "../editor.js";
import type { Size } from "./text.js";
import { expandTabs, topFor, wrap } from "./text.js";

/** The lines around the cursor. Text that could not be on the screen is never measured, so a long paste costs little. */
function editorLines({ before, after, letter }: Editor, { width, height }: Size): Cell[] {
  const hasLetter = letter !== "" && letter !== "\n";
  const above = expandTabs(before.slice(-width * height)).split("\n");
  const below = expandTabs(after.slice(hasLetter ? letter.length : 0, width * height)).split("\n");
  const cursor: Span = styled("inverse", hasLetter ? letter : " ");
  const current = wrap([above.pop() ?? "", cursor, below.shift() ?? ""], width);
  const earlier = above.flatMap((line) => wrap(line, width));
  const lines = [...earlier, ...current, ...below.flatMap((line) => wrap(line, width))];
  const at = earlier.length + current.findIndex((line) => line.some((span) => typeof span !== "string" && span.text));
  const top = topFor(at, lines.length, height);
  return lines.slice(top, top + height);
}

/** Of too many lines, the middle goes: an error begins with its cause, and ends with its hint. */
export function fitted(lines: readonly Line[], { width, height }: Size): Cell[] {
  const all = lines.flatMap((line) => wrap(line, width));
  if (all.length <= height) return all;
  const [first, last] = [Math.ceil((height - 1) / 2), Math.floor((height - 1) / 2)];
  const gap = [styled("dim", `… ${plural(all.length - first - last, "more line")}`)];
  return [...all.slice(0, first), gap, ...all.slice(all.length - last)];
}

export function dialogLines({ lines, editor }: Dialog, { width, height }: Size): Cell[] {
  if (!editor) return fitted(lines, { width, height });
  const head = fitted(lines, { width, height: Math.ceil(height / 3) });
  return [...head, ...editorLines(editor, { width, height: Math.max(1, Math.min(10, height - head.length)) })];
}
