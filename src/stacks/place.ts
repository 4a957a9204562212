// Decides where a branch stands when it is started from a base, or moved to one.

import type { Refs } from "../git/refs.js";
import { isLanded } from "../proof/landing-type.js";
import { proveLanded } from "../proof/prove.js";
import { baseNamed, baseOfBranch, defaultBaseName, landingTip, tipsOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { ancestorsOf, canBeParentTest, readLinks } from "./parents.js";

/**
 * The bottom of the stack that a branch joins by taking `base`. It is `base` itself if that has no unlanded work, and
 * undefined if `base` could never be a parent, so that there is nothing to record.
 */
export async function bottomBelow(project: Project, refs: Refs, base: string): Promise<string | undefined> {
  if (!(await (await canBeParentTest(project, refs))(base))) return undefined;
  const link = (await readLinks(project, refs)).get(base);
  const bottom = link
    ? baseOfBranch(project, refs, undefined, link.bottom)
    : baseOfBranch(project, refs, base, await defaultBaseName(project, refs));
  if (!bottom) return base;
  const commit = await landingTip(project, baseNamed(project, refs, base));
  const [landing] = await proveLanded(project, [{ commit, bases: tipsOf(bottom) }]);
  return isLanded(landing) ? base : bottom.label;
}

/** Whether `branch` would become its own ancestor by taking `base`. */
export async function wouldFormCycle(project: Project, refs: Refs, branch: string, base: string): Promise<boolean> {
  return [base, ...ancestorsOf(await readLinks(project, refs), base)].includes(branch);
}
