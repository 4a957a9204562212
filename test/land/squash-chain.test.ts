import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { squash } from "../../src/land/squash.js";
import { squashChain } from "../../src/land/squash-chain.js";
import { mainPlace } from "../../src/repo/project.js";
import { Grove } from "../support/library.js";
import { script } from "../support/sandbox.js";

afterEach(() => vi.unstubAllEnvs());

const FILLERS = ["echo 1 > one", "echo 2 > two", "echo 3 > three"];

const shell = (box, line) => execFileSync("sh", ["-ec", line], { cwd: box.root });

/**
 * Makes a piece of work of each shell line, and squashes them both ways. The dates are fixed, so that the two ways must
 * give the very same commits. Returns how many the chain gave.
 */
async function chainLength(box, lines, { prepare = () => {}, message = (n) => `Piece ${n}` } = {}) {
  for (const who of ["AUTHOR", "COMMITTER"]) vi.stubEnv(`GIT_${who}_DATE`, "1700000000 +0530");
  shell(box, "mkdir -p dir; seq 50 > dir/a; seq 60 > dir/b; echo x > plain; git add -A; git commit -qm More");
  const start = box.git("rev-parse", "HEAD");
  const pieces = lines.map((line, n) => {
    shell(box, `git checkout -q --detach ${start}; ${line}; git add -A; git commit -q --allow-empty -m Work`);
    return { work: box.git("rev-parse", "HEAD"), start, message: message(n) };
  });
  box.git("checkout", "-q", "main");
  prepare();
  const traces = () => [box.git("for-each-ref"), box.git("status", "--porcelain"), readdirSync(join(box.root, ".git"))];
  const [project, before] = [await box.project(), traces()];
  let onto = box.git("rev-parse", "HEAD");
  const chain = await squashChain(project, mainPlace(project), onto, pieces);
  expect(traces()).toEqual(before);
  box.git("fsck", "--strict", ...chain.map(({ commit }) => commit));
  for (const [n, link] of chain.entries()) {
    expect(link).toEqual(await squash(project, mainPlace(project), { ...pieces[n], onto }));
    onto = link.commit;
  }
  return chain.length;
}

// Git 2.38 cannot merge in a batch, so there every chain is empty.
const isOldGit = / 2\.38\./.test(execFileSync("git", ["--version"], { encoding: "utf8" }));
const possible = (length) => (isOldGit ? 0 : length);

test.each(["sha1", "sha256"])("a chain has the commits that one squash after another makes (%s)", async (format) => {
  const box = new Grove(`--object-format=${format}`);
  const lines = [
    `for name in ' a b ' '"quoted"' 'back\\slash' 'né-日本' "$(printf 'line\\nbreak\\ttab')"; do echo x > "$name"; done`,
    "chmod +x lines.txt; ln -s nowhere link",
    "rm plain; mkdir plain; echo x > plain/inner",
    "rm -r dir; echo x > dir",
    "echo a > first; git add -A; git commit -qm First; echo b > second",
    `mkdir module; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),module"`,
  ];
  const message = (n) => `  Größe ${n} 🌳\n\ndone\nreset refs/heads/main\nfrom :1\n# not a comment\n\n`;
  const prepare = () => box.commit("since.txt", "The base has moved on.\n");
  expect(await chainLength(box, lines, { message, prepare })).toBe(possible(lines.length));
});

test.each([
  ["conflicts", "echo mine >> lines.txt", "echo theirs >> lines.txt"],
  ["edits another part of the same file", "echo end >> dir/a", "seq 0 50 > dir/a"],
  ["edits a file that was renamed", "mv dir/a moved", "echo end >> dir/a"],
  ["adds a file to a directory that was renamed", "mv dir moved", "echo c > dir/c"],
  ["edits a file that was deleted", "rm plain", "echo y > plain"],
  ["puts a file where a directory was added", "mkdir new; echo x > new/file", "echo x > new"],
  ["repeats earlier work", "echo same > same", "echo same > same"],
  ["changes nothing", "echo x > new", "true"],
])("a chain ends before a piece that %s", async (_, earlier, later) => {
  expect(await chainLength(new Grove(), [earlier, "echo x > between", later, ...FILLERS])).toBe(possible(2));
});

test("a piece does not undo what the base has gained in its file", async () => {
  const box = new Grove();
  const prepare = () => shell(box, "seq 0 50 > dir/a; git commit -qam Mine");
  expect(await chainLength(box, [...FILLERS, "echo end >> dir/a"], { prepare })).toBe(possible(3));
});

test.each([
  ["a commit-msg hook", (box) => script(join(box.root, ".git/hooks/commit-msg"), "exit 1")],
  ["signing", (box) => box.git("config", "commit.gpgSign", "true")],
  ["no identity", () => vi.stubEnv("GIT_AUTHOR_NAME", "")],
])("with %s, no chain is made", async (_, arrange) => {
  const box = new Grove();
  expect(await chainLength(box, [...FILLERS, "echo 4 > four"], { prepare: () => arrange(box) })).toBe(0);
});

test("where commits are set to have another encoding, a message still reads as it was given", async () => {
  const box = new Grove();
  const prepare = () => box.git("config", "i18n.commitEncoding", "latin1");
  const message = "Größe 🌳";
  expect(await chainLength(box, [...FILLERS, "echo 4 > four"], { message: () => message, prepare })).toBe(possible(4));
  const [project, start] = [await box.project(), box.git("rev-parse", "HEAD")];
  box.commit("work.txt", "Work\n");
  const work = box.git("rev-parse", "HEAD");
  const { commit } = await squash(project, mainPlace(project), { work, start, onto: start, message });
  expect(box.git("log", "-1", "--encoding=UTF-8", "--format=%s", commit)).toBe(message);
});

test("a message that git would refuse makes no chain", async () => {
  expect(await chainLength(new Grove(), [...FILLERS, "echo 4 > four"], { message: () => "a\0b" })).toBe(0);
});
