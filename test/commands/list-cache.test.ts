import { execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { AnswerCache } from "../../src/repo/answer-cache.js";
import { openProject } from "../../src/repo/project.js";
import { Grove } from "../support/library.js";
import { gitIn, read, Sandbox, script, write } from "../support/sandbox.js";

// The build defines this.
vi.stubGlobal("COPPICE_VERSION", "1.0.0");

const cacheFile = (box) => join(box.root, ".git/coppice/cache/list.json");

/** Hides what can differ between two lists of the same work. */
const OF_THE_MOMENT = { sweep: undefined, users: undefined, lastActivity: undefined };

/** The worktrees by name, and the commands that were run to list them. */
async function listed(box) {
  const result = await box.coppice("list", "--json", "--verbose");
  expect(result.stderr).not.toMatch(/^warning/m);
  const rows = Object.fromEntries(
    result.json().worktrees.map((worktree) => [worktree.name, { ...worktree, ...OF_THE_MOMENT }]),
  );
  return { rows, trace: result.stderr };
}

/** `one` has a commit, and `two` an uncommitted edit that conflicts with it. */
function rivals() {
  const box = new Sandbox();
  box.commit("NEWS", "first\n");
  const [one, two] = [box.worktree("one"), box.worktree("two")];
  box.commit("NEWS", "first\none\n", one);
  write(join(two, "NEWS"), "first\ntwo\n");
  return { box, one, two };
}

test("a second list says the same, without diffs, merges or a write", async () => {
  const { box } = rivals();
  const first = await listed(box);
  expect(first.rows.one.conflictsWith).toEqual(["two"]);
  expect(first.trace).toMatch(/merge-tree/);
  const { ino } = statSync(cacheFile(box));
  const second = await listed(box);
  expect(second.rows).toEqual(first.rows);
  expect(second.trace).not.toMatch(/merge-tree|merge-base|diff-tree|diff-index/);
  expect(statSync(cacheFile(box)).ino).toBe(ino);
});

test("a second list proves nothing again, of a stack, a squash or work that went on after one", async () => {
  const box = new Sandbox();
  await box.coppice("start", "parent");
  box.commit("parent.txt", "parent\n", join(box.worktreesDir, "parent"));
  await box.coppice("start", "child", "--base", "parent");
  box.commit("child.txt", "child\n", join(box.worktreesDir, "child"));
  const [onward, squashed] = [box.worked("onward"), box.worked("squashed")];
  box.commit("second.txt", "second\n", squashed);
  for (const branch of ["onward", "squashed"]) box.squash(branch);
  box.commit("later.txt", "later\n", onward);
  const first = await listed(box);
  expect(first.rows).toMatchObject({ child: { parent: "parent" }, onward: { ahead: 1 }, squashed: { landed: true } });
  const second = await listed(box);
  expect(second.rows).toEqual(first.rows);
  expect(second.trace).not.toMatch(/diff-tree/);
});

test("whatever can change an answer does", async () => {
  const { box, one, two } = rivals();
  const after = async (change) => {
    change();
    return (await listed(box)).rows;
  };
  expect((await listed(box)).rows.two.uncommitted).toEqual({ files: 1, added: 1, deleted: 0 });
  // This edit has the size of the one before.
  expect((await after(() => write(join(two, "NEWS"), "a\nb\nc\nd\ne\n"))).two.uncommitted.added).toBe(5);
  write(join(two, "NEWS"), "first\r\ntwo\r\n");
  expect((await listed(box)).rows.two.uncommitted.added).toBe(2);
  expect((await after(() => box.git("config", "core.autocrlf", "input"))).two.uncommitted.added).toBe(1);
  const attributes = join(box.root, ".git/info/attributes");
  expect((await after(() => write(attributes, "NEWS -diff\n"))).two.uncommitted.added).toBe(0);

  write(attributes, "NEWS filter=cut\n");
  box.git("config", "filter.cut.clean", "cut-news");
  expect((await after(() => script(join(box.dir, "bin/cut-news"), "tail -n 1"))).two.uncommitted.deleted).toBe(1);
  expect((await after(() => script(join(box.dir, "bin/cut-news"), "cat"))).two.uncommitted.deleted).toBe(0);

  expect((await after(() => rmSync(attributes))).one.conflictsWith).toEqual(["two"]);
  expect((await after(() => write(join(box.root, ".gitattributes"), "NEWS merge=union\n"))).one.conflicts).toEqual([]);

  expect((await after(() => box.commit("more", "more\n", one))).one.ahead).toBe(2);
  expect((await after(() => box.git("replace", "--graft", "one", "main"))).one.ahead).toBe(1);
  expect((await after(() => box.git("replace", "-d", gitIn(one, "rev-parse", "HEAD")))).one.landed).toBe(false);
  expect((await after(() => box.squash("one"))).one.landed).toBe(true);
});

test("a partial clone is asked again once it has fetched more objects", async () => {
  const box = new Grove();
  const edit = (file, from, to) => `sed 's/^${from}$/${to}/' ${file} >new; mv new ${file}; git commit -qam ${to}`;
  box.sh("seq 100 >long; git add long; git commit -qm Long; git config uploadpack.allowFilter true");
  const clone = join(box.dir, "partial");
  box.sh(`git clone -q --filter=blob:none "file://$PWD" "$T/partial"`);
  box.sh(`git worktree add -qb job ../job; cd ../job; ${edit("long", 50, "fifty")}`, clone);
  box.sh(`git mv long moved; ${edit("moved", 1, "one")}; ${edit("moved", 50, "fifty")}`);
  const landed = (command) =>
    JSON.parse(box.sh(`${command} >/dev/null; coppice list --json`, clone)).worktrees.at(-1).landed;
  // Without the file's contents, git cannot tell that it was renamed.
  expect(landed("git fetch -q")).toBe(false);
  expect(landed("git log -p origin/main")).toBe(true);
});

test("another version of git is asked again", async () => {
  const { box } = rivals();
  await listed(box);
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  script(join(box.dir, "bin/git"), `[ "$1" = --version ] && echo git version 2.99.0 || exec '${git}' "$@"`);
  expect((await listed(box)).trace).toMatch(/merge-tree/);
});

test("an edit to the attributes under git's own prefix changes the count", async () => {
  const { box } = rivals();
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  // Git's prefix is fixed when it is built, so this one gets the same file as the user's.
  const copy = 'cp "$T/etc/gitattributes" "$T/prefix/git/$$" && mv "$T/prefix/git/$$" "$T/prefix/git/attributes"';
  script(join(box.dir, "bin/git"), `mkdir -p "$T/prefix/git"; ${copy}; XDG_CONFIG_HOME="$T/prefix" exec '${git}' "$@"`);
  write(join(box.dir, "etc/gitattributes"), "");
  expect((await listed(box)).rows.two.uncommitted.added).toBe(1);
  write(join(box.dir, "etc/gitattributes"), "NEWS -diff\n");
  expect((await listed(box)).rows.two.uncommitted.added).toBe(0);
});

test("a damaged or newer file, and a killed write's draft, are replaced without a word", async () => {
  const { box } = rivals();
  const { rows } = await listed(box);
  const good = JSON.parse(read(cacheFile(box)));
  const misshapen = { version: 1, answers: Object.fromEntries(Object.keys(good.answers).map((id) => [id, 7])) };
  for (const text of ["", "{", '{"version":99}', JSON.stringify(misshapen)]) {
    write(cacheFile(box), text);
    write(join(dirname(cacheFile(box)), ".draft.tmp"), "{");
    expect((await listed(box)).rows).toEqual(rows);
    expect(JSON.parse(read(cacheFile(box)))).toEqual(good);
    expect(readdirSync(dirname(cacheFile(box)))).toEqual(["list.json"]);
  }
});

test("lists that race, or that cannot write, give the same answers", async () => {
  const { box } = rivals();
  const [{ rows }, ...others] = await Promise.all([1, 2, 3].map(() => listed(box)));
  for (const other of others) expect(other.rows.one.conflicts).toEqual(rows.one.conflicts);
  rmSync(dirname(cacheFile(box)), { recursive: true });
  write(dirname(cacheFile(box)), "in the way");
  expect((await listed(box)).rows.one.conflicts).toEqual(rows.one.conflicts);
});

test("a sweep believes nothing that the cache says", async () => {
  const box = new Sandbox();
  box.worked("open");
  await listed(box);
  const proof = JSON.stringify({ landed: true, how: "ancestor", proof: box.git("rev-parse", "main") });
  write(cacheFile(box), read(cacheFile(box)).replace('{"landed":false}', proof));
  expect((await listed(box)).rows.open.landed).toBe(true);
  expect((await box.coppice("sweep", "--merged-branches")).code).toBe(0);
  expect((await box.coppice("remove", "open")).code).toBe(0);
  expect(box.branches()).toContain("open");
});

const TEXT = { name: "text", schema: { safeParse: (data) => ({ data }) } };

/** Asks about each key, saves, and returns the keys that had no stored answer. */
async function asked(project, answers, keyOf = (key) => [key]) {
  const cache = await AnswerCache.open(project);
  const open = [];
  await cache.answerEach(TEXT, Object.keys(answers), keyOf, async (keys) => {
    open.push(...keys);
    return keys.map((key) => answers[key]);
  });
  await cache.save();
  return open;
}

test("it keeps only known answers of the last call, up to its size", async () => {
  const box = new Sandbox();
  const project = await openProject({ cwd: box.root });
  const answers = { small: "a", large: "b".repeat(2 ** 21), larger: "c".repeat(3 * 2 ** 20), lost: { unknown: "why" } };
  await asked(project, answers);
  expect(await asked(project, answers)).toEqual(["larger", "lost"]);
  await asked(project, { other: "d" });
  expect(await asked(project, { small: "a", other: "d" })).toEqual(["small"]);

  let edits = 0;
  await asked(project, { moving: "e" }, () => [edits++]);
  expect(await asked(project, { moving: "e" }, () => [0])).toEqual(["moving"]);
});

test.runIf(process.getuid() === 0)("root leaves no file in another user's repository", async () => {
  const box = new Sandbox();
  const project = await openProject({ cwd: box.root });
  chownSync(project.gitDir, 65_534, 65_534);
  await asked(project, { small: "a" });
  expect(existsSync(project.stateDir)).toBe(false);
});
