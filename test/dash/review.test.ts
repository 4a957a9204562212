import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, installed, read, write } from "../support/sandbox.js";
import { SessionBox } from "../support/sessions.js";
import { openDash } from "./support.js";

describe.runIf(installed("tmux"))("a review in the dashboard", () => {
  test("keeps comments through a quit, shows what is new, and sends them as one message", async () => {
    const box = new SessionBox();
    const path = await box.talk("work");
    const lines = join(path, "lines.txt");
    write(lines, read(lines).replace("2\n", "two\n").replace("19\n", "nineteen\n"));
    write(join(path, "new.txt"), "fresh\n");
    const first = await openDash(box, "talker is listening");
    await first.step("d", "work · all changes");
    await first.step(["]", "]", "j", "j", "j", "j", "j"], "▸   19 + nineteen");
    await first.step(["c", "Use digits", "Enter"], "┃ Use digits");
    await first.step(["n", "c", "Not needed", "Enter"], "┃ Not needed");
    await first.step(["C", "x"], "Delete this comment?");
    await first.step("y", "1 unsent");
    await first.step(["C", "c", " here", "Enter"], "┃ Use digits here");
    await first.step(["p", "j", "j", "j", "c"], "Comment on lines.txt:2");
    first.press("Why drop it", "Enter", "C-c");
    expect((await first.ended()).code).toBe(0);

    write(join(path, "later.txt"), "afterwards\n");
    const second = await openDash(box, "2 unsent comments");
    await second.step("d", "since you last looked");
    expect(second.screen()).toContain("+ afterwards");
    expect(second.screen()).toContain("┃ lines.txt:19: Use digits here");
    expect(second.screen()).not.toContain("nineteen");
    await second.step("Tab", "all changes");
    await second.step("s", "y yes");
    await second.step("y", "Sent 2 comments to work.");
    await eventually(() => box.noted("heard").includes("digits"));
    expect(box.noted("heard")).toMatch(/^.*line 2\).*> 2.*Why drop it.*lines\.txt:19.*> nineteen.*Use digits here\n$/);
    await second.until((text) => !text.includes("unsent"));
  });
});
