import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../support/runs.js";
import { read, script } from "../support/sandbox.js";
import { bareBin, Cluster, hasServer, WORK } from "./workers/cluster.js";

/** A program under aider's name, which notes how it was called. */
const installAider = (box, body = 'echo "$WHO" > "$COPPICE_TASK_ID.txt"') =>
  script(join(box.dir, "bin/aider"), `echo "$*" > "$T/args-$COPPICE_ROLE-$COPPICE_TASK_ID"\n${body}`);

test("a task's agent, model and timeout hold, also in its fix, and the run's go to no other agent", async () => {
  const box = new RunSandbox().tasks({
    usual: {},
    model: { model: "small" },
    other: { agent: "aider" },
    broken: { run: "touch broken", agent: "aider", model: "big", depends_on: ["usual", "model", "other"] },
    slow: { run: "sleep 60", timeout: "1s" },
  });
  box.configure('[run]\nmodel = "configured"\nagent_args = ["--configured"]');
  installAider(box, 'rm -f broken; touch "$COPPICE_TASK_ID.txt"');
  const command = 'echo "$COPPICE_MODEL $*" > "$COPPICE_TASK_ID.txt"';
  const flags = ["--verify", "test ! -e broken", "--max-retries", "0", "--model", "runs", "--", "--extra"];
  const result = await box.run("--agent-command", command, ...flags);
  expect(result.task("slow").reason).toContain("timed out after 1s");
  expect(box.git("show", "main:usual.txt", "main:model.txt")).toBe("runs --extra\nsmall --extra");
  expect(read(box.at("args-task-other"))).not.toMatch(/--model|--extra|--configured/);
  expect(read(box.at("args-fix-broken"))).toContain("--model big");
});

test("a task's missing agent is refused before anything runs", async () => {
  const box = new RunSandbox().tasks({ a: 'touch "$T/ran"', b: { agent: "droid" } });
  const result = await box.spawn(["run", box.file], { env: { PATH: bareBin(box) } }).done;
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("The task b asks for droid.") });
  expect(existsSync(box.at("ran"))).toBe(false);
});

test.skipIf(!hasServer)("a worker runs only the agents that it allows, and leaves the rest to others", async () => {
  const box = await Cluster.start();
  installAider(box);
  await box.worker("wrapped");
  const stopped = await box.run([{ id: "one", agent: "aider", model: "big" }]).done;
  expect(stopped.json().error).toMatchObject({
    message: expect.stringContaining("does not run aider"),
    hint: expect.stringContaining("--allow-agents aider"),
  });
  await box.worker("open", ["--agent-command", WORK, "--allow-agents", "aider", "--", "--extra"]);
  expect(statuses((await box.coppice("run", "--resume", "--json")).json())).toEqual({ one: "landed" });
  expect(box.git("show", "main:one.txt")).toBe("open");
  expect(read(join(box.dir, "args-task-one"))).toMatch(/--model big --message-file/);
});

test.skipIf(!hasServer)("a retry reaches a worker, whose agent gets no permission from a task's verify", async () => {
  const box = await Cluster.start();
  script(join(box.dir, "bin/claude"), 'echo "$*" > "$T/args"; grep -q Hint && touch one');
  await box.worker("a", ["--agent", "claude"]);
  await box.run([{ id: "one", verify: "cat one" }], ["--max-retries", "0"]).done;
  expect(statuses((await box.coppice("retry", "one", "--prompt", "Hint", "--json")).json())).toEqual({ one: "landed" });
  expect(read(join(box.dir, "args"))).toContain("git status");
  expect(read(join(box.dir, "args"))).not.toContain("cat one");
  await box.expectNothingLeft();
});
