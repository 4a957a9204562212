// Confined code cannot reach the files in which an agent's state is kept. There `coppice report` appends a line to a
// file, and the coppice that started the code reads it and records the state.

import { appendFileSync } from "node:fs";
import * as z from "zod/mini";
import { parseEvent } from "../../agents/events.js";
import { readPlainFile } from "./plain-file.js";

/** Names that file, in confined code's environment. */
export const REPORTS_VARIABLE = "COPPICE_REPORTS";

const REPORT_SCHEMA = z.object({
  state: z.enum(["working", "waiting", "idle"]),
  message: z.optional(z.string()),
  approval: z.optional(z.boolean()),
});

export type Report = z.infer<typeof REPORT_SCHEMA>;

const MOST_BYTES = 2 ** 16;

export function appendReport(
  file: string,
  { state, message, approval }: Omit<Report, "state"> & { state: string },
): void {
  appendFileSync(file, `${JSON.stringify({ state, message: message?.slice(0, 4000), approval })}\n`);
}

/** Returns a function that gives the reports since its last call. */
export function reportReader(file: string): () => Report[] {
  let position = 0;
  return () => {
    const bytes = readPlainFile(file, position, MOST_BYTES);
    const whole = bytes.lastIndexOf("\n") + 1;
    position += whole;
    const lines = bytes.toString("utf8", 0, whole).split("\n");
    return lines.flatMap((line) => REPORT_SCHEMA.safeParse(parseEvent(line)).data ?? []);
  };
}
