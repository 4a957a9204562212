import { CoppiceError } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { runProgram } from "../../base/subprocess.js";
import { shellWord } from "../../base/text.js";

export const schedulers = ["launchd", "systemd", "cron"] as const;

export type SchedulerName = (typeof schedulers)[number];

export interface ScheduledCommand {
  command: readonly string[];
  /** In milliseconds: a whole number of minutes. */
  every: number;
}

/** What a scheduler holds of coppice's. */
export interface SchedulerEntry {
  /** False for an entry that exists but is turned off. */
  active: boolean;
  /** The line or file that names the command, in the scheduler's own syntax. */
  text: string;
}

/** One of the system's ways to repeat a command. It holds at most one entry of coppice's. */
export interface SystemScheduler {
  /** Returns whether anything changed. */
  install(scheduled: ScheduledCommand, context: Context): Promise<boolean>;
  remove(context: Context): Promise<void>;
  /** Undefined if it holds none. */
  entry(context: Context): Promise<SchedulerEntry | undefined>;
}

export function schedulerError(command: readonly string[], stderr: string): CoppiceError {
  return new CoppiceError(
    "schedule-failed",
    `${command.join(" ")} failed: ${stderr.trim().split("\n")[0] || "it gave no reason"}`,
    `Fix that, until this works: ${command.map(shellWord).join(" ")}`,
  );
}

type Words = readonly [string, ...string[]];

export async function runOrThrow([file, ...args]: Words, context: Context, input?: Uint8Array): Promise<void> {
  const { code, stderr } = await runProgram(file, args, { cwd: "/", context, input });
  if (code !== 0) throw schedulerError([file, ...args], stderr);
}

/** False too if the program is not installed. */
export function succeeds([file, ...args]: Words, context: Context): Promise<boolean> {
  return runProgram(file, args, { cwd: "/", context }).then(
    ({ code }) => code === 0,
    () => false,
  );
}
