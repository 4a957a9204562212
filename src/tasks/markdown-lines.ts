// Reads line by line, with no Markdown library: a tick needs exact offsets, and a huge file must be refused quickly.

import { errorAt, type SourceFile } from "./source.js";

export interface Line {
  offset: number;
  text: string;
  /** In columns. */
  indent: number;
  /** Inside a code fence or a comment, where a check box is only an example. */
  literal: boolean;
  /** It opens such a fence or comment. */
  opens: boolean;
  afterBlank: boolean;
}

export const BULLET: RegExp = /^\s*(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
/** What leads up to a list item's mark, and the mark. */
export const CHECK_BOX: RegExp = /^(\s*(?:[-*+]|\d{1,9}[.)])\s+\[)([\sxX])\](?![([:])/;

const fence = /^\s*(?:[-*+] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const conflictMarker = /^<{7} /;
const frontMatter = /^---[ \t]*[\r\n]+[\w-]+:[\s\S]*?[\r\n]---[ \t]*(?=[\r\n]|$)/;

export function frontMatterOf(text: string): string {
  return frontMatter.exec(text)?.[0] ?? "";
}

function indentOf(text: string): number {
  let columns = 0;
  for (const character of /^\s*/.exec(text)?.[0] ?? "") columns += character === "\t" ? 4 - (columns % 4) : 1;
  return columns;
}

/** What ends the code fence or comment that a line opens. */
function closerOf(text: string): RegExp | undefined {
  const marks = fence.exec(text)?.[1];
  if (marks) return new RegExp(`^\\s*${marks[0]}{${marks.length},}\\s*$`);
  return /^\s*<!--/.test(text) && !text.includes("-->") ? /-->/ : undefined;
}

/** The lines after the front matter that are not blank. */
export function* linesOf(source: SourceFile): Generator<Line> {
  const start = frontMatterOf(source.text).length;
  let block: { offset: number; closer: RegExp; hidesTask: boolean } | undefined;
  let end = start;
  for (const { 0: text, index } of source.text.slice(start).matchAll(/[^\r\n]+/g)) {
    if (text.trim() === "") continue;
    const offset = start + index;
    if (!block && conflictMarker.test(text))
      throw errorAt(
        source,
        offset,
        "git has left a conflict here, so tasks would run twice. Keep each task once, ticked if either side has it ticked, and then `git add` the file.",
      );
    const closer = block ? undefined : closerOf(text);
    const afterBlank = offset - end > (source.text.startsWith("\r\n", end) ? 2 : 1);
    end = offset + text.length;
    yield { offset, text, indent: indentOf(text), literal: block !== undefined, opens: Boolean(closer), afterBlank };
    if (!block) block = closer && { offset, closer, hidesTask: false };
    else if (block.closer.test(text)) block = undefined;
    else block.hidesTask ||= CHECK_BOX.test(text);
  }
  if (block?.hidesTask) {
    throw errorAt(source, block.offset, "this code fence or comment is never closed, and hides the tasks after it.");
  }
}
