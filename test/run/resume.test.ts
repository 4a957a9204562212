import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../support/runs.js";
import { read, script, write } from "../support/sandbox.js";

test("a resume does no task again because its file cannot be read, and goes on once it can", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "touch b", c: "touch c" });
  await box.run("--max-tasks", "1");
  box.tasks({ b: { run: "touch b", completed: true }, c: "touch c" });
  const sound = read(box.file);
  write(box.file, `${sound} {`);
  const refused = await box.coppice("run", "--resume");
  expect([refused.code, box.subjects()]).toEqual([2, ["a"]]);
  expect(refused.stderr).toMatch(/which tasks have been ticked.*tasks\.json:\d+/);
  write(box.file, sound);
  expect(statuses(await box.run("--resume"))).toEqual({ a: "landed", b: "skipped", c: "landed" });
});

test("a resume goes on without a task file that has been deleted", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "touch b" });
  await box.run("--max-tasks", "1");
  rmSync(box.file);
  await box.coppice("run", "--resume");
  expect(box.subjects()).toEqual(["a", "b"]);
});

/** Two agents that write their arguments to a file named after the task. */
function twoAgents() {
  const box = new RunSandbox().tasks({ a: {}, b: {} });
  const events = { claude: '{"type":"result","is_error":false}', codex: '{"type":"turn.completed"}' };
  for (const [name, event] of Object.entries(events))
    script(box.at(`bin/${name}`), `cat > /dev/null; echo ${name} "$@" > $COPPICE_TASK_ID; echo '${event}'`);
  return box;
}

test.each([
  ["--agent claude", "--agent codex", /^codex (?!.*(opus|--extra))/],
  ["--agent claude", "--agent codex --model mini", /^codex .* --model mini$/],
  ["--agent claude", "--agent Claude", /^claude .* --model opus --extra$/],
  ["-j 1", "--agent claude", /^claude .* --model opus --extra$/],
])("after %s, a resume with %s keeps the model and arguments only for the same agent", async (first, then, call) => {
  const box = twoAgents();
  await box.run(...first.split(" "), "--max-tasks", "1", "--model", "opus", "--", "--extra");
  const { stderr } = await box.run("--resume", ...then.split(" "));
  expect(box.git("show", "main:b")).toMatch(call);
  expect(stderr.includes("does not get what was given for claude")).toBe(then.includes("codex"));
});

test("the config's model and arguments go only to the config's agent", async () => {
  const box = twoAgents();
  box.configure('[run]\nagent = "claude"\nmodel = "opus"\nagent_args = ["--extra"]');
  await box.run("--agent", "claude", "--max-tasks", "1");
  await box.run("--agent", "codex");
  expect(box.git("show", "main:a")).toMatch(/--model opus --extra$/);
  expect(box.git("show", "main:b")).not.toMatch(/opus|--extra/);
});
