// Finds where a branch's own work begins, for `list` and `diff`. Both promise to write no object to the repository, so the
// trial merges that this takes are made in an isolated one.

import { mapParallel } from "../../base/concurrency.js";
import { splitRecords } from "../../git/git.js";
import type { IsolatedRepository } from "../../git/isolated/repository.js";
import type { Refs } from "../../git/refs.js";
import type { Prove } from "../../proof/prove.js";
import { type Base, baseNamed, landingTip, tipsOf } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { commitsOfParents } from "../../stacks/fork-points.js";
import { type OwnWork, readOwnWork, type WorkQuery } from "../../stacks/own-work.js";
import { type StackRecord, withRecords } from "../../stacks/record.js";
import type { Lineage, Stacks } from "../../stacks/stacks.js";

/**
 * The commits that work is measured against. Of a parent, only the newer tip counts: after an amend, the remote still
 * has the commits that were replaced.
 */
export async function tipsToCompare(
  project: Project,
  base: Base | undefined,
  branch: string | undefined,
  lineage: Lineage | undefined,
): Promise<string[]> {
  // The base's own work is what its remote lacks.
  if (base?.remote && base.name === branch) return [base.remote];
  return base && base.name === lineage?.parent ? [await landingTip(project, base)] : tipsOf(base);
}

/** A stacked branch may have merged in more of the base than its parent has, which is not its own work either. */
export function withBottom(project: Project, refs: Refs, tips: readonly string[], lineage?: Lineage): string[] {
  return [...new Set([...tips, ...(lineage ? tipsOf(baseNamed(project, refs, lineage.bottom)) : [])])];
}

/** The same as `readOwnWork`, with every object that it makes written to `isolated`. */
export async function readOwnWorkIn(
  isolated: IsolatedRepository,
  project: Project,
  refs: Refs,
  stacks: Stacks,
  queries: readonly WorkQuery[],
  prove?: Prove,
): Promise<OwnWork[]> {
  // The isolated repository has no reflogs, so what they tell of the parents is handed over as recorded fork points.
  const branches = queries.flatMap(({ branch }) => branch ?? []);
  const records = await mapParallel(branches, async (branch): Promise<[string, StackRecord]> => {
    const forkPoints = [...(await commitsOfParents(project, refs, branch, stacks.get(branch)))];
    return [branch, { base: "", bottom: "", forkPoints }];
  });
  const there = { ...withRecords(project, records), gitDir: isolated.gitDir, workTree: undefined };
  return readOwnWork(there, refs, new Map(), queries, prove);
}

/** The newest commits that `commit` shares with any of the others. */
export async function sharedWith(
  isolated: IsolatedRepository,
  commit: string,
  others: readonly string[],
): Promise<string[]> {
  const { stdout } = await isolated.run(["merge-base", "--all", commit, ...others], { expect: [0, 1] });
  return splitRecords(stdout, "\n");
}
