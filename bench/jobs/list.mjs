import { busyWorktrees, STATUS_LOOP } from "../lib/busy-worktrees.mjs";
import { shell } from "../lib/run.mjs";

export default {
  title: "`list` of 33 busy worktrees, with the conflict radar",
  peer: "a serial `git status` loop",
  target: { within: 1 },
  async prepare(workspace) {
    const { repo, list, skip } = await busyWorktrees(workspace, 33);
    return { skip, ours: list, theirs: () => shell(repo, STATUS_LOOP) };
  },
};
