// A service has a terminal, so that it prints each line at once, and tmux copies what it prints to a log.

import { truncateSync } from "node:fs";
import { lastLines, printableLines } from "../../agents/lines.js";
import { readFrom, statOf, writeAtomically } from "../../base/files.js";
import { serviceFile } from "./store.js";

/** A log that has grown past this is emptied, and its end is kept in a second file. */
const LOG_LIMIT = 8 * 2 ** 20;
const KEPT_BYTES = 2 ** 20;
const TAIL_BYTES = 16 * 2 ** 10;
const TAIL_LINES = 20;

/** How the line begins that the host prints after all of a service's own output. */
export const EXIT_NOTE = "[coppice: exited with code";

/** The end of a service's output, as it was written. */
export function outputTail(gitDir: string, name: string): string {
  const parts = (["old", "log"] as const).map((kind) => readFrom(serviceFile(gitDir, name, kind), -TAIL_BYTES));
  return Buffer.concat(parts).subarray(-TAIL_BYTES).toString();
}

/** The last lines that a service printed itself, fit to show. */
export function lastOutput(gitDir: string, name: string): string {
  const lines = lastLines(printableLines(outputTail(gitDir, name)), TAIL_LINES + 1);
  return lines
    .filter((line) => !line.startsWith(EXIT_NOTE))
    .slice(-TAIL_LINES)
    .join("\n");
}

/** Keeps the log of a service that runs for weeks from filling the disk. */
export function limitLog(gitDir: string, name: string): void {
  const log = serviceFile(gitDir, name, "log");
  if ((statOf(log)?.size ?? 0) <= LOG_LIMIT) return;
  const end = readFrom(log, -KEPT_BYTES);
  truncateSync(log);
  writeAtomically(serviceFile(gitDir, name, "old"), end);
}
