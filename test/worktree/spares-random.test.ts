// A worktree that is made from a spare must equal a fresh one, whatever its earlier user did and whichever two commits
// they are of.
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { removeWorktree } from "../../src/worktree/remove.js";
import { gitIn, script } from "../support/sandbox.js";
import { SpareGrove } from "./spare-support.js";

const SEEDS = Number(process.env.COPPICE_TEST_SEEDS ?? 4);
const ROUNDS = 4;

function randomFrom(seed) {
  let state = seed * 7919 + 13;
  const below = (limit) => {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  };
  return { below, pick: (list) => list[below(list.length)] };
}

/** So few that a name is often a file in one commit and a directory in another. */
const NAMES = ["a", "b", "c d", "é.txt", "e.txt", "f.up"];
const ATTRIBUTES = ["*.txt text eol=crlf", "*.txt text", "*.up filter=upper", "* ident", "* -text"];

/** A `git fast-import` command that adds, changes or deletes something. A `plain` one makes no submodule or attributes. */
function randomChange({ below, pick }, head, plain) {
  const path = Array.from({ length: 1 + below(3) }, () => pick(NAMES)).join("/");
  const inline = (mode, name, text) => `M ${mode} inline ${name}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  const kind = below(20);
  if (kind < 2) return `D ${path}\n`;
  if (kind < 4) return inline(120000, path, pick(["a", "../b", "nowhere"]));
  if (kind < 5 && !plain) return `M 160000 ${head} ${path}\n`;
  if (kind < 7 && !plain) return inline(644, join(dirname(path), ".gitattributes"), `${pick(ATTRIBUTES)}\n`);
  return inline(pick([644, 644, 755]), path, `line ${below(3)}\n$Id$\n`);
}

/** Each is a shell line, which gets a tracked file as $1, and two tracked directories as $2 and $3. It may fail. */
const ABUSES = [
  'echo more >>"$1"',
  'cp -p "$1" "$T/was"; tr a-z b-za <"$T/was" >"$1"; touch -r "$T/was" "$1"',
  'awk \'{ printf "%s\\r\\n", $0 }\' "$1" >"$T/crlf"; cat "$T/crlf" >"$1"; git add -- "$1"',
  'rm "$1"',
  'rm "$1"; mkdir "$1"; echo x >"$1/inner"',
  'rm "$1"; ln -s "$T/outside/a" "$1"',
  'rm "$1"; mkfifo "$2/pipe"',
  'chmod 600 "$1"',
  'chmod +x "$1"',
  'ln "$1" "$T/link-$$"',
  'git update-index --assume-unchanged -- "$1"; echo hidden >>"$1"',
  'git update-index --skip-worktree -- "$1"; rm "$1"',
  'echo secret >"$2/.env"; echo new >"$3/untracked"',
  'mkdir -p "$2/empty/inner" "$3/node_modules/x"',
  'git init -q "$2"',
  'chmod 700 "$2"; chmod g+s "$3"',
  'chmod 555 "$2"',
  'mv "$2" "$T/swap-$$" && { mv "$3" "$2"; mv "$T/swap-$$" "$3"; }',
  'mv "$2" "$T/outside/moved-$$" && ln -s "$T/outside/moved-$$" "$2"',
  'echo "* text eol=crlf" >"$2/.gitattributes"; rm "$1"; git checkout -- "$1"',
  'echo work >"$2/work"; git add -A; git commit -qm Work; git update-ref refs/worktree/mine HEAD',
  "git config --worktree core.autocrlf true; git ls-files -z | xargs -0 rm -f; git checkout -- .",
  "git sparse-checkout set a",
];

/** What may change between two starts. */
const SETTINGS = [
  "git config core.autocrlf true",
  "git config core.symlinks false",
  'echo "*.txt ident" >>.git/info/attributes',
  'echo "$$" >"$T/salt"',
];

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))("a spare gives a fresh checkout, seed %i", async (seed) => {
  const random = randomFrom(seed);
  const { below, pick } = random;
  // Git takes a shorter way if all that a spare lacks is what differs between the commits.
  const plain = seed % 4 === 2;
  const box = new SpareGrove(...(seed % 4 === 3 ? ["--object-format=sha256"] : []));
  const upper = script(join(box.dir, "upper"), `tr a-z A-Z; cat '${box.dir}/salt'`);
  box.sh(`: >"$T/salt"; mkdir "$T/outside"; echo outside >"$T/outside/a"
    git config extensions.worktreeConfig true; git config index.version ${seed % 2 ? 4 : 2}
    git config filter.upper.smudge '${upper}'; git config filter.upper.clean 'head -2 | tr A-Z a-z'`);
  const head = box.git("rev-parse", "HEAD");
  const commit = (n, from, changes) =>
    `commit refs/heads/c${n}\ncommitter T <t@example.invalid> 1 +0000\ndata 0\nfrom ${from}\n${Array.from({ length: changes }, () => randomChange(random, head, plain)).join("")}\n`;
  const input = [commit(0, head, 60), ...[1, 2, 3].map((n) => commit(n, `refs/heads/c${below(n)}`, 1 + below(8)))];
  expect(spawnSync("git", ["fast-import", "--quiet"], { cwd: box.root, input: input.join("") }).status).toBe(0);

  let { path } = await box.start("first", { base: "c0" });
  let taken = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const gitDir = gitIn(path, "rev-parse", "--absolute-git-dir");
    const files = gitIn(path, "ls-files", "-z").split("\0").filter(Boolean);
    const directories = files.map(dirname).filter((directory) => directory !== ".");
    const abuses = Array.from({ length: plain && round > 0 ? 0 : below(7) }, () => [
      pick(ABUSES),
      pick(files),
      pick(directories),
      pick(directories),
    ]);
    for (const [line, ...args] of abuses) spawnSync("sh", ["-c", line, "sh", ...args], { cwd: path, env: box.env });
    // With `drop` nothing is saved, so all that the user left is still there when the spare is made.
    const work = round % 2 ? "save" : "drop";
    const outside = () => box.sh('cd "$T/outside"; find . -type f -exec cksum {} + | sort');
    const before = outside();
    await removeWorktree(await box.project(), { path, gitDir }, { work, branches: "keep" });
    if (below(4) === 0) box.sh(pick(SETTINGS));

    const next = await box.bothWays(`next-${round}`, { base: `c${below(4)}` });
    // Whether git takes a freshly written file to be stale depends on the clock, if a filter changes its content.
    expect({ ...next.state, stale: "" }, JSON.stringify(abuses)).toEqual({ ...next.fresh, stale: "" });
    expect(outside()).toEqual(before);
    taken += Number(next.spareCheckout);
    path = next.path;
  }
  expect(box.said("progress")).not.toContain("Could not use a spare");
  if (seed < 4) expect(taken).toBeGreaterThan(0);
});
