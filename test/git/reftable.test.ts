// These hold under both formats of ref storage. CI runs them on each.
import { execFileSync } from "node:child_process";
import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRefFiles } from "../../src/git/ref-files.js";
import { readReflog } from "../../src/git/refs.js";
import { Grove } from "../support/library.js";
import { gitIn, REFTABLE, read, Sandbox, write } from "../support/sandbox.js";

test.each(["sha1", "sha256"])("many refs and long reflogs read as git reads them (%s)", async (format) => {
  const box = new Sandbox(`--object-format=${format}`);
  const place = { gitDir: join(box.root, ".git"), context: {} };
  const commits = [box.git("rev-parse", "HEAD"), box.commit("a.txt", "a")];
  const update = (lines) =>
    execFileSync("git", ["update-ref", "-m", "naïve", "--stdin"], { cwd: box.root, input: `${lines.join("\n")}\n` });
  async function compare() {
    const prefixes = ["refs/heads", "refs/remotes", "refs/tags"];
    const listed = box.git("for-each-ref", "--format=%(refname) %(objectname)", ...prefixes).split("\n");
    expect([...readRefFiles(place.gitDir, prefixes)].map((entry) => entry.join(" "))).toEqual(listed);
    for (const ref of ["HEAD", "refs/heads/né/0", "refs/heads/né/7", "refs/heads/né/999"]) {
      const moves = (await readReflog(place, ref)).filter(({ message }) => message).reverse();
      const logged = box.git("log", "-g", "--format=%H %gs", ref, "--");
      expect(moves.map(({ commit, message }) => `${commit} ${message}`).join("\n")).toBe(logged);
    }
  }

  // Enough to fill many blocks of a table.
  const branches = Array.from({ length: 1000 }, (_, n) => `refs/heads/né/${n}`);
  for (const commit of commits) update(branches.map((ref) => `update ${ref} ${commit}`));
  for (const tag of ["v1", "v2"]) box.git("tag", "-am", "A tag", tag);
  box.git("update-ref", "refs/headstrong/other", "HEAD");
  await compare();
  // Small tables on top of the large one replace and delete its records.
  update(["delete refs/heads/né/5", "delete refs/heads/né/7", `update refs/heads/né/0 ${commits[0]}`]);
  update([`create refs/heads/né/7 ${commits[0]}`]);
  box.git("reflog", "delete", "refs/heads/né/999@{1}");
  await compare();
  box.git("pack-refs", "--all");
  await compare();
});

test("commits are pinned that only an autostash holds, or the reflog of a HEAD that has no commit", async () => {
  const g = new Grove();
  const orphan = g.worktree("orphan");
  gitIn(orphan, "checkout", "-q", "--detach");
  const left = g.commit("left.txt", "left behind", orphan);
  gitIn(orphan, "checkout", "-q", "--orphan", "unborn");
  const merging = g.worktree("merging");
  write(join(merging, "lines.txt"), "stashed\n");
  g.commit("new.txt", "new");
  gitIn(merging, "merge", "-q", "--autostash", "--no-ff", "--no-commit", "main");
  const stash = gitIn(merging, "rev-parse", "MERGE_AUTOSTASH");
  for (const path of [orphan, merging]) expect((await g.discard(path)).action).toBe("removed");
  g.collectGarbage();
  expect([left, stash].map(g.holds)).toEqual([true, true]);
});

test("a restored worktree has its own refs and its paused cherry-pick", async () => {
  const g = new Grove();
  const [clean, picking] = [g.worked("clean"), g.conflicted("picking", "cherry-pick")];
  gitIn(clean, "update-ref", "refs/worktree/mine", "HEAD");
  const state = () => [
    gitIn(clean, "rev-parse", "refs/worktree/mine"),
    gitIn(picking, "rev-parse", "CHERRY_PICK_HEAD"),
  ];
  const before = state();
  for (const path of [clean, picking]) expect((await g.discard(path)).action).toBe("removed");
  for (const name of ["clean", "picking"]) await g.restore(name);
  expect(state()).toEqual(before);
});

test.runIf(REFTABLE)("a worktree whose reftable is cut short is kept, and stops no sweep", async () => {
  const g = new Grove();
  for (const name of ["sound", "damaged"]) g.worktree(name);
  const tables = join(g.root, ".git/worktrees/damaged/reftable");
  for (const name of readdirSync(tables).filter((name) => name.endsWith(".ref"))) truncateSync(join(tables, name), 99);
  expect(await g.fates()).toEqual({ sound: "removed", damaged: "unreadable" });
  expect(read(join(g.worktreesDir, "damaged/lines.txt"))).toContain("20");
});
