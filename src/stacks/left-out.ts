// A branch that is synced or landed leaves behind the commits that it has from a parent. Usually the parent has them in
// a newer form. But a parent may also have been moved back, in order to hand its last commits to the child.

import { warn } from "../base/events.js";
import { isAncestor, readRefs } from "../git/refs.js";
import { isLanded } from "../proof/landing-type.js";
import { proveLanded } from "../proof/prove.js";
import { baseNamed, tipsOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import type { Stacks } from "./stacks.js";

export interface LeftOut {
  branch: string;
  /** From `OwnWork`. */
  forkPoints: readonly string[];
  /** The tips of what the branch lands on, the local one first. */
  targets: readonly string[];
}

/**
 * The fork points whose work the target may lack for good. An unlanded parent that was amended or rebased is trusted
 * to have it. With no such parent left, only the landing proof can tell.
 */
async function lostForkPoints(project: Project, { forkPoints, targets }: LeftOut, stacked: boolean): Promise<string[]> {
  const [tip = ""] = targets;
  const landings = await proveLanded(
    project,
    forkPoints.map((commit) => ({ commit, bases: targets })),
  );
  const lost: string[] = [];
  for (const [at, commit] of forkPoints.entries()) {
    if (isLanded(landings[at])) continue;
    if (!stacked || (await isAncestor(project, tip, commit))) lost.push(commit);
  }
  return lost;
}

/** Whether a former parent went on from the commit and then landed, as after a reviewer's change to the same lines. */
async function landedWithParent(
  project: Project,
  followed: readonly string[],
  targets: readonly string[],
  commit: string,
): Promise<boolean> {
  const refs = await readRefs(project);
  const tips = followed.flatMap((parent) => tipsOf(baseNamed(project, refs, parent)));
  for (const tip of tips) {
    if (!(await isAncestor(project, commit, tip))) continue;
    const [landing] = await proveLanded(project, [{ commit: tip, bases: targets }]);
    if (isLanded(landing)) return true;
  }
  return false;
}

/** Names the commits that are left out although the target lacks their work. */
export async function warnOfLeftOut(project: Project, stacks: Stacks, leftOut: LeftOut): Promise<void> {
  const { branch, targets } = leftOut;
  const { parent, followed = [] } = stacks.get(branch) ?? {};
  const message = parent
    ? `${parent} no longer has some commits that ${branch} took from it, so they are left out.`
    : `Some commits that ${branch} took from its former parent have not landed as they were, and are left out.`;
  for (const commit of await lostForkPoints(project, leftOut, parent !== undefined))
    if (!(await landedWithParent(project, followed, targets, commit)))
      warn(project.context, message, `See them: git log ${targets[0]?.slice(0, 12)}..${commit.slice(0, 12)}`);
}
