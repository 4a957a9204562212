import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../src/run/report/next-commands.js";
import { RunSandbox, statuses } from "../support/runs.js";
import { read, script, write } from "../support/sandbox.js";

test("the command that runs a list again keeps every flag, also those of a resume", async () => {
  const box = new RunSandbox().tasks({
    a: "touch a",
    b: { depends_on: ["a"], run: 'echo "try at $$"; test ! -e "$T/go" || touch b' },
    c: { depends_on: ["a"], run: "touch c" },
    d: { depends_on: ["c"], run: "touch d" },
  });
  const flags = "--base main --no-fetch --no-tests -j 2 --verify true --max-retries 0 --timeout 90s --max-cost 2.5";
  const first = await box.run(...flags.split(" "), "--max-tasks", "1", "--no-warm");
  expect(first.task("b").next).toBe(`coppice run --resume ${first.id}`);
  await box.paste(`${first.task("b").next} --max-tasks 2`);
  const { tasks } = (await box.coppice("run", "--abandon", "--json")).json();
  expect(tasks[3].next).toBe(`coppice run ${box.file} ${flags} --max-tasks 2 --no-warm`);
  write(box.at("go"), "");
  expect([(await box.paste(tasks[3].next)).code, box.subjects().sort()]).toEqual([0, ["a", "b", "c", "d"]]);
  // The later run has a task `b` too, with another log.
  const log = (await box.paste(tasks[1].next)).stdout;
  expect(log).toBe(read(tasks[1].log));
});

test("a command never shows the password of a queue", () => {
  expect(runCommand([], {}, { queue: "redis://me:secret@localhost:6379/2", agentArgs: ["-x"] })).toBe(
    "coppice run --queue redis://me@localhost:6379/2 -- -x",
  );
});

test("the resume that is offered after --max-cost starts the next task", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {} });
  const result = '{"type":"result","total_cost_usd":0.75,"is_error":false,"result":"done"}';
  script(box.at("bin/claude"), `cat > /dev/null; touch $COPPICE_TASK_ID; echo '${result}'`);
  const first = await box.run("--agent", "claude", "-j1", "--max-cost", "0.5");
  expect(first.task("b").next).toBe(`coppice run --resume ${first.id} --max-cost 1.25`);
  expect([(await box.paste(first.task("b").next)).code, box.subjects()]).toEqual([0, ["a", "b"]]);
});

test.each([
  ["0.1", 0.2, ["0.3", "0.5", "0.7"]],
  ["10", 12.34, ["22", "35", "47"]],
])("each offer after --max-cost %s adds that limit to what has been spent", async (limit, cost, offers) => {
  const box = new RunSandbox().tasks({ a: {}, b: {}, c: {}, d: {} });
  const result = `{"type":"result","total_cost_usd":${cost},"is_error":false,"result":"done"}`;
  script(box.at("bin/claude"), `cat > /dev/null; touch $COPPICE_TASK_ID; echo '${result}'`);
  const nexts = [(await box.run("--agent", "claude", "-j1", "--max-cost", limit)).task("d").next];
  while (nexts.length < 3) nexts.push((await box.paste(`${nexts.at(-1)} --json`)).json().tasks[3].next);
  expect(nexts.map((next) => next.split(" ").at(-1))).toEqual(offers);
});

test("a failing base is reported once, and the next command lets the tasks mend it", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: { run: "touch b", depends_on: ["a"] } });
  const { stdout, stderr } = await box.coppice("run", box.file, "--verify", "test -e a");
  expect((stdout + stderr).match(/already fails/g)).toHaveLength(1);
  expect([(await box.paste(/next: .*/.exec(stdout)?.[0])).code, box.subjects()]).toEqual([0, ["a", "b"]]);
});

test("a take-over counts the finished tasks only if there are any", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "touch b" });
  const { id } = await box.run("--max-tasks", "1");
  expect((await box.run()).stderr).toContain(`Taking over from the unfinished run ${id}.\n`);
});

test("a run that a failing base has ended offers a new run, since it cannot be resumed", async () => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  const first = await box.run("--verify", 'test -e "$T/go"');
  write(box.at("go"), "");
  expect([(await box.paste(first.task("a").next)).code, box.subjects()]).toEqual([0, ["a"]]);
});

test("the worktree that --keep-failed checks out is sound, and its next command sets it up", async () => {
  const box = new RunSandbox().tasks({ a: "touch broken" });
  box.configure('setup = "touch made.db"');
  const result = await box.run("--keep-failed", "--verify", "test ! -e broken");
  expect([statuses(result), box.worktreeCount()]).toEqual([{ a: "failed" }, 2]);
  expect((await box.coppice("doctor", "--json")).json().problems).toEqual([]);
  const path = (await box.paste(result.task("a").next)).stdout.trim();
  expect(["broken", "made.db"].map((file) => existsSync(join(path, file)))).toEqual([true, true]);
  expect(box.worktreeCount()).toBe(2);
});

const unused = ({ stderr }) => [...stderr.matchAll(/(--[\w-]*|-j) has no effect/g)].map(([, flag]) => flag);

test.each([
  ["--draft --allow-failing-base", ["--allow-failing-base", "--draft"]],
  ["--pr --skip-merge --push --draft", ["--skip-merge", "--push"]],
  ["--model small --max-cost 1 -- --extra", ["--model", "--", "--max-cost"]],
  ["--queue redis://localhost --agent-command true --no-warm", ["--agent-command", "--no-warm"]],
  ["--agent-command true --max-cost 1 --bypass-permissions", ["--bypass-permissions", "--max-cost"]],
  ["--agent codex --max-cost 1 --bypass-permissions", ["--max-cost"]],
  ["--agent claude --max-cost 1 --bypass-permissions", []],
  ["--agent-command true --model small --verify true --allow-failing-base --push --no-warm -j 2", []],
])("a dry run with %s warns of %j", async (flags, expected) => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  expect(unused(await box.coppice("run", box.file, "--dry-run", ...flags.split(" ")))).toEqual(expected);
});

test("a limit on cost in the config gets a warning if the agent reports no cost", async () => {
  const box = new RunSandbox().tasks({ a: {} });
  box.configure('[run]\nagent_command = "true"\nmax_cost = 5');
  expect((await box.coppice("run", box.file, "-n")).stderr).toContain(
    "run.max_cost has no effect with the agent command",
  );
});

test("a resume warns of the flags that cannot change a run, and giving up warns of all", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "touch b", c: "touch c" });
  await box.run("--max-tasks", "1");
  const resumed = await box.coppice("run", "--resume", "--base", "other", "--no-fetch", "--pr", "-j", "1");
  expect([unused(resumed), box.subjects()]).toEqual([
    ["--base", "--no-fetch", "--pr"],
    ["a", "b"],
  ]);
  expect(unused(await box.coppice("run", "--abandon", "--skip-merge", "-j", "1"))).toEqual(["--skip-merge", "-j"]);
});
