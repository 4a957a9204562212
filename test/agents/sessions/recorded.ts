import { readFileSync, utimesSync } from "node:fs";
import { write } from "../../support/sandbox.js";

/** Screens that the real program drew, by name. Each follows a line `=== NAME` in the agent's file. */
export function recordedScreens(agent: string): Record<string, string> {
  const parts = readFileSync(new URL(`screens/${agent}.txt`, import.meta.url), "utf8").split(/^=== (.*)\n/m);
  return Object.fromEntries(parts.flatMap((name, at) => (at % 2 ? [[name, parts[at + 1].trimEnd()]] : [])));
}

/** A time, as an agent records it, that is some minutes from now. */
export const inMinutes = (minutes: number): string => new Date(Date.now() + minutes * 60_000).toISOString();

export function writeRecords(path: string, records: object[], writtenAt = inMinutes(1)): void {
  write(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  utimesSync(path, new Date(writtenAt), new Date(writtenAt));
}
