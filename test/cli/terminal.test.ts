import { existsSync } from "node:fs";
import { join } from "node:path";
import width from "fast-string-width";
import { describe, expect, test } from "vitest";
import { eventually, gitIn, installed, read, Sandbox, script, write } from "../support/sandbox.js";
import { openTerminal } from "../support/terminal.js";

async function directoryOf(terminal, box) {
  await terminal.run('pwd -P > "$T/pwd"');
  return read(join(box.dir, "pwd")).slice(0, -1);
}

for (const shell of ["bash", "zsh", "fish"]) {
  describe.skipIf(!installed("tmux", shell))(shell, () => {
    test("follows start, edit, list and finish", async () => {
      const box = new Sandbox();
      const terminal = await openTerminal(box, { shell });
      await terminal.run("coppice start fix/login");
      expect(await directoryOf(terminal, box)).toBe(join(box.worktreesDir, "fix-login"));
      await terminal.run("echo fixed > login.txt; git add .; git commit -qm 'Fix the login'");
      expect((await terminal.run("coppice list")).screen).toMatch(/▸ fix\/login +ready +↑1/);
      terminal.enter("coppice finish");
      for (const question of ["How should fix/login end?", "with this message?", "Push main to origin"]) {
        await terminal.sees(question);
        terminal.press("Enter");
      }
      expect(await terminal.ended()).toMatchObject({ code: 0, screen: expect.stringContaining("login.txt | 1 +") });
      expect(await directoryOf(terminal, box)).toBe(box.root);
      expect(box.git("log", "--format=%s", "origin/main..main")).toBe("Fix the login");
    });

    test("a hostile name stays text through completion, switch and remove", async () => {
      const box = new Sandbox();
      const path = box.worktree("odd'$(>ran)\"`>ran`", join(box.dir, "it's $(touch ran) \"`touch ran`\n"));
      const terminal = await openTerminal(box, { shell });
      terminal.type("coppice swi");
      terminal.press("Tab");
      await terminal.sees("coppice switch");
      terminal.type("od");
      terminal.press("Tab");
      await terminal.sees("ran");
      terminal.type('; printf "exit=%s.\\n" 0');
      terminal.press("Enter");
      await terminal.ended();
      expect(await directoryOf(terminal, box)).toBe(path);
      expect((await terminal.run("coppice switch nowhere")).code).toBe(2);
      terminal.type("coppice remove . --keep-b");
      terminal.press("Tab");
      await terminal.sees("--keep-branches");
      terminal.press("Enter");
      await terminal.sees("removed");
      await eventually(() => terminal.screen().endsWith("ready>"));
      expect(await directoryOf(terminal, box)).toBe(box.root);
      expect(existsSync(join(box.root, "ran"))).toBe(false);
    });
  });
}

describe.skipIf(!installed("tmux", "bash"))("on a terminal", () => {
  test("Ctrl-C at any prompt changes nothing", async () => {
    const box = new Sandbox();
    box.worked("a");
    box.teammate("main", "theirs.txt", "text");
    const before = box.snapshot();
    const terminal = await openTerminal(box);
    const prompts = {
      "finish a": "How should",
      "finish a --merge": "this message?",
      "finish a --merge -m A": "Push main",
      "finish a --pr": "Rebase first?",
      "finish a --discard": "Type a",
      switch: "Switch to",
    };
    for (const [command, question] of Object.entries(prompts)) {
      terminal.enter(`coppice ${command}`);
      await terminal.sees(question);
      terminal.press("C-c");
      expect((await terminal.ended()).code).toBe(130);
    }
    expect(box.snapshot()).toBe(before);
  });

  test("a merge takes an edited message, and pushes if told to", async () => {
    const box = new Sandbox();
    box.worked("a");
    const GIT_EDITOR = script(join(box.dir, "editor"), 'echo "#1 Better words" > "$1"');
    const terminal = await openTerminal(box, { env: { GIT_EDITOR } });
    terminal.enter("coppice finish a --merge");
    await terminal.sees("this message?");
    terminal.press("Down", "Enter");
    await eventually(() => /Better words[\s\S]*Read the whole diff/.test(terminal.screen()));
    terminal.press("Enter");
    await terminal.sees("Push main");
    terminal.press("y");
    expect((await terminal.ended()).code).toBe(0);
    expect(gitIn(box.origin, "log", "-1", "--format=%s", "main")).toBe("#1 Better words");
  });

  test("uncommitted work is offered for a commit, and shown with the rest", async () => {
    const box = new Sandbox();
    write(join(box.worktree("a"), "left.txt"), "left\n");
    const terminal = await openTerminal(box);
    terminal.enter("coppice finish a --merge --no-push");
    await terminal.sees("Commit left.txt first?");
    terminal.press("y");
    await terminal.sees("this message?");
    expect(terminal.screen()).toMatch(/left\.txt .*\+1/);
    terminal.press("Enter");
    expect([(await terminal.ended()).code, box.git("show", "main:left.txt")]).toEqual([0, "left"]);
  });

  test("a commit made while the question is open is not landed unseen", async () => {
    const box = new Sandbox();
    const path = box.worked("a");
    const terminal = await openTerminal(box);
    terminal.enter("coppice finish a --merge --no-push");
    await terminal.sees("this message?");
    box.commit("unseen.txt", "text", path);
    terminal.press("Enter");
    expect([(await terminal.ended()).code, box.git("rev-list", "--count", "main")]).toEqual([1, "1"]);
  });

  test("a discard wants the name typed, and again for the remote branch", async () => {
    const box = new Sandbox();
    box.worked("a");
    box.git("push", "-q", "origin", "a");
    const terminal = await openTerminal(box);
    terminal.enter("coppice finish a --discard");
    for (const question of ["Type a to discard", "Type a again"]) {
      await terminal.sees(question);
      terminal.press("a", "Enter");
    }
    expect((await terminal.ended()).code).toBe(0);
    expect([box.branches(), gitIn(box.origin, "branch", "--list", "a")]).toEqual([["main"], ""]);
  });

  test("the picker narrows as you type, and open makes a tmux window", async () => {
    const box = new Sandbox();
    const path = box.worktree("beta", join(box.dir, "#(touch ran);"));
    box.worktree("alpha");
    const terminal = await openTerminal(box);
    terminal.enter("coppice switch");
    await terminal.sees("alpha");
    terminal.type("bet");
    await eventually(() => !terminal.screen().includes("alpha"));
    terminal.press("Enter");
    await terminal.ended();
    expect(await directoryOf(terminal, box)).toBe(path);
    terminal.enter("coppice switch main; coppice open beta --with tmux");
    await eventually(() => terminal.tmux("list-windows", "-F", "#W #{pane_current_path}").includes(`beta ${path}`));
  });

  test.each([40, 60, 100])("list fits %i columns, with wide characters aligned", async (columns) => {
    const box = new Sandbox();
    for (const name of ["修正/ログイン画面のとても長いブランチの名前", "🌱-sprout", "plain"])
      write(join(box.worked(name), "draft"), name);
    const terminal = await openTerminal(box, { columns });
    const lines = (await terminal.run("coppice list")).screen.split("\n");
    expect(Math.max(...lines.map((line) => width(line)))).toBeLessThanOrEqual(columns);
    const offsets = lines.slice(2, 5).map((line) => width(line.split("✗")[0]));
    expect(offsets).toEqual(Array(3).fill(lines[0].indexOf("STATE")));
  });
});
