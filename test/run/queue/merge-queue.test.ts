import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses, waitFor } from "../../support/runs.js";
import { gitIn, read, script, write } from "../../support/sandbox.js";

const together = (command) =>
  `touch "$T/began-$COPPICE_TASK_ID"; ${waitFor("began-a")}; ${waitFor("began-b")}; ${command}`;
const APPEND = together("echo $COPPICE_TASK_ID >> lines.txt");
const DROP_MARKERS = "grep -v '^[<=>|]\\{7\\}' lines.txt > kept; mv kept lines.txt";
const twoTasks = () =>
  new RunSandbox().tasks({ a: { description: "Intent of a." }, b: { description: "Intent of b." } });
const sorted = (result) => result.tasks.map(({ status }) => status).sort();
const commitOnBase = (file, text) =>
  `(cd "$COPPICE_ROOT"; echo ${text} >> ${file}; git add ${file}; git commit -qm Mine)`;

test("the agent resolves a conflict, knowing what both sides meant", async () => {
  const box = twoTasks();
  const result = await box.run(
    ...box.agent({ task: APPEND, resolve: `${DROP_MARKERS}; cp "$T/prompt-resolve-$COPPICE_TASK_ID" "$T/prompt"` }),
  );
  expect(result.code).toBe(0);
  expect(read(join(box.root, "lines.txt"))).toMatch(/20\n(a\nb|b\na)\n$/);
  for (const words of ["Intent of a.", "Intent of b.", "lines.txt"]) expect(read(box.at("prompt"))).toContain(words);
  expect([box.subjects().length, box.leftovers()]).toEqual([2, []]);
});

test.each([
  ["commits the markers", "touch extra; git add -A; git commit -qm Resolved"],
  ["leaves one marker", "grep -v '^[<>]' lines.txt > kept; mv kept lines.txt"],
  ["moves the markers to another file", "mv lines.txt other.txt"],
  ["does nothing", "true"],
  ["drops its own side", "git reset -q --hard HEAD^1"],
  ["fails", `${DROP_MARKERS}; exit 1`],
])("a conflict does not land when the agent %s", async (_, resolve) => {
  const box = twoTasks();
  const result = await box.run(...box.agent({ task: APPEND, resolve }), "--max-retries", "0");
  expect([result.code, sorted(result)]).toEqual([1, ["conflict", "landed"]]);
  const { id, branch } = result.tasks.find(({ status }) => status === "conflict");
  expect(box.git("show", `${branch}:lines.txt`)).toMatch(new RegExp(`\n20\n${id}$`));
  expect(read(join(box.root, "lines.txt"))).toMatch(/\n20\n.\n$/);
});

test("a conflict that was not resolved is retried on top of the other side", async () => {
  const box = twoTasks();
  expect(sorted(await box.run(...box.agent({ task: APPEND, resolve: "exit 1" })))).toEqual(["landed", "landed"]);
});

test("a shell task that conflicts runs again on the new tip, with no agent and no retry", async () => {
  const box = new RunSandbox().tasks({ a: APPEND, b: APPEND });
  const result = await box.run(...box.agent({ resolve: 'touch "$T/asked"' }), "--max-retries", "0");
  expect([result.code, existsSync(box.at("asked")), box.leftovers()]).toEqual([0, false, []]);
  expect(read(join(box.root, "lines.txt"))).toMatch(/20\n(a\nb|b\na)\n$/);
});

test("a shell task that conflicts each time ends on its branch", async () => {
  const box = new RunSandbox().tasks({ a: `echo theirs >> lines.txt; ${commitOnBase("lines.txt", "mine")}` });
  const result = await box.run("--land-each");
  expect([sorted(result), result.task("a").attempts, box.branches().length]).toEqual([["conflict"], 11, 2]);
});

test("tasks that pass alone and fail together do not both land, unless one round of fix mends that", async () => {
  const verify = [
    "--verify",
    "test ! -e a -o ! -e b -o -e glue || { echo needs $((40 + 2)) glue; exit 1; }",
    "--max-retries",
    "0",
  ];
  const task = together("touch $COPPICE_TASK_ID");
  const broken = twoTasks();
  const result = await broken.run(
    ...broken.agent({ task, fix: 'date +%N >> useless; echo x >> "$T/fixes"' }),
    ...verify,
  );
  expect([sorted(result), read(broken.at("fixes"))]).toEqual([["failed", "landed"], "x\n"]);
  expect(read(result.tasks.find(({ status }) => status === "failed").log)).toContain("needs 42 glue");

  const mended = twoTasks();
  expect(
    (
      await mended.run(
        ...mended.agent({ task, fix: 'grep -q "needs 42 glue" "$T/prompt-fix-$COPPICE_TASK_ID" && touch glue' }),
        ...verify,
      )
    ).code,
  ).toBe(0);
  expect([mended.git("ls-files", "a", "b", "glue"), mended.leftovers()]).toEqual(["a\nb\nglue", []]);
});

test("a base that fails verify stops the run before any task starts", async () => {
  const box = new RunSandbox().tasks({ a: 'touch "$T/ran" a' });
  const result = await box.run("--verify", "test -e a");
  expect([result.code, result.error.code, existsSync(box.at("ran")), box.leftovers()]).toEqual([
    1,
    "verify-failed",
    false,
    [],
  ]);
  expect((await box.run("--verify", "test -e a", "--allow-failing-base")).code).toBe(0);
});

test("waiting tasks are verified together, and a batch is split to find the one that fails", async () => {
  const ids = ["t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7"];
  const box = new RunSandbox().tasks(Object.fromEntries(ids.map((id) => [id, `touch ${id}`])));
  // The first verify of a task lasts until all the others are queued.
  const queued = 'coppice status --json | grep -Ec \'"status": "(waiting|running)"\'';
  script(
    box.at("bin/verify"),
    `ls t? >/dev/null 2>&1 || exit 0\nwhile [ "$(${queued})" != 0 ]; do sleep 0.1; done\necho x >> "$T/runs"\ntest ! -e t5 && git rev-parse HEAD^{tree} >> "$T/passed"`,
  );
  const result = await box.run("--verify", "verify");
  expect(statuses(result)).toEqual({ ...Object.fromEntries(ids.map((id) => [id, "landed"])), t5: "failed" });
  expect(read(box.at("passed"))).toContain(box.git("rev-parse", "main^{tree}"));
  expect(read(box.at("passed")).trim().split("\n").length).toBeLessThan(7);
});

test("a long batch lands one commit for each task, also where two of them edit one file", async () => {
  const afterFirst = (command) => `${waitFor("verifying")}; ${command}`;
  const ids = ["t0", "t1", "t2", "t3", "t4"];
  const box = new RunSandbox().tasks({
    first: "touch first",
    ...Object.fromEntries(ids.map((id) => [id, afterFirst(`touch ${id}`)])),
    top: afterFirst("seq 0 20 > lines.txt"),
    bottom: afterFirst("seq 1 21 > lines.txt"),
  });
  const unqueued = 'coppice status --json | grep -Ec \'"status": "(waiting|running)"\'';
  const verify = `test -e first || exit 0\ntouch "$T/verifying"\nwhile [ "$(${unqueued})" != 0 ]; do sleep 0.1; done`;
  script(box.at("bin/verify"), verify);
  const result = await box.run("--verify", "verify", "-j", "8");
  expect([result.code, box.leftovers()]).toEqual([0, []]);
  expect(box.git("show", "main:lines.txt").split("\n")).toEqual(Array.from({ length: 22 }, (_, n) => `${n}`));
  const changed = result.tasks.map(({ commit }) => box.git("show", "--format=", "--name-only", commit));
  expect(changed).toEqual(["first", ...ids, "lines.txt", "lines.txt"]);
});

test("one verify's output cannot make the next pass", async () => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  expect((await box.run("--verify", "test ! -e stale.db && touch stale.db")).code).toBe(0);
});

test("if the base moved, the work lands on top of it and is verified again", async () => {
  const box = new RunSandbox().tasks({
    a: "touch a",
    b: { run: `touch b; ${commitOnBase("mine", "x")}`, depends_on: ["a"] },
  });
  expect((await box.run("--verify", 'git rev-parse HEAD^{tree} >> "$T/passed"')).code).toBe(0);
  expect(box.subjects()).toEqual(["Mine", "a", "b"]);
  expect(read(box.at("passed"))).toContain(box.git("rev-parse", "main^{tree}"));
  expect(box.leftovers()).toEqual([]);
});

test("a task that conflicts with the moved base stays out, with what builds on it", async () => {
  const box = new RunSandbox().tasks({
    a: {},
    b: { run: `touch b; ${commitOnBase("lines.txt", "mine")}`, depends_on: ["a"] },
    c: "touch c",
  });
  const result = await box.run(...box.agent({ task: "echo theirs >> lines.txt" }), "--max-retries", "0");
  expect(statuses(result)).toEqual({ a: "conflict", b: "blocked", c: "landed" });
  expect(box.git("show", `${result.task("b").branch}:b`)).toBe("");
  expect(box.git("show", `${result.task("a").branch}:lines.txt`)).toMatch(/theirs$/);
  expect([box.subjects(), box.ticked()]).toEqual([["Mine", "c"], ["c"]]);
});

test("a commit that the user took off the base during the run does not come back", async () => {
  const box = new RunSandbox().tasks({ a: 'touch a; git -C "$COPPICE_ROOT" reset -q --hard HEAD~1' });
  box.commit("regret.txt", "oops");
  expect((await box.run()).code).toBe(0);
  expect(box.subjects()).toEqual(["a"]);
});

test("the run starts from the fetched base, and the local one follows by fast-forward", async () => {
  const box = new RunSandbox().tasks({ a: "cp theirs.txt a" });
  box.teammate("main", "theirs.txt", "text");
  expect((await box.run()).code).toBe(0);
  expect(read(join(box.root, "a"))).toBe("text");
});

test("edits in the way leave the work ready, and a resume lands it", async () => {
  const box = new RunSandbox().tasks({ a: 'echo theirs >> lines.txt; echo x >> "$T/runs"' });
  write(join(box.root, "lines.txt"), "mine\n");
  const result = await box.run();
  expect([result.code, statuses(result), result.error.code]).toEqual([1, { a: "ready" }, "base-blocked"]);
  expect([read(join(box.root, "lines.txt")), box.git("stash", "list"), box.ticked()]).toEqual(["mine\n", "", []]);
  expect(box.git("show", `${result.branch}:lines.txt`)).toMatch(/theirs$/);

  box.git("checkout", "lines.txt");
  expect((await box.coppice("run", "--resume")).code).toBe(0);
  expect([read(box.at("runs")), box.ticked(), box.leftovers()]).toEqual(["x\n", ["a"], []]);
});

test("an ignored file of the user's is never overwritten by landing", async () => {
  const box = new RunSandbox().tasks({ a: "echo theirs > data.db; git add -f data.db" });
  write(join(box.root, "data.db"), "mine");
  expect([statuses(await box.run()), read(join(box.root, "data.db"))]).toEqual([{ a: "ready" }, "mine"]);
});

test("it lands on a base that is not checked out, and in a bare repository", async () => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  box.git("checkout", "-qb", "side");
  expect((await box.run()).code).toBe(0);
  expect([box.subjects(), box.git("status", "--porcelain", "--branch")]).toEqual([["a"], "## side"]);

  box.tasks({ b: "touch b" });
  gitIn(box.dir, "clone", "-q", "--bare", box.origin, "bare.git");
  expect((await box.coppice("-C", box.at("bare.git"), "run", box.file, "--verify", "true")).code).toBe(0);
  expect(gitIn(box.at("bare.git"), "log", "-1", "--format=%s", "main")).toBe("b");
});

test("commits pass the commit-msg hook and are signed", async () => {
  const box = new RunSandbox().tasks({ good: "touch good", bad: "touch bad" });
  script(
    join(box.root, ".git/hooks/commit-msg"),
    'grep -qw bad "$1" && { echo no bad words; exit 1; }; printf "\\nChecked: yes\\n" >> "$1"',
  );
  const result = await box.run();
  expect([statuses(result), result.task("bad").reason]).toEqual([
    { good: "landed", bad: "failed" },
    expect.stringContaining("no bad words"),
  ]);
  expect(box.git("log", "-1", "--format=%B")).toContain("Checked: yes");

  box.git("config", "commit.gpgSign", "true");
  box.git("config", "gpg.program", "false");
  const unsigned = await box.tasks({ c: "touch c" }).run();
  expect([unsigned.task("c").reason, box.subjects()]).toEqual([expect.stringContaining("could not sign"), ["good"]]);
});

test("--skip-merge keeps one branch for each task: independent ones apart, later ones on top", async () => {
  const box = new RunSandbox().tasks({
    a: "echo a > a.txt",
    b: { run: "cp a.txt b.txt", depends_on: ["a"] },
    c: "echo c > a.txt",
  });
  const result = await box.run("--skip-merge", "-j", "1");
  expect([result.code, statuses(result)]).toEqual([0, { a: "unmerged", b: "unmerged", c: "unmerged" }]);
  expect(["a", "b", "c"].map((id) => box.subjects(`main..${result.task(id).branch}`))).toEqual([
    ["a"],
    ["a", "b"],
    ["c"],
  ]);
  expect([box.subjects(), box.ticked(), box.branches().length, box.worktreeCount()]).toEqual([[], [], 4, 1]);
});
