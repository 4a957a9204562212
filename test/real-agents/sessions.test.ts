import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { realAgents } from "../support/mock-model-agents.js";
import { RealSession, sessionAgents } from "../support/real-sessions.js";
import { eventually } from "../support/sandbox.js";

const saying = (text: string) => expect.stringContaining(text);

describe.each(sessionAgents)("$name in a session", { timeout: 600_000 }, (row) => {
  const { shell } = { ...realAgents[row.name], ...row };

  test("has the right state at every step", async () => {
    const box = await RealSession.of(row);
    let answer = box.hold();
    await box.open("--prompt", "The first job");
    await box.passFirstRun();
    await box.hears("The first job");
    await box.shows({ state: "working" });

    answer(shell("touch approved.txt"));
    await box.shows({ state: "waiting", approval: true, message: saying("touch approved.txt") });
    expect((await box.coppice("send", "job", "1")).code).toBe(1);
    answer = box.hold();
    await box.press(row.approve);
    await eventually(() => existsSync(join(box.path, "approved.txt")));
    await box.shows({ state: "working", approval: false });
    answer({ text: "The file is made." });
    expect(await box.settles()).toMatchObject({ state: "idle" });
    if (row.tellsLastWords) await box.shows({ message: "The file is made." });
    if (row.tellsCost) await eventually(async () => (await box.agent("job")).costUsd > 0);

    box.replies.push(shell("touch refused.txt"));
    await box.send("The second job");
    expect(await box.settles()).toMatchObject({ state: "waiting", approval: true });
    await box.press(row.refuse);
    await box.shows({ state: "idle" });
    expect(existsSync(join(box.path, "refused.txt"))).toBe(false);

    // Some agents put an interrupted message back in their input, where the next one must not join it.
    box.hold();
    await box.send("The interrupted job");
    await box.hears("The interrupted job");
    await box.press(row.interrupt);
    await box.shows({ state: "idle" });
    // Claude tries a refused request again in other forms.
    box.replies.push(...Array(5).fill({ status: 400 }));
    await box.send("The failing job");
    expect((await box.hears("The failing job")).text).not.toMatch(/interrupted job *The failing/);
    expect(await box.settles()).toMatchObject({ state: "idle" });
    if (row.tellsLastWords) await box.shows({ message: saying("The request was refused") });
    box.replies.length = 0;

    if (row.ask) {
      box.replies.push(row.ask("Which colour?", ["Red", "Blue"]));
      await box.send("The job with a question");
      await box.shows({ state: "waiting", approval: false, message: saying("Which colour?") });
      await box.send("1 shade of mauve");
      await box.hears("1 shade of mauve");
      expect(await box.settles()).toMatchObject({ state: "idle" });
    }

    box.hold();
    await box.send("The last job");
    await box.hears("The last job");
    process.kill((await box.shows({ state: "working" })).pid, "SIGKILL");
    await box.shows({ state: "exited" });
  });

  test("takes any message as text, and goes on with its conversation after tmux is killed", async () => {
    const box = await RealSession.of(row);
    await box.open("--prompt", "!touch opening.txt");
    await box.passFirstRun();
    await box.hears("!touch opening.txt");
    const long = Array.from({ length: 4000 }, (_, n) => `Line ${n} of a long message`).join("\n");
    const texts = ["!touch shell.txt", "/help me", "# Heading\n\tand a line", "?", "-v \\", "Read @lines.txt", long];
    for (const text of texts) {
      await box.shows({ state: "idle" });
      const before = box.requests.length;
      await box.send(text);
      await eventually(() => box.requests.length > before, 90_000);
      // An agent may turn a tab into spaces.
      expect(box.requests[before].text.replace(/\s+/g, " ")).toContain(text.replace(/\s+/g, " "));
    }
    expect(["opening.txt", "shell.txt"].filter((name) => existsSync(join(box.path, name)))).toEqual([]);

    await box.shows({ state: "idle" });
    await box.send(row.clear, "--command");
    await box.shows({ state: "idle" });
    const answer = box.hold();
    await box.send("After the clearing");
    await box.hears("After the clearing");
    await box.send("While it works");
    answer({ text: "One is done." });
    await box.hears("While it works");
    expect(await box.settles()).toMatchObject({ state: "idle" });

    box.tmux("kill-server");
    await box.shows({ state: "exited" });
    expect(await box.send("/back again")).toMatchObject({ resumed: true });
    const { text } = await box.hears("/back again");
    expect(text).toContain("After the clearing");
    expect(text).not.toContain("of a long message");
  });
});
