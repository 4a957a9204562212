import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../support/runs.js";
import { read, write } from "../support/sandbox.js";

const CLASH = "echo a >> lines.txt; git stash -q; echo b >> lines.txt; git commit -qam b; git stash pop";

test.each([
  ["in its files", `${CLASH}; true`],
  ["in a commit", `${CLASH}; git commit -qam Both`],
  [
    "from a patch",
    "echo a >> lines.txt; git diff > $T/p; git checkout .; echo b >> lines.txt; git add -u; git apply -3 $T/p; true",
  ],
])("a task that leaves its own conflict markers %s fails", async (_, command) => {
  const box = new RunSandbox().tasks({ a: command });
  const { status, reason } = (await box.run("--max-retries", "0")).task("a");
  expect([status, reason, box.subjects()]).toEqual(["failed", "It left conflict markers.", []]);
});

test("a task may write text that looks like conflict markers", async () => {
  const box = new RunSandbox().tasks({ a: "printf '<<<<<<< ours\\n=======\\n>>>>>>> theirs\\n' > fixture" });
  expect(statuses(await box.run())).toEqual({ a: "landed" });
});

test("a failure names the last line of its output, and with no work to look at, offers a retry", async () => {
  const box = new RunSandbox().tasks({ a: "echo first; echo the cause >&2; exit 3", b: { depends_on: ["a"] } });
  const result = await box.run("--max-retries", "0", "--agent-command", "touch b", "--skip-merge");
  expect(result.task("a")).toMatchObject({
    reason: "Its command exited with 3: the cause",
    next: `coppice retry a --run ${result.id}`,
  });
  expect(result.task("b").next).toBe(result.task("a").next);
});

test("files land whatever their names", async () => {
  const latin = process.platform === "linux" ? `"$(printf 'caf\\351')"` : "cafe";
  const box = new RunSandbox().tasks({ a: `touch -- -a 'b c' ':(x)' '*' '"q"' "$(printf 'n\\nl')" ${latin}` });
  await box.run();
  expect(box.git("diff", "--name-only", "origin/main", "main").split("\n")).toHaveLength(7);
});

test("the base never points at a commit that only a task's own repository had", async () => {
  const box = new RunSandbox();
  const inner = "touch f; git add f; git commit -qm Inner";
  Object.assign(box.env, { GIT_ALLOW_PROTOCOL: "file" });
  const bumped = box.teammate("next", "next.txt", "next");
  box.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", box.origin, "lib");
  box.git("commit", "-qm", "Add lib");
  box.tasks({
    submodule: `cd lib; ${inner}`,
    added: `git init -q new; (cd new; ${inner}); git add new`,
    beside: `touch beside; git init -q naïve; cd naïve; ${inner}`,
    bump: `git -C lib checkout -q ${bumped}`,
  });
  const result = await box.run("--max-retries", "0");
  expect(statuses(result)).toEqual({ submodule: "failed", added: "failed", beside: "landed", bump: "landed" });
  expect(result.stderr).toContain("beside: It left work in the repository naïve");
  expect(box.git("rev-parse", "main:lib")).toBe(bumped);
});

test("an agent's own ticks are no work, and do not collide with those of an earlier run", async () => {
  const box = new RunSandbox();
  box.file = join(box.root, "PRD.md");
  box.commit("PRD.md", "- [ ] old\n- [ ] one\n- [ ] two\n- [ ] idle\n");
  write(box.file, read(box.file).replace("[ ] old", "[x] old"));
  const task = `sed "s/ ] $COPPICE_TASK_ID/x] $COPPICE_TASK_ID/" PRD.md > "$T/$$"; cat "$T/$$" > PRD.md
    case $COPPICE_TASK_ID in one) touch one;; two) touch two; git add -A; git commit -qm Two;; esac`;
  const result = await box.run(...box.agent({ task }));
  expect(statuses(result)).toEqual({ old: "skipped", one: "landed", two: "landed", idle: "empty" });
  expect(read(box.file)).toBe("- [x] old\n- [x] one\n- [x] two\n- [ ] idle\n");
  expect(box.leftovers()).toEqual([" M PRD.md"]);
});

test("any other edit of the task file lands", async () => {
  const box = new RunSandbox();
  box.file = join(box.root, "PRD.md");
  box.commit("PRD.md", "- [ ] plan\n");
  await box.run("--agent-command", "echo '- [ ] more' >> PRD.md");
  expect(read(box.file)).toBe("- [x] plan\n- [ ] more\n");
});

test.each(["- [x] plan\n\nOne, two\n", "- [x] plan\n\n    One two\n"])(
  "an edit of commas or spacing that comes with a tick is work: %j",
  async (edited) => {
    const box = new RunSandbox();
    box.file = join(box.root, "PRD.md");
    box.commit("PRD.md", "- [ ] plan\n\nOne two\n");
    write(box.at("edited"), edited);
    await box.run("--agent-command", 'cat "$T/edited" > PRD.md');
    expect(read(box.file)).toBe(edited);
  },
);

test.each([
  ["t.yaml", "- title: a\n  id: a\n", "- title: a\n  completed: true\n  id: a\n"],
  ["t.yaml", "- { title: a }\n", "- { title: a, completed: true }\n"],
  ["t.json", '{"tasks":[{"title":"a"}]}', '{ "tasks": [\n  { "completed": true, "title": "a" }\n] }\n'],
])("a tick alone is no work in %s: %j", async (name, before, ticked) => {
  const box = new RunSandbox();
  box.file = join(box.root, name);
  box.commit(name, before);
  write(box.at("edited"), ticked);
  expect(statuses(await box.run("--agent-command", `cat "$T/edited" > ${name}`))).toEqual({ a: "empty" });
});

test("an ignored file that a task wrote after it looked back is saved before its commit is checked out", async () => {
  const commit = "echo first > notes.db; git add -f notes.db; git commit -qm One";
  const box = new RunSandbox().tasks({ a: `${commit}; git checkout -q HEAD~1; echo second > notes.db` });
  expect((await box.run()).code).toBe(0);
  expect(box.git("show", "main:notes.db")).toBe("first");
  const state = join(box.root, ".git/coppice");
  const saved = readdirSync(state, { recursive: true }).filter((path) => String(path).endsWith("notes.db"));
  expect(saved.map((path) => read(join(state, String(path))))).toEqual(["second\n"]);
});
