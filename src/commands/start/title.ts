// An agent seldom commits, so `finish --commit` often has no commit to take its message from. The prompt says what the
// work is for, and `start` notes its first line as the worktree's title.

import { printable } from "../../base/text.js";
import { assumedRecord, updateRecord } from "../../repo/worktree-record.js";
import { type GivenOptions, usesPrompt } from "./hints.js";

const LONGEST_SUBJECT = 72;

/** The first line that has text, without a heading's or a bullet's mark, and cut between words. */
function titleOf(prompt: string): string | undefined {
  const [first = ""] = prompt.trim().split(/\r?\n/);
  const line = printable(first)
    .replace(/^(#+|[-*])\s+/, "")
    .trim();
  const letters = [...line];
  if (letters.length <= LONGEST_SUBJECT) return line || undefined;
  return `${letters
    .slice(0, LONGEST_SUBJECT - 1)
    .join("")
    .replace(/\s+\S*$/, "")}…`;
}

/** A later prompt is a follow-up, so the first title stays until the worktree is reset. */
export function noteTitle(gitDir: string, options: GivenOptions, wasReset: boolean): void {
  const title = options.prompt !== undefined && usesPrompt(options) ? titleOf(options.prompt) : undefined;
  if (wasReset || (title !== undefined && assumedRecord(gitDir).title === undefined)) updateRecord(gitDir, { title });
}
