import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tryLock } from "../../src/base/lock.js";
import { claimLock } from "../../src/repo/locks.js";
import { Grove, there, wipe } from "../support/library.js";
import { eventually, read, script, write } from "../support/sandbox.js";

test("exec --all labels each line, keeps the streams apart, goes on after a failure and names it", async () => {
  const g = new Grove();
  g.worktree("a");
  g.worktree("b");
  const line = 'cat; printf "one\\n$COPPICE_BRANCH"; echo oops >&2; [ $COPPICE_BRANCH != a ] || exit 3';
  const { code, stdout, stderr } = await g.spawn(["exec", "--all", "--", "sh", "-c", line], { input: "unread" }).done;
  expect([code, stdout]).toEqual([1, "[main] one\n[main] main\n[a] one\n[a] a\n[b] one\n[b] b\n"]);
  expect(stderr).toBe("[main] oops\n[a] oops\n[b] oops\nRan in 3 worktrees. Failed in a (exit 3).\n");
  for (const args of [["--all"], ["a", "--all", "--", "ls"], ["--all", "a", "--", "ls"], ["a"], []])
    expect((await g.coppice("exec", ...args)).code).toBe(2);
});

test("exec --all skips a fork's, a run's and a missing worktree, and reports a missing program", async () => {
  const g = new Grove();
  for (const name of ["fork", "lacks", "run"]) g.worktree(name);
  wipe(g.worktree("gone"));
  script(join(g.worktree("has"), "tool"), "echo out; echo err >&2");
  g.git("config", "branch.fork.coppiceuntrusted", "true");
  onTestFinished((await tryLock(claimLock(await g.project(), "run"))).release);
  const result = await g.coppice("exec", "--all", "--no-main", "--json", "./tool");
  expect(result.json().worktrees).toMatchObject([
    { name: "fork", status: "skipped", code: null },
    { name: "gone", status: "skipped" },
    { name: "has", status: "ok", code: 0, stdout: "out\n", stderr: "err\n" },
    { name: "lacks", status: "failed", code: 127 },
    { name: "run", status: "skipped" },
  ]);
  expect([result.code, result.stderr]).toEqual([
    1,
    expect.stringContaining("Skipped fork: its code may come from a fork"),
  ]);
});

test("--parallel runs that many at once, and Ctrl-C ends them and starts no more", async () => {
  const g = new Grove();
  g.worktree("a");
  g.worktree("b");
  const line = 'sleep 600 & echo $! > "$T/$COPPICE_BRANCH"; echo up; wait';
  const { child, output, done } = g.spawn(["exec", "--all", "--parallel", "2", "--", "sh", "-c", line]);
  await eventually(() => output.stdout.match(/up/g)?.length === 2);
  child.kill("SIGINT");
  expect([(await done).code, there(join(g.dir, "b"))]).toEqual([130, false]);
  for (const name of ["main", "a"])
    expect(g.sh(`ps -o stat= -p ${Number(read(join(g.dir, name)))} || true`)).toMatch(/^\s*(Z.*)?\s*$/);
});

test("exec with no worktree offers the one you are in, which `.` names from any of its directories", async () => {
  const g = new Grove();
  const cwd = join(g.worktree("a"), "deep");
  write(join(cwd, "file.txt"), "");
  const exec = (...args) => g.spawn(["exec", ...args], { cwd }).done;
  for (const command of [["ls"], ["npm", "test"]])
    expect(await exec("--", ...command)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`coppice exec . -- ${command.join(" ")}`),
    });
  expect(await exec(".", "--", "printenv", "COPPICE_BRANCH")).toMatchObject({ code: 0, stdout: "a\n" });
});
