// Turns a task's log into a transcript. The log is the output of setup, agents and verify as it came, with coppice's
// notes between. It may be cut off anywhere, and a line of it may hold a whole file.

import { EntryStream, type StreamEntry } from "../../agents/entries/stream.js";
import { printableLines } from "../../agents/lines.js";
import { plural, printable } from "../../base/text.js";
import { hasEnded, type Stage } from "../state/task-state.js";
import { type Note, readNote, stageNote } from "./notes.js";

const LONGEST_LINE = 2000;
const LONGEST_MESSAGE = 20_000;
/** For a line of a tool's output, and for what is left of an event that was cut. */
const SHORT_LINE = 200;
/** How many lines are shown from the start and from the end of a tool's output. */
const [FIRST_LINES, LAST_LINES] = [2, 4];

const twoDigits = (...numbers: number[]): string[] => numbers.map((number) => String(number).padStart(2, "0"));

function localTime(at: Date): string {
  const day = twoDigits(at.getFullYear(), at.getMonth() + 1, at.getDate()).join("-");
  return `${day} ${twoDigits(at.getHours(), at.getMinutes(), at.getSeconds()).join(":")}`;
}

export interface ReadableOptions {
  /** The directory that holds the tasks' worktrees. Paths are shown from the top of a worktree. */
  worktreesDir: string;
  /** The task is a command, whose output is never an agent's events. Those of its repairs still are. */
  isShellTask?: boolean | undefined;
  /** The reading begins in the middle of the log. */
  isCut?: boolean | undefined;
}

export class ReadableLog {
  readonly #options: ReadableOptions;
  readonly #worktree: RegExp;
  /** Undefined while the output is not an agent's. */
  #stream: EntryStream | undefined = new EntryStream();
  /** The start of a line whose end has not come yet. */
  #open = "";
  /** The next line is the rest of one whose start is lost. */
  #isCut: boolean;
  /** A message is being written piece by piece, and lacks its newline. */
  #inMessage = false;
  #lastCall: string | undefined;
  /** The notes since the latest attempt began. */
  readonly #notes = new Set<string>();
  #attempts = 0;

  constructor(options: ReadableOptions) {
    this.#options = options;
    this.#isCut = options.isCut ?? false;
    this.#worktree = new RegExp(`${options.worktreesDir.replace(/[^\w/]/g, "\\$&")}/[^/\\s]+/`, "g");
  }

  /** Takes the next piece of the log, and returns the next piece of the transcript. */
  read(text: string): string {
    const lines = text.split("\n");
    lines[0] = this.#open + lines[0];
    this.#open = lines.pop() ?? "";
    return lines.map((line) => this.#line(line)).join("");
  }

  /** Returns what was held back for want of a newline, and how the task has ended, unless the log has said that. */
  end(stage?: Stage): string {
    const rest = (this.#open ? this.read("\n") : "") + this.#print();
    if (!stage || !hasEnded(stage)) return rest;
    const text = stageNote(stage) ?? `${stage.status}${stage.commit ? ` as ${stage.commit.slice(0, 7)}` : ""}`;
    return this.#notes.has(printable(text)) ? rest : rest + this.#note({ text, at: undefined, before: "" });
  }

  #clipped(text: string, most: number): string {
    const shown = printableLines(text.slice(0, 2 * most).replace(this.#worktree, ""));
    const isWhole = shown.length <= most && text.length <= 2 * most;
    return isWhole ? shown : `${shown.slice(0, most)}… (${text.length} characters in all)`;
  }

  #print(...lines: string[]): string {
    const endOfMessage = this.#inMessage ? "\n" : "";
    this.#inMessage = false;
    return endOfMessage + lines.map((line) => `${line}\n`).join("");
  }

  #line(line: string): string {
    const isCut = this.#isCut;
    this.#isCut = false;
    const note = readNote(line);
    if (note) return (note.before && this.#line(note.before)) + this.#note(note);
    const entries = this.#stream?.read(line);
    if (entries) return entries.map((entry) => this.#entry(entry)).join("");
    // A progress bar draws each of its states over the last.
    const drawn = line.trimEnd();
    const isBrokenEvent = this.#stream !== undefined && (isCut || line.startsWith('{"'));
    const text = this.#clipped(drawn.slice(drawn.lastIndexOf("\r") + 1), isBrokenEvent ? SHORT_LINE : LONGEST_LINE);
    return this.#print(text && `  ${text}`);
  }

  #note({ text, at, attempt }: Note): string {
    const time = at ? ` (${localTime(at)})` : "";
    if (attempt) this.#notes.clear();
    this.#notes.add(text);
    this.#isCut = text.startsWith("the log is full");
    if (text.startsWith("verify ")) this.#stream = undefined;
    if (!attempt) return this.#print(`-- ${this.#clipped(text, LONGEST_LINE)}${time}`);
    const isTask = attempt.role === "task";
    const gap = this.#attempts > 0 ? [""] : [];
    this.#stream = isTask && this.#options.isShellTask ? undefined : new EntryStream();
    const what = !isTask ? attempt.role : this.#options.isCut ? "attempt" : `attempt ${++this.#attempts}`;
    return this.#print(...gap, `== ${what}, from ${attempt.from}${time}`);
  }

  #callLine(call: string): string {
    this.#lastCall = call;
    return `> ${printable(this.#clipped(call, 2 * SHORT_LINE))}`;
  }

  #outputLines(output: string): string[] {
    const lines = output.split("\n").filter((line) => line.trim() !== "");
    const hidden = lines.length - FIRST_LINES - LAST_LINES;
    if (hidden > 1) lines.splice(FIRST_LINES, hidden, `… (${plural(hidden, "line")})`);
    return lines.map((line) => `  | ${this.#clipped(line.trimEnd(), SHORT_LINE)}`);
  }

  #entry(entry: StreamEntry): string {
    switch (entry.kind) {
      case "message": {
        const start = entry.continues && this.#inMessage ? "" : this.#print();
        const text = this.#clipped(entry.text, LONGEST_MESSAGE);
        this.#inMessage = !text.endsWith("\n");
        this.#lastCall = undefined;
        return start + text;
      }
      case "call":
        return this.#print(this.#callLine(entry.text));
      case "problem":
        return this.#print(`! ${printable(this.#clipped(entry.text, LONGEST_LINE))}`);
      default: {
        const mark = entry.kind === "refusal" ? ["  ! refused"] : entry.failed ? ["  ! failed"] : [];
        const lines = [...this.#outputLines(entry.text), ...mark];
        // Calls can run side by side, so one that is not the last to be shown is shown again.
        const call = lines.length > 0 && entry.call !== this.#lastCall ? entry.call : undefined;
        return this.#print(...(call ? [this.#callLine(call)] : []), ...lines);
      }
    }
  }
}
