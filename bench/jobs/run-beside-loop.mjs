import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { purged } from "../lib/installed.mjs";
import { coppice, git, shell } from "../lib/run.mjs";

const TASKS = 30;

const LOOP = `for n in $(seq "$1"); do
    git worktree add -q -b "task-$n" "../task-$n"
    (cd "../task-$n" && touch "done-$n" && git add -A && git commit -qm "Task $n")
    git merge -q "task-$n"
    git worktree remove "../task-$n"
  done`;

export default {
  title: "`run` of 30 trivial tasks on three slots, without setup, from no spares",
  peer: "a loop of `git worktree add`, commit, merge and remove",
  target: { faster: 4 },
  runs: 3,
  prepare(workspace) {
    const file = join(workspace.directory, "tasks.json");
    const tasks = Array.from({ length: TASKS }, (_, n) => ({ title: `Task ${n}`, run: `touch done-${n}` }));
    const side = (name, work) => {
      let repo;
      return {
        async before(round) {
          repo = await workspace.clone(`${name}-${round}`);
          writeFileSync(file, JSON.stringify(tasks));
          writeFileSync(join(repo, ".coppice.toml"), 'setup = ""\n');
          await shell(repo, "echo .coppice.toml >>.git/info/exclude; sleep 1; git status; sync");
        },
        run: () => work(repo),
        async after() {
          await purged(repo);
          const landed = (await git(repo, "ls-tree", "--name-only", "main")).match(/^done-/gm)?.length;
          if (landed !== TASKS) throw new Error(`${landed ?? 0} of ${TASKS} tasks landed`);
        },
      };
    };
    return {
      ours: side("ours", (repo) => coppice(repo, "run", file, "-j", "3")),
      theirs: side("theirs", (repo) => shell(repo, LOOP, String(TASKS))),
    };
  },
};
