// Runs one command in every worktree. A failure in one does not stop the others.

import pLimit from "p-limit";
import { confineFlags, coppiceCommand, nameOfWorktree } from "../base/command-line.js";
import { CoppiceError, interrupted, messageOf, throwIfAborted } from "../base/errors.js";
import { type CommonOptions, warn } from "../base/events.js";
import { isLocked } from "../base/lock.js";
import { type OutputStream, runPiped } from "../exec/piped.js";
import { isTrusted } from "../exec/trust.js";
import { busyBranch } from "../git/paused.js";
import { listWorktrees, type Worktree } from "../git/worktrees.js";
import { isClaimed } from "../repo/branches.js";
import { leaseLock } from "../repo/locks.js";
import type { Project } from "../repo/project.js";
import { assumedRecord } from "../repo/worktree-record.js";
import { locator } from "../safety/facts/presence.js";
import { withRecovery } from "../safety/with-recovery.js";
import { requireConfinement } from "../worktree/begin-confinement.js";
import { cannotStart, missingProgram } from "./exec.js";
import type { Located } from "./locate.js";
import { execTargetOf } from "./target.js";

export interface ExecAllOptions extends CommonOptions {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** How many worktrees it runs in at once. Default: 1. */
  parallel?: number | undefined;
  /** False leaves out the main checkout. Default: true. */
  main?: boolean | undefined;
  /** As for `execIn`. The main checkout cannot be confined, so it is then left out by default. */
  confine?: boolean | undefined;
  /** Gets each line of output as it comes, and then none is kept in the result. `name` is the worktree's. */
  onLine?: ((line: { name: string; stream: OutputStream; text: string }) => void) | undefined;
}

export interface ExecOutcome extends Located {
  /** Its branch, or else the name of its directory. */
  name: string;
  status: "ok" | "failed" | "skipped";
  /** 127 if the program could not be started. Null if the worktree was skipped. */
  code: number | null;
  /** Why it was skipped, or why the program could not be started. */
  reason: string | null;
  /** The last million characters of each stream. */
  stdout: string;
  stderr: string;
}

export interface ExecAllResult {
  /** The main checkout first. */
  worktrees: ExecOutcome[];
}

const KEPT_OUTPUT = 1_000_000;

/** Why a worktree that is there is left out, if it is. */
async function whySkipped(project: Project, { path, gitDir, branch }: Worktree): Promise<string | undefined> {
  if (assumedRecord(gitDir).scratch) return "it is a scratch worktree of coppice's";
  if (branch && (await isClaimed(project, branch))) return "a live run owns it";
  if (await isLocked(leaseLock(project, path))) return "another coppice command is working in it";
  return isTrusted(project, branch ?? busyBranch(gitDir)) ? undefined : "its code may come from a fork";
}

async function execOne(project: Project, registered: Worktree, options: ExecAllOptions): Promise<ExecOutcome> {
  const { command, onLine } = options;
  const { path, presence } = locator(project)(registered);
  const worktree = { ...registered, path };
  const name = nameOfWorktree(worktree);
  const output = { stdout: "", stderr: "" };
  const outcome = (status: ExecOutcome["status"], code: number | null, reason: string | null): ExecOutcome => {
    const [stdout, stderr] = [output.stdout.slice(-KEPT_OUTPUT), output.stderr.slice(-KEPT_OUTPUT)];
    return { name, path, branch: worktree.branch ?? null, status, code, reason, stdout, stderr };
  };
  const skipped = presence === "present" ? await whySkipped(project, worktree) : "its checkout is missing or damaged";
  if (skipped) {
    const hint = `To run it there all the same: ${coppiceCommand(["exec", name], confineFlags(options.confine), command)}`;
    warn(project.context, `Skipped ${name}: ${skipped}.`, presence === "present" ? hint : "coppice doctor");
    return outcome("skipped", null, skipped);
  }
  const take = (text: string, stream: OutputStream): void => {
    if (onLine) onLine({ name, stream, text });
    else output[stream] += `${text}\n`;
    if (output[stream].length > 2 * KEPT_OUTPUT) output[stream] = output[stream].slice(-KEPT_OUTPUT);
  };
  try {
    const code = await runPiped(project, await execTargetOf(project, worktree, options.confine), command, take);
    return outcome(code === 0 ? "ok" : "failed", code, null);
  } catch (error) {
    throwIfAborted(options.signal);
    const flags = {
      "--all": true,
      "--parallel": options.parallel,
      "--no-main": options.main === false,
      ...confineFlags(options.confine),
    };
    const retry = (...words: string[]): string => coppiceCommand(["exec"], flags, words);
    const problem = cannotStart(error) ? missingProgram(command, path, retry) : undefined;
    const reason = messageOf(problem ?? error);
    warn(project.context, reason, problem?.hint);
    return outcome("failed", 127, reason);
  }
}

/** Runs a command in every worktree, with no input. It does not throw if the command fails: see each `status`. */
export function execAll(options: ExecAllOptions): Promise<ExecAllResult> {
  return withRecovery(options, async (project) => {
    const { command, parallel = 1, main = !options.confine, signal } = options;
    const example = "coppice exec --all --parallel 4 -- git status --short";
    if (!command[0]) throw new CoppiceError("usage", "exec needs a command.", `Put one after --, such as: ${example}`);
    if (!Number.isInteger(parallel) || parallel < 1)
      throw new CoppiceError("usage", "parallel must be a whole number from 1.", `Such as: ${example}`);
    if (options.confine ?? project.config.confine.enabled) await requireConfinement(project);
    const chosen = (await listWorktrees(project)).filter(({ path }) => main || path !== project.mainCheckout);
    const limit = pLimit(parallel);
    const outcomes = chosen.map((worktree) =>
      limit(() => {
        throwIfAborted(signal);
        return execOne(project, worktree, options);
      }),
    );
    // An abort is reported only once every program has ended.
    await Promise.allSettled(outcomes);
    if (signal?.aborted) throw interrupted();
    return { worktrees: await Promise.all(outcomes) };
  });
}
