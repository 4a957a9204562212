import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { STATUS_LOOP } from "../lib/busy-worktrees.mjs";
import { coppice, git, shell } from "../lib/run.mjs";

const WORKTREES = 33;
const BEHIND = 20;
const REBASE_LOOP =
  'git fetch -q; for worktree in .claude/worktrees/*; do git -C "$worktree" rebase -q origin/main; done';

/** The source files that the base's last commits leave alone, so that no rebase conflicts. */
async function quietFiles(repo) {
  const moved = new Set((await git(repo, "diff", "--name-only", "--no-renames", `main~${BEHIND}`, "main")).split("\n"));
  const files = (await git(repo, "ls-tree", "-r", "--name-only", "main")).split("\n");
  return files.filter((file) => /^[\w./-]+\.[jt]s$/.test(file) && !moved.has(file));
}

export default {
  title: `\`sync --all\` of ${WORKTREES} worktrees, ${BEHIND} commits behind`,
  peer: "a fetch and a serial `git rebase` loop",
  target: { within: 1 },
  runs: 5,
  async prepare(workspace) {
    const repo = await workspace.clone();
    appendFileSync(join(repo, ".git/info/exclude"), ".claude/worktrees/\n");
    const files = await quietFiles(repo);
    if (files.length < 3 * WORKTREES)
      return { skip: `it needs a repository with ${3 * WORKTREES} JavaScript or TypeScript files` };
    const [newest, old] = (await git(repo, "rev-parse", "main", `main~${BEHIND}`)).split("\n");
    await git(repo, "reset", "-q", "--hard", old);
    const tasks = [];
    for (let n = 0; n < WORKTREES; n++) {
      const path = join(repo, ".claude/worktrees", `task-${n}`);
      const own = files.slice(3 * n, 3 * n + 1 + (n % 3));
      await git(repo, "worktree", "add", "-q", "--no-track", "-b", `task-${n}`, path, "main");
      for (const file of own) {
        writeFileSync(join(path, file), `// task ${n}\n${readFileSync(join(path, file), "utf8")}`);
        await git(path, "commit", "-qam", `Task ${n}: edit ${file}`);
      }
      tasks.push({ path, commits: own.length, tip: await git(path, "rev-parse", "HEAD") });
    }

    async function before() {
      await git(repo, "update-ref", "refs/remotes/origin/main", old);
      for (const { path, tip } of tasks) await git(path, "reset", "-q", "--hard", tip);
      // Git reads every file that is as new as its index, until a later status has rewritten the index.
      await sleep(1100);
      await shell(repo, `${STATUS_LOOP}; sync`);
    }

    async function after() {
      for (const { path, commits } of tasks) {
        const rebased = (await git(path, "rev-parse", `HEAD~${commits}`)) === newest;
        if (!rebased || (await git(path, "status", "--porcelain"))) throw new Error(`${path} was not rebased.`);
      }
    }

    return {
      ours: { before, run: () => coppice(repo, "sync", "--all"), after },
      theirs: { before, run: () => shell(repo, REBASE_LOOP), after },
    };
  },
};
