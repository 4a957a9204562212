// Any program as the agent. It has no events, so only its exit code and its last words can explain a failure.
import { exec, type LaunchOptions } from "../base/subprocess.js";
import { findProgram } from "../base/files.js";
import type { Fault } from "./adapter.js";
import { lastLines } from "./lines.js";

const EX_TEMPFAIL = 75;

const shellsOwn = new Set(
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

/** The line's program, if it is certain before any worktree exists that it cannot be run. */
export function plainlyMissing(command: string): string | undefined {
  const word = firstWord(command);
  if (!word || shellsOwn.has(word) || command.includes("||")) return undefined;
  return /^(\/[\w./+@-]+|\w[\w.+-]*)$/.test(word) && !findProgram(word) ? word : undefined;
}

/** The line's program, if the shell cannot run it there. An exit code of 127 may also come from deep inside it. */
export async function missingIn(command: string, options: LaunchOptions): Promise<string | undefined> {
  const word = firstWord(command);
  if (!word) return undefined;
  const probe = `set -- ${word}; p=$(command -v "$1") && case $p in */*) [ -f "$p" ] && [ -x "$p" ];; esac`;
  return (await exec("sh", ["-c", probe], options)).code === 0 ? undefined : word;
}

const saysRateLimit =
  /\brate[ _-]?limit(?:ed\b|[ _]?error\b|[ _](?:exceeded|reached|hit)\b)|\b(?:hit|reached|exceeded) (?:\w+ ){0,2}rate[ -]limit\b|\btoo many requests\b|\b429\b.*\brate[ _-]?limit\b|\brate[ _-]?limit\b.*\b429\b|^(?:\w*error\W+)?rate[ -]limit\W*$/i;

/** A test of a rate limiter fails in the same words. */
const saysTestFailed = /\b(?:expected|assert\w*|not ok|tests?|specs?)\b|[✗✕×]/i;

export function rateLimitIn(output: string, code: number): Fault | undefined {
  const lines = lastLines(output, 3).map((line) => line.slice(-1000));
  const message =
    code === EX_TEMPFAIL
      ? (lines.at(-1) ?? `exit code ${code}`)
      : lines.findLast((line) => saysRateLimit.test(line) && !saysTestFailed.test(line));
  return message === undefined ? undefined : { kind: "rate-limited", message };
}
