import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, read, Sandbox, script, write } from "../../support/sandbox.js";
import { Cluster, hasServer, installPackage, isAlive, statuses, WORK } from "./cluster.js";

test("a local run and status work without the bundles that hold BullMQ and ioredis", () => {
  const box = new Sandbox();
  const copy = installPackage(join(box.dir, "package"));
  for (const bundle of ["dist/cli", "dist/lib"].map((path) => join(copy, path))) {
    const heavy = readdirSync(bundle).filter((file) => /bullmq|ioredis/i.test(read(join(bundle, file))));
    expect(heavy).not.toEqual([]);
    for (const file of heavy) rmSync(join(bundle, file));
  }
  const node = (...args) => spawnSync(process.execPath, args, { cwd: box.root, encoding: "utf8" });
  const tasks = (name) => write(join(box.dir, `${name}.yaml`), `tasks:\n  - title: ${name}\n    run: touch ${name}\n`);
  expect(node(join(copy, "bin/coppice.cjs"), "run", tasks("a")).status).toBe(0);
  expect(JSON.parse(node(join(copy, "bin/coppice.cjs"), "status", "--json").stdout).workers).toBe(null);
  const program = `import { run } from "coppice"; console.log((await run({ tasks: process.argv[2] })).ok);`;
  expect(node(write(join(copy, "use.mjs"), program), tasks("b")).stdout).toBe("true\n");
});

describe.skipIf(!hasServer)("a run on workers", () => {
  test("a worker leaves out a secret that was committed, and runs its clone's pre-commit hook for the run", async () => {
    const box = await Cluster.start();
    write(join(box.root, ".coppice.toml"), "pre_commit = true\n");
    script(join(box.clone("a"), ".git/hooks/pre-commit"), "echo tidy > one.txt");
    await box.worker("a", ["--agent-command", "touch one.txt .env.test; git add -A; git commit -qnm All"]);
    const { stderr } = await box.run(["one"]).done;
    expect(stderr).toMatch(/one: On the worker \S+ Left out of the commit: \.env\.test/);
    expect(box.git("diff", "--name-only", "origin/main", "main")).toBe("one.txt");
    expect(box.git("show", "main:one.txt")).toBe("tidy");
  });

  test("a worker's last words, refused calls and warnings reach the report and the transcript", async () => {
    const box = await Cluster.start();
    box.configure('setup = "exit 3"');
    const event = { type: "result", is_error: false, result: "Done.", permission_denials: [{ tool_name: "WebFetch" }] };
    await box.worker("a", ["--agent-command", `touch one.txt; echo '${JSON.stringify(event)}'`]);
    await box.run(["one"]).done;
    expect((await box.coppice("status", "--json")).json().tasks).toMatchObject([
      { summary: "Done.", refused: ["WebFetch"], warnings: [expect.stringContaining("Setup failed")] },
    ]);
    expect((await box.coppice("logs", "--transcript")).stdout).toMatch(/^-- on the worker .*^Done\.$/ms);
  });

  test("finished work goes onto a base that has moved, although every worker has left", async () => {
    const box = await Cluster.start();
    await box.worker("a");
    write(join(box.root, "one.txt"), "in the way\n");
    expect(statuses(await box.run(["one", "two"]).done)).toEqual({ one: "ready", two: "ready" });
    await box.drain();
    rmSync(join(box.root, "one.txt"));
    box.commit("base.txt", "moved");
    expect(statuses(await box.coppice("run", "--resume", "--json"))).toEqual({ one: "landed", two: "landed" });
  });

  test("lands through clones whose remotes are spelled differently, and one in the coordinator's own", async () => {
    const box = await Cluster.start();
    box.configure('setup = "cp .env scratch.db"\nteardown = "echo $WHO >> $T/torn-down"');
    symlinkSync(box.origin, join(box.dir, "link.git"));
    box.clone("a", `file://${box.origin}/`);
    box.clone("b", join(box.dir, "link.git"));
    for (const clone of box.clones) write(join(clone, ".env"), "SECRET=hush\n");
    const flags = ["-j", "1", "--agent-command", `${WORK}; test -e scratch.db && rm scratch.db`];
    await Promise.all(["a", "b", "repo"].map((name) => box.worker(name, flags)));
    const holds = ["one", "two", "three"].map(box.hold);
    const run = box.run(["one", "two", "three", { id: "last", depends_on: ["one", "two", "three"] }]);
    await box.started(3);
    expect(
      box
        .starts()
        .map(([, who]) => who)
        .sort(),
    ).toEqual(["a", "b", "repo"]);

    await eventually(async () => (await box.coppice("logs", "two")).stdout.includes("output of two"));
    const busy = async () =>
      (await box.coppice("status", "--json"))
        .json()
        .workers.flatMap(({ tasks }) => tasks)
        .sort();
    await expect.poll(busy, { timeout: 20_000 }).toEqual(["one", "three", "two"]);
    expect((await box.coppice("status")).stdout).toMatch(/worker +\S+:\d+ \(the agent command\) 1 of 1 busy: two/);
    for (const hold of holds) rmSync(hold);

    expect(await run.done).toMatchObject({ code: 0 });
    expect(box.landed()).toEqual(["last", "one", "three", "two"]);
    expect(box.git("ls-tree", "--name-only", "main")).not.toContain(".env");
    expect(read(join(box.dir, "torn-down")).trim().split("\n")).toHaveLength(4);
    await box.expectNothingLeft();
  });

  test("a worker reviews, and lets its agent run a task's verify only if it takes shell tasks", async () => {
    const box = await Cluster.start();
    const verdict = 'if [ -e better ]; then echo APPROVE; else echo "Add better."; fi > coppice-review.txt';
    script(join(box.dir, "bin/claude"), `cat > /dev/null; echo "$@" > "$T/flags"; ${verdict}; touch stray`);
    await box.worker("a", [
      "--agent-command",
      "grep -q 'Add better' && touch better; touch one",
      "--allow-agents",
      "claude",
    ]);
    const run = box.run([{ id: "one", verify: "test -e one" }], ["--review", "claude", "--land-each"]);
    expect(statuses(await run.done)).toEqual({ one: "landed" });
    expect(box.git("diff", "--name-only", "origin/main", "main")).toBe("better\none");
    expect(read(join(box.dir, "flags"))).not.toContain("test -e one");
    await box.expectNothingLeft();
  });

  test("has conflicts resolved by a worker, and keeps a failed attempt restorable after the retry", async () => {
    const box = await Cluster.start();
    const agent = `case "$COPPICE_ROLE $COPPICE_TASK_ID" in
      resolve*) echo both > same.txt ;;
      *flaky) if mkdir "$T/failed"; then echo first > flaky.txt; exit 1; fi; echo second > flaky.txt ;;
      *) echo "$COPPICE_TASK_ID" > same.txt; while [ -e "$T/hold-all" ]; do sleep 0.1; done ;;
    esac`;
    await box.worker("a", ["--agent-command", agent]);
    const hold = box.hold("all");
    const run = box.run(["left", "right", "flaky"]);
    await eventually(() => run.output.stderr.includes("are both editing same.txt"));
    rmSync(hold);
    expect(statuses(await run.done)).toEqual({ left: "landed", right: "landed", flaky: "landed" });
    expect([box.git("show", "main:same.txt"), box.git("show", "main:flaky.txt")]).toEqual(["both", "second"]);
    const pins = box.git("for-each-ref", "--format=%(objectname)", "refs/coppice/pins").split("\n");
    expect(box.git("grep", "-h", "", ...pins, "--", "flaky.txt").split("\n")).toContain("first");
    await box.expectNothingLeft();
  });

  test("cancel and Ctrl-C end the agent and bring back its partial work; a resume finishes", async () => {
    const box = await Cluster.start();
    await box.worker("a");
    const holds = ["one", "two"].map(box.hold);
    const run = box.run(["one", "two"]);
    await box.started(2);
    expect((await box.coppice("cancel", "one")).code).toBe(0);
    await eventually(() => box.branches().includes("coppice/one"));
    expect(box.git("show", "coppice/one:one.txt")).toBe("a");
    run.child.kill("SIGINT");
    expect((await run.done).code).toBe(130);
    expect(box.git("show", "coppice/two:two.txt")).toBe("a");
    expect(box.starts().filter(([, , pid]) => isAlive(pid))).toEqual([]);

    for (const hold of holds) rmSync(hold);
    expect(statuses(await box.coppice("run", "--resume", "--json"))).toEqual({ one: "cancelled", two: "landed" });
    box.git("branch", "-D", "coppice/one");
    await box.expectNothingLeft();
  });

  test("the library, installed without BullMQ beside it, streams activity and cost", async () => {
    const box = await Cluster.start();
    const copy = installPackage(join(box.dir, "package"));
    const events = [
      { type: "assistant", message: { content: [{ type: "text", text: "Writing the file" }] } },
      { type: "result", subtype: "success", is_error: false, total_cost_usd: 0.25, usage: { output_tokens: 7 } },
    ];
    script(
      join(box.dir, "bin/claude"),
      `touch made\n${events.map((event) => `echo '${JSON.stringify(event)}'; sleep 0.4`).join("\n")}`,
    );
    const program = `import { run, worker } from "coppice";
      const [queue, cwd, tasks] = process.argv.slice(2);
      const drain = new AbortController();
      const working = worker({ queue, cwd, agent: "claude", drain: drain.signal });
      const activity = [];
      const { ok, usage } = await run({ queue, tasks, onEvent: (e) => e.type === "activity" && activity.push(e.text) });
      drain.abort();
      console.log(JSON.stringify({ ok, usage, activity, jobs: (await working).jobs }));`;
    const node = (...args) =>
      spawnSync(process.execPath, args, { cwd: box.root, env: box.env, encoding: "utf8", timeout: 60_000 });
    const tasks = write(join(box.dir, "tasks.md"), "- [ ] Make it\n");
    const { stdout, stderr } = node(write(join(copy, "use.mjs"), program), box.url, box.clone("a"), tasks);
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      usage: { costUsd: 0.25 },
      activity: expect.arrayContaining(["Writing the file"]),
      jobs: 1,
    });

    await box.worker("a", ["--allow-shell"]);
    const shell = write(join(box.dir, "shell.yaml"), "tasks:\n  - title: Touch\n    run: touch it\n");
    expect(node(join(copy, "bin/coppice.cjs"), "run", shell, "--queue", box.url)).toMatchObject({ status: 0 });
    await box.expectNothingLeft();
  });
});
