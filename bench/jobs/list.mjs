import { busyWorktrees, STATUS_LOOP } from "../lib/busy-worktrees.mjs";
import { shell } from "../lib/run.mjs";

export default {
  title: "`list` of 33 busy worktrees, with the conflict radar",
  peer: "a serial `git status` loop",
  target: { within: 1 },
  async prepare(workspace) {
    const { repo, list } = await busyWorktrees(workspace, 33);
    return { ours: list, theirs: () => shell(repo, STATUS_LOOP) };
  },
};
