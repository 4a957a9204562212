import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { Grove, statusOf, there } from "../support/library.js";
import { read, write } from "../support/sandbox.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));
const failures = (results) => results.filter(({ code }) => code !== 0).map(({ all }) => all);

test("32 starts at once all succeed", async () => {
  const g = new Grove();
  g.teammate("main", "new.txt", "new");
  const results = await times(32, (n) => g.coppice("start", `n${n}`));
  expect([failures(results), g.worktreeCount()]).toEqual([[], 33]);
  for (const { stdout } of results) expect(statusOf(stdout.trim()) + read(join(stdout.trim(), "new.txt"))).toBe("new");
});

test("8 starts of one name print one path, and none returns before its setup has run, once", async () => {
  const g = new Grove();
  g.settings('setup = "sleep 0.5; echo ran >> $T/setups"');
  const seen = await times(8, async () => (await g.coppice("start", "a")).stdout + read(join(g.dir, "setups")));
  expect(new Set(seen)).toEqual(new Set([`${join(g.worktreesDir, "a")}\nran\n`]));
});

test("racing sweeps tear down and remove each worktree once, and racing restores bring it back once", async () => {
  const g = new Grove();
  g.settings('teardown = "echo $COPPICE_BRANCH >> $T/torn-down"');
  const names = ["a", "b", "c", "d"];
  for (const name of names) write(join(g.worktree(name), ".env"), name);
  const sweeps = await times(4, () => g.coppice("sweep", "--min-age", "0", "--json"));
  expect(failures(sweeps)).toEqual([]);
  expect(sweeps.reduce((sum, { json }) => sum + json().counts.removed, 0)).toBe(4);
  expect(read(join(g.dir, "torn-down")).trim().split("\n").sort()).toEqual(names);
  expect(failures(await times(8, (n) => g.coppice("restore", names[n % 4])))).toEqual([]);
  expect([g.worktreeCount(), ...names.map((name) => read(join(g.worktreesDir, name, ".env")))]).toEqual([5, ...names]);
});

test("sweeps that race starts, writes and commits lose nothing", async () => {
  const g = new Grove();
  const made = [];
  let working = true;
  const sweeping = times(2, async () => {
    while (working) expect(failures([await g.coppice("sweep", "--min-age", "0", "--merged-branches")])).toEqual([]);
  });
  await times(3, async (worker) => {
    for (let round = 0; round < 8; round++) {
      const { path } = await g.start(`w${worker}`);
      const name = `w${worker}-${round}`;
      // A sweep may take the worktree before the shell is in it. From then on, all that the shell does must last.
      const script = `sleep 0.${round % 4}; cd "$1" 2>/dev/null || exit 0; echo ${name} > ${name}.db && echo ${name}
        git commit -q --allow-empty -m ${name} && git rev-parse HEAD; true`;
      const { stdout } = await promisify(execFile)("sh", ["-c", script, "sh", path]);
      made.push(...stdout.split("\n").filter(Boolean));
    }
  }).finally(() => {
    working = false;
  });
  await sweeping;
  const kept = g.sh("git rev-list --all; find . -name '*.db' -exec cat {} +").split("\n");
  expect(made.length).toBeGreaterThan(0);
  expect(made.filter((item) => !kept.includes(item))).toEqual([]);
});

test("a sweep leaves a worktree whose start is still running", async () => {
  const g = new Grove();
  g.settings('setup = "cd /; exec coppice -C $T/repo sweep --min-age 0 > $T/report"');
  const { stdout } = await g.coppice("start", "a");
  expect(read(join(g.dir, "report"))).toContain("in use by a live coppice command");
  expect(there(stdout.trim())).toBe(true);
});
