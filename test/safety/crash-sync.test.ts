// Kills the commands that move a stack at one step after another. By default that is at every twenty-third step, and
// just before and just after each move of a branch; COPPICE_TEST_KILL_STRIDE=1 takes them all.
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { finish } from "../../src/index.js";
import { recoverInterrupted } from "../../src/safety/with-recovery.js";
import { wipe } from "../support/library.js";
import { read } from "../support/sandbox.js";
import { Stack } from "./stack.js";

const STRIDE = Number(process.env.COPPICE_TEST_KILL_STRIDE ?? 23);
const PRELOAD = resolve(import.meta.dirname, "kill-at.cjs");
const MOVES = /^"spawn git .* (checkout --quiet|coppice: synced|merge .*--ff-only)/;

/** `repeat` is the same command again. With `undo`, one plain restore must then bring back how it all began. */
const CASES = {
  "sync --all": {
    args: ["sync", "--all"],
    arrange: (g) => g.growThree(),
    repeat: (g) => g.sync(),
    undo: true,
  },
  "sync --onto": {
    args: ["sync", "b", "--onto", "main"],
    async arrange(g) {
      await g.grow("a");
      await g.grow("b", "a");
      g.moveBase();
    },
    repeat: (g) => g.sync({ worktrees: ["b"], onto: "main" }),
    undo: true,
  },
  "sync --onto that changes only the record": {
    args: ["sync", "b", "--onto", "a"],
    async arrange(g) {
      await g.grow("a");
      g.sh("git merge -q a", g.worktree("b"));
    },
    repeat: (g) => g.sync({ worktrees: ["b"], onto: "a" }),
    undo: true,
  },
  "restore of a sync": {
    args: ["restore"],
    async arrange(g) {
      await g.growThree();
      await g.sync();
    },
    repeat: (g) => g.restore(),
  },
  "finish --merge of a parent": {
    args: ["finish", "a", "--merge"],
    async arrange(g) {
      await g.grow("a");
      await g.grow("b", "a");
      g.moveBase();
    },
    async repeat(g) {
      await finish({ ...g.options, worktree: "a", outcome: "merge" });
    },
    // A landing has steps of its own, after each of which the stack is sound: the base, the child, the removal.
    inSteps: true,
  },
};

test.each(Object.keys(CASES))(
  "%s, killed at any step, leaves each branch old or new, and run again ends as if never interrupted",
  { timeout: 3_600_000 },
  async (name) => {
    const { args, arrange, repeat, undo, inSteps } = CASES[name];
    const g = new Stack();
    await arrange(g);
    const before = g.described();
    g.sh("mkdir pristine; cp -a repo origin.git pristine || true", g.dir);
    const STEPS_FILE = join(g.dir, "steps");
    const XDG_STATE_HOME = join(g.root, ".git/user-state");

    function run(killAt) {
      g.sh(`mkdir used-${killAt}; mv repo origin.git used-${killAt}; cp -a pristine/* .`, g.dir);
      const NODE_OPTIONS = `--require ${JSON.stringify(PRELOAD)}`;
      return g.spawn(args, { env: { NODE_OPTIONS, STEPS_FILE, KILL_AT: String(killAt), XDG_STATE_HOME } }).done;
    }

    const whole = await run("never");
    expect(whole.code, whole.all).toBe(0);
    const after = g.described();
    expect(after).not.toEqual(before);
    const steps = read(STEPS_FILE).trim().split("\n");
    let kills = 0;
    for (const [at, step] of steps.entries()) {
      if (at % STRIDE !== 0 && !MOVES.test(step) && !MOVES.test(steps[at - 1])) continue;
      const where = `killed before step ${at}: ${step}`;
      if ((await run(at)).signal) kills++;
      await recoverInterrupted(await g.project());
      if (!inSteps)
        for (const [branch, state] of Object.entries(g.described()))
          if (state !== before[branch]) expect(state, where).toBe(after[branch]);
      await repeat(g);
      expect([g.described(), g.leftovers()], where).toEqual([after, ""]);
      if (undo) {
        await g.restore();
        expect(g.described(), `restored, ${where}`).toEqual(before);
      }
      wipe(join(g.dir, `used-${at}`));
    }
    expect(kills).toBeGreaterThan(steps.length / STRIDE / 2);
    if (STRIDE === 1) process.stderr.write(`${name}: killed at ${kills} of ${steps.length} steps\n`);
  },
);
