import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { doctor, warm } from "../../src/index.js";
import { removeWorktree } from "../../src/worktree/remove.js";
import { openScratch } from "../../src/worktree/scratch.js";
import { there } from "../support/library.js";
import { gitIn, installed, read, script, write } from "../support/sandbox.js";
import { SpareGrove, stateOf } from "./spare-support.js";

const inodeOf = (...parts) => fs.lstatSync(join(...parts)).ino;
const spareDir = async (box) => join(box.state, "spares", (await box.checkouts())[0].id);

test("the next start gets the files that are the same, and git writes the others", async () => {
  const box = new SpareGrove();
  await box.leaveSpare((path) => {
    write(join(path, "src/node_modules/x/index.js"), "");
    write(join(path, "docs/.env"), "SECRET=1");
  });
  const files = join(await spareDir(box), "files");
  expect([".git", "src/node_modules", "docs/.env"].filter((name) => there(join(files, name)))).toEqual([]);
  const [same, changed] = ["src/deep/b.txt", "src/a.txt"].map((name) => fs.statSync(join(files, name)));
  box.add({ "src/a.txt": "changed\n" });

  const { path, spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state]).toEqual([true, fresh]);
  expect(inodeOf(path, "src/deep/b.txt")).toBe(same.ino);
  expect(fs.statSync(join(path, "src/a.txt")).mtimeMs).toBeGreaterThan(changed.mtimeMs);
  expect(fs.statSync(join(path, "src/deep/b.txt")).mtimeMs).toBe(same.mtimeMs);
  expect(await box.checkouts()).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "a file that is still open cannot be written in the next worktree",
  async () => {
    const box = new SpareGrove();
    let held = -1;
    await box.leaveSpare((path) => {
      held = fs.openSync(join(path, "src/deep/b.txt"), "a");
    });
    onTestFinished(() => fs.closeSync(held));
    expect(await box.checkouts()).toHaveLength(1);
    const { path, spareCheckout } = await box.start("next");
    fs.writeSync(held, "from the earlier user\n");
    expect([spareCheckout, read(join(path, "src/deep/b.txt"))]).toEqual([false, "b\n"]);
  },
);

test.each([
  ["include", (box) => box.settings('include = [".env"]\n[warm]\nmin_files = 0')],
  [".worktreeinclude", (box) => box.add({ ".worktreeinclude": "build/\n" })],
  ["a setup script", (box) => box.settings('setup = "true"\n[warm]\nmin_files = 0')],
  ["a post-checkout hook", (box) => script(join(box.root, ".git/hooks/post-checkout"), "true")],
  ["Cargo", (box) => box.add({ "crate/Cargo.toml": "" })],
])("the files get new times where %s may bring output that was built elsewhere", async (_, prepare) => {
  const box = new SpareGrove();
  prepare(box);
  await box.leaveSpare();
  const began = Date.now();
  const { path, spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state]).toEqual([true, fresh]);
  for (const name of ["lines.txt", "src/deep", "src/deep/b.txt"]) {
    const { mtimeMs } = fs.statSync(join(path, name));
    expect([mtimeMs > began - 1100, Math.round(mtimeMs) % 1000]).toEqual([true, 999]);
  }
});

test.each([
  ["just before", 0],
  ["over a second before", 1100],
])("what git would not call a change is not handed on, in files that were written %s", async (_, pause) => {
  const box = new SpareGrove();
  box.add({ "edited/a": "a\n", "linked/a": "a\n", "private/a": "a\n" });
  box.sh("git config core.trustCtime false; git config core.checkStat minimal");
  await box.leaveSpare();
  await sleep(pause);
  const { path } = await box.start("used");
  box.sh('cp -p edited/a "$T/was"; echo b >edited/a; touch -r "$T/was" edited/a', path);
  box.sh('ln linked/a "$T/link"; chmod 600 private/a', path);
  const gitDir = gitIn(path, "rev-parse", "--absolute-git-dir");
  await removeWorktree(await box.project(), { path, gitDir }, { work: "drop" });
  const { spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state]).toEqual([true, fresh]);
});

test("post-checkout runs as for a new worktree, and what it wrote is not handed on", async () => {
  const box = new SpareGrove();
  const hook = 'echo "$@" >>"$(git rev-parse --git-common-dir)/calls"; echo ran >>src/hook.db; chmod g+w src/a.txt';
  script(join(box.root, ".git/hooks/post-checkout"), hook);
  await box.leaveSpare();
  const { spareCheckout, state, fresh, commit } = await box.bothWays();
  // Whether the hook's chmod makes the entry stale depends on the second in which it runs.
  expect([spareCheckout, { ...state, stale: "" }]).toEqual([true, { ...fresh, stale: "" }]);
  expect(read(join(box.root, ".git/calls"))).toBe(`${"0".repeat(40)} ${commit} 1\n`.repeat(3));
});

test.each([
  ["line endings", "git config core.autocrlf true"],
  ["info/attributes", 'echo "*.txt eol=crlf" >.git/info/attributes'],
  ["the user's attributes", 'echo "*.txt eol=crlf" >"$T/attributes"'],
  ["the config of one branch", 'git config -f "$T/included" core.autocrlf true'],
  ["sparse patterns", "git sparse-checkout set src"],
])("a spare is not used after a change of %s", async (_, change) => {
  const box = new SpareGrove();
  box.sh('git config core.attributesFile "$T/attributes"; git config "includeIf.onbranch:next*.path" "$T/included"');
  await box.leaveSpare();
  box.sh(change);
  const { spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state]).toEqual([false, fresh]);
});

test("a spare is not used under another umask", async () => {
  const box = new SpareGrove();
  await box.leaveSpare();
  const { path, spareCheckout } = JSON.parse(box.sh("umask 027; coppice start next --no-fetch --json"));
  expect([spareCheckout, fs.statSync(join(path, "src/a.txt")).mode & 0o777]).toEqual([false, 0o640]);
});

test.each(["--no-sparse-index", "--sparse-index"])("a sparse checkout is handed on, with %s", async (flag) => {
  const box = new SpareGrove();
  box.git("sparse-checkout", "set", flag, "src");
  await box.leaveSpare();
  box.sh(
    "mkdir docs; echo new >docs/new.txt; echo new >src/new.txt; git add --sparse .; git commit -qm New; git push -q",
  );
  const { path, spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state, there(join(path, "docs"))]).toEqual([true, fresh, false]);
});

test("a changed .gitattributes converts the files below it anew", async () => {
  const box = new SpareGrove();
  await box.leaveSpare();
  box.add({ "src/.gitattributes": "*.txt eol=crlf\n" });
  const { path, spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state, read(join(path, "src/deep/b.txt"))]).toEqual([true, fresh, "b\r\n"]);
});

test.skipIf(process.platform !== "linux")("names that are not UTF-8 are told apart", async () => {
  const box = new SpareGrove();
  const add = (byte) => box.sh(`echo >"$(printf 'src/\\${byte}')"; git add -A; git commit -qm Add; git push -q`);
  add(351);
  await box.leaveSpare();
  add(350);
  const { path, spareCheckout } = await box.start("next");
  expect([spareCheckout, gitIn(path, "status", "-s"), fs.readdirSync(join(path, "src")).length]).toEqual([true, "", 4]);
});

test("a filter runs again, in the new worktree", async () => {
  const box = new SpareGrove();
  box.add({ ".gitattributes": "b.txt filter=where\n" });
  box.sh(`git config filter.where.smudge 'cat; pwd -P'; git config filter.where.clean 'head -1'`);
  await box.leaveSpare();
  const { path, spareCheckout } = await box.start("next");
  expect([spareCheckout, read(join(path, "src/deep/b.txt"))]).toEqual([true, `b\n${path}\n`]);
});

test.skipIf(!installed("git-crypt"))("git-crypt's files are decrypted", async () => {
  const box = new SpareGrove();
  box.sh("git-crypt init");
  box.add({ ".gitattributes": "*.key filter=git-crypt\n", "src/api.key": "secret\n" });
  await box.leaveSpare();
  const { path, spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state, read(join(path, "src/api.key"))]).toEqual([true, fresh, "secret\n"]);
});

test.skipIf(!installed("git-crypt"))("no secret that git-crypt decrypted outlives its worktree", async () => {
  const box = new SpareGrove();
  box.sh("git-crypt init");
  box.add({ ".gitattributes": "*.key filter=git-crypt\n", "src/api.key": "secret\n" });
  await box.leaveSpare((path) => box.sh("echo secret >src/deep/new.key; git add -A; git commit -qm Key", path));
  expect(box.sh("find src -type f | sort", join(await spareDir(box), "files"))).toMatch(
    /^src.a.txt\nsrc.deep.b.txt\s*$/,
  );
});

test("files that have a filter take none of a spare's room, and deleting them follows no link", async () => {
  const box = new SpareGrove();
  box.settings('[warm]\nmin_files = 0\nmax_size = "256KiB"');
  box.git("config", "filter.large.smudge", "cat");
  box.add({ ".gitattributes": "*.bin filter=large\n", "src/video.bin": "x".repeat(2 ** 19), "docs/a.bin": "" });
  const { path } = await box.start("earlier");
  const outside = write(join(box.dir, "outside/a.bin"), "not the worktree's");
  box.sh('rm -r docs; ln -s "$T/outside" docs', path);
  const gitDir = gitIn(path, "rev-parse", "--absolute-git-dir");
  await removeWorktree(await box.project(), { path, gitDir }, { work: "drop" });
  expect([there(join(await spareDir(box), "files/src/video.bin")), there(outside)]).toEqual([false, true]);
  const { spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state]).toEqual([true, fresh]);
});

test("submodules are checked out anew", async () => {
  const box = new SpareGrove();
  box.addSubmodule();
  box.git("push", "-q");
  await box.leaveSpare();
  expect(there(join(await spareDir(box), "files/lib"))).toBe(false);
  const { path, spareCheckout } = await box.start("next");
  expect([spareCheckout, read(join(path, "lib/lib.txt")), gitIn(path, "status", "-s")]).toEqual([
    true,
    "library\n",
    "",
  ]);
});

test.each([
  ["a small repository", (box) => box.settings("")],
  ["spares that are turned off", (box) => box.settings("[warm]\nmin_files = 0\nenabled = false")],
  ["a checkout over the cap", (box) => box.settings('[warm]\nmin_files = 0\nmax_size = "8KiB"')],
  ["a split index", (box) => box.git("config", "core.splitIndex", "true")],
  ["core.ignoreStat", (box) => box.git("config", "core.ignoreStat", "true")],
  ["attributes that depend on the directory", (box) => box.git("config", "core.attributesFile", "attributes")],
])("no spare is kept with %s", async (_, prepare) => {
  const box = new SpareGrove();
  prepare(box);
  await box.leaveSpare();
  expect([await box.checkouts(), box.worktreeCount()]).toEqual([[], 1]);
});

test("--no-warm, a fork's branch and verify neither take nor leave a spare", async () => {
  const box = new SpareGrove();
  await box.leaveSpare();
  const before = await box.checkouts();
  box.sh("git branch fork; git config branch.fork.coppiceUntrusted true");
  const started = [await box.start("cold", { warm: false }), await box.start("fork")];
  expect(started.map(({ spareCheckout }) => spareCheckout)).toEqual([false, false]);
  await box.remove("cold", "fork");
  await (await openScratch(await box.project(), "verify", started[0].commit)).close();
  expect([await box.checkouts(), box.worktreeCount()]).toEqual([before, 1]);
});

test.skipIf(!installed("bwrap"))("a confined worktree neither takes nor leaves a spare", async () => {
  const box = new SpareGrove();
  await box.start("later");
  await box.leaveSpare();
  const before = await box.checkouts();
  expect((await box.start("confined", { confine: true })).spareCheckout).toBe(false);
  await box.start("later", { confine: true });
  await box.remove("confined", "later");
  expect([await box.checkouts(), box.worktreeCount()]).toEqual([before, 1]);
});

test("a worktree that its caller's shell is in leaves no spare, and one with work is preserved", async () => {
  const box = new SpareGrove();
  box.sh("coppice remove here; true", join((await box.start("here")).path, "src"));
  await box.leaveSpare((path) => write(join(path, "src/work.txt"), "work"));
  expect([await box.checkouts(), box.worktreeCount()]).toEqual([[], 2]);
});

test("a sweep keeps one spare checkout at most, and drops those over the caps", async () => {
  const box = new SpareGrove();
  for (const name of ["a", "b", "c"]) await box.start(name);
  const { held, freedBytes } = await box.sweep();
  const { spareCheckouts, spares } = await doctor(box.options);
  expect([spareCheckouts.map(({ bytes }) => bytes), spares]).toEqual([[held.spareBytes], []]);
  expect(freedBytes).toBeGreaterThan(0);
  expect((await box.coppice("doctor")).stdout).toContain("Spare checkouts: ");
  box.settings("[warm]\nenabled = false");
  expect((await box.sweep()).held.spareBytes).toBe(0);
  expect(fs.readdirSync(join(box.state, "spares"))).toEqual([]);
});

test("warm makes spare checkouts of any size, and racing starts get one each", async () => {
  const box = new SpareGrove();
  box.settings("");
  expect(await warm({ ...box.options, count: 2 })).toMatchObject({ made: 0, madeCheckouts: 2 });
  expect(await warm({ ...box.options, count: 2 })).toMatchObject({ madeCheckouts: 0, spareCheckouts: { length: 2 } });
  const started = await Promise.all(
    ["a", "b", "c"].map(async (name) => (await box.coppice("start", name, "--json")).json()),
  );
  expect(started.filter(({ spareCheckout }) => spareCheckout)).toHaveLength(2);
  const fresh = stateOf((await box.start("fresh")).path);
  for (const { path } of started) expect(stateOf(path)).toEqual(fresh);
  await box.remove("a", "b", "c");
  expect(await box.checkouts()).toEqual([]);
});

test("a run hands one checkout from task to task", async () => {
  const box = new SpareGrove();
  const run = (n) => `test ! -e src/left.db && touch src/left.db done-${n} && ls -i docs/c.txt >>"$T/inodes"`;
  const tasks = write(
    join(box.dir, "tasks.json"),
    JSON.stringify([1, 2, 3].map((n) => ({ title: `Task ${n}`, run: run(n) }))),
  );
  expect((await box.coppice("run", tasks, "-j", "1")).code).toBe(0);
  const [spare, ...others] = await box.checkouts();
  const inode = inodeOf(box.state, "spares", spare.id, "files/docs/c.txt");
  expect([read(join(box.dir, "inodes")).match(/\d+/g).map(Number), others]).toEqual([[inode, inode, inode], []]);
});

test("a run with --no-warm takes no spare, even for the worktree of --keep-failed", async () => {
  const box = new SpareGrove();
  await box.leaveSpare();
  const before = await box.checkouts();
  const tasks = write(join(box.dir, "tasks.json"), JSON.stringify([{ title: "Break it", run: "touch broken" }]));
  await box.coppice("run", tasks, "--no-warm", "--keep-failed", "--max-retries", "0", "--verify", "test ! -e broken");
  expect([await box.checkouts(), box.worktreeCount()]).toEqual([before, 2]);
});

test.each([
  ["its note is damaged", "echo >coppice-checkout.json"],
  ["its note is from a newer release", `echo '{"version":99}' >coppice-checkout.json`],
  ["its index is damaged", "echo >>coppice-checkout.index"],
  ["its files are gone", "rm -r files"],
])("git writes every file if %s", async (_, damage) => {
  const box = new SpareGrove();
  await box.leaveSpare();
  box.sh(damage, await spareDir(box));
  const { spareCheckout, state, fresh } = await box.bothWays();
  expect([spareCheckout, state, await box.checkouts()]).toEqual([false, fresh, []]);
});

test("git writes every file if it fails to bring a spare up to date", async () => {
  const box = new SpareGrove();
  box.add({ ".gitattributes": "b.txt filter=once\n" });
  const failure = join(box.dir, "fail-once");
  box.git("config", "filter.once.smudge", `if [ -e ${failure} ]; then rm ${failure}; exit 1; fi; cat`);
  box.git("config", "filter.once.clean", "cat");
  box.git("config", "filter.once.required", "true");
  await box.leaveSpare();
  write(failure, "");
  const { spareCheckout, state, fresh } = await box.bothWays();
  expect([fs.existsSync(failure), spareCheckout, state]).toEqual([false, false, fresh]);
});

/** Runs a command that is killed before its step number `at`, and gives the steps that it took. */
async function stepsOf(box, args, at = -1) {
  const STEPS_FILE = join(box.dir, "steps");
  const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, "../safety/kill-at.cjs"))}`;
  await box.spawn(args, { env: { STEPS_FILE, KILL_AT: String(at), NODE_OPTIONS } }).done;
  return read(STEPS_FILE).trim().split("\n");
}

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);

test("a start that is killed at any step of taking a spare is completed by the next", async () => {
  const box = new SpareGrove();
  box.git("branch", "old");
  box.git("rm", "-q", "docs/c.txt");
  box.add({ "src/a.txt": "changed\n" });
  const fresh = stateOf((await box.start("fresh", { warm: false })).path);
  const killedAt = async (at) => {
    await box.start(`old${at}`, { base: "old" });
    await box.remove(`old${at}`);
    return stepsOf(box, ["start", `next${at}`, "--no-fetch"], at);
  };
  const steps = await killedAt(-1);
  const first = steps.findIndex((step) => /unlinkSync .*spare\.json/.test(step));
  const last = steps.findIndex((step) => /renameSync .*coppice-checkout\.json/.test(step));
  expect(first).toBeGreaterThan(0);
  for (const at of range(first, last).filter((n) => !/\.tmp"$/.test(steps[n]))) {
    await killedAt(at);
    expect(stateOf((await box.start(`next${at}`)).path), steps[at]).toEqual(fresh);
  }
  expect(box.said("recovery")).not.toContain("Saved");
});

test("a removal that is killed at any step of keeping a spare leaves a whole one or none", async () => {
  const box = new SpareGrove();
  const fresh = stateOf((await box.start("fresh", { warm: false })).path);
  const killedAt = async (at) => {
    const { path } = await box.start(`used${at}`);
    expect(stateOf(path)).toEqual(fresh);
    write(join(path, "src/node_modules/x"), "");
    return stepsOf(box, ["remove", `used${at}`], at);
  };
  await killedAt(-2);
  const steps = await killedAt(-1);
  const first = steps.findIndex((step) => /mkdirSync .*spares\/checkout-/.test(step)) - 2;
  const last = steps.findIndex((step) => /renameSync .*spare\.json/.test(step)) + 1;
  expect(first).toBeGreaterThan(0);
  for (const at of range(first, last)) await killedAt(at);
  expect(stateOf((await box.start("last")).path)).toEqual(fresh);
  expect([box.worktreeCount(), (await doctor(box.options)).problems]).toEqual([3, []]);
});
