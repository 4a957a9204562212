import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installed, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";
import { openDash } from "./support.js";

describe.runIf(installed("tmux"))("the dashboard's list", () => {
  test("puts whoever waits first, and the selection follows its worktree", async () => {
    const box = new SessionBox();
    await box.talk("calm");
    await box.talk("curious");
    const dash = await openDash(box, "talker is listening", { env: { CI: "true" } });
    await dash.shows(/▸ calm +idle[^\n]*\n. +curious +idle/);
    await box.json("send", "curious", "ask Which port?");
    await dash.shows(/ {2}curious +waiting <1m[^\n]*\n.*↳ Which port\?[^\n]*\n. ▸ calm/);
    await dash.step("s", "Stop the agent in calm?");
    await dash.step("y", "Stopped the agent in calm.");
    expect((await box.agent("curious")).state).toBe("waiting");
    await dash.shows(/▸ calm +exited/);
  });

  test("gives an agent's last words a line of their own where there is room", async () => {
    const box = new SessionBox();
    await box.talk("chat");
    const words = "I have moved the session store, and all of the tests pass again";
    const dash = await openDash(box, "▸ chat");
    await box.json("send", "chat", `run coppice report idle '${words}'; sleep 600`);
    await dash.shows(/LATEST[^\n]*\n.*I have moved.*…/);
    dash.resize(200, 60);
    await dash.sees(`│     ${words}`);
  });

  test("follows commits and conflicts, and no key acts on the neighbour of a row that has gone", async () => {
    const box = new SessionBox();
    const [one, two] = [box.worktree("one"), box.worktree("two")];
    const dash = await openDash(box, "empty");
    box.commit("lines.txt", "first\n", one);
    box.commit("lines.txt", "second\n", two);
    await dash.shows(/▸ one +✗ two +\+1 -20/);
    await dash.sees("conflicts with two in lines.txt");
    await dash.sees("@@ -1,20 +1 @@");
    box.git("worktree", "remove", one);
    await dash.sees("Nothing selected");
    await dash.step("f", "The selected row has gone");
    await dash.step("j", "▸ two");
  });

  test("keeps its frame with wide letters, control codes and any size", async () => {
    const box = new SessionBox();
    const path = await box.talk("修复-登录");
    write(join(path, "odd.txt"), `\x1b]2;taken\x07\x1b[2Jcode\n${"漢".repeat(300)}end\n`);
    const dash = await openDash(box, "talker is listening");
    await dash.step("Tab", "<U+001B>]2;taken<U+0007><U+001B>[2Jcode");
    expect(dash.tmux("display-message", "-p", "#{pane_title}")).not.toContain("taken");
    for (const [columns, rows] of [
      [200, 60],
      [30, 8],
      [5, 2],
      [80, 24],
    ]) {
      dash.resize(columns, rows);
      const widthOf = (line) => line.replace(/\p{Script=Han}/gu, "..").length;
      await dash.until((text) => {
        const inner = text.split("\n").slice(1, -1);
        return inner.length === rows - 2 && inner.every((line) => widthOf(line) === columns && /[│╮╯]$/.test(line));
      });
    }
    await dash.sees("漢end");
  });

  test("shows a run's task with its log, and cancels it", async () => {
    const box = new SessionBox();
    const tasks = write(
      join(box.dir, "tasks.yaml"),
      "tasks:\n  - id: slow\n    title: Take time\n    run: echo half way; sleep 100\n",
    );
    const dash = await openDash(box, "▸ main");
    const run = box.spawn(["run", tasks]);
    await dash.shows(/slow +running/);
    await dash.until((text) => /slow +running/.test(text.split("\n")[3]));
    await dash.step("g", "half way");
    await dash.step("s", "Cancel the task slow?");
    await dash.step("y", "Cancelled slow.");
    expect((await run.done).all).toContain("cancelled");
  });

  test.each(["q", "C-c", "TERM"])("leaves the terminal as it was on %s", async (way) => {
    const dash = await openDash(new SessionBox(), "▸ main");
    const modes = () => dash.tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}").trim();
    expect(modes()).toBe("1 0 0");
    if (way === "TERM") dash.signal(way);
    else dash.press(way);
    expect(await dash.ended()).toEqual({ code: 0, screen: "exit=0.\nready>" });
    expect(modes()).toBe("0 1 1");
  });

  test("needs a terminal", async () => {
    const { code, stderr } = await new SessionBox().coppice("dash");
    expect([code, stderr]).toEqual([2, expect.stringContaining("coppice list")]);
  });
});
