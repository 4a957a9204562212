// Settles where a branch's work goes: to the base that the user named, else to its parent or the base that it remembers.

import { coppiceCommand } from "../../base/command-line.js";
import { warn } from "../../base/events.js";
import { BASE_KEY, branchSetting } from "../../git/branch-settings.js";
import { type Refs, readRefs } from "../../git/refs.js";
import { type Base, baseNamed, baseOfBranch, tipsOf, unknownBase } from "../../repo/bases.js";
import { fetchBase } from "../../repo/fetch-base.js";
import type { Project } from "../../repo/project.js";
import { ancestorsOf, readLinks } from "../../stacks/parents.js";
import { recordedForkPoints, withRecords } from "../../stacks/record.js";
import { readStacks, type Stacks } from "../../stacks/stacks.js";
import type { FinishStateOptions } from "./options.js";

export interface ChosenBase {
  base: Base;
  refs: Refs;
  /** Without the branch itself, if the user named a base that takes it out of its stack. */
  stacks: Stacks;
  /** A copy of the project, for reading only, in which the branch remembers this base. */
  chosen: Project;
}

/** Fetches the base, the branch and its ancestors. */
export async function chooseBase(
  project: Project,
  branch: string | undefined,
  options: FinishStateOptions,
): Promise<ChosenBase> {
  const links = await readLinks(project, await readRefs(project));
  const bottom = links.get(branch ?? "")?.bottom;
  const fetched = await fetchBase(project, {
    base: options.base ?? bottom ?? branchSetting(project, branch, BASE_KEY),
    fetch: options.fetch,
    also: branch ? [branch, ...ancestorsOf(links, branch), ...(bottom && options.base ? [bottom] : [])] : [],
  });
  const { refs } = fetched;
  const stacks = new Map(await readStacks(project, refs, { branches: [branch] }));
  const lineage = stacks.get(branch ?? "");
  let base: Base | undefined = baseNamed(project, refs, options.base ?? lineage?.base ?? fetched.name);
  // The base that a branch remembers may have been deleted since.
  if (tipsOf(base).length === 0 && !options.base)
    base =
      baseOfBranch(project, refs, undefined, fetched.name) ??
      baseOfBranch(project, refs, undefined, (await fetchBase(project, { fetch: false })).name);
  if (!base || tipsOf(base).length === 0) throw unknownBase(project, refs, fetched.name);
  if (!branch) return { base, refs, stacks, chosen: project };
  if (lineage && (!options.base || baseNamed(project, refs, lineage.base).label === base.label))
    return { base, refs, stacks, chosen: project };

  const name = options.base ?? base.label;
  const forkPoints = lineage?.parent ? [] : (lineage?.forkPoints ?? recordedForkPoints(project, branch));
  if (lineage?.parent) {
    const message = `${branch} is stacked on ${lineage.parent}, so with --base the commits that it has from there go too.`;
    warn(project.context, message, `To leave them out: ${coppiceCommand(["sync", branch], { "--onto": name })}`);
    stacks.delete(branch);
  }
  return { base, refs, stacks, chosen: withRecords(project, [[branch, { base: name, bottom: name, forkPoints }]]) };
}
