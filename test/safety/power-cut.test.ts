// A power cut can leave any file that was not flushed empty. These tests empty one file after another, at rest and in
// the middle of a killed command. COPPICE_TEST_KILL_STRIDE=1 takes every step of each command.
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { doctor } from "../../src/index.js";
import { Grove, metadataFiles, statusOf, there, wipe } from "../support/library.js";
import { gitIn, REFTABLE, read, write } from "../support/sandbox.js";

const STRIDE = Number(process.env.COPPICE_TEST_KILL_STRIDE ?? 0);
const PRELOAD = resolve(import.meta.dirname, "kill-at.cjs");
const LONG = { timeout: 3_600_000 };

const MESS = "echo staged > new; git add new; echo edited >> lines.txt; echo draft > draft; echo mine > .env";

const fix = (g: Grove, cwd = g.root) => doctor({ ...g.options, cwd, fix: true });

/** Puts the repository back as it was when `cp -a repo <name>` was run. */
const rewind = (g: Grove, name: string) => g.sh(`mv repo used; cp -a ${name} repo; rm -rf used || true`, g.dir);

/** The branch, the commit and the files of each worktree. An index that was emptied cannot say what was staged. */
const workIn = (g: Grove, names: string, withIndex: boolean): string =>
  g.sh(`git symbolic-ref HEAD; git fsck --connectivity-only --no-dangling --no-progress
    for name in ${names}; do (cd .claude/worktrees/$name && git rev-parse --show-toplevel --symbolic-full-name HEAD &&
      git rev-parse HEAD && grep -r '' . | sort && git status --porcelain ${withIndex ? "" : "| cut -c4- | sort"}) || exit; done`);

test.skipIf(REFTABLE)("with any one file emptied at rest, doctor reattaches all work", LONG, async () => {
  const g = new Grove();
  for (const name of ["team/live", "discarded", "clean"]) {
    const { path } = await g.start(name);
    g.commit("own.txt", name, path);
    if (name !== "clean") g.sh(MESS, path);
    if (name !== "team/live") await g.discard(path);
  }
  g.sh("git checkout -q --detach; git commit -q --allow-empty -m Loose; git worktree lock .", g.worked("detached"));
  write(join(g.dir, "tasks.yaml"), "[{ id: t, title: T, run: touch t }]");
  await g.coppice("run", join(g.dir, "tasks.yaml"));
  await fix(g);
  g.sh("cp -a repo pristine", g.dir);
  const names = "team-live detached discarded clean";
  const restoreAll = async () => [await g.restore("discarded"), await g.restore("clean")];
  const files = metadataFiles(g.root);
  await restoreAll();
  const expected = [workIn(g, names, false), workIn(g, names, true)];
  expect(files.join(" ")).toMatch(
    /^(?=.*journal.jsonl)(?=.*entry.json)(?=.*plan.json)(?=.*pins)(?=.*commondir)(?=.*locked)/,
  );

  for (const file of files) {
    rewind(g, "pristine");
    fs.truncateSync(file);
    // Every repair must work from inside the worktree too, where git may not even start.
    const { problems } = await fix(g, join(g.worktreesDir, "team-live"));
    const left = problems.filter(({ state }) => state !== "fixed").map(({ message }) => message);
    // A run's state cannot be made again, and closing that run is the user's choice.
    expect
      .soft(left, file)
      .toEqual(/\/runs\/[^/]+\/(plan|journal)\./.test(file) ? [expect.stringContaining(file)] : []);
    await restoreAll().catch((error) => expect.soft(error, file).toBeUndefined());
    const withIndex = !file.endsWith("/index");
    expect.soft(workIn(g, names, withIndex), file).toBe(expected[Number(withIndex)]);
  }
});

const KILLED = {
  remove: { args: ["remove", "a"], mess: "echo mine > .env; mkdir scratch; echo notes > scratch/notes" },
  discard: { args: ["finish", "a", "--discard", "--confirm", "a"], mess: MESS },
  reset: { args: ["start", "a", "--reset", "--no-fetch"], mess: MESS },
  start: { args: ["start", "b", "--no-fetch"], mess: MESS },
  sync: { args: ["sync", "a", "--no-fetch"], mess: "echo mine > .env" },
  restore: { args: ["restore", "a"], mess: MESS },
};

test.skipIf(REFTABLE).each(Object.keys(KILLED))(
  "%s, killed and with any one of the files that it wrote emptied, loses nothing",
  LONG,
  async (name) => {
    const { args, mess } = KILLED[name];
    const g = new Grove();
    const { path } = await g.start("a");
    g.commit("own.txt", "own", path);
    g.sh(mess, path);
    const expected = [workIn(g, "a", false), workIn(g, "a", true)];
    if (name === "restore") await g.discard(path);
    if (name === "sync") g.commit("lines.txt", "newer");
    await fix(g);
    g.sh("cp -a repo pristine", g.dir);
    const STEPS_FILE = join(g.dir, "steps");
    const kill = (at: number) => {
      rewind(g, "pristine");
      const env = { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, STEPS_FILE, KILL_AT: String(at) };
      return g.spawn(args, { env }).done;
    };
    const contentsNow = () => metadataFiles(g.root).map((file) => [file, fs.readFileSync(file, "hex")]);
    const before = new Map(contentsNow() as [string, string][]);
    await kill(-1);
    const steps = read(STEPS_FILE).trim().split("\n");
    const isTurningPoint = (step: string) =>
      /^"renameSync .*\/(checkout|metadata|files\/\.env|trash\/.*)"|^"rmSync .*\/(pending\/.*|locked)"|^"spawn git .* (read-tree --reset|checkout --quiet)/.test(
        step,
      );
    const points = [...steps.keys()].filter((at) => (STRIDE ? at % STRIDE === 0 : isTurningPoint(steps[at])));
    let emptied = 0;

    for (const at of points) {
      await kill(at);
      g.sh("rm -rf killed; cp -a repo killed || true", g.dir);
      const written = contentsNow().filter(([file, content]) => content && before.get(file) !== content);
      for (const [file] of written) {
        rewind(g, "killed");
        fs.truncateSync(file);
        emptied++;
        const where = `${file}, killed before ${steps[at]}`;
        expect
          .soft(
            (await fix(g)).problems.filter(({ state }) => state !== "fixed"),
            where,
          )
          .toEqual([]);
        if ((await g.log()).entries.some(({ restorable, branch }) => restorable && branch === "a"))
          await g.restore("a");
        await fix(g);
        const withIndex = !file.endsWith("/index");
        expect.soft(workIn(g, "a", withIndex), where).toBe(expected[Number(withIndex)]);
        if (name === "start") expect.soft(statusOf((await g.start("b")).path), where).toBe("");
        expect.soft(g.worktreeCount(), where).toBe(name === "start" ? 3 : 2);
      }
    }
    expect(emptied).toBeGreaterThan(points.length);
    if (STRIDE === 1) process.stderr.write(`${name}: emptied ${emptied} files at ${points.length} steps\n`);
  },
);

test("an intent is on the disk before anything moves, and the journal entry before the intent goes", async () => {
  const g = new Grove();
  write(join(g.worktree("a"), ".env"), "mine");
  const STEPS_FILE = join(g.dir, "steps");
  await g.spawn(["remove", "a"], { env: { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, STEPS_FILE } }).done;
  const steps = read(STEPS_FILE).replaceAll(`${g.state}/`, "").replaceAll('"', "");
  const intent = String.raw`fsyncSync pending/\S+\nrenameSync pending/\S+json\nfsyncSync pending\n`;
  const entry = String.raw`fsyncSync journal.jsonl\nfsyncSync \S+/coppice\n`;
  const order = [
    intent,
    "renameSync saved/[^/]+/checkout",
    intent,
    "files/.env",
    intent,
    "/metadata",
    entry,
    "rmSync pending/",
  ];
  expect(steps).toMatch(new RegExp(order.join(".*"), "s"));
});

test.each([".git", "gitdir", "HEAD", "commondir"])("start repairs a worktree whose %s is all zeros", async (name) => {
  const g = new Grove();
  const path = g.worked("a");
  g.sh(MESS, path);
  const before = statusOf(path);
  write(name === ".git" ? join(path, name) : join(g.root, ".git/worktrees/a", name), "\0".repeat(40));
  expect([(await g.start("a", { cwd: path })).path, statusOf(path)]).toEqual([path, before]);
});

test("a registration whose checkout is not found stays, and is repaired from inside that", async () => {
  const g = new Grove();
  const path = g.worktree("a", join(g.dir, "far/away/a"));
  fs.truncateSync(join(g.root, ".git/worktrees/a/gitdir"));
  expect((await fix(g)).problems).toMatchObject([{ state: "manual", remedy: expect.stringContaining("inside it") }]);
  expect([(await fix(g, path)).healthy, g.worktreeCount()]).toEqual([true, 2]);
});

test.skipIf(REFTABLE).each(["rebase", "merge"])(
  "a paused %s outlives an empty HEAD and an empty index",
  async (command) => {
    const g = new Grove();
    const path = g.conflicted("a", command);
    const state = () => g.sh("git rev-parse HEAD --symbolic-full-name HEAD; cat a.txt", path);
    const before = state();
    for (const name of ["HEAD", "index"]) {
      fs.truncateSync(join(g.root, ".git/worktrees/a", name));
      expect([(await fix(g)).healthy, state()]).toEqual([true, before]);
    }
    expect(g.said("warning")).toContain(`what the paused ${command} had staged`);
    expect(await g.fates()).toEqual({ a: "paused" });
  },
);

test("commits that only a pin holds get an entry again when the journal and its copy are lost", async () => {
  const g = new Grove();
  const path = g.worked("a");
  const tip = g.git("rev-parse", "a");
  await g.discard(path);
  for (const name of ["journal.jsonl", "copies"]) wipe(join(g.state, name));
  const [{ remedy }] = (await fix(g)).problems.filter(({ code }) => code === "damaged-file");
  g.sh(remedy.split(": ").at(-1) ?? "");
  expect(g.git("branch", "--contains", tip)).toContain("rescued-");
});

test("files that nothing leads to are put back or named, never passed over", async () => {
  const g = new Grove();
  const held = g.worked("held");
  g.worktree("team/a");
  g.sh(`mkdir -p .git/coppice/saved/k1; mv ${held} .git/coppice/saved/k1/checkout`);
  write(join(g.state, "saved/k2/files/draft"), "draft");
  write(join(g.worktreesDir, "team/b/.git"), "");
  const { problems } = await fix(g);
  expect([there(join(held, "held.txt")), gitIn(held, "branch", "--show-current")]).toEqual([true, "held"]);
  expect(problems.filter(({ state }) => state === "manual").map(({ message }) => message)).toEqual([
    expect.stringContaining("saved/k2"),
    expect.stringContaining("team/b"),
  ]);
});

test("a registration whose checkout is gone for good has a way out that keeps its commits", async () => {
  const g = new Grove();
  const path = g.worktree("a");
  g.sh("git switch -q --detach", path);
  const tip = g.commit("own.txt", "own", path);
  fs.truncateSync(join(g.root, ".git/worktrees/a/gitdir"));
  wipe(path);
  const [{ remedy }] = (await fix(g)).problems;
  g.sh(remedy.split(": ").at(-1) ?? "");
  expect([(await fix(g)).problems, g.holds(tip)]).toEqual([[], true]);
});
