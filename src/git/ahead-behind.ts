// Counts how far any number of branches are ahead of and behind their bases, from one walk of the history. Each tip
// gets a bit, and each commit the bits of the tips that reach it. Commits with the same bits are counted together.
import { type GitPlace, git, splitRecords } from "./git.js";

export interface AheadBehind {
  /** The tip of the base that the commit is compared with. */
  tip: string;
  ahead: number;
  behind: number;
  /** The newest commit that the two share. Undefined if they share no history. */
  fork?: string | undefined;
}

/** The commits that exactly the same tips reach. */
interface CommitGroup {
  /** One bit for each of those tips. */
  reachedBy: bigint;
  size: number;
  newest: string;
}

/** The groups, newest first. The walk stops at the merge base of all the tips, since all of them share what is older. */
async function groupCommits(
  place: GitPlace,
  bits: ReadonlyMap<string, bigint>,
): Promise<[CommitGroup[], mergeBase?: string]> {
  const tips = [...bits.keys()];
  if (tips.length < 2) return [[], tips[0]];
  const mergeBases = splitRecords(
    await git(place, ["merge-base", "--octopus", "--all", ...tips], { expect: [0, 1] }),
    "\n",
  );
  const input = `${[...tips, ...mergeBases.map((mergeBase) => `^${mergeBase}`)].join("\n")}\n`;
  const walk = await git(place, ["rev-list", "--topo-order", "--parents", "--stdin"], { input });
  const bitsByCommit = new Map(bits);
  const groups = new Map<bigint, CommitGroup>();
  for (const line of splitRecords(walk, "\n")) {
    const [commit = "", ...parents] = line.split(" ");
    const reachedBy = bitsByCommit.get(commit) ?? 0n;
    for (const parent of parents) bitsByCommit.set(parent, (bitsByCommit.get(parent) ?? 0n) | reachedBy);
    const group = groups.get(reachedBy) ?? { reachedBy, size: 0, newest: commit };
    group.size++;
    groups.set(reachedBy, group);
  }
  return [[...groups.values()], mergeBases[0]];
}

/** Walks the history once, and returns a function that compares any two of `commits`. */
export async function aheadBehindCounter(
  place: GitPlace,
  commits: readonly string[],
): Promise<(commit: string, tip: string) => AheadBehind> {
  const bits = new Map([...new Set(commits)].map((commit, at) => [commit, 1n << BigInt(at)]));
  const [groups, mergeBase] = await groupCommits(place, bits);
  return (commit, tip) => {
    const [ours = 0n, theirs = 0n] = [bits.get(commit), bits.get(tip)];
    const counts: AheadBehind = { tip, ahead: 0, behind: 0, fork: undefined };
    for (const { reachedBy, size, newest } of groups) {
      if (!(reachedBy & ours)) counts.behind += reachedBy & theirs ? size : 0;
      else if (reachedBy & theirs) counts.fork ??= newest;
      else counts.ahead += size;
    }
    return { ...counts, fork: counts.fork ?? mergeBase };
  };
}
