// The one way to run a project's code in a worktree. A caller names the worktree, the purpose and the command, and this
// folder decides the rest, so that setup, verify, a task and an agent cannot drift apart:
//
// 1. Trust. A fork's code runs only when the user has asked for that command (`trust.ts`).
// 2. Environment. Every command sees the same variables and ports for the same worktree (`environment.ts`), and
//    no path into another checkout (`isolation/`).
// 3. Confinement. In a confined worktree, the command can write nowhere else (`confine/`).
// 4. Log. Output goes to a file, since nobody may be watching. A log is kept only where it explains a failure.
// 5. Time limit, and whether processes may outlive the command (`purposes.ts`).
// 6. Processes. They are marked and recorded, so that they can be ended even after coppice was killed (`processes.ts`).
//
// `agent.ts` runs an agent by the same rules, and `terminal.ts` what takes over the user's terminal.

import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { CodeResult } from "../base/code-result.js";
import { throwIfAborted } from "../base/errors.js";
import { exists } from "../base/files.js";
import type { Environment } from "../base/subprocess.js";
import { isConfined } from "../git/confined-mark.js";
import type { Project } from "../repo/project.js";
import { runConfined } from "./confine/confine.js";
import type { Call } from "./confine/sandbox.js";
import { environmentOf } from "./environment.js";
import { isolate } from "./isolation/isolate.js";
import { recordDaemons, setupMark } from "./left-by-setup.js";
import { startMark } from "./processes.js";
import type { Purpose } from "./purposes.js";
import { RULES } from "./purposes.js";
import type { Command, Launch } from "./supervise.js";
import { argvOf, supervise } from "./supervise.js";
import type { Target } from "./target.js";
import { mayRun } from "./trust.js";

export interface CodeOptions {
  /** Variables for this one command. */
  env?: Environment | undefined;
  /** Directories to put first on its `PATH`. */
  programDirs?: readonly string[] | undefined;
  /** Where it runs, relative to the worktree. Default: its top. */
  directory?: string | undefined;
  /** The user's time limit. */
  timeoutMs?: number | undefined;
}

export interface CodeOutcome extends Omit<CodeResult, "ended"> {
  /** `skipped` is a fork's code, which is no failure. */
  ended: CodeResult["ended"] | "skipped";
  failed: boolean;
  /** Where its output is, if it failed. */
  log: string;
}

/** The file that code run for this purpose logs to. */
export function logOf(project: Project, { path, log }: Pick<Target, "path" | "log">, purpose: Purpose): string {
  return log ?? join(project.stateDir, "logs", `${basename(path).slice(0, 50)}-${purpose}-${project.operation}.log`);
}

/** Applies a purpose's rules. For this folder only. */
export async function launchFor(
  project: Project,
  target: Target,
  purpose: Purpose,
  options: CodeOptions,
): Promise<Launch> {
  const { context, stateDir } = project;
  const rules = RULES[purpose];
  const env = {
    ...(rules.variables ? await environmentOf(project, target) : isolate(project, target)),
    ...options.env,
  };
  if (options.programDirs) env.PATH = [...options.programDirs, env.PATH ?? process.env.PATH].join(":");
  return {
    context,
    stateDir,
    signal: context.signal,
    cwd: join(target.path, options.directory ?? "."),
    env,
    log: logOf(project, target, purpose),
    marks: [target.mark ?? startMark(target.path), ...(purpose === "setup" ? [setupMark(target.path)] : [])],
    timeoutMs: options.timeoutMs ?? rules.timeoutMs,
    endLeftovers: rules.endLeftovers,
  };
}

/**
 * Runs a command to its end, or until the project's signal aborts. An abort throws, except for a task, whose partial
 * work and output are still wanted.
 */
export async function runCode(
  project: Project,
  target: Target,
  purpose: Purpose,
  command: Command,
  options: CodeOptions = {},
): Promise<CodeOutcome> {
  const log = logOf(project, target, purpose);
  if (!mayRun(project, target, purpose)) return { code: 0, ended: "skipped", tail: "", failed: false, log };
  // A log that is already there holds the failure of an earlier command.
  const isOwnLog = target.log === undefined && !exists(log);
  const began = Date.now();
  const launch = await launchFor(project, target, purpose, options);
  const call = { argv: argvOf(command), env: launch.env ?? {}, cwd: launch.cwd };
  const start = ({ argv, env }: Call): Promise<CodeResult> => supervise(argv, { ...launch, env });
  // Outside confinement, git must not be looked for on a `PATH` that leads into a confined worktree.
  const result = await (RULES[purpose].confinable
    ? runConfined(project, target, call, { seesStaged: purpose === "pre-commit" }, start)
    : start(isConfined(target.gitDir) ? { ...call, env: {} } : call));
  // A daemon that cannot be recorded counts as a user of the worktree, which is safe.
  if (purpose === "setup") await recordDaemons(project, target.path, began).catch(() => undefined);
  if (purpose !== "task") throwIfAborted(project.context.signal);
  const failed = result.code !== 0 || result.ended !== "exit";
  if (isOwnLog && !failed) rmSync(log, { force: true });
  return { ...result, failed, log };
}
