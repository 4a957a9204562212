import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff, doctor, finish, init, list, start, sweep } from "../../src/index.js";
import { baseNamed } from "../../src/repo/bases.js";
import { openProject } from "../../src/repo/project.js";
import { RunSandbox, statuses } from "../support/runs.js";
import { gitIn, read, write } from "../support/sandbox.js";

/** A clone of a fork, `origin`. The upstream repository has moved on, and has never been fetched. */
class Fork extends RunSandbox {
  upstream = this.at("upstream.git");
  maintainer = this.at("maintainer");
  events = [];
  options = { cwd: this.root, onEvent: (event) => this.events.push(event) };

  constructor(config = 'base = "upstream/main"') {
    super();
    gitIn(this.dir, "clone", "-q", "--bare", this.origin, this.upstream);
    gitIn(this.dir, "clone", "-q", this.upstream, this.maintainer);
    this.git("remote", "add", "upstream", this.upstream);
    write(join(this.root, ".coppice.toml"), `${config}\n`);
    this.fresh = this.maintain("fresh.txt");
  }

  fresh: string;

  maintain(file, content = "by the maintainer\n") {
    const commit = this.commit(file, content, this.maintainer);
    gitIn(this.maintainer, "push", "-q");
    return commit;
  }

  start = (branch, more = {}) => start({ ...this.options, branch, ...more });
  finish = (worktree, outcome, more = {}) => finish({ ...this.options, worktree, outcome, ...more });

  async work(branch, more = {}) {
    const { path } = await this.start(branch, more);
    this.commit(`${branch}.txt`, `${branch}\n`, path);
    return path;
  }

  warnings = () => this.events.flatMap(({ type, message }) => (type === "warning" ? message : []));
  refsOf = (repository) => gitIn(repository, "for-each-ref", "--format=%(refname:short) %(objectname)");
}

test("a name means a remote's branch unless a branch has that whole name, and its label means the same again", async () => {
  const box = new Fork();
  box.git("remote", "add", "team", box.upstream);
  box.git("config", "remote.team/eu.url", box.upstream);
  box.git("config", "branch.next.remote", "upstream");
  box.git("config", "branch.next.merge", "refs/heads/next");
  const project = await openProject(box.options);
  const refs = new Map([
    ["refs/heads/team/local", "1"],
    ["refs/remotes/origin/team/pushed", "2"],
  ]);
  const cases = {
    main: ["main", "upstream", "upstream/main"],
    "refs/remotes/upstream/main": ["main", "upstream", "upstream/main"],
    "origin/main": ["main", "origin", "origin/main"],
    "origin/develop": ["develop", "origin", "develop"],
    next: ["next", "upstream", "next"],
    "team/eu/main": ["main", "team/eu", "team/eu/main"],
    "team/local": ["team/local", "origin", "team/local"],
    "refs/remotes/team/local": ["local", "team", "refs/remotes/team/local"],
    "team/pushed": ["team/pushed", "origin", "team/pushed"],
  };
  for (const [given, expected] of Object.entries(cases)) {
    const base = baseNamed(project, refs, given);
    expect([base.name, base.remoteName, base.label], given).toEqual(expected);
    expect(baseNamed(project, refs, base.label)).toEqual(base);
  }
});

test("a branch starts upstream, is measured there, and is swept once it is squashed there", async () => {
  const box = new Fork("");
  const path = await box.work("fix", { base: "upstream/main" });
  expect(box.git("rev-parse", "fix^")).toBe(box.fresh);
  expect(box.git("config", "branch.fix.coppicebase")).toBe("upstream/main");
  expect((await list(box.options)).worktrees[1]).toMatchObject({ base: "upstream/main", ahead: 1, behind: 0 });
  expect((await diff({ ...box.options, worktree: "fix" })).files.map((file) => file.path)).toEqual(["fix.txt"]);
  const echo = await box.coppice("exec", "fix", "--", "sh", "-c", 'echo "$COPPICE_BASE $CONDUCTOR_DEFAULT_BRANCH"');
  expect(echo.stdout).toBe("upstream/main main\n");

  box.maintain("fix.txt", "fix\n");
  box.git("fetch", "-q", "upstream");
  await sweep({ ...box.options, minAge: 0 });
  expect(existsSync(path)).toBe(false);
  expect(box.branches()).toEqual(["main"]);
});

test("a branch that remembers a plain main has the config's base", async () => {
  const box = new Fork();
  box.worked("old");
  box.git("config", "branch.old.coppicebase", "main");
  box.commit("mine.txt", "only on the local main\n");
  expect(await box.start("old", { reset: true })).toMatchObject({ base: "upstream/main", commit: box.fresh });
});

test("a merge lands on the local main, and --push takes that to the fork, although main tracks upstream", async () => {
  const box = new Fork('base = "main"');
  box.git("config", "branch.main.remote", "upstream");
  await box.work("fix");
  const newer = box.maintain("newer.txt");
  const before = box.refsOf(box.upstream);
  const { base, commit, pushed } = await box.finish("fix", "merge", { push: true, base: "upstream/main" });
  expect({ base, pushed }).toEqual({ base: "main", pushed: true });
  expect(box.git("rev-parse", "main", "main^")).toBe(`${commit}\n${newer}`);
  expect(box.branches()).toEqual(["main"]);
  expect(box.refsOf(box.origin)).toBe(`main ${commit}`);
  expect(box.refsOf(box.upstream)).toBe(before);
});

test("a branch is pushed to, fetched from and deleted on its push remote", async () => {
  const box = new Fork("");
  // The other usual layout: origin is the upstream repository.
  box.git("remote", "set-url", "origin", box.upstream);
  box.git("remote", "add", "mine", box.origin);
  box.git("config", "remote.pushDefault", "mine");
  const spare = box.at("spare.git");
  gitIn(box.dir, "init", "-q", "--bare", spare);
  box.git("remote", "add", "spare", spare);
  const before = box.refsOf(box.upstream);
  const elsewhere = box.teammate("elsewhere", "elsewhere.txt", "from another machine\n");
  expect(await box.start("elsewhere")).toMatchObject({ from: "mine/elsewhere", commit: elsewhere });

  await box.work("one");
  await box.work("two");
  expect(box.git("rev-parse", "one^")).toBe(box.fresh);
  box.git("config", "branch.two.pushRemote", "spare");
  for (const name of ["one", "two"]) await box.finish(name, "pr");
  expect(box.refsOf(box.origin)).toMatch(/^one /m);
  expect(box.refsOf(spare)).toMatch(/^two \w+$/);
  await box.finish("two", "discard", { confirm: "two", confirmRemote: "two" });
  expect(box.refsOf(spare)).toBe("");
  expect(box.refsOf(box.upstream)).toBe(before);
});

test("runs land on the local main, build on each other, and resume", async () => {
  const box = new Fork();
  const before = box.refsOf(box.upstream);
  expect(statuses(await box.tasks({ a: "test -e fresh.txt && echo a > a.txt" }).run())).toEqual({ a: "landed" });
  // An untracked file in the way stops the landing.
  const obstacle = write(join(box.root, "b.txt"), "in the way\n");
  const stopped = await box.tasks({ b: 'test -e a.txt && echo "$COPPICE_BASE" > b.txt' }).run();
  expect(statuses(stopped)).toEqual({ b: "ready" });
  rmSync(obstacle);
  expect(statuses(await box.run("--resume", "--push"))).toEqual({ b: "landed" });
  expect(read(obstacle)).toBe("upstream/main\n");
  expect(box.branches()).toEqual(["main"]);
  expect(box.refsOf(box.origin)).toBe(`main ${box.git("rev-parse", "main")}`);
  expect(box.refsOf(box.upstream)).toBe(before);
});

test("the base's own branch starts upstream, and no branch may hide the base", async () => {
  const box = new Fork();
  box.git("switch", "-q", "--detach");
  box.git("branch", "-D", "main");
  expect(await box.start("main")).toMatchObject({ commit: box.fresh });
  await expect(box.start("upstream/main")).rejects.toMatchObject({
    code: "branch-clash",
    hint: expect.stringContaining("coppice start fix-login --base upstream/main"),
  });
  box.git("branch", "upstream/main");
  expect(JSON.stringify(await doctor(box.options))).toContain("git branch --move upstream/main");
});

test("an upstream that is unreachable, not fetched or not there is named, with what to do", async () => {
  const box = new Fork();
  expect(JSON.stringify(await doctor(box.options))).toContain("git fetch upstream main");
  box.git("remote", "set-url", "upstream", box.at("nowhere.git"));
  const pushed = box.teammate("pushed", "pushed.txt", "on the fork\n");
  expect(await box.start("pushed")).toMatchObject({ commit: pushed, base: "upstream/main" });
  expect(box.warnings()[0]).toContain("Could not fetch from upstream");
  expect(await box.start("new")).toMatchObject({ from: "main", base: "upstream/main" });
  expect(box.warnings()).toContain("upstream/main is not known here, so this starts from the local main.");
  box.git("remote", "remove", "upstream");
  await expect(box.start("other")).rejects.toMatchObject({ hint: expect.stringContaining("git remote add upstream") });
});

test("a branch of yours is not taken for a pull request's because both have upstream commits that the fork lacks", async () => {
  const box = new Fork();
  await box.work("mine");
  box.commit("theirs.txt", "a stranger's\n", box.maintainer);
  for (const repository of [box.origin, box.upstream])
    gitIn(box.maintainer, "push", "-q", repository, "HEAD:refs/pull/7/head");
  await box.start("mine", { pr: 7 });
  expect(box.git("config", "--list")).not.toContain("coppiceuntrusted");
});

test("init takes the base from a remote called upstream", async () => {
  const box = new Fork();
  rmSync(join(box.root, ".coppice.toml"));
  box.git("fetch", "-q", "upstream");
  expect(read((await init(box.options)).path)).toContain('\nbase = "upstream/main"\n');
});

test("a commit that upstream has withdrawn is not pushed to the fork", async () => {
  const box = new Fork();
  box.maintain("secret.txt");
  box.git("pull", "-q", "upstream", "main");
  gitIn(box.upstream, "update-ref", "refs/heads/main", box.fresh);
  await box.work("fix");
  const before = box.refsOf(box.origin);
  const { error } = await box.finish("fix", "merge", { push: true });
  expect([error.message, box.refsOf(box.origin)]).toEqual([
    expect.stringContaining("upstream/main was rewritten"),
    before,
  ]);
  await box.coppice("exec", "main", "--", "sh", "-c", /without them: (.*)/.exec(error.hint)[1]);
  expect(gitIn(box.origin, "log", "--format=%s", `${box.fresh}..main`)).toBe("Write fix.txt");
});

test("nor is one that upstream withdraws during the verify", async () => {
  const box = new Fork();
  box.maintain("secret.txt");
  box.git("pull", "-q", "upstream", "main");
  await box.work("fix");
  const before = box.refsOf(box.origin);
  const verify = `git --git-dir="$T/upstream.git" update-ref refs/heads/main ${box.fresh}`;
  const { code, stderr } = await box.coppice("finish", "fix", "--merge", "--push", "--verify", verify);
  expect([code, box.refsOf(box.origin)]).toEqual([1, before]);
  expect(stderr).toContain("upstream/main was rewritten");
});
