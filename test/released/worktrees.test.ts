// The release's config files, worktree records, branch settings, spares and schedule still have their effect.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitIn, read, write } from "../support/sandbox.js";
import { Rebuilt } from "./rebuild.js";

test("worktrees are listed with their bases and ports, and a sweep leaves the one that was kept", async () => {
  const box = new Rebuilt("worktrees");
  const facts = ({ worktrees }) =>
    worktrees
      .map(({ path, branch, head, base, ahead, port, owner }) => ({ path, branch, head, base, ahead, port, owner }))
      .sort((a, b) => a.path.localeCompare(b.path));
  expect(facts(await box.json("list"))).toEqual(facts(box.reported.list));
  const { port } = box.reported.list.worktrees.find(({ branch }) => branch === "kept");
  expect((await box.coppice("exec", "kept", "--", "printenv", "COPPICE_PORT")).stdout).toBe(`${port}\n`);

  const { worktrees } = await box.json("sweep", "--min-age", "0", "--merged-branches");
  const outcomeOf = (name) => worktrees.find(({ branch }) => branch === name);
  expect(outcomeOf("kept")).toMatchObject({ action: "preserved", reason: "kept" });
  // Its included file is a copy, and the config calls its other ignored file rebuildable.
  expect(outcomeOf("plain")).toMatchObject({ action: "removed", saved: [] });
  expect(outcomeOf("pr-5")).toMatchObject({ action: "removed" });
  expect(box.steps()).toContain("teardown-plain");
  expect(box.steps()).not.toContain("teardown-pr-5");
  expect(box.branches()).toContain("release/1");
});

test("start sets up the worktrees that still need it, and never a fork's", async () => {
  const box = new Rebuilt("worktrees");
  for (const branch of ["plain", "later", "half-made", "pr-5"])
    expect((await box.json("start", branch)).path).toBe(join(box.root, "trees", branch));
  expect(box.steps()).toEqual(["setup-later", "setup-half-made"]);
  const hasSecret = (branch) => existsSync(join(box.root, "trees", branch, ".env"));
  expect([hasSecret("half-made"), hasSecret("pr-5")]).toEqual([true, false]);
  expect((await box.json("doctor")).problems).toEqual([]);
});

test("a branch lands on the base that it was started from, once the config's verify passes", async () => {
  const box = new Rebuilt("worktrees");
  expect(await box.json("finish", "backport", "--merge")).toMatchObject({ base: "release/1" });
  expect(box.git("show", "release/1:backport.txt")).toBe("work on backport");
  expect(box.steps()).toContain("verify");
});

test("the project's config applies over the user's", async () => {
  const box = new Rebuilt("worktrees");
  expect((await box.json("doctor")).store.limit).toBe(3 * 2 ** 20);
  await box.json("open", "kept");
  expect(box.steps()).toEqual(["edit-kept"]);
  const tasks = write(join(box.dir, "tasks.yaml"), "tasks:\n  - id: one\n    title: One\n");
  expect((await box.json("run", tasks, "--skip-merge")).tasks).toMatchObject([{ branch: "bot/one" }]);
  expect(box.git("show", "bot/one:done.txt")).toBe("done");
  expect(read(join(box.dir, "prompt"))).toContain("Keep it short.");
});

// A spare's key depends on the machine, and its check on change times, so a rebuilt spare may rightly go unused.
test("a spare is listed, an install's stamp makes another, and start gives working dependencies", async () => {
  const box = new Rebuilt("dependencies");
  expect(await box.json("doctor")).toMatchObject(box.reported.doctor);
  await box.json("remove", "installed", "immovable");
  expect(await box.json("doctor")).toMatchObject({ problems: [], spares: [{ label: "npm" }, { label: "npm" }] });
  const { path, setup } = await box.json("start", "fresh");
  expect(setup.status).toBe("ok");
  expect(read(join(path, "node_modules/tiny/index.js"))).toBe('module.exports = "tiny";\n');
});

test("the schedule is found, its cron line sweeps every known repository, and it can be removed", async () => {
  const box = new Rebuilt("schedule");
  expect(await box.json("schedule", "status")).toMatchObject(box.reported.status);
  const table = join(box.dir, "crontab");
  const [others, entry] = read(table).split("\n");
  const repositories = [box.root, join(box.dir, "second")];
  const withBranch = () => repositories.filter((root) => gitIn(root, "branch", "--list", "landed"));
  expect(withBranch()).toEqual(repositories);
  execFileSync("/bin/sh", ["-c", entry.split(" ").slice(5).join(" ")], { env: { GIT_CONFIG_NOSYSTEM: "1" } });
  expect(withBranch()).toEqual([]);
  expect((await box.json("sweep", "--everywhere")).repositories.map(({ root }) => root)).toEqual(repositories);

  expect(await box.json("schedule", "remove")).toMatchObject({ installed: false, changed: true });
  expect(read(table)).toBe(`${others}\n`);
});
