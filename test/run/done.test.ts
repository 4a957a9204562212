import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../support/runs.js";
import { gitIn, read, script, write } from "../support/sandbox.js";

const AGENT = ["--agent-command", 'echo "$COPPICE_TASK_ID" >> "$T/calls"; echo work >> "$COPPICE_TASK_ID.txt"'];

/** A sandbox whose list is committed and pushed. */
function withList(text = "- [ ] a\n", name = "PRD.md") {
  const box = new RunSandbox();
  box.file = join(box.root, name);
  box.commit(name, text);
  box.git("push", "-q");
  const calls = () => read(box.at("calls")).trim().split("\n");
  const untick = () => write(box.file, read(box.file).replace("[x]", "[ ]"));
  return Object.assign(box, { calls, untick, go: async (...flags) => statuses(await box.run(...AGENT, ...flags)) });
}

test("an untick runs a task again, but a tick that git took away is written again", async () => {
  const box = withList();
  await box.go();
  box.git("checkout", "PRD.md");
  const skipped = await box.run(...AGENT);
  expect([statuses(skipped), read(box.file)]).toEqual([{ a: "skipped" }, "- [x] a\n"]);
  expect(skipped.stderr).toMatch(/already landed on main: a \(\w{7}\).*untick/);
  box.git("stash");
  expect(await box.go()).toEqual({ a: "skipped" });
  // Once git has looked at the file, an untick by hand looks like its own work. Being repeated, it still counts.
  box.untick();
  box.git("add", "PRD.md");
  expect(await box.go()).toEqual({ a: "landed" });
  box.untick();
  expect(await box.go()).toEqual({ a: "landed" });
  expect(box.calls()).toEqual(["a", "a", "a"]);
});

test("another clone skips what has landed, and runs what was edited, reverted, or ticked and unticked", async () => {
  const box = withList("- [ ] again\n- [ ] same\n- [ ] edited\n- [ ] reverted\n- [ ] restored\n");
  const first = await box.run(...AGENT);
  box.commit("PRD.md", "- [x] again\n- [ ] same\n- [ ] edited\n- [ ] reverted\n- [ ] restored\n");
  box.commit("PRD.md", "- [ ] again\n- [ ] same\n- [ ] edited\n  More.\n- [ ] reverted\n- [ ] restored\n- [ ] same\n");
  for (const commit of [first.task("reverted").commit, first.task("restored").commit, "HEAD"])
    box.git("revert", "--no-edit", commit);
  box.git("clone", "-q", "-c", "core.autocrlf=true", box.root, box.at("other"));
  const { waves } = (await box.spawn(["run", "--dry-run", "--json"], { cwd: box.at("other") }).done).json();
  expect(waves.flat()).toEqual(["again", "edited", "reverted", "same-2"]);
  expect(gitIn(box.at("other"), "status", "--porcelain")).toBe("");
});

test("a kept branch that finish lands is done, under any message, and so is one that a forge squashed", async () => {
  const box = withList("- [ ] a\n- [ ] b\n");
  const agent = 'touch "$COPPICE_TASK_ID.txt"; [ $COPPICE_TASK_ID = b ]';
  const kept = await box.run("--skip-merge", "--max-retries", "0", "--agent-command", agent);
  expect(statuses(kept)).toEqual({ a: "failed", b: "unmerged" });
  await box.coppice("finish", kept.task("a").branch, "--merge", "--message", "fix: mine");
  expect(box.git("log", "-1", "--format=%s %(trailers:keyonly)").trim()).toBe("fix: mine Coppice-Task");
  expect((await box.coppice("retry", "a")).stderr).toContain("a has been done meanwhile");
  box.git("merge", "--squash", kept.task("b").branch);
  const message = box.git("log", "-1", "--format=%B", kept.task("b").branch);
  box.git("commit", "-qm", `b (#1)\n\n* ${message}\n\n---------\n\nCo-authored-by: A <a@example.invalid>`);
  expect([await box.go(), read(box.file)]).toEqual([{ a: "skipped", b: "skipped" }, "- [x] a\n- [x] b\n"]);
});

test("a landed task that returns to the list during a run is only ticked, and each --task runs", async () => {
  const box = withList();
  await box.run(...AGENT, "--skip-merge").then(({ task }) => box.coppice("finish", task("a").branch, "--merge"));
  write(box.file, "- [ ] b\n");
  const result = await box.run("--agent-command", `touch b.txt; echo '- [ ] a' >> '${box.file}'`);
  expect([statuses(result), read(box.file)]).toEqual([{ b: "landed" }, "- [x] b\n- [x] a\n"]);
  for (const _ of [1, 2]) await box.coppice("run", "--task", "c", ...AGENT);
  expect(box.calls()).toEqual(["a", "c", "c"]);
});

test("undoing a landing unticks its tasks, and landing it again counts", async () => {
  const box = withList("- title: a\n", "tasks.yaml");
  await box.go();
  const { entries } = (await box.coppice("log", "--json")).json();
  const undone = await box.coppice("restore", entries.find(({ kind }) => kind === "land").id, "--json");
  expect(box.git("status", "--porcelain")).toBe("");
  await box.coppice("finish", undone.json().restored[1].branch, "--merge");
  expect([await box.go(), box.calls()]).toEqual([{ a: "skipped" }, ["a"]]);
});

test("uncommitted ticks go along when the base moves over their file, even through a kill", async () => {
  const box = withList("- [ ] a\n- [ ] b\n- [ ] by hand\n");
  write(box.file, read(box.file).replace("[ ] by", "[x] by"));
  await box.go("--max-tasks", "1");
  const hook = join(box.root, ".git/hooks/post-merge");
  script(hook, `rm "$0"; kill -9 $(ps -o ppid= -p $PPID)`);
  await box.spawn(["run", "--agent-command", "printf '\\nA note.\\n' >> PRD.md"]).done;
  expect([existsSync(hook), read(box.file)]).toEqual([false, "- [ ] a\n- [ ] b\n- [ ] by hand\n\nA note.\n"]);
  expect(await box.go()).toEqual({ a: "skipped", b: "skipped", "by-hand": "skipped" });
  expect([read(box.file), box.leftovers()]).toEqual(["- [x] a\n- [x] b\n- [x] by hand\n\nA note.\n", [" M PRD.md"]]);
});

test("finish lands over ticks, and over no other edit of the list", async () => {
  const box = withList();
  await box.go();
  box.commit("PRD.md", "- [ ] new\n- [ ] a\n", (await box.coppice("start", "plan")).stdout.trim());
  write(box.file, "- [x] a\n\nMine.\n");
  const blocked = await box.spawn(["finish", "plan", "--merge"]).done;
  expect([blocked.stderr, read(box.file)]).toEqual([expect.stringContaining("PRD.md"), "- [x] a\n\nMine.\n"]);
  write(box.file, "- [x] a\n");
  box.git("add", "PRD.md");
  await box.coppice("finish", "plan", "--merge");
  expect([read(box.file), box.git("stash", "list")]).toEqual(["- [ ] new\n- [x] a\n", ""]);
});

test("a tick in the user's own copy is taken from a task that failed, and pointed out on one that never ran", async () => {
  const box = withList("- [ ] a\n- [ ] b\n");
  const agent = `printf -- '- [x] a\\n- [x] b\\n' > '${box.file}'; exit 1`;
  const result = await box.run("--max-tasks", "1", "--max-retries", "0", "--agent-command", agent);
  expect([read(box.file), result.task("a").warnings]).toEqual([
    "- [ ] a\n- [x] b\n",
    expect.arrayContaining([expect.stringContaining("taken back")]),
  ]);
  expect(result.stderr).toContain("but not landed: b.");
});

test("a resume skips a task whose partial work finish has landed, and a branch stacked on another follows it", async () => {
  const box = withList("- [ ] a\n- [ ] b\n");
  const running = box.begin(
    "--agent-command",
    'touch "$COPPICE_TASK_ID.txt" "$T/$COPPICE_TASK_ID"; sleep 60',
    "-j",
    "2",
  );
  await expect.poll(() => ["a", "b"].every((id) => existsSync(box.at(id))), { timeout: 30_000 }).toBe(true);
  await box.coppice("cancel");
  const [a, b] = (await running.done).json().tasks;
  box.commit("child.txt", "child", (await box.coppice("start", "child", "--base", b.branch)).stdout.trim());
  await box.coppice("finish", a.branch, "--merge");
  expect([await box.go("--resume"), box.calls()]).toEqual([{ a: "skipped", b: "landed" }, ["b"]]);
  expect((await box.coppice("finish", "child", "--json")).json().state).toMatchObject({ base: "main", parent: null });
});

test("ticks go along in more files than git's refusal has room to name", async () => {
  const box = new RunSandbox();
  const files = Array.from({ length: 30 }, (_, at) => `plan/${at} ${"long ".repeat(40)}.md`);
  const writeAll = (root, text) => files.map((file) => write(join(root, file), text));
  writeAll(box.root, "- [ ] a\n");
  box.git("add", "plan");
  box.git("commit", "-qm", "Plan");
  box.git("push", "-q");
  writeAll(box.root, "- [x] a\n");
  write(join(box.root, files[0]), "- [ ] a\n");
  await box.coppice("run", "plan", "--agent-command", `for file in plan/*; do printf '\\nA note.\\n' >> "$file"; done`);
  expect(new Set(files.map((file) => read(join(box.root, file))))).toEqual(new Set(["- [x] a\n\nA note.\n"]));
});
