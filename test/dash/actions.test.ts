import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, installed, script, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";
import { openDash } from "./support.js";

describe.runIf(installed("tmux"))("the dashboard's actions", () => {
  test("starts an agent on a pasted prompt, and takes no letter of a paste for a key", async () => {
    const box = new SessionBox();
    const dash = await openDash(box, "▸ main");
    dash.paste("q\nq");
    await dash.step("n", "in a new worktree");
    const pasted = `Fix the 登录 page\n${"quite long; ".repeat(8000)}\nlast!`;
    dash.paste(pasted);
    dash.press("BSpace", "C-j");
    dash.type("tped😀");
    await dash.step(["BSpace", "Home", "Right", "y"], "typed");
    await dash.step("Enter", "Started talker in coppice/fix-the-");
    await eventually(() => box.noted("prompt").endsWith(`${pasted.slice(0, -1)}\ntyped`));
  });

  test("names the agent that it will start, and starts none in the main checkout", async () => {
    const box = new SessionBox();
    script(join(box.dir, "bin/droid"), "exec sleep 600");
    const dash = await openDash(box, "▸ main");
    await dash.step("s", "There is no agent in main.");
    await dash.step("r", "Prompt for talker in a new worktree");
    dash.type("Tidy up");
    await dash.step("Tab", "Prompt for droid");
    await dash.step("Enter", "Started droid in coppice/tidy-up.");
    await box.talk("chat");
    await dash.shows(/chat +talker +idle[\s\S]*tidy-up +droid/);
  });

  test("replies, keeps a reply that was refused, and comes back from the agent", async () => {
    const box = new SessionBox();
    await box.talk("chat");
    const dash = await openDash(box, "talker is listening");
    dash.press("r");
    dash.type("approve");
    await dash.step("Enter", "approve: May I?");
    await dash.step("r", "A reply cannot answer its dialog");
    dash.type("go ahead");
    await dash.step("Enter", "Go there: coppice attach chat");
    await dash.sees("error: The agent in chat has a dialog open");
    await dash.step("a", "Ctrl-b d leaves it running");
    dash.type("quiet now");
    dash.press("Enter");
    await box.becomes("chat", "idle");
    await dash.step(["C-b", "d"], "▸ chat");
    await dash.step("r", "│ go ahead");
    await dash.step("Enter", "Sent to chat.");
    await eventually(() => box.noted("heard") === "approve\nquiet now\ngo ahead\n");
  });

  test("answers keys during a slow verify, and lands the worktree that it was started in", async () => {
    const box = new SessionBox();
    box.configure(`verify = 'until [ -e "$T/go" ]; do sleep 0.1; done'`);
    const path = box.worked("done");
    const dash = await openDash(box, "▸ done", { cwd: path });
    await dash.step("f", "1 ahead of main");
    await dash.step("m", "Squash done onto main?");
    dash.press("C-u");
    dash.type("Land it");
    await dash.step("Enter", "Finishing done… ");
    await dash.step("j", "▸ main");
    await dash.step("q", "Interrupt it, and quit?");
    dash.press("n");
    write(join(box.dir, "go"), "");
    await dash.sees("Landed done on main");
    expect([box.git("log", "-1", "--format=%s"), existsSync(path)], dash.screen()).toEqual(["Land it", false]);
    await dash.step("u", "Removed .claude/worktrees/done");
  });

  test("keeps a failed verify in view, and hands it to the agent", async () => {
    const box = new SessionBox();
    box.configure(`verify = 'echo $((1 + 2)) tests failed; exit 1'`);
    box.commit("work.txt", "work\n", await box.talk("flawed"));
    const dash = await openDash(box, "▸ flawed");
    await dash.step("f", "m merge");
    await dash.step(["m", "Enter"], "3 tests failed");
    await dash.sees("See its output");
    await dash.step("j", "▸ main");
    expect(dash.screen()).toContain("3 tests failed");
    await dash.step(["k", "r", "Enter"], "Sent to flawed.");
    await eventually(() => /See its output.*Please fix/.test(box.noted("heard")));
  });

  test("commits what an attempt left, lands it, and discards the others", async () => {
    const box = new SessionBox();
    script(join(box.dir, "bin/droid"), "coppice report idle; exec sleep 600");
    const { attempts } = await box.json("start", "fix", "-d", "--agent", "droid,droid", "--prompt", "Mend it");
    for (const { path, branch } of attempts) {
      write(join(path, "answer.txt"), `${branch}\n`);
      await box.becomes(branch, "idle");
    }
    expect((await box.json("list")).worktrees.flatMap(({ conflicts }) => conflicts)).toEqual([]);
    const dash = await openDash(box, "editing");
    const [, chosen] = /▸ (fix-\d)/.exec(dash.screen());
    await dash.step("f", "o merges, and discards fix-");
    expect(dash.screen()).toMatch(/m merge +o only this +M with push +p PR +k keep +x discard/);
    await dash.step("o", "This first commits answer.txt.");
    dash.press("C-u");
    dash.type("Answer it");
    await dash.step("Enter", "To get them back");
    await dash.step("u", "Removed .claude/worktrees/fix-1");
    await dash.sees("Removed .claude/worktrees/fix-2");
    expect(box.git("log", "-1", "--format=%s")).toBe("Answer it");
    expect([box.git("show", "main:answer.txt"), box.branches()]).toEqual([chosen, ["main"]]);
  });

  test("discards only with the name, and undoes that", async () => {
    const box = new SessionBox();
    const path = box.worked("spike");
    write(join(path, "notes.txt"), "keep me\n");
    const dash = await openDash(box, "▸ spike");
    for (const [typed, result] of [
      ["y", "error: "],
      ["spike", "To undo it"],
    ]) {
      expect(existsSync(path)).toBe(true);
      await dash.step("f", "uncommitted  notes.txt");
      await dash.step("x", "Type spike");
      dash.type(typed);
      await dash.step("Enter", result);
    }
    expect(existsSync(path)).toBe(false);
    await dash.step("u", "y yes");
    await dash.step("y", "restored spike");
    expect(existsSync(join(path, "notes.txt"))).toBe(true);
  });

  test("ends on SIGTERM while the user is with an agent, which lives on", async () => {
    const box = new SessionBox();
    await box.talk("chat");
    const dash = await openDash(box, "talker is listening");
    await dash.step("a", "Ctrl-b d leaves it running");
    dash.signal("TERM");
    expect((await dash.ended()).code).toBe(0);
    expect((await box.agent("chat")).state).toBe("idle");
  });
});
