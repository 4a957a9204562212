import { existsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "../../src/index.js";
import { RunSandbox, statuses, waitFor } from "../support/runs.js";
import { read, script, write } from "../support/sandbox.js";

function configure(box, toml) {
  box.env.XDG_CONFIG_HOME = box.at("config");
  write(box.at("config/coppice/config.toml"), toml);
}

const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 50 });
const calls = (box) => (existsSync(box.at("calls")) ? read(box.at("calls")).trim().split("\n") : []);
const count = `echo $COPPICE_TASK_ID >> "$T/calls"`;
const work = "touch $COPPICE_TASK_ID";
const status = async (box) => (await box.spawn(["status", "--json"]).done).json();

test("a usage limit pauses the agent's tasks alone, says until when, and can be cancelled and resumed", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {}, c: {}, d: {}, shell: 'touch shell "$T/shell-ran"' });
  configure(box, `notify = 'echo "$COPPICE_EVENT $COPPICE_MESSAGE" >> "$T/notices"'`);
  const task = `${count}; echo "You've hit your limit. Try again in 2 hours."; exit 1`;
  const running = box.begin(...box.agent({ task }), "-j", "2");
  await until(() => existsSync(box.at("shell-ran")) && existsSync(box.at("notices")));
  const { holds } = await status(box);
  expect(holds).toMatchObject([{ kind: "paused", cause: "usage-limit" }]);
  expect((holds[0].until - Date.now()) / 3_600_000).toBeCloseTo(2, 1);
  expect(read(box.at("notices"))).toMatch(/^paused Paused until .*\n$/);
  await box.paste(holds[0].hint);
  await running.done;
  expect(calls(box).sort()).toEqual(["a", "b"]);
  expect((await status(box)).holds).toMatchObject([{ kind: "stopped", cause: "cancelled" }]);
  const resumed = await box.run("--resume", ...box.agent({ task: work }));
  expect([resumed.code, resumed.holds, resumed.task("a").attempts]).toEqual([0, undefined, 1]);
});

/** Runs in this process, whose clock jumps ahead whenever the run waits, as it does when a laptop wakes. */
function runWithJumps(box, task, jumpMs) {
  const now = Date.now;
  let ahead = 0;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + ahead);
  onTestFinished(() => clock.mockRestore());
  const waiting = new Set();
  const onEvent = ({ type, task }) => {
    if (type !== "task") return;
    if (task.status === "backing-off") waiting.add(task.id);
    else waiting.delete(task.id);
    if (waiting.size === 2 && task.status === "backing-off") ahead += jumpMs;
  };
  const agentCommand = `T=${box.dir}; ${count}; ${task}`;
  return run({ cwd: box.root, tasks: box.file, agentCommand, maxParallel: 2, maxRetries: 0, onEvent });
}

test("a pause ends by the clock, and one task goes first", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {}, c: {} });
  const limited = `[ -e "$T/hit-$COPPICE_TASK_ID" ] || [ $COPPICE_TASK_ID = c ] || { touch "$T/hit-$COPPICE_TASK_ID"; echo "Usage limit reached. Try again in 3 hours."; exit 1; }`;
  const task = `${limited}; sleep 0.5; echo ended >> "$T/calls"; ${work}`;
  const result = await runWithJumps(box, task, 3 * 3_600_000 + 5000);
  expect(statuses(result)).toEqual({ a: "landed", b: "landed", c: "landed" });
  expect(calls(box)[3]).toBe("ended");
});

test("a limit that lasts for days stops the run after a few tries, even behind an exit code of 0", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {}, shell: "touch shell" });
  const result = await runWithJumps(box, 'echo "Weekly limit reached. Try again in 4 days."', 20_000);
  expect(statuses(result)).toEqual({ a: "cancelled", b: "cancelled", shell: "landed" });
  expect(result.holds).toMatchObject([{ kind: "stopped", cause: "usage-limit", until: expect.any(Number) }]);
  expect(calls(box)).toHaveLength(5);
});

test.each([
  ["Credit balance is too low", "budget"],
  ["Error: unknown model: big", "model"],
])("%j stops the run, and the work in flight lands", async (line, cause) => {
  const box = new RunSandbox().tasks({ slow: {}, refused: {}, later: {}, shell: 'touch shell "$T/shell-ran"' });
  const task = `${count}; [ $COPPICE_TASK_ID = slow ] || { echo "${line}"; exit 1; }; ${waitFor("shell-ran")}; ${work}`;
  const result = await box.run(...box.agent({ task }), "-j", "2");
  expect(statuses(result)).toEqual({ slow: "landed", refused: "cancelled", later: "cancelled", shell: "landed" });
  expect([result.code, result.task("refused").attempts, calls(box).length]).toEqual([1, 0, 2]);
  expect(await status(box)).toMatchObject({ state: "unfinished", holds: [{ cause, message: result.error.message }] });
});

const failing = `case $COPPICE_TASK_ID in [abc]) touch part; echo "broken (req_$$)"; exit 1;; esac; ${work}`;
const threeAlike = () => new RunSandbox().tasks({ first: {}, a: {}, b: {}, c: {}, next: { depends_on: ["a"] }, z: {} });

test("three like failures fail and block nothing, and the mended agent has all its retries", async () => {
  const box = threeAlike();
  const result = await box.run(...box.agent({ task: failing }), "-j", "1");
  expect(result.tasks.map(({ status, attempts }) => `${status} ${attempts}`)).toEqual([
    "landed 1",
    ...Array(5).fill("cancelled 0"),
  ]);
  expect(result.holds).toMatchObject([{ cause: "same-failure" }]);
  expect((await box.run("--resume", ...box.agent({ task: work }))).code).toBe(0);
  expect(read(box.at("prompt-task-a"))).not.toContain("broken");
  expect(box.leftovers()).toEqual([]);
});

test("a resume gets past three tasks that really do fail alike", async () => {
  const box = threeAlike();
  await box.run(...box.agent({ task: failing }), "-j", "1", "--max-retries", "0");
  const { state, tasks } = await box.run("--resume");
  expect([state, ...tasks.map(({ status }) => status)].join(" ")).toBe(
    "finished landed failed failed failed blocked landed",
  );
});

test("a silent agent is reported while it runs, and so is a cost that it leaves out", async () => {
  const box = new RunSandbox().tasks({ a: {} });
  configure(box, '[run]\nwarn_silent_after = "200ms"');
  script(box.at("bin/claude"), `${waitFor("go")}; ${work}`);
  const running = box.begin("--agent", "claude", "--max-cost", "1");
  await until(async () => (await status(box)).tasks[0]?.warnings);
  write(box.at("go"), "");
  expect((await running.done).json().tasks[0].warnings).toEqual([
    "Its agent printed nothing for 200ms.",
    expect.stringContaining("--max-cost cannot count"),
  ]);
});
