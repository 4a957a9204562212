import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { eventually, gitIn } from "../../support/sandbox.js";
import { Cluster, hasServer, isAlive, statuses, WORK } from "./cluster.js";

describe.skipIf(!hasServer)("faults", () => {
  test("giving up a killed run keeps what its workers have finished since, and what they are working on", async () => {
    const box = await Cluster.start();
    const [hold] = ["done", "half"].map(box.hold);
    const worker = await box.worker("w");
    const run = box.run(["done", "half"]);
    await box.started(2);
    run.child.kill("SIGKILL");
    await run.done;
    rmSync(hold);
    await eventually(() => worker.output.stderr.includes("done: done"));

    const { tasks } = (await box.coppice("run", "--abandon", "--json")).json();
    expect(box.git("show", `${tasks[0].branch}:done.txt`)).toBe("w");
    await box.drain();
    // A worker that is too slow to hand in its partial work sets it aside in its own clone.
    const partial = [box.root, worker.cwd].map((clone) => gitIn(clone, "log", "--all", "--oneline", "--", "half.txt"));
    expect(partial.join("")).toContain("half");
    expect(gitIn(box.origin, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
  });

  test("a killed worker's task and a frozen one's go to another, and the stale result never lands", async () => {
    const box = await Cluster.start();
    const holds = ["killed", "frozen"].map(box.hold);
    const [killed, frozen] = await Promise.all(
      ["killed", "frozen"].map((name) => box.worker(name, ["-j1", "--agent-command", WORK])),
    );
    const run = box.run(["one", "two"]);
    await box.started(2);
    const [orphan, stale] = ["killed", "frozen"].map((name) => box.starts().find(([, who]) => who === name));
    killed.child.kill("SIGKILL");
    frozen.child.kill("SIGSTOP");
    rmSync(holds[1]);
    const hold = box.hold("heir");
    await box.worker("heir");
    await box.started(4);
    expect(isAlive(orphan[2])).toBe(false);

    // Its agent has finished long ago, and the job is still open.
    frozen.child.kill("SIGCONT");
    await eventually(() => frozen.output.stderr.includes("coppice restore"));
    rmSync(hold);
    expect(await run.done).toMatchObject({ code: 0 });
    expect(box.landed()).toEqual(["one", "two"]);
    expect(box.git("show", "main:one.txt", "main:two.txt")).toBe("heir\nheir");

    const successor = await box.worker("killed");
    await eventually(() => successor.output.stderr.includes("Cleared up"));
    await box.expectNothingLeft();
    const [, branch] = /coppice restore (\S+)/.exec(frozen.output.stderr);
    expect((await box.coppice("-C", frozen.cwd, "restore", branch)).code).toBe(0);
    expect(gitIn(frozen.cwd, "show", `${branch}:${stale[0]}.txt`)).toBe("frozen");
  });

  test("a resumed coordinator takes up finished, active and queued jobs, and runs none twice", async () => {
    const box = await Cluster.start();
    const worker = await box.worker("a", ["-j2", "--agent-command", WORK]);
    const idle = await box.worker("idle", ["-j2", "--allow-shell", "--agent-command", WORK]);
    // Its slots count, but it takes nothing, so some jobs stay in the queue.
    const ids = ["one", "two", "three", "four"];
    const holds = Object.fromEntries(ids.map((id) => [id, box.hold(id)]));
    await eventually(async () => (await box.ask((redis) => redis.hlen("coppice:workers"))) === 2);
    idle.child.kill("SIGKILL");
    const run = box.run(ids);
    await box.started(2);
    await eventually(async () => (await box.keys()).filter((key) => /-1$/.test(key)).length === 4);
    run.child.kill("SIGKILL");
    rmSync(holds[box.starts()[0][0]]);
    await eventually(() => worker.output.stderr.includes(": done"));
    await box.started(3);

    const resumed = box.spawn(["run", "--resume", "--json"]);
    await eventually(() => resumed.output.stderr.includes("ready"));
    for (const hold of Object.values(holds)) rmSync(hold, { force: true });
    expect(await resumed.done).toMatchObject({ code: 0 });
    expect(box.starts()).toHaveLength(4);
    expect(box.landed()).toEqual(ids.toSorted());
    expect((await box.coppice("logs")).stdout.match(/output of/g)).toHaveLength(4);
    await box.expectNothingLeft();
  });

  test("a job that an earlier version queued is run after an upgrade", async () => {
    const box = await Cluster.start();
    // A stopped worker's slots count, but it takes nothing, so the job stays in the queue.
    const idle = await box.worker("idle");
    await eventually(async () => (await box.ask((redis) => redis.hlen("coppice:workers"))) === 1);
    idle.child.kill("SIGKILL");
    const run = box.run(["one"]);
    const jobKey = async () => (await box.keys()).find((key) => /-1$/.test(key));
    await eventually(jobKey);
    run.child.kill("SIGKILL");
    await run.done;
    const key = await jobKey();
    await box.ask(async (redis) => {
      const data = JSON.parse(await redis.hget(key, "data"));
      await redis.hset(key, "data", JSON.stringify({ ...data, release: "0.1.0" }));
    });
    const worker = await box.worker("a");
    await eventually(() => worker.output.stderr.includes("the run is coppice 0.1.0"));
    expect(statuses(await box.coppice("run", "--resume", "--json"))).toEqual({ one: "landed" });
    expect(box.starts()).toHaveLength(1);
    await box.expectNothingLeft();
  });

  test("a server that restarts with its data loses no work under way", async () => {
    const box = await Cluster.start("--appendonly", "yes", "--appendfsync", "always");
    await box.worker("a");
    const hold = box.hold("one");
    const run = box.run(["one"]);
    await box.started(1);
    await box.killServer();
    rmSync(hold);
    await eventually(() => run.output.stderr.includes("Lost the queue"));
    await box.startServer();
    expect(statuses(await run.done)).toEqual({ one: "landed" });
    expect(box.starts()).toHaveLength(1);
    await box.expectNothingLeft();
  });

  test("a server that restarts empty is given the jobs again, by a live run and by a resumed one", async () => {
    const box = await Cluster.start();
    await box.worker("a");
    const hold = box.hold("one");
    const run = box.run(["one"]);
    await box.started(1);
    await box.killServer();
    await box.startServer();
    await box.started(2);

    await box.killServer();
    await eventually(() => run.output.stderr.split("Lost the queue").length === 3);
    run.child.kill("SIGINT");
    expect((await run.done).code).toBe(130);
    await box.startServer();
    const resumed = box.spawn(["run", "--resume", "--json"]);
    await box.started(3);
    await eventually(() => box.starts().filter(([, , pid]) => isAlive(pid)).length === 1);
    rmSync(hold);
    expect((await resumed.done).json().tasks).toMatchObject([{ status: "landed", attempts: 1 }]);
    expect(box.landed()).toEqual(["one"]);
    await box.expectNothingLeft();
  });

  test("SIGTERM finishes a worker's task and takes no other; Ctrl-C hands its task back", async () => {
    const box = await Cluster.start();
    const flags = ["-j1", "--agent-command", WORK];
    const holds = ["a", "b"].map(box.hold);
    const a = await box.worker("a", flags);
    const run = box.run(["one", "two"]);
    await box.started(1);
    a.child.kill("SIGTERM");
    await eventually(() => a.output.stderr.includes("Waiting for 1 task"));
    rmSync(holds[0]);
    expect(await a.done).toMatchObject({ code: 0, stdout: expect.stringContaining("after 1 job") });

    const b = await box.worker("b", flags);
    await box.started(2);
    b.child.kill("SIGINT");
    expect((await b.done).code).toBe(130);
    expect(isAlive(box.starts()[1][2])).toBe(false);
    await box.worker("c", flags);
    expect((await run.done).json().tasks).toMatchObject([{ attempts: 1 }, { attempts: 1 }]);
    expect(box.git("show", "main:one.txt", "main:two.txt")).toBe("a\nc");
    await box.expectNothingLeft();
  });

  test("a worker can be stopped while the server is away", async () => {
    const box = await Cluster.start();
    const worker = await box.worker("a");
    box.hold("one");
    box.run(["one"]);
    await box.started(1);
    await box.killServer();
    worker.child.kill("SIGINT");
    expect((await worker.done).code).toBe(130);
    expect(isAlive(box.starts()[0][2])).toBe(false);
    expect(gitIn(worker.cwd, "worktree", "list").split("\n")).toHaveLength(1);
  });

  test("100 tasks land once each through every fault at once", { timeout: 300_000 }, async () => {
    const box = await Cluster.start("--appendonly", "yes");
    const flags = ["-j3", "--agent-command", WORK];
    const [killed, frozen] = await Promise.all(["killed", "frozen", "steady"].map((name) => box.worker(name, flags)));
    const ids = Array.from({ length: 100 }, (_, n) => `task-${n}`);
    const reach = (count) => eventually(() => new Set(box.starts().map(([id]) => id)).size >= count, 120_000);
    const run = box.run(ids);
    await reach(10);
    killed.child.kill("SIGKILL");
    frozen.child.kill("SIGSTOP");
    await reach(22);
    await box.killServer();
    await box.startServer();
    await box.worker("killed", flags);
    await reach(45);
    run.child.kill("SIGKILL");
    await run.done;
    const resumed = box.spawn(["run", "--resume", "--json"]);
    await reach(80);
    frozen.child.kill("SIGCONT");

    expect(await resumed.done).toMatchObject({ code: 0 });
    expect(box.landed()).toEqual(ids.toSorted());
    expect(box.git("diff", "--name-only", "origin/main", "main").split("\n")).toHaveLength(100);
    await box.expectNothingLeft();
  });
});
