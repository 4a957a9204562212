import { busyWorktrees } from "../lib/busy-worktrees.mjs";

export default {
  title: "`list` of 330 busy worktrees",
  peer: "`list` of 33",
  target: { within: 12 },
  runs: 3,
  async prepare(workspace) {
    const many = await busyWorktrees(workspace, 330, "many");
    if (many.skip) return many;
    const few = await busyWorktrees(workspace, 33, "few");
    return { ours: many.list, theirs: few.list };
  },
};
