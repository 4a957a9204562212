// A branch's own work is its history, less three things: what its base has; the old commits of a parent that was
// amended, rebased or squashed; and its own earlier commits, if they were squashed onto the base and work went on.
// Git sees only the first, and that is why such a branch seems to conflict with itself.

import { mapParallel } from "../base/concurrency.js";
import { establish, type Fact, isUnknown } from "../base/fact.js";
import { COPPICE_IDENTITY, snapshotCommit } from "../git/commits.js";
import { trialCommit } from "../git/isolated/objects.js";
import { withIsolatedRepository } from "../git/isolated/repository.js";
import { mergeWith } from "../git/merge.js";
import type { Refs } from "../git/refs.js";
import { isLanded, type Landing } from "../proof/landing-type.js";
import { type Prove, proveLanded } from "../proof/prove.js";
import type { Project } from "../repo/project.js";
import { commitsOfParents, cutAt, type Graph, readGraph } from "./fork-points.js";
import type { Stacks } from "./stacks.js";

export interface WorkQuery {
  /** Undefined for a detached worktree. */
  branch: string | undefined;
  tip: string;
  /** The tips of what it lands on, local and remote. */
  targets: readonly string[];
  /** The commit that proves the tip landed, if the caller has one already. */
  proof?: string | undefined;
}

export interface OwnWork {
  /** Its own commits that have not landed, merges included, with their parents. Newest first. */
  commits: Graph;
  /** The newest commits of its history that the targets lack, but that are not to be landed. Usually none. */
  forkPoints: string[];
  /** How many commits those stand for. */
  passedOver: number;
  /** Some of its own commits have landed by a squash or a rebase. */
  partlyLanded: boolean;
}

/** How many of a branch's oldest commits are tried as the point up to which it has landed. */
const MOST_PREFIXES = 100;

/**
 * A commit with the files of `onto`, and the fork points among its parents. Merging a branch with it brings in only the
 * work since those points. Git 2.38 has no other way to be told a merge base.
 */
export async function standIn(project: Project, onto: string, forkPoints: readonly string[]): Promise<string> {
  if (forkPoints.length === 0) return onto;
  return snapshotCommit(project, `${onto}^{tree}`, [onto, ...forkPoints], "Stand-in\n", COPPICE_IDENTITY);
}

/** The same for taking one commit's changes alone, as a cherry-pick does. `parent` is that commit's. */
export function standInForPick(project: Project, tree: string, parent: string): Promise<string> {
  return snapshotCommit(project, tree, [parent], "Stand-in\n", COPPICE_IDENTITY);
}

/** The commits from `tip` down its first parents, oldest first. */
function firstParents(graph: Graph, tip: string): string[] {
  const line: string[] = [];
  for (let at: string | undefined = tip; at && graph.has(at); at = graph.get(at)?.[0]) line.push(at);
  return line.reverse();
}

/**
 * The newest of the commits that have landed, given oldest first with their proofs. A commit that only takes back a
 * part of the one before has a proof too, since all that is left of the branch is on the base. So each must also bring
 * nothing new to its proof, counted from the one before.
 */
async function newestLanded(project: Project, [first, ...later]: readonly Proved[]): Promise<string | undefined> {
  if (!first || later.length === 0) return first?.commit;
  return withIsolatedRepository(project, async (isolated) => {
    let accepted = first.commit;
    for (const { commit, proof } of later) {
      const tree = (await isolated.run(["rev-parse", `${proof}^{tree}`])).stdout.trim();
      const merge = await mergeWith(isolated.run, await trialCommit(isolated, tree, [proof, accepted]), commit);
      if (merge.clean && merge.tree === tree) accepted = commit;
    }
    return accepted;
  });
}

interface Proved {
  commit: string;
  proof: string;
}

/** The own work of each branch, in order. One landing proof serves them all. */
export async function readOwnWork(
  project: Project,
  refs: Refs,
  stacks: Stacks,
  queries: readonly WorkQuery[],
  prove: Prove = proveLanded,
): Promise<OwnWork[]> {
  const found = await mapParallel(queries, async ({ branch, tip, targets, proof }) => {
    const graph = await readGraph(project, tip, targets);
    const foreign = branch ? await commitsOfParents(project, refs, branch, stacks.get(branch)) : new Set<string>();
    // Nothing can have landed on a target that has not moved since the branch left it.
    const reached = new Set([...graph.values()].flat());
    const moved = targets.some((target) => !reached.has(target));
    const line = moved ? firstParents(cutAt(graph, foreign).own, tip) : [];
    const tried = line.filter((commit, at) => at < MOST_PREFIXES || commit === tip);
    const prefixes = tried.map((commit) => ({ commit, bases: targets, proof: commit === tip ? proof : undefined }));
    return { graph, foreign, prefixes };
  });
  const prefixes = found.flatMap((each) => each.prefixes).filter(({ proof }) => !proof);
  const answers = await prove(project, prefixes);
  const landings = new Map(prefixes.map((prefix, at) => [prefix, answers[at]]));
  return mapParallel(found, async ({ graph, foreign, prefixes: own }) => {
    const proved = own.flatMap((prefix): Proved[] => {
      const landing = landings.get(prefix);
      const proof = isLanded(landing) ? landing.proof : prefix.proof;
      return proof ? [{ commit: prefix.commit, proof }] : [];
    });
    const landed = await newestLanded(project, proved);
    const { own: commits, forkPoints } = cutAt(graph, landed ? new Set([...foreign, landed]) : foreign);
    return { commits, forkPoints, passedOver: graph.size - commits.size, partlyLanded: landed !== undefined };
  });
}

/** The same for one branch. */
export async function ownWork(project: Project, refs: Refs, stacks: Stacks, query: WorkQuery): Promise<OwnWork> {
  return (await readOwnWork(project, refs, stacks, [query]))[0] as OwnWork;
}

/**
 * The landing proof looks at a branch's net change, so it misses later commits that only take back a part of what was
 * squashed. This makes its answers "not landed" for such branches. Only those with a proof by content cost anything.
 */
export async function withLaterWork(
  project: Project,
  refs: Refs,
  stacks: Stacks,
  proofs: readonly (readonly [WorkQuery | undefined, Fact<Landing>])[],
  prove: Prove = proveLanded,
): Promise<Fact<Landing>[]> {
  const doubted = proofs.flatMap(([query, landing], at) =>
    query && isLanded(landing) && landing.how === "content" ? { ...query, proof: landing.proof, at } : [],
  );
  const works = await establish(() => readOwnWork(project, refs, stacks, doubted, prove));
  const landings = proofs.map(([, landing]) => landing);
  for (const [index, { at }] of doubted.entries()) {
    if (isUnknown(works)) landings[at] = works;
    else if (works[index]?.commits.size) landings[at] = { landed: false };
  }
  return landings;
}
