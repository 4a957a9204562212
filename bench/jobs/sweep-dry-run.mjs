import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coppice, git, shell } from "../lib/run.mjs";

const WORKTREES = 33;
const STATUS_LOOP = 'for worktree in .claude/worktrees/*; do git -C "$worktree" status --porcelain; done';

/** Stands in for an install, so that the job needs no network: 1,000 ignored files. */
function build(worktree) {
  for (let name = 0; name < 100; name++) {
    const directory = join(worktree, "node_modules", `package-${name}`);
    mkdirSync(directory, { recursive: true });
    for (let file = 0; file < 10; file++) writeFileSync(join(directory, `${file}.js`), "export {};\n");
  }
}

export default {
  title: `\`sweep -n --min-age 0\` over ${WORKTREES} built worktrees`,
  peer: "a serial `git status` loop",
  target: { within: 1.5 },
  async prepare(workspace) {
    const repo = await workspace.clone();
    appendFileSync(join(repo, ".git/info/exclude"), "node_modules/\n.claude/worktrees/\n");
    for (let n = 0; n < WORKTREES; n++) {
      const worktree = join(repo, ".claude/worktrees", `task-${n}`);
      await git(repo, "worktree", "add", "-q", "--no-track", "-b", `task-${n}`, worktree, "main");
      build(worktree);
    }
    // Git reads every file that is as new as its index, until a later status has rewritten the index.
    await sleep(1100);
    await shell(repo, STATUS_LOOP);
    return {
      ours: {
        run: () => coppice(repo, "sweep", "-n", "--min-age", "0"),
        after(_, output) {
          if (!output.includes(`${WORKTREES} removed`)) throw new Error(`Not all would go: ${output.slice(-500)}`);
        },
      },
      theirs: () => shell(repo, STATUS_LOOP),
    };
  },
};
