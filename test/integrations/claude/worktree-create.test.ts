import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { baseRefOf, settingsFiles } from "../../../src/integrations/claude/settings.js";
import { gitIn, read, Sandbox, script, tempDir, write } from "../../support/sandbox.js";

const setting = (baseRef) => JSON.stringify({ worktree: { baseRef } });

async function create(box, name, { cwd = box.root, env = {} } = {}) {
  const result = await box.spawn(["hook", "worktree-create"], { input: JSON.stringify({ name, cwd }), env }).done;
  return { ...result, path: result.stdout.trim() };
}

const headOf = (path) => gitIn(path, "rev-parse", "HEAD");

function withPullRequest(box) {
  const head = box.teammate("theirs", "theirs.txt", "theirs\n");
  gitIn(box.origin, "update-ref", "refs/pull/7/head", head);
  return head;
}

test("each settings file overrides those below it", () => {
  const dir = tempDir();
  const lowestFirst = [
    "repo/sub/.claude/settings.json",
    "repo/sub/.claude/settings.local.json",
    "repo/.claude/settings.local.json",
    "managed/managed-settings.json",
    "managed/managed-settings.d/10-first.json",
    "managed/managed-settings.d/20-second.json",
  ];
  const current = () => baseRefOf(settingsFiles(join(dir, "repo/sub"), join(dir, "repo"), join(dir, "managed")));
  expect(current()).toBe("fresh");
  for (const [index, file] of lowestFirst.entries()) {
    const value = index % 2 ? "fresh" : "head";
    write(join(dir, file), setting(value));
    expect(current(), file).toBe(value);
  }
});

test.each(["", "{", "null", '{"worktree":7}', setting("misspelt")])("a file that holds %j is passed over", (text) => {
  const dir = tempDir();
  const saved = write(join(dir, "saved"), `\ufeff${setting("head")}\r\n`);
  expect(baseRefOf([write(join(dir, "broken"), text), dir, saved])).toBe("head");
});

test("with head, a worktree starts at the session's commit, even behind the remote, and lands on its branch", async () => {
  const box = new Sandbox();
  box.git("checkout", "-qb", "feature");
  const head = box.commit("feature.txt", "feature\n");
  box.commit("later.txt", "later\n");
  box.git("push", "-q", "origin", "feature");
  box.git("reset", "-q", "--hard", head);
  const env = { CLAUDE_CONFIG_DIR: join(box.dir, "claude") };
  write(join(box.dir, "claude/settings.json"), setting("head"));

  const { path } = await create(box, "a", { env });
  expect(headOf(path)).toBe(head);
  expect((await box.coppice("list", "--json")).json().worktrees[1]).toMatchObject({ base: "feature" });
  expect(headOf((await create(box, "b")).path)).toBe(box.git("rev-parse", "main"));

  const work = box.commit("work.txt", "work\n", path);
  box.git("checkout", "-q", "--detach");
  expect(await create(box, "a", { env })).toMatchObject({ path, stderr: "" });
  expect([headOf(path), headOf((await create(box, "detached", { env })).path)]).toEqual([work, head]);
  expect(headOf((await create(box, "nested", { cwd: path, env })).path)).toBe(work);
});

test("a fork's pull request gets no setup, and neither does a worktree started from its head", async () => {
  const box = new Sandbox();
  box.configure('setup = "touch $T/set-up"');
  write(join(box.root, ".env"), "KEY=1\n");
  write(join(box.root, ".claude/settings.local.json"), setting("head"));
  const head = withPullRequest(box);
  const { path } = await create(box, "pr-7");
  const nested = (await create(box, "agent-1", { cwd: path })).path;
  expect([headOf(path), headOf(nested)]).toEqual([head, head]);
  expect([join(box.dir, "set-up"), join(path, ".env"), join(nested, ".env")].filter(existsSync)).toEqual([]);
});

test("a pull request that does not exist is a failure, and a name that only begins like one is a name", async () => {
  const box = new Sandbox();
  expect(await create(box, "pr-8")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("pull request 8"),
  });
  expect(headOf((await create(box, "pr-8-notes")).path)).toBe(headOf(box.root));
});

test("beside a broken config, the post-checkout hook runs by the usual rules, and a later start sets up", async () => {
  const box = new Sandbox();
  write(join(box.root, ".coppice.toml"), "dir = ");
  script(join(box.root, ".git/hooks/post-checkout"), 'git branch --show-current >>"$T/hooked"; exit 1');
  const head = withPullRequest(box);
  expect(headOf((await create(box, "pr-7")).path)).toBe(head);
  const { code, path } = await create(box, "a");
  expect([code, read(join(box.dir, "hooked"))]).toEqual([0, "worktree-a\n"]);

  write(join(box.root, ".coppice.toml"), 'setup = "touch set-up.db"');
  await box.coppice("start", "worktree-a");
  expect(existsSync(join(path, "set-up.db"))).toBe(true);
});
