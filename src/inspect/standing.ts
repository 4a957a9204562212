// Ahead and behind for any number of branches, from one walk of the history.
import { type GitPlace, git, records } from "../git/git.js";

export interface Standing {
  /** The tip of the base that it is measured against. */
  tip: string;
  ahead: number;
  behind: number;
  /** Where the two parted. Undefined if they share no history. */
  fork: string | undefined;
}

/** Commits that exactly the same tips reach. */
interface Region {
  reachedBy: bigint;
  size: number;
  newest: string;
}

/** Children come before their parents. What all of the tips reach is left out, and `floor` stands for it. */
async function regionsOf(place: GitPlace, bits: ReadonlyMap<string, bigint>): Promise<[Region[], floor?: string]> {
  const tips = [...bits.keys()];
  if (tips.length < 2) return [[], tips[0]];
  const floors = records(await git(place, ["merge-base", "--octopus", "--all", ...tips], { expect: [0, 1] }), "\n");
  const input = `${[...tips, ...floors.map((floor) => `^${floor}`)].join("\n")}\n`;
  const walk = await git(place, ["rev-list", "--topo-order", "--parents", "--stdin"], { input });
  const reach = new Map(bits);
  const regions = new Map<bigint, Region>();
  for (const line of records(walk, "\n")) {
    const [commit = "", ...parents] = line.split(" ");
    const reachedBy = reach.get(commit) ?? 0n;
    for (const parent of parents) reach.set(parent, (reach.get(parent) ?? 0n) | reachedBy);
    const region = regions.get(reachedBy) ?? { reachedBy, size: 0, newest: commit };
    region.size++;
    regions.set(reachedBy, region);
  }
  return [[...regions.values()], floors[0]];
}

/** Gives a function that compares any two of the commits. */
export async function comparer(
  place: GitPlace,
  commits: readonly string[],
): Promise<(commit: string, tip: string) => Standing> {
  const bits = new Map([...new Set(commits)].map((commit, at) => [commit, 1n << BigInt(at)]));
  const [regions, floor] = await regionsOf(place, bits);
  return (commit, tip) => {
    const [ours = 0n, theirs = 0n] = [bits.get(commit), bits.get(tip)];
    const standing: Standing = { tip, ahead: 0, behind: 0, fork: undefined };
    for (const { reachedBy, size, newest } of regions) {
      if (!(reachedBy & ours)) standing.behind += reachedBy & theirs ? size : 0;
      else if (reachedBy & theirs) standing.fork ??= newest;
      else standing.ahead += size;
    }
    return { ...standing, fork: standing.fork ?? floor };
  };
}
