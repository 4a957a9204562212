import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../../support/runs.js";
import { read } from "../../support/sandbox.js";

const LOGGED = 'echo $COPPICE_ROLE >> "$T/calls"; touch $COPPICE_TASK_ID';
const logging = (box, task = "") => box.agent({ task: `${LOGGED}; ${task}`, fix: LOGGED });
const failsAt = (call) => `echo >> "$T/n"; [ $(wc -l < "$T/n") != ${call} ]`;

test("a base that turns red stops the run, at a resume too, until it is corrected", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {} });
  const turnRed = `[ $COPPICE_TASK_ID = b ] || (cd "$COPPICE_ROOT"; touch red; git add red; git commit -qm "Test first")`;
  const result = await box.run(...logging(box, turnRed), "--verify", "test ! -e red", "--max-tasks", "1");
  expect([result.state, result.error.code, result.task("a").status]).toEqual(["unfinished", "verify-failed", "ready"]);
  expect(result.error.message).toContain(`${box.git("rev-parse", "--short", "main")} (Test first)`);
  expect([(await box.paste(result.error.hint)).code, read(box.at("calls"))]).toEqual([1, "task\n"]);

  box.git("reset", "-q", "--hard", "HEAD~1");
  expect((await box.paste(result.error.hint)).code).toBe(0);
  expect([box.subjects(), read(box.at("calls")), box.leftovers()]).toEqual([["a", "b"], "task\ntask\n", []]);
});

test("a resume with --allow-failing-base lands tasks that make a red base pass", async () => {
  const box = new RunSandbox().tasks({ a: 'touch a; cd "$COPPICE_ROOT"; touch red; git add red; git commit -qm Red' });
  expect((await box.run("--verify", "test ! -e red -o -e a")).code).toBe(1);
  const resumed = await box.run("--resume", "--allow-failing-base");
  expect([resumed.code, box.subjects()]).toEqual([0, ["Red", "a"]]);
  expect(resumed.stderr).not.toContain("no effect");
});

test("a verify that stops working for every commit blames no task, and starts no more", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {} });
  const agent = logging(box, '[ $COPPICE_TASK_ID = b ] || touch "$T/down"');
  const result = await box.run(...agent, "--verify", 'test ! -e "$T/down"', "-j", "1");
  expect([result.state, statuses(result)]).toEqual(["unfinished", { a: "cancelled", b: "cancelled" }]);
  rmSync(box.at("down"));
  expect([(await box.paste(result.error.hint)).code, read(box.at("calls"))]).toEqual([0, "task\ntask\n"]);
});

test.each([
  ["the base", 1],
  ["a task", 2],
])("a verify that fails once on %s is called flaky, and costs nothing", async (_, call) => {
  const box = new RunSandbox().tasks({ a: {} });
  const result = await box.run(...logging(box), "--verify", failsAt(call));
  expect([result.code, read(box.at("calls"))]).toEqual([0, "task\n"]);
  expect(result.task("a").warnings).toEqual([expect.stringContaining("flaky")]);
});

test("a verify that times out is called that", async () => {
  const box = new RunSandbox().tasks({ a: { run: "touch a", verify: "sleep 60", timeout: "2s" } });
  expect((await box.run()).task("a").reason).toBe("Its own verify times out after 2s once it is merged.");
});

test.each([[[]], [["--skip-merge"]]])("a task's own verify runs as well as the project's, with %j", async (flags) => {
  const box = new RunSandbox().tasks({
    good: { run: "touch good", verify: 'test -e good && touch "$T/checked"' },
    own: { run: "touch own", verify: "test -e missing" },
    shared: { run: "touch shared", verify: "true" },
  });
  const result = await box.run("--verify", "test ! -e shared", ...flags);
  expect(statuses(result)).toEqual({ good: flags.length ? "unmerged" : "landed", own: "failed", shared: "failed" });
  expect(existsSync(box.at("checked"))).toBe(true);
});
