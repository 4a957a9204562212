// The dashboard's hold on the terminal. It draws on the alternate screen, so the user's own comes back untouched.

const { stdin, stdout } = process;

/** The alternate screen, no cursor, no wrapping at the margin, and marks around pasted text. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

export class Terminal {
  #held = false;
  #painted: readonly string[] = [];

  get held(): boolean {
    return this.#held;
  }

  take(): void {
    this.#held = true;
    this.forget();
    stdin.setRawMode(true).resume();
    stdout.write(ENTER);
  }

  release(): void {
    if (!this.#held) return;
    this.#held = false;
    stdout.write(LEAVE);
    stdin.setRawMode(false).pause();
  }

  /** Makes the next paint a whole one. */
  forget(): void {
    this.#painted = [];
  }

  /** Writes the lines that differ from those on the screen. */
  paint(lines: readonly string[]): void {
    const changes = lines.map((line, row) => (line === this.#painted[row] ? "" : `\x1b[${row + 1}H\x1b[2K${line}`));
    this.#painted = lines;
    const text = changes.join("");
    // A terminal that knows the two marks shows the frame all at once.
    if (text) stdout.write(`\x1b[?2026h${text}\x1b[?2026l`);
  }
}
