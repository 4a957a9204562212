// The repository's lock is not held while git runs the project's filters over a checkout, and a reset that has let go
// of that lock is not mistaken for one that was killed.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isLocked } from "../../src/base/lock.js";
import { doctor } from "../../src/index.js";
import { repositoryLock } from "../../src/repo/locks.js";
import { Grove, headOf, statusOf, there } from "../support/library.js";
import { eventually, gitIn, read, write } from "../support/sandbox.js";

/** Commands get as far as git's filter for slow.txt, and wait there until `open` is called. */
function blockFilter(g, kind = "smudge") {
  const wait = 'echo $PPID > "$T/pid"; mv "$T/pid" "$T/git"; while [ -e "$T/closed" ]; do sleep 0.02; done; cat';
  write(join(g.dir, "closed"), "");
  write(join(g.root, ".git/info/attributes"), "slow.txt filter=slow\n");
  g.git("config", `filter.slow.${kind}`, wait);
  return { reached: () => eventually(() => there(join(g.dir, "git"))), open: () => fs.rmSync(join(g.dir, "closed")) };
}

async function expectOthersGoOn(g) {
  expect(await isLocked(repositoryLock({ stateDir: g.state }))).toBe(false);
  expect((await g.remove("other")).worktrees[0].action).toBe("removed");
}

const pending = (g) => fs.readdirSync(join(g.state, "pending"));

function behindSlowFile(g, path = g.worked("a")) {
  g.worktree("other");
  write(join(path, "draft.txt"), "draft");
  g.commit("slow.txt", "slow");
  return path;
}

test("a slow reset blocks no other worktree, and other commands leave its intent alone", async () => {
  const g = new Grove();
  const path = behindSlowFile(g);
  const filter = blockFilter(g);
  const reset = g.spawn(["start", "a", "--reset"]);
  await filter.reached();
  await expectOthersGoOn(g);
  expect(await g.fates()).toEqual({ a: "in-use" });
  expect((await doctor({ ...g.options, fix: true })).problems.filter(({ code }) => code === "interrupted")).toEqual([]);
  expect([pending(g).length, g.said("recovery"), (await g.log()).store.bytes]).toEqual([1, "", "draft".length]);
  filter.open();
  expect((await reset.done).code).toBe(0);
  expect([headOf(path), statusOf(path), pending(g)]).toEqual([headOf(g.root), "", []]);
  await g.restore("a");
  expect(statusOf(path)).toBe("?? draft.txt");
});

test("a start during the reset of a paused rebase waits, and gets the same worktree", async () => {
  const g = new Grove();
  const path = behindSlowFile(g, g.conflicted("a", "rebase"));
  const filter = blockFilter(g);
  const reset = g.spawn(["start", "a", "--reset"]);
  await filter.reached();
  const second = g.start("a");
  await expectOthersGoOn(g);
  filter.open();
  expect([(await reset.done).code, (await second).path, g.worktreeCount()]).toEqual([0, path, 2]);
});

test("finishing a killed reset blocks no other worktree", async () => {
  const g = new Grove();
  const path = behindSlowFile(g);
  const filter = blockFilter(g);
  const killed = g.spawn(["start", "a", "--reset"]);
  await filter.reached();
  killed.child.kill("SIGKILL");
  await killed.done;
  fs.rmSync(join(g.dir, "git"));
  const recovery = g.spawn(["doctor", "--fix"]);
  await filter.reached();
  await expectOthersGoOn(g);
  filter.open();
  expect((await recovery.done).stderr).toContain("Finished the interrupted reset");
  expect([headOf(path), statusOf(path), pending(g)]).toEqual([headOf(g.root), "", []]);
});

test("an edit made while a reset waits for the lock is not overwritten", async () => {
  const g = new Grove();
  const path = behindSlowFile(g);
  const tip = headOf(path);
  const onEvent = (event) => {
    // This is the reset's last git call before it asks for the lock.
    if (event.command?.includes("--force-write-index")) write(join(path, "lines.txt"), "late edit");
  };
  await expect(g.start("a", { reset: true, onEvent })).rejects.toThrow("changed meanwhile");
  expect([headOf(path), statusOf(path), pending(g)]).toEqual([tip, " M lines.txt\n?? draft.txt", []]);
});

test("undoing a reset blocks no other worktree", async () => {
  const g = new Grove();
  g.worktree("other");
  const path = g.worktree("a");
  const tip = g.commit("slow.txt", "slow", path);
  await g.start("a", { reset: true });
  const filter = blockFilter(g);
  const undo = g.spawn(["restore", "a"]);
  await filter.reached();
  await expectOthersGoOn(g);
  expect(await g.fates()).toEqual({ a: "in-use" });
  filter.open();
  expect((await undo.done).code).toBe(0);
  expect([headOf(path), read(join(path, "slow.txt"))]).toEqual([tip, "slow"]);
});

test("a slow clean filter in the worktree being reset blocks no other", async () => {
  const g = new Grove();
  g.worktree("other");
  const path = g.worktree("a");
  g.commit("slow.txt", "slow", path);
  fs.utimesSync(join(path, "slow.txt"), 1, 1);
  const filter = blockFilter(g, "clean");
  const reset = g.spawn(["start", "a", "--reset"]);
  await filter.reached();
  await expectOthersGoOn(g);
  filter.open();
  expect([(await reset.done).code, gitIn(path, "ls-files", "slow.txt")]).toEqual([0, ""]);
});
