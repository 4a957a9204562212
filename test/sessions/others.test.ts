import { spawn } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, installed, script, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";

/** Runs a script under an agent's name, as the user would in another terminal. */
function runByHand(box, name, cwd) {
  const child = spawn(script(join(box.dir, "bin", name), "read line"), { cwd });
  onTestFinished(() => void child.kill());
  return child;
}

function withClaudeHome() {
  const box = new SessionBox();
  const home = join(box.dir, "claude");
  box.env.CLAUDE_CONFIG_DIR = home;
  const publish = (pid, fields) =>
    write(join(home, `sessions/${pid}.json`), JSON.stringify({ sessionId: "one", startedAt: Date.now(), ...fields }));
  return { box, home, publish };
}

describe("an agent that coppice did not start", () => {
  test("a Claude has the state that it publishes, in its own worktree, while its process lives", async () => {
    const { box, publish } = withClaudeHome();
    const cwd = box.worktree("a");
    const claude = runByHand(box, "claude", cwd);
    publish(claude.pid, { cwd, status: "waiting", waitingFor: "dialog open" });
    expect(await box.agent("a")).toMatchObject({ name: "claude", state: "waiting", hosted: false, pid: claude.pid });
    expect(await box.agent("main")).toBeNull();
    expect((await box.json("wait", "main")).worktrees[0].agent).toBeNull();

    // Its hooks have said that it waits, and none fires on an approval.
    await box.spawn(["report", "waiting", "--pid", String(claude.pid)], { cwd }).done;
    publish(claude.pid, { cwd, status: "busy" });
    expect(await box.agent("a")).toMatchObject({ state: "working" });
    claude.kill("SIGKILL");
    await box.becomes("a", "exited");
  });

  test("a record counts for nothing once another process has its id", async () => {
    const { box, publish } = withClaudeHome();
    publish(process.pid, { cwd: box.worktree("a"), status: "busy", startedAt: 1, procStart: "1" });
    expect(await box.agent("a")).toBeNull();
  });

  test("any other known agent is unknown until it reports", async () => {
    const box = new SessionBox();
    const cwd = box.worktree("a");
    const { pid } = runByHand(box, "aider", cwd);
    runByHand(box, "editor", box.worktree("b"));
    expect(await box.agent("a")).toMatchObject({ name: "aider", state: "unknown", hosted: false, pid });
    expect(await box.agent("b")).toBeNull();
    await box.spawn(["report", "idle", "--pid", String(pid)], { cwd }).done;
    expect(await box.agent("a")).toMatchObject({ state: "idle", pid });
  });

  test("one in the foreground ends with its terminal, and no second is resumed beside it", async () => {
    const box = new SessionBox();
    script(join(box.dir, "bin/opencode"), 'echo >"$T/started"; while :; do sleep 0.1; done');
    const { child, done } = box.spawn(["start", "a", "--agent", "opencode"]);
    await eventually(() => box.noted("started"));
    expect((await box.coppice("send", "a", "Go on")).stderr).toContain("a terminal that coppice did not open");
    child.kill("SIGHUP");
    await done;
    expect(await box.agent("a")).toBeNull();
  });

  test.runIf(installed("tmux"))("send goes on with a conversation that a Claude had there", async () => {
    const { box, home } = withClaudeHome();
    const cwd = box.worktree("a");
    script(join(box.dir, "bin/claude"), 'echo "$@" >"$T/args"; exec cat');
    expect((await box.coppice("send", "a", "Go on")).code).toBe(1);
    const file = join(home, "projects", cwd.replace(/[^a-z\d]/gi, "-"), "one.jsonl");
    write(file, `${JSON.stringify({ type: "user", cwd, entrypoint: "cli" })}\n`);
    expect(await box.json("send", "a", "Go on")).toMatchObject({ resumed: true });
    await eventually(() => box.noted("args"));
    expect(box.noted("args")).toMatch(/^--resume one .* -- Go on\n$/);
  });
});
