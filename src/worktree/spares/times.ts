// Build tools such as make and Cargo take output to be current if it is newer than its sources. In a fresh checkout,
// every source is newer than all that was built elsewhere. A spare's files are not, unless they get new times. That
// costs more than all the rest of taking a spare, so it is done only where such output can reach the worktree.

import { join } from "node:path";
import { exists } from "../../base/files.js";
import { mayHaveHook } from "../../git/hooks.js";
import type { IndexedFile } from "../../git/index-stats.js";
import { setupScript } from "../../repo/config/scripts.js";
import type { Project } from "../../repo/project.js";

/** Whether output from another checkout may be copied into a new worktree, or shared with it as Cargo's often is. */
export function needsNewTimes(project: Project, files: readonly IndexedFile[]): boolean {
  const { mainCheckout, config } = project;
  return (
    config.include !== undefined ||
    exists(join(mainCheckout, ".worktreeinclude")) ||
    setupScript(mainCheckout, config) !== undefined ||
    mayHaveHook(project, "post-checkout") ||
    files.some(({ path }) => path.endsWith("Cargo.toml"))
  );
}

/** In seconds. It is just before the present one, because git reads every file again that is as young as its index. */
export const newTime = (): number => Math.floor(Date.now() / 1000) - 0.001;
