import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, gitIn, read, script, write } from "../support/sandbox.js";
import { SetupSandbox } from "./support.js";

const counting = (more = "") => `setup = 'echo >> "$T/setups"${more}'\n`;

/** A project with the worktree `a`. */
async function started(files) {
  const box = new SetupSandbox();
  script(join(box.dir, "bin/npm"), 'echo >> "$T/setups"; mkdir -p node_modules');
  box.add(files);
  const start = async (...flags) => (await box.coppice("start", "a", "--json", ...flags)).json();
  const first = await start();
  return {
    box,
    first,
    start,
    at: (name) => join(first.path, name),
    record: join(box.root, ".git/worktrees/a/coppice.json"),
    runs: () => (fs.existsSync(join(box.dir, "setups")) ? read(join(box.dir, "setups")).length : 0),
    problem: async () => (await box.coppice("list", "--json")).json().worktrees[1].setupProblem,
  };
}

const NEEDS_NETWORK = { ".coppice.toml": counting(' && echo trying && test -e "$T/online"') };
const NPM = { "package.json": {}, "package-lock.json": "{}" };

test("a failed setup is shown everywhere, and runs again until it works", async () => {
  const { box, first, start, runs, problem } = await started(NEEDS_NETWORK);
  expect(first.setupProblem).toMatchObject({ state: "failed", log: first.setup.log });
  expect(await problem()).toEqual(first.setupProblem);
  expect((await box.coppice("list")).stdout).toMatch(/a: setup failed.*coppice start a/s);
  expect((await box.coppice("doctor", "--json")).json().problems).toMatchObject([{ code: "setup-failed" }]);
  expect([(await start("--no-setup")).setupProblem.state, runs()]).toEqual(["failed", 1]);
  expect((await box.coppice("doctor", "--fix", "--json")).json().problems).toMatchObject([{ state: "failed" }]);
  write(join(box.dir, "online"), "");
  expect(await start()).toMatchObject({ setup: { status: "ok" }, setupProblem: null });
  expect([(await start()).setup, runs(), await problem()]).toEqual([null, 3, null]);
});

test("every kind of agent is told of a failed setup", async () => {
  const { box, first } = await started(NEEDS_NETWORK);
  const told = /setup failed: .*exited with 1.*output is in \//;
  const session = await box.spawn(["hook", "session-start"], { cwd: first.path, input: "{}" }).done;
  expect(session.json().hookSpecificOutput.additionalContext).toMatch(told);
  script(join(box.dir, "bin/claude"), 'echo "$@" > "$T/opened"');
  await box.coppice("start", "a", "--agent", "claude", "--prompt", "Mend the gate");
  expect(read(join(box.dir, "opened"))).toMatch(/Mend the gate\n\n.*setup failed/);
  const tasks = write(join(box.dir, "tasks.md"), "- [ ] Mend the fence\n");
  await box.coppice("run", tasks, "--agent-command", 'cat > "$T/prompt"; echo 1 > fence.txt');
  expect(read(join(box.dir, "prompt"))).toMatch(told);
});

test("only a lockfile's content makes an install outdated", async () => {
  const { box, start, at, runs, problem } = await started(NPM);
  write(at("package.json"), '{"scripts": {}}');
  write(at("package-lock.json"), "{}");
  expect([await problem(), (await start()).setup]).toEqual([null, null]);
  write(at("package-lock.json"), "[]");
  expect(await problem()).toMatchObject({ state: "outdated", reason: expect.stringContaining("package-lock.json") });
  expect((await box.coppice("doctor", "--fix")).code).toBe(0);
  expect([runs(), await problem()]).toEqual([2, null]);
});

test("a project that gains an ecosystem is set up, but not one that gains only a linter's settings", async () => {
  const { start, at, runs, problem } = await started({});
  write(at("pyproject.toml"), "[tool.ruff]\n");
  expect(await problem()).toBeNull();
  write(at("package.json"), "{}");
  await start();
  expect(runs()).toBe(1);
});

test("a script is outdated by its command, by a file that it runs, and by any tracked lockfile", async () => {
  const files = { ".coppice.toml": counting(" && sh prepare.sh"), "prepare.sh": "", "web/yarn.lock": "" };
  const { box, start, at, runs, problem } = await started(files);
  for (const [path, content, reason] of [
    [at("web/yarn.lock"), "# new", "web/yarn.lock has changed"],
    [at("prepare.sh"), "true", "prepare.sh has changed"],
    [join(box.root, ".coppice.toml"), counting(), "its command has changed"],
  ]) {
    write(path, content);
    expect((await problem()).reason).toContain(reason);
    await start();
  }
  expect([runs(), await problem()]).toEqual([4, null]);
});

test.each(["a record", "no record"])("a moved repository with %s is set up again, virtualenv and all", async (has) => {
  const venv = " && mkdir .venv .venv/bin && touch .venv/pyvenv.cfg && echo $PWD/.venv > .venv/bin/activate";
  const { box, record } = await started({ ".coppice.toml": counting(venv), ".gitignore": ".venv\n" });
  if (has === "no record") write(record, '{"ready": true, "version": 1}');
  const cwd = join(box.dir, "renamed");
  fs.renameSync(box.root, cwd);
  const { path, setup } = (await box.spawn(["start", "a", "--json"], { cwd }).done).json();
  expect([setup.status, read(join(path, ".venv/bin/activate"))]).toEqual(["ok", `${path}/.venv\n`]);
});

test.each([".venv/src/library/.git/HEAD", "env/notes.txt"])("a moved virtualenv that holds %s stays", async (work) => {
  const { box, at } = await started({ ".coppice.toml": counting(""), ".gitignore": ".venv\n" });
  const [name] = work.split("/");
  write(at(`${name}/pyvenv.cfg`), "");
  write(at(`${name}/bin/activate`), at(name));
  write(at(work), "mine");
  const cwd = join(box.dir, "renamed");
  fs.renameSync(box.root, cwd);
  const { stdout, stderr } = await box.spawn(["start", "a"], { cwd }).done;
  expect(read(join(stdout.trim(), work))).toBe("mine");
  expect(stderr).toContain(`${name} no longer works`);
});

test("a second setup that is killed is remembered, but is no problem while it runs", async () => {
  const slow = ' && if rm "$T/slow"; then sleep 60; fi';
  const { box, start, at, runs, problem } = await started({ ...NPM, ".coppice.toml": counting(slow) });
  write(at("package-lock.json"), "[]");
  const flag = write(join(box.dir, "slow"), "");
  const { child, done } = box.spawn(["start", "a"]);
  await eventually(() => !fs.existsSync(flag));
  expect(await problem()).toBeNull();
  child.kill("SIGKILL");
  await done;
  write(at("package-lock.json"), "{}");
  expect((await problem()).state).toBe("interrupted");
  expect([(await start()).setupProblem, runs()]).toEqual([null, 3]);
});

test("an outdated setup waits for a paused merge, and never runs for a fork", async () => {
  const { box, first, start, runs, problem } = await started(NPM);
  box.commit("package-lock.json", "1", first.path);
  box.commit("package-lock.json", "2");
  expect(() => gitIn(first.path, "merge", "main")).toThrow();
  expect((await start()).setupProblem.state).toBe("outdated");
  gitIn(first.path, "merge", "--abort");
  box.git("config", "branch.a.coppiceUntrusted", "true");
  await start();
  expect([runs(), await problem()]).toEqual([1, null]);
});

test("a worktree from before setups were recorded is not set up again, until its lockfile changes", async () => {
  const { start, at, record, runs, problem } = await started(NPM);
  write(record, '{"ready": true, "needsSetup": false, "version": 1}');
  expect([await problem(), (await start()).setup]).toEqual([null, null]);
  write(at("package-lock.json"), "[]");
  await start();
  expect(runs()).toBe(2);
});

test("an edit from before a worktree had a record of setup outlasts the next script", async () => {
  const files = { ...NPM, ".coppice.toml": counting(" && cp sample.txt .env"), "sample.txt": "sample" };
  const { start, at, record, runs } = await started(files);
  write(record, '{"ready": true, "version": 1}');
  write(at(".env"), "mine");
  await start();
  write(at("package-lock.json"), "[]");
  await start();
  expect([runs(), read(at(".env"))]).toEqual([2, "mine"]);
});

test("a script that runs again does not cost the user an edit", async () => {
  const files = { ...NPM, ".coppice.toml": counting(" && cp sample.txt .env && cp sample.txt plain.db") };
  const { box, at } = await started({ ...files, "sample.txt": "old" });
  write(at(".env"), "mine");
  write(at("sample.txt"), "new");
  write(at("package-lock.json"), "[]");
  expect((await box.coppice("start", "a")).stderr).toContain("Setup overwrote .env");
  expect([read(at(".env")), read(at("plain.db"))]).toEqual(["mine", "new"]);
});

test("an edit that a killed setup overwrote is named by the next start", async () => {
  const setup = `echo fresh >.env; if rm "$T/die"; then kill -9 $PPID; fi`;
  const { box, at } = await started({ ".coppice.toml": `setup = '${setup}; false'\n` });
  write(at(".env"), "mine\n");
  write(join(box.dir, "die"), "");
  expect((await box.coppice("start", "a")).signal).toBe("SIGKILL");
  const { stderr } = await box.coppice("start", "a");
  expect(read(/interrupted setup may have replaced \.env\.\s+It was: cat (\S+)/.exec(stderr)[1])).toBe("mine\n");
  expect((await box.coppice("start", "a")).stderr).not.toContain("interrupted");
});
