import { expect, test } from "vitest";
import { RunSandbox, waitFor } from "../support/runs.js";
import { eventually, installed, write } from "../support/sandbox.js";
import { openTerminal } from "../support/terminal.js";

test.runIf(installed("tmux"))(
  "the live table redraws in place, fits the terminal, and gives way to the summary",
  async () => {
    const box = new RunSandbox().tasks({
      a: { title: `Wide ${"漢字".repeat(40)}` },
      b: { title: "Second \u001b[2J", run: `echo b >> lines.txt; ${waitFor("never")}` },
      c: { title: "Third", depends_on: ["b"], run: "touch c" },
    });
    const agent = box.agent({ task: `echo a >> lines.txt; echo Reading files; ${waitFor("go")}` });
    const terminal = await openTerminal(box, { columns: 70 });
    const rows = () => terminal.screen().split("\n");
    terminal.enter(`coppice run ../tasks.json ${agent.join(" ")}`);
    await terminal.sees("a and b are both editing lines.txt");
    await eventually(() => /^2 running, 1 waiting · \d+s$/.test(rows().at(-1)) && rows().length === 6);
    expect(rows().slice(2, 5)).toEqual([
      expect.stringMatching(/^running +Wide 漢字.*… +\d+s +Reading files$/),
      expect.stringMatching(/^running +Second \[2J +\d+s *$/),
      expect.stringMatching(/^waiting +Third *$/),
    ]);

    write(box.at("go"), "");
    await terminal.sees("1 ready, 1 running, 1 waiting");
    terminal.press("C-c");
    const { code, screen } = await terminal.ended();
    expect(code).toBe(130);
    expect(screen).toContain("1 ready, 2 cancelled");
    expect(screen).not.toMatch(/^(running|waiting)/m);
  },
);
