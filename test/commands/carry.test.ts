import { join } from "node:path";
import { expect, test } from "vitest";
import { Grove, modeOf, statusOf, there } from "../support/library.js";
import { installed, read, script, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";

const carry = (g, branch = "a", more = {}) => g.start(branch, { carry: true, ...more });

/** All that git and the disk say of a checkout's uncommitted work. */
const workIn = (g, path) =>
  g.sh(
    `git status --porcelain -uall; git diff --cached; git diff
    git ls-files -z -o --exclude-standard | xargs -0 -r -n1 sh -c 'ls -ld "./$0" | cut -c1-10; cat "./$0"'`,
    path,
  );

/** The base gains a commit that the main checkout lacks. */
function moveBase(g, file, content) {
  g.teammate("main", file, content);
  g.git("fetch", "-q");
}

test("every kind of uncommitted work moves, and restore moves it back", async () => {
  const g = new Grove();
  g.sh(`mkdir dir; for f in gone old tool to-dir dir/x uncached reverted HEAD; do echo $f > $f; done
    git add .; git commit -qm More; git push -q
    echo staged >> lines.txt; git add lines.txt; echo edited >> lines.txt
    rm gone; git mv old new; chmod +x tool; ln -s lines.txt link; git rm -q --cached uncached
    echo staged > reverted; git add reverted; echo reverted > reverted
    rm -r to-dir dir; mkdir to-dir; echo in > to-dir/in; echo file > dir
    echo later > ':inten*ded'; git add -N './:inten*ded'; mkdir -p deep/er; echo secret > 'deep/er/ü "x"'; chmod 600 deep/er/*
    echo ignored > data.db`);
  const before = workIn(g, g.root);
  const { path, carried } = await carry(g);
  expect([workIn(g, path), statusOf(g.root), g.git("stash", "list"), g.said("warning")]).toEqual([before, "", "", ""]);
  expect([there(join(g.root, "deep")), there(join(g.root, "data.db")), there(join(path, "data.db"))]).toEqual([
    false,
    true,
    false,
  ]);
  expect((await g.log()).entries[0]).toMatchObject({
    id: carried.id,
    message: `Carried the uncommitted work of ${g.root} to a.`,
  });
  expect((await carry(g)).carried).toBeNull();
  expect(g.said("warning")).toContain("no uncommitted work");

  g.collectGarbage();
  expect((await g.restore()).restored).toMatchObject([{ id: carried.id, path: g.root, left: [] }]);
  expect([workIn(g, g.root), statusOf(path)]).toEqual([before, ""]);
});

test("on a newer base the changes are carried, not the files, and setup sees them", async () => {
  const g = new Grove();
  g.configure('setup = "cp package.json seen.db"');
  moveBase(g, "lines.txt", `top\n${read(join(g.root, "lines.txt"))}`);
  g.sh("echo mine >> lines.txt; echo {} > package.json");
  const before = workIn(g, g.root);
  const { path } = await carry(g);
  expect(read(join(path, "lines.txt"))).toMatch(/^top\n1\n.*20\nmine\n$/s);
  expect([read(join(path, "seen.db")), statusOf(g.root)]).toEqual(["{}\n", ""]);
  await g.restore();
  expect([workIn(g, g.root), statusOf(path)]).toEqual([before, ""]);
});

test("changes that do not apply change nothing, and the hint works", async () => {
  const g = new Grove();
  moveBase(g, "lines.txt", "theirs\n");
  g.sh("echo mine > lines.txt");
  const before = g.snapshot();
  const { error } = (await g.coppice("start", "a", "--carry", "--json")).json();
  expect(error).toMatchObject({ code: "conflict", message: expect.stringContaining("lines.txt") });
  expect(g.snapshot()).toBe(before);
  const path = g.sh(error.hint.replace(/^.*?: /, "")).trim();
  expect([read(join(path, "lines.txt")), statusOf(g.root)]).toEqual(["mine\n", ""]);
});

test("files keep their own line endings, permissions and what a filter strips", async () => {
  const g = new Grove();
  g.commit(".gitattributes", "* text=auto\n*.nb filter=strip\n");
  g.sh(`git config filter.strip.clean 'grep -v output'; git config core.safecrlf true
    printf 'a\\r\\nb\\n' > mixed.txt; printf 'code\\noutput\\n' > x.nb; chmod 600 x.nb`);
  const bytesIn = (top) => [read(join(top, "mixed.txt")), read(join(top, "x.nb")), modeOf(join(top, "x.nb"))];
  const before = bytesIn(g.root);
  expect(bytesIn((await carry(g)).path)).toEqual(before);
  expect(statusOf(g.root)).toBe("");
  await g.restore();
  expect(bytesIn(g.root)).toEqual(before);
});

test("a file that is saved during the carry stays in the source, however late", async () => {
  const g = new Grove();
  g.sh("echo '*.f filter=late' > .gitattributes; echo old > x.f; git add .; git commit -qm Filter; git push -q");
  // The source's x.f is written after its files have been compared, and before they are moved.
  const late = script(join(g.dir, "late"), `[ "$PWD" != "${g.root}" ] || echo late >> draft; cat`);
  g.sh(`git config filter.late.smudge ${late}; echo new > x.f; echo early > draft`);
  const { path } = await carry(g);
  expect([read(join(g.root, "draft")), read(join(path, "draft"))]).toEqual(["early\nlate\n", "early\n"]);
  expect([statusOf(g.root), g.said("warning")]).toEqual(["?? draft", expect.stringContaining("Left draft")]);
});

test("settings, submodules, nested repositories and files that were ignored stay, and are named", async () => {
  const g = new Grove();
  g.addSubmodule();
  g.settings("");
  g.sh(`git -C lib commit -q --allow-empty -m Own; echo dirty > lib/lib.txt; git init -q nested
    echo key >> .gitignore; echo secret > key`);
  g.worked("other");
  const { path, carried } = await carry(g, "a", { setup: false });
  expect([carried.files, statusOf(path)]).toEqual([[".gitignore"], " M .gitignore"]);
  expect(g.said("warning")).toMatch(/Left \.coppice\.toml .*\nLeft lib, key,? (and )?nested/);
  g.git("add", "lib");
  await expect(carry(g, "b")).rejects.toThrow("staged submodule lib");
});

test("a paused merge, --reset and a target's own changes to the same files are refused", async () => {
  const g = new Grove();
  const paused = g.conflicted("paused", "merge");
  const target = g.worktree("a");
  g.sh("echo theirs > lines.txt; echo own > own; echo theirs > x.db", target);
  g.sh("echo mine > lines.txt; echo mine > x.db; git add -f x.db");
  const before = [g.snapshot(), workIn(g, target)];
  await expect(carry(g, "b", { cwd: paused })).rejects.toThrow("middle of a merge");
  await expect(carry(g, "paused")).rejects.toThrow("middle of a merge");
  await expect(carry(g, "a", { reset: true })).rejects.toThrow("--reset");
  await expect(carry(g)).rejects.toThrow(/of its own in lines.txt.*x.db/);
  expect([g.snapshot(), workIn(g, target)]).toEqual(before);
  g.sh("git checkout lines.txt; rm x.db", target);
  await carry(g);
  expect(statusOf(target)).toBe(" M lines.txt\nA  x.db\n?? own");
  await g.restore();
  expect(statusOf(target)).toBe("?? own");
});

test("restore overwrites newer work on neither side", async () => {
  const g = new Grove();
  g.sh("echo mine >> lines.txt; echo draft > draft");
  const { path, carried } = await carry(g);
  write(join(g.root, "draft"), "newer here\n");
  const { left } = (await g.restore()).restored[0];
  expect([left.map(read), read(join(g.root, "draft"))]).toEqual([["draft\n"], "newer here\n"]);
  expect([statusOf(g.root), statusOf(path)]).toEqual(Array(2).fill(" M lines.txt\n?? draft"));

  g.sh("rm draft");
  write(join(path, "draft"), "newer there\n");
  expect((await g.restore(carried.id)).restored[0].left).toEqual([]);
  expect([read(join(g.root, "draft")), read(join(path, "draft"))]).toEqual(["draft\n", "newer there\n"]);
  expect(statusOf(path)).toBe(" M lines.txt\n?? draft");
});

test("work from a fork's worktree gets no setup, and never joins a branch of your own", async () => {
  const g = new Grove();
  g.configure('setup = "touch ran.db"');
  const [fork] = [g.worktree("pr-7"), g.worktree("own")];
  g.git("config", "branch.pr-7.coppiceuntrusted", "true");
  write(join(fork, "package.json"), "{}");
  await expect(carry(g, "own", { cwd: fork })).rejects.toThrow("fork");
  const { path } = await carry(g, "a", { cwd: fork });
  expect([statusOf(path), there(join(path, "ran.db"))]).toEqual(["?? package.json", false]);
});

test("of two carries at once, one gets all the work", async () => {
  const g = new Grove();
  g.sh("echo mine >> lines.txt; echo draft > draft");
  const results = await Promise.all([carry(g, "a"), carry(g, "b")]);
  expect(results.map(({ path }) => statusOf(path)).sort()).toEqual(["", " M lines.txt\n?? draft"]);
});

test("a killed carry is not taken back once its pin is all that holds the work", async () => {
  const g = new Grove();
  g.sh("echo mine >> lines.txt; echo draft > draft");
  const before = workIn(g, g.root);
  const kill = '[ $1 = committed ] && grep -q coppice/pins && rm "$0" && kill -9 $(cat "$T/pid"); exit 0';
  script(join(g.root, ".git/hooks/reference-transaction"), kill);
  const { child, done } = g.spawn(["start", "a", "--carry"]);
  write(join(g.dir, "pid"), String(child.pid));
  expect((await done).signal).toBe("SIGKILL");
  g.sh("git checkout -q lines.txt; rm draft");
  await g.restore();
  expect(workIn(g, g.root)).toBe(before);
});

test.runIf(installed("tmux"))("each of several attempts begins with the work", async () => {
  const box = new SessionBox();
  script(join(box.dir, "bin/droid"), "exec sleep 600");
  write(join(box.root, "draft"), "mine\n");
  const { attempts } = (await box.coppice("start", "t", "-d", "--agent", "droid,droid", "--carry", "--json")).json();
  expect([...attempts.map(({ path }) => statusOf(path)), statusOf(box.root)]).toEqual(["?? draft", "?? draft", ""]);
});

test("a file that appears in the target meanwhile stays, and nothing is carried", async () => {
  const g = new Grove();
  const theirs = join((await g.start("a")).path, "draft");
  g.sh("echo mine > draft; git add draft");
  // The target's index is set after the comparison, and just before the files move.
  const isMoving = `[ -d ${g.root}/.git/coppice/saved/*/temporary ] && [ ! -e ${theirs} ]`;
  script(join(g.root, ".git/hooks/post-index-change"), `! { ${isMoving}; } || echo theirs > ${theirs}`);
  await expect(carry(g)).rejects.toThrow("draft changed in a meanwhile");
  expect([read(theirs), read(join(g.root, "draft"))]).toEqual(["theirs\n", "mine\n"]);
});
