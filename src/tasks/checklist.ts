// Finds the check boxes of a Markdown file that are tasks, for each format that is a checklist. An open box that is
// neither a task nor a step of one gets a warning.

import { stripVTControlCharacters } from "node:util";
import { BULLET, CHECK_BOX, type Line, linesOf } from "./markdown-lines.js";
import { namesAcceptance, type Section, Sections } from "./markdown-sections.js";
import { limitError, MAX_TASKS, quoted, type SourceFile, type TaskEntry, type WarnAt } from "./source.js";

export interface Dialect {
  /** Whether a title begins with an id. Such a box is a task at any depth, and may have a mark such as `[-]`. */
  hasId?(title: string): boolean;
  /** Whether sections without tasks are worth the agent's reading. */
  asides: boolean;
}

/** A task, whose title is still all that follows its box. */
export interface Box extends TaskEntry {
  mark: string;
  passage: Section;
}

/** A list item, and the span of what is indented under it. */
interface Item {
  line: Line;
  section: Section;
  /** Set if the item is a task. */
  box: RegExpExecArray | undefined;
  end: number;
  /** The least indentation of those lines, which the description drops. */
  margin: number;
}

/** A box with a sign, an emoji or an o in it. Another letter, or a digit, is more often a tag or a reference. */
const markedBox = /^(\s*(?:[-*+]|\d{1,9}[.)])\s+\[)([\p{P}\p{S}oO]\uFE0F?)\](?![([:])/u;
const doneSign = /[xX✓✔✅☑]/;
const almostCheckBox = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s*)?\[(?: {0,3}|[-~/])\](?!\()/;
const boxInHeading = /^ {0,3}#{1,6}\s(?:.*\s)?\[[-~/ ]\](?:\s|$)/;
const boxInTable = /\|\s*(?:[-*] )?\[[-~/ ]\](?![([])/;
/** A line that begins something new, such as a quote, a table, a rule or a label, and so continues no list item. */
const beginsBlock = /^\s*(?:[>|<]|#{1,6}\s|[-*_=]{3}|\[.?\]|\*\*[^*]+\*\*(?::|\s*$)|\*\*[^*]+:\*\*)|:\s*$/;

function whyNotRun(text: string): string | undefined {
  const rule = 'a task is a top-level "- [ ] title".';
  const mark = markedBox.exec(text)?.[2];
  if (mark) return doneSign.test(mark) ? undefined : `this box is marked [${mark}], and is not run: ${rule}`;
  if (boxInHeading.test(text)) return `this check box in a heading is not run: ${rule}`;
  if (boxInTable.test(text)) return `this check box in a table is not run: ${rule}`;
  return almostCheckBox.test(stripVTControlCharacters(text)) ? `this check box is not run: ${rule}` : undefined;
}

class Scanner {
  readonly tasks: Item[] = [];
  readonly sections: Sections;
  /** The list items that are open, outermost first. Only a task with an id opens one inside another. */
  private readonly open: Item[] = [];
  /** The task that the line before belongs to. */
  private last: Item | undefined;
  /** A line such as `**Acceptance criteria:**`, while the list under it goes on. */
  private label: { text: string; hasList: boolean } | undefined;
  private readonly warnedLists = new Set<object>();

  constructor(
    private readonly source: SourceFile,
    private readonly warnAt: WarnAt,
    private readonly dialect: Dialect,
  ) {
    this.sections = new Sections(dialect.asides);
  }

  take(line: Line): void {
    const { open, last } = this;
    const { text, indent, literal } = line;
    this.last = undefined;
    const isBullet = !literal && BULLET.test(text);
    const isInside = ({ line: first }: Item): boolean => literal || indent > first.indent + (isBullet ? 1 : 0);
    open.length = open.findLastIndex(isInside) + 1;
    const around = open.at(-1);
    const isCode = literal || (indent >= 4 && !around);
    const box = isBullet && !isCode ? (CHECK_BOX.exec(text) ?? markedBox.exec(text) ?? undefined) : undefined;
    if (box && this.dialect.hasId?.(text.slice(box[0].length).trim())) this.begin(line, box);
    else if (around?.box) this.extend(around, line);
    else if (around || literal) this.passOver(line);
    else if (isBullet && !isCode) this.takeBullet(line, box);
    // A line that was wrapped without being indented.
    else if (last && !line.afterBlank && !line.opens && !beginsBlock.test(text) && !whyNotRun(text))
      this.extend(last, line);
    else {
      const isHeading = this.sections.enter(line);
      this.label = !isHeading && namesAcceptance(text) ? { text, hasList: false } : undefined;
      if (isHeading) this.warnOfBox(line);
      else this.passOver(line);
    }
  }

  private takeBullet(line: Line, box: RegExpExecArray | undefined): void {
    if (this.label?.hasList && line.afterBlank) this.label = undefined;
    if (this.label) this.label.hasList = true;
    const isPlain = box && CHECK_BOX.test(line.text);
    const { current } = this.sections;
    const criteria = this.label ?? (current.acceptance ? current : undefined);
    this.begin(line, isPlain && !criteria ? box : undefined);
    if (!isPlain) this.passOver(line);
    if (!isPlain || !criteria) return;
    this.sections.addProse(line);
    if (doneSign.test(box[2] ?? "") || this.warnedLists.has(criteria)) return;
    this.warnedLists.add(criteria);
    const name = quoted((this.label?.text ?? current.heading).replace(/[#*_:]/g, "").trim());
    const warning = `the boxes under ${name} are acceptance criteria, and are not run. If they are tasks, give them another heading.`;
    this.warnAt(this.source, line.offset, warning);
  }

  private begin(line: Line, box: RegExpExecArray | undefined): void {
    const item = { line, section: this.sections.current, box, end: line.offset, margin: 100 };
    this.open.push(item);
    if (!box) return;
    this.last = item;
    item.section.hasTasks = true;
    if (this.tasks.push(item) > MAX_TASKS) throw limitError(this.source.file);
  }

  private extend(item: Item, line: Line): void {
    const { offset, text, literal } = line;
    // A task's span cannot go on past a sub-task that is a task of its own.
    if (item !== this.tasks.at(-1)) {
      this.passOver(line);
      return;
    }
    item.end = offset + text.length;
    if (literal) return;
    if (line.indent > 0) item.margin = Math.min(item.margin, text.length - text.trimStart().length);
    this.last = item;
  }

  private passOver(line: Line): void {
    if (line.literal || !this.warnOfBox(line)) this.sections.addProse(line);
  }

  private warnOfBox({ offset, text }: Line): boolean {
    const why = whyNotRun(text);
    if (why) this.warnAt(this.source, offset, why);
    return why !== undefined;
  }
}

function descriptionOf({ line, end, margin }: Item, source: SourceFile): string {
  return source.text
    .slice(line.offset + line.text.length, end)
    .replace(/\r\n?/g, "\n")
    .replace(new RegExp(`^[ \\t]{1,${margin}}`, "gm"), "")
    .replace(/^\s*\n/, "");
}

function boxOf(item: Item, source: SourceFile): Box {
  const { offset, text } = item.line;
  const [whole = "", before = "", mark = ""] = item.box ?? [];
  const start = offset + before.length;
  return {
    id: undefined,
    title: text.slice(whole.length).trim(),
    description: descriptionOf(item, source),
    dependsOn: [],
    allowEmpty: false,
    completed: doneSign.test(mark),
    source,
    offset,
    section: item.section.heading,
    passage: item.section,
    mark,
    tickEdit: (completed) => ({ start, end: start + mark.length, text: completed ? "x" : " " }),
  };
}

export function readChecklist(source: SourceFile, warnAt: WarnAt, dialect: Dialect): Box[] {
  const scanner = new Scanner(source, warnAt, dialect);
  for (const line of linesOf(source)) scanner.take(line);
  scanner.sections.leave(1);
  return scanner.tasks.map((item) => boxOf(item, source));
}
