// Programs that the user asks for and then works in: `exec`, an editor, an interactive agent. They get the worktree's
// environment, but no log, time limit or mark: the user sees them, and decides when they end.

import type { Environment, LaunchOptions } from "../base/subprocess.js";
import { launch, launchInBackground, runProgram, sendSignal } from "../base/subprocess.js";
import type { Project } from "../repo/project.js";
import { commandBelow } from "./confine/bubblewrap.js";
import { type ConfineOptions, isToBeConfined, runConfined } from "./confine/confine.js";
import type { Report } from "./confine/reports.js";
import type { Call } from "./confine/sandbox.js";
import { environmentOf, withUsersProgram } from "./environment.js";
import type { Target } from "./target.js";

export interface TerminalOptions {
  env?: Environment | undefined;
  /** Called once the program runs, with a way to signal it. */
  onSpawn?: ((kill: (signal: NodeJS.Signals) => void) => void) | undefined;
  /** Sends the program SIGTERM when it aborts. */
  signal?: AbortSignal | undefined;
  /** Gets each state that a confined program reports, with its process if that still runs. */
  onReport?: ((report: Report, pid: number | undefined) => Promise<unknown>) | undefined;
}

/** Starts a program whose environment this folder has already decided, on this process's own streams. */
export function startInTerminal(
  [file = "", ...args]: readonly string[],
  options: LaunchOptions,
): { pid: number | undefined; exited: Promise<number> } {
  const { child, exited } = launch(file, args, { ...options, terminal: true }, "inherit");
  return { pid: child.pid, exited };
}

/** Runs a call on this process's own streams, confined if its worktree is, and returns its exit code. */
export function runOnTerminal(
  project: Project,
  target: Target,
  call: Call,
  { onSpawn, signal, onReport, homes }: TerminalOptions & Pick<ConfineOptions, "homes">,
): Promise<number> {
  const isConfined = isToBeConfined(target);
  let started: number | undefined;
  // bubblewrap passes no signal on, so the command below it gets them. Before there is one, bubblewrap is ended.
  const program = (): number | undefined => (started && isConfined ? commandBelow(started) : started);
  const kill = (name: NodeJS.Signals): void => {
    const pid = program();
    if (started) sendSignal(pid ?? started, pid ? name : "SIGKILL");
  };
  const stop = (): void => kill("SIGTERM");
  const options = { terminal: true, homes, onReport: onReport && ((report: Report) => onReport(report, program())) };
  return runConfined(project, target, call, options, ({ argv, ...where }) => {
    const { pid, exited } = startInTerminal(argv, { ...where, context: project.context });
    started = pid;
    signal?.addEventListener("abort", stop);
    if (pid) onSpawn?.(kill);
    return exited.finally(() => {
      started = undefined;
      signal?.removeEventListener("abort", stop);
    });
  });
}

/** Runs a program on this process's own streams, with the worktree's variables, and returns its exit code. */
export async function runAttached(
  project: Project,
  target: Target,
  argv: readonly string[],
  options: TerminalOptions = {},
): Promise<number> {
  const env = { ...(await environmentOf(project, target)), ...options.env };
  return runOnTerminal(project, target, { argv: [...argv], env, cwd: target.path }, options);
}

/**
 * Opens an editor, which is never confined. It gets the terminal if there is one, and otherwise its output is collected. `background` is for a
 * launcher that runs until its window closes.
 */
export async function runEditor(
  project: Project,
  target: Target,
  command: readonly string[],
  background: boolean,
): Promise<{ code: number; stderr: string }> {
  const { interactive, signal } = project.context;
  const options = { cwd: target.path, context: project.context, env: await environmentOf(project, target) };
  const [file = "", ...args] = withUsersProgram(command, options.env);
  if (interactive && !background)
    return { code: await runAttached(project, { ...target, unconfined: true }, [file, ...args]), stderr: "" };
  if (!background) return runProgram(file, args, { ...options, signal });
  launchInBackground(file, args, options);
  return { code: 0, stderr: "" };
}
