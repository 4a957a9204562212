import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openRepository } from "../../src/git/repository.js";
import { proveLanded } from "../../src/proof/prove.js";
import { gitIn, read, tempDir, write } from "../support/sandbox.js";

const LINES = Array.from({ length: 30 }, (_, n) => `line ${n + 1}\n`).join("");
const NOT_LANDED = { landed: false };
const provedBy = (proof) => ({ landed: true, how: "content", proof });
const revertedBy = (commit) => ({ landed: false, revertedBy: commit });
const unknown = (reason) => ({ unknown: expect.stringMatching(reason) });

/** Changes to the checkout, for `commit`. */
const put = (file, content) => (root) => write(join(root, file), content);
const edit =
  (from, to, file = "a.txt") =>
  (root) =>
    write(join(root, file), read(join(root, file)).replace(`${from}\n`, `${to}\n`));
const line = (n, text, file?) => edit(`line ${n}`, text, file);
const unline = (n, text, file?) => edit(text, `line ${n}`, file);
const remove = (file) => (root) => fs.rmSync(join(root, file));
const move = (from, to) => (root) => fs.renameSync(join(root, from), join(root, to));
const chmod = (file, mode) => (root) => fs.chmodSync(join(root, file), mode);

async function ask(directory, queries) {
  const calls = [];
  const repository = await openRepository(directory, { onEvent: (event) => calls.push(event.command[2]) });
  calls.length = 0;
  return { answers: await proveLanded(repository, queries), calls };
}

class History {
  root = join(tempDir(), 'the "repo": é');

  constructor(...initFlags) {
    gitIn("/", "init", "-q", "--template=", ...initFlags, this.root);
    this.commit(put("a.txt", LINES), put("b.txt", LINES.replaceAll("line", "row")));
  }

  git = (...args) => gitIn(this.root, ...args);
  id = (name = "HEAD") => this.git("rev-parse", name);

  commit(...changes) {
    for (const change of changes) change(this.root);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", `Change ${this.count++}`);
    return this.id();
  }
  count = 0;

  /** Makes a branch with one commit for each change, and goes back. */
  branch(name, ...commits) {
    this.git("switch", "-qc", name);
    for (const changes of commits) this.commit(...[changes].flat());
    this.git("switch", "-q", "-");
  }

  squash(name = "topic", ...more) {
    this.git("merge", "-q", "--squash", name);
    return this.commit(...more);
  }

  revert(commit) {
    this.git("revert", "--no-edit", commit);
    return this.id();
  }

  query = (name = "topic", bases = ["main"]) => ({ commit: this.id(name), bases: bases.map((base) => this.id(base)) });
  verdict = async (name?, bases?) => (await ask(this.root, [this.query(name, bases)])).answers[0];

  /** Many commits at once: each is a branch, the commit it starts from, and a file to write. */
  import(commits) {
    const input = commits.map(
      ([branch, from, file, text], n) =>
        `commit refs/heads/${branch}\ncommitter T <t@example.invalid> ${2e9 + n} +0000\ndata 0\n${from ? `from ${from}\n` : ""}M 644 inline ${file}\ndata ${text.length}\n${text}\n`,
    );
    execFileSync("git", ["fast-import", "--quiet", "--force"], { cwd: this.root, input: input.join("") });
  }

  lose(name) {
    const id = this.id(name);
    fs.rmSync(join(this.root, ".git/objects", id.slice(0, 2), id.slice(2)));
  }

  clone(...flags) {
    const path = join(tempDir(), "clone");
    this.git("config", "uploadpack.allowFilter", "true");
    this.git("clone", "-q", "--bare", "--no-local", "--no-single-branch", ...flags, this.root, path);
    return path;
  }
}

const filesOf = (directory) => fs.readdirSync(directory, { recursive: true }).sort();

describe("landed", () => {
  test("by a merge, on either base", async () => {
    const h = new History();
    h.git("branch", "behind");
    h.branch("topic", line(5, "five"));
    h.git("merge", "-q", "--no-ff", "--no-edit", "topic");
    expect(await h.verdict("topic", ["behind", "main"])).toEqual({ landed: true, how: "ancestor", proof: h.id() });
    expect(await h.verdict("topic", ["behind"])).toEqual(NOT_LANDED);
  });

  test.each(["sha1", "sha256"])("by a squash among other edits to the file, in %s", async (format) => {
    const h = new History(`--object-format=${format}`);
    h.branch("topic", line(5, "five"), line(6, "six"));
    for (const n of [12, 15, 18, 21, 24, 27]) h.commit(line(n, `other ${n}`));
    const squash = h.squash("topic", put("unrelated.txt", "bundled"));
    h.commit(edit("five", "FIVE"));
    const before = filesOf(h.root);
    expect(await h.verdict()).toEqual(provedBy(squash));
    expect(filesOf(h.root)).toEqual(before);
  });

  test("by a rebase, once its last commit is there", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"), edit("row 5", "five", "b.txt"), line(10, "ten"));
    h.commit(line(20, "twenty"));
    h.git("cherry-pick", "topic~2", "topic~1");
    expect(await h.verdict()).toEqual(NOT_LANDED);
    h.git("cherry-pick", "topic");
    h.commit(edit("ten", "TEN"));
    expect(await h.verdict()).toEqual(provedBy(h.id("main~1")));
  });

  test("on a side branch that was merged later", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.git("switch", "-qc", "next");
    const squash = h.squash();
    h.commit(edit("five", "FIVE"));
    h.git("switch", "-q", "main");
    h.commit(line(20, "twenty"));
    h.git("merge", "-q", "--no-edit", "next");
    expect(await h.verdict()).toEqual(provedBy(squash));
  });

  test("after it merged the base, or two lines of it", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.branch("next", put("next.txt", "next"));
    h.commit(line(20, "twenty"));
    h.git("switch", "-q", "topic");
    for (const other of ["main", "next"]) h.git("merge", "-q", "--no-edit", other);
    h.git("switch", "-q", "main");
    h.git("merge", "-q", "--no-edit", "next");
    expect(await h.verdict()).toEqual(NOT_LANDED);
    const squash = h.squash();
    expect(await h.verdict()).toEqual(provedBy(squash));
    const revert = h.commit(unline(5, "five"), put("c.txt", "c"));
    expect(await h.verdict()).toEqual(revertedBy(revert));
  });

  test("in a file that the base had renamed", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.commit(line(20, "twenty"), move("a.txt", "c.txt"));
    const squash = h.squash();
    expect(await h.verdict()).toEqual(provedBy(squash));
    h.commit(move("c.txt", "d.txt"));
    const revert = h.commit(unline(5, "five", "d.txt"));
    expect(await h.verdict()).toEqual(revertedBy(revert));
  });

  test("with a rename of a file that the base had edited", async () => {
    const h = new History();
    h.branch("topic", [line(5, "five"), move("a.txt", "c.txt")]);
    h.commit(line(20, "twenty"));
    const squash = h.squash();
    expect(await h.verdict()).toEqual(provedBy(squash));
    const revert = h.commit(move("c.txt", "a.txt"), unline(5, "five"));
    expect(await h.verdict()).toEqual(revertedBy(revert));
  });

  const submodule = (root) => {
    fs.mkdirSync(join(root, "sub"));
    gitIn(root, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},sub`);
  };
  test.each([
    ["a new file", put("c.txt", "c\n")],
    ["a deletion", remove("b.txt")],
    ["a rename", move("b.txt", "c.txt")],
    ["a mode", chmod("a.txt", 0o755)],
    ["a binary file", put("a.txt", "\0\x01")],
    ["a submodule", submodule],
    ["moved lines", edit("line 5\nline 6", "line 6\nline 5")],
    ["odd names", [put(':(top)* "é"\t\n', "c"), put("-x", "x")]],
  ])("with %s, until it is undone", async (_, changes) => {
    const h = new History();
    h.branch("topic", changes);
    h.commit(put("other.txt", "other"));
    expect(await h.verdict()).toEqual(NOT_LANDED);
    const squash = h.squash();
    expect(await h.verdict()).toEqual(provedBy(squash));
    h.git("revert", "-n", squash);
    const revert = h.commit(put("other.txt", "bundled"));
    expect(await h.verdict()).toEqual(revertedBy(revert));
  });

  test("on one of two diverged bases", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.branch("local", line(20, "twenty"));
    const squash = h.squash();
    expect(await h.verdict("topic", ["local", "main"])).toEqual(provedBy(squash));
  });
});

describe("not landed", () => {
  test.each([
    ["whitespace differs", [line(5, "  five")], [line(5, "    five")]],
    ["line endings differ", [line(5, "five")], [line(5, "five\r")]],
    ["the mode differs", [line(5, "five"), chmod("a.txt", 0o755)], [line(5, "five")]],
    ["binary content differs", [put("a.txt", "\0one")], [put("a.txt", "\0two")]],
    ["one file is missing", [line(5, "five"), put("c.txt", "c")], [line(5, "five")]],
    [
      "one hunk is missing",
      [line(5, "5\n5a\n5b\n5c\n5d\n5e\n5f"), line(9, "9")],
      [line(5, "5\n5a\n5b\n5c\n5d\n5e\n5f")],
    ],
    ["the same line went elsewhere", [line(5, "line 5\nnew")], [line(20, "line 20\nnew")]],
    ["the base renamed the file it deletes", [remove("b.txt")], [move("b.txt", "c.txt")]],
  ])("when %s", async (_, onBranch, onBase) => {
    const h = new History();
    h.branch("topic", onBranch);
    h.commit(...onBase);
    expect(await h.verdict()).toEqual(NOT_LANDED);
  });

  test("when names differ only in bytes that are not UTF-8", async () => {
    const h = new History();
    h.import([
      ["topic", h.id(), '"\\376"', "same"],
      ["base", h.id(), '"\\377"', "same"],
    ]);
    expect(await h.verdict("topic", ["base"])).toEqual(NOT_LANDED);
  });

  test("when its files were never there at the same time", async () => {
    const h = new History();
    h.branch("topic", [put("c.txt", "c"), put("d.txt", "d")]);
    h.commit(put("c.txt", "c"));
    h.commit(put("c.txt", "changed"), put("d.txt", "d"));
    expect(await h.verdict()).toEqual(NOT_LANDED);
  });

  test("with no net change, or no common history", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"), unline(5, "five"));
    h.commit(line(20, "twenty"));
    expect(await h.verdict()).toEqual(NOT_LANDED);
    expect(await h.verdict(h.git("commit-tree", "-m", "Orphan", "main^{tree}"))).toEqual(NOT_LANDED);
  });

  test.each(["ours", "union"])("whatever the merge driver %s says", async (driver) => {
    const h = new History();
    h.commit(put(".gitattributes", `* merge=${driver}\n`));
    write(join(h.root, ".git/info/attributes"), `* merge=${driver}\n`);
    h.git("config", "merge.ours.driver", "true");
    h.branch("topic", edit("line 5\nline 6", "line 6"));
    h.commit(edit("line 5\nline 6", "five\nline 6"));
    expect(h.git("merge-tree", "--write-tree", "main", "topic")).toBe(h.id("main^{tree}"));
    expect(await h.verdict()).toEqual(NOT_LANDED);
  });

  test("whatever a replacement says", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.git("replace", "--graft", h.commit(line(20, "twenty")), "topic");
    expect(await h.verdict()).toEqual(NOT_LANDED);
  });
});

describe("reverts", () => {
  test("count until they are reverted themselves", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    let last = h.squash();
    for (const n of [20, 25]) {
      h.commit(line(n, `other ${n}`));
      last = h.revert(last);
      expect(await h.verdict()).toEqual(revertedBy(last));
      for (const other of [1, 2, 3]) h.commit(line(n + other, `other ${n + other}`));
      last = h.revert(last);
      expect(await h.verdict()).toEqual(provedBy(last));
    }
  });

  const second = edit("row 5", "five", "b.txt");
  const unsecond = edit("five", "row 5", "b.txt");
  const addition = line(5, "line 5\nnew");
  test.each([
    ["after other edits", [line(5, "five")], [[line(6, "six")], [unline(5, "five")]]],
    ["among other edits", [line(5, "five")], [[unline(5, "five"), line(6, "six"), second]]],
    ["after an edit of the same line", [line(5, "five")], [[edit("five", "V"), line(9, "9")], [unline(5, "V")]]],
    ["of an addition", [addition], [[line(6, "six")], [edit("line 5\nnew", "line 5")]]],
    ["of an edited addition", [addition], [[edit("new", "newer"), line(9, "9")], [edit("line 5\nnewer", "line 5")]]],
    ["of one file", [line(5, "five"), second], [[line(9, "9")], [unline(5, "five")]]],
    [
      "in two steps",
      [line(5, "five"), second],
      [
        [unline(5, "five"), put("c.txt", "c")],
        [unsecond, put("d.txt", "d")],
      ],
    ],
  ])("by hand, %s", async (_, work, later) => {
    const h = new History();
    h.branch("topic", work);
    h.squash();
    const revert = later.map((changes) => h.commit(...changes)).at(-1);
    h.commit(line(1, "one"));
    expect(await h.verdict()).toEqual(revertedBy(revert));
  });

  test("of one commit of a rebase", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"), line(10, "ten"));
    h.commit(line(20, "twenty"));
    h.git("cherry-pick", "topic~1", "topic");
    const revert = h.commit(unline(5, "five"));
    expect(await h.verdict()).toEqual(revertedBy(revert));
  });

  test.each([
    ["its id", (id) => `Go back\n\nThis reverts commit ${id}.`, true],
    ["its subject", () => 'Revert "Spell out five (#12)"', true],
    ["its pull request", () => "fix: revert #12 (#13)", true],
    ["another pull request", () => "fix: revert #123", false],
  ])("that are inexact are known by their message, when it names %s", async (_, message, isRevert) => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.squash();
    h.git("commit", "--amend", "-m", "Spell out five (#12)");
    const squash = h.id();
    h.commit(edit("five", "line five"));
    h.git("commit", "--amend", "-m", message(squash));
    expect(await h.verdict()).toEqual(isRevert ? revertedBy(h.id()) : provedBy(squash));
  });

  test("on one base, while the other still has the work", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    const squash = h.squash();
    h.branch("diverged", line(20, "twenty"));
    const revert = h.revert(squash);
    expect(await h.verdict("topic", [squash, "main"])).toEqual(revertedBy(revert));
    expect(await h.verdict("topic", ["diverged", "main"])).toEqual(revertedBy(revert));
  });

  test("by a merge that dropped the side with the work", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.branch("next", line(5, "five"));
    h.commit(line(20, "twenty"));
    h.git("merge", "-q", "--no-edit", "-s", "ours", "next");
    expect(await h.verdict()).toEqual(revertedBy(h.id()));
  });

  test.each([
    ["an edit of its line", line(5, "five"), edit("five", "FIVE")],
    ["an edit of its addition", addition, edit("new", "newer")],
    ["an edit of its new file", put("c.txt", "c\n"), put("c.txt", "other\n")],
    ["a rename of its new file", put("c.txt", "c\n"), move("c.txt", "d.txt")],
    ["the removal of the code around it", addition, edit("line 4\nline 5\nnew\nline 6", "line 4")],
  ])("do not include %s", async (_, work, later) => {
    const h = new History();
    h.branch("topic", work);
    const squash = h.squash();
    h.commit(later);
    expect(await h.verdict()).toEqual(provedBy(squash));
  });
});

describe("unknown", () => {
  test("only for the queries that are at fault", async () => {
    const h = new History();
    h.branch("topic", line(5, "five"));
    h.branch("no-parent", put("c.txt", "c"), put("d.txt", "d"));
    h.branch("no-tree", put("e.txt", "e"));
    const squash = h.squash();
    const good = h.query();
    const bad = [
      ...["1".repeat(40), "1".repeat(64), "--all", h.id("main^{tree}")].map((commit) => ({ ...good, commit })),
      ...[[], ["2".repeat(40)]].map((bases) => ({ ...good, bases })),
      h.query("no-parent"),
      h.query("no-tree"),
    ];
    h.lose("no-parent~1");
    h.lose("no-tree^{tree}");
    const { answers } = await ask(h.root, [good, ...bad, good]);
    expect(answers).toEqual([provedBy(squash), ...bad.map(() => unknown(/./)), provedBy(squash)]);
  });

  test("where a merge needs a missing blob, but not for the merges beside it", async () => {
    const h = new History();
    h.branch("damaged", edit("row 5", "five", "b.txt"));
    h.branch("topic", line(5, "five"));
    h.commit(line(20, "twenty"), edit("row 20", "twenty", "b.txt"));
    h.squash("damaged");
    const squash = h.squash();
    h.lose("damaged:b.txt");
    const { answers } = await ask(h.root, [h.query("damaged"), h.query()]);
    expect(answers).toEqual([unknown(/merge-tree/), provedBy(squash)]);
  });

  test("where a shallow clone hides the fork, and only there", async () => {
    const h = new History();
    h.branch("old", line(5, "five"));
    for (const n of [10, 15, 20]) h.commit(line(n, `other ${n}`));
    h.branch("topic", line(25, "new"));
    h.squash("old");
    const squash = h.squash();
    const { answers } = await ask(h.clone("--depth=3"), [h.query("old"), h.query()]);
    expect(answers).toEqual([unknown(/shallow/), provedBy(squash)]);
  });

  test.each([
    ["blob:none", [NOT_LANDED, { landed: true }, unknown(/missing/)]],
    ["tree:0", [unknown(/missing/), unknown(/missing/), unknown(/missing/)]],
  ])("where a clone with %s lacks what is needed, which it does not fetch", async (filter, expected) => {
    const h = new History();
    h.branch("open", put("open.txt", "open"));
    h.branch("added", put("c.txt", "c"));
    h.branch("topic", line(5, "five"));
    h.squash("added");
    h.squash();
    h.commit(line(20, "twenty"));
    h.commit(unline(5, "five"));
    const clone = h.clone(`--filter=${filter}`);
    const before = filesOf(clone);
    const { answers } = await ask(
      clone,
      ["main~1", "open", "added", "topic"].map((name) => h.query(name)),
    );
    expect(answers).toMatchObject([{ how: "ancestor" }, ...expected]);
    expect(filesOf(clone)).toEqual(before);
  });
});

describe("cost", () => {
  test("is no git call for a branch at its base", async () => {
    const h = new History();
    const { answers, calls } = await ask(h.root, [h.query("main")]);
    expect(answers).toEqual([{ landed: true, how: "ancestor", proof: h.id() }]);
    expect(calls).toEqual([]);
  });

  test("in git calls, trial merges aside, does not grow with the branches", async () => {
    const callsFor = async (count) => {
      const h = new History();
      const names = Array.from({ length: count }, (_, n) => `b${n}`);
      const root = h.id();
      const fates = [["open"], ["done"], ["done", "edited"], ["done", "old"]];
      h.import([
        ...names.map((name, n) => ["base", n === 0 && root, name, "old"]),
        ...names.map((name) => [name, "refs/heads/base", name, "done"]),
        ...names.flatMap((name, n) => fates[n % 4].map((text) => ["base", "", name, text])),
      ]);
      const [base, ...tips] = h.git("rev-parse", "base", ...names).split("\n");
      const queries = tips.map((commit) => ({ commit, bases: [base] }));
      const { answers, calls } = await ask(h.root, queries);
      expect(answers.map(({ landed }) => landed)).toEqual(names.map((_, n) => [false, true, true, false][n % 4]));
      return calls.filter((verb) => verb !== "merge-tree").sort();
    };
    expect(await callsFor(200)).toEqual(await callsFor(4));
  });

  test("does not include history older than the fork", async () => {
    const h = new History();
    const root = h.id();
    h.import([
      ["old", root, "old.txt", "old"],
      ["base", root, "old.txt", "old"],
      ...Array.from({ length: 1000 }, (_, n) => ["base", "", "counter", `${n}`]),
      ["topic", "refs/heads/base", "new.txt", "new"],
      ["base", "", "new.txt", "new"],
    ]);
    const [old, recent] = [h.query("old", ["base"]), h.query("topic", ["base"])];
    expect((await ask(h.root, [old])).answers).toEqual([provedBy(h.id("base~1001"))]);
    h.lose(root);
    expect((await ask(h.root, [recent])).answers).toEqual([provedBy(recent.bases[0])]);
  });
});
