// Finds each branch's own commits before any branch moves, while its parent's old commits can still be told apart.

import { CoppiceError } from "../../base/errors.js";
import { warn } from "../../base/events.js";
import { git } from "../../git/git.js";
import { branchRef, isAncestor, type Refs, readReflog } from "../../git/refs.js";
import { UNSHALLOW_HINT } from "../../git/repository.js";
import { isLanded } from "../../proof/landing-type.js";
import { proveLanded } from "../../proof/prove.js";
import { type Base, baseNamed, catchUpHint, landingTip, remoteBranchOf, shallowGap, tipsOf } from "../../repo/bases.js";
import type { Project } from "../../repo/project.js";
import { type OwnWork, readOwnWork, type WorkQuery } from "../../stacks/own-work.js";
import { wouldFormCycle } from "../../stacks/place.js";
import { childrenOf, stackProblem } from "../../stacks/stacks.js";
import type { Chosen, SyncSubject } from "./choose.js";

export interface SyncPlan extends SyncSubject {
  branch: string;
  /** The branch's commit. */
  from: string;
  /** The commit whose work is rebased: `from`, or the remote branch's if someone has added to it there. */
  tip: string;
  /** The commit of the target, unless this sync moves that too. */
  onto: string;
  /** The commits, as they were before this sync, whose work is not the branch's own. Its base's come first. */
  targets: string[];
  work: OwnWork;
  /** Why it cannot be synced. */
  problem: CoppiceError | undefined;
}

/**
 * The commit to rebase. That is the remote's if it only adds to the local branch, as a reviewer's suggestion does. But if
 * the local branch has stood there before, the user has taken those commits back, and the local one counts.
 */
async function newestTip(project: Project, refs: Refs, branch: string): Promise<string> {
  const { local = "", remote } = baseNamed(project, refs, branch);
  if (!remote || remote === local) return local;
  const seen = (await readReflog(project, branchRef(branch))).some(({ commit }) => commit === remote);
  return !seen && (await isAncestor(project, local, remote)) ? remote : local;
}

/** What a branch is put on. */
interface Footing {
  onto: string;
  /** The remote's tip, if the local branch and it each have commits that the other lacks. */
  diverged: string | undefined;
}

const isParent = ({ stacks }: Chosen, { name }: Base): boolean => childrenOf(stacks, name).length > 0;

async function footingOn(project: Project, chosen: Chosen, target: Base): Promise<Footing> {
  // A parent that was rebased or amended always differs from its remote branch, and the local one counts.
  if (isParent(chosen, target) && target.local)
    return { onto: await newestTip(project, chosen.refs, target.name), diverged: undefined };
  const onto = await landingTip(project, target);
  if (!target.remote || (await isAncestor(project, target.remote, onto))) return { onto, diverged: undefined };
  const gap = await shallowGap(project, target, onto);
  if (gap) throw new CoppiceError("conflict", `${gap}.`, UNSHALLOW_HINT);
  const message = `${target.name} has diverged from ${remoteBranchOf(target)}, so this syncs with the local one.`;
  warn(project.context, message, await catchUpHint(project, target));
  return { onto, diverged: target.remote };
}

/** On a local base that lacks some of the remote's commits, a branch must not depend on those. */
async function divergenceProblem(project: Project, plan: SyncPlan, remote: string): Promise<CoppiceError | undefined> {
  const { branch, tip, onto, target, work } = plan;
  const shared = await git(project, ["merge-base", tip, remote], { expect: [0, 1] });
  const needed = [...work.forkPoints, ...(shared ? [shared] : [])].map((commit) => ({ commit, bases: [onto] }));
  if ((await proveLanded(project, needed)).every(isLanded)) return undefined;
  const message = `${branch} builds on work that the local ${target.name} lacks.`;
  return new CoppiceError("base-blocked", message, await catchUpHint(project, target));
}

async function ontoProblem(
  project: Project,
  refs: Refs,
  { branch, target }: SyncPlan,
): Promise<CoppiceError | undefined> {
  if (!(await wouldFormCycle(project, refs, branch, target.name))) return undefined;
  const cause = target.name === branch ? "itself" : `${target.name}, which is stacked on it`;
  return new CoppiceError("broken-stack", `${branch} cannot be put on ${cause}.`, "See the stack: coppice list");
}

/** A plan for each subject, none of which may be detached. `moving` says that the user named their target with `onto`. */
export async function planSync(
  project: Project,
  chosen: Chosen,
  subjects: readonly SyncSubject[],
  moving: boolean,
): Promise<SyncPlan[]> {
  const { refs, stacks } = chosen;
  const footings = new Map<string, Footing>();
  const drafts: (WorkQuery & Footing & Pick<SyncPlan, "branch" | "targets"> & { subject: SyncSubject })[] = [];
  for (const subject of subjects) {
    const { branch = "", base, target } = subject;
    const footing = footings.get(target.label) ?? (await footingOn(project, chosen, target));
    footings.set(target.label, footing);
    const lineage = stacks.get(branch);
    // In a cycle the parent is built on this branch, so what it has says nothing about whose work that is.
    const below = [
      ...(lineage?.problem === "cycle" ? [] : [base]),
      ...(lineage ? [baseNamed(project, refs, lineage.bottom)] : []),
    ];
    // Work that was merged only into a parent's remote branch would be missing from a child that is put on the local one.
    const tipsThatCount = (each: Base): string[] =>
      each.label === target.label && isParent(chosen, target) ? [footing.onto] : tipsOf(each);
    const targets = [...new Set([...below, target].flatMap(tipsThatCount))];
    drafts.push({ subject, ...footing, branch, tip: await newestTip(project, refs, branch), targets });
  }
  const works = await readOwnWork(project, refs, stacks, drafts);
  return Promise.all(
    drafts.map(async ({ subject, branch, tip, onto, targets, diverged }, at): Promise<SyncPlan> => {
      const from = refs.get(branchRef(branch)) ?? tip;
      const plan = { ...subject, branch, from, tip, onto, targets, work: works[at] as OwnWork, problem: undefined };
      const problem = moving ? await ontoProblem(project, refs, plan) : stackProblem(stacks, branch);
      return { ...plan, problem: problem ?? (diverged ? await divergenceProblem(project, plan, diverged) : undefined) };
    }),
  );
}
