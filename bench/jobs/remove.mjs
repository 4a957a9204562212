import { installableClone, NO_LOCKFILE, purged } from "../lib/installed.mjs";
import { coppice, git, shell } from "../lib/run.mjs";

export default {
  title: "`remove`, until it returns",
  peer: "`git worktree remove`",
  target: { faster: 10 },
  runs: 3,
  async prepare(workspace) {
    const clone = await installableClone(workspace);
    if (!clone) return NO_LOCKFILE;
    const { repo, addByHand } = clone;
    // Any use of a worktree refreshes its index. Without that, both sides would hash the files that were just written.
    const use = (path) => shell(path, "git status; sync");
    // Only in a worktree that coppice has set up does it look for edited dependencies, and keep a spare.
    const start = async (name) => JSON.parse(await coppice(repo, "start", name, "--json")).path;
    return {
      ours: {
        before: async (round) => use(await start(`ours-${round}`)),
        run: (round) => coppice(repo, "remove", `ours-${round}`),
        after: () => purged(repo),
      },
      theirs: {
        before: async (round) => use(await addByHand(`theirs-${round}`)),
        run: (round) => git(repo, "worktree", "remove", `theirs-${round}`),
      },
    };
  },
};
