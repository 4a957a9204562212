import { type Entry, MAX_TASKS, type Notice, overLimit, refuse, type Source } from "./source.js";

interface Line {
  offset: number;
  text: string;
  /** In columns. */
  indent: number;
  /** Inside a code fence or a comment, where a check box is only an example. */
  literal: boolean;
}

const bullet = /^\s*(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
const checkBox = /^(\s*(?:[-*+]|\d{1,9}[.)])\s+\[)([\sxX])\](?![([:])/;
const almostCheckBox = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s*)?\[ {0,3}\](?!\()/;
const fence = /^\s*(?:[-*+] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const frontMatter = /^---[ \t]*[\r\n]+[\w-]+:[\s\S]*?[\r\n]---[ \t]*(?=[\r\n]|$)/;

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

/** The lines that are not blank. */
function* linesOf(source: Source): Generator<Line> {
  const start = frontMatter.exec(source.text)?.[0].length ?? 0;
  let block: { offset: number; closer: RegExp; hidesTask: boolean } | undefined;
  for (const { 0: text, index } of source.text.slice(start).matchAll(/[^\r\n]+/g)) {
    if (text.trim() === "") continue;
    const offset = start + index;
    yield { offset, text, indent: indentOf(text), literal: block !== undefined };
    if (!block) {
      const closer = closerOf(text);
      block = closer && { offset, closer, hidesTask: false };
    } else if (block.closer.test(text)) block = undefined;
    else block.hidesTask ||= checkBox.test(text);
  }
  if (block?.hidesTask) {
    throw refuse(source, block.offset, "this code fence or comment is never closed, and hides the tasks after it.");
  }
}

/** A top-level list item, and the span of what is indented under it. */
interface Item {
  line: Line;
  section: string;
  end: number;
  margin: number;
}

function descriptionOf({ line, end, margin }: Item, source: Source): string {
  return source.text
    .slice(line.offset + line.text.length, end)
    .replace(/\r\n?/g, "\n")
    .replace(new RegExp(`^[ \\t]{1,${margin}}`, "gm"), "")
    .replace(/^\s*\n/, "");
}

function entryOf(item: Item, source: Source): Entry {
  const { offset, text } = item.line;
  const [whole = "", before = "", box = ""] = checkBox.exec(text) ?? [];
  const start = offset + before.length;
  return {
    id: undefined,
    title: text.slice(whole.length).trim(),
    description: descriptionOf(item, source),
    dependsOn: [],
    allowEmpty: false,
    completed: box.trim() !== "",
    source,
    offset,
    section: item.section,
    mark: (completed) => ({ start, end: start + 1, text: completed ? "x" : " " }),
  };
}

/** Reads line by line, as a tick needs exact positions and a refusal needs linear time. */
export function parseMarkdown(source: Source, notice: Notice): Entry[] {
  const tasks: Item[] = [];
  let open: Item | undefined;
  let section = "";
  for (const line of linesOf(source)) {
    const { text, indent, literal } = line;
    if (open && (literal || indent > open.line.indent + (bullet.test(text) ? 1 : 0))) {
      open.end = line.offset + text.length;
      if (!literal) open.margin = Math.min(open.margin, text.length - text.trimStart().length);
      if (open === tasks.at(-1)) continue;
    } else if (!literal) {
      const inCode = indent >= 4 && !open;
      open = bullet.test(text) && !inCode ? { line, section, end: line.offset, margin: 100 } : undefined;
      if (/^ {0,3}#{1,6}\s/.test(text)) section = text.trim();
      if (open && checkBox.test(text)) {
        if (tasks.push(open) > MAX_TASKS) throw overLimit(source.file);
        continue;
      }
    }
    if (!literal && almostCheckBox.test(text)) {
      notice(source, line.offset, 'this check box is not run: a task is a top-level "- [ ] title".');
    }
  }
  return tasks.map((item) => entryOf(item, source));
}
