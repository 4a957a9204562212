import { CoppiceError } from "../../base/errors.js";
import type { Context } from "../../base/events.js";
import { exec } from "../../base/subprocess.js";

export const schedulers = ["launchd", "systemd", "cron"] as const;

export type SchedulerName = (typeof schedulers)[number];

export interface Job {
  command: readonly string[];
  /** In milliseconds: a whole number of minutes. */
  every: number;
}

/** One of the system's ways to repeat a job. It holds at most one entry of coppice's. */
export interface Scheduler {
  /** Returns whether anything changed. */
  install(job: Job, context: Context): Promise<boolean>;
  remove(context: Context): Promise<void>;
  /** `inactive` is an entry that exists but will not fire. */
  state(context: Context): Promise<"absent" | "inactive" | "active">;
}

export function refusal(command: readonly string[], stderr: string): CoppiceError {
  return new CoppiceError(
    "schedule-failed",
    `${command.join(" ")} failed: ${stderr.trim().split("\n")[0] || "it gave no reason"}`,
    `Fix that, or choose another: coppice schedule install --scheduler ${schedulers.join("|")}`,
  );
}

type Words = readonly [string, ...string[]];

export async function demand([file, ...args]: Words, context: Context, input?: Uint8Array): Promise<void> {
  const { code, stderr } = await exec(file, args, { cwd: "/", context, input });
  if (code !== 0) throw refusal([file, ...args], stderr);
}

/** False too if the program is not installed. */
export function succeeds([file, ...args]: Words, context: Context): Promise<boolean> {
  return exec(file, args, { cwd: "/", context }).then(
    ({ code }) => code === 0,
    () => false,
  );
}
