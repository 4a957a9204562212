import { appendFileSync, existsSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { waves } from "../../src/tasks/graph.js";
import { RunSandbox, statuses, waitFor } from "../support/runs.js";
import { eventually, read, write } from "../support/sandbox.js";

const retry = async (box, ...args) => {
  const result = await box.coppice("retry", "--json", ...args);
  return { ...result, ...result.json() };
};

describe("--only and --task", () => {
  test("--only takes lower groups and open dependencies, and a resume takes no more", async () => {
    const box = new RunSandbox().tasks({
      first: { run: "touch first", parallel_group: 1 },
      second: { run: "touch second", parallel_group: 2 },
      beside: { run: "false", parallel_group: 2 },
    });
    const typo = await box.coppice("run", box.file, "--only", "first,secnod", "--max-tasks", "1");
    expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining("--only first,second --max-tasks 1") });
    await box.run("--only", "second", "--max-tasks", "1");
    const resumed = await box.coppice("run", "--resume", "--json");
    expect([resumed.code, statuses(resumed.json())]).toEqual([0, { first: "landed", second: "landed" }]);
  });

  test("--task runs each time, loses none of a long text, and says when the checkout is on another branch", async () => {
    const box = new RunSandbox();
    const flags = ["--task", `Count ${"up ".repeat(40)}to the end`, ...box.agent({ task: "echo 1 >> count" })];
    expect((await box.coppice("run", ...flags)).stderr).not.toContain("This checkout");
    box.git("switch", "-qc", "dev");
    const again = await box.coppice("run", "--json", ...flags);
    expect(again.stderr).toMatch(/This checkout is on dev, but the run builds on main.*\n.*--task 'Count.*--base dev/);
    expect(box.git("show", "main:count")).toBe("1\n1");
    expect(read(box.at(`prompt-task-${again.json().tasks[0].id}`))).toContain("up to the end");
  });
});

describe("retry", () => {
  test("one that is handed to another starts no task before those that it waits for", async () => {
    const box = new RunSandbox().tasks({
      flaky: `[ -e "$T/again" ] && touch "$T/began" flaky && ${waitFor("go")}; [ -e flaky ]`,
      first: "touch first",
      second: { run: "touch second", depends_on: ["first"] },
    });
    await box.run("-j", "1", "--max-tasks", "1", "--max-retries", "0");
    write(box.at("again"), "");
    const running = box.spawn(["retry", "flaky"]);
    await eventually(() => existsSync(box.at("began")));
    const answers = [await retry(box, "second", "--prompt", "Go"), await retry(box, "first")];
    write(box.at("go"), "");
    await running.done;
    expect([answers[0].error?.message, answers[1].action]).toEqual([
      "second waits for first, which has not landed.",
      "handed-over",
    ]);
  });

  test("finished work does not land as a task that has been rewritten since", async () => {
    const box = new RunSandbox().tasks({ a: { title: "Old", run: "touch old" } });
    const kill = '[ ! -e old ] || [ -e "$T/killed" ] || { touch "$T/killed"; kill -9 $PPID; }';
    await box.begin("--verify", kill).done;
    box.tasks({ a: { title: "New", run: "touch new" } });
    await box.paste((await retry(box, "a")).error.hint);
    expect(box.git("show", "--format=%s", "--name-only").split(/\n+/)).toEqual(["New", "new"]);
  });

  test("it answers a question on the base as it is now, and frees only what waits for nothing else", async () => {
    const box = new RunSandbox().tasks({
      ask: {},
      next: { run: "touch next", depends_on: ["ask"] },
      bad: 'echo >> "$T/bad"; false',
      both: { run: "touch both", depends_on: ["ask", "bad"] },
    });
    const task =
      'if grep -q "Per key" "$T/prompt-task-ask"; then cp later ask; else echo "Per key or per user?" | tr P p; fi';
    const first = await box.run("--max-retries", "0", ...box.agent({ task }));
    expect(first.task("ask").next).toBe(`coppice retry ask --run ${first.id}`);
    expect((await box.coppice("retry", "next")).stderr).toContain(`coppice retry ask --run ${first.id}`);
    box.commit("later", "later\n");
    const second = await retry(box, "ask", "--prompt", "Per key");
    expect([second.code, second.retried]).toEqual([0, ["ask", "next"]]);
    expect(statuses(second)).toEqual({ ask: "landed", next: "landed", bad: "failed", both: "blocked" });
    expect(read(box.at("prompt-task-ask"))).toMatch(/per key or per user\?.*answers:\s+Per key/s);
    expect(read(box.at("bad"))).toBe("\n");
    expect(await retry(box, "ask")).toMatchObject({ code: 0, action: "nothing" });
    expect((await box.coppice("retry", "ask", "--prompt", "More")).code).toBe(1);

    write(box.file, read(box.file).replace("; false", "; touch mended"));
    expect(await retry(box, "bad")).toMatchObject({ code: 0, state: "finished", retried: ["bad", "both"] });
    expect([box.ticked().length, box.leftovers()]).toEqual([4, []]);
  });

  test("a live run takes it, even for a task that was cancelled, and it survives a kill", async () => {
    const box = new RunSandbox().tasks({
      a: {},
      b: { run: "touch b", depends_on: ["a"] },
      slow: `${waitFor("go")}; touch slow`,
    });
    const task = `touch "$T/began"; grep -q Hint "$T/prompt-task-a" && touch "$T/hinted"; ${waitFor("go")}; grep -q Hint "$T/prompt-task-a" && touch a`;
    const run = box.begin(...box.agent({ task }));
    await eventually(() => existsSync(box.at("began")));
    expect((await box.coppice("retry", "a", "--prompt", "Hint")).stderr).toContain("coppice cancel a");
    await box.coppice("cancel", "a");
    expect(await retry(box, "a", "--prompt", "Hint")).toMatchObject({ code: 0, action: "handed-over" });
    await eventually(() => existsSync(box.at("hinted")));
    run.child.kill("SIGKILL");
    await run.done;
    write(box.at("go"), "");
    const resumed = await box.coppice("run", "--resume", "--json");
    expect(statuses(resumed.json())).toEqual({ a: "landed", b: "landed", slow: "landed" });
  });

  test("one that comes while the run is landing is carried out after it", async () => {
    const box = new RunSandbox().tasks({ a: 'test -e "$T/go" && touch a', b: "touch b" });
    write(`${box.root}/.git/hooks/post-merge`, `#!/bin/sh\ntouch "$T/landing"; ${waitFor("go")}\n`, 0o755);
    const run = box.begin("--max-retries", "0");
    await eventually(() => existsSync(box.at("landing")));
    const { id } = (await box.coppice("status", "--json")).json();
    const retrying = retry(box, "a");
    await eventually(() => existsSync(`${box.root}/.git/coppice/runs/${id}/retry`));
    write(box.at("go"), "");
    expect(await retrying).toMatchObject({ code: 0, action: "ran" });
    expect([(await run.done).code, box.subjects()]).toEqual([1, ["b", "a"]]);
  });

  test("a task that was finished by hand is not run again, and frees those that it blocked", async () => {
    const box = new RunSandbox().tasks({
      a: 'touch a; echo >> "$T/a"; false',
      b: { run: "cp a b", depends_on: ["a"] },
    });
    const first = await box.run("--max-retries", "0");
    expect((await box.coppice("finish", first.task("a").branch, "--merge")).code).toBe(0);
    expect((await box.coppice("retry", "a")).stderr).toContain("a has been done meanwhile");
    expect(statuses(await retry(box, "b"))).toEqual({ a: "skipped", b: "landed" });
    expect([read(box.at("a")), box.ticked()]).toEqual(["\n", ["a", "b"]]);
  });

  test("it starts nothing else of a stopped run, and keeps the work that a task builds on", async () => {
    const box = new RunSandbox().tasks({
      a: "touch a",
      b: { run: 'test -e "$T/go" && cp a b', depends_on: ["a"] },
      c: { run: "touch c", depends_on: ["a"] },
    });
    await box.run("--skip-merge", "-j1", "--max-tasks", "2", "--max-retries", "0");
    write(box.at("go"), "");
    const result = await retry(box, "b");
    expect([result.code, result.state, statuses(result)]).toEqual([
      0,
      "unfinished",
      { a: "unmerged", b: "unmerged", c: "cancelled" },
    ]);
  });
});

describe("tasks that are added to the file", () => {
  test("they join in their order, past a half-saved file, a cycle and a missing agent", async () => {
    const box = new RunSandbox();
    const slow = { slow: `touch "$T/began"; ${waitFor("go")}; touch slow` };
    const last = (...needs) => ({ last: { run: "cp new last", depends_on: ["slow", ...needs] } });
    const run = box.tasks({ ...slow, ...last() }).begin("--max-retries", "0");
    const said = (text) => eventually(() => run.output.stderr.includes(text));
    await eventually(() => existsSync(box.at("began")));
    write(box.file, '{"tasks": [{"title": "sl');
    await said("until its file can be read again");
    box.tasks({ ...slow, ...last("new"), new: { run: "true", depends_on: ["last"] } });
    await said("cycle");
    box.tasks({ ...slow, ...last("new"), new: { run: "cp slow new", depends_on: ["slow"] }, odd: { agent: "droid" } });
    await said("now part of the run: new.");
    write(box.at("go"), "");
    const result = await run.done;
    expect(result.stderr).toContain("The new task odd does not join the run.");
    expect([result.code, box.subjects(), box.ticked()]).toEqual([0, ["slow", "new", "last"], ["slow", "last", "new"]]);
  });

  test("they join although the file is reached through a link", async () => {
    const box = new RunSandbox();
    const slow = { slow: `touch "$T/began"; ${waitFor("go")}; touch slow` };
    symlinkSync(box.tasks(slow).file, box.at("link.json"));
    const run = box.spawn(["run", box.at("link.json")]);
    await eventually(() => existsSync(box.at("began")));
    // This warning shows that the run has looked at the file before it gets the new task.
    write(box.file, "{");
    await eventually(() => run.output.stderr.includes("until its file can be read again"));
    box.tasks({ ...slow, added: { run: "cp slow added", depends_on: ["slow"] } });
    write(box.at("go"), "");
    expect([(await run.done).code, box.subjects()]).toEqual([0, ["slow", "added"]]);
  });

  test("a resume takes a twin that shifts the default ids, and runs no reworded task twice", async () => {
    const box = new RunSandbox();
    box.file = write(
      box.at("plan.md"),
      "- [ ] Write the guide\n- [ ] Add tests\n  for login\n- [ ] Fix teh last typo\n",
    );
    const agent = box.agent({ task: 'touch "$COPPICE_TASK_ID"' });
    await box.run("-j1", "--max-tasks", "1", ...agent);
    write(
      box.file,
      read(box.file).replace("- [ ] Add", "- [ ] Add tests\n  for search\n- [ ] Add").replace("teh", "the"),
    );
    appendFileSync(box.file, "- [x] Done by hand\n");
    const { tasks } = (await box.coppice("run", "--resume", "--json", "--max-tasks", "9")).json();
    expect(tasks.map(({ id }) => id)).toEqual(["write-the-guide", "add-tests", "fix-teh-last-typo", "add-tests-2"]);
    expect(read(box.at("prompt-task-add-tests-2"))).toContain("for search");
    expect(read(box.file).match(/\[x\] Add tests/g)).toHaveLength(2);
  });
});

describe("files", () => {
  const list = (globs) => globs.map((files, id) => ({ id: `${id}`, title: "", description: "", dependsOn: [], files }));

  test.each([
    ["src/**", "src/a.ts", true],
    ["src", "src/*.ts", true],
    ["**/*.md", "docs/**", true],
    ["{src,lib}/a.ts", "lib/A.ts", true],
    ["src/*.{ts,js}", "src/a.js", true],
    ["src/@(a|b).ts", "src/a.ts", true],
    [".github", ".github/ci.yml", true],
    ["conf.d", "conf.d/a.txt", true],
    ["lib", "library/**", false],
    ["src/*.ts", "src/*.css", false],
    ["src/a/**", "src/b/**", false],
  ])("%s and %s overlap: %s", (a, b, overlap) => {
    expect([waves(list([[a], [b]])).length, waves(list([[b], [a]])).length]).toEqual(overlap ? [2, 2] : [1, 1]);
  });

  test("tasks whose globs overlap take turns, and hold up no other", async () => {
    const box = new RunSandbox().tasks({
      a: { files: ["docs/**"], run: `${waitFor("c-ran")}; mkdir docs; touch docs/a` },
      b: { files: ["docs/b"], run: "cp docs/a docs/b" },
      c: { files: ["c"], run: 'touch c "$T/c-ran"' },
    });
    expect((await box.run("-j2", "--max-retries", "0")).code).toBe(0);
  });
});

test("a retried task's time leaves out the wait for the retry", async () => {
  const box = new RunSandbox();
  const [failed] = (await box.tasks({ a: "false" }).run()).tasks;
  box.tasks({ a: "touch a" });
  const [landed] = (await retry(box, "a")).tasks;
  expect([failed.status, landed.status]).toEqual(["failed", "landed"]);
  expect(landed.startedAt).toBeGreaterThanOrEqual(failed.endedAt);
});
