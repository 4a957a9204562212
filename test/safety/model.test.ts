// Random steps against real git. COPPICE_TEST_STEPS sets the length of the run, and COPPICE_TEST_SEED its seed.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Grove, there } from "../support/library.js";

const STEPS = Number(process.env.COPPICE_TEST_STEPS ?? 120);
const SEED = Number(process.env.COPPICE_TEST_SEED ?? 1);
const STEPS_IN_A_STORY = 40;
const BRANCHES = ["a", "b", "team/c"];

const commit = 'git add -A && git commit -q --allow-empty -m "$N" && git rev-parse HEAD';

/** What people do in a checkout. Each prints what it made: a commit, or $NEW, a line that exists nowhere else. */
const EDITS = {
  write: 'echo $NEW | tee "file-$N"',
  edit: "echo $NEW | tee -a lines.txt",
  "write ignored": "mkdir -p scratch; echo $NEW | tee -a .env; echo $NEW$N$N$N | tee scratch/$N",
  "edit hidden": "git update-index --assume-unchanged lines.txt && echo $NEW | tee -a lines.txt",
  stage: 'echo $NEW > "file-$N" && git add "file-$N" && echo $NEW',
  commit: `echo $NEW | tee "file-$N" && ${commit}`,
  tidy: `git update-index --no-assume-unchanged lines.txt; ${commit}`,
  detach: "git checkout -q --detach",
  "go back": "git checkout -q -",
  squash: `tip=$(git rev-parse HEAD); cd $T/repo; git merge -q --squash $tip >&2 && ${commit} || git reset -q --hard`,
  revert: "cd $T/repo; git rev-parse -q --verify HEAD~ >&2 && git revert --no-edit HEAD >&2 && git rev-parse HEAD",
  lock: "git worktree lock .",
  unlock: "git worktree unlock .",
  move: 'mv "$PWD" ../moved-$N',
  "move away": 'mkdir -p $T/away; mv "$PWD" $T/away/$N',
  "rm -rf": 'rm -rf "$PWD"',
  gc: "git -C $T/repo gc -q --prune=now",
};

const refusal = (error) => expect(["preserved", "nothing-to-restore"], error.message).toContain(error.code);

const COMMANDS = {
  start: (g, branch) => g.start(branch),
  reset: (g, branch) => g.start(branch, { reset: true }).catch(refusal),
  sweep: (g, _, n) => g.sweep({ mergedBranches: n % 2 === 0 }),
  remove: (g, _, n) => g.remove(g.checkout(n) ?? "nothing"),
  discard: (g, _, n) => g.checkout(n) && g.discard(g.checkout(n)),
  restore: (g, branch, n) => g.restore(n % 2 === 0 ? branch : undefined).catch(refusal),
};

const WEIGHTS = { start: 5, commit: 4, tidy: 3, sweep: 4, restore: 3, squash: 3, remove: 2, "write ignored": 2 };
const kinds = Object.keys({ ...EDITS, ...COMMANDS }).flatMap((kind) => Array(WEIGHTS[kind] ?? 1).fill(kind));
const step = fc.noBias(fc.tuple(fc.constantFrom(...kinds), fc.nat(59)));

class World extends Grove {
  /** The model: every commit and every line that was ever written. */
  written = new Set();

  /** Gives what the script printed, which for one that does not apply just now is nothing. */
  attempt(script, cwd, env = {}) {
    const { stdout } = spawnSync("sh", ["-c", script], { cwd, env: { ...this.env, ...env }, encoding: "utf8" });
    return stdout.match(/line-\d+|\b[0-9a-f]{40}\b/g) ?? [];
  }

  checkout(n) {
    const paths = there(this.worktreesDir)
      ? fs.readdirSync(this.worktreesDir).map((name) => join(this.worktreesDir, name))
      : [];
    const checkouts = paths.filter((path) => there(join(path, ".git")));
    return checkouts[n % checkouts.length];
  }

  /** What is in a checkout, in an index, in history that git holds on to, or in the given parts of the store. */
  found(saved) {
    const script = `git log --all --reflog --format=%H -p | grep -v '^[^+0-9a-f]'
      for own in .git/worktrees/*; do git --git-dir=$own diff --cached; done
      grep -rhs --exclude-dir=.git ^line- . $T/away $SAVED`;
    return new Set(this.attempt(script, this.root, { SAVED: saved.join(" ") }));
  }

  restorable = async () => (await this.log()).entries.filter(({ restorable }) => restorable);

  async lost() {
    const entries = (await this.restorable()).filter(({ files }) => files.length > 0);
    const found = this.found(entries.map(({ id }) => join(this.state, "saved", id, "files")));
    return [...this.written].filter((item) => !found.has(item));
  }

  /** Starts in a copy, so that the next step still meets whatever damage this one did. */
  async tryToStart(branch) {
    this.attempt("mv repo real; cp -a real repo", this.dir);
    try {
      const { path } = await this.start(branch);
      expect(this.sh("git status -sb", path)).toMatch(new RegExp(`^## ${branch}\n`));
    } finally {
      this.sh("mv repo tried; mv real repo; rm -rf tried || true", this.dir);
    }
  }

  async take([kind, n], serial) {
    const branch = BRANCHES[n % BRANCHES.length];
    if (COMMANDS[kind]) await COMMANDS[kind](this, branch, n);
    else {
      const cwd = this.checkout(n) ?? (await this.start(branch)).path;
      for (const item of this.attempt(EDITS[kind], cwd, { N: String(serial), NEW: `line-${serial + 1}` }))
        this.written.add(item);
    }
    // Files that people delete themselves are theirs to lose. Their commits are not.
    if (kind === "rm -rf")
      for (const item of await this.lost()) if (item.startsWith("line-")) this.written.delete(item);
    expect(await this.lost(), `lost at step ${serial}, ${kind}`).toEqual([]);
    await this.tryToStart(branch);
  }

  /** What `log` calls restorable really is. */
  async restoreEverything() {
    const left = [];
    for (const { id } of await this.restorable())
      left.push(...(await this.restore(id)).restored.flatMap((one) => one.left));
    const found = this.found(left);
    expect([...this.written].filter((item) => !found.has(item))).toEqual([]);
  }
}

test(`nothing is lost, and start succeeds, through ${STEPS} random steps`, {
  timeout: 120_000 + STEPS * 5000,
}, async () => {
  const story = fc.array(step, { minLength: STEPS_IN_A_STORY, maxLength: STEPS_IN_A_STORY });
  const holds = fc.asyncProperty(story, async (steps) => {
    const world = new World();
    for (const [serial, one] of steps.entries()) await world.take(one, serial);
    await world.restoreEverything();
  });
  await fc.assert(holds, { seed: SEED, numRuns: Math.ceil(STEPS / STEPS_IN_A_STORY), endOnFailure: true });
});
