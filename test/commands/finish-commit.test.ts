import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tryLock } from "../../src/base/lock.js";
import { finish, finishState } from "../../src/index.js";
import { finishLock } from "../../src/repo/locks.js";
import { occupy } from "../support/library.js";
import { gitIn, Sandbox, script, write } from "../support/sandbox.js";

async function withEdits(config = "") {
  const box = new Sandbox();
  write(join(box.root, "local.txt"), "secret\n");
  box.commit(".gitignore", "local.txt\n");
  box.configure(`include = ["local.txt"]\n${config}`);
  const { path } = (await box.coppice("start", "job", "--json")).json();
  write(join(path, "new.txt"), "new\n");
  const merge = (options = {}) =>
    finish({ cwd: box.root, worktree: "job", outcome: "merge", commit: true, ...options });
  return { box, path, merge };
}

test("lands the uncommitted work, but no included file and no other repository", async () => {
  const { box, path, merge } = await withEdits();
  write(join(path, ".gitignore"), "");
  gitIn(path, "add", "local.txt");
  gitIn(path, "clone", "-q", box.origin, "vendor");
  const result = await merge({ message: "Add it" });
  expect(box.git("show", "--name-only", "--format=%s", "main")).toBe("Add it\n\n.gitignore\nnew.txt");
  expect(result).toMatchObject({ committed: gitIn(path, "rev-parse", "HEAD"), error: { code: "preserved" } });
  expect(gitIn(path, "status", "--porcelain")).toBe("?? local.txt\n?? vendor/");
});

test("commits nothing that was not shown, that is half done, or that a hook refuses, and leaves the index", async () => {
  const { box, path, merge } = await withEdits("pre_commit = true");
  const head = gitIn(path, "rev-parse", "HEAD");
  const agent = occupy(box.dir);
  const report = (state) => box.spawn(["report", state, "--pid", String(agent.pid)], { cwd: path }).done;
  await report("working");
  await expect(merge()).rejects.toThrow("is working");
  await report("idle");
  await expect(merge({ uncommitted: [] })).rejects.toThrow("has changed since it was shown");
  await expect(merge({ head: box.git("rev-parse", "main^") })).rejects.toThrow("newer commit");
  const hook = script(join(box.root, ".git/hooks/pre-commit"), "echo not tidy >&2; exit 1");
  await expect(merge()).rejects.toThrow("not tidy");
  rmSync(hook);
  expect([gitIn(path, "rev-parse", "HEAD"), gitIn(path, "status", "--porcelain")]).toEqual([head, "?? new.txt"]);

  // An agent that is at work may finish its own worktree.
  await box.spawn(["report", "working", "--pid", String(process.pid)], { cwd: path }).done;
  expect((await merge()).commit).toBe(box.git("rev-parse", "main"));
});

test("refuses a paused merge, and the conflict markers that one has left", async () => {
  const { box, path, merge } = await withEdits();
  box.commit("lines.txt", "theirs\n", path);
  box.commit("lines.txt", "ours\n");
  expect(() => gitIn(path, "merge", "main")).toThrow();
  await expect(merge()).rejects.toThrow("merge is paused");
  gitIn(path, "merge", "--quit");
  await expect(merge()).rejects.toThrow("conflict markers");
  expect(gitIn(path, "status", "--porcelain")).toBe("UU lines.txt\n?? new.txt");
});

test("a failure after the commit names it, and the same command then lands a detached worktree's work", async () => {
  const { box, path } = await withEdits();
  gitIn(path, "switch", "-q", "--detach");
  gitIn(path, "commit", "-q", "--allow-empty", "-m", "Add it\n\nBecause.");
  const merge = () => box.coppice("finish", path, "--merge", "--commit", "--verify", 'test -e "$T/green"');
  const failed = await merge();
  expect(failed.stderr).toContain(`work is now the commit ${gitIn(path, "rev-parse", "--short=7", "HEAD")}`);
  expect([failed.code, gitIn(path, "status", "--porcelain")]).toEqual([1, ""]);
  write(join(box.dir, "green"), "");
  expect(await merge()).toMatchObject({ code: 0, stderr: expect.stringContaining("--commit has no effect") });
  expect(box.git("show", "--name-only", "--format=%B", "main")).toBe("Add it\n\nBecause.\n\n\nnew.txt");
  expect(existsSync(path)).toBe(false);
});

test("commits before a pull request, and not before any other end", async () => {
  const { box, path } = await withEdits();
  expect((await box.coppice("finish", "job", "--keep", "--commit")).stderr).toContain("--commit has no effect");
  expect(gitIn(path, "status", "--porcelain")).toBe("?? new.txt");
  const { code, stderr } = await box.coppice("finish", "job", "--pr", "--commit", "-m", "Add it");
  expect([code, stderr.includes("no effect")]).toEqual([0, false]);
  expect(gitIn(box.origin, "show", "--name-only", "--format=%s", "job")).toBe("Add it\n\nnew.txt");
});

test("leaves secrets in the worktree, and skips pre-commit unless it is asked for", async () => {
  const { box, path } = await withEdits();
  script(join(box.root, ".git/hooks/pre-commit"), "exit 1");
  script(join(box.root, ".git/hooks/commit-msg"), 'echo "Seen: yes" >> "$1"');
  write(join(path, ".env.production"), "KEY=1\n");
  gitIn(path, "add", ".env.production");
  const { stderr } = await box.coppice("finish", "job", "--merge", "--commit", "-m", "Add it");
  expect(stderr).toMatch(/hook is skipped.*Left out of the commit: \.env\.production \(/s);
  expect(gitIn(path, "show", "--name-only", "--format=%B")).toBe("Add it\nSeen: yes\n\n\nnew.txt");
  expect(gitIn(path, "status", "--porcelain")).toBe("?? .env.production");
});

test("with pre_commit, the hook may refuse or fix the squash of commits that it never saw", async () => {
  const { box, path, merge } = await withEdits("pre_commit = true");
  box.commit("new.txt", "new\n", path);
  const hook = script(join(box.root, ".git/hooks/pre-commit"), "git diff --cached --name-only; exit 1");
  await expect(merge({ commit: false })).rejects.toThrow("refused the commit: new.txt");
  script(hook, "echo tidy > new.txt");
  await merge({ commit: false });
  expect([box.git("show", "main:new.txt"), box.worktreeCount()]).toEqual(["tidy", 1]);
});

test("work with no commit is named after the first prompt, until a reset", async () => {
  const box = new Sandbox();
  const start = async (...args) => (await box.coppice("start", "--json", ...args)).json();
  const { path, branch } = await start("--prompt", "\n# Add search\nUse the index.");
  const message = async () => (await finishState({ cwd: path })).message;
  await box.coppice("start", branch, "--agent-command", "true", "--prompt", "Go on");
  expect(await message()).toBe("Add search");
  await start(branch, "--reset", "--prompt", "Goes to no agent");
  expect(await message()).toBe(branch);
  await box.coppice("start", branch, "--agent-command", "echo 1 > new.txt", "--prompt", "Search ".repeat(20));
  await finish({ cwd: box.root, worktree: branch, outcome: "merge", commit: true });
  expect(box.git("log", "-1", "--format=%s", "main")).toBe(`${"Search ".repeat(10).trim()}…`);
});

test("`.` in a subdirectory takes turns with a finish that names the worktree", async () => {
  const { box, path, merge } = await withEdits();
  write(join(path, "deep/more.txt"), "more\n");
  const other = await tryLock(finishLock({ stateDir: join(box.root, ".git/coppice") }, path));
  let waited = false;
  const onEvent = ({ message = "" }) => {
    if (!message.includes("Waiting for another finish")) return;
    waited = true;
    other.release();
  };
  await merge({ cwd: join(path, "deep"), worktree: ".", message: "Add it", onEvent });
  expect(waited).toBe(true);
});
