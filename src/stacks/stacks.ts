// A branch is stacked if it was started from another branch's unlanded work. That branch is its parent, and it lands
// there until the parent has landed itself. docs/stacks.md has the rules.
//
// 1. `start` records the parent, the base at the bottom, and the commit where the branch left its parent (`place.ts`,
//    `record.ts`).
// 2. Each command reads those records (`parents.ts`), and passes over the parents that the landing proof finds landed
//    (here). So children follow a parent that was squashed on a forge, with no coppice command running at the time.
// 3. A squash or a rebase leaves the parent's old commits in the child's history. `own-work.ts` tells them from the
//    child's own, and `left-out.ts` warns if their work would get lost.
// 4. Before a parent's branch is deleted, and its reflog with it, the children's records are brought up to date
//    (`follow.ts`).
//
// Only steps 1 and 4 write anything here. `sync` and `finish --pr` also bring the records of their branches up to date.

import { coppiceCommand } from "../base/command-line.js";
import { CoppiceError } from "../base/errors.js";
import { branchRef, type Refs, readReflog } from "../git/refs.js";
import { isLanded } from "../proof/landing-type.js";
import { type Prove, proveLanded } from "../proof/prove.js";
import { baseNamed, landingTip, tipsOf } from "../repo/bases.js";
import type { Project } from "../repo/project.js";
import { ancestorsOf, type Link, readLinks } from "./parents.js";
import { recordedForkPoints, type StackRecord, withRecords } from "./record.js";

/** Where a branch stands that is recorded as stacked. */
export interface Lineage extends StackRecord {
  /** The nearest ancestor that has not landed. Undefined if all have, and then `base` is `bottom`. */
  parent: string | undefined;
  /** The ancestors that have landed and were passed over, nearest first. */
  followed: string[];
  /** `gone`: the parent has no branch and is not known to have landed. `cycle`: the parents lead round in a circle. */
  problem: "gone" | "cycle" | undefined;
}

/** By branch. A branch that is not recorded as stacked is not in it. */
export type Stacks = ReadonlyMap<string, Lineage>;

export interface StackOptions {
  /** Only these branches and their ancestors. Default: all. */
  branches?: readonly (string | undefined)[] | undefined;
  /** Branches that the caller has just landed, which need no proof. */
  landed?: readonly string[] | undefined;
  /** Branches that are about to be deleted, and so will get no more work. */
  leaving?: readonly string[] | undefined;
  prove?: Prove | undefined;
}

/** Whether the branch is still where it was made or last synced to, so that its work is yet to come. */
async function isUnused(project: Project, branch: string, tip: string): Promise<boolean> {
  const [first] = await readReflog(project, branchRef(branch));
  return tip === first?.commit || recordedForkPoints(project, branch).includes(tip);
}

/** The children whose parent has landed on one of its own ancestors or on the bottom. */
async function withLandedParent(
  project: Project,
  refs: Refs,
  links: ReadonlyMap<string, Link>,
  { landed = [], leaving = [], prove = proveLanded }: StackOptions,
): Promise<Set<string>> {
  const queries = await Promise.all(
    [...links].map(async ([child, { parent, bottom }]) => {
      const [known = ""] = recordedForkPoints(project, child);
      const commit = (await landingTip(project, baseNamed(project, refs, parent))) || known;
      // An unused parent is on its own parent from the start, which is no landing.
      const unused = !leaving.includes(parent) && (await isUnused(project, parent, commit));
      const targets = [...(unused ? [] : ancestorsOf(links, parent)), bottom];
      return { child, parent, commit, bases: targets.flatMap((name) => tipsOf(baseNamed(project, refs, name))) };
    }),
  );
  const open = queries.filter(({ parent }) => !landed.includes(parent));
  const answers = await prove(project, open);
  const unlanded = open.filter((_, at) => !isLanded(answers[at]));
  return new Set(queries.filter((query) => !unlanded.includes(query)).map(({ child }) => child));
}

/** Where each stacked branch stands now. It changes nothing, and starts no process unless some branch is stacked. */
export async function readStacks(project: Project, refs: Refs, options: StackOptions = {}): Promise<Stacks> {
  const all = await readLinks(project, refs);
  const wanted = options.branches?.flatMap((branch) => (branch ? [branch, ...ancestorsOf(all, branch)] : []));
  const links = [...all].filter(([branch]) => wanted?.includes(branch) ?? true);
  // A line of parents ends at a branch that has none, unless it was cut short because it would repeat.
  const inCycle = (branch: string): boolean => all.has(ancestorsOf(all, branch).at(-1) ?? "");
  const sound = new Map(links.filter(([branch]) => !inCycle(branch)));
  const follows = await withLandedParent(project, refs, sound, options);

  const lineageOf = (branch: string, { bottom }: Link): Lineage => {
    const ancestors = ancestorsOf(all, branch);
    const stop = [branch, ...ancestors].findIndex((child) => !follows.has(child));
    const parent = ancestors[stop];
    const gone = parent !== undefined && !refs.has(branchRef(parent));
    return {
      base: parent ?? bottom,
      bottom,
      forkPoints: recordedForkPoints(project, branch),
      parent,
      followed: ancestors.slice(0, stop),
      problem: inCycle(branch) ? "cycle" : gone ? "gone" : undefined,
    };
  };
  return new Map(links.map(([branch, link]) => [branch, lineageOf(branch, link)]));
}

/** A copy of the project, for reading only, in which this branch remembers the base that it has followed to. */
export async function followingParents(project: Project, refs: Refs, branch: string | undefined): Promise<Project> {
  return withRecords(project, await readStacks(project, refs, { branches: [branch] }));
}

export function childrenOf(stacks: ReadonlyMap<string, { parent: string | undefined }>, parent: string): string[] {
  return [...stacks].filter(([, lineage]) => lineage.parent === parent).map(([child]) => child);
}

/** The command that takes a branch, with its own commits only, off its parent. */
export const unstackCommand = (branch: string, { bottom }: Pick<Lineage, "bottom">): string =>
  coppiceCommand(["sync", branch], { "--onto": bottom });

/** Why the branch can be neither synced nor landed where it stands, if so. */
export function stackProblem(stacks: Stacks, branch: string | undefined): CoppiceError | undefined {
  const lineage = stacks.get(branch ?? "");
  if (!branch || !lineage?.problem) return undefined;
  const cause =
    lineage.problem === "gone"
      ? `${branch} is stacked on ${lineage.parent}, which is gone and is not known to have landed.`
      : `The parents of ${branch} form a cycle: ${[branch, ...ancestorsOf(stacks, branch)].join(" on ")}.`;
  const hint = `Move its own commits to ${lineage.bottom}: ${unstackCommand(branch, lineage)}`;
  return new CoppiceError("broken-stack", cause, hint);
}
