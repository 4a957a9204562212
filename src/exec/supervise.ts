// Watches one command from its start to its end. `run-code.ts` decides how it is launched; nothing outside this folder
// imports this file.

import type { CodeResult } from "../base/code-result.js";
import { throwIfAborted } from "../base/errors.js";
import { LogFile } from "../base/log-file.js";
import { MARKS } from "../base/processes.js";
import type { LaunchOptions } from "../base/subprocess.js";
import { launch, outputClosed } from "../base/subprocess.js";
import { newId } from "../base/text.js";
import type { ProcessScope } from "./processes.js";
import { endFamily, recordGroup } from "./processes.js";

/** All that has been decided about a command before it starts. */
export interface Launch extends Omit<LaunchOptions, "terminal">, ProcessScope {
  /** Both output streams are appended here. */
  log: string;
  /** Ends the command when it aborts. */
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** Each lets `endMarked` find the command's processes after coppice was killed. No commas or spaces. */
  marks?: readonly string[] | undefined;
  /** End whatever the command leaves running when it exits. */
  endLeftovers?: boolean | undefined;
  onOutput?: ((chunk: Buffer, stream: "stdout" | "stderr") => void) | undefined;
}

/** A line for `sh -c`, or a program and its arguments. */
export type Command = string | readonly string[];

export const argvOf = (command: Command): string[] =>
  typeof command === "string" ? ["sh", "-c", command] : [...command];

/** The largest delay that a timer takes. */
const LONGEST_WAIT = 2 ** 31 - 1;

/** Runs the command in a process group of its own, with its output in any log. A timeout or an abort ends all it started. */
export async function supervise(
  command: Command,
  options: Omit<Launch, "log"> & { log?: string },
): Promise<CodeResult> {
  const { context, signal, timeoutMs } = options;
  throwIfAborted(signal);
  const [file = "", ...args] = argvOf(command);
  // This one command gets a mark of its own, so that ending it spares others under the caller's mark.
  const ownMark = newId();
  const marks = [...(process.env[MARKS]?.split(",") ?? []), ...(options.marks ?? []), ownMark].filter(Boolean);
  const env = { GIT_TERMINAL_PROMPT: "0", ...options.env, [MARKS]: marks.join(",") };
  const stdin = options.input === undefined ? "ignore" : "pipe";
  const log = options.log === undefined ? undefined : new LogFile(options.log);
  const result: CodeResult = { code: 0, ended: "exit", tail: "" };
  let group: number | undefined;
  let ending: Promise<unknown> | undefined;
  let recording: Promise<(() => Promise<void>) | undefined> | undefined;
  const end = (why: CodeResult["ended"]): void => {
    if (ending || group === undefined) return;
    result.ended = why;
    ending = endFamily(ownMark, [group], context);
  };
  const abort = (): void => end("aborted");
  const timer = timeoutMs ? setTimeout(() => end("timeout"), Math.min(timeoutMs, LONGEST_WAIT)) : undefined;
  signal?.addEventListener("abort", abort);
  try {
    const { child, exited } = launch(file, args, { ...options, env }, [stdin, "pipe", "pipe"]);
    group = child.pid;
    // On a full disk the command must still run: the mark in its environment finds most of its processes.
    if (group !== undefined) recording = recordGroup(options, group, marks).catch(() => undefined);
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.on("data", (chunk: Buffer) => {
        log?.write(chunk);
        options.onOutput?.(chunk, stream);
      });
    }
    result.code = await exited;
    if (options.endLeftovers) end("exit");
    await ending;
    await outputClosed(child);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    result.tail = log?.close() ?? "";
    await (await recording)?.().catch(() => undefined);
  }
  return result;
}
