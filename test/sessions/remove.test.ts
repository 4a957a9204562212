import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { occupy } from "../support/library.js";
import { connected } from "../support/mcp.js";
import { eventually, installed, read, script, write } from "../support/sandbox.js";
import { isAlive, SessionBox } from "../support/sessions.js";

describe.runIf(installed("tmux"))("a worktree with an agent", () => {
  test("is landed and removed with its idle agent, and what that left running", async () => {
    const box = new SessionBox();
    const path = await box.talk("a");
    box.commit("a.txt", "work\n", path);
    await box.json("send", "a", 'run setsid sleep 600 & echo $! >"$T/server"');
    const { worktrees } = await box.json("wait", "a");
    expect(await box.json("finish", "a", "--merge")).toMatchObject({ worktree: { action: "removed" } });
    expect([worktrees[0].agent.pid, box.noted("server").trim()].map(isAlive)).toEqual([false, false]);
    expect(existsSync(join(box.root, ".git/worktrees/a"))).toBe(false);
  });

  test.each([
    ["work", "working", "coppice wait a"],
    ["ask Which?", "waiting", "coppice attach a"],
  ])("is preserved after %j", async (message, state, hint) => {
    const box = new SessionBox();
    await box.talk("a");
    await box.json("send", "a", message);
    await box.becomes("a", state);
    for (const command of [
      ["remove", "a"],
      ["finish", "a", "--discard", "--confirm", "a"],
    ]) {
      const { code, all } = await box.coppice(...command);
      expect([code, all]).toEqual([1, expect.stringContaining(`its agent, talker, is ${state}`)]);
      expect(all).toContain(hint);
    }
    expect((await box.agent("a")).state).toBe(state);
  });

  test("keeps its idle agent through a sweep, a dry run and a removal that something else refuses", async () => {
    const box = new SessionBox();
    const path = await box.talk("a");
    await box.json("sweep", "--min-age", "0");
    expect((await box.json("remove", "a", "--dry-run")).worktrees).toMatchObject([{ action: "removed" }]);
    const other = occupy(path);
    expect((await box.coppice("remove", "a")).all).toContain(`in use by sleep (${other.pid})`);
    other.kill();
    write(join(path, "notes.txt"), "mine\n");
    expect((await box.coppice("remove", "a")).all).toContain("notes.txt");
    expect((await box.agent("a")).state).toBe("idle");
  });

  test("stays if its agent writes a file as it is ended", async () => {
    const box = new SessionBox();
    const command = 'trap "echo last >words.txt; exit" TERM HUP; coppice report idle; while :; do sleep 0.05; done';
    const { path } = await box.json("start", "a", "-d", "--agent-command", command);
    await box.becomes("a", "idle");
    expect((await box.coppice("remove", "a")).code).toBe(1);
    expect(read(join(path, "words.txt"))).toBe("last\n");
  });

  test("can be finished by that agent, whose later reports bring nothing back", async () => {
    const box = new SessionBox();
    const path = await box.talk("a");
    box.commit("a.txt", "work\n", path);
    await box.json(
      "send",
      "a",
      'run coppice finish --merge </dev/null; code=$?; coppice report idle; echo $code >"$T/code"',
    );
    await eventually(() => box.noted("code"));
    expect([box.noted("code"), box.branches()]).toEqual(["0\n", ["main"]]);
    expect(existsSync(join(box.root, ".git/worktrees/a"))).toBe(false);
  });

  test("remembers its agent through a removal and a restore", async () => {
    const box = new SessionBox();
    await box.talk("a");
    await box.json("remove", "a");
    await box.json("restore");
    expect(await box.agent("a")).toMatchObject({ name: "talker", state: "exited" });
  });

  test("has a damaged record named by doctor, which deletes it only once the agent has gone", async () => {
    const box = new SessionBox();
    await box.talk("a");
    const record = write(join(box.root, ".git/worktrees/a/coppice-agents/session.json"), "");
    expect((await box.coppice("doctor", "--fix")).all).toContain("coppice stop a");
    await box.json("stop", "a");
    write(record, "");
    await box.json("doctor", "--fix");
    expect(await box.agent("a")).toBeNull();
  });

  test("is led by another agent through MCP", async () => {
    const box = new SessionBox();
    script(join(box.dir, "bin/aider"), "exec talker");
    const { call } = await connected(box);
    expect(await call("start", { branch: "a", agent: "aider" })).toMatchObject({
      agent: { name: "aider", hosted: true },
    });
    expect(await call("send", { worktree: "a", text: "ask Which key?" })).toMatchObject({ isError: false });
    const waiting = { worktrees: [{ agent: { state: "waiting", message: "Which key?" } }], timedOut: false };
    expect(await call("wait")).toMatchObject(waiting);
    expect((await call("peek", { worktree: "a" })).screen).toContain("talker is listening");
    expect(await call("stop", { worktrees: ["a"] })).toMatchObject({ worktrees: [{ stopped: true }] });
    expect((await call("list")).worktrees.map(({ agent }) => agent?.state)).toEqual([undefined, "exited"]);
    expect(await call("report", { state: "working" })).toMatchObject({ agent: { state: "working", hosted: false } });
  });
});

test("notify hears of a run's end", async () => {
  const box = new SessionBox();
  box.configure(`notify = 'echo "$COPPICE_EVENT $COPPICE_BRANCH $COPPICE_MESSAGE" >>"$T/notes"'`);
  await box.json("run", write(join(box.dir, "tasks.yaml"), "tasks:\n  - {title: One, run: echo 1 >one}\n"));
  await eventually(() => box.noted("notes"));
  expect(box.noted("notes")).toBe("run main 1 landed.\n");
});
