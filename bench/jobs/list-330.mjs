import { busyWorktrees } from "../lib/busy-worktrees.mjs";

export default {
  title: "`list` of 330 busy worktrees",
  peer: "`list` of 33",
  target: { within: 12, megabytes: 300 },
  runs: 3,
  async prepare(workspace) {
    const many = await busyWorktrees(workspace, 330, { name: "many", linked: true });
    if (many.skip) return many;
    const few = await busyWorktrees(workspace, 33, { name: "few", linked: true });
    return { ours: many.list, theirs: few.list };
  },
};
