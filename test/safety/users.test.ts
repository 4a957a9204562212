// Which processes in a worktree keep it from being removed.
import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Grove, occupy, there } from "../support/library.js";
import { isAlive } from "../support/runs.js";
import { eventually, installed, read, script, write } from "../support/sandbox.js";

/** Ends, with the test, the process whose id a script wrote to `$T/NAME`. */
function notedProcess(g, name) {
  const pid = Number(read(join(g.dir, name)));
  onTestFinished(() => void (isAlive(pid) && process.kill(pid, "SIGKILL")));
  return pid;
}

/**
 * Runs a stand-in for an agent in `cwd`. `children` is code that starts its children with `child(...)`, which takes the
 * arguments of `spawn`. Once they run, it calls `command` in a shell with a session of its own, as real agents do.
 */
function agent(g, cwd, children, command = "coppice remove a", name = "some-agent") {
  const file = write(
    join(g.dir, name),
    `const { spawn, spawnSync } = require("node:child_process");
    const started = [];
    const child = (...args) => started.push(spawn(...args));
    ${children}
    setTimeout(() => {
      const options = { stdio: ["ignore", "inherit", "inherit"], detached: true };
      const { status } = spawnSync("sh", ["-c", process.argv[2]], options);
      for (const one of started) one.kill();
      process.exit(status);
    }, 300);`,
  );
  const { status, stdout, stderr } = spawnSync(process.execPath, [file, command], {
    cwd,
    env: g.env,
    encoding: "utf8",
  });
  return { status, said: stdout + stderr };
}

describe("the caller", () => {
  test.each([
    'coppice remove a 2>&1 | tee "$T/log" | tail -n 5',
    'sh -c "coppice remove a; true" | cat',
    '(said=$(coppice remove a); echo "$said") | cat',
    "yes | cat | coppice remove a",
  ])("its pipeline is no user: %s", (line) => {
    const g = new Grove();
    const path = g.worktree("a");
    g.sh(line, path);
    expect(there(path)).toBe(false);
  });

  test("another pipeline of the same shell is a user, and so is the middle of it", () => {
    const g = new Grove();
    const line = "sh -c 'echo $$ >\"$T/pid\"; exec sleep 600' | cat | wc -c >/dev/null &";
    const said = g.sh(`${line} sleep 0.3; coppice remove a | cat; kill "$(cat "$T/pid")"`, g.worktree("a"));
    expect(said).toMatch(/in use by sleep \(\d+\), cat \(\d+\), wc/);
  });

  test("its agent's stdio servers are no users, nor their wrappers and children, nor caffeinate", () => {
    const g = new Grove();
    const path = g.worktree("a");
    fs.symlinkSync("/bin/sleep", join(g.dir, "bin/caffeinate"));
    const children = `child("cat");
      child("sh", ["-c", "sleep 600 >/dev/null & cat; kill $!"]);
      child("caffeinate", ["600"], { stdio: "ignore" });`;
    expect(agent(g, path, children).status).toBe(0);
    expect(there(path)).toBe(false);
  });

  test("nor are they once the agent has left the worktree", () => {
    const g = new Grove();
    const leave = `child("cat"); process.chdir(${JSON.stringify(g.root)});`;
    expect(agent(g, g.worktree("a"), leave, "coppice sweep --min-age 0", "claude").status).toBe(0);
    expect(g.worktreeCount()).toBe(1);
  });

  test("nor when the agent calls through coppice mcp", () => {
    const g = new Grove();
    const path = g.worktree("a");
    const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
    const requests = [
      { id: 1, method: "initialize", params: hello },
      { method: "notifications/initialized" },
      { id: 2, method: "tools/call", params: { name: "remove", arguments: { worktrees: ["a"] } } },
    ].map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`);
    const children = `child("cat"); child("sh", ["-c", "coppice mcp; true"]);
      started[1].stdin.write(${JSON.stringify(requests.join(""))});`;
    const wait = `for n in $(seq 300); do [ -e "$T/repo/.git/worktrees/a" ] || break; sleep 0.1; done`;
    agent(g, path, `${children} process.chdir("/");`, wait, "claude");
    expect(there(path)).toBe(false);
  });

  test.each([
    ["with no input", 'child("sleep", ["600"], { stdio: ["ignore", "pipe", "pipe"] })'],
    ["in a session of its own", 'child("sleep", ["600"], { detached: true })'],
    ["on the agent's own streams", 'child("sleep", ["600"], { stdio: "inherit" })'],
  ])("what its agent runs in the background is a user: %s", (_how, children) => {
    const g = new Grove();
    const { status, said } = agent(g, g.worktree("a"), `child("cat"); ${children};`);
    expect([status, said]).toEqual([1, expect.stringMatching(/in use by sleep \(\d+\)$/m)]);
  });

  test("what the calling shell runs in the background is a user", () => {
    const g = new Grove();
    const { said } = agent(g, g.worktree("a"), "", "sleep 600 & coppice remove a; kill $!");
    expect(said).toContain("in use by sleep");
  });

  test("a child that a program sent to work in the worktree is a user, pipes or not", () => {
    const g = new Grove();
    const children = `child("cat", { cwd: ${JSON.stringify(g.worktree("a"))} });`;
    expect(agent(g, g.root, children).said).toContain("in use by cat");
  });

  test("an agent that its agent started is a user", () => {
    const g = new Grove();
    script(join(g.dir, "bin/gemini"), "read -r line");
    expect(agent(g, g.worktree("a"), 'child("gemini");').said).toContain("in use by");
  });

  test("the servers of another agent are users", async () => {
    const g = new Grove();
    const code = `require("node:child_process").spawn("cat", { cwd: process.argv[2] }).on("spawn", () => console.log())`;
    const other = spawn(process.execPath, [write(join(g.dir, "claude"), code), g.worktree("a")]);
    onTestFinished(() => void other.kill());
    await new Promise((started) => other.stdout.once("data", started));
    expect((await g.coppice("remove", "a")).all).toContain("in use by cat");
  });
});

describe.skipIf(!installed("tmux"))("a shared daemon", () => {
  const tmuxOf = (g) => {
    onTestFinished(() => void spawnSync("tmux", ["-S", join(g.dir, "tmux"), "kill-server"]));
    return 'tmux -S "$T/tmux"';
  };

  test("is no user and lives on, but what it runs in the worktree is a user", async () => {
    const g = new Grove();
    const tmux = tmuxOf(g);
    g.sh(`${tmux} new-session -d -s away -c / sleep 600`, g.worktree("a"));
    g.sh(`${tmux} new-session -d -s busy sleep 600`, g.worktree("b"));
    expect(await g.fates()).toEqual({ a: "removed", b: "in-use" });
    expect(g.sh(`${tmux} list-sessions -F '#S'`)).toBe("away\nbusy\n");
  });

  test("outlives the command that started it, with all that it runs", async () => {
    const g = new Grove();
    const tmux = tmuxOf(g);
    g.settings(`verify = '''${tmux} new-session -d -s away -c / sleep 600'''`);
    g.worked("a");
    expect((await g.coppice("finish", "a", "--merge")).code).toBe(0);
    expect([g.worktreeCount(), g.sh(`${tmux} list-sessions -F '#S'`)]).toEqual([1, "away\n"]);
  });

  test("may run a server for setup, which teardown stops", async () => {
    const g = new Grove();
    const tmux = tmuxOf(g);
    g.settings(`setup = '${tmux} new-session -d -s app sleep 600'\nteardown = '${tmux} kill-session -t app'`);
    await g.coppice("start", "a");
    expect((await g.coppice("remove", "a")).code).toBe(0);
  });
});

describe("what setup started", () => {
  const SERVER = 'env -i sleep 600 >/dev/null 2>&1 & echo $! >"$T/server"';
  const STOP = 'kill "$(cat "$T/server")"';

  async function started(setup, teardown?) {
    const g = new Grove();
    g.settings(`setup = '''${setup}'''\n${teardown ? `teardown = '''${teardown}'''` : ""}`);
    const { path } = (await g.coppice("start", "a", "--json")).json();
    return { g, path, server: notedProcess(g, "server") };
  }

  test("is left to teardown, and has time to exit", async () => {
    const slow = `(trap "sleep 0.5; exit" TERM; while :; do sleep 0.1; done) >/dev/null 2>&1 & echo $! >"$T/server"`;
    const { g, path, server } = await started(slow, STOP);
    expect((await g.coppice("remove", "a")).code).toBe(0);
    expect([there(path), isAlive(server)]).toEqual([false, false]);
  });

  test.skipIf(!installed("valkey-server"))("is known though it left its group and its environment", async () => {
    const valkey = 'valkey-server --port 0 --unixsocket "$T/socket" --save "" --daemonize yes --pidfile "$T/server"';
    const { g, path } = await started(`${valkey}; until [ -s "$T/server" ]; do sleep 0.05; done`, STOP);
    expect((await g.coppice("remove", "a")).code).toBe(0);
    expect(there(path)).toBe(false);
  });

  test("is known though the daemon that runs it answered before it had begun", async () => {
    const g = new Grove();
    const [fifo, pidFile, begun] = ["fifo", "server", "begun"].map((name) => join(g.dir, name));
    spawnSync("mkfifo", [fifo]);
    const slowTmux = join(g.dir, "slow/tmux");
    script(slowTmux, 'read -r place <"$1"; (sleep 0.5; cd "$place"; : >"$3"; exec sleep 600) & echo $! >"$2"; wait');
    const daemon = spawn(slowTmux, [fifo, pidFile, begun], { cwd: g.dir, detached: true, stdio: "ignore" });
    onTestFinished(() => void daemon.kill());
    const setup = 'pwd >"$T/fifo"; until [ -s "$T/server" ]; do sleep 0.01; done';
    g.settings(`setup = '''${setup}'''\nteardown = '''${STOP}'''`);
    await g.coppice("start", "a");
    const server = notedProcess(g, "server");
    await eventually(() => there(begun));
    expect([(await g.coppice("remove", "a")).code, isAlive(server)]).toEqual([0, false]);
  });

  test("keeps the worktree and lives on if teardown does not stop it", async () => {
    const { g, path, server } = await started(SERVER, "true");
    const { code, all } = await g.coppice("remove", "a");
    expect(all).toContain(`in use by sleep (${server}), which setup started and teardown did not stop`);
    expect(all).toContain(`kill ${server}`);
    expect([code, there(path), isAlive(server)]).toEqual([1, true, true]);
  });

  test("is a user if there is no teardown", async () => {
    const { g } = await started(SERVER);
    expect((await g.coppice("sweep", "--dry-run", "--min-age", "0")).all).toContain("in use by sleep");
  });

  test("is not stopped while somebody else works there", async () => {
    const { g, path, server } = await started(SERVER, STOP);
    const { pid } = occupy(path);
    expect((await g.coppice("remove", "a")).all).toContain(`in use by sleep (${pid})\n`);
    expect(isAlive(server)).toBe(true);
  });

  test.each([STOP, "true"])("in a scratch worktree is ended only after the teardown `%s`", async (teardown) => {
    const g = new Grove();
    g.settings(`setup = '${SERVER}'\nteardown = '${teardown}'\nverify = "true"`);
    g.worked("a");
    await g.coppice("finish", "a", "--merge");
    expect([isAlive(notedProcess(g, "server")), g.git("worktree", "list")]).toEqual([
      false,
      expect.not.stringContaining("verify"),
    ]);
  });
});

test.each(["café 日本", "back\\slash\\x41", "new\nline\u0001"])("a user is seen under the path %j", async (name) => {
  const g = new Grove();
  const path = g.worktree("a", join(g.dir, name));
  occupy(path);
  expect((await g.coppice("remove", "a")).all).toContain("in use by sleep");
});

test.each(["ps", "lsof"])("without /proc, a worktree stays if %s fails", async (program) => {
  const g = new Grove();
  const path = g.worktree("a");
  occupy(path);
  script(join(g.dir, "bin", program), "echo Not permitted >&2; exit 1");
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "../support/without-proc.cjs"))}` };
  const { code } = await g.spawn(["remove", "a"], { env }).done;
  expect([code, there(path)]).toEqual([1, true]);
});
