// Compares two versions of a task file, to tell what changed in its done marks from what else did.

import { toCoppiceError } from "../base/errors.js";
import { addTo } from "../base/maps.js";
import { EntryIndex, idsOf, wordingOf } from "./identity.js";
import { applyEdits, type SourceFile, type TaskEntry } from "./source.js";
import { markedText, type Parse } from "./tick.js";

const BOX = /\[[-~xX]\]/g;
const STATE = "true|false|yes|no|done|completed?|closed|finished|pending|open|to[-_ ]?do|in[-_ ]?progress|review";
const STAMP = String.raw`(?:closed|updated|completed)_?(?:at|date)"?: *(?:null|["']?\d{4}-[\d\-T :.Z+]*["']?)`;

/** A key and its value wherever YAML or JSON can have one: on a line of its own, or between commas. */
const fieldPattern = (field: string): RegExp =>
  new RegExp(
    String.raw`^[ \t]*"?${field},?[ \t]*(?:\r?\n|$)|,\s*"?${field}|(?<=[{-]\s{0,80})"?${field}(?:,\s*)?`,
    "gim",
  );

/** What an agent or its tool writes when it begins or finishes a task. */
const ANY_MARK = fieldPattern(String.raw`(?:(?:completed|passes|done|status)"?: *["']?(?:${STATE})\b["']?|${STAMP})`);

/** What ticking and unticking leave behind, or write differently each time. */
const TRACE = fieldPattern(String.raw`(?:(?:completed|passes|done)"?: *false\b|${STAMP})`);

/** The text without the spacing that tools change in passing: at the ends of lines, and between the tokens of JSON. */
function withoutLayout(text: string, file: string): string {
  if (/\.(json|jsonl|ndjson)$/i.test(file)) return text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
  return text.replace(/(?<![ \t\r])[ \t\r]+$/gm, "").trimEnd();
}

const withoutMarks = (text: string, file: string): string =>
  withoutLayout(text.replace(BOX, "[ ]"), file).replace(ANY_MARK, "").trimEnd();

/**
 * Whether two texts of a file differ by no more than a tick that was made and taken back, so that one may replace the
 * other. Git may convert line endings, and a tick may add the last. Any other spacing is an edit of the user's.
 */
export function sameButForTraces(a: string, b: string, file: string): boolean {
  const plain = (text: string): string =>
    (/\.(md|markdown)$/i.test(file) ? text : text.replace(TRACE, "")).replaceAll("\r\n", "\n").replace(/\n$/, "");
  return plain(a) === plain(b);
}

/** A version's entries. One that does not parse has none. */
export function entriesOf(parse: Parse, source: SourceFile): TaskEntry[] {
  try {
    return parse(source);
  } catch (error) {
    if (toCoppiceError(error).code !== "bad-task-file") throw error;
    return [];
  }
}

/** For each entry of one version, the entry that it is in the other, where that is certain. */
function counterparts(entries: readonly TaskEntry[], others: readonly TaskEntry[]): Map<TaskEntry, TaskEntry> {
  const [own, index, ids] = [new EntryIndex(entries), new EntryIndex(others), idsOf(entries)];
  return new Map(
    entries.flatMap((entry, at) => {
      const other = index.find({ ...entry, id: ids[at] ?? "", origin: own.originOf(entry) });
      return other ? [[entry, other] as const] : [];
    }),
  );
}

/** Like `counterparts`, but it also pairs the entries that were reworded, if as many are left over on each side. */
function likelyCounterparts(entries: readonly TaskEntry[], others: readonly TaskEntry[]): Map<TaskEntry, TaskEntry> {
  const pairs = counterparts(entries, others);
  const taken = new Set(pairs.values());
  const [left, right] = [entries.filter((entry) => !pairs.has(entry)), others.filter((other) => !taken.has(other))];
  const open = right.find(({ completed }) => !completed);
  left.forEach((entry, at) => {
    // Where tasks came or went as well, any newly ticked one may be an open one in other words.
    const other = left.length === right.length ? right[at] : entry.completed ? open : undefined;
    if (other) pairs.set(entry, other);
  });
  return pairs;
}

/** The text from each entry to the next. The text before the first has no entry. */
function piecesOf({ text }: SourceFile, entries: readonly TaskEntry[]): Map<TaskEntry | undefined, string> {
  const sorted = [undefined, ...entries.toSorted((a, b) => a.offset - b.offset)];
  // In Markdown an entry's box stands earlier on the line. JSON can have many entries on one.
  const starts = sorted.map((entry, at) => {
    if (!entry) return 0;
    const previous = sorted[at - 1]?.offset ?? 0;
    const lineBreak = text.slice(previous, entry.offset).lastIndexOf("\n");
    return lineBreak < 0 && at > 1 ? entry.offset : previous + lineBreak + 1;
  });
  return new Map(sorted.map((entry, at) => [entry, text.slice(starts[at], starts[at + 1])]));
}

/** Puts back the boxes of the lines that are otherwise unchanged. */
function withOldBoxes(piece: string, old: string): string {
  const blank = (line: string): string => line.replace(BOX, "[ ]");
  const oldLines = new Map<string, string[]>();
  for (const line of old.split("\n").reverse()) addTo(oldLines, blank(line), line);
  return piece
    .split("\n")
    .map((line) => oldLines.get(blank(line))?.pop() ?? line)
    .join("\n");
}

/** Empties the newly marked boxes by their lines alone, since one that is optional or begun may be no entry. */
function withoutNewBoxMarks(text: string, original: string): string {
  const oldLines = new Set(original.split("\n"));
  const restored = (line: string): string => {
    const open = line.replace(/\[[^\s\]]\uFE0F?\]/u, "[ ]");
    return !oldLines.has(line) && oldLines.has(open) ? open : line;
  };
  return text.split("\n").map(restored).join("\n");
}

/** The edited text with the marks of the original. Where only marks changed, the original's very bytes come back. */
export function withOriginalMarks(parse: Parse, original: SourceFile, given: SourceFile): string {
  const { file } = given;
  // No mark has changed, so the new layout is the work itself, as of a formatter.
  if (withoutLayout(given.text, file) === withoutLayout(original.text, file)) return given.text;
  const edited = { ...given, text: withoutNewBoxMarks(given.text, original.text) };
  const plain = (text: string): string => withoutMarks(text, file);
  const [before, after] = [entriesOf(parse, original), entriesOf(parse, edited)];
  const pairs = likelyCounterparts(after, before);
  const isReworded = (entry: TaskEntry | undefined): boolean => {
    const old = entry && pairs.get(entry);
    return entry !== undefined && (!old || wordingOf(old) !== wordingOf(entry));
  };
  if (!after.some(isReworded) && plain(edited.text) === plain(original.text)) return original.text;
  const oldPieces = piecesOf(original, before);
  const pieces = [...piecesOf(edited, after)].map(([entry, piece]) => {
    const old = entry && !pairs.has(entry) ? "" : (oldPieces.get(entry && pairs.get(entry)) ?? "");
    return !isReworded(entry) && piece.trim() && plain(piece) === plain(old) && piece.endsWith(old.slice(-1))
      ? old
      : withOldBoxes(piece, old);
  });
  // Pieces of two layouts need not fit together.
  const joined = entriesOf(parse, { ...edited, text: pieces.join("") });
  const fits = joined.length === after.length && joined.every((entry, at) => entry.title === after[at]?.title);
  const [text, entries] = fits ? [pieces.join(""), joined] : [edited.text, after];
  const edits = after.flatMap((entry, at) => {
    const [was, now] = [pairs.get(entry)?.completed, entries[at]];
    return now && was !== undefined && was !== now.completed ? now.tickEdit(was) : [];
  });
  return applyEdits(text, edits);
}

/** The text of `onto` with the ticks and unticks that lead from `from` to `to`, for the tasks that it still has. */
export function carryMarks(parse: Parse, from: SourceFile, to: SourceFile, onto: SourceFile): string {
  const [after, entries] = [parse(to), parse(onto)];
  const [earlier, target] = [counterparts(after, parse(from)), counterparts(after, entries)];
  const marks = after.flatMap((entry) => {
    const there = target.get(entry);
    return there && earlier.get(entry)?.completed !== entry.completed ? [[there, entry.completed] as const] : [];
  });
  return markedText(onto, entries, new Map(marks), parse);
}
