import { stripVTControlCharacters } from "node:util";
import { printable } from "../model/text.js";

/** Longer lines hold a tool's output or a whole file, never a verdict. */
const LONGEST_LINE = 2 ** 20;

/** Splits chunks of output into lines, and passes over those too long to hold. */
export function lineReader(onLine: (line: string) => void): (chunk: Buffer) => void {
  const decoder = new TextDecoder();
  let open: string | undefined = "";
  return (chunk) => {
    const [rest = "", ...begun] = decoder.decode(chunk, { stream: true }).split("\n");
    open = open !== undefined && open.length <= LONGEST_LINE ? open + rest : undefined;
    for (const next of begun) {
      if (open) onLine(open);
      open = next;
    }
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
