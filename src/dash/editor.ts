import { graphemesOf } from "../cli/views/table.js";
import type { Key } from "./keys.js";

/** Segmenting is slow on long text, and no letter with its marks is longer than this. */
const LONGEST_LETTER = 64;

/** Text that is being typed, in two parts around the cursor. */
export class Editor {
  before: string;
  after = "";

  constructor(text = "") {
    this.before = text;
  }

  get text(): string {
    return this.before + this.after;
  }

  /** The letter under the cursor. */
  get letter(): string {
    return graphemesOf(this.after.slice(0, LONGEST_LETTER))[0] ?? "";
  }

  #moveTo(at: number): void {
    [this.before, this.after] = [this.text.slice(0, at), this.text.slice(at)];
  }

  #cutFrom(at: number): void {
    this.before = this.before.slice(0, at);
  }

  press({ name, text }: Key): void {
    if (text !== undefined) {
      this.before += text;
      return;
    }
    const { before, after, letter } = this;
    const left = before.length - (graphemesOf(before.slice(-LONGEST_LETTER)).at(-1)?.length ?? 0);
    const word = before.length - (/\S*\s*$/.exec(before.slice(-200))?.[0].length ?? 0);
    const lineStart = before.lastIndexOf("\n") + 1;
    const lineEnd = before.length + `${after}\n`.indexOf("\n");
    if (name === "backspace") this.#cutFrom(left);
    else if (name === "delete") this.after = after.slice(letter.length);
    else if (name === "ctrl-w") this.#cutFrom(word);
    else if (name === "ctrl-u") this.#cutFrom(0);
    else if (name === "left") this.#moveTo(left);
    else if (name === "right") this.#moveTo(before.length + letter.length);
    else if (name === "home" || name === "ctrl-a") this.#moveTo(lineStart);
    else if (name === "end" || name === "ctrl-e") this.#moveTo(lineEnd);
    else if (name === "up") this.#moveTo(Math.max(0, lineStart - 1));
    else if (name === "down") this.#moveTo(lineEnd + 1);
  }
}
