import { appendFileSync, copyFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { coppice, git, run, shell } from "./run.mjs";

export const STATUS_LOOP = 'for worktree in .claude/worktrees/*; do git -C "$worktree" status --porcelain; done';

/**
 * Returns a function that fills a new worktree with hard links to the main checkout's files, and has git write only
 * those that differ. Git has as many paths to look at as in any checkout, but 330 of vite would take minutes to write.
 */
async function linkedCheckouts(repo) {
  // Each new link moves a file's change time, which would make git read the file again.
  await git(repo, "config", "core.trustCtime", "false");
  const input = await git(repo, "ls-files", "-z");
  const tops = [...new Set(input.split("\0").flatMap((path) => path.split("/", 1)[0] || []))];
  await sleep(1100);
  await git(repo, "status");
  return async (worktree) => {
    await run(repo, ["cp", "-al", "--", ...tops, worktree]);
    copyFileSync(join(repo, ".git/index"), join(repo, ".git/worktrees", basename(worktree), "index"));
    await git(worktree, "reset", "-q", "--hard");
  };
}

/**
 * A clone whose worktrees are all at work. Each forks up to ten commits back and has a commit and an uncommitted edit.
 * In every eleven, the commit of one conflicts with the edit of the next. With `linked`, they share unchanged files.
 */
export async function busyWorktrees(workspace, count, { name = "repo", linked = false } = {}) {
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
  const checkOut = linked ? await linkedCheckouts(repo) : (worktree) => git(worktree, "reset", "-q", "--hard");
  const inTurn = pLimit(1);
  await pLimit(availableParallelism()).map(Array(count).keys(), async (n) => {
    const worktree = join(repo, ".claude/worktrees", `task-${n}`);
    const edit = (at) => {
      const file = join(worktree, files[at]);
      const [text, { mode }] = [readFileSync(file, "utf8"), statSync(file)];
      // Writing through the link would edit every worktree.
      rmSync(file);
      writeFileSync(file, `// task ${n}\n${text}`, { mode });
    };
    await inTurn(() =>
      git(repo, "worktree", "add", "-q", "--no-checkout", "--no-track", "-b", `task-${n}`, worktree, `main~${n % 11}`),
    );
    await checkOut(worktree);
    edit(2 * n);
    await git(worktree, "commit", "-qam", `Task ${n}`);
    edit(n % 11 === 1 ? 2 * (n - 1) : 2 * n + 1);
  });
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
  const firstList = {
    ...list,
    before: () => rmSync(join(repo, ".git/coppice/cache"), { recursive: true, force: true }),
  };
  await list.run();
  return { repo, list, firstList };
}
