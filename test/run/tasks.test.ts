import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../src/index.js";
import { RunSandbox, statuses, waitFor } from "../support/runs.js";
import { read, write } from "../support/sandbox.js";

test("groups land in order, one commit each, and nothing is left behind", async () => {
  const box = new RunSandbox().tasks({
    a: { run: "echo a > a.txt", parallel_group: 1, description: "Why a." },
    b: { run: "echo b > b.txt; git add -A; git commit -qm one; echo more >> b.txt", parallel_group: 1 },
    c: { run: "cat a.txt b.txt > c.txt", parallel_group: 2 },
  });
  const first = await box.run();
  expect([first.code, statuses(first)]).toEqual([0, { a: "landed", b: "landed", c: "landed" }]);
  expect(read(join(box.root, "c.txt"))).toBe("a\nb\nmore\n");
  expect(box.subjects().toSorted()).toEqual(["a", "b", "c"]);
  expect(box.git("log", "-1", "--format=%b", first.task("a").commit)).toContain("Why a.");
  expect(box.leftovers()).toEqual([]);
  expect(box.ticked()).toEqual(["a", "b", "c"]);

  const second = await box.run();
  expect([second.code, statuses(second)]).toEqual([0, { a: "skipped", b: "skipped", c: "skipped" }]);
});

test("a slot refills at once, and a worktree exists only while its task runs", async () => {
  const count = 'git worktree list | wc -l >> "$T/counts"';
  const box = new RunSandbox().tasks({
    slow: `${waitFor("third")}; test -e "$T/third" && touch slow`,
    second: `${count}; touch second`,
    third: `${count}; touch third "$T/third"`,
  });
  expect((await box.run("-j", "2", "--max-retries", "0")).code).toBe(0);
  expect(Math.max(...read(box.at("counts")).trim().split(/\s+/).map(Number))).toBeLessThanOrEqual(3);
});

test("with one slot, each task sees the one before", async () => {
  const box = new RunSandbox().tasks({ a: "echo a >> log", b: "echo b >> log", c: "echo c >> log" });
  expect((await box.run("-j", "1", "--verify", "true")).code).toBe(0);
  expect(read(join(box.root, "log"))).toBe("a\nb\nc\n");
});

test("a failure keeps its branch and blocks only what depends on it", async () => {
  const box = new RunSandbox().tasks({
    bad: "echo half > half.txt; echo the cause >&2; exit 1",
    child: { run: "touch child", depends_on: ["bad"] },
    good: "touch good",
    idle: "true",
    quiet: { run: "true", allow_empty: true },
    after: { run: "touch after", depends_on: ["quiet"] },
  });
  const result = await box.run("--max-retries", "0");
  expect(result.code).toBe(1);
  expect(statuses(result)).toEqual({
    bad: "failed",
    child: "blocked",
    good: "landed",
    idle: "empty",
    quiet: "empty",
    after: "landed",
  });
  const bad = result.task("bad");
  expect(box.git("show", `${bad.branch}:half.txt`)).toBe("half");
  expect(read(bad.log)).toContain("the cause");
  expect(bad.next).toBe(`coppice start ${bad.branch}`);
  expect(box.leftovers()).toEqual([`refs/heads/${bad.branch}`]);
  expect(box.ticked()).toEqual(["good", "after"]);

  const again = await box.run("--max-retries", "0", "--keep-failed");
  expect(again.task("bad").branch).not.toBe(bad.branch);
  expect(box.git("rev-parse", bad.branch)).toBe(bad.commit);
  expect(box.worktreeCount()).toBe(2);
});

test("a retry starts clean with the failure in its prompt, and the failed attempt can be restored", async () => {
  const box = new RunSandbox().tasks({ a: {} });
  const agent = box.agent({
    task: '[ -e "$T/tried" ] || { touch "$T/tried" junk junk.db; echo it broke; exit 1; }; ls > seen',
  });
  const result = await box.run(...agent);
  expect([result.code, result.task("a").attempts]).toEqual([0, 2]);
  expect(read(join(box.root, "seen"))).not.toContain("junk");
  expect(read(box.at("prompt-task-a"))).toContain("it broke");

  box.git("gc", "-q", "--prune=now");
  const { restored } = (await box.coppice("restore", "--json")).json();
  expect(restored.some(({ path }) => existsSync(join(path, "junk")) && existsSync(join(path, "junk.db")))).toBe(true);
});

test.each([
  ["on a detached HEAD", "git checkout -q --detach; touch one; git add one; git commit -qm One; touch two"],
  ["on a branch of its own", "git checkout -qb mine; touch one two; git add -A; git commit -qm One"],
  ["on its branch, before it looked back", "touch one two; git add -A; git commit -qm One; git checkout -q HEAD~1"],
  ["after it deleted its .git file", "touch one two; rm .git"],
  ["where a file became a directory", "touch one two; rm lines.txt; mkdir lines.txt; touch lines.txt/inside"],
  ["beside a stale index.lock", 'touch one two "$(git rev-parse --git-dir)/index.lock"'],
])("work that a task left %s lands", async (_, command) => {
  const box = new RunSandbox().tasks({ a: command });
  expect((await box.run()).code).toBe(0);
  expect(box.git("ls-files", "one", "two")).toBe("one\ntwo");
  expect(box.subjects()).toEqual(["a"]);
  expect(box.worktreeCount()).toBe(1);
});

test("a task that goes back in history does not undo the work of others", async () => {
  const box = new RunSandbox().tasks({
    a: "touch a",
    b: { run: "git reset -q --hard HEAD~1; touch b", depends_on: ["a"] },
  });
  await box.run();
  expect(box.git("ls-files", "a", "b")).toBe("a\nb");
});

test.each([
  "rm .gitignore",
  "echo '!.env' >> .gitignore; echo MORE=1 >> .env",
  "git add -f .env",
  "git add -f .env; git commit -qm Leak",
  "git add -f .env; git commit -qm Leak; exit 1",
])("included files are never committed: %s", async (command) => {
  const box = new RunSandbox().tasks({ a: `touch a; test -f .env || exit 9; ${command}` });
  write(join(box.root, ".env"), "SECRET=1\n");
  const result = await box.run("--max-retries", "0");
  expect(box.git("ls-tree", "--name-only", result.task("a").commit)).toMatch(/^a$/m);
  expect(box.git("log", "--all", "--format=%h", "--", ".env")).toBe("");
  expect(read(join(box.root, ".env"))).toBe("SECRET=1\n");
  expect(box.worktreeCount()).toBe(1);
});

test("what setup leaves is not the task's work", async () => {
  const box = new RunSandbox().tasks({ idle: "true", busy: "touch busy; rm .gitignore" });
  box.configure(
    'setup = "echo generated > generated.txt; echo 21 >> lines.txt; mkdir -p node_modules/x; touch node_modules/x/y"',
  );
  expect(statuses(await box.run())).toEqual({ idle: "empty", busy: "landed" });
  expect(box.git("show", "--format=", "--name-only", "main")).toBe(".gitignore\nbusy");
});

test("tasks get the variables, and titles stay text", async () => {
  const titles = ["$(touch $T/ran)", "`touch $T/ran`", "修复登录", "../..", "-rf \u001b[2J"];
  const box = new RunSandbox();
  const command = 'env | grep ^COPPICE_ > "vars-$COPPICE_PORT-$$"';
  write(box.file, JSON.stringify(titles.map((title) => ({ title, run: command }))));
  const result = await box.run();
  expect(result.code).toBe(0);
  expect(new Set(result.tasks.map(({ branch }) => branch)).size).toBe(titles.length);
  expect(existsSync(box.at("ran"))).toBe(false);
  expect(result.stderr).not.toContain("\u001b");
  const variables = read(join(box.root, box.git("ls-files", "vars-*").split("\n")[0]));
  for (const line of [
    `ROOT=${box.root}`,
    `WORKTREE=${box.worktreesDir}/`,
    "BRANCH=coppice/",
    "BASE=main",
    "ROLE=task",
    "TASK_ID=",
    "TASK_TITLE=",
  ]) {
    expect(variables).toContain(`COPPICE_${line}`);
  }
});

test("a megabyte of description and the standing rules reach the agent", async () => {
  const description = "0123456789abcde\n".repeat(65_536).trim();
  const box = new RunSandbox().tasks({ a: { description } });
  box.configure('[run]\nrules = ["Mind the gap."]');
  expect((await box.run(...box.agent({ task: "touch a" }))).code).toBe(0);
  const prompt = read(box.at("prompt-task-a"));
  expect([prompt.includes(description), prompt.includes("Mind the gap.")]).toEqual([true, true]);
});

test("a task file that is edited during the run keeps the edit and gets its ticks", async () => {
  const box = new RunSandbox();
  const file = write(box.at("plan.md"), "# Plan\r\n\r\n* [ ] One\r\n");
  const edit = String.raw`printf '# Plan\r\n\r\nA new note.\r\n* [ ] One\r\n' > "$T/plan.md"; touch one`;
  expect((await box.coppice("run", file, "--agent-command", edit)).code).toBe(0);
  expect(read(file)).toBe("# Plan\r\n\r\nA new note.\r\n* [x] One\r\n");
});

test("a dry run shows the rounds and changes nothing", async () => {
  const box = new RunSandbox().tasks({ a: 'touch "$T/ran"', b: { depends_on: ["a"] }, c: { completed: true } });
  const before = box.snapshot();
  const result = await box.run("--dry-run");
  expect([result.code, result.waves]).toEqual([0, [["a"], ["b"]]]);
  expect([box.snapshot(), existsSync(box.at("ran")), existsSync(join(box.root, ".git/coppice"))]).toEqual([
    before,
    false,
    false,
  ]);
});

test.each([
  ["a cycle", { a: { depends_on: ["b"] }, b: { depends_on: ["a"] } }, [], 2, "bad-task-file"],
  ["an unknown base", { a: "true" }, ["--base", "nope"], 2, "unknown-base"],
  ["a missing agent", { a: 'touch "$T/ran"', b: {} }, ["--agent-command", "no-such-agent"], 1, "agent-missing"],
  ["no slots", { a: "true" }, ["-j", "0"], 2, "usage"],
  ["a flag that only ralphy has", { a: "true" }, ["--no-commit"], 2, "usage"],
])("%s is refused before anything runs", async (_, tasks, flags, code, error) => {
  const box = new RunSandbox().tasks(tasks);
  const before = box.snapshot();
  const result = await box.run(...flags);
  expect([result.code, result.error.code]).toEqual([code, error]);
  expect([box.snapshot(), existsSync(box.at("ran"))]).toEqual([before, false]);
});

test("a missing identity is found before any task runs", async () => {
  const box = new RunSandbox().tasks({ a: 'touch "$T/ran"' });
  box.git("config", "user.useConfigOnly", "true");
  const result = await box.spawn(["run", box.file, "--json"], { env: { HOME: box.dir } }).done;
  expect([result.code, result.json().error.code, existsSync(box.at("ran"))]).toEqual([1, "no-identity", false]);
});

test("ralphy's flags work as they are", async () => {
  const box = new RunSandbox();
  box.git("branch", "side");
  const file = write(
    box.at("tasks.txt"),
    "tasks:\n  - { title: One, run: touch one }\n  - { title: Two, run: touch two }\n",
  );
  const flags = [
    "--yaml",
    file,
    "--parallel",
    "--max-parallel",
    "2",
    "--base-branch",
    "side",
    "--no-merge",
    "--fast",
    "--no-browser",
    "--max-iterations",
    "1",
  ];
  const result = (await box.coppice("run", ...flags, "--json")).json();
  expect([result.base, statuses(result)]).toEqual(["side", { one: "unmerged", two: "cancelled" }]);
});

test("the library reports each step as an event", async () => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  const seen = [];
  const result = await run({
    cwd: box.root,
    tasks: box.file,
    onEvent: (event) => event.type === "task" && seen.push(event.task.status),
  });
  expect([result.ok, seen]).toEqual([true, ["running", "queued", "ready", "landed"]]);
});
