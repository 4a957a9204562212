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
    const used = (side) => async (round) => shell(await addByHand(`${side}-${round}`), "git status; sync");
    return {
      ours: {
        before: used("ours"),
        run: (round) => coppice(repo, "remove", `ours-${round}`),
        after: () => purged(repo),
      },
      theirs: { before: used("theirs"), run: (round) => git(repo, "worktree", "remove", `theirs-${round}`) },
    };
  },
};
