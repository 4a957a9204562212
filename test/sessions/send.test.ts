import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../src/base/files.js";
import { eventually, installed, script, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";

/** Takes its terminal as the real agents do: raw, with pastes marked. It is slow to begin. */
const EDITOR = `setTimeout(() => {
  process.stdin.setRawMode(true).on("data", (data) => require("fs").appendFileSync(process.env.T + "/raw", data));
  process.stdout.write("\\x1b[?2004h> ");
}, 700);`;

describe.runIf(installed("tmux"))("send", () => {
  test("reaches a program that reads lines as one line, however long and whatever it holds", async () => {
    const box = new SessionBox();
    await box.talk("a");
    const long = "ü界x".repeat(17_000);
    const input = `\ufeffC-c Enter #{pane_id}\r\n\r\n\x03\x04\x1b[201~"it's"\t${long};\n`;
    expect((await box.spawn(["send", "a"], { input }).done).code).toBe(0);
    await box.json("wait", "a");
    expect(box.noted("heard")).toBe(`C-c Enter #{pane_id} "it's"\t${long};\n`);
  });

  test("waits for a program to take its terminal, and gives it several lines as one paste", async () => {
    const box = new SessionBox();
    write(join(box.dir, "editor.cjs"), EDITOR);
    await box.json("start", "a", "-d", "--agent-command", 'exec node "$T/editor.cjs"');
    await box.json("send", "a", "one\ntwo");
    await eventually(() => box.noted("raw").endsWith("~\r"));
    expect(box.noted("raw")).toBe("\x1b[200~one\rtwo\x1b[201~\r");
  });

  test("arrives while the user scrolls, and never mixes two messages", async () => {
    const box = new SessionBox();
    await box.talk("a");
    box.tmux("copy-mode");
    await Promise.all(["one", "two", "three"].map((text) => box.json("send", "a", text)));
    await eventually(() => box.noted("heard").split("\n").length === 4);
    expect(box.noted("heard").split("\n").sort()).toEqual(["", "one", "three", "two"]);
  });

  test("types nothing into a dialog", async () => {
    const box = new SessionBox();
    await box.talk("a");
    await box.json("send", "a", "approve");
    await box.becomes("a", "waiting");
    const result = await box.coppice("send", "a", "--force", "yes");
    expect([result.code, box.noted("heard")]).toEqual([1, "approve\n"]);
    expect(result.stderr).toContain("coppice attach a");
    expect(await box.agent("a")).toMatchObject({ state: "waiting", approval: true, message: "May I?" });
  });

  test("types nothing into a shell that an agent's command has left", async () => {
    const box = new SessionBox();
    await box.json("start", "a", "-d", "--agent-command", "PS1='shell> ' exec bash --norc");
    await eventually(async () => (await box.coppice("peek", "a")).stdout.includes("shell>"));
    const result = await box.coppice("send", "a", "echo typed");
    expect([result.code, (await box.coppice("peek", "a")).stdout]).toEqual([1, "shell>\n"]);
  });

  test("types nothing ahead for a shell that is running a command", async () => {
    const box = new SessionBox();
    await box.json("start", "a", "-d", "--agent-command", "bash --norc");
    box.tmux("send-keys", "sleep 600", "Enter");
    await eventually(() => box.tmux("display-message", "-p", "#{pane_current_command}") === "sleep");
    const result = await box.coppice("send", "a", "echo typed");
    expect([result.code, result.stderr]).toEqual([1, expect.stringContaining("bash, which would run the message")]);
  });

  test("presses no Enter in a dialog that is reported during the paste", async () => {
    const box = new SessionBox();
    // This tmux returns from a paste only once the agent has reported its dialog.
    const untilAsked = 'case "$*" in *paste-buffer*) until [ -e "$T/asked" ]; do sleep 0.1; done ;; esac';
    script(join(box.dir, "bin/tmux"), `${findProgram("tmux")} "$@" || exit\n${untilAsked}`);
    const asks = 'stty raw; coppice report working; head -c 1; coppice report waiting --approval; : >"$T/asked"; cat';
    await box.json("start", "a", "-d", "--agent-command", asks);
    const result = await box.coppice("send", "a", "y");
    expect([result.code, result.stderr]).toEqual([1, expect.stringContaining("was not submitted")]);
    expect(await box.agent("a")).toMatchObject({ state: "waiting", approval: true });
  });

  test("that is killed before Enter leaves no agent working, and can be repeated", async () => {
    const box = new SessionBox();
    const killOnce = 'case "$*" in *paste-buffer*) ! mkdir "$T/killed" 2>/dev/null || kill -9 $PPID ;; esac';
    script(join(box.dir, "bin/tmux"), `${findProgram("tmux")} "$@" || exit\n${killOnce}`);
    await box.talk("a");
    await box.spawn(["send", "a", "hello"]).done;
    expect((await box.becomes("a", "unknown")).message).toContain("may not have arrived");
    await box.json("send", "a", "hello");
    await box.becomes("a", "idle");
    expect(box.noted("heard")).toBe("hello\n");
  });

  test("warns of flags that mean nothing to an agent command, and shows how to send a leading dash", async () => {
    const box = new SessionBox();
    await box.talk("a");
    const { stderr } = await box.coppice("send", "a", "--command", "--force", "hello");
    expect(stderr).toMatch(/--command has no effect.*--force has no effect/s);
    expect((await box.coppice("send", "a", "- one")).stderr).toContain("coppice send a -- '- one'");
  });

  test("offers to open a stopped agent command again, and not the default agent", async () => {
    const box = new SessionBox();
    await box.talk("a", "--", "-x");
    await box.json("stop", "a");
    const { stderr } = await box.coppice("send", "a", "hi");
    expect(stderr).toContain("coppice start a -d --prompt hi --agent-command talker -- -x");
  });

  test("refuses an empty message, one past the limit, and a worktree with no agent", async () => {
    const box = new SessionBox();
    box.worktree("a");
    expect((await box.coppice("send", "a", " \n")).code).toBe(2);
    expect((await box.spawn(["send", "a"], { input: "x".repeat(1_100_000) }).done).stderr).toContain("1 MB");
    const result = await box.coppice("send", "a", "Fix it");
    expect([result.code, result.stderr]).toEqual([1, expect.stringContaining("coppice start a -d --prompt 'Fix it'")]);
    expect((await box.coppice("send", "main", "Fix it")).stderr).toContain("coppice start main -d --unique");
  });
});

describe.runIf(installed("tmux"))("wait", () => {
  test("waits for the turn that send began, for all or for any, and fails at the timeout", async () => {
    const box = new SessionBox();
    await Promise.all([box.talk("a"), box.talk("b")]);
    await box.json("send", "a", "work");
    await box.json("send", "b", "run sleep 1");
    const { worktrees } = await box.json("wait", "--any");
    expect(worktrees.map(({ agent }) => [agent.state, agent.message])).toEqual([
      ["working", null],
      ["idle", "ran"],
    ]);
    expect(await box.coppice("wait", "--timeout", "300ms")).toMatchObject({
      code: 1,
      stdout: "a: working\nb: idle: ran\n",
    });
    process.kill(worktrees[0].agent.pid, "SIGKILL");
    expect((await box.json("wait", "a")).worktrees[0].agent.state).toBe("exited");
  });

  test("never waits for the agent that calls it", async () => {
    const box = new SessionBox();
    await box.talk("a");
    await box.json("send", "a", "run coppice wait");
    expect((await box.becomes("a", "idle")).message).toBe("ran");
  });
});
