import { join } from "node:path";
import { openProject } from "../../repo/project.js";
import { throwIfAborted, toCoppiceError } from "../../base/errors.js";
import { knownRepositories } from "../../state/repositories.js";
import { exists } from "../../base/files.js";
import { type SweepCounts, type SweepOptions, type SweepResult, sweep } from "./sweep.js";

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
  const here = await openProject(options).catch(() => undefined);
  for (const root of new Set([...(here ? [here.root] : []), ...knownRepositories()])) {
    if (!exists(join(root, ".git")) && !exists(join(root, "HEAD")) && !exists(join(root, ".bare"))) continue;
    try {
      const swept = await sweep({ ...options, cwd: root === here?.root ? here.cwd : root });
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
