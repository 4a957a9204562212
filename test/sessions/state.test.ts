import { spawn } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { changeAfter } from "../../src/sessions/host/rules.js";
import { occupy } from "../support/library.js";
import { eventually, installed, script } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";

describe.runIf(installed("tmux"))("a hosted agent's state", () => {
  test("notify runs once for each change that needs the user, and holds no worktree", async () => {
    const box = new SessionBox();
    box.configure(`notify = 'echo "$COPPICE_BRANCH $COPPICE_EVENT [$COPPICE_MESSAGE] $PWD" >>"$T/notes"'`);
    const notes = () => box.noted("notes").replaceAll(` ${box.root}\n`, "\n").trim().split("\n");
    await box.talk("a");
    await eventually(() => box.noted("notes"));
    await box.json("send", "a", "run coppice report idle; coppice report idle");
    await eventually(async () => (await box.agent("a")).message === "ran");
    await box.json("send", "a", "ask $(id) or `id`?");
    await eventually(() => notes().length === 3);
    await box.json("stop", "a");
    await eventually(() => notes().length === 4);
    expect(notes()).toEqual(["a idle []", "a idle []", "a waiting [$(id) or `id`?]", "a exited []"]);
  });

  test("neither a report nor a screen carries control codes to the user", async () => {
    const box = new SessionBox();
    const command = `printf '\\033[31mred\\033]0;title\\007\\n'; coppice report waiting "$(printf 'a\\033[2J\\nb\\007')"; cat`;
    await box.json("start", "a", "-d", "--agent-command", command);
    expect((await box.becomes("a", "waiting")).message).toBe("a b");
    expect((await box.coppice("peek", "a")).stdout).toBe("red\n");
  });

  test("a command is working until it reports, and a named agent that publishes nothing is unknown", async () => {
    const box = new SessionBox();
    script(join(box.dir, "bin/aider"), "exec cat");
    expect((await box.json("start", "a", "-d", "--agent-command", "cat")).agent).toMatchObject({
      name: "cat",
      state: "working",
    });
    expect((await box.json("start", "b", "-d", "--agent", "aider")).agent).toMatchObject({
      name: "aider",
      state: "unknown",
    });
  });

  test("start -d says when another agent is at work in the worktree", async () => {
    const box = new SessionBox();
    const { pid } = occupy(box.worktree("a"));
    await box.json("report", "working", "-C", join(box.worktreesDir, "a"), "--pid", String(pid));
    const { stderr } = await box.coppice("start", "a", "-d", "--agent-command", "talker");
    expect(stderr).toContain(`sleep (${pid}) runs in a too`);
  });

  test("a hook that has lost the environment still reports for its agent", async () => {
    const box = new SessionBox();
    await box.json("start", "a", "-d", "--agent-command", 'env -i PATH="$PATH" coppice report waiting Which; cat');
    expect(await box.becomes("a", "waiting")).toMatchObject({ hosted: true, message: "Which" });
  });
});

test("a program with no session reports through a hook's shell, and is exited once it is killed", async () => {
  const box = new SessionBox();
  const cwd = box.worktree("a");
  const agent = script(join(box.dir, "bin/mine"), `sh -c 'coppice report waiting "Which one?" || true'; read line`);
  const child = spawn(agent, { cwd, env: box.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  expect(await box.becomes("a", "waiting")).toMatchObject({ name: "mine", pid: child.pid, hosted: false });
  expect((await box.coppice("send", "a", "That")).stderr).toContain("a terminal that coppice did not open");
  child.kill("SIGKILL");
  expect(await box.becomes("a", "exited")).toMatchObject({ message: null, pid: null });
});

test("report refuses an unknown state, a misplaced --approval and a place outside any worktree", async () => {
  const box = new SessionBox();
  expect((await box.coppice("report", "busy")).code).toBe(2);
  expect((await box.coppice("report", "idle", "--approval")).stderr).toContain("coppice report waiting --approval");
  expect((await box.spawn(["report", "idle"], { cwd: box.dir }).done).stderr).toContain("is not in a worktree");
});

describe("what an adapter sees", () => {
  const status = { name: "claude", pid: 1, birth: "", state: "working", since: 0, turn: "1" } as const;
  const stateAfter = (stored, observation, now) =>
    changeAfter({ ...status, ...stored }, { observation, steadySince: 0, now })?.state;

  test("does not undo a send before the turn has had time to begin, unless that turn has ended", () => {
    expect(stateAfter({ sentAt: 60_000 }, { state: "idle", turn: "1" }, 63_000)).toBeUndefined();
    expect(stateAfter({ sentAt: 60_000 }, { state: "idle", turn: "2" }, 60_500)).toBe("idle");
    expect(stateAfter({ sentAt: 60_000 }, { state: "idle", turn: "1" }, 75_000)).toBe("idle");
  });

  test("does not show a question again just after it was answered, but does show the next", () => {
    const asked = (turn, now, approval?) => stateAfter({ sentAt: 0 }, { state: "waiting", turn, approval }, now);
    expect(asked("1", 500)).toBeUndefined();
    expect([asked("2", 500), asked("1", 500, true), asked("1", 5000)]).toEqual(["waiting", "waiting", "waiting"]);
  });

  test("shows a dialog at once, and idleness only when it lasts", () => {
    expect(stateAfter({}, { state: "waiting" }, 0)).toBe("waiting");
    expect([100, 1000].map((now) => stateAfter({}, { state: "idle" }, now))).toEqual([undefined, "idle"]);
  });

  test("does not undo a hook's report while that hook may still be running", () => {
    const busyAt = (now) => stateAfter({ state: "idle", reports: true }, { state: "working" }, now);
    expect([300, 5000].map(busyAt)).toEqual([undefined, "working"]);
  });

  test("is unknown when it can no longer tell, unless the agent reports for itself", () => {
    expect([{}, { reports: true }].map((stored) => stateAfter(stored, undefined, 5000))).toEqual([
      "unknown",
      undefined,
    ]);
  });
});

test("a report finds notify where the repository's directory is not the main checkout", async () => {
  const box = new SessionBox();
  box.configure(`notify = 'pwd >"$T/notes"'`);
  const [top, checkout] = [join(box.dir, "bare"), join(box.dir, "bare/main")];
  box.git("clone", "-q", "--bare", box.origin, join(top, ".git"));
  box.git("-C", top, "worktree", "add", "-q", checkout, "main");
  await box.json("report", "idle", "-C", checkout);
  await eventually(() => box.noted("notes") === `${checkout}\n`);
});
