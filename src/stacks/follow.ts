// Writes down what `stacks.ts` works out, before the branches that it was worked out from are gone.

import { warn } from "../base/events.js";
import { someOf } from "../base/text.js";
import { BASE_KEY, branchSetting } from "../git/branch-settings.js";
import { branchesIn, branchRef, type Refs, readRefs } from "../git/refs.js";
import { baseNamed, landingTip, tipsOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { commitsOfParents, cutAt, readGraph } from "./fork-points.js";
import { writeRecord } from "./record.js";
import { type Lineage, readStacks, type StackOptions, unstackCommand } from "./stacks.js";

/** A branch whose parent has landed, and the branch that it now lands on. */
export interface Followed {
  branch: string;
  from: string;
  to: string;
}

/** Once its parent's branch is deleted, only this record says that a branch was stacked, and on which commit. */
export async function recordLineage(project: Project, refs: Refs, branch: string, lineage: Lineage): Promise<void> {
  const tip = refs.get(branchRef(branch)) ?? "";
  const graph = await readGraph(project, tip, tipsOf(baseNamed(project, refs, lineage.bottom)));
  const { forkPoints } = cutAt(graph, await commitsOfParents(project, refs, branch, lineage));
  // The parent's tip comes first. Once its branch is gone, that is the commit whose landing lets the child follow.
  const last = lineage.parent ? await landingTip(project, baseNamed(project, refs, lineage.parent)) : "";
  const record = { ...lineage, forkPoints: [last, ...forkPoints].filter(Boolean) };
  await writeRecord(project, branch, record);
}

/**
 * Brings up to date the records of the children of branches that have just landed or are about to be deleted. Returns
 * the children that have followed, and those that are still on their parent.
 */
export async function recordStacks(
  project: Project,
  options: Pick<StackOptions, "landed" | "leaving">,
): Promise<{ followed: Followed[]; staying: Map<string, Lineage> }> {
  const parents = new Set<string | undefined>([...(options.landed ?? []), ...(options.leaving ?? [])]);
  const followed: Followed[] = [];
  const staying = new Map<string, Lineage>();
  if (![...project.settings].some(([key, value]) => key.endsWith(`.${BASE_KEY}`) && parents.has(value)))
    return { followed, staying };
  const refs = await readRefs(project);
  const children = branchesIn(refs).filter((branch) => parents.has(branchSetting(project, branch, BASE_KEY)));
  for (const [branch, lineage] of await readStacks(project, refs, { ...options, branches: children })) {
    if (!children.includes(branch)) continue;
    await recordLineage(project, refs, branch, lineage);
    const [from] = lineage.followed;
    if (from) followed.push({ branch, from, to: lineage.base });
    else staying.set(branch, lineage);
  }
  return { followed, staying };
}

/** Names the children of a parent that was deleted before it landed. */
export function warnOfOrphans({ context }: Project, parent: string, staying: ReadonlyMap<string, Lineage>): void {
  const orphans = [...staying].filter(([, lineage]) => lineage.parent === parent);
  if (orphans.length === 0) return;
  const names = someOf(
    orphans.map(([child]) => child),
    8,
  );
  const commands = orphans.map(([child, lineage]) => unstackCommand(child, lineage)).join(" && ");
  warn(
    context,
    `${names} ${orphans.length === 1 ? "is" : "are"} stacked on ${parent}, which is gone now without having landed.`,
    `To go on without its commits: ${commands}`,
  );
}
