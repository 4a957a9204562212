// Where a branch's own commits begin, as far as records and reflogs tell. It needs no landing proof.

import { git, splitRecords } from "../git/git.js";
import { branchRef, type Refs, readReflog } from "../git/refs.js";
import { baseNamed, tipsOf } from "../repo/bases.js";
import { madeCommit } from "../repo/branches.js";
import type { Project } from "../repo/project.js";
import { recordedForkPoints } from "./record.js";
import type { Lineage } from "./stacks.js";

/** Commits with their parents, newest first. */
export type Graph = ReadonlyMap<string, readonly string[]>;

/** The history of `tip` that none of `targets` has. */
export async function readGraph(project: Project, tip: string, targets: readonly string[]): Promise<Graph> {
  const input = [tip, ...targets.map((target) => `^${target}`), ""].join("\n");
  const lines = splitRecords(await git(project, ["rev-list", "--topo-order", "--parents", "--stdin"], { input }), "\n");
  return new Map(lines.map((line) => line.split(" ")).map(([commit = "", ...parents]) => [commit, parents]));
}

/** Every commit that a present or former parent is known to have stood at, except those that the branch made itself. */
export async function commitsOfParents(
  project: Project,
  refs: Refs,
  branch: string,
  lineage: Lineage | undefined,
): Promise<Set<string>> {
  const commits = new Set(recordedForkPoints(project, branch));
  if (!lineage || lineage.problem === "cycle") return commits;
  const ownLog = await readReflog(project, branchRef(branch));
  const own = new Set(ownLog.filter(({ message }) => madeCommit(message)).map(({ commit }) => commit));
  for (const parent of [...lineage.followed, ...(lineage.parent ? [lineage.parent] : [])]) {
    const logged = (await readReflog(project, branchRef(parent))).map(({ commit }) => commit);
    for (const commit of [...logged, ...tipsOf(baseNamed(project, refs, parent))])
      if (!own.has(commit)) commits.add(commit);
  }
  return commits;
}

/** Takes `foreign` commits and their history out of the graph. `forkPoints` are the newest of those that were in it. */
export function cutAt(graph: Graph, foreign: ReadonlySet<string>): { own: Graph; forkPoints: string[] } {
  const own = new Map<string, readonly string[]>();
  const forkPoints: string[] = [];
  const below = new Set<string>();
  for (const [commit, parents] of graph) {
    if (!below.has(commit) && !foreign.has(commit)) own.set(commit, parents);
    else {
      if (!below.has(commit)) forkPoints.push(commit);
      for (const parent of parents) below.add(parent);
    }
  }
  return { own, forkPoints };
}
