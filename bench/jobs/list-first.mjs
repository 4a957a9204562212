import { busyWorktrees, STATUS_LOOP } from "../lib/busy-worktrees.mjs";
import { shell } from "../lib/run.mjs";

export default {
  title: "The first `list` of 33 busy worktrees, with nothing cached",
  peer: "a serial `git status` loop",
  target: { within: 1.5 },
  async prepare(workspace) {
    const { repo, firstList, skip } = await busyWorktrees(workspace, 33);
    return { skip, ours: firstList, theirs: () => shell(repo, STATUS_LOOP) };
  },
};
