import { join } from "node:path";
import { makePrivateDirectory } from "../base/files.js";
import { MARKS } from "../base/processes.js";
import { launchInBackground } from "../base/subprocess.js";
import type { Project } from "../repo/project.js";

export interface Notice {
  /** An agent's new state, or `run`. */
  event: string;
  branch: string;
  message: string;
  worktree?: string | undefined;
}

/**
 * Starts the user's `notify` command, and does not wait for it. It runs in the main checkout, with no mark and no
 * parent, so that it neither holds a worktree nor is ended with the agent that it tells of.
 */
export function notify(
  { config, context, mainCheckout, stateDir }: Pick<Project, "config" | "context" | "mainCheckout" | "stateDir">,
  { event, branch, message, worktree }: Notice,
): void {
  if (!config.notify) return;
  const logs = join(stateDir, "logs");
  makePrivateDirectory(logs);
  const env = {
    COPPICE_EVENT: event,
    COPPICE_BRANCH: branch,
    COPPICE_MESSAGE: message,
    COPPICE_WORKTREE: worktree,
    COPPICE_ROOT: mainCheckout,
    COPPICE_SESSION: undefined,
    [MARKS]: undefined,
  };
  const args = ["-c", 'sh -c "$1" >"$2" 2>&1 &', "sh", config.notify, join(logs, "notify.log")];
  launchInBackground("sh", args, { cwd: mainCheckout, context, env });
}
