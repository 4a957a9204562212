// Kills each command at one step after another. By default that is just before and just after every journalled step,
// and at every seventh other; COPPICE_TEST_KILL_STRIDE=1 takes them all.
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { Grove, wipe } from "../support/library.js";
import { read, write } from "../support/sandbox.js";

const STRIDE = Number(process.env.COPPICE_TEST_KILL_STRIDE ?? 7);
const PRELOAD = resolve(import.meta.dirname, "kill-at.cjs");
const JOURNALLED = /^appendFileSync \d|^(rename|rm)Sync .*\/pending\//;

const MESS = "echo staged > both; git add both; echo edited > both; rm lines.txt; echo draft > draft; echo mine > .env";
const TO_CARRY = `${MESS}; echo more >> .gitignore; echo later > later; git add -N later`;

function landedWithSecret(g, name) {
  const path = g.worked(name);
  g.sh("echo mine > .env; mkdir scratch node_modules; echo notes > scratch/notes; touch node_modules/x", path);
  g.squash(name);
}

/** `repeat` is the same command again, and `undo` names what must then be restorable. */
const CASES = {
  start: {
    args: ["start", "a"],
    arrange(g) {
      g.settings('setup = "touch ready.db"');
      write(join(g.root, ".env"), "shared");
      write(join(g.worktreesDir, "a/left.txt"), "left over");
    },
    repeat: (g) => g.start("a", { fetch: true }),
  },
  "start --reset": {
    args: ["start", "a", "--reset", "--no-fetch"],
    arrange: (g) => g.sh(MESS, g.conflicted("a", "rebase")),
    repeat: (g) => g.start("a", { reset: true }),
    undo: ["a"],
  },
  "start --carry": {
    args: ["start", "a", "--carry", "--no-fetch"],
    arrange: (g) => g.sh(TO_CARRY),
    repeat: (g) => g.start("a", { carry: true }),
    undo: ["a"],
  },
  "restore of a carry": {
    args: ["restore", "a"],
    async arrange(g) {
      g.sh(TO_CARRY);
      await g.start("a", { carry: true });
    },
    repeat: (g) => g.restore("a"),
  },
  sweep: {
    args: ["sweep", "--min-age", "0", "--merged-branches"],
    arrange(g) {
      landedWithSecret(g, "a");
      g.sh('echo staged > new; git add new; rm -rf "$PWD"', g.worked("gone"));
      g.git("worktree", "remove", g.worked("loose"));
      g.squash("loose");
      g.sh(MESS, g.worktree("dirty"));
    },
    repeat: (g) => g.sweep({ mergedBranches: true }),
    undo: ["a", "gone", "loose"],
  },
  remove: {
    args: ["remove", "a"],
    arrange: (g) => landedWithSecret(g, "a"),
    repeat: (g) => g.remove("a"),
    undo: ["a"],
  },
  restore: {
    args: ["restore", "a"],
    async arrange(g) {
      const path = g.conflicted("a", "rebase");
      g.sh(MESS, path);
      await g.discard(path);
    },
    repeat: (g) => g.restore("a"),
  },
};

/** All that a user could notice, without the ids and times that differ from run to run. */
async function stateOf(g) {
  const files = g.sh(`git for-each-ref refs/heads; git config --local -l; git worktree list --porcelain
    git for-each-ref --format='%(tree)' refs/coppice | sort -u
    git status --porcelain; git diff; git diff --cached; git ls-files -o --exclude-standard | xargs cat
    ls .git/coppice/pending 2>/dev/null | grep json
    find .git/coppice/saved -path '*/files/*' -type f -exec cat {} + 2>/dev/null | sort
    for path in .claude/worktrees/*/; do (cd $path 2>/dev/null || exit 0; pwd; git status; git diff --cached; grep -r '' . | sort); done`);
  const undoable = (await g.log()).entries.filter(({ restorable }) => restorable);
  return [files, new Set(undoable.map(({ kind, branch, files }) => `${kind} ${branch} ${files}`))];
}

test.each(Object.keys(CASES))(
  "%s, killed at any step and run again, ends as if never interrupted",
  { timeout: 900_000 },
  async (name) => {
    const { args, arrange, repeat, undo = [] } = CASES[name];
    const g = new Grove();
    await arrange(g);
    g.sh("cp -a repo pristine || true", g.dir);
    const STEPS_FILE = join(g.dir, "steps");
    // Inside what is copied afresh, so that every run takes the same steps.
    const XDG_STATE_HOME = join(g.root, ".git/user-state");

    async function outcome(killAt) {
      g.sh(`mv repo used-${killAt}; cp -a pristine repo`, g.dir);
      const env = {
        NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
        STEPS_FILE,
        KILL_AT: String(killAt),
        XDG_STATE_HOME,
      };
      const { code, signal } = await g.spawn(args, { env }).done;
      if (signal) await repeat(g);
      else expect(code).toBe(0);
      const states = [await stateOf(g)];
      for (const target of undo) await g.restore(target);
      if (undo.length > 0) states.push(await stateOf(g));
      wipe(join(g.dir, `used-${killAt}`));
      return { signal, states };
    }

    const { states } = await outcome("never");
    const steps = read(STEPS_FILE)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(steps.filter((step) => JOURNALLED.test(step)).length).toBeGreaterThan(1);
    let kills = 0;
    for (const [at, step] of steps.entries()) {
      if (at % STRIDE !== 0 && !JOURNALLED.test(step) && !JOURNALLED.test(steps[at - 1])) continue;
      const killed = await outcome(at);
      expect(killed.states, `killed before step ${at}: ${step}`).toEqual(states);
      if (killed.signal) kills++;
    }
    expect(kills).toBeGreaterThan(steps.length / STRIDE / 2);
    if (STRIDE === 1) process.stderr.write(`${name}: killed at ${kills} of ${steps.length} steps\n`);
  },
);
