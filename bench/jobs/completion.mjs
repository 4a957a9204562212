import { join } from "node:path";
import { coppice, git, run } from "../lib/run.mjs";

export default {
  title: "Completing a worktree's name among 33",
  peer: "`node -e 0`",
  target: { within: 3 },
  runs: 31,
  async prepare(workspace) {
    const repo = await workspace.clone();
    for (let n = 0; n < 33; n++)
      await git(repo, "worktree", "add", "-q", "--no-checkout", "-b", `task-${n}`, join(repo, `.worktrees/task-${n}`));
    return {
      ours: {
        run: () => coppice(repo, "__complete", "--", "switch", "task"),
        after(_, output) {
          if (!output.includes("task-32")) throw new Error(`A worktree is missing: ${output}`);
        },
      },
      theirs: () => run(repo, [process.execPath, "-e", "0"]),
    };
  },
};
