import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coppice, git, shell } from "./run.mjs";

export const STATUS_LOOP = 'for worktree in .claude/worktrees/*; do git -C "$worktree" status --porcelain; done';

/**
 * A clone whose worktrees are all at work. Each forks up to ten commits back and has a commit and an uncommitted edit.
 * In every eleven, the commit of one conflicts with the edit of the next.
 */
export async function busyWorktrees(workspace, count, name = "repo") {
  const repo = await workspace.clone(name);
  appendFileSync(join(repo, ".git/info/exclude"), ".claude/worktrees/\n");
  const sources = async (commit) =>
    (await git(repo, "ls-tree", "-r", "--name-only", commit))
      .split("\n")
      .filter((file) => /^[\w./-]+\.[jt]s$/.test(file));
  const moved = new Set(
    (await git(repo, "log", "--format=", "--name-only", "--no-renames", "main~10..main")).split("\n"),
  );
  const files = (await sources("main")).filter((file) => !moved.has(file));
  if (files.length < 2 * count)
    return { skip: `it needs a repository with ${2 * count} JavaScript or TypeScript files` };
  for (let n = 0; n < count; n++) {
    const worktree = join(repo, ".claude/worktrees", `task-${n}`);
    const edit = (at) => {
      const file = join(worktree, files[at]);
      writeFileSync(file, `// task ${n}\n${readFileSync(file, "utf8")}`);
    };
    await git(repo, "worktree", "add", "-q", "--no-track", "-b", `task-${n}`, worktree, `main~${n % 11}`);
    edit(2 * n);
    await git(worktree, "commit", "-qam", `Task ${n}`);
    edit(n % 11 === 1 ? 2 * (n - 1) : 2 * n + 1);
  }
  // Git reads every file that is as new as its index, until a later status has rewritten the index.
  await sleep(1100);
  await shell(repo, STATUS_LOOP);
  const list = {
    run: () => coppice(repo, "list"),
    after(_, output) {
      if (!output.includes(`${count} worktrees · ${(2 * count) / 11} in conflict`))
        throw new Error(`The radar is off: ${output.slice(-500)}`);
    },
  };
  return { repo, list };
}
