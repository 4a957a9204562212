import { appendFileSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LOG_LIMIT } from "../../src/base/log-file.js";
import { run } from "../../src/index.js";
import { isAlive, RunSandbox, statuses, waitFor } from "../support/runs.js";
import { eventually, read, script, write } from "../support/sandbox.js";

/** A run whose first task has landed and whose second hangs, the first time only, with a child in another session. */
async function hangingRun() {
  const detach = `${JSON.stringify(process.execPath)} -e 'const c = child_process.spawn(process.execPath, ["-e", "setTimeout(() => {}, 90_000)"], { detached: true, stdio: "ignore" }); c.unref(); console.log(String(c.pid))'`;
  const box = new RunSandbox().tasks({
    a: 'echo ran >> "$T/count"; touch a',
    b: {
      depends_on: ["a"],
      run: `[ -e "$T/pids" ] || { echo half > half.txt; echo at work; echo $$ $(${detach}) > "$T/p"; mv "$T/p" "$T/pids"; exec sleep 90; }; touch b`,
    },
    c: { depends_on: ["b"], run: "touch c" },
  });
  const running = box.begin();
  await eventually(() => existsSync(box.at("pids")));
  return { box, running, pids: read(box.at("pids")).trim().split(" ") };
}

async function expectResumeToFinish(box, pids) {
  const resumed = await box.coppice("run", "--resume", "--json");
  expect([resumed.code, statuses(resumed.json())]).toEqual([0, { a: "landed", b: "landed", c: "landed" }]);
  expect([read(box.at("count")), box.subjects(), box.ticked(), pids.filter(isAlive)]).toEqual([
    "ran\n",
    ["a", "b", "c"],
    ["a", "b", "c"],
    [],
  ]);
  expect([box.branches(), box.worktreeCount()]).toEqual([["main"], 1]);
  expect(box.git("log", "--all", "--format=%h", "--", "half.txt")).not.toBe("");
}

test("Ctrl-C ends the agents, keeps their partial work on branches, and can be resumed", async () => {
  const { box, running, pids } = await hangingRun();
  running.child.kill("SIGINT");
  const { code, json } = await running.done;
  expect([code, statuses(json()), pids.filter(isAlive), box.worktreeCount()]).toEqual([
    130,
    { a: "ready", b: "cancelled", c: "cancelled" },
    [],
    1,
  ]);
  expect(box.git("show", `${json().tasks[1].branch}:half.txt`)).toBe("half");
  await expectResumeToFinish(box, pids);
});

test("after kill -9, a resume ends the orphans and repeats nothing, even if a sweep came between", async () => {
  const { box, running, pids } = await hangingRun();
  running.child.kill("SIGKILL");
  await running.done;
  expect((await box.coppice("status", "--json")).json().state).toBe("unfinished");
  await box.coppice("sweep", "--min-age", "0", "--merged-branches");
  await expectResumeToFinish(box, pids);
  expect((await box.coppice("run", "--resume")).code).toBe(0);
});

test("after kill -9, a plain run of the list takes over: it ends the orphans and repeats nothing", async () => {
  const { box, running, pids } = await hangingRun();
  running.child.kill("SIGKILL");
  await running.done;
  const result = await box.run();
  expect([result.code, read(box.at("count")), box.subjects(), pids.filter(isAlive)]).toEqual([
    0,
    "ran\n",
    ["a", "b", "c"],
    [],
  ]);
  expect([box.leftovers(), box.git("show", "coppice/b:half.txt")]).toEqual([["refs/heads/coppice/b"], "half"]);
  expect((await box.coppice("run", "--resume")).stderr).toContain("nothing to resume");
});

test("a killed run's agents can be cancelled, and the run given up with its work kept", async () => {
  const { box, running, pids } = await hangingRun();
  running.child.kill("SIGKILL");
  await running.done;
  expect([(await box.coppice("cancel", "--json")).json().cancelled, pids.filter(isAlive)]).toEqual([["b"], []]);
  const other = write(box.at("other.yaml"), "tasks: [{ title: Other, run: 'true', allow_empty: true }]");
  expect((await box.coppice("run", other)).stderr).toContain("--abandon");

  const { code, json } = await box.coppice("run", "--abandon", "--json");
  const [a, b] = json().tasks;
  expect([code, statuses(json()), box.worktreeCount()]).toEqual([
    0,
    { a: "unmerged", b: "cancelled", c: "cancelled" },
    1,
  ]);
  expect([box.git("show", `${a.branch}:a`), box.git("show", `${b.branch}:half.txt`)]).toEqual(["", "half"]);
  expect((await box.coppice("run", other)).stderr).not.toContain("unfinished");
});

test.each(["an edit in its worktree", "a commit on it"])(
  "a resume leaves a task's branch to a user with %s",
  async (how) => {
    const { box, running } = await hangingRun();
    running.child.kill("SIGHUP");
    await running.done;
    const path = (await box.coppice("start", "coppice/b")).stdout.trim();
    const mine = write(join(path, "mine.txt"), "mine");
    if (how.includes("commit")) {
      box.commit("mine.txt", "mine", path);
      await box.coppice("remove", path);
    }
    expect((await box.coppice("run", "--resume")).code).toBe(0);
    expect(how.includes("commit") ? box.git("show", "coppice/b:mine.txt") : read(mine)).toBe("mine");
    expect([box.subjects(), box.branches()]).toEqual([
      ["a", "b", "c"],
      ["coppice/b", "main"],
    ]);
  },
);

test("a torn last line of the journal does not stop a resume", async () => {
  const { box, running, pids } = await hangingRun();
  running.child.kill("SIGKILL");
  await running.done;
  const { id } = (await box.coppice("status", "--json")).json();
  appendFileSync(join(box.root, ".git/coppice/runs", id, "journal.jsonl"), '{"tasks":[{"id":"b","sta');
  await expectResumeToFinish(box, pids);
});

test("from another terminal: status, logs and cancel; a live run is safe from sweep, start and resume", async () => {
  const { box, running, pids } = await hangingRun();
  const live = (await box.coppice("status", "--json")).json();
  expect([live.state, statuses(live)]).toEqual(["running", { a: "ready", b: "running", c: "waiting" }]);
  expect((await box.coppice("run", "--resume", "--json")).json().error.code).toBe("run-active");
  expect((await box.coppice("sweep", "--min-age", "0", "--merged-branches", "--json")).json().counts).toMatchObject({
    removed: 0,
    branchesDeleted: 0,
  });
  expect((await box.coppice("start", live.tasks[1].branch, "--json")).json().branch).toBe(`${live.tasks[1].branch}-2`);
  expect((await box.coppice("logs", "bb")).stderr).toContain('Did you mean "b"');

  const following = box.spawn(["logs", "b", "-f"]);
  await eventually(() => following.output.stdout.includes("at work"));
  expect((await box.coppice("cancel", "b")).code).toBe(0);
  const { code, json } = await running.done;
  expect([code, statuses(json()), pids.filter(isAlive)]).toEqual([
    1,
    { a: "landed", b: "cancelled", c: "blocked" },
    [],
  ]);
  expect((await following.done).code).toBe(0);
});

test("cancel with no task stops the run, which can be resumed", async () => {
  const { box, running, pids } = await hangingRun();
  expect((await box.coppice("cancel", "--json")).json().cancelled).toEqual(["b", "c"]);
  expect((await running.done).code).toBe(1);
  await expectResumeToFinish(box, pids);
});

test("an AbortSignal stops a library run with a result", async () => {
  const box = new RunSandbox();
  box.tasks({ a: `touch half "${box.at("began")}"; sleep 90` });
  const abort = new AbortController();
  const running = run({ cwd: box.root, tasks: box.file, signal: abort.signal });
  await eventually(() => existsSync(box.at("began")));
  abort.abort();
  expect(await running).toMatchObject({ ok: false, state: "unfinished", error: { code: "interrupted" } });
});

test("a timeout fails the task and ends its processes", async () => {
  const box = new RunSandbox().tasks({ a: '(trap "" TERM; exec sleep 90) & echo $! > "$T/pid"; sleep 90' });
  const result = await box.run("--timeout", "1500ms", "--max-retries", "0");
  expect([result.task("a").status, result.task("a").reason, isAlive(read(box.at("pid")))]).toEqual([
    "failed",
    "It timed out after 1500ms.",
    false,
  ]);
});

test("a rate limit backs off without using a retry, and one task's words do not stop the others", async () => {
  const box = new RunSandbox().tasks({ limited: {}, noisy: {}, fine: {} });
  const task = `case $COPPICE_TASK_ID in
    limited) [ -e "$T/hit" ] || { touch "$T/hit"; echo "Error: 429 Too Many Requests" >&2; exit 1; };;
    noisy) echo "401 Unauthorized: invalid api key" >&2; exit 1;;
  esac; touch $COPPICE_TASK_ID`;
  const result = await box.run(...box.agent({ task }), "--max-retries", "0");
  expect([statuses(result), result.task("limited").attempts]).toEqual([
    { limited: "landed", noisy: "failed", fine: "landed" },
    1,
  ]);
  expect(result.stderr).toContain("backing-off");
});

function standInClaude(box, result) {
  script(
    box.at("bin/claude"),
    `cat > /dev/null; echo "$@" > "$T/args"; echo x >> "$T/calls"; touch $COPPICE_TASK_ID\necho '${JSON.stringify({ type: "result", subtype: "success", ...result })}'`,
  );
  return ["--agent", "claude", "-j", "1"];
}

test("--max-cost starts no new task, lands what is done, and a higher limit resumes", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {}, c: {} });
  const agent = standInClaude(box, {
    is_error: false,
    total_cost_usd: 0.6,
    usage: { input_tokens: 10, output_tokens: 5 },
  });
  const result = await box.run(...agent, "--max-cost", "1", "--model", "small", "--", "--extra", "a b");
  expect([result.code, statuses(result), result.usage]).toEqual([
    1,
    { a: "landed", b: "landed", c: "cancelled" },
    { costUsd: 1.2, inputTokens: 20, outputTokens: 10 },
  ]);
  expect(read(box.at("args"))).toMatch(/small.*--extra a b/);
  expect((await box.coppice("run", "--resume", "--max-cost", "5")).code).toBe(0);
  expect([box.subjects(), box.leftovers()]).toEqual([["a", "b", "c"], []]);
});

test("bad credentials stop the run at once, with the fix", async () => {
  const box = new RunSandbox().tasks({ a: {}, b: {} });
  const result = await box.run(
    ...standInClaude(box, { is_error: true, api_error_status: 401, result: "Invalid API key · Please run /login" }),
  );
  expect([result.code, result.error.code, read(box.at("calls")), box.subjects()]).toEqual([
    1,
    "agent-credentials",
    "x\n",
    [],
  ]);
});

test("a flood of output is capped on disk, and its end is kept", async () => {
  const box = new RunSandbox().tasks({ a: `head -c ${3 * LOG_LIMIT} /dev/zero; echo last words; touch a` });
  const { log } = (await box.run()).task("a");
  expect(statSync(log).size).toBeLessThan(LOG_LIMIT + 2 ** 16);
  expect(read(log).slice(-20)).toContain("last words");
});

test("it warns while two running tasks edit the same file", async () => {
  const edit = (line) => `awk 'NR == ${line} { $0 = "changed" } 1' lines.txt > new; mv new lines.txt; ${waitFor("go")}`;
  const box = new RunSandbox().tasks({ a: edit(1), b: edit(20) });
  const running = box.begin();
  await eventually(() => running.output.stderr.includes("a and b are both editing lines.txt"));
  write(box.at("go"), "");
  expect((await running.done).code).toBe(0);
});

test("two runs with the same ids both land, and the same list run twice at once is done once", async () => {
  const box = new RunSandbox().tasks({ a: `touch "$T/one"; ${waitFor("two")}; echo x >> one` });
  const other = write(
    box.at("other.yaml"),
    `tasks:\n  - id: a\n    title: a\n    run: ${JSON.stringify(`touch "$T/two"; ${waitFor("one")}; touch two`)}\n`,
  );
  const results = await Promise.all([box.run(), box.run(), box.coppice("run", other)]);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect([read(join(box.root, "one")), box.git("ls-files", "two"), box.leftovers()]).toEqual(["x\n", "two", []]);
});

const SLOW = `[ -e "$T/resumed" ] || { trap "" TERM; touch "$T/slow"; sleep 600; }`;

// Each would outlast the test if the interrupt waited for it.
test.each([
  ["teardown", (box) => box.configure(`teardown = '${SLOW}'`)],
  ["setup and teardown", (box) => box.configure(`setup = '${SLOW}'\nteardown = '${SLOW}'`)],
  ["verify and teardown", (box) => box.configure(`verify = '${SLOW}'\nteardown = '${SLOW}'`)],
  ["commit-msg hook", (box) => script(join(box.root, ".git/hooks/commit-msg"), SLOW)],
  ["post-checkout hook", (box) => script(join(box.root, ".git/hooks/post-checkout"), SLOW)],
])("an interrupt does not wait for a slow %s, and the resume clears up", async (_, arrange) => {
  const box = new RunSandbox().tasks({ a: 'echo ran >> "$T/count"; touch a' });
  arrange(box);
  const running = box.begin();
  await eventually(() => existsSync(box.at("slow")));
  running.child.kill("SIGTERM");
  expect((await running.done).code).toBe(130);
  write(box.at("resumed"), "");
  expect((await box.coppice("run", "--resume")).code).toBe(0);
  expect([box.subjects(), read(box.at("count")), box.leftovers()]).toEqual([["a"], "ran\n", []]);
});

test("a new run of a list waits for a resumed run of it, and repeats no task", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: `echo ran >> "$T/count"; ${waitFor("go")}; touch b` });
  await box.run("--max-tasks", "1");
  const resumed = box.begin("--resume");
  await eventually(() => existsSync(box.at("count")));
  const second = box.begin();
  await eventually(() => /Waiting for it|running/.test(second.output.stderr));
  write(box.at("go"), "");
  expect([(await resumed.done).code, (await second.done).code, read(box.at("count"))]).toEqual([0, 0, "ran\n"]);
});

test.each(["--resume", "--abandon", "--github"])("%s with an empty value starts no run", async (flag) => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  const { code, stderr } = await box.coppice("run", box.file, flag, "");
  expect([code, box.subjects()]).toEqual([2, []]);
  expect(stderr).toContain(`${flag} was given an empty value`);
});

test("cancel does not claim to have stopped a run that has not answered", async () => {
  const { box, running } = await hangingRun();
  running.child.kill("SIGSTOP");
  const { code, stdout, stderr } = await box.coppice("cancel").finally(() => running.child.kill("SIGCONT"));
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("has not stopped yet");
  expect((await running.done).json().error.code).toBe("cancelled");
}, 60_000);

test("--yaml does not set the format of a task file that is used in its place", async () => {
  const box = new RunSandbox();
  const { code, json } = await box.coppice(
    "run",
    write(box.at("a.md"), "- [ ] a\n"),
    "--yaml",
    "b.yaml",
    "-n",
    "--json",
  );
  expect([code, json().waves]).toEqual([0, [["a"]]]);
});
