import { installableClone, NO_LOCKFILE, purged } from "../lib/installed.mjs";
import { coppice, git } from "../lib/run.mjs";

export default {
  title: "`start` with a spare ready",
  peer: "`git worktree add` and an install from a warm cache",
  target: { faster: 8 },
  runs: 3,
  async prepare(workspace) {
    const clone = await installableClone(workspace);
    if (!clone) return NO_LOCKFILE;
    const { repo, addByHand } = clone;
    await coppice(repo, "warm", "1");
    return {
      ours: {
        before: () => purged(repo),
        run: (round) => coppice(repo, "start", `ours-${round}`, "--json"),
        async after(round, output) {
          if (JSON.parse(output).setup.warm !== "spare") throw new Error("No spare was used");
          await coppice(repo, "remove", `ours-${round}`);
          await purged(repo);
        },
      },
      theirs: {
        run: (round) => addByHand(`theirs-${round}`),
        after: (_, path) => git(repo, "worktree", "remove", "--force", path),
      },
    };
  },
};
