import { join } from "node:path";
import { throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { exists } from "../../base/files.js";
import { requireSupportedPlatform } from "../../base/platform.js";
import { knownRepositories } from "../../repo/known-repositories.js";
import { openProject, withProject } from "../../repo/project.js";
import { type SweepOptions, warnOfUnusedSweepOptions } from "./options.js";
import { type SweepCounts, type SweepResult, sweepProject } from "./sweep.js";

export interface EverywhereResult {
  repositories: SweepResult[];
  /** The repositories that could not be swept. */
  failures: { root: string; code: string; message: string; hint: string }[];
  counts: SweepCounts;
  freedBytes: number;
}

/** Sweeps every repository that coppice has been used in. One that fails or is gone does not stop the others. */
export async function sweepEverywhere(
  options: Omit<SweepOptions, "worktree" | "base"> = {},
): Promise<EverywhereResult> {
  const counts: SweepCounts = { removed: 0, preserved: 0, skipped: 0, branchesDeleted: 0 };
  const result: EverywhereResult = { repositories: [], failures: [], counts, freedBytes: 0 };
  requireSupportedPlatform();
  warnOfUnusedSweepOptions(options);
  const here = await openProject(options).catch(() => undefined);
  for (const root of new Set([...(here ? [here.root] : []), ...knownRepositories(options)])) {
    try {
      // Even this look can fail, as in a folder that macOS keeps a scheduled job out of.
      if (!exists(join(root, ".git")) && !exists(join(root, "HEAD")) && !exists(join(root, ".bare"))) continue;
      // The current repository is swept from the current directory, so that the worktree around it is skipped.
      const cwd = root === here?.root ? here.cwd : root;
      const swept = await withProject({ ...options, cwd }, (project) => sweepProject(project, options));
      result.repositories.push(swept);
      result.freedBytes += swept.freedBytes;
      for (const key of Object.keys(counts) as (keyof SweepCounts)[]) counts[key] += swept.counts[key];
    } catch (error) {
      throwIfAborted(options.signal);
      const { code, message, hint } = toCoppiceError(error);
      result.failures.push({ root, code, message, hint });
    }
  }
  return result;
}
