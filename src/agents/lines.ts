import { stripVTControlCharacters } from "node:util";
import { printable } from "../base/text.js";

/** Longer lines hold a tool's output or a whole file, never an error or a result. */
const LONGEST_LINE = 2 ** 20;

/** Splits chunks of output into lines. It passes over those too long to hold, and those that lack `marker`. */
export function lineReader(marker: string, onLine: (line: string) => void): (chunk: Buffer) => void {
  const decoder = new TextDecoder();
  /** Undefined while inside a line that is too long. */
  let open: string | undefined = "";
  return (chunk) => {
    const arrived = decoder.decode(chunk, { stream: true });
    const end = arrived.lastIndexOf("\n");
    if (end >= 0) {
      const whole = open === undefined ? arrived.slice(arrived.indexOf("\n"), end) : open + arrived.slice(0, end);
      if (whole.includes(marker)) for (const line of whole.split("\n")) if (line.includes(marker)) onLine(line);
      open = "";
    }
    open = open !== undefined && open.length <= LONGEST_LINE ? open + arrived.slice(end + 1) : undefined;
  };
}

export function lastLines(output: string, wanted: number): string[] {
  return output
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "")
    .slice(-wanted);
}

/** The start of some output, fit to show. */
export function oneLine(text: string, width: number): string {
  return printable(stripVTControlCharacters(text.slice(0, 4 * width)))
    .trim()
    .slice(0, width);
}

/** Text of several lines, fit to show. Its newlines and tabs stay. */
export function printableLines(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r+(?=\n)/g, "")
    .replace(/[^\n\t]+/g, printable);
}
