// `finish` and `run` land by the same steps, so each rule here is tried through both.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { RunSandbox } from "../support/runs.js";
import { gitIn, read, script, write } from "../support/sandbox.js";

/** Each makes a change by a shell line, and lands it with these flags.  */
const WAYS = {
  async finish(box, change, flags = []) {
    const path = (await box.coppice("start", "work", "--no-setup")).stdout.trim();
    await box.coppice("exec", "work", "--", "sh", "-c", `${change}; git add -A; git commit -qm Work`);
    expect(gitIn(path, "log", "-1", "--format=%s")).toBe("Work");
    return box.coppice("finish", "work", ...(flags.includes("--pr") ? [] : ["--merge"]), ...flags);
  },
  run: (box, change, flags = []) => box.tasks({ work: change }).coppice("run", box.file, ...flags),
};

function trackHook(box, name, body) {
  script(join(box.root, ".githooks", name), body);
  box.git("add", ".githooks");
  box.git("commit", "-qm", "Add a hook");
  box.git("push", "-q");
  box.git("config", "core.hooksPath", ".githooks");
}

/** The local main has secret.txt, in a commit that the remote has replaced by one with mended.txt. */
function replaceByForce(box) {
  box.teammate("mended", "mended.txt", "mended\n");
  box.commit("secret.txt", "secret\n");
  box.git("push", "-q");
  gitIn(box.origin, "update-ref", "refs/heads/main", "mended");
}

describe.each(Object.entries(WAYS))("%s", (_, land) => {
  test.each(["--push", "--pr"])("%s obeys a pre-push hook under a relative hooks path", async (flag) => {
    const box = new RunSandbox();
    trackHook(box, "pre-push", 'test -f lines.txt && echo "refused in a checkout" >&2; exit 1');
    const before = gitIn(box.origin, "for-each-ref");
    const { code, all } = await land(box, "echo a > a.txt", [flag]);
    expect([code, gitIn(box.origin, "for-each-ref")]).toEqual([1, before]);
    expect(all).toContain("refused in a checkout");
  });

  test("fetches from and pushes to a remote with a relative URL", async () => {
    const box = new RunSandbox();
    box.git("remote", "set-url", "origin", "../origin.git");
    const theirs = box.teammate("main", "theirs.txt", "theirs\n");
    const { code, all } = await land(box, "echo a > a.txt", ["--push"]);
    expect([code, gitIn(box.origin, "rev-parse", "main^")]).toEqual([0, theirs]);
    expect(all).not.toContain("Could not fetch");
  });

  test("the hint for a push that was overtaken gets the work onto the remote", async () => {
    const box = new RunSandbox();
    box.teammate("later", "theirs.txt", "theirs\n");
    const verify = 'test ! -e a.txt || git --git-dir="$T/origin.git" update-ref refs/heads/main later';
    const { code, stderr } = await land(box, "echo a > a.txt", ["--push", "--verify", verify]);
    expect(code).toBe(1);
    await box.coppice("exec", "main", "--", "sh", "-c", `cd /; ${/newer commits: (.*)/.exec(stderr)[1]}`);
    expect(gitIn(box.origin, "ls-tree", "--name-only", "main").split("\n")).toEqual(
      expect.arrayContaining(["a.txt", "theirs.txt"]),
    );
  });

  test("--push does not bring back a commit that was taken off the remote, until the user has pushed it", async () => {
    const box = new RunSandbox();
    const before = box.git("rev-parse", "main");
    box.teammate("main", "secret.txt", "secret\n");
    box.git("pull", "-q");
    gitIn(box.origin, "update-ref", "refs/heads/main", before);
    const { code, stderr } = await land(box, "echo a > a.txt", ["--push"]);
    expect([code, gitIn(box.origin, "rev-parse", "main"), box.git("show", "main:a.txt")]).toEqual([1, before, "a"]);
    expect(box.git(.../\(git (log .*)\)/.exec(stderr)[1].split(" "), "--format=%s")).toBe("Write secret.txt");
    box.git("push", "-q");
    expect((await land(box, "echo b > b.txt", ["--push"])).code).toBe(0);
  });

  test("the hint after a forced push that replaced a commit gets the work onto the remote without it", async () => {
    const box = new RunSandbox();
    replaceByForce(box);
    const { code, stderr } = await land(box, "echo a > a.txt", ["--push"]);
    expect(code).toBe(1);
    await box.coppice("exec", "main", "--", "sh", "-c", `cd /; ${/without them: (.*)/.exec(stderr)[1]}`);
    expect(gitIn(box.origin, "ls-tree", "--name-only", "main")).toBe(".gitignore\na.txt\nlines.txt\nmended.txt");
  });

  test("--push does not bring back a commit that is taken off the remote during the verify", async () => {
    const box = new RunSandbox();
    const before = box.git("rev-parse", "main");
    box.teammate("main", "secret.txt", "secret\n");
    const withdraw = `git --git-dir="$T/origin.git" update-ref refs/heads/main ${before}`;
    const { code, stderr } = await land(box, "touch a", ["--push", "--verify", withdraw]);
    expect([code, gitIn(box.origin, "rev-parse", "main")]).toEqual([1, before]);
    expect(stderr).toContain("was rewritten");
  });

  test("--pr makes the branch track the remote's, and warns of the base's unpushed commits", async () => {
    const box = new RunSandbox();
    box.commit("local.txt", "not pushed\n");
    const { code, stderr } = await land(box, "echo a > a.txt", ["--pr"]);
    const branch = box.branches().find((name) => name.endsWith("work"));
    expect([code, box.git("rev-parse", "--abbrev-ref", `${branch}@{upstream}`)]).toEqual([0, `origin/${branch}`]);
    expect(stderr).toContain("includes 1 commit of main not yet pushed");
  });

  test.each([
    ["setup", (box) => box.configure('setup = "cp schema.txt client.db"'), "client.db"],
    [
      "a setup that spares its own output",
      (box) => box.configure('setup = "mkdir node_modules && cp schema.txt node_modules/client"'),
      "node_modules/client",
    ],
    [
      "the post-checkout hook",
      (box) => script(join(box.root, ".git/hooks/post-checkout"), "cp schema.txt client.db"),
      "client.db",
    ],
    [
      "an install script",
      (box) => {
        box.commit(
          "package.json",
          JSON.stringify({ name: "shop", scripts: { postinstall: "cp schema.txt client.db" } }),
        );
        box.commit(
          "package-lock.json",
          JSON.stringify({ name: "shop", lockfileVersion: 3, packages: { "": { name: "shop" } } }),
        );
      },
      "client.db",
    ],
  ])("verify sees what %s makes of the very commit", async (_, arrange, generated) => {
    const box = new RunSandbox();
    box.commit("schema.txt", "good\n");
    arrange(box);
    const verify = `cat ${generated} >> "$T/seen"; grep -q good ${generated}`;
    const { code } = await land(box, "echo broken > schema.txt", ["--verify", verify]);
    expect([code, box.git("show", "main:schema.txt")]).toEqual([1, "good"]);
    // A run verifies its base first. After a failure it tries once more, and then checks that the base is not to blame.
    expect(read(box.at("seen"))).toMatch(/^(broken\n|good\nbroken\nbroken\ngood\n)$/);
  });
});

test("with no setup, one worktree serves every verify, with the included files and without the last one's output", async () => {
  const box = new RunSandbox().tasks({ a: "touch a", b: "touch b" });
  write(join(box.root, ".env"), "SECRET=1");
  const verify = 'pwd >> "$T/places"; test -f .env && test ! -e made.db && touch made.db';
  expect((await box.run("-j", "1", "--verify", verify)).ok).toBe(true);
  const places = read(box.at("places")).trim().split("\n");
  expect([places.length, new Set(places).size]).toEqual([3, 1]);
});

test("verify gets each commit's own submodules", async () => {
  const box = new RunSandbox();
  const lib = box.at("lib");
  gitIn(box.dir, "init", "-q", lib);
  box.commit("state", "good\n", lib);
  box.git("submodule", "-q", "add", lib, "lib");
  box.git("commit", "-qm", "Add a submodule");
  box.commit("state", "broken\n", lib);
  const { tasks } = await box
    .tasks({ bump: "git -C lib pull -q origin main" })
    .run("--verify", "grep -q good lib/state");
  expect(tasks[0]).toMatchObject({ status: "failed", reason: expect.stringContaining("Verify fails") });
});

test("merging a fork's branch runs verify, and none of its setup, hook or teardown", async () => {
  const box = new RunSandbox();
  box.configure(["setup", "teardown", "verify"].map((key) => `${key} = "echo ${key} >> $T/ran"`).join("\n"));
  box.worked("theirs");
  box.git("config", "branch.theirs.coppiceUntrusted", "true");
  script(join(box.root, ".git/hooks/post-checkout"), 'echo hook >> "$T/ran"');
  expect((await box.coppice("finish", "theirs", "--merge")).code).toBe(0);
  expect([read(box.at("ran")), existsSync(join(box.root, "theirs.txt"))]).toEqual(["verify\n", true]);
});

test("a forced push is noticed where git keeps no reflogs, as in a bare repository", async () => {
  const box = new RunSandbox();
  const before = box.git("rev-parse", "main");
  box.teammate("main", "secret.txt", "secret\n");
  box.git("pull", "-q");
  box.git("config", "core.logAllRefUpdates", "false");
  rmSync(join(box.root, ".git/logs"), { recursive: true, force: true });
  gitIn(box.origin, "update-ref", "refs/heads/main", before);
  const { code, stderr } = await WAYS.finish(box, "touch a", ["--push"]);
  expect([code, gitIn(box.origin, "rev-parse", "main")]).toEqual([1, before]);
  expect(stderr).toContain("was rewritten");
});

test("the hint to catch up leaves out a commit that a forced push replaced", async () => {
  const box = new RunSandbox();
  replaceByForce(box);
  const { stderr } = await WAYS.finish(box, "touch a");
  await box.coppice("exec", "main", "--", "sh", "-c", /To catch up.*: (git -C .*)/.exec(stderr)[1]);
  expect(box.git("ls-files")).toBe(".gitignore\na\nlines.txt\nmended.txt");
});

test("a shallow clone that is only behind is not called diverged", async () => {
  const box = new RunSandbox();
  box.commit("work.txt", "work\n", (await box.coppice("start", "work")).stdout.trim());
  for (const name of ["one.txt", "two.txt"]) box.teammate("main", name, "text\n");
  box.git("fetch", "-q", "--depth", "1");
  const { code, stderr } = await box.coppice("finish", "work", "--merge");
  expect([code, stderr]).toEqual([0, expect.stringMatching(/shallow clone lacks.*git fetch --unshallow/s)]);
  expect(stderr).not.toContain("diverged");
});
