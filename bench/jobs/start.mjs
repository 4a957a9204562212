import { join } from "node:path";
import { coppice, git } from "../lib/run.mjs";

export default {
  title: "`start --no-setup --no-fetch`",
  peer: "`git worktree add`",
  target: { within: 1.5 },
  runs: 11,
  async prepare(workspace) {
    const repo = await workspace.clone();
    return {
      ours: (round) => coppice(repo, "start", `ours-${round}`, "--no-setup", "--no-fetch"),
      theirs(round) {
        const name = `theirs-${round}`;
        return git(repo, "worktree", "add", "-q", "-b", name, join(repo, ".claude/worktrees", name), "origin/main");
      },
    };
  },
};
