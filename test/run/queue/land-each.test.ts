import { execSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunSandbox, statuses } from "../../support/runs.js";
import { gitIn, read, script, write } from "../../support/sandbox.js";

const after = (id, run) => ({ run, depends_on: [id] });
const commitOnBase = (file) => `(cd "$COPPICE_ROOT"; touch ${file}; git add ${file}; git commit -qm ${file})`;
const pushedByTeammate = (file) =>
  `(git clone -q "$T/origin.git" "$T/${file}" && cd "$T/${file}" && echo theirs >${file} && git add ${file} && git commit -qm theirs-${file} && git push -q)`;
const onRemote = (box) => gitIn(box.origin, "log", "--reverse", "--format=%s", "main").split("\n").slice(1);

test("each task is landed, ticked and pushed before the next starts", async () => {
  const seen = 'git cat-file -e origin/main:a && grep -q completed "$T/tasks.json" && touch b';
  const box = new RunSandbox().tasks({ a: "touch a", b: after("a", seen) });
  expect((await box.run("--land-each", "--push")).code).toBe(0);
  expect([box.subjects(), box.ticked(), box.leftovers()]).toEqual([[], ["a", "b"], []]);
});

test("it follows a base that moves before or during a verify, and brings back nothing that was taken off", async () => {
  const box = new RunSandbox().tasks({
    a: "touch a",
    b: after("a", 'touch b; git -C "$COPPICE_ROOT" reset -q --hard HEAD~1'),
    c: after("b", "git cat-file -e main:b && touch c"),
  });
  const verify = `[ -e "$T/moved" -o ! -e a ] || { touch "$T/moved"; ${commitOnBase("mine")}; }`;
  expect((await box.run("--land-each", "--verify", verify)).code).toBe(0);
  expect([box.subjects(), box.git("ls-files", "a"), box.leftovers()]).toEqual([["mine", "b", "c"], "", []]);
});

test("a red base starts no more tasks, and keeps the finished one", async () => {
  const box = new RunSandbox().tasks({ a: `touch a; ${commitOnBase("red")}`, b: "touch b" });
  const result = await box.run("--land-each", "--verify", "test ! -e red", "-j", "1");
  expect([statuses(result), result.error.code]).toEqual([{ a: "ready", b: "cancelled" }, "verify-failed"]);
  box.git("revert", "--no-edit", "HEAD");
  expect([(await box.paste(result.error.hint)).code, box.git("ls-files", "a", "b")]).toEqual([0, "a\nb"]);
});

test("edits in the way hold the landing back, and not the run", async () => {
  const box = new RunSandbox().tasks({
    a: "echo theirs >> lines.txt",
    b: after("a", 'touch b; git -C "$COPPICE_ROOT" checkout -q lines.txt'),
  });
  write(join(box.root, "lines.txt"), "mine\n");
  const result = await box.run("--land-each");
  expect([result.code, box.subjects(), box.leftovers()]).toEqual([0, ["a", "b"], []]);
  expect(result.stderr).toContain("The run goes on");
});

test("a kill just after the base moved repeats nothing, and the landings are undone one by one", async () => {
  const box = new RunSandbox().tasks({ a: 'touch a; echo ran >> "$T/runs"', b: after("a", "touch b") });
  script(join(box.root, ".git/hooks/post-merge"), 'rm "$0"; kill -9 $(ps -o ppid= -p $PPID)');
  await box.begin("--land-each").done;
  expect(box.subjects()).toEqual(["a"]);
  expect([(await box.run("--resume")).code, read(box.at("runs"))]).toEqual([0, "ran\n"]);
  expect([box.ticked(), box.leftovers()]).toEqual([["a", "b"], []]);

  const { entries } = (await box.spawn(["log", "--json"]).done).json();
  const ids = entries
    .filter(({ kind }) => kind === "land")
    .map(({ id }) => id)
    .sort();
  expect((await box.spawn(["restore", ids[1]]).done).code).toBe(0);
  expect(box.subjects()).toEqual(["a"]);
  expect((await box.spawn(["restore", ids[0]]).done).code).toBe(0);
  expect([box.subjects(), box.subjects(`main..${box.branches().find((name) => name !== "main")}`)]).toEqual([
    [],
    ["a", "b"],
  ]);
});

test("--push never takes along a commit of the user's that fails verify", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: after("a", `touch b; ${commitOnBase("red")}`) });
  const stopped = await box.run("--land-each", "--push", "--verify", "test ! -e red");
  expect([stopped.error.code, box.subjects()]).toEqual(["verify-failed", ["red"]]);
  await box.run("--resume");
  expect(box.subjects()).toEqual(["red"]);
  box.git("revert", "--no-edit", "HEAD");
  const { code, stderr } = await box.coppice("run", "--resume");
  expect([code, box.subjects(), stderr.match(/Pushed main/g).length]).toEqual([0, [], 1]);
});

test("a run that lands nothing more verifies the user's commit before it pushes", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "false" });
  await box.run("--push", "--verify", "test ! -e red", "--max-retries", "0");
  box.commit("red", "red");
  const { error } = (await box.coppice("retry", "b", "--json")).json();
  expect([error.code, box.subjects().length]).toEqual(["push-failed", 1]);
  box.git("revert", "--no-edit", "HEAD");
  await box.coppice("retry", "b");
  expect(box.subjects()).toEqual([]);
});

test("the command that follows a rejected push works beside the run's uncommitted ticks", async () => {
  const box = new RunSandbox();
  const theirs = 'git push -q origin "$(git commit-tree -p HEAD -m theirs HEAD^{tree})":main';
  box.commit("list.json", JSON.stringify({ tasks: [{ title: "a", run: `touch a; ${theirs}` }] }));
  const { error } = (await box.coppice("run", "list.json", "--push", "--json")).json();
  expect((await box.coppice("status")).stdout).toContain("is not pushed");
  execSync(/newer commits: (.*)/.exec(error.hint)[1], { env: box.env, stdio: "pipe" });
  expect([box.subjects(), box.git("diff", "--name-only")]).toEqual([[], "list.json"]);
  expect((await box.coppice("status")).stdout).not.toContain("is not pushed");
});

test("--push builds on what a teammate pushes during a task or a verify, and verifies the two together", async () => {
  const box = new RunSandbox().tasks({ a: `touch a; ${pushedByTeammate("one")}`, b: after("a", "touch b") });
  const verify = `echo * >>"$T/verified"; [ ! -e b -o -e "$T/two" ] || ${pushedByTeammate("two")}`;
  const { code, stderr } = await box.run("--land-each", "--push", "--verify", verify);
  expect([code, onRemote(box), box.leftovers()]).toEqual([0, ["theirs-one", "a", "theirs-two", "b"], []]);
  expect(read(box.at("verified")).split("\n")).toEqual(
    expect.arrayContaining(["a lines.txt one", "a b lines.txt one two"]),
  );
  expect(read(box.at("verified")).split("\n")).not.toContain("a lines.txt");
  expect(stderr).not.toContain("not pushed");
});

test("a teammate's red commit stops the run, and a resume takes their correction", async () => {
  const box = new RunSandbox().tasks({ a: `touch a; ${pushedByTeammate("red")}` });
  const result = await box.run("--land-each", "--push", "--verify", "test ! -e red -o -e mended");
  expect([statuses(result), result.error.code, onRemote(box)]).toEqual([
    { a: "ready" },
    "verify-failed",
    ["theirs-red"],
  ]);
  execSync(pushedByTeammate("mended"), { env: box.env });
  expect([(await box.paste(result.error.hint)).code, onRemote(box)]).toEqual([0, ["theirs-red", "theirs-mended", "a"]]);
});

test.each([
  ["--no-fetch was given", ["--no-fetch"], pushedByTeammate("one")],
  ["the user has unpushed commits too", [], `${pushedByTeammate("one")}; ${commitOnBase("mine")}`],
  ["the remote is out of reach", [], 'mv "$T/origin.git" "$T/away"'],
])("the work lands here and is not pushed if %s", async (_, flags, meanwhile) => {
  const box = new RunSandbox().tasks({ a: `touch a; ${meanwhile}` });
  const result = await box.run("--land-each", "--push", ...flags);
  expect([statuses(result), result.error.code, box.git("ls-files", "a", "one")]).toEqual([
    { a: "landed" },
    "push-failed",
    "a",
  ]);
});

test("an edit in the way of a teammate's commit holds the work back, and a resume pushes it", async () => {
  const box = new RunSandbox().tasks({ a: `touch a; ${pushedByTeammate("one")}` });
  write(join(box.root, "one"), "mine");
  const result = await box.run("--land-each", "--push");
  expect([statuses(result), result.error.code, box.git("ls-files", "a")]).toEqual([{ a: "ready" }, "base-blocked", ""]);
  execSync("mv one mine", { cwd: box.root });
  expect([(await box.run("--resume")).code, onRemote(box)]).toEqual([0, ["theirs-one", "a"]]);
});

test("a run that is killed in its last push says so, and how to go on", async () => {
  const box = new RunSandbox().tasks({ a: "touch a" });
  script(join(box.root, ".git/hooks/pre-push"), 'rm "$0"; kill -9 $(ps -o ppid= -p $PPID); exit 1');
  await box.begin("--land-each", "--push").done;
  const { holds } = (await box.coppice("status", "--json")).json();
  expect([holds, onRemote(box)]).toMatchObject([[{ message: expect.stringContaining("push") }], []]);
  expect([(await box.paste(holds[0].hint)).code, onRemote(box)]).toEqual([0, ["a"]]);
});
