import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../src/base/files.js";
import { eventually, installed, script, write } from "../support/sandbox.js";
import { isAlive, SessionBox } from "../support/sessions.js";
import { openTerminal } from "../support/terminal.js";

describe.runIf(installed("tmux"))("start -d", () => {
  test("gives the agent its prompt as text, whatever it holds", async () => {
    const box = new SessionBox();
    const prompt = `$(touch "$T/ran") it's #{pane_id} #(touch "$T/ran") C-c Enter\n${"é".repeat(50_000)};`;
    await box.talk("a", "--prompt", prompt);
    expect(box.noted("prompt")).toBe(prompt);
    expect(fs.existsSync(join(box.dir, "ran"))).toBe(false);
  });

  test("names the window for a branch that reads like a format or a separator", async () => {
    const box = new SessionBox();
    const branch = "x#{pane_id}#(id);";
    await box.talk(branch);
    await eventually(() => box.tmux("list-windows", "-a", "-F", "#W") === `${branch} (idle)`);
    await box.json("send", branch, "work");
    await eventually(() => box.tmux("list-windows", "-a", "-F", "#W") === branch);
  });

  test("opens one agent however often it is repeated or raced, and says what it did not use", async () => {
    const box = new SessionBox();
    const start = (...flags) => box.json("start", "a", "-d", "--agent-command", "talker", ...flags);
    const raced = await Promise.all([start(), start(), start()]);
    expect(raced.filter(({ opened }) => opened)).toHaveLength(1);
    await box.becomes("a", "idle");
    const again = await box.coppice("start", "a", "-d", "--agent-command", "talker", "--prompt", "Do more");
    expect(again.stderr).toContain("coppice send a -- 'Do more'");
    expect((await box.coppice("start", "a", "--agent-command", "true")).stderr).toContain("Another agent is open in a");
    expect(box.noted("pids").trim().split("\n")).toHaveLength(1);
  });

  test("finds its agent again when the branch was named from the prompt", async () => {
    const box = new SessionBox();
    const start = () => box.json("start", "-d", "--agent-command", "talker", "--prompt", "Fix login");
    const raced = await Promise.all([start(), start()]);
    expect(raced.map(({ branch, opened }) => `${branch} ${opened}`).sort()).toEqual([
      "coppice/fix-login false",
      "coppice/fix-login true",
    ]);
    expect(await start()).toMatchObject({ branch: "coppice/fix-login", opened: false });
  });

  test("leaves no secret on disk when it is killed before the pane opens", async () => {
    const box = new SessionBox();
    script(join(box.dir, "bin/tmux"), "kill -9 $PPID");
    await box.spawn(["start", "a", "-d", "--agent-command", "talker"], { env: { TOKEN: "kept-secret" } }).done;
    fs.rmSync(join(box.dir, "bin/tmux"));
    expect(fs.existsSync(join(box.root, ".git/worktrees/a/coppice-agents/session.json"))).toBe(true);
    expect(spawnSync("grep", ["-rl", "kept-secret", box.dir], { encoding: "utf8" }).stdout).toBe("");
    await box.talk("a");
    expect(box.tmux("list-buffers")).toBe("");
  });

  test("takes the state out of the name of a window that outlives the agent", async () => {
    const box = new SessionBox();
    await box.talk("a");
    box.tmux("split-window", "-d", "sleep 600");
    await eventually(() => box.tmux("list-windows", "-a", "-F", "#W") === "a (idle)");
    process.kill((await box.agent("a")).pid, "SIGKILL");
    await eventually(() => box.tmux("list-windows", "-a", "-F", "#W") === "a");
  });

  test("calls an agent unknown once its screen can no longer be read", async () => {
    const box = new SessionBox();
    const title = "Working | 0199aaaa-bbbb-cccc-dddd-ee";
    script(join(box.dir, "bin/codex"), `printf '\\033]2;${title}\\007› Ask Codex to do anything'; exec sleep 600`);
    script(join(box.dir, "bin/tmux"), `[ ! -e "$T/unreachable" ] && exec ${findProgram("tmux")} "$@"`);
    await box.json("start", "a", "-d", "--agent", "codex");
    await box.becomes("a", "working");
    write(join(box.dir, "unreachable"), "");
    await box.becomes("a", "unknown").finally(() => fs.rmSync(join(box.dir, "unreachable")));
  });

  test("opens in the caller's subdirectory, with the caller's environment and not the server's", async () => {
    const box = new SessionBox();
    box.commit("apps/web/page.txt", "page\n");
    await box.spawn(["start", "first", "-d", "--agent-command", "talker"], { env: { OLD: "old", TOKEN: "old" } }).done;
    const command = 'echo "$(pwd -P) [$OLD] $TOKEN $COPPICE_BRANCH $1" >"$T/seen"';
    const options = { cwd: join(box.root, "apps/web"), env: { TOKEN: "new-secret" } };
    const { stdout } = await box.spawn(["start", "a", "-d", "--agent-command", command, "--", "--flag"], options).done;
    await box.becomes("a", "exited");
    expect(box.noted("seen")).toBe(`${stdout.trim()}/apps/web [] new-secret a --flag\n`);
    const stored = fs.readdirSync(join(box.root, ".git/worktrees/a"), { recursive: true, withFileTypes: true });
    for (const entry of stored.filter((file) => file.isFile()))
      expect(fs.readFileSync(join(entry.parentPath, entry.name), "utf8")).not.toContain("new-secret");
  });

  test("opens a window in the user's own tmux, and attach goes to it", async () => {
    const box = new SessionBox();
    const terminal = await openTerminal(box);
    expect((await terminal.run("coppice start a -d --agent-command talker")).code).toBe(0);
    await eventually(() => terminal.tmux("list-windows", "-F", "#W").includes("a (idle)"));
    expect(box.tmux("list-sessions")).toBe("");
    terminal.enter("coppice attach a");
    await terminal.sees("talker is listening");
    await box.json("stop", "a");
    expect(terminal.tmux("list-windows", "-F", "#W")).not.toMatch(/^a/m);
  });

  test("passes over a TMUX whose server has gone", async () => {
    const box = new SessionBox();
    box.env.TMUX = `${box.dir}/gone,1,0`;
    await box.talk("a");
    expect(box.tmux("list-sessions")).toMatch(/^a-/);
  });

  test("refuses a prompt past the limit before it makes anything", async () => {
    const box = new SessionBox();
    const result = await box.coppice("start", "a", "-d", "--agent-command", "talker", "--prompt", "x".repeat(129_000));
    expect([result.code, box.worktreeCount()]).toEqual([2, 1]);
    expect(result.stderr).toContain("128 KB");
  });
});

describe.runIf(installed("tmux"))("a session's end", () => {
  test("stop ends all that the agent started, and keeps the worktree, its last screen and other agents", async () => {
    const box = new SessionBox();
    const path = await box.talk("a");
    const other = 'coppice -C "$COPPICE_ROOT" start b -d --agent-command talker';
    await box.json("send", "a", `run setsid sleep 600 & echo $! >"$T/daemon"; ${other}`);
    await box.json("wait", "a");
    const { pid } = await box.agent("a");
    expect((await box.json("stop", "a")).worktrees).toMatchObject([{ stopped: true, agent: { state: "exited" } }]);
    expect([pid, box.noted("daemon").trim()].map(isAlive)).toEqual([false, false]);
    expect(fs.existsSync(path)).toBe(true);
    expect((await box.coppice("peek", "a")).stdout).toContain("talker is listening");
    expect((await box.json("stop", "a")).worktrees).toMatchObject([{ stopped: false }]);
    await box.becomes("b", "idle");
  });

  test("an agent that fails leaves its exit code and last words", async () => {
    const box = new SessionBox();
    await box.json("start", "a", "-d", "--agent-command", "echo no such model; exit 3");
    await eventually(async () => (await box.agent("a")).message === "exit code 3: no such model");
    expect((await box.coppice("send", "a", "hello")).code).toBe(1);
  });

  test("after tmux is killed, the agent has exited and attach opens it again", async () => {
    const box = new SessionBox();
    await box.talk("a");
    box.tmux("kill-server");
    await box.becomes("a", "exited");
    expect((await box.coppice("attach", "a")).code).toBe(2);
    const terminal = await openTerminal(box, { env: { TMUX_TMPDIR: box.dir } });
    terminal.enter("env -u TMUX coppice attach a");
    await terminal.sees("talker is listening");
    box.tmux("detach-client", "-s", box.tmux("list-sessions", "-F", "#S"));
    expect((await terminal.ended()).code).toBe(0);
    await box.becomes("a", "idle");
  });

  test("an agent that outlives its host is unknown, gets no second one beside it, and can be stopped", async () => {
    const box = new SessionBox();
    await box.json("start", "a", "-d", "--agent-command", 'trap "" HUP; : >"$T/deaf"; exec sleep 600');
    await eventually(() => fs.existsSync(join(box.dir, "deaf")));
    process.kill(Number(box.tmux("list-panes", "-a", "-F", "#{pane_pid}")), "SIGKILL");
    const { pid } = await box.becomes("a", "unknown");
    expect((await box.coppice("start", "a", "-d", "--agent-command", "talker")).stderr).toContain("coppice stop a");
    await box.json("stop", "a");
    expect(isAlive(pid)).toBe(false);
    await box.talk("a");
  });

  test("a copy of the repository leaves the agent alone, and after a move it is unknown and can be stopped", async () => {
    const box = new SessionBox();
    await box.talk("a");
    const { pid } = await box.agent("a");
    const [copy, moved] = [join(box.dir, "copy"), join(box.dir, "moved")];
    fs.cpSync(box.root, copy, { recursive: true });
    expect((await box.spawn(["stop", "a"], { cwd: copy }).done).stdout).toContain("no session");
    expect(isAlive(pid)).toBe(true);
    fs.renameSync(box.root, moved);
    expect((await box.spawn(["wait", "a"], { cwd: moved }).done).stdout).toBe("a: unknown\n");
    await box.spawn(["stop", "a"], { cwd: moved }).done;
    expect([isAlive(pid), fs.existsSync(box.root)]).toEqual([false, false]);
  });

  test("a damaged record is unknown, and stop still finds the agent", async () => {
    const box = new SessionBox();
    await box.talk("a");
    const { pid } = await box.agent("a");
    write(join(box.root, ".git/worktrees/a/coppice-agents/session.json"), "");
    expect(await box.agent("a")).toMatchObject({ state: "unknown", message: expect.stringContaining("damaged") });
    await box.json("stop", "a");
    expect(isAlive(pid)).toBe(false);
    await box.talk("a");
  });
});

test("without tmux, start -d names the install command and makes nothing", async () => {
  const box = new SessionBox();
  fs.symlinkSync(findProgram("git"), join(box.dir, "bin/git"));
  script(join(box.dir, "bin/claude"), "exit 0");
  const result = await box.spawn(["start", "a", "-d"], { env: { PATH: join(box.dir, "bin") } }).done;
  expect([result.code, box.worktreeCount()]).toEqual([1, 1]);
  expect(result.stderr).toMatch(/install tmux/);
});
