// Each hint is pasted into a shell, as a user would, and must do what it says.
import { spawnSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hintIn, messageIn } from "../../src/base/hint-directory.js";
import { Grove, there, wipe } from "../support/library.js";
import { gitIn, script, write } from "../support/sandbox.js";

function shell(g, line, cwd, env = {}) {
  const options = { cwd, env: { ...g.env, TMUX: "", ...env }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync("sh", ["-c", line], options);
  return { code: status, stdout, stderr, all: stdout + stderr };
}

/** The command at the end of a line of output. */
const commandIn = (line) => /(?:^\s*|: )((?:coppice|git) .*)$/.exec(line)?.[1];

const taskFile = (g, tasks) => write(join(g.root, "tasks.yaml"), JSON.stringify({ tasks }));
const oneTask = (g) => taskFile(g, [{ id: "a", title: "A", run: "touch a.txt" }]);

function etag(g) {
  const path = g.worktree("feat/etag", join(g.worktreesDir, "feat-etag"));
  g.commit("etag.txt", "text", path);
  return path;
}

/** A run that has done the first of its two tasks. */
function halfRun(g) {
  taskFile(g, [
    { id: "alpha", title: "A", run: "echo first words; touch a.txt" },
    { id: "beta", title: "B", run: "touch b.txt" },
  ]);
  shell(g, "coppice run tasks.yaml --max-tasks 1", g.root);
}

const landedFiles = (g) => g.git("ls-tree", "--name-only", "main");
const prints = (text) => (_g, pasted) => expect(pasted.all).toContain(text);
const hasWorktrees = (count) => (g) => expect(g.worktreeCount()).toBe(count);

/** What is typed, what is there before, and what holds once the hint has been pasted. */
const FAILURES = [
  [
    "rm a --keep-branches",
    (g) => g.worktree("a"),
    (g) => expect([g.worktreeCount(), g.branches()]).toEqual([1, ["a", "main"]]),
  ],
  ["new a --no-fetch", undefined, hasWorktrees(2)],
  ["cd feat/etag", etag, prints("worktrees/feat-etag")],
  [
    "merge feat/etag -m 'Fix: git status'",
    etag,
    (g) => expect(g.git("log", "-1", "--format=%s")).toBe("Fix: git status"),
  ],
  ["prune -n", undefined, prints("Dry run")],
  ["undo", async (g) => g.remove(g.worktree("a")), hasWorktrees(2)],
  ["help rm", undefined, prints("Usage: coppice remove")],
  ["sweep --dry --min-age=0", (g) => g.worktree("a"), prints("would remove")],
  ["sweep --min-ag=0", (g) => g.worktree("a"), hasWorktrees(1)],
  ["sweep --min-age soon", undefined, prints("Usage: coppice sweep")],
  ["sweep --worktree etag -n", etag, prints("would remove")],
  ["switch etag", etag, prints("worktrees/feat-etag")],
  ["switch nowhere", etag, prints("feat/etag")],
  ["switch", etag, prints("feat/etag")],
  ["switch idle", (g) => g.git("branch", "idle"), hasWorktrees(2)],
  ["switch a", (g) => wipe(g.worktree("a")), (g) => expect(there(join(g.worktreesDir, "a/lines.txt"))).toBe(true)],
  ["switch a", (g) => [g.worktree("a"), g.worktree("b", join(g.dir, "z/a"))], prints("/a\n")],
  ["open etag --with echo", etag, prints("with echo")],
  ["open a --with false", (g) => [g.worktree("a"), script(join(g.dir, "bin/code"), "exit 0")], prints("with code")],
  ["open a --with tmux", (g) => [g.worktree("a"), script(join(g.dir, "bin/tmux"), "pwd")], prints("worktrees/a")],
  ["exec etag -- echo etag: git status", etag, (_g, { stdout }) => expect(stdout).toBe("etag: git status\n")],
  ["exec a -- 'echo one && echo' two", (g) => g.worktree("a"), prints("one\ntwo\n")],
  ["exec a -- no-such-program", (g) => g.worktree("a"), prints("/bin")],
  ["exec a --verbos -- true", (g) => g.worktree("a"), prints("$ git")],
  ["start a --model opus --no-fetch", undefined, hasWorktrees(2)],
  ["start a --base nowhere", undefined, prints("main")],
  ["finish etag --keep", etag, prints("Kept feat/etag")],
  ["finish feat/etag --keep --no-push -m text", etag, prints("Kept feat/etag")],
  ["finish feat/etag --discard", etag, hasWorktrees(1)],
  ["remove main", etag, prints("feat/etag")],
  ["drop nothing", undefined, prints("saved store")],
  ["restore nothing", undefined, prints("saved store")],
  ["list --base nowhere", undefined, prints("main")],
  ["log --limt 1", undefined, prints("saved store")],
  ["doctor --fxi", undefined, prints("Worktrees")],
  ["init --agents", undefined, prints("AGENTS.md")],
  ["shell-init csh", undefined, prints("bash")],
  ["warm none", undefined, prints("Usage: coppice warm")],
  ["worker", undefined, prints("Usage: coppice worker")],
  ["status --run nothing", undefined, prints("no run")],
  ["run tasks.yaml more.yaml --max-cost 2", oneTask, (g) => expect(landedFiles(g)).toContain("a.txt")],
  ["help strat", undefined, prints("Usage: coppice start")],
  ["strat --help", undefined, prints("Usage: coppice start")],
  ["schedule instal --help", undefined, prints("Usage: coppice schedule install")],
  ["start mian mian --no-fetch", undefined, (g) => expect(g.branches()).toEqual(["main", "mian"])],
  ["finish feat/etag --merge --base=mian", etag, (g) => expect(landedFiles(g)).toContain("etag.txt")],
  ["run tasks.yaml --base-branch mian -n", oneTask, prints("would run for main")],
  ["start a --agent cluade", (g) => script(join(g.dir, "bin/claude"), "echo opened"), prints("opened")],
  ["restore feat/etg", async (g) => g.remove(etag(g)), hasWorktrees(2)],
  ["logs alhpa", halfRun, prints("first words")],
  ["run task.yaml --resume", halfRun, prints("2 landed")],
  ["run tasks.yam --skip-merge", oneTask, prints("1 unmerged")],
  ["run --prd ./tasks -n", oneTask, prints("Dry run")],
  ["run tasks.yaml --resume --skip-merge", oneTask, prints("1 unmerged")],
  ["run tasks.yaml --no-commit", oneTask, prints("1 unmerged")],
];

describe("the hint of a failure works from outside the repository, under -C", () => {
  test.each(FAILURES)("%s", async (typed, prepare, check) => {
    const g = new Grove();
    await prepare?.(g);
    const failed = shell(g, `coppice -C repo ${typed}`, g.dir);
    expect(failed.code).not.toBe(0);
    expect(failed.stderr).toMatch(/(^|\n)error: .+\n {2}.+\n$/);
    const pasted = shell(g, commandIn(failed.stderr.trimEnd().split("\n").at(-1)), g.dir);
    expect(pasted).toMatchObject({ code: 0 });
    check(g, pasted);
  });
});

/** What is typed, what is there before, the line of output to paste, and what holds afterwards. */
const RESULTS = [
  ["remove etag -n", etag, /If so/, prints("would remove")],
  ["sweep -n", (g) => g.worktree("a"), /coppice .*remove/, prints("would remove")],
  ["sweep -n --min-age 0", (g) => g.worktree("a", join(g.dir, "a")), /--all/, prints("would remove")],
  [
    "remove a",
    (g) => g.git("worktree", "lock", g.worktree("a")),
    /unlock/,
    (g) => expect(g.git("worktree", "list")).not.toContain("locked"),
  ],
  ["remove a", (g) => write(join(g.worktree("a"), "x.db"), "x"), /saved x.db/, prints("x.db")],
  ["log", (g) => g.remove(g.worktree("a")), /To undo/, hasWorktrees(2)],
  ["finish feat/etag -m Mine --draft", etag, /^1\. /, (g) => expect(g.git("log", "-1", "--format=%s")).toBe("Mine")],
  [
    "start feat/etag --reset",
    etag,
    /To undo/,
    (g) => expect(g.git("log", "-1", "--format=%s", "feat/etag")).toContain("etag"),
  ],
  ["-C .claude/worktrees/a finish --discard --confirm a", (g) => g.worked("a"), /To undo/, hasWorktrees(2)],
  [
    "doctor ../far/moved",
    (g) => renameSync(g.worktree("a"), join(write(join(g.dir, "far/x"), ""), "../moved")),
    /To repair/,
    (g) => expect(g.git("worktree", "list")).toContain("far/moved"),
  ],
  [
    "run tasks.yaml --max-retries 0",
    (g) => taskFile(g, [{ id: "a", title: "A", run: `! mkdir "${g.dir}/tried" && echo a > a.txt` }]),
    /next:/,
    prints("1 landed"),
  ],
];

describe("a command in a result works from outside the repository, under -C", () => {
  test.each(RESULTS)("%s", async (typed, prepare, line, check) => {
    const g = new Grove();
    await prepare(g);
    const { all } = shell(g, `coppice -C repo ${typed}`, g.dir);
    expect(all).toMatch(new RegExp(line, "m"));
    const pasted = shell(g, commandIn(all.split("\n").find((text) => line.test(text))), g.dir);
    expect(pasted).toMatchObject({ code: 0 });
    check(g, pasted);
  });
});

test("JSON hints get -C wherever it was typed, and users' text does not", async () => {
  const g = new Grove();
  const path = etag(g);
  gitIn(path, "commit", "-q", "--allow-empty", "-m", "docs: git status");
  const { error, state } = JSON.parse(shell(g, "coppice finish feat/etag --json -Crepo", g.dir).stdout);
  expect(commandIn(error.hint)).toBe(`coppice -C ${g.root} finish feat/etag --keep`);
  expect(state.commits.at(-1).subject).toBe("docs: git status");
  const corrected = JSON.parse(shell(g, "coppice switch etag --json -Crepo", g.dir).stdout).error.hint;
  expect(JSON.parse(shell(g, commandIn(corrected), g.dir).stdout).path).toBe(path);
});

test("the hints of sweep --everywhere name their own repository", async () => {
  const g = new Grove();
  const env = { XDG_STATE_HOME: join(g.dir, "state"), XDG_DATA_HOME: join(g.dir, "data"), HOME: g.dir };
  shell(g, "coppice start a", g.root, env);
  const { stdout } = shell(g, "coppice sweep --everywhere", g.dir, env);
  shell(g, commandIn(stdout.split("\n").find((line) => / remove a/.test(line))), g.dir, env);
  expect(g.worktreeCount()).toBe(1);
});

test.each([
  ["On main: git pull && git push", "On main: git -C '/a b' pull && git -C '/a b' push"],
  ["gh's fault: gh pr list", "gh's fault: cd '/a b' && gh pr list"],
  ["coppice finish a -m 'it'\\''s: git log'", "coppice -C '/a b' finish a -m 'it'\\''s: git log'"],
  ["git -C /other status", "git -C /other status"],
  ["rm '/x: git y'", "rm '/x: git y'"],
])("-C is added to the commands of a hint, and to nothing else: %s", (hint, expected) => {
  expect(hintIn("/a b", hint)).toBe(expected);
});

test("help for an unknown command prints only the error", () => {
  const g = new Grove();
  expect(shell(g, "coppice help strat", g.root).all).toBe(
    "error: unknown command 'strat' (Did you mean start?)\n  If so: coppice help start\n",
  );
});

test("help reaches a subcommand", () => {
  const g = new Grove();
  for (const words of ["schedule", "schedule install"])
    expect(shell(g, `coppice help ${words}`, g.root).all).toContain(`Usage: coppice ${words} [options]`);
});

test("both commands that are offered for an unfinished run get -C", () => {
  const g = new Grove();
  halfRun(g);
  write(join(g.root, "other.yaml"), "- { title: c, run: touch c }");
  const { stderr } = shell(g, "coppice -C repo run other.yaml", g.dir);
  expect(stderr).toMatch(/go on with it: coppice -C \S+ run --resume/);
  expect(shell(g, /Give it up with `(.*)`/.exec(stderr)?.[1], g.dir).code).toBe(0);
});

test("a message that quotes the user's command keeps it", () => {
  expect(messageIn("/a", "Running setup: git submodule update")).toBe("Running setup: git submodule update");
});

test.each(["frobnicate", "sweep --force", "start a --fetch", "finish --no-verify", "ru"])(
  "nothing far-fetched is offered for %s",
  (typed) => {
    const g = new Grove();
    expect(shell(g, `coppice ${typed}`, g.root)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: unknown \w+ '[^']*'\n {2}See the usage: /),
    });
  },
);

test("a hint does not repeat a password", () => {
  const g = new Grove();
  const { code, all } = shell(g, "coppice run --dry --queue redis://me:secret@127.0.0.1:1", g.root);
  expect([code, all.includes("secret")]).toEqual([2, false]);
});
