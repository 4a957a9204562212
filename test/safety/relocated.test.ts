// Repositories that were moved, renamed or copied.
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { doctor } from "../../src/index.js";
import { Grove, statusOf, there } from "../support/library.js";
import { eventually, gitIn, read, write } from "../support/sandbox.js";

const PRELOAD = resolve(import.meta.dirname, "kill-at.cjs");

/** Each makes a repository under `$T/old`, with the branch `a` in the worktree `a`. The paths are relative to that. */
const LAYOUTS = {
  "worktrees inside": { clone: "git clone -q $T/origin.git r", main: "r", a: "r/.claude/worktrees/a" },
  "worktrees beside": { clone: "git clone -q $T/origin.git r", main: "r", a: "r-a" },
  ".bare": {
    clone:
      "git clone -q --bare $T/origin.git r/.bare; echo 'gitdir: ./.bare' > r/.git; git -C r worktree add -q main main",
    main: "r/main",
    a: "r/team/a",
  },
  "bare, with worktrees inside": {
    clone: "git clone -q --bare $T/origin.git r.git; git -C r.git worktree add -q main main",
    main: "r.git/main",
    a: "r.git/a",
  },
};

function arrange(g: Grove, { clone, main, a }: (typeof LAYOUTS)[keyof typeof LAYOUTS]): void {
  g.sh(
    `mkdir old; cd old; ${clone}; git -C ${main} worktree add -q -b a $T/old/${a}; cd ${a}; echo x > new; git add new`,
    g.dir,
  );
}

const fingerprint = (g: Grove, paths: string): string => g.sh(`find ${paths} -type f -exec cksum {} + | sort`, g.dir);

const repositoryOf = (path: string): string => gitIn(path, "rev-parse", "--path-format=absolute", "--git-common-dir");

const CASES = Object.keys(LAYOUTS).flatMap((layout) =>
  ["mv", "cp -a"].flatMap((how) => ["main", "a"].map((from) => [layout, how, from])),
);

test.each(CASES)("%s, after %s: doctor and start repair it from %s", async (name, how, from) => {
  const g = new Grove();
  const layout = LAYOUTS[name];
  arrange(g, layout);
  g.sh(`${how} old new; mkdir -p old; cp -a new unrepaired`, g.dir);
  const original = fingerprint(g, "old");
  const [cwd, a] = [layout[from], layout.a].map((path) => join(g.dir, "new", path));
  const unrepaired = fingerprint(g, "new");
  expect((await doctor({ cwd })).problems).toContainEqual(expect.objectContaining({ code: "moved", state: "fixable" }));
  expect(fingerprint(g, "new")).toBe(unrepaired);

  for (const repair of [() => doctor({ cwd, fix: true }), () => g.start("a", { cwd })]) {
    g.sh("rm -rf new; cp -a unrepaired new", g.dir);
    await repair();
    expect((await doctor({ cwd })).problems).toEqual([]);
    expect([statusOf(a), repositoryOf(a)]).toEqual(["A  new", expect.stringContaining(join(g.dir, "new"))]);
  }
  expect(fingerprint(g, "old")).toBe(original);
});

test("a worktree that stayed behind finds its renamed repository", async () => {
  const g = new Grove();
  const cwd = g.worktree("a", join(g.dir, "trees/a"));
  g.sh("mv repo renamed", g.dir);
  expect((await g.spawn(["doctor", "--fix"], { cwd }).done).stdout).toContain("All is well");
  expect(repositoryOf(cwd)).toBe(join(g.dir, "renamed/.git"));
});

test("a new clone in the old place does not take the worktrees of the repository that moved", async () => {
  const g = new Grove();
  write(join(g.worktree("a"), "draft"), "draft");
  g.sh("mv repo moved; git clone -q origin.git repo; git -C repo worktree add -q .claude/worktrees/a", g.dir);
  const cwd = join(g.dir, "moved/.claude/worktrees/a");
  expect((await g.start("a", { cwd })).path).toBe(cwd);
  expect([statusOf(cwd), repositoryOf(cwd)]).toEqual(["?? draft", join(g.dir, "moved/.git")]);
});

test.each([
  "exec inside -- git commit -qm Copy",
  "exec outside -- touch copy",
  "finish inside --discard --confirm inside",
  "finish outside --discard --confirm outside",
  "finish outside --merge",
  "start outside --reset",
  "remove outside",
  "sweep --all --min-age 0 --trim",
  "doctor --fix",
])("in a copy, `%s` leaves the original and its worktrees alone", async (command) => {
  const g = new Grove();
  g.sh("echo x > new; git add new", g.worked("inside"));
  g.sh("mkdir node_modules; echo x > node_modules/x; echo mine > .env", g.worktree("outside", join(g.dir, "outside")));
  g.sh("cp -a repo copy", g.dir);
  const before = fingerprint(g, "repo outside");
  const cwd = join(g.dir, "copy");
  const { code, all } = await g.spawn(command.split(" "), { cwd }).done;
  if (!/^(exec|finish|remove) outside/.test(command)) expect(code, all).toBe(0);
  expect((await doctor({ cwd, fix: true })).healthy).toBe(true);
  expect(fingerprint(g, "repo outside")).toBe(before);
});

test.each([
  ["mv", "repo/.claude/worktrees/a", "new/.claude/worktrees/a"],
  ["mv", "outside", "outside"],
  ["cp -a", "repo/.claude/worktrees/a", "new/.claude/worktrees/a"],
  ["cp -a", "outside", "new/.worktrees/outside"],
])("a removal that was killed before `%s` takes %s back to %s", async (how, from, to) => {
  const g = new Grove();
  write(join(g.worktree("a", join(g.dir, from)), ".env"), "mine");
  g.sh("cp -a $T/repo $T/pristine; [ ! -e $T/outside ] || cp -a $T/outside $T/pristine-outside");
  const STEPS_FILE = join(g.dir, "steps");
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    STEPS_FILE,
    XDG_STATE_HOME: join(g.root, ".git/user"),
  };
  await g.spawn(["remove", "a"], { env }).done;
  const KILL_AT =
    read(STEPS_FILE)
      .split("\n")
      .findIndex((step) => step.includes("files/.env")) + 1;
  g.sh("mv repo used; mv pristine repo; [ ! -e pristine-outside ] || mv pristine-outside outside", g.dir);
  expect((await g.spawn(["remove", "a"], { env: { ...env, KILL_AT: String(KILL_AT) } }).done).signal).toBe("SIGKILL");

  g.sh(`${how} repo new`, g.dir);
  await doctor({ cwd: join(g.dir, "new"), fix: true });
  expect([read(join(g.dir, to, ".env")), there(join(g.dir, from))]).toEqual(["mine", from === to]);
  if (how === "cp -a") expect(read(join((await g.start("a")).path, ".env"))).toBe("mine");
});

test("cancel in a copy that was made during a run does not end the original's task", async () => {
  const g = new Grove();
  const run = "touch $T/began; until [ -e $T/go ]; do sleep 0.1; done; touch done";
  const running = g.spawn(["run", write(join(g.dir, "tasks.yaml"), JSON.stringify([{ id: "t", title: "T", run }]))]);
  await eventually(() => there(join(g.dir, "began")) && g.sh("ls .git/coppice/processes || true") !== "");
  g.sh("cp -a repo copy", g.dir);
  const cancelled = await g.spawn(["cancel", "--json"], { cwd: join(g.dir, "copy") }).done;
  write(join(g.dir, "go"), "");
  expect([cancelled.json().cancelled, (await running.done).code]).toEqual([[], 0]);
});

test("a copy does not restore trimmed output into the original's worktree", async () => {
  const g = new Grove();
  g.commit("package.json", '{ "scripts": { "build": "tsc" } }');
  g.commit(".gitignore", "dist/\n");
  const path = g.worktree("outside", join(g.dir, "outside"));
  g.sh("mkdir dist; echo built > dist/main.js; echo draft > draft", path);
  await g.coppice("sweep", "--all", "--min-age", "0", "--trim");
  g.sh("cp -a repo copy", g.dir);
  const { code, stderr } = await g.spawn(["restore"], { cwd: join(g.dir, "copy") }).done;
  expect([code, stderr, there(join(path, "dist"))]).toEqual([1, expect.stringContaining("another repository"), false]);
  await g.coppice("restore");
  expect(read(join(path, "dist/main.js"))).toBe("built\n");
});
