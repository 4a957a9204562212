import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mockGitHub } from "../support/mock-github.js";
import { gitIn, installed, Sandbox, write } from "../support/sandbox.js";

/** `child` is stacked on `parent`, and neither is pushed. */
async function stack(prepare = (_box) => {}) {
  const [box, github] = [new Sandbox(), await mockGitHub()];
  Object.assign(box.env, github.env);
  prepare(box);
  for (const args of [["parent"], ["child", "parent"]])
    box.commit(`${args[0]}.txt`, "work", (await box.coppice("start", ...args)).stdout.trim());
  const publish = (...flags) => box.coppice("finish", "child", "--pr", ...flags);
  const onRemote = () => gitIn(box.origin, "for-each-ref", "--format=%(refname:short)").split("\n");
  return { box, github, publish, onRemote };
}

/** What a squash merge on the forge does. */
const squashOnForge = (box) => box.teammate("main", "parent.txt", "work");

describe.skipIf(!installed("gh"))("a stacked branch's pull request", () => {
  test("targets its parent, and follows it to the base with its own commits only", async () => {
    const { box, github, publish, onRemote } = await stack();
    expect((await publish()).code).toBe(0);
    expect([onRemote(), github.created]).toMatchObject([["child", "main", "parent"], [{ base: "parent" }]]);
    box.commit("parent.txt", "reviewed", join(box.worktreesDir, "parent"));
    box.teammate("main", "parent.txt", "reviewed");
    expect((await publish("--rebase")).stderr).toContain("now targets main");
    expect(github.created).toMatchObject([{ base: "main" }]);
    expect(gitIn(box.origin, "log", "--format=%s", "main..child")).toBe("Write child.txt");
  });

  test.each(["at once", "after a sweep"])("moves in a sync, %s", async (when) => {
    const { box, github, publish } = await stack();
    await publish();
    squashOnForge(box);
    if (when !== "at once") {
      box.git("fetch", "-q");
      await box.coppice("sweep");
    }
    expect((await box.coppice("sync", "--all", "--push")).code).toBe(0);
    expect(github.created).toMatchObject([{ base: "main" }]);
    expect(gitIn(box.origin, "log", "--format=%s", "main..child")).toBe("Write child.txt");
  });

  test("stays where the user has aimed it", async () => {
    const { box, github, publish } = await stack();
    await publish();
    github.created[0].base = "release";
    squashOnForge(box);
    expect((await publish()).stderr).toContain("gh pr edit 1 --base main");
    expect(github.created).toMatchObject([{ base: "release" }]);
  });

  test("never forces its parent, and pushes one again that the remote has lost", async () => {
    const { box, github, publish, onRemote } = await stack();
    box.teammate("parent", "theirs.txt", "text");
    expect(await publish()).toMatchObject({ code: 1, stderr: expect.stringContaining("coppice sync parent --push") });
    expect([onRemote(), github.created]).toEqual([["main", "parent"], []]);
    gitIn(box.origin, "branch", "-D", "parent");
    expect([(await publish()).code, onRemote()]).toEqual([0, ["child", "main", "parent"]]);
  });

  test("moves when its parent's landing is pushed, and not before", async () => {
    const { box, github, publish } = await stack();
    await publish();
    await box.coppice("finish", "parent", "--merge");
    expect(github.created).toMatchObject([{ base: "parent" }]);
    await box.coppice("finish", "parent", "--merge", "--push");
    expect(github.created).toMatchObject([{ base: "main" }]);
  });

  test("opened by hand, it moves too; and a failure to move it is only a warning", async () => {
    const { box, github } = await stack();
    box.git("push", "-q", "origin", "parent", "child");
    github.addPullRequest({ branch: "child", base: "parent" });
    github.refusal = "Not today";
    const { code, stderr } = await box.coppice("finish", "parent", "--merge", "--push");
    expect([code, /Not today.*gh pr edit 1 --base main/s.test(stderr)]).toEqual([0, true]);
  });

  test("costs no call of the forge if the branch was never pushed", async () => {
    const { box, github } = await stack();
    expect([(await box.coppice("finish", "parent", "--merge", "--push")).code, github.calls]).toEqual([0, []]);
  });

  test("moves before its parent is deleted on the remote, or else the parent stays", async () => {
    const { box, github, publish, onRemote } = await stack();
    await publish();
    const discard = () => box.coppice("finish", "parent", "--discard", "--confirm=parent", "--confirm-remote=parent");
    github.trouble = "down";
    expect([(await discard()).code, onRemote(), box.worktreeCount()]).toEqual([1, ["child", "main", "parent"], 3]);
    github.trouble = undefined;
    expect([(await discard()).code, onRemote(), github.created[0].base]).toEqual([0, ["child", "main"], "main"]);
  });

  test("changes nothing, here or on the remote, while the forge fails", async () => {
    const { box, github, publish, onRemote } = await stack();
    box.commit("more.txt", "text", join(box.worktreesDir, "parent"));
    const before = box.snapshot();
    const said = { expired: "refused gh's credentials", "rate-limit": "rate limit", stopped: "cannot be reached" };
    for (const [trouble, words] of Object.entries(said)) {
      if (trouble === "stopped") github.stop();
      else github.trouble = trouble;
      expect(await publish("--rebase")).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
    }
    expect([box.snapshot(), onRemote()]).toEqual([before, ["main"]]);
  });

  test("in a fork it targets the upstream base, whose pull requests and issues are the project's", async () => {
    const { box, github, publish, onRemote } = await stack((box) => {
      gitIn(box.dir, "clone", "-q", "--bare", box.origin, "theirs.git");
      box.git("remote", "add", "theirs", "unset");
      for (const [remote, owner] of Object.entries({ origin: "me", theirs: "acme" })) {
        box.git("remote", "set-url", remote, `https://github.com/${owner}/shop.git`);
        const path = remote === "origin" ? box.origin : join(box.dir, "theirs.git");
        box.git("config", `url.${path}.insteadOf`, `https://github.com/${owner}/shop.git`);
      }
      write(join(box.root, ".coppice.toml"), 'base = "theirs/main"\n');
      box.env.GH_REPO = "";
    });
    expect((await publish()).stderr).toContain("parent is in your fork");
    expect([onRemote(), github.created]).toMatchObject([["child", "main"], [{ owner: "me", base: "main" }]]);

    const { number } = github.addPullRequest({ branch: "fix" });
    box.git("push", "-q", "theirs", `parent:refs/pull/${number}/head`);
    const started = (await box.coppice("start", "--pr", `${number}`, "--json")).json();
    expect(started).toMatchObject({ branch: "pr-2", base: "theirs/main", commit: box.git("rev-parse", "parent") });

    github.addIssue({ title: "Wanted" });
    const ran = await box.coppice("run", "--issues", "--push", "--agent-command", "echo done > wanted.txt");
    expect([ran.code, gitIn(box.origin, "log", "-1", "--format=%s", "main"), github.closed]).toEqual([0, "Wanted", []]);
  });
});
