import { CoppiceError, messageOf } from "../base/errors.js";
import type { Context } from "../base/events.js";
import { diskSpace } from "../base/disk.js";
import { type ExecOptions, type ExecResult, exec } from "../base/subprocess.js";
import { MARKS } from "../system/processes.js";

/** Where git runs. The directories are always named, so a worktree that lost its `.git` never acts on its parent. */
export interface GitPlace {
  gitDir: string;
  workTree?: string | undefined;
  context: Context;
}

export interface GitOptions extends Partial<Omit<ExecOptions, "context">> {
  /** The exit codes that are an answer, not a failure. Default: 0 alone. */
  expect?: readonly number[] | "any";
  /** Settings for this call, as `name=value`. */
  config?: readonly string[];
  /** The call only looks, so its presence in a worktree is no use of it. */
  looking?: boolean;
}

/** The mark of a git call that only looks. */
export const LOOKING = "looking";

/** What git said, on one line, without progress and advice. */
export function complaintOf({ stderr, stdout, code }: ExecResult): string {
  const lines = (stderr.trim() || stdout)
    .split("\n")
    .map((line) => (line.split("\r").findLast(Boolean) ?? "").trim())
    .filter((line) => line && !/^(hint:|Preparing worktree|remote: \w+ objects)|\d+% \(/.test(line));
  const errors = lines.findIndex((line) => /^(fatal|error):/.test(line));
  const shown = errors < 0 ? lines.slice(-4) : lines.slice(Math.max(0, errors - 2), errors + 3);
  return shown.map((line) => line.replace(/^(fatal|error): /, "")).join("; ") || `exit code ${code}`;
}

export async function runGit(place: GitPlace, args: readonly string[], options: GitOptions = {}): Promise<ExecResult> {
  const { expect = [0], config = [], looking, ...rest } = options;
  const where = [`--git-dir=${place.gitDir}`, ...(place.workTree ? [`--work-tree=${place.workTree}`] : [])];
  const result = await exec("git", [...where, ...config.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: place.workTree ?? place.gitDir,
    ...rest,
    context: place.context,
    env: {
      LANGUAGE: "C",
      GIT_OPTIONAL_LOCKS: "0",
      ...(options.terminal ? {} : { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never" }),
      ...(looking ? { [MARKS]: LOOKING } : {}),
      ...options.env,
    },
  });
  if (expect === "any" || expect.includes(result.code)) return result;
  const message = `git ${args[0]} failed: ${complaintOf(result)}`;
  // Git often says only that it could not write.
  if (/\bwrite\b/.test(message) && diskSpace(place.gitDir).free < 2 ** 16)
    throw new CoppiceError("disk-full", `The disk is full: ${message}`, "Free some space: coppice sweep");
  throw new CoppiceError("git-failed", message, "See what is off: coppice doctor");
}

/** Stdout, without its last newline. */
export async function git(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<string> {
  const { stdout } = await runGit(place, args, options);
  return stdout.endsWith("\n") ? stdout.slice(0, -1) : stdout;
}

/** For commands that answer by exiting with 0 or 1. */
export async function gitSays(place: GitPlace, args: readonly string[]): Promise<boolean> {
  return (await runGit(place, args, { expect: [0, 1] })).code === 0;
}

/** The non-empty records of line- or NUL-separated output. */
export function records(output: string, separator: "\n" | "\0"): string[] {
  return output.split(separator).filter(Boolean);
}

/** Another git process was in the way, and may be gone in a moment. */
export function isContention(error: unknown): boolean {
  return /\.lock': File exists|could not lock config|cannot lock ref .* but expected|failed to read .*commondir/i.test(
    messageOf(error),
  );
}
