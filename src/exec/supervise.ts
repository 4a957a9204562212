import { throwIfAborted } from "../base/errors.js";
import { newId } from "../base/text.js";
import { drained, type LaunchOptions, launch, sendSignal } from "../base/subprocess.js";
import { LogFile } from "../base/log-file.js";
import { endMarked, MARKS } from "../system/processes.js";

export interface JobOptions extends Omit<LaunchOptions, "terminal"> {
  /** Both output streams are appended here. */
  log: string;
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** With it, `endMarked` finds this job's processes even after coppice was killed. No commas or spaces. */
  mark?: string | undefined;
  /** End what the job leaves running, even if it exits by itself. */
  reap?: boolean | undefined;
  onOutput?: ((chunk: Buffer, stream: "stdout" | "stderr") => void) | undefined;
}

export interface JobResult {
  code: number;
  ended: "exit" | "timeout" | "aborted";
  /** The end of its output. */
  tail: string;
}

/** The largest delay a timer takes. */
const LONGEST_WAIT = 2 ** 31 - 1;

/** Runs somebody else's long program: setup, verify, an agent. A string is a command line for `sh -c`. */
export async function runJob(command: string | readonly string[], options: JobOptions): Promise<JobResult> {
  const { context, signal, timeoutMs } = options;
  throwIfAborted(signal);
  const [file = "", ...args] = typeof command === "string" ? ["sh", "-c", command] : command;
  const mark = newId();
  const marks = [process.env[MARKS], options.mark, mark].filter(Boolean).join(",");
  const env = { GIT_TERMINAL_PROMPT: "0", ...options.env, [MARKS]: marks };
  const stdin = options.input === undefined ? "ignore" : "pipe";
  const log = new LogFile(options.log);
  const result: JobResult = { code: 0, ended: "exit", tail: "" };
  let ending: Promise<void> | undefined;
  let end = (_: JobResult["ended"]): void => {};
  const abort = (): void => end("aborted");
  const timer = timeoutMs ? setTimeout(() => end("timeout"), Math.min(timeoutMs, LONGEST_WAIT)) : undefined;
  signal?.addEventListener("abort", abort);
  try {
    const { child, exited } = launch(file, args, { ...options, env }, [stdin, "pipe", "pipe"]);
    end = (why) => {
      if (ending) return;
      result.ended = why;
      ending = endMarked(mark, context).finally(() => child.pid && sendSignal(-child.pid, "SIGKILL"));
    };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.on("data", (chunk: Buffer) => {
        log.write(chunk);
        options.onOutput?.(chunk, stream);
      });
    }
    result.code = await exited;
    if (options.reap) end("exit");
    await ending;
    await drained(child);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    result.tail = log.close();
  }
  return result;
}
