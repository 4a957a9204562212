import type { Line } from "./markdown-lines.js";
import { PASSAGE_LIMIT, type Passage } from "./passages.js";

export interface Section extends Passage {
  level: number;
  parent?: Section | undefined;
  /** It, or a section around it, is headed as a list of acceptance criteria. */
  acceptance: boolean;
  /** It, or a section inside it, has a task. */
  hasTasks: boolean;
}

const acceptanceWords =
  /^(?:(?:final|overall|general|global) )?(?:(?:acceptance|success|exit|completion) (?:criteria|checklist)|acceptance|definition of done|done when)$/;

/** Whether a heading or a label says so and nothing else, apart from numbers, emphasis and a remark in brackets. */
export function namesAcceptance(text: string): boolean {
  if (text.length > 100) return false;
  const words = text.replace(/\(.*\)/, "").match(/\p{L}+/gu) ?? [];
  return acceptanceWords.test(words.join(" ").toLowerCase());
}

function append(section: Section, text: string): void {
  if (section.text.length <= PASSAGE_LIMIT) section.text += text;
}

/** Follows a Markdown file's headings, and gathers the prose under each. */
export class Sections {
  current: Section = { heading: "", text: "", level: 0, acceptance: false, hasTasks: false };
  private inComment = false;

  /** With `asides`, a section that has no tasks, such as an overview, counts as prose of the section around it. */
  constructor(private readonly asides: boolean) {}

  /** Begins a section, if the line is a heading. */
  enter({ text }: Line): boolean {
    const level = /^ {0,3}(#{1,6})\s/.exec(text)?.[1]?.length;
    if (!level) return false;
    this.leave(level);
    const parent = this.current;
    const acceptance = parent.acceptance || namesAcceptance(text);
    this.current = { heading: text.trim(), text: "", level, parent, acceptance, hasTasks: false };
    return true;
  }

  /** Ends the open sections of this level and deeper. */
  leave(level: number): void {
    for (let done = this.current; done.parent && done.level >= level; done = this.current) {
      this.current = done.parent;
      if (done.hasTasks) this.current.hasTasks = true;
      else if (this.asides && done.text !== "") append(this.current, `\n\n${done.heading}\n\n${done.text.trim()}`);
    }
  }

  addProse({ text, literal, afterBlank }: Line): void {
    if (!literal) this.inComment = /^\s*<!--/.test(text);
    const isRule = !literal && /^\s*[-*_]{3,}\s*$/.test(text);
    if (!this.inComment && !isRule) append(this.current, `${afterBlank ? "\n\n" : "\n"}${text}`);
  }
}
