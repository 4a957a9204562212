import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connected } from "../support/mcp.js";
import { BIN, eventually, read, Sandbox, write } from "../support/sandbox.js";

const slowTask = (box) =>
  write(
    join(box.dir, "tasks.json"),
    JSON.stringify({
      tasks: [
        { id: "slow", title: "Slow", run: `echo noise; echo $$ >"$T/pid"; test -e "$T/go" || sleep 100; echo 1 >one` },
      ],
    }),
  );

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("the tools say which of them only read, and which remove things", async () => {
  const { tools } = await connected(new Sandbox());
  const named = (chosen) => tools.filter(chosen).map(({ name }) => name);
  expect(named(({ outputSchema }) => outputSchema)).toHaveLength(tools.length);
  expect(named(({ annotations }) => annotations.readOnlyHint)).toEqual([
    "list",
    "diff",
    "status",
    "wait",
    "peek",
    "env",
    "logs",
  ]);
  expect(named(({ annotations }) => annotations.destructiveHint)).toEqual([
    "sync",
    "finish",
    "remove",
    "sweep",
    "run",
    "retry",
    "stop",
    "down",
  ]);
});

test("a worktree is started, listed, looked at and merged", async () => {
  const box = new Sandbox();
  write(join(box.root, ".coppice.toml"), 'setup = "echo noise; exit 3"\n');
  const { call } = await connected(box, box.dir);
  expect(await call("list")).toMatchObject({ isError: true, text: expect.stringContaining("not-a-repository") });
  const directory = "repo";
  const { path, setup, warnings } = await call("start", { directory, branch: "a" });
  expect([setup.status, warnings.length > 0]).toEqual(["failed", true]);
  box.commit("a.txt", "a\n", path);
  const before = box.snapshot();
  expect((await call("list", { directory })).worktrees[1]).toMatchObject({ path, branch: "a", ahead: 1 });
  expect((await call("finish", { directory, worktree: "a" })).state).toMatchObject({ ahead: 1, landed: false });
  expect(box.snapshot()).toBe(before);
  expect(await call("finish", { directory, worktree: "a", outcome: "merge" })).toMatchObject({ isError: false });
  expect([read(join(box.root, "a.txt")), existsSync(path)]).toEqual(["a\n", false]);
});

test("a discard needs its confirmation, and is undone even if the server started in that worktree", async () => {
  const box = new Sandbox();
  const path = box.worked("a");
  write(join(path, "draft.txt"), "draft\n");
  const { call } = await connected(box, path);
  expect(await call("remove", { worktrees: ["a"] })).toMatchObject({
    isError: true,
    worktrees: [{ reason: "uncommitted" }],
  });
  for (const confirm of [undefined, "b"])
    expect((await call("finish", { outcome: "discard", confirm })).text).toContain("confirmation-needed");
  expect((await call("finish", { outcome: "discard", confirm: "a" })).worktree.action).toBe("removed");
  expect((await call("restore")).restored).toMatchObject([{ path }]);
  expect(read(join(path, "draft.txt"))).toBe("draft\n");
});

test("the server goes on in the main checkout after another process has removed its worktree", async () => {
  const box = new Sandbox();
  const path = box.worktree("a");
  const { call } = await connected(box, path);
  expect((await call("list")).worktrees).toHaveLength(2);
  box.git("worktree", "remove", path);
  expect((await call("list")).worktrees).toMatchObject([{ path: box.root, current: true }]);
});

test("hints in results, warnings and errors run in the directory that the call named", async () => {
  const box = new Sandbox();
  write(join(box.worked("a"), "draft.txt"), "draft\n");
  const { call } = await connected(box, box.dir);
  const directory = "repo";
  const there = `coppice -C ${box.root} `;
  expect((await call("remove", { directory, worktrees: ["a"] })).worktrees[0].hint).toContain(there);
  box.git("branch", "other");
  expect((await call("start", { directory, branch: "a", base: "other" })).warnings.join()).toContain(`${there}start a`);

  const wrongId = await call("restore", { directory, target: "no-such-id" });
  expect([wrongId.isError, JSON.parse(wrongId.text).error]).toEqual([
    true,
    {
      code: "nothing-to-restore",
      message: 'Nothing to restore for "no-such-id".',
      hint: `See what can be restored: ${there}log`,
    },
  ]);
});

test("start runs the tests when asked for a baseline", async () => {
  const box = new Sandbox();
  box.configure('verify = "echo broken; exit 1"');
  const { baseline } = await (await connected(box)).call("start", { branch: "a", baseline: true });
  expect([baseline.status, read(baseline.log)]).toEqual(["failed", expect.stringContaining("broken\n")]);
});

test("sweep reports progress, and refuses arguments that it does not understand", async () => {
  const box = new Sandbox();
  box.worktree("a");
  const { call } = await connected(box);
  for (const wrong of [{ minAge: "0", dry_run: true }, { minAge: "5" }])
    expect((await call("sweep", wrong)).isError).toBe(true);
  expect(box.worktreeCount()).toBe(2);
  const messages = [];
  const { counts } = await call("sweep", { minAge: "0" }, { onprogress: ({ message }) => messages.push(message) });
  expect([counts.removed, messages]).toEqual([1, ["Sweeping 1/1"]]);
});

test("a cancelled run stops its task, and can be resumed", async () => {
  const box = new Sandbox();
  const { call } = await connected(box);
  const abort = new AbortController();
  const running = call("run", { tasks: slowTask(box) }, { signal: abort.signal }).catch(() => "cancelled");
  await eventually(() => existsSync(join(box.dir, "pid")));
  expect(await call("status")).toMatchObject({ state: "running", tasks: [{ id: "slow", status: "running" }] });
  abort.abort();
  expect(await running).toBe("cancelled");
  await eventually(async () => (await call("status")).state === "unfinished");
  expect(isAlive(Number(read(join(box.dir, "pid"))))).toBe(false);
  write(join(box.dir, "go"), "");
  expect(await call("run", { resume: true })).toMatchObject({ ok: true, tasks: [{ status: "landed" }] });
});

test.each(["closing stdin", "SIGTERM"])("stdout holds only messages, and %s ends a busy server", async (ending) => {
  const box = new Sandbox();
  const child = spawn(process.execPath, [BIN, "mcp", "-v", "--json"], { cwd: box.root, env: box.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  let stdout = "";
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  child.stdin.write("not json\n");
  const params = { name: "run", arguments: { tasks: slowTask(box) }, _meta: { progressToken: 1 } };
  send({ id: 2, method: "tools/call", params });
  await eventually(() => existsSync(join(box.dir, "pid")));
  if (ending === "SIGTERM") child.kill(ending);
  else child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
  expect(isAlive(Number(read(join(box.dir, "pid"))))).toBe(false);
  expect(stdout).toContain("slow: running");
  for (const line of stdout.trimEnd().split("\n")) expect(JSON.parse(line).jsonrpc).toBe("2.0");
});

test("a long diff comes in pages, and can be narrowed to a directory", async () => {
  const box = new Sandbox();
  write(join(box.worked("a"), "src/long.txt"), `${"a line of text\n".repeat(3000)}the end\n`);
  const { call } = await connected(box);
  const first = await call("diff", { worktree: "a", path: "src" });
  expect([first.files.length, first.patch.length, first.nextOffset]).toEqual([1, 30_000, 30_000]);
  const last = await call("diff", { worktree: "a", path: "src", offset: first.nextOffset });
  expect([last.patch.slice(-9), last.nextOffset]).toEqual(["+the end\n", null]);
  expect(await call("compare")).toMatchObject({ isError: true, text: expect.stringContaining("no attempts") });
});
