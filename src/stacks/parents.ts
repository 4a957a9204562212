// Which branches are stacked on which, by their records alone. Whether a parent has landed since is for `stacks.ts`.

import { establish, isUnknown } from "../base/fact.js";
import { BASE_KEY, branchSetting } from "../git/branch-settings.js";
import { git } from "../git/git.js";
import { branchesIn, branchRef, isAncestor, type Refs, readReflog } from "../git/refs.js";
import { baseOfBranch, defaultBaseName, tipsOf } from "../repo/bases.js";
import { longLivedByName, madeByCoppice, madeIn } from "../repo/branches.js";
import type { Project } from "../repo/project.js";
import { recordedBottom } from "./record.js";

export interface Link {
  parent: string;
  bottom: string;
}

/** Makes a test for the branches that can be a parent: made by `start` or a run, and not long-lived. */
export async function canBeParentTest(project: Project, refs: Refs): Promise<(branch: string) => Promise<boolean>> {
  const isLongLived = longLivedByName(project, refs, await defaultBaseName(project, refs));
  return async (branch) => refs.has(branchRef(branch)) && !isLongLived(branch) && madeByCoppice(project, branch);
}

/** For a branch of release 0.1: whether it began at a commit that was then the parent's own work. */
async function beganOnUnlandedWork(project: Project, refs: Refs, branch: string, parent: string): Promise<boolean> {
  const [first] = await readReflog(project, branchRef(branch));
  const start = first?.commit ?? (await git(project, ["merge-base", branchRef(branch), branchRef(parent)]));
  const parentLog = await readReflog(project, branchRef(parent));
  if (madeIn(parentLog, start)) return true;
  for (const tip of tipsOf(baseOfBranch(project, refs, parent, await defaultBaseName(project, refs))))
    if (await isAncestor(project, start, tip)) return false;
  return true;
}

/** The branch that was once called `name`. Git carries a branch's own settings over a rename, but not its children's. */
async function renamedFrom(project: Project, refs: Refs, name: string): Promise<string | undefined> {
  for (const branch of branchesIn(refs)) {
    if (!branchSetting(project, branch, BASE_KEY)) continue;
    const log = await readReflog(project, branchRef(branch));
    if (log.some(({ message }) => message.startsWith(`Branch: renamed ${branchRef(name)} to `))) return branch;
  }
  return undefined;
}

/** coppice makes no such cycle, but git's config can be edited. */
function leadsBackToItself(project: Project, branch: string, isLongLived: (branch: string) => boolean): boolean {
  const seen = new Set<string>();
  let at = branchSetting(project, branch, BASE_KEY);
  for (; at && !isLongLived(at) && !seen.has(at); at = branchSetting(project, at, BASE_KEY)) seen.add(at);
  return seen.has(branch) && seen.size > 1;
}

/** The parent of each stacked branch. */
export async function readLinks(project: Project, refs: Refs): Promise<Map<string, Link>> {
  const fallback = await defaultBaseName(project, refs);
  const isLongLived = longLivedByName(project, refs, fallback);
  const canBeParent = await canBeParentTest(project, refs);
  const parents = new Map<string, string>();
  for (const branch of branchesIn(refs)) {
    const base = branchSetting(project, branch, BASE_KEY);
    const bottom = recordedBottom(project, branch);
    if (!base || isLongLived(base)) continue;
    if (leadsBackToItself(project, branch, isLongLived)) parents.set(branch, base);
    else if (base === bottom) continue;
    else if (bottom)
      parents.set(branch, (!refs.has(branchRef(base)) && (await renamedFrom(project, refs, base))) || base);
    else if (await canBeParent(base)) {
      const stacked = await establish(() => beganOnUnlandedWork(project, refs, branch, base));
      if (!isUnknown(stacked) && stacked) parents.set(branch, base);
    }
  }
  const bottomOf = (branch: string, seen: readonly string[]): string | undefined => {
    const parent = parents.get(branch);
    if (!parent) return branchSetting(project, branch, BASE_KEY);
    const below = seen.includes(parent) ? undefined : bottomOf(parent, [...seen, parent]);
    return [below, recordedBottom(project, branch)].find((name) => name && !parents.has(name));
  };
  return new Map(
    [...parents].map(([branch, parent]) => [branch, { parent, bottom: bottomOf(branch, []) || fallback || parent }]),
  );
}

/** The branch's parent, that one's parent and so on. In a cycle, the list ends before it would repeat. */
export function ancestorsOf(links: ReadonlyMap<string, { parent: string | undefined }>, branch: string): string[] {
  const ancestors: string[] = [];
  for (let at = links.get(branch)?.parent; at && !ancestors.includes(at); at = links.get(at)?.parent)
    ancestors.push(at);
  return ancestors;
}
