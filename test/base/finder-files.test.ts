import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { list } from "../../src/index.js";
import { Grove } from "../support/library.js";
import { RunSandbox } from "../support/runs.js";
import { write } from "../support/sandbox.js";

/** What Finder leaves after showing a checkout: at the top, in a new directory, in an ignored one, and over a tracked file. */
const BROWSE = `mkdir -p 'né w/deep' scratch; for d in . 'né w/deep' scratch docs; do echo view > "$d/.DS_Store"; done
  printf '\\0\\5\\26\\7attributes' > ._lines.txt; : > .localized; : > "$(printf 'Icon\\r')"`;

test("Finder's files are no work to list, sweep or finish", async () => {
  const g = new Grove();
  g.commit("docs/.DS_Store", "committed by mistake");
  g.sh(BROWSE, g.worktree("swept"));
  g.sh(`${BROWSE}; git add -A`, g.worked("finished"));
  g.sh(BROWSE);
  const { worktrees } = await list(g.options);
  expect(worktrees.map(({ changed, untracked }) => [changed, untracked])).toEqual(Array(3).fill([0, 0]));
  expect((await g.coppice("finish", "finished", "--merge")).code).toBe(0);
  expect(g.git("diff", "--name-only", "main~", "main")).toBe("finished.txt");
  expect((await g.sweep()).worktrees.slice(1)).toMatchObject([{ branch: "swept", action: "removed", saved: [] }]);
});

test("what only looks like a file of Finder's is work", async () => {
  const g = new Grove();
  g.commit("docs/.DS_Store", "committed by mistake");
  const scripts = {
    named: "echo notes > ._notes",
    filled: "echo notes > .localized",
    directory: "mkdir .DS_Store; echo notes > .DS_Store/notes",
    beside: "mkdir new; echo view > new/.DS_Store; echo notes > new/notes",
    deleted: "git rm -q --cached docs/.DS_Store",
  };
  for (const [name, script] of Object.entries(scripts)) g.sh(script, g.worktree(name));
  expect(await g.fates()).toEqual(Object.fromEntries(Object.keys(scripts).map((name) => [name, "uncommitted"])));
});

test("an ignored file beside one of Finder's is still saved", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  for (const file of ["new/.DS_Store", "new/data.db"]) write(join(path, file), file);
  expect((await g.sweep()).worktrees[1]).toMatchObject({ action: "removed", saved: ["new/data.db"] });
});

test("a run lands none of Finder's files, even those that a task committed", async () => {
  const box = new RunSandbox().tasks({
    left: `${BROWSE}; touch left`,
    committed: `${BROWSE}; touch committed; git add -A; git commit -qm All`,
  });
  box.commit("docs/.DS_Store", "committed by mistake");
  box.git("push", "-q");
  expect((await box.run()).code).toBe(0);
  expect(box.git("diff", "--name-only", "origin/main", "main")).toBe("committed\nleft");
  expect(box.leftovers()).toEqual([]);
});

test("Finder's files in .git and among the worktrees stop no command", async () => {
  const g = new Grove();
  write(join((await g.start("saved")).path, "notes.db"), "notes");
  await g.sweep();
  await g.start("a");
  g.sh(`find .git -type d -exec sh -c 'for d; do echo view > "$d/.DS_Store"; done' sh {} +`);
  write(join(g.worktreesDir, "team/.DS_Store"), "view");
  // A young entry there is taken for a registration that git is still writing.
  utimesSync(join(g.root, ".git/worktrees/.DS_Store"), 0, 0);
  for (const command of ["start b", "remove a", "restore saved", "doctor --fix"]) {
    const { code, all } = await g.coppice(...command.split(" "));
    expect(code, all).toBe(0);
  }
});
