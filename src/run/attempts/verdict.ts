// A reviewer gives its verdict in a file. Every agent can write one, whereas some print no final message, and what an
// agent prints may quote the prompt or the diff.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { readText, statOf } from "../../base/files.js";
import type { Outcome } from "./job.js";

export const VERDICT_FILE = "coppice-review.txt";

const MOST_CHARACTERS = 16_000;

/** Runs a reviewer in the worktree, and adds what it wrote to its outcome if it ended well. */
export async function withVerdict(worktree: string, review: () => Promise<Outcome>): Promise<Outcome> {
  const file = join(worktree, VERDICT_FILE);
  const clear = (): void => rmSync(file, { force: true, recursive: true });
  // The work under review must not bring its own verdict.
  clear();
  const outcome = await review();
  const text = outcome.ended === "done" && statOf(file)?.isFile() ? readText(file) : undefined;
  clear();
  return { ...outcome, verdict: text?.slice(0, MOST_CHARACTERS) };
}

export type Verdict = { approved: true } | { approved: false; objections: string };

/** Only a first line that says nothing but "approve" approves. Any other text objects. Undefined if there is none. */
export function readVerdict(text = ""): Verdict | undefined {
  const [first = "", ...rest] = text.trim().split(/\r?\n/);
  const word = /^\W*(?:verdict\W+)?(approved?|object)[^\w?]*$/i.exec(first)?.[1]?.toLowerCase();
  if (word?.startsWith("approve")) return { approved: true };
  const objections = (word ? rest : [first, ...rest]).join("\n").trim();
  return objections ? { approved: false, objections } : undefined;
}
