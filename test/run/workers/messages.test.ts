import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, script } from "../../support/sandbox.js";
import { bareBin, Cluster, hasServer, statuses, WORK } from "./cluster.js";

describe.skipIf(!hasServer)("messages", () => {
  test("the worker command that a run prints has its user and its agent's flags, and works when pasted", async () => {
    const box = await Cluster.start("--user", "ann", "on", ">hunter2", "~*", "&*", "+@all");
    const url = box.url.replace("//", "//ann:hunter2@");
    const flags = ["--agent-command", 'echo "$COPPICE_MODEL $1" >one.txt', "--model", "small", "--no-warm"];
    const run = box.run(["one", { id: "two", run: "touch two" }], [...flags, "--", "it's"], { url });
    await eventually(() => /Start one.*\n/.test(run.output.stderr));
    const [hint] = /Start one.*/.exec(run.output.stderr);
    expect(hint).toMatch(/with COPPICE_QUEUE_PASSWORD set: coppice worker .*ann@.* --no-warm/);
    expect(hint).not.toContain("hunter2");

    box.paste(hint, { cwd: box.clone("a"), env: { COPPICE_QUEUE_PASSWORD: "hunter2" } });
    expect(statuses(await run.done)).toEqual({ one: "landed", two: "landed" });
    expect(box.git("show", "main:one.txt")).toBe("small it's");
  });

  test("a worker that refuses a shell task prints its own command with --allow-shell", async () => {
    const box = await Cluster.start();
    const worker = await box.worker("a", ["-j", "2", "--agent-command", "touch made"]);
    const run = box.run([{ id: "shell", run: "touch shell" }]);
    await eventually(() => /restart it.*\n/.test(worker.output.stderr));
    const [hint] = /restart it.*/.exec(worker.output.stderr);
    expect(hint).toContain("--allow-shell -j 2 --agent-command 'touch made'");
    await box.drain();
    box.paste(hint, worker);
    expect(statuses(await run.done)).toEqual({ shell: "landed" });
  });

  test.each([
    ["a URL without --queue", (url) => [url, "--allow-shell"]],
    ["an address without its scheme", (url) => ["--queue", url.replace("redis://", ""), "--allow-shell"]],
    ["a mistyped agent", (url) => ["--queue", url, "--allow-shell", "--agent", "cluade"]],
    ["a mistyped flag", (url) => ["--queue", url, "--alow-shell"]],
  ])("a worker that is given %s prints a command that works", async (_, words) => {
    const box = await Cluster.start();
    script(join(box.dir, "bin/claude"), "exit 1");
    const { code, stderr } = await box.coppice("worker", ...words(box.url));
    expect([code, stderr]).toEqual([2, expect.stringContaining(": coppice worker --queue")]);
    box.paste(stderr.trimEnd(), { cwd: box.clone("a") });
    expect(statuses(await box.run([{ id: "one", run: "touch one" }]).done)).toEqual({ one: "landed" });
  });

  test("a worker warns of each flag that has no effect, and of no other", async () => {
    const box = await Cluster.start();
    const idle = async (name, flags, options?) =>
      (await box.worker(name, flags, options)).output.stderr.match(/(?<=warning: ).*(?= has no effect)/g);
    const flags = ["--model", "small", "--bypass-permissions", "--", "-x"];
    expect(await idle("a", ["--allow-shell", ...flags], { env: { PATH: bareBin(box) } })).toEqual([
      "--model",
      "--bypass-permissions",
      "What follows --",
    ]);
    expect(await idle("b", ["--agent", "claude", "--agent-command", WORK, ...flags])).toEqual([
      "--agent",
      "--bypass-permissions",
    ]);
  });
});
