import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { CoppiceError, errnoOf, interrupted, throwIfAborted } from "./errors.js";
import type { Context } from "./events.js";

/** An undefined value removes the variable. */
export type Environment = Record<string, string | undefined>;

export interface LaunchOptions {
  cwd: string;
  context: Context;
  /** Added to coppice's own environment. */
  env?: Environment | undefined;
  input?: string | Uint8Array | undefined;
  /** Stay attached to the terminal. Otherwise the child gets a session of its own: no prompts, no stray Ctrl-C. */
  terminal?: boolean | undefined;
}

export interface ProgramOptions extends LaunchOptions {
  /** Ends the child when aborted. Without it the child always finishes, which is what short steps need. */
  signal?: AbortSignal | undefined;
  /** Ends the child after this long without output. */
  silenceMs?: number | undefined;
  /** Streams stdout instead of collecting it. */
  onStdout?: ((chunk: string) => void) | undefined;
}

export interface ProgramResult {
  /** 128 plus the signal's number, if one ended it. */
  code: number;
  stdout: string;
  stderr: string;
  /** It was ended for being silent longer than `silenceMs`. */
  silent: boolean;
}

/** Git sets these variables inside a hook. Inherited, they would point every child at the wrong repository, or change how paths are read. */
export const GIT_REDIRECTIONS: RegExp =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|PREFIX|NAMESPACE|CONFIG|SHALLOW_FILE|GRAFT_FILE|\w+_PATHSPECS)$/;

/** The variable with the job queue's password, which no agent, hook or script may inherit. */
export const PASSWORD_VARIABLE = "COPPICE_QUEUE_PASSWORD";

const inherited = new WeakMap<Context, Environment>();

/** Reading `process.env` is slow, so each library call does it once. */
function inheritedEnvironment(context: Context): Environment {
  const env =
    inherited.get(context) ??
    Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !GIT_REDIRECTIONS.test(name) && name !== PASSWORD_VARIABLE),
    );
  inherited.set(context, env);
  return env;
}

function launchFailure(file: string, cwd: string, error: Error): Error {
  if (errnoOf(error) !== "ENOENT") return error;
  return existsSync(cwd)
    ? new CoppiceError("missing-program", `${file} is not installed.`, `Install ${file} and put it on your PATH.`)
    : new CoppiceError("file-system", `The directory ${cwd} does not exist.`, "Check the path: coppice doctor");
}

/** Starts every subprocess of coppice, and traces it. */
export function launch(
  file: string,
  args: readonly string[],
  options: LaunchOptions,
  stdio: StdioOptions,
): { child: ChildProcess; exited: Promise<number> } {
  const { cwd, context } = options;
  const began = performance.now();
  const env = { ...inheritedEnvironment(context), PWD: cwd, ...options.env };
  const child = spawn(file, args, { cwd, env, stdio, detached: !options.terminal });
  // A child may exit without reading its input.
  child.stdin?.on("error", () => {}).end(options.input);
  const exited = new Promise<number>((resolve, reject) => {
    child.once("error", (error) => reject(launchFailure(file, cwd, error)));
    child.once("exit", (status, signal) => {
      const code = status ?? 128 + (signal ? constants.signals[signal] : 0);
      context.onEvent?.({ type: "subprocess", command: [file, ...args], cwd, ms: performance.now() - began, code });
      resolve(code);
    });
  });
  return { child, exited };
}

/** Signals a process, or with a negative id a process group. One that has already ended is no error. */
export function sendSignal(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(id, signal);
  } catch (error) {
    if (errnoOf(error) !== "ESRCH" && errnoOf(error) !== "EPERM") throw error;
  }
}

/**
 * Resolves when an exited child's output has been read. A daemon it left behind can hold the pipes open for ever, so
 * they are closed once they have been quiet for a moment.
 */
export function outputClosed(child: ChildProcess): Promise<void> {
  const open = [child.stdout, child.stderr].flatMap((stream) => (stream && !stream.closed ? [stream] : []));
  const deadline = Date.now() + 2000;
  const ends = open.map(
    (stream) =>
      new Promise<void>((resolve) => {
        let heard = true;
        const watch = setInterval(() => {
          if (!heard || (Date.now() > deadline && stream.readableLength === 0)) setImmediate(() => stream.destroy());
          heard = false;
        }, 250);
        stream.on("data", () => {
          heard = true;
        });
        stream.once("close", () => resolve(clearInterval(watch)));
      }),
  );
  return Promise.all(ends).then(() => undefined);
}

/** Runs a program and collects its output. */
export async function runProgram(
  file: string,
  args: readonly string[],
  options: ProgramOptions,
): Promise<ProgramResult> {
  const { signal, silenceMs, onStdout } = options;
  throwIfAborted(signal);
  const { child, exited } = launch(file, args, options, [
    options.input === undefined ? "ignore" : "pipe",
    "pipe",
    "pipe",
  ]);
  const result: ProgramResult = { code: 0, stdout: "", stderr: "", silent: false };
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    if (child.pid === undefined) return;
    const id = options.terminal ? child.pid : -child.pid;
    sendSignal(id, "SIGTERM");
    lastResort ??= setTimeout(() => sendSignal(id, "SIGKILL"), 1000);
  };
  const silence =
    silenceMs === undefined
      ? undefined
      : setTimeout(() => {
          result.silent = true;
          stop();
        }, silenceMs);
  child.stdout?.setEncoding("utf8").on("data", (chunk: string) => {
    silence?.refresh();
    if (onStdout) onStdout(chunk);
    else result.stdout += chunk;
  });
  child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
    silence?.refresh();
    result.stderr = (result.stderr + chunk).slice(-65_536);
  });
  signal?.addEventListener("abort", stop);
  try {
    result.code = await exited;
    await outputClosed(child);
  } finally {
    signal?.removeEventListener("abort", stop);
    clearTimeout(silence);
    // Its own children, such as a hook, may have ignored the first signal.
    if (lastResort && child.pid && !options.terminal) sendSignal(-child.pid, "SIGKILL");
    clearTimeout(lastResort);
  }
  if (signal?.aborted) throw interrupted();
  return result;
}

/** Runs a file utility that must succeed, and returns its stdout. */
export async function runProgramOrThrow(
  file: string,
  args: readonly string[],
  options: ProgramOptions,
): Promise<string> {
  const { code, stdout, stderr } = await runProgram(file, args, options);
  if (code === 0) return stdout;
  const cause = stderr.trim().split("\n")[0] || `${file} exited with ${code}`;
  throw new CoppiceError("file-system", cause, "Check that path and its permissions: coppice doctor");
}

/** Hands the terminal to a program, and returns its exit code. */
export function runInTerminal(file: string, args: readonly string[], options: LaunchOptions): Promise<number> {
  return launch(file, args, { ...options, terminal: true }, "inherit").exited;
}

/** Starts a program that outlives this process. Nobody waits for it, so its work must be safe to leave undone. */
export function launchInBackground(file: string, args: readonly string[], options: LaunchOptions): void {
  const { child, exited } = launch(file, args, options, "ignore");
  exited.catch(() => {});
  child.unref();
}
