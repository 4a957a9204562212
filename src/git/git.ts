// This folder runs git for the rest of coppice, and reads refs, worktrees, the index, status and history. It decides
// nothing about them. `isolated/` compares and merges in a temporary repository that no config can affect.
//
// It leaves changes to refs, objects and indexes to git, but reads some of git's files itself, for three reasons:
// - Starting a process from Node costs more than most git commands, and commands need refs and HEADs for each worktree.
// - Git refuses what coppice must repair. `git worktree list` dies on one half-written registration, and `git reflog`
//   on a broken ref.
// - Another command may remove a worktree at any moment. A file that is gone simply reads as absent, whereas a git
//   process that loses its directory fails in many ways.
//
// This file runs git itself, with its directories named, its messages in English and its prompts off.

import { diskSpace } from "../base/disk.js";
import { CoppiceError, messageOf } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { exists } from "../base/files.js";
import { MARKS } from "../base/processes.js";
import { type ProgramOptions, type ProgramResult, runProgram } from "../base/subprocess.js";
import { isConfined } from "./confined-mark.js";

/**
 * Where git runs. Git is always told both directories. Left to search from a worktree that has lost its `.git` file, it
 * would find the main checkout around it, and act on that.
 */
export interface GitPlace {
  gitDir: string;
  workTree?: string | undefined;
  context: Context;
}

export interface GitOptions extends Partial<Omit<ProgramOptions, "context">> {
  /** The exit codes that are an answer, not a failure. Default: 0 alone. */
  expect?: readonly number[] | "any";
  /** Settings for this call, as `name=value`. */
  config?: readonly string[];
  /** The call changes nothing, so a sweep that sees its process in a worktree does not count the worktree as in use. */
  readOnly?: boolean;
}

/** Runs git in one particular repository. */
export type GitRunner = (args: readonly string[], options?: GitOptions) => Promise<ProgramResult>;

/** Marks the environment of a `readOnly` call, where other coppice processes can see it. */
export const READ_ONLY_MARK = "looking";

const NO_HOOKS = ["core.hooksPath=/dev/null", "core.fsmonitor=false"];

/** What git said, on one line, without progress and advice. */
export function gitErrorText({ stderr, stdout, code }: ProgramResult): string {
  const lines = (stderr.trim() || stdout)
    .split("\n")
    .map((line) => (line.split("\r").findLast(Boolean) ?? "").trim())
    .filter((line) => line && !/^(hint:|Preparing worktree|remote: \w+ objects)|\d+% \(/.test(line));
  const firstError = lines.findIndex((line) => /^(fatal|error):/.test(line));
  const shown = firstError < 0 ? lines.slice(-4) : lines.slice(Math.max(0, firstError - 2), firstError + 3);
  return shown.map((line) => line.replace(/^(fatal|error): /, "")).join("; ") || `exit code ${code}`;
}

export async function runGit(
  place: GitPlace,
  args: readonly string[],
  options: GitOptions = {},
): Promise<ProgramResult> {
  const { expect = [0], config = [], readOnly, ...rest } = options;
  const where = [`--git-dir=${place.gitDir}`, ...(place.workTree ? [`--work-tree=${place.workTree}`] : [])];
  // A hook often runs files of the checkout. Reading the config runs none, and must show the user's own settings.
  const guards = args[0] !== "config" && isConfined(place.gitDir) ? NO_HOOKS : [];
  const result = await runProgram(
    "git",
    [...where, ...[...config, ...guards].flatMap((setting) => ["-c", setting]), ...args],
    {
      cwd: place.workTree ?? place.gitDir,
      ...rest,
      context: place.context,
      env: {
        LANGUAGE: "C",
        GIT_OPTIONAL_LOCKS: "0",
        ...(options.terminal ? {} : { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never" }),
        ...(readOnly ? { [MARKS]: READ_ONLY_MARK } : {}),
        ...options.env,
      },
    },
  ).catch((error: unknown): ProgramResult => {
    if (rest.signal?.aborted || exists(place.gitDir)) throw error;
    // Another command removed the worktree, so git could not start in it. Had git started a moment sooner, it would
    // have exited with 128. Callers get that answer either way, and so have one case to handle.
    return { code: 128, stdout: "", stderr: `fatal: ${place.gitDir} no longer exists`, silent: false };
  });
  if (expect === "any" || expect.includes(result.code)) return result;
  const message = `git ${args[0]} failed: ${gitErrorText(result)}`;
  // On a full disk, git often says only that it could not write.
  if (/\bwrite\b|I\/O error/.test(message) && diskSpace(place.gitDir).free < 2 ** 16)
    throw new CoppiceError("disk-full", `The disk is full: ${message}`, "Free some space: coppice sweep");
  throw new CoppiceError("git-failed", message, "See what is off: coppice doctor");
}

/** Runs git and returns its stdout, without the last newline. */
export async function git(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<string> {
  const { stdout } = await runGit(place, args, options);
  return stdout.endsWith("\n") ? stdout.slice(0, -1) : stdout;
}

/** Runs a git command that answers yes by exiting with 0, and no with 1. */
export async function gitAnswersYes(place: GitPlace, args: readonly string[]): Promise<boolean> {
  return (await runGit(place, args, { expect: [0, 1] })).code === 0;
}

/** The non-empty records of line- or NUL-separated output. */
export function splitRecords(output: string, separator: "\n" | "\0"): string[] {
  return output.split(separator).filter(Boolean);
}

/** Paths as the input of a git command that was given `-z`. */
export const nulTerminated = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join("");

/** Whether git failed because another git process held a lock or was changing the same thing. A retry may work. */
export function isContention(error: unknown): boolean {
  return /\.lock': File exists|could not lock config|cannot lock references|cannot lock ref .* but expected|failed to read .*commondir/i.test(
    messageOf(error),
  );
}
