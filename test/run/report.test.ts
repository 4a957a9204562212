import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, waitFor } from "../support/runs.js";
import { eventually, write } from "../support/sandbox.js";

const result = (fields) => `echo '${JSON.stringify({ type: "result", is_error: false, ...fields })}'`;
const denied = { permission_denials: [{ tool_name: "Bash", tool_input: { command: "npm install zod" } }] };

test("leads with what needs a person, and counts the tasks that stand alike", async () => {
  const many = (name, fields) => Object.fromEntries(Array.from({ length: 40 }, (_, n) => [name + n, fields]));
  const box = new RunSandbox().tasks({
    ...many("done", { completed: true }),
    plain: "touch plain",
    zod: {},
    ask: {},
    ...many("later", { depends_on: ["ask"] }),
  });
  const agent = box.agent({
    task: `if [ $COPPICE_TASK_ID = ask ]; then echo "Per address or per key?"; else
      touch zod; ${result({ result: "I wrote my own parser.", total_cost_usd: 1, ...denied })}; fi`,
  });
  const ran = await box.coppice("run", box.file, ...agent);
  const { stdout } = await box.coppice("status");
  expect(stdout.slice(stdout.indexOf("\n") + 1)).toBe(ran.stdout);
  expect(ran.stdout).toMatch(/^Needs you:\nempty +ask .*\n +It changed nothing\.\n +said: Per address or per key\?\n/);
  expect(ran.stdout).toMatch(
    /blocked +37 more like this\nWorth a look:\nlanded +zod .*\n +said: I wrote my own parser\.\n +refused: Bash npm install zod\n/,
  );
  expect(ran.stdout).toMatch(/The rest:\nskipped +40 tasks that were done already\nlanded +plain /);
  const everything = await box.paste(/For each task: .*/.exec(stdout)[0]);
  expect(everything.stdout.match(/^(skipped|blocked) /gm)).toHaveLength(80);
  const retries = [stdout, everything.stdout].map((text) => text.match(/next: coppice retry ask /g).length);
  expect(retries).toEqual([1, 41]);

  const { tasks, needsPerson } = (await box.coppice("status", "--json")).json();
  expect([needsPerson.length, needsPerson[0]]).toEqual([41, "ask"]);
  expect(tasks.find(({ id }) => id === "zod")).toMatchObject({
    summary: "I wrote my own parser.",
    refused: ["Bash npm install zod"],
  });
});

test("a transcript has each attempt, verify and recovery in its place, also while it is followed", async () => {
  const box = new RunSandbox().tasks({ a: {} });
  const flags = box.agent({
    task: `if [ ! -e "$T/began" ]; then touch "$T/began"; printf Thinking; ${waitFor("never")}; fi
      if [ ! -e "$T/failed" ]; then touch "$T/failed"; ${waitFor("go")}; echo Oops; exit 1; fi
      touch bad; ${result({ result: "Made it." })}`,
    fix: `mv bad good; ${result({ result: "Fixed it." })}`,
  });
  const killed = box.begin(...flags, "--verify", "echo checking; test ! -e bad");
  await eventually(async () => (await box.coppice("logs", "a")).stdout.includes("Thinking"));
  killed.child.kill("SIGKILL");
  await killed.done;
  const resumed = box.spawn(["run", "--resume", "--json"]);
  await eventually(() => existsSync(box.at("failed")));
  const following = box.spawn(["logs", "a", "--transcript", "-f"]);
  write(box.at("go"), "");
  expect((await resumed.done).json().tasks[0]).toMatchObject({ status: "landed", summary: "Fixed it." });
  const shown = ({ stdout }) => stdout.replace(/(, from| as) \w{7}| \(\d{4}-.*\)/g, "").replace(/\n+/g, "\n");
  const story = `== attempt 1
  Thinking
-- recovered: The run was resumed, and collects what this attempt has done.
== attempt 2
  Oops
-- starting again: the agent command exited with 1: Oops
== attempt 3
Made it.
-- verify failed
  checking
== fix
Fixed it.
-- verify passed
  checking
`;
  expect(shown(await box.coppice("logs", "a", "--transcript"))).toBe(`${story}-- landed\n`);
  expect(shown(await following.done).replace(/(-- (ready|landed)\n)+$/, "")).toBe(story);
  expect((await box.coppice("logs", "a")).stdout).toContain('{"type":"result"');
  expect((await box.coppice("logs", "--raw", "--transcript")).code).toBe(2);
});

test("what setup says names its task, and its warning is kept when another run takes the task over", async () => {
  const box = new RunSandbox().tasks({ a: {} });
  write(join(box.root, ".coppice.toml"), 'setup = "exit 3"\n');
  write(join(box.root, "a"), "in the way");
  const agent = box.agent({ task: "echo mine > a; echo Done." });
  const first = await box.run(...agent);
  expect(first.stderr).toMatch(/^warning: a: Setup failed/m);
  expect(first.stderr).not.toMatch(/^Running/m);
  box.git("clean", "-fq", "a");
  const second = await box.run(...agent);
  expect(second.id).not.toBe(first.id);
  expect(second.task("a")).toMatchObject({ status: "landed", summary: "Done.", warnings: first.task("a").warnings });
  expect((await box.coppice("logs", "--transcript")).stdout).toMatch(/^-- warning: Setup failed/m);
});

test("log shows a run as one entry, beside its landing and what it saved", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "echo '*.db' > .gitignore; echo rows > b.db" });
  const { id } = await box.run();
  const { entries, total } = (await box.coppice("log", "--json")).json();
  const idOf = (found) => entries.find(found).id;
  const { stdout } = await box.coppice("log");
  expect(stdout).toMatch(/ago {2}Run of tasks\.json: 2 landed\.\n/);
  expect(stdout.match(/^\w+(?= .* ago)/gm)).toEqual([
    id,
    idOf(({ kind }) => kind === "land"),
    idOf(({ files }) => files.includes("b.db")),
  ]);
  expect(entries.filter(({ kind }) => kind === "start").map(({ run }) => run)).toEqual([id, id]);
  const steps = await box.paste(/routine steps.*/.exec(stdout)[0]);
  expect(steps.stdout.match(/^\w+(?= .* ago)/gm)).toHaveLength(total);
  expect((await box.coppice("log", "--run", "nonesuch")).stderr).toContain("no run nonesuch");
});

test("a failed task that was finished by hand no longer needs a person, and what it blocked can go on", async () => {
  const box = new RunSandbox().tasks({ a: "touch a; false", b: { run: "touch b", depends_on: ["a"] } });
  await box.run("--max-retries", "0");
  await box.coppice("start", "coppice/a");
  expect((await box.coppice("finish", "coppice/a", "--merge")).code).toBe(0);
  const { tasks, needsPerson } = (await box.coppice("status", "--json")).json();
  expect([tasks[0].status, needsPerson, box.ticked()]).toEqual(["skipped", ["b"], []]);
  expect([(await box.paste(tasks[1].next)).code, box.ticked()]).toEqual([0, ["a", "b"]]);
});

test("a plan's tasks have their numbers, and a transcript has the user's answer", async () => {
  const box = new RunSandbox();
  const plan = write(box.at("tasks.md"), "## Phase 1\n- [ ] T001 Paint it\n- [ ] T002 Sell it\n");
  const agent = box.agent({
    task: 'if grep -q Blue "$T/prompt-task-T001"; then touch $COPPICE_TASK_ID; else echo "Which colour?"; fi',
  });
  const { stdout } = await box.coppice("run", plan, ...agent);
  expect(stdout).toMatch(/^empty +T001 Paint it .*^blocked +T002 Sell it\n.*add --prompt/ms);
  await box.coppice("retry", "T001", "--prompt", "Blue,\nplease");
  expect((await box.coppice("logs", "T001", "--transcript")).stdout).toMatch(
    /attempt 2.*\n-- the user adds: Blue, please/,
  );
});
