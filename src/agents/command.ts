// Explains the failures of an agent command, which can be any program. It has no events, so there are only its exit
// code and its last lines of output to go by.

import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { findProgram } from "../base/files.js";
import { type LaunchOptions, runProgram } from "../base/subprocess.js";
import type { AgentFailure } from "./adapter.js";
import { limitInLine } from "./limits.js";
import { lastLines } from "./lines.js";

/** The exit code for "try again later" in sysexits.h, with which an agent command can report a rate limit. */
const EX_TEMPFAIL = 75;

const SHELL_BUILTINS = new Set(
  `. : [ alias bg break builtin case cd command continue declare echo eval exec exit export false fg for function
  getopts hash if jobs kill let local printf pwd read readonly return select set shift shopt source test time times trap
  true type typeset ulimit umask unalias unset until wait while`.split(/\s+/),
);

/** The word that names the program, still in shell syntax. Undefined if only running the line would tell. */
function firstWord(command: string): string | undefined {
  const word =
    /^\s*(?:(?!PATH=)\w+=[^\s'"`(\\;&|]*[ \t]+)*((?:'[^']*'|"[^"`(\\]*"|[^\s'"`()\\;&|<>#=])+)(?=[\s;&|]|$)(?!\s*\()/;
  return word.exec(command)?.[1];
}

/** A short name for an agent command. */
export function programOf(command: string): string {
  const word = firstWord(command)?.replace(/['"]/g, "");
  return word && !SHELL_BUILTINS.has(word) ? basename(word) : "command";
}

/** The command's program, if it is certain, before any worktree exists, that it cannot be run. */
export function missingBeforeStart(command: string): string | undefined {
  const word = firstWord(command);
  if (!word || SHELL_BUILTINS.has(word) || command.includes("||")) return undefined;
  return /^(\/[\w./+@-]+|\w[\w.+-]*)$/.test(word) && !findProgram(word) ? word : undefined;
}

/**
 * The command's program, if the shell cannot run it in the worktree. Exit code 127 alone does not show that, since it
 * may come from something that the program started.
 */
export async function missingInWorktree(command: string, options: LaunchOptions): Promise<string | undefined> {
  const word = firstWord(command);
  if (!word) return undefined;
  const probe = `set -- ${word}; p=$(command -v "$1") && case $p in */*) [ -f "$p" ] && [ -x "$p" ];; esac`;
  return (await runProgram("/bin/sh", ["-c", probe], options)).code === 0 ? undefined : word;
}

const saysRateLimit =
  /\brate[ _-]?limit(?:ed\b|[ _]?error\b|[ _](?:exceeded|reached|hit)\b)|\b(?:hit|reached|exceeded) (?:\w+ ){0,2}rate[ -]limit\b|\btoo many requests\b|\b429\b.*\brate[ _-]?limit\b|\brate[ _-]?limit\b.*\b429\b|^(?:\w*error\W+)?rate[ -]limit\W*$/i;

/**
 * A failing test of a rate limiter prints the same words as a real limit, so lines that look like a test's do not
 * count.
 */
const saysTestFailed = /\b(?:expected|assert\w*|not ok|tests?|specs?)\b|[✗✕×]/i;

/** The last lines of output that may be the program's own word on why it ended. */
const closingLines = (output: string, wanted: number): string[] =>
  lastLines(stripVTControlCharacters(output), wanted)
    .map((line) => (line.length > 2000 ? `${line.slice(0, 1000)} ${line.slice(-1000)}` : line))
    .filter((line) => !saysTestFailed.test(line));

/** A limit that one of the `wanted` last lines announces. The lines after it may say when it ends. */
export function limitInOutput(output: string, wanted: number): AgentFailure | undefined {
  const lines = closingLines(output, wanted);
  const index = lines.findLastIndex(limitInLine);
  const line = lines[index];
  if (line === undefined) return undefined;
  return { kind: "failed", message: lines.slice(index).join(" "), limit: limitInLine(line) };
}

export function rateLimitIn(output: string, code: number): AgentFailure | undefined {
  const message =
    code === EX_TEMPFAIL
      ? (lastLines(output, 1)[0]?.slice(-1000) ?? `exit code ${code}`)
      : closingLines(output, 3).findLast((line) => saysRateLimit.test(line));
  return message === undefined ? undefined : { kind: "rate-limited", message };
}
