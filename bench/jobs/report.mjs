import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coppice, git, run } from "../lib/run.mjs";

/** `report idle` from an agent whose last report was `earlier`. The benchmark's own process is that agent. */
export function reportJob(title, earlier) {
  return {
    title,
    peer: "`node -e 0`",
    target: { within: 2 },
    runs: 31,
    async prepare({ directory }) {
      const [worktree, told] = [join(directory, "worktree"), join(directory, "told")];
      await git(directory, "init", "-q");
      await git(directory, "commit", "-qm", "Begin", "--allow-empty");
      await git(directory, "worktree", "add", "-q", worktree);
      writeFileSync(join(directory, ".coppice.toml"), 'notify = "touch told"\n');
      const notified = async () => {
        for (const deadline = Date.now() + 10_000; !existsSync(told); await sleep(10))
          if (Date.now() > deadline) throw new Error("notify did not run.");
        rmSync(told);
      };
      const ours = {
        before: () => coppice(worktree, "report", earlier),
        run: () => coppice(worktree, "report", "idle"),
        after: earlier === "idle" ? undefined : notified,
      };
      return { ours, theirs: () => run(directory, [process.execPath, "-e", "0"]) };
    },
  };
}

export default reportJob("`report`, of the same state again", "idle");
