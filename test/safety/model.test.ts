// Random steps against real git. COPPICE_TEST_STEPS sets the length of the run, and COPPICE_TEST_SEED its seed.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { doctor, sync } from "../../src/index.js";
import { Grove, metadataFiles, there } from "../support/library.js";
import { REFTABLE } from "../support/sandbox.js";

const STEPS = Number(process.env.COPPICE_TEST_STEPS ?? 120);
const SEED = Number(process.env.COPPICE_TEST_SEED ?? 1);
const STEPS_IN_A_STORY = 40;
const BRANCHES = ["a", "b", "team/c"];

const commit = 'git add -A && git commit -q --allow-empty -m "$N" && git rev-parse HEAD';

/** Someone else makes a commit of these changes on the remote's base. */
const onRemote = (changes) =>
  `(rm -rf $T/clone; git clone -q $T/origin.git $T/clone; cd $T/clone; { ${changes}; } && git add -A && git commit -qm "$N" && git push -q) >&2`;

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
  amend: `git branch --contains | grep -qx '. main' ||
    { echo $NEW | tee "file-$N" && git add -A && git commit -q --amend -m "$N" && git rev-parse HEAD; }`,
  "base moves":
    onRemote(`echo $NEW > theirs-$N; echo $N > shared; git rm -q --ignore-unmatch shared-*; echo $N > shared-$N
    if [ $((N % 4)) = 0 ]; then echo theirs-$N >> .env; git add -f .env; else git rm -q --ignore-unmatch .env; fi`),
  "squash on remote": `tip=$(git rev-parse HEAD); git push -qf origin HEAD:refs/heads/request
    ${onRemote("git merge -q --squash $tip")}; git -C $T/origin.git branch -qD request; git -C $T/repo fetch -qp`,
  lock: "git worktree lock .",
  unlock: "git worktree unlock .",
  move: 'mv "$PWD" ../moved-$N',
  "move away": 'mkdir -p $T/away; mv "$PWD" $T/away/$N',
  "rm -rf": 'rm -rf "$PWD"',
  gc: "git -C $T/repo gc -q --prune=now",
};

/** The reasons for which a sync may fail here. */
const REFUSALS = /would overwrite|is gone|cannot be put on|builds on work|merge commit|form a cycle/;

const refusal = (error) => expect(["preserved", "nothing-to-restore"], error.message).toContain(error.code);

const cycle = (error) => expect(error.message).toContain("cannot be stacked on it");

const other = (branch, n) => BRANCHES[(BRANCHES.indexOf(branch) + 1 + (n % 2)) % BRANCHES.length];

const COMMANDS = {
  start: (g, branch) => g.start(branch),
  stack: (g, branch, n) => g.stack(branch, other(branch, n)).catch(cycle),
  sync: (g, branch, n) => g.branches().includes(branch) && g.sync({ worktrees: [branch] }, n),
  "sync --all": (g, _, n) => g.sync({ all: true }, n),
  "sync --onto": (g, branch, n) => {
    const onto = n < 30 ? "main" : other(branch, n);
    return [branch, onto].every((name) => g.branches().includes(name)) && g.sync({ worktrees: [branch], onto }, n);
  },
  reset: (g, branch) => g.start(branch, { reset: true }).catch(refusal),
  sweep: (g, _, n) => g.sweep({ mergedBranches: n % 2 === 0 }),
  remove: (g, _, n) => g.remove(g.checkout(n) ?? "nothing"),
  discard: (g, _, n) => g.checkout(n) && g.discard(g.checkout(n)),
  restore: (g, branch, n) => g.restore(n % 2 === 0 ? branch : undefined).catch(refusal),
  "power cut": (g, _, n) => g.emptyOneFile(n),
};

const WEIGHTS = {
  start: 4,
  stack: 4,
  amend: 2,
  "base moves": 4,
  sync: 2,
  "sync --all": 4,
  "sync --onto": 2,
  commit: 4,
  tidy: 3,
  sweep: 4,
  restore: 3,
  squash: 3,
  remove: 2,
  "write ignored": 2,
  "power cut": 4,
};
const kinds = Object.keys({ ...EDITS, ...COMMANDS }).flatMap((kind) => Array(WEIGHTS[kind] ?? 1).fill(kind));
const step = fc.noBias(fc.tuple(fc.constantFrom(...kinds), fc.nat(59)));

class World extends Grove {
  /** The model: every commit and every line that was ever written. */
  written = new Set();
  stacked = 0;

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

  /** Starts a branch on a parent, and gives each of them a commit. */
  async stack(branch, parent) {
    for (const [name, base] of [[parent], [branch, parent]]) {
      const { path } = await this.start(name, { base });
      const serial = ++this.stacked;
      for (const item of this.attempt(EDITS.commit, path, { N: `s${serial}`, NEW: `line-${1000 + serial}` }))
        this.written.add(item);
    }
  }

  /** Each branch's commit and records, and what each checkout holds that is not committed. */
  standing() {
    const script = `git for-each-ref refs/heads; git config --get-regexp '^branch.*coppice.* ?' . | sort
      for path in .claude/worktrees/*/; do git -C $path status --porcelain; done; true`;
    return this.sh(script);
  }

  /** A sync moves only the branches that it says it moved, and they keep their work. One in three is undone at once. */
  async sync(options, n) {
    const before = this.standing();
    const { branches, undo } = await sync({ ...this.options, ...options });
    for (const { branch, action, from, to, dropped, detail } of branches.filter(({ branch, from }) => branch && from)) {
      expect(this.git("rev-parse", `refs/heads/${branch}`), `${branch}: ${detail}`).toBe(to);
      if (action === "failed") expect(detail).toMatch(REFUSALS);
      if (from === to) continue;
      // Only a parent's old commits may be left behind, and those are counted.
      const linesOf = (revisions) => this.attempt(`git grep -h ^line- ${revisions}`, this.root);
      const now = new Set([...linesOf(to), ...this.attempt("git log -p main origin/main", this.root)]);
      const gone = linesOf(from).filter((line) => !now.has(line));
      if (dropped === 0 && !options.onto) expect(gone, `${branch}: ${detail}`).toEqual([]);
    }
    if (undo && n % 3 !== 0) return;
    if (undo) await this.restore(n % 2 === 0 ? undo : undefined);
    expect(this.standing()).toBe(before);
  }

  /** Empties one of coppice's files or a worktree's, as a power cut does, and lets `doctor` repair it. */
  async emptyOneFile(n: number): Promise<void> {
    const files = metadataFiles(this.root).filter((file) => !(REFTABLE && /reftable|refs\/heads$/.test(file)));
    const file = files[Math.floor((n / 60) * files.length)];
    fs.truncateSync(file);
    const { problems } = await doctor({ ...this.options, fix: true });
    expect(
      problems.filter(({ state }) => state === "failed"),
      file,
    ).toEqual([]);
    // What only an index or a reflog held goes with that file, as it would without coppice.
    if (/\/(index|logs\/HEAD)$/.test(file)) for (const item of await this.lost()) this.written.delete(item);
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
    // Half of the stories begin with a stack that is behind its base, which few would come to by chance.
    const [[, n]] = steps;
    const opening =
      n % 2 === 0
        ? [
            ["stack", n / 2],
            ["base moves", n / 2],
          ]
        : [];
    for (const [serial, one] of [...opening, ...steps.slice(opening.length)].entries()) await world.take(one, serial);
    await world.restoreEverything();
  });
  await fc.assert(holds, { seed: SEED, numRuns: Math.ceil(STEPS / STEPS_IN_A_STORY), endOnFailure: true });
});
