// What can befall a sync while git moves a checkout: git is killed or fails half-way, or someone works there.

import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { recoverInterrupted } from "../../src/safety/with-recovery.js";
import { headOf, statusOf, there } from "../support/library.js";
import { eventually, gitIn, REFTABLE, read, write } from "../support/sandbox.js";
import { Stack } from "./stack.js";

/** One worktree behind a base that has moved. */
async function behind() {
  const g = new Stack();
  const path = await g.grow("a");
  g.moveBase();
  return { g, path, before: g.described(), lock: join(g.root, ".git/worktrees/a/index.lock") };
}

/** Runs a script when git comes to write the new slow.txt, which is after some of the files and before others. */
function halfWay(g, script) {
  write(join(g.root, ".git/info/attributes"), "slow.txt filter=slow\n");
  g.git("config", "filter.slow.smudge", `read text; if [ $text = new ]; then ${script}; fi; echo $text`);
  g.git("config", "filter.slow.clean", "cat");
  g.git("config", "filter.slow.required", "true");
  return () => fs.rmSync(join(g.root, ".git/info/attributes"));
}

/** Runs a script just before git begins the checkout. */
const beforeCheckout = (g, script, path) => (event) => {
  if (event.command?.includes("coppice: pinned")) g.sh(script, path);
};

/** Starts a sync, and kills it, its git or both in the middle of the checkout. */
async function killHalfWay(g, victims = ["coppice", "git"]) {
  const lift = halfWay(g, 'echo $PPID > "$T/pid"; mv "$T/pid" "$T/git"; sleep 600');
  const { child, done } = g.spawn(["sync", "a"]);
  await eventually(() => there(join(g.dir, "git")), 100_000);
  if (victims.includes("coppice")) child.kill("SIGKILL");
  if (victims.includes("git")) process.kill(Number(read(join(g.dir, "git"))), "SIGKILL");
  const result = await done;
  lift();
  return result;
}

const recover = async (g) => recoverInterrupted(await g.project());

const outcome = async (g, more = {}) => (await g.sync(more)).branches[0];

test.each(["coppice", "git", "coppice and git"])(
  "killing %s in mid-checkout leaves the branch wholly old",
  async (who) => {
    const { g, path, before } = await behind();
    await killHalfWay(g, who.split(" and "));
    if (who !== "git") {
      expect(statusOf(path)).toContain(" M changed.txt");
      await recover(g);
    }
    expect([g.described(), g.leftovers(), g.git("for-each-ref", "refs/coppice")]).toEqual([before, "", ""]);
    expect([(await outcome(g)).action, statusOf(path)]).toEqual(["rebased", ""]);
  },
);

test("edits made after a killed sync stay, and the other files go back", async () => {
  const { g, path } = await behind();
  await killHalfWay(g);
  g.sh("for file in changed.txt added/deep/new.txt lines.txt deleted.txt; do echo edit >> $file; done", path);
  await recover(g);
  expect(statusOf(path)).toBe(" M changed.txt\n M deleted.txt\n M lines.txt\n?? added/");
  expect(g.sh("tail -qn1 changed.txt added/deep/new.txt lines.txt deleted.txt", path)).toBe("edit\n".repeat(4));
  expect(g.said("warning")).toContain("changed.txt");
});

test("a file that a killed sync may have half written is saved, and the old one comes back", async () => {
  const { g, path, before } = await behind();
  await killHalfWay(g);
  write(join(path, "slow.txt"), "x".repeat(8192));
  write(join(path, "changed.txt"), "");
  await recover(g);
  expect(g.described()).toEqual(before);
  expect(g.sh("cat .git/coppice/saved/*/files/slow.txt")).toHaveLength(8192);
});

test("a commit made after a killed sync stays", async () => {
  const { g, path, lock } = await behind();
  await killHalfWay(g);
  fs.rmSync(lock);
  const tip = g.commit("later.txt", "later", path);
  await recover(g);
  expect([headOf(path), statusOf(path), g.leftovers()]).toEqual([tip, "", ""]);
});

test("a lock that a live git holds outlasts the recovery of a killed sync", async () => {
  const { g, path, before, lock } = await behind();
  await killHalfWay(g);
  fs.rmSync(lock);
  const live = spawn("git", ["update-index", "--stdin"], { cwd: path });
  onTestFinished(() => void live.kill("SIGKILL"));
  await eventually(() => there(lock));
  await recover(g);
  expect(there(lock)).toBe(true);
  await new Promise((ended) => live.on("close", ended).stdin.end());
  await recover(g);
  expect([g.described(), g.leftovers()]).toEqual([before, ""]);
});

test.skipIf(REFTABLE).each(["worktrees/a/index.lock", "worktrees/a/HEAD.lock", "refs/heads/a.lock"])(
  "someone else's %s stops a sync, and stays",
  async (name) => {
    const { g, before } = await behind();
    write(join(g.root, ".git", name), "");
    expect(await outcome(g)).toMatchObject({ action: "failed", detail: expect.stringContaining(".lock") });
    expect([g.described(), g.leftovers()]).toEqual([before, `.git/${name}\n`]);
  },
);

test.each(["whole", "sparse"])(
  "a required filter that fails half-way leaves a %s checkout wholly old",
  async (kind) => {
    const { g, path } = await behind();
    if (kind === "sparse") gitIn(path, "sparse-checkout", "set", "added");
    const before = g.described();
    const lift = halfWay(g, "exit 1");
    expect(await outcome(g)).toMatchObject({ action: "failed", detail: expect.stringContaining("slow.txt") });
    expect([g.described(), g.leftovers()]).toEqual([before, ""]);
    lift();
    expect([(await outcome(g)).action, statusOf(path)]).toEqual(["rebased", ""]);
    expect(there(join(path, "was-file/inner.txt"))).toBe(kind === "whole");
    await g.restore();
    expect(g.described()).toEqual(before);
  },
);

test("a sparse checkout stays sparse when a sync is taken back after git has written the index", async () => {
  const { g, path } = await behind();
  gitIn(path, "sparse-checkout", "set", "added");
  halfWay(g, "git update-ref refs/heads/a $(git commit-tree -p a -m Racing a^{tree})");
  expect((await outcome(g)).action).toBe("failed");
  expect([statusOf(path), there(join(path, "was-dir")), there(join(path, "added"))]).toEqual(["", false, false]);
});

test("a file that git cannot write fails the sync, and the rest go back", async () => {
  const { g, path } = await behind();
  const tip = headOf(path);
  // Git has deleted the old file by now, and does not write over one that has appeared since.
  halfWay(g, "echo edit > slow.txt");
  expect(await outcome(g)).toMatchObject({ action: "failed", detail: expect.stringContaining("slow.txt") });
  expect([headOf(path), statusOf(path), read(join(path, "slow.txt"))]).toEqual([tip, " M slow.txt", "edit\n"]);
});

test.each(["added/deep/new.txt", "added", "added/deep/new.txt/notes", "was-dir/notes"])(
  "an ignored file in the way of a sync stays, at %s",
  async (file) => {
    const { g, path } = await behind();
    fs.appendFileSync(join(g.root, ".git/info/exclude"), `/${file}\n`);
    write(join(path, file), "new\n");
    const before = g.described();
    const { action, detail, hint } = await outcome(g);
    expect([action, detail, g.described()]).toEqual(["failed", expect.stringContaining(`overwrite ${file},`), before]);
    // The hint is enough to get past it.
    g.sh(hint.split(": ").at(-1));
    expect((await outcome(g)).action).not.toBe("failed");
  },
);

test("an edit that races a sync stays", async () => {
  const { g, path } = await behind();
  const onEvent = beforeCheckout(g, "echo edit >> changed.txt", path);
  expect((await outcome(g, { onEvent })).action).toBe("failed");
  expect([statusOf(path), read(join(path, "changed.txt"))]).toEqual([" M changed.txt", "old\nedit\n"]);
});

test.each([true, false])("a commit that races a sync stays the tip, with reflogs %s", async (reflogs) => {
  const { g, path } = await behind();
  if (!reflogs && !REFTABLE) g.sh("git config core.logAllRefUpdates false; rm -r .git/logs .git/worktrees/a/logs");
  // This is how a `git commit` ends that was waiting for its message when the sync began.
  halfWay(g, "git -c core.logAllRefUpdates=false update-ref refs/heads/a $(git commit-tree -p a -m Racing a^{tree})");
  expect(await outcome(g)).toMatchObject({ action: "failed", detail: "a changed meanwhile" });
  expect([g.git("log", "-1", "--format=%s", "a"), statusOf(path), g.leftovers()]).toEqual(["Racing", "", ""]);
});

test.each(["git commit -q --allow-empty -m Racing", "git switch -qc other"])(
  "a sync gives way to a last-moment %s",
  async (script) => {
    const { g, path } = await behind();
    const onEvent = beforeCheckout(g, `${script}; git log -1 --format=%H%d > $T/then`, path);
    expect(await outcome(g, { onEvent })).toMatchObject({ action: "failed", detail: "a changed meanwhile" });
    expect([g.sh("git log -1 --format=%H%d", path), statusOf(path)]).toEqual([read(join(g.dir, "then")), ""]);
  },
);

test("the commits from before a sync outlast garbage collection", async () => {
  const { g, before } = await behind();
  await g.sync();
  g.collectGarbage();
  await g.restore();
  expect(g.described()).toEqual(before);
});

test.each(["echo edit >> a.txt", "echo edit >> a.txt; git commit -qam Later"])(
  "undoing a sync leaves newer work where it is: %s",
  async (script) => {
    const { g, path } = await behind();
    const old = headOf(path);
    await g.sync();
    g.sh(script, path);
    const { a } = g.described();
    await g.restore();
    expect([g.described().a, g.git("rev-parse", "a-restored")]).toEqual([a, old]);
  },
);

test("a sync is undone on its own if work went on after an interrupted one", async () => {
  const g = new Stack();
  const path = await g.grow("a");
  await g.grow("b", "a");
  g.moveBase();
  const stop = new AbortController();
  const onEvent = (event) => event.command?.includes("checkout") && stop.abort();
  await expect(g.sync({ signal: stop.signal, onEvent })).rejects.toMatchObject({ code: "interrupted" });
  g.commit("later.txt", "later", path);
  const between = g.described();
  await g.sync();
  await g.restore();
  expect(g.described()).toEqual(between);
});
