import type { LastWords } from "../base/task.js";
import { EntryStream, type StreamEntry } from "./entries/stream.js";
import { lastLines, lineReader, oneLine, printableLines } from "./lines.js";

/** A long message keeps its start, and more of its end, where a question stands. */
const [KEPT_START, KEPT_END] = [500, 1500];
const GAP = " […] ";
const MOST_REFUSED = 10;
/** How many lines count as the last message of an agent that prints plain text. */
const LAST_LINES = 10;

const bounded = (text: string): string =>
  text.length > KEPT_START + GAP.length + KEPT_END ? text.slice(0, KEPT_START) + GAP + text.slice(-KEPT_END) : text;

/** The latest few of these calls, each once. */
export const latestRefused = (calls: readonly string[]): string[] => [...new Set(calls)].slice(-MOST_REFUSED);

/** Follows an agent's stdout for its last message and its refused tool calls, in constant memory. */
export class LastWordsReader {
  readonly read: (chunk: Buffer) => void;
  readonly #cwd: string;
  #message = "";
  #refused: string[] = [];

  /** Paths are made relative to `cwd`. */
  constructor(cwd: string) {
    const stream = new EntryStream();
    this.#cwd = cwd;
    this.read = lineReader("{", (line) => {
      for (const entry of stream.read(line) ?? []) this.#add(entry);
    });
  }

  /** `tail` is the end of the output of an agent that may print plain text. It serves if no event had a message. */
  close(tail = ""): LastWords {
    this.read(Buffer.from("\n"));
    const plain = lastLines(tail, LAST_LINES).filter((line) => !line.startsWith('{"'));
    const message = this.#message || bounded(plain.join("\n"));
    return {
      summary: printableLines(this.#relative(message)).trim() || undefined,
      refused: this.#refused.length > 0 ? this.#refused : undefined,
    };
  }

  #relative(text: string): string {
    return text.replaceAll(`${this.#cwd}/`, "");
  }

  #add(entry: StreamEntry): void {
    if (entry.kind === "message" && (entry.continues || entry.text.trim()))
      this.#message = bounded((entry.continues ? this.#message : "") + entry.text);
    if (entry.kind === "refusal")
      this.#refused = latestRefused([...this.#refused, oneLine(this.#relative(entry.call ?? "a tool call"), 200)]);
  }
}
