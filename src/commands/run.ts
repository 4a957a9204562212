// The coordinator is imported only for a run with a queue, so that no other run loads BullMQ and ioredis.

import { PASSWORD_VARIABLE } from "../base/subprocess.js";
import type { RunOptions } from "../run/options.js";
import { type RetryOptions, type RetryResult, retryTask } from "../run/retry.js";
import { type Connect, type RunResult, runTasks } from "../run/run.js";
import { parseAddress } from "../run/workers/address.js";

const connect: Connect = async (project, url, id) => {
  const address = parseAddress(url, process.env[PASSWORD_VARIABLE] || undefined);
  return (await import("../run/workers/coordinator.js")).coordinate(project, address, id);
};

/** Tries one task of the live or latest run again, and then those that it blocked. A live run does that itself. */
export function retry(options: RetryOptions): Promise<RetryResult> {
  return retryTask(options, connect);
}

/** Runs a task list in parallel worktrees, and lands the results on the base. Once it has begun, even an abort gives a result. */
export function run(options: RunOptions = {}): Promise<RunResult> {
  return runTasks(options, connect);
}
